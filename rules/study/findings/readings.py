"""How much each reading matters, from the stored figures."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from rules.study.findings.figures import FILE, Run, read_figures
from rules.study.findings.phrases import option_in_words
from rules.study.findings.verdicts import dependence
from rules.table import GameKind
from rules.table.catalog import EditionLike, games_of


def reading_figure(
    game: str, reading: str, docs: Path | None = None, *, edition: EditionLike = None
) -> str | None:
    """One sentence on how much a reading matters, or None if it has not been measured.

    The figures are read from `docs`, which is by default the edition's own folder of that name.
    """
    kind = games_of(edition).get(game)
    if kind is None or not (path := (docs or kind.root / "docs") / FILE).is_file():
        return None
    runs = _by_reading(path, path.stat().st_mtime_ns).get((game, reading.rpartition(".")[2]))
    return _sentence(kind, runs) if runs else None


def grouped(runs: Sequence[Run]) -> dict[tuple[str, str], list[Run]]:
    """By game and reading."""
    groups: dict[tuple[str, str], list[Run]] = {}
    for run in runs:
        groups.setdefault((run.game, run.topic), []).append(run)
    return groups


def changes_the_pack(runs: Sequence[Run]) -> bool:
    return any("differs" not in run.measures for run in runs)


def strongest(runs: Sequence[Run]) -> tuple[Run, Run]:
    """The option and table at which a reading matters most: its sensible run, and its random one.

    The sensible bots decide, and the random ones break a tie. In a game that has no sensible bot,
    the random run stands for both.
    """
    pairs = [
        (a, b)
        for a in runs
        for b in runs
        if (a.bots, b.bots, a.players, a.option) == ("sensible", "random", b.players, b.option)
    ] or [(run, run) for run in runs]
    if changes_the_pack(runs):
        other_packs = [pair for pair in pairs if "differs" not in pair[0].measures]
        return max(other_packs, key=lambda pair: abs(pair[0].measures["turnover change"].value))
    return max(pairs, key=lambda pair: [run.measures["differs"].value for run in pair])


def percent(run: Run, measure: str) -> str:
    """A share with its interval, to enough places that a rare thing does not show as none."""
    share = run.measures[measure]
    return share.written(".2%" if share.value < 0.01 else ".1%")


@lru_cache(maxsize=4)
def _by_reading(path: Path, _changed: int) -> dict[tuple[str, str], list[Run]]:
    part = read_figures(path).get("readings")
    return grouped(part.runs if part else ())


def _sentence(kind: GameKind, runs: Sequence[Run]) -> str:
    run, at_random = strongest(runs)
    units, option = (
        f"{kind.rules.unit}s",
        f"the reading {option_in_words(kind, run.topic, run.option)}",
    )
    table = f"With {run.players} {run.bots} bots"
    start = f"{table}, {option}"
    method = f"95% intervals; {run.deals:,} deals, seed {run.seed}"
    if changes_the_pack(runs):
        change = run.measures["turnover change"]
        found = "" if change.sign else ", which is no clear effect"
        return (
            f"{start} gives other cards, so only averages compare: the {units} won in a deal change"
            f" by {change.written('+.2f')}{found}{_proviso(run, at_random, 'turnover change')}"
            f" ({method})."
        )
    proviso = _proviso(run, at_random, "differs")
    if not run.measures["differs"].value:
        found = f"no effect was found: {option} changes the result of {percent(run, 'differs')}"
        return f"{table} {found} of deals{proviso} ({method})."
    size = run.measures["moved when it differs"].value
    return (
        f"{start} changes the result of {percent(run, 'differs')} of deals,"
        f" each by {size:.1f} {units} on average{proviso} ({method})."
    )


def _proviso(run: Run, at_random: Run, measure: str) -> str:
    if not dependence([run, at_random], measure):
        return ""
    theirs = at_random.measures[measure]
    figure = percent(at_random, measure) if measure == "differs" else theirs.written("+.2f")
    return f"; this depends on the bots, for random ones give {figure}"
