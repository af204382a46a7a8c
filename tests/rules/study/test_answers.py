"""The sentences with which the findings open, from figures made up for the purpose."""

import re

import pytest

import rules
from rules.edition.load import BUNDLED_ROOT
from rules.study.estimates import Estimate
from rules.study.findings.figures import FILE, Part, Run, read_figures
from rules.study.findings.page import compose
from rules.table.claims import AdviceClaim, FrequencyClaim, SeatClaim

CLAUSE = "poque.shed-aces"
START = "In our simulated play of Poque"


def run(players=3, bots="sensible", option="", topic=CLAUSE, game="poque", aside=False, **figures):
    measures = {name.replace("_", " "): Estimate(*figure) for name, figure in figures.items()}
    where = {"topic": topic, "game": game, "players": players, "bots": bots, "option": option}
    return Run(**where, deals=4000, length=1, seed=1, aside=aside, measures=measures)


def seated(players, gain, **more):
    return run(players, dealer=(gain, gain - 0.5, gain + 0.5), eldest=(0, -1, 1), **more)


def opening_and_rest(text):
    return re.search(r"^## .*\n\n\*\*(.*?)\*\* ?(.*)", text, re.MULTILINE).groups()


@pytest.fixture
def answer(monkeypatch):
    def of(claim, *runs):
        monkeypatch.setattr(rules.game_class("poque").rules, "claims", [claim])
        return opening_and_rest(compose({claim.part: Part("", runs)})[0])

    return of


def test_every_question_and_every_row_opens_with_the_same_sentence():
    text, _ = compose(read_figures(BUNDLED_ROOT / "docs" / FILE))
    summary, *sections, _method = text.split("\n## ")
    for section in sections:
        opening, _ = opening_and_rest(f"## {section}")
        assert opening.startswith("In our simulated play") and ". " not in opening
        assert re.search(r"\d (counters|points)|\d% of deals", opening) and " runs" not in opening
        assert f"| {section.splitlines()[0]} | {opening}" in summary


def test_the_opening_goes_by_size_of_table_and_leaves_other_bots_for_later(answer):
    claim = SeatClaim(CLAUSE, "any words", seat="dealer", gains=False)
    runs = [seated(3, 9, bots="random"), seated(3, -2), seated(4, -3), seated(5, 0.2), seated(6, 1)]
    opening, rest = answer(claim, *runs, seated(3, -1.8, option="boxes=three"))
    assert opening == (
        f"{START}, the book's claim that the dealer is at a disadvantage is borne out with 3 or 4"
        " players, where the dealer wins 2.0 to 3.0 counters a deal less than the average player;"
        " it is contradicted with 6 players, where the dealer wins 1.0 counters a deal more than"
        " the average player; it is neither borne out nor contradicted with 5 players, where the"
        " dealer does no better or worse than the average player, to within 0.70 counters a deal."
    )
    assert rest.startswith(
        "With random bots, it is contradicted with 3 players. The verdict is the same under the"
        " rival reading “Only ace, king and queen”."
    )


def test_an_opening_that_rests_on_other_play_says_so(answer):
    claim, gain = AdviceClaim(CLAUSE, "do not dawdle"), (2, 1, 3)
    opening, rest = answer(
        claim, run(worth=(-2, -3, -1), aside=True), run(3, "random", "boxes=three", worth=gain)
    )
    assert opening == (
        f"{START} against random bots under the rival reading “Only ace, king and queen”, the"
        " book's advice (do not dawdle) is borne out with 3 players: a player who follows it wins"
        " 2.0 counters a deal more than one who ignores it."
    )
    assert rest.startswith("Under the adopted readings") and "2.0 counters a deal less" in rest


@pytest.mark.parametrize(
    ("figures", "words"),
    [
        ({"worth": (0, 0, 0), "used": (0, 0, 0.01)}, "not tested, because it never changed a move"),
        ({"worth": (5,)}, "contradicted with 3 players: too few deals were played"),
        ({"worth": (0, 0, 0)}, "wins exactly as many counters as one who ignores it"),
    ],
)
def test_figures_that_show_nothing_are_not_passed_off_as_an_effect(answer, figures, words):
    assert words in answer(AdviceClaim(CLAUSE, "hurry"), run(**figures))[0]


def test_a_question_without_a_verdict_is_answered_with_its_share(answer):
    runs = run(3, share=(0.2, 0.19, 0.21)), run(6, share=(0.003, 0.002, 0.005))
    opening, rest = answer(
        FrequencyClaim(CLAUSE, "how often?"), *runs, run(3, "random", share=(0.5, 0.4, 0.6))
    )
    assert opening == (
        f"{START}, what the book describes (how often?) happens in 0.3% to 20% of deals, least"
        " often with 6 players and most often with 3 players."
    )
    assert rest.startswith("With random bots, it happens in 50% of deals.")
    named = FrequencyClaim(CLAUSE, "how often?", happening="an ace is led")
    assert answer(named, runs[0])[0] == f"{START}, an ace is led in 20% of deals with 3 players."


@pytest.mark.parametrize(
    ("odds", "share", "words"),
    [
        # The interval misses 2 in 9 itself, and reaches chances that would be printed so.
        ("7 to 2 against", (0.23, 0.228, 0.232), "is borne out with 3 players: it happens in 23%"),
        ("7.0 to 2 against", (0.23, 0.228, 0.232), "is contradicted"),
        ("7 to 2 against", (0.25, 0.24, 0.26), "in 25% of deals, which is 3.00 to 1 against."),
        ("1 in 10", (0, 0, 0.001), "is contradicted with 3 players: it never happened in 4,000"),
        ("1 in 649,740", (0, 0, 0.001), "is neither borne out nor contradicted"),
    ],
)
def test_odds_are_judged_to_the_precision_printed(answer, odds, share, words):
    opening, _ = answer(FrequencyClaim(CLAUSE, "an ace", odds=odds), run(share=share))
    assert opening.startswith(f"{START}, the book's figure of {odds} (an ace)") and words in opening


def test_the_readings_open_with_the_one_that_matters_most():
    def opening(*runs):
        return opening_and_rest(compose({"readings": Part("", runs)})[0])[0]

    idle = run(topic="bluffing", option="allowed", differs=(0, 0, 0.01), moved=(0, 0, 0))
    figures = {"differs": (0.4, 0.3, 0.5), "moved": (3, 2, 4), "moved_when_it_differs": (8, 7, 9)}
    assert opening(idle, run(6, topic="boxes", option="three", **figures)).endswith(
        "is one of Poque, where taking “Only ace, king and queen” in place of “Ace, king, queen,"
        " jack and ten” changes the result of 40% of deals with 6 players, each by 8.0 counters on"
        " average."
    )
    assert opening(idle) == f"{START}, no doubtful reading was found to change the results."
    pack = run(6, game="mouche", topic="pack", option="adpoker", turnover_change=(-4, -5, -3))
    assert "“32, 36, 44 and 52” lowers what is won by 4.0 counters a deal" in opening(idle, pack)


def test_the_bots_open_with_the_sensible_one_and_do_not_hide_its_losses():
    runs = [
        run(3, "searcher", gain=(1, -1, 3)),
        run(3, gain=(2, 1, 3)),
        run(6, gain=(-4, -5, -3)),
        run(2, game="imperiale", gain=(5, 4, 6)),
    ]
    assert opening_and_rest(compose({"bots": Part("", runs)})[0]) == (
        "In our simulated play, the sensible bot beats random players by 5.0 points a deal at"
        " Impériale, and by 2.0 counters a deal at Poque with 3 players; it loses to random players"
        " by 4.0 counters a deal at Poque with 6 players.",
        "The searcher bot does not clearly differ from random players at Poque.",
    )
