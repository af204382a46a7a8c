"""Play many deals: who gains, how long a deal is, and how often each clause fires."""

from collections import Counter
from collections.abc import Hashable
from functools import partial

from rules.study.estimates import Tally
from rules.study.results import Figure, Result
from rules.study.running import Progress, in_batches
from rules.study.sittings import Sitting

_BREAKING_OFF = "table.stop"  # the simulation's own doing, and no part of the game


def simulate(
    table: Sitting,
    *,
    deals: int = 2000,
    seed: int = 1,
    rotate: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Result:
    """The measures are `gain` and `balance` by seat, `bot gain`, `moves`, `fires` and `times`.

    With `rotate`, the same cards are played once with the bots in each position.

    >>> from rules.study.sittings import sitting
    >>> simulate(sitting("imperiale"), deals=20).of("moves")
    {'deal': Estimate(value=24.0, low=24.0, high=24.0)}
    """
    tables = [table.turned(seats) for seats in range(table.players if rotate else 1)]
    tally = Tally()
    for batch in in_batches(
        partial(_play, tables),
        table,
        deals=deals,
        seed=seed,
        sittings_in_a_trial=len(tables),
        jobs=jobs,
        progress=progress,
    ):
        tally.merge(batch)
    figures = _figures(table, tally)
    return Result(sitting=table, deals=tally.deals, seed=seed, rotated=rotate, figures=figures)


def _play(tables: list[Sitting], seeds: range) -> Tally:
    tally = Tally()
    for seed in seeds:
        deals = 0
        counts: Counter[Hashable] = Counter()
        for table in tables:
            for deal in table.play(seed):
                deals += 1
                counts["moves"] += deal.moves
                for seat, lead in enumerate(deal.leads):
                    counts["gain", seat] += lead
                    counts["balance", seat] += deal.balances[seat]
                    counts["bot gain", table.bots[seat]] += lead
                grounds = Counter([*(event.ground for event in deal.events), *deal.advice])
                for ground, times in grounds.items():
                    counts["fires", ground] += 1
                    counts["times", ground] += times
        tally.add(deals, counts)
    return tally


def _figures(table: Sitting, tally: Tally) -> list[Figure]:
    players = table.players
    figures = [
        Figure(measure, f"seat {seat}", tally.mean((measure, seat), divisor=divisor))
        for measure, divisor in [("gain", players), ("balance", 1)]
        for seat in range(players)
    ]
    if len(bots := Counter(table.bots)) > 1:
        figures += [
            Figure("bot gain", bot, tally.mean(("bot gain", bot), divisor=players * seats))
            for bot, seats in bots.items()
        ]
    figures.append(Figure("moves", "deal", tally.mean("moves", signed=False)))
    fired = {key[1] for key in tally.totals if isinstance(key, tuple) and key[0] == "fires"}
    for ground in sorted(fired - {_BREAKING_OFF}, key=lambda g: (-tally.totals["fires", g], g)):
        figures.append(Figure("fires", ground, tally.share(("fires", ground))))
        figures.append(Figure("times", ground, tally.mean(("times", ground), signed=False)))
    return figures
