from math import comb
from random import Random
from statistics import mean, stdev

import pytest

from rules.games.mouche.book import is_mouche
from rules.study.estimates import Estimate, Tally
from rules.study.simulation import simulate
from rules.study.sittings import sitting


def covers(estimate, truth):
    return estimate.low <= truth <= estimate.high


def test_the_chance_of_being_dealt_a_mouche():
    """Six play with 52 cards, so a hand is a flush 4 x C(13, 5) times in C(52, 5)."""
    table, tally = sitting("mouche", 6), Tally()
    for seed in range(8000):
        tally.add(6, {"flush": sum(map(is_mouche, table.start(seed).hands))})
    found = tally.share("flush")
    assert covers(found, 4 * comb(13, 5) / comb(52, 5))
    assert found.high - found.low < 0.001


def test_a_simulation_finds_chances_that_can_be_worked_out():
    # Three play Pamphile with 28 cards, any of which may be turned up.
    result = simulate(sitting("pamphile", bots="random"), deals=3000)
    assert covers(result.of("fires")["pamphile.turned-up"], 1 / 28)
    # King, queen, jack, ace and seven are the honours, in each suit of eight.
    result = simulate(sitting("imperiale", bots="random"), deals=1500)
    assert covers(result.of("fires")["imperiale.honour-turned"], 5 / 8)


def test_a_mean_has_students_interval():
    values, tally = [3, -1, 4, 1, -5, 9, 2, 6, 5, 3], Tally()
    for value in values:
        tally.add(1, {"x": value})
    margin = 2.2622 * stdev(values) / 10**0.5  # from a table of t, at nine degrees of freedom
    expected = mean(values), mean(values) - margin, mean(values) + margin
    assert tally.mean("x") == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize(
    ("hits", "size", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611)]
)
def test_a_share_has_wilsons_interval(hits, size, low, high):
    """The examples of Newcombe, Statistics in Medicine 17 (1998)."""
    tally = Tally()
    for trial in range(size):
        tally.add(1, {"x": trial < hits})
    assert tally.share("x") == pytest.approx((hits / size, low, high), abs=1e-4)


def test_intervals_hold_the_truth_19_times_in_20_when_deals_go_together():
    random, shares, means = Random(1), 0, 0
    for _ in range(600):
        tally = Tally()
        for _ in range(80):
            deals, luck = random.randint(2, 6), random.choice([0.05, 0.55])
            tally.add(deals, {"x": sum(random.random() < luck for _ in range(deals))})
        shares += covers(tally.share("x"), 0.3)
        means += covers(tally.mean("x"), 0.3)
    assert 0.92 < shares / 600 < 0.98 and 0.92 < means / 600 < 0.98


def test_too_few_trials_give_no_interval_and_no_verdict():
    tally = Tally()
    tally.add(1, {"x": 7})
    assert tally.mean("x") == Estimate(7) and tally.mean("x").sign == 0
    assert "too few" in tally.mean("x").written()
