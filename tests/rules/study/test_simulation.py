import tracemalloc
from dataclasses import replace

import pytest

import rules
from rules.study import make_bot
from rules.study.comparison import compare
from rules.study.simulation import simulate
from rules.study.sittings import sitting


def played_by_hand(table, seed):
    game, bot = table.start(seed), make_bot("sensible", 0)
    while not game.is_over:
        game.play(bot.choose(game.view(game.current_player)))
    return game


@pytest.mark.parametrize("name", rules.game_names())
def test_each_deal_is_credited_with_its_own_payments(name):
    table = sitting(name, length=3)
    deals = table.play(5)
    for number in range(1, len(deals) + 1):
        game = played_by_hand(replace(table, length=number), 5)
        so_far = zip(*(deal.balances for deal in deals[:number]), strict=True)
        assert list(map(sum, so_far)) == game.balances
    assert [event for deal in deals for event in deal.events] == list(game.events)
    assert sum(deal.moves for deal in deals) == len(game.moves)


def test_gains_add_up_to_nothing_though_stakes_stay_on_the_board():
    result = simulate(sitting("nain-jaune", 4), deals=40)
    assert sum(gain.value for gain in result.of("gain").values()) == pytest.approx(0, abs=1e-9)
    assert sum(balance.value for balance in result.of("balance").values()) < -1


def test_a_game_that_ends_early_counts_only_the_deals_played():
    table = sitting("imperiale", length=10, agreements={"imperiales": 1})
    result = simulate(table, deals=200)
    assert 20 <= result.deals < 100
    assert result.of("times")["imperiale.deal"].value == 1


def test_the_longest_sitting_survives_a_pot_that_multiplies():
    result = simulate(sitting("mouche", 6, bots="random", length=100), deals=500)
    assert result.of("gain")["seat 0"].high > 1e15


def test_rotation_gives_each_bot_every_seat():
    table = sitting("poque", bots=["sensible", "random"])
    assert [table.turned(n).bots.index("sensible") for n in range(3)] == [0, 1, 2]
    # With no advice to leave out, the two bots are alike, and only their cards could differ.
    twins = sitting("mouche", bots=["sensible", "without:poque.shed-aces"])
    assert set(simulate(twins, deals=30, rotate=True).of("bot gain").values()) == {(0, 0, 0)}


def test_the_number_of_jobs_changes_nothing(monkeypatch):
    table = sitting("poque", bots=["random", "sensible"], length=2)
    alone = simulate(table, deals=60), compare(table, "lead-after-stop", deals=60)
    monkeypatch.setattr("rules.study.batches._DEALS_IN_A_BATCH", 4)
    monkeypatch.setattr("rules.study.batches._SECONDS_TO_START", 0)
    assert simulate(table, deals=60, jobs=2) == alone[0] != simulate(table, deals=60, seed=2)
    assert compare(table, "lead-after-stop", deals=60, jobs=3) == alone[1]


def test_memory_does_not_grow_with_the_deals():
    table, peaks = sitting("poque", bots="random"), []
    simulate(table, deals=50)
    for deals in 400, 1200:
        tracemalloc.start()
        simulate(table, deals=deals)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < peaks[0] + 200_000


def test_a_comparison_agrees_with_the_deals_played_by_hand():
    table = sitting("papillon")
    rival = sitting("papillon", readings={"single-ace": "paid"})
    result = compare(table, "papillon.single_ace", deals=30, seed=0)
    changes = [
        [
            b - a
            for a, b in zip(
                *(played_by_hand(t, seed).balances for t in (table, rival)), strict=True
            )
        ]
        for seed in range(30)
    ]
    assert 0 < result.of("differs")["paid"].value == sum(map(any, changes)) / 30 < 1
    won = sum(max(change, 0) for deal in changes for change in deal)
    assert result.of("moved")["paid"].value == pytest.approx(won / 30)
    assert result.of("dealer's gain change")["paid"].value == pytest.approx(
        sum(deal[-1] for deal in changes) / 30
    )


def test_the_example_is_a_real_deal_that_forks_at_the_reading():
    table = sitting("papillon")
    example = compare(table, "single-ace", deals=30).example("paid")
    ours, theirs = example["ends"]["nothing"], example["ends"]["paid"]
    assert theirs["events"][0]["citation"] == "papillon.single-ace"
    assert theirs["balances"] != ours["balances"] == played_by_hand(table, example["seed"]).balances


def test_a_reading_about_the_next_deal_shows_only_over_several():
    one, four = (compare(sitting("mouche", 6, length=n), "penalties", deals=80) for n in (1, 4))
    assert one.of("differs")["one-at-a-time"].value == 0 and not one.examples
    assert four.example("one-at-a-time")["deal"] > 1


def test_other_packs_are_not_passed_off_as_the_same_deals():
    result = compare(sitting("mouche", 6), "pack", deals=20)
    assert set(result.of("turnover change")) == {"jeux-de-cartes", "adpoker"}
    # At six players, the third witness has the same 52 cards as the first.
    assert {option: share.value for option, share in result.of("differs").items()} == {"adpoker": 0}
    assert not result.examples
