"""Play many deals: who gains, how long a deal is, and how often each clause fires."""

from collections import Counter
from collections.abc import Hashable, Sequence
from functools import partial
from operator import itemgetter

from rules.study.batches import USUAL_DEALS, Progress, in_batches
from rules.study.estimates import Tally
from rules.study.results import Figure, Result
from rules.study.sittings import Sitting
from rules.study.whole_games import check_games_alone, simulate_games

_BREAKING_OFF = "table.stop"  # the simulation's own doing, and no part of the game
_ground_of = itemgetter(0)  # of an event


def simulate(
    table: Sitting,
    *,
    deals: int | None = None,
    seed: int = 1,
    rotate: bool = False,
    jobs: int = 1,
    progress: Progress | None = None,
    games: int | None = None,
) -> Result:
    """The measures are `gain` and `balance` by seat, `bot gain`, `moves`, `fires` and `times`.

    With `rotate`, the same cards are played once with the bots in each position. A game that keeps
    no score also has `wins`, by seat. It plays 2,000 deals by default.

    With `games` in place of `deals`, it plays whole games: see `whole_games.simulate_games`.
    """
    if games is not None:
        check_games_alone(table, deals)
        return simulate_games(table, games, seed, rotate, jobs, progress)
    tables = [table.turned(seats) for seats in range(table.players if rotate else 1)]
    tally = Tally()
    for batch in in_batches(
        partial(_play, tables),
        table,
        deals=USUAL_DEALS if deals is None else deals,
        seed=seed,
        sittings_in_a_trial=len(tables),
        jobs=jobs,
        progress=progress,
    ):
        tally.merge(batch)
    figures = _figures(table, tally)
    return Result(sitting=table, deals=tally.deals, seed=seed, rotated=rotate, figures=figures)


def _play(tables: list[Sitting], seeds: range) -> Tally:
    """The counting is done for a whole batch at once, which is far quicker."""
    sizes, rows, grounds = [], [], []
    for seed in seeds:
        trial = [(table.bots, deal) for table in tables for deal in table.play(seed)]
        sizes.append(len(trial))
        for bots, deal in trial:
            is_scored = any(deal.balances) or deal.has_payments
            rows.append(
                (bots, deal.moves, is_scored, deal.scaled_gains, deal.balances, deal.winners)
            )
            grounds.append(Counter([*map(_ground_of, deal.events), *deal.advice]))
    seated, moves, scored, gains, balances, winners = zip(*rows, strict=True)
    columns: dict[Hashable, Sequence[int]] = {"moves": moves, "scored": scored}
    for seat in range(tables[0].players):
        columns["gain", seat] = [deal[seat] for deal in gains]
        columns["balance", seat] = [deal[seat] for deal in balances]
        columns["wins", seat] = [seat in deal for deal in winners]
    if len(kinds := set(tables[0].bots)) > 1:
        for kind in kinds:
            columns["bot gain", kind] = [
                sum(gain for bot, gain in zip(bots, deal, strict=True) if bot == kind)
                for bots, deal in zip(seated, gains, strict=True)
            ]
    for ground in set().union(*grounds):
        columns["times", str(ground)] = times = [deal.get(ground, 0) for deal in grounds]
        columns["fires", str(ground)] = [*map(bool, times)]
    tally = Tally()
    tally.add_all(sizes, columns)
    return tally


def _figures(table: Sitting, tally: Tally) -> list[Figure]:
    players = table.players
    figures = [
        Figure(measure, f"seat {seat}", tally.mean((measure, seat), divisor=divisor))
        for measure, divisor in [("gain", players), ("balance", 1)]
        for seat in range(players)
    ]
    if not tally.totals["scored"]:
        figures += [Figure("wins", f"seat {s}", tally.share(("wins", s))) for s in range(players)]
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
