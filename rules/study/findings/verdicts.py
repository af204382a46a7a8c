"""Say in words what some runs show. The words follow from the intervals, and from nothing else."""

from collections.abc import Sequence
from itertools import combinations, permutations

from rules.study.findings.figures import Run
from rules.table import listed

_SAYINGS = {1: "borne out", -1: "contradicted", 0: "no effect found"}


def side(run: Run, measure: str, expected: int = 1, above: float = 0.0) -> int:
    """1 if the whole interval lies where the book says, -1 if on the other side, and else 0."""
    _, low, high = run.measures[measure]
    if low is None or high is None:
        return 0
    return expected * ((low > above) - (high < above))


def saying(found: int) -> str:
    return _SAYINGS[found]


def verdict(runs: Sequence[Run], measure: str, expected: int = 1, above: float = 0.0) -> str:
    """A few words for all the runs together."""
    sides = [side(run, measure, expected, above) for run in runs]
    if len(sides) < 2:
        return f"{saying(sides[0]).capitalize()} in the one run." if sides else "Not tested."
    if len(set(sides)) == 1:
        return f"{saying(sides[0]).capitalize()} in all {len(runs)} runs."
    counts = [f"{saying(s)} in {sides.count(s)}" for s in _SAYINGS if s in sides]
    return f"Of {len(runs)} runs: {', '.join(counts)}."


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
    return f"With {where} players, the figure depends on the bots." if sizes else ""


def dependence_on_readings(runs: Sequence[Run], measure: str) -> str:
    """The same, where a rival reading and the default give intervals that do not meet."""
    names = {
        rival.option.partition("=")[0]
        for usual, rival in permutations(runs, 2)
        if rival.option
        and (usual.players, usual.bots, usual.option) == (rival.players, rival.bots, "")
        and usual.measures[measure].is_apart_from(rival.measures[measure])
    }
    named = listed([f"`{name}`" for name in sorted(names)], "and")
    return f"The figure depends on the reading of {named}." if names else ""
