"""For each kind of claim: what an answer calls it, how it is judged, and how its size is given."""

from collections.abc import Sequence
from functools import partial

from rules.study.findings.answers import (
    Answer,
    Question,
    by_conditions,
    opening_words,
    sentence_start,
)
from rules.study.findings.figures import Run
from rules.study.findings.phrases import each_deal, players, share, span
from rules.study.findings.verdicts import side, side_of_odds
from rules.study.odds import Odds
from rules.table import GameKind
from rules.table.claims import AdviceClaim, FrequencyClaim, SeatClaim
from rules.table.narration import deal_word


def seat_name(kind: GameKind, seat: str) -> str:
    if deal_word(kind.rules) == "deal":
        return "the eldest hand" if seat == "eldest" else "the dealer"
    return "the first player" if seat == "eldest" else "the last player"


def seat_question(kind: GameKind, claim: SeatClaim, seat: str) -> Question:
    who = seat_name(kind, seat)
    said = f"{who} {'has an advantage' if claim.gains else 'is at a disadvantage'}"
    subject = f"the book's claim that {said}"
    if seat != claim.seat:
        subject = f"the book's claim, if it is taken to mean that {said},"
    judge = partial(side, measure=seat, expected=1 if claim.gains else -1)
    return Question(subject, judge, partial(_gain, kind, seat, who, "the average player"))


def advice_question(kind: GameKind, claim: AdviceClaim) -> Question:
    effect = partial(_gain, kind, "worth", "a player who follows it", "one who ignores it")
    subject = f"the book's advice ({claim.title})"
    return Question(subject, partial(side, measure="worth"), effect, is_advice=True)


def frequency_question(kind: GameKind, claim: FrequencyClaim) -> Question | None:
    """None if the claim gives nothing to judge it by."""

    def how_often(runs: Sequence[Run]) -> str:
        return f"{claim.happening or 'it happens'} in {_shares(kind, runs)}"

    if claim.odds:
        odds = Odds.read(claim.odds)

        def against_odds(runs: Sequence[Run]) -> str:
            chances = sorted(run.measures["share"].value for run in runs)
            if not chances[-1]:
                deals = sum(run.deals for run in runs)
                return f"it never happened in {deals:,} {deal_word(kind.rules)}s"
            ends = dict.fromkeys(odds.like(chance) for chance in (chances[0], chances[-1]))
            return f"{how_often(runs)}, which is {'between ' * (len(ends) > 1)}{' and '.join(ends)}"

        subject = f"the book's figure of {claim.odds} ({claim.title})"
        return Question(subject, partial(side_of_odds, odds=odds), against_odds)
    if claim.more_than is None:
        return None
    judge = partial(side, measure="share", above=claim.more_than)
    return Question(f"the book's claim ({claim.title})", judge, how_often)


def frequency_answer(kind: GameKind, claim: FrequencyClaim, runs: Sequence[Run]) -> Answer:
    """For a claim that has no verdict: how often the thing happens."""
    first, *others = by_conditions([run for run in runs if not run.aside] or runs)
    rarest, commonest = (
        end(first, key=lambda run: run.measures["share"].value) for end in (min, max)
    )
    sizes = players(kind, first)
    if rarest.measures["share"].is_apart_from(commonest.measures["share"]):
        sizes = f", least often{players(kind, [rarest])} and most often{players(kind, [commonest])}"
    what = claim.happening or f"what the book describes ({claim.title}) happens"
    rest = [
        f"{sentence_start(kind, group[0])}, it happens in {_shares(kind, group)}."
        for group in others
    ]
    return Answer(
        f"{opening_words(kind, first[0])}, {what} in {_shares(kind, first)}{sizes}.", rest
    )


def _shares(kind: GameKind, runs: Sequence[Run]) -> str:
    values = [run.measures["share"].value for run in runs]
    return f"{span(share(min(values)), share(max(values)))} of {deal_word(kind.rules)}s"


def _gain(kind: GameKind, measure: str, who: str, other: str, runs: Sequence[Run]) -> str:
    gains = [run.measures[measure] for run in runs]
    if sign := gains[0].sign:
        size = each_deal(kind, [gain.value for gain in gains])
        return f"{who} wins {size} {'more' if sign > 0 else 'less'} than {other}"
    bounds = [abs(bound) for gain in gains for bound in gain[1:] if bound is not None]
    if len(bounds) < 2 * len(gains):
        return f"too few {deal_word(kind.rules)}s were played to measure the effect"
    if not any(bounds):
        return f"{who} wins exactly as many {kind.rules.unit}s as {other}"
    most = each_deal(kind, [max(bounds)])
    return f"{who} does no better or worse than {other}, to within {most}"
