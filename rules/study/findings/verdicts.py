"""Say in words what some runs show. The words follow from the intervals, and from nothing else."""

from collections.abc import Sequence
from itertools import combinations, permutations

from rules.study.findings.figures import Run
from rules.study.odds import Odds
from rules.table import listed

_SAYINGS = {1: "borne out", -1: "contradicted", 0: "no effect found"}


def side(run: Run, measure: str, expected: int = 1, above: float = 0.0) -> int:
    """1 if the whole interval lies where the book says, -1 if on the other side, and else 0."""
    _, low, high = run.measures[measure]
    if low is None or high is None:
        return 0
    return expected * ((low > above) - (high < above))


def side_of_odds(run: Run, odds: Odds) -> int:
    """1 if some chance in the interval would be printed as these odds, and -1 if none would.

    It is 0 if the odds are so long that the thing never happened, for that tests nothing.
    """
    value, low, high = run.measures["share"]
    if low is None or high is None:
        return 0
    return int(value > 0) if odds.allows(low, high) else -1


def saying(found: int) -> str:
    return _SAYINGS[found]


def why_not_counted(run: Run) -> str:
    """Why a run has no say in the verdict, if it has none."""
    if "used" in run.measures and not run.measures["used"].value:
        return "not tested: the advice never changed a move"
    return "not counted" if run.aside else ""


def dependence(runs: Sequence[Run], measure: str) -> str:
    """A sentence, if two kinds of bot at the same table give intervals that do not meet."""
    sizes = {
        a.players
        for a, b in combinations(runs, 2)
        if (a.players, a.option) == (b.players, b.option)
        and measure in a.measures
        and a.measures[measure].is_apart_from(b.measures[measure])
    }
    where = listed(sorted(sizes), "and")
    noun = "player" if sizes == {1} else "players"
    return f"With {where} {noun}, the size of the figure depends on the bots." if sizes else ""


def dependence_on_readings(runs: Sequence[Run], measure: str) -> str:
    """The same, where a rival reading and the default give intervals that do not meet."""
    differs = any(
        usual.measures[measure].is_apart_from(rival.measures[measure])
        for usual, rival in permutations(runs, 2)
        if rival.option
        and (usual.players, usual.bots, usual.option) == (rival.players, rival.bots, "")
    )
    return "The size of the figure depends on the reading." if differs else ""
