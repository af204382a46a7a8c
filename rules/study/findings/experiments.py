"""The experiments behind the findings. Each part can be run by itself, and for one game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from rules.edition import cite
from rules.edition.load import edition_at
from rules.study.batches import Progress, in_batches
from rules.study.comparison import compare_all
from rules.study.estimates import Estimate, Tally
from rules.study.findings.figures import Run
from rules.study.findings.plan import (
    BOTS,
    IN_A_ROW,
    READINGS,
    extremes,
    quick_bots,
    table_for,
    trials_of,
)
from rules.study.results import Result
from rules.study.simulation import simulate
from rules.study.sittings import WITHOUT, Sitting
from rules.table import GameKind
from rules.table.claims import AdviceClaim, SeatClaim

_FEWEST_DEALS = 8


@dataclass(frozen=True, kw_only=True)
class Effort:
    """`scale` multiplies the number of deals in every experiment."""

    seed: int = 1
    scale: float = 1.0
    jobs: int = 1
    show: Callable[[str, int, int], None] = lambda *_: None

    def on(self, table: Sitting, deals: int) -> dict[str, Any]:
        """The arguments for playing what would usually be so many deals."""
        what = f"{table.game}, {table.players} players, {table.bots[0]}"
        progress: Progress = partial(self.show, what)
        scaled = max(_FEWEST_DEALS, round(deals * self.scale))
        return {"deals": scaled, "seed": self.seed, "jobs": self.jobs, "progress": progress}


def measure(part: str, kind: GameKind, effort: Effort) -> list[Run]:
    """One game's runs in a part."""
    runs = list(_claims(part, kind, effort))
    if part == BOTS:
        runs += _bots(kind, effort)
    if part == READINGS:
        runs += _readings(kind, effort)
    return runs


def _claims(part: str, kind: GameKind, effort: Effort) -> Iterator[Run]:
    played: dict[str, Result] = {}
    for claim in (claim for claim in kind.rules.claims if claim.part == part):
        for trial, table in trials_of(kind, claim):
            if isinstance(claim, AdviceClaim):
                run = _worth(claim.clause, table, effort.on(table, trial.deals))
            else:
                if (key := repr((table, trial.deals))) not in played:
                    played[key] = simulate(table, **effort.on(table, trial.deals))
                read = _places if isinstance(claim, SeatClaim) else _share_of
                run = read(claim.clause, played[key])
            yield replace(run, aside=trial.aside)


def _bots(kind: GameKind, effort: Effort) -> Iterator[Run]:
    """One bot among random players, in every seat on the same cards."""
    sizes = [players for players in extremes(kind) if players > 1]
    tables = [("sensible", players, 3600) for players in sizes if kind.rules.bot]
    for bot, players, deals in [*tables, *(("searcher", players, 120) for players in sizes[:1])]:
        table = table_for(kind, players, [bot, "random"])
        result = simulate(table, rotate=True, **effort.on(table, deals))
        yield _run(BOTS, result, {"gain": result.of("bot gain")[bot]})


def _readings(kind: GameKind, effort: Effort) -> Iterator[Run]:
    """Every option against its default, at the smallest table and at the largest."""
    names = [reading.name for reading in kind.offered_readings()]
    for players in extremes(kind):
        for bot in quick_bots(kind):
            table = table_for(kind, players, [bot], length=IN_A_ROW)
            for result in compare_all(table, names, **effort.on(table, 2000)):
                for option in result.of("turnover change"):
                    found = {m: e for m, subject, e in result.figures if subject == option}
                    yield replace(_run(result.reading.name, result, found), option=option)


def _worth(clause: str, table: Sitting, effort: Mapping[str, Any]) -> Run:
    """What the sensible bot gains by a piece of advice, over itself without it."""
    heedless = replace(table, bots=(WITHOUT + clause, *table.bots[1:]))
    pairs = [(table.turned(seat), heedless.turned(seat)) for seat in range(table.players)]
    tally, work = Tally(), partial(_with_and_without, pairs)
    for batch in in_batches(work, table, sittings_in_a_trial=table.players, **effort):
        tally.merge(batch)
    measures = {"worth": tally.mean("worth", divisor=table.players), "used": tally.share("used")}
    result = Result(sitting=table, deals=tally.deals, seed=effort["seed"], figures=())
    return replace(_run(clause, result, measures), bots=table.bots[-1])


def _with_and_without(pairs: Sequence[tuple[Sitting, Sitting]], seeds: range) -> Tally:
    tally = Tally()
    for seed in seeds:
        worth = used = 0
        for seat, (table, heedless) in enumerate(pairs):
            (advised,), (unadvised,) = table.play(seed), heedless.play(seed)
            worth += advised.scaled_gains[seat] - unadvised.scaled_gains[seat]
            used += advised.events != unadvised.events
        tally.add(len(pairs), {"worth": worth, "used": used})
    return tally


def _places(clause: str, result: Result) -> Run:
    gains, edition = list(result.of("gain").values()), edition_at(result.sitting.root)
    ours = [g for g in sorted(result.of("fires")) if cite(g, edition=edition).basis == "conjecture"]
    run = _run(clause, result, {"eldest": gains[0], "dealer": gains[-1]})
    return replace(run, conjectures=ours)


def _share_of(clause: str, result: Result) -> Run:
    never = Tally()
    never.trials = never.deals = result.deals
    return _run(clause, result, {"share": result.of("fires").get(clause, never.share(clause))})


def _run(topic: str, result: Result, measures: Mapping[str, Estimate]) -> Run:
    table = result.sitting
    usual = {reading.name: reading.default.name for reading in table.kind.offered_readings()}
    return Run(
        topic=topic,
        game=table.game,
        players=table.players,
        bots=table.bots[0],
        deals=result.deals,
        length=table.length,
        seed=result.seed,
        option=" ".join(f"{k}={v}" for k, v in table.readings.items() if v != usual[k]),
        measures=measures,
    )
