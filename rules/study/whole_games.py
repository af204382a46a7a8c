"""Play games to their own end, and count who wins them."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from functools import partial

from rules.edition import Reading
from rules.study.batches import Progress, games_in_batches
from rules.study.estimates import Tally
from rules.study.results import Figure, Result
from rules.study.sittings import Sitting
from rules.table import SetupError

WON, BOT_WON, UNWON, DEALS = "games won", "bot games won", "games nobody won", "deals"
CHANGE, DIFFERS = "games won change", "winner differs"


def check_games_alone(table: Sitting, deals: int | None) -> None:
    """Refuse the settings that would cut a game short."""
    if deals is not None or table.length != 1:
        other = "a sitting's length" if deals is None else "deals"
        raise SetupError(f"games plays each game to its own end, so it cannot go with {other}.")


def simulate_games(
    table: Sitting, games: int, seed: int, rotate: bool, jobs: int, progress: Progress | None
) -> Result:
    """The measures are `games won` by seat, and `deals` in a game.

    There are also `bot games won` if the bots differ, and `games nobody won` if there were any.
    """
    tables = [table.turned(seats) for seats in range(table.players if rotate else 1)]
    tally, by_bot = Tally(), defaultdict[str, Tally](Tally)
    for batch, bots in games_in_batches(
        partial(_play, tables),
        table,
        games=games,
        seed=seed,
        games_in_a_trial=len(tables),
        jobs=jobs,
        progress=progress,
    ):
        tally.merge(batch)
        for bot, its in bots.items():
            by_bot[bot].merge(its)
    figures = [Figure(WON, f"seat {seat}", tally.share(seat)) for seat in range(table.players)]
    if len(by_bot) > 1:
        figures += [Figure(BOT_WON, bot, its.share(WON)) for bot, its in by_bot.items()]
    if tally.totals[UNWON]:
        figures.append(Figure(UNWON, "game", tally.share(UNWON)))
    figures.append(Figure(DEALS, "game", tally.mean(DEALS, signed=False)))
    return Result(
        sitting=table,
        deals=tally.totals[DEALS],
        seed=seed,
        rotated=rotate,
        figures=figures,
        games=tally.deals,  # what a tally calls deals are whole games here
    )


def compare_games(
    table: Sitting, reading: Reading, games: int, seed: int, jobs: int, progress: Progress | None
) -> tuple[int, list[Figure]]:
    """The deals played under the option in force, and the figures.

    `games won` and `games won change` are by `seat_under`. `winner differs` is by option, and is
    left out for one that changes the pack.
    """
    baseline, seats = table.readings[reading.name], range(table.players)
    tables = {option.name: table.under(reading.name, option.name) for option in reading.options}
    tally, work = Tally(), partial(_play_each, tables, baseline)
    for batch in games_in_batches(
        work, table, games=games, seed=seed, jobs=jobs, progress=progress
    ):
        tally.merge(batch)
    figures = []
    for option, rival in tables.items():
        subjects = [seat_under(option, seat) for seat in seats]
        figures += [Figure(WON, subject, tally.share((WON, subject))) for subject in subjects]
        if option != baseline:
            figures += [Figure(CHANGE, s, tally.mean((CHANGE, s))) for s in subjects]
            if rival.start(0).pack == table.start(0).pack:
                figures.append(Figure(DIFFERS, option, tally.share((DIFFERS, option))))
    return tally.totals[DEALS], figures


def seat_under(option: str, seat: int) -> str:
    """The subject of a comparison's figure.

    >>> seat_under("opener", 0)
    'opener, seat 0'
    """
    return f"{option}, seat {seat}"


def _play(tables: Sequence[Sitting], seeds: range) -> tuple[Tally, dict[str, Tally]]:
    seats_held = Counter(tables[0].bots)
    tally, by_bot = Tally(), {bot: Tally() for bot in seats_held}
    for seed in seeds:
        counts: Counter[Hashable] = Counter()
        wins: Counter[str] = Counter()
        for table in tables:
            game = table.play_game(seed)
            winners = game.winners
            counts.update(winners or [UNWON])
            counts[DEALS] += game.deal
            wins.update(table.bots[seat] for seat in winners)
        tally.add(len(tables), counts)
        # Each seat is one chance to win, so that kinds with more seats and fewer can be compared.
        for bot, seats in seats_held.items():
            by_bot[bot].add(len(tables) * seats, {WON: wins[bot]})
    return tally, by_bot


def _play_each(tables: Mapping[str, Sitting], baseline: str, seeds: range) -> Tally:
    tally = Tally()
    for seed in seeds:
        games = {option: table.play_game(seed) for option, table in tables.items()}
        usual = games[baseline].winners
        counts: dict[Hashable, int] = {DEALS: games[baseline].deal}
        for option, game in games.items():
            winners = game.winners
            counts[DIFFERS, option] = winners != usual
            for seat in range(game.players):
                counts[WON, seat_under(option, seat)] = seat in winners
                counts[CHANGE, seat_under(option, seat)] = (seat in winners) - (seat in usual)
        tally.add(1, counts)
    return tally
