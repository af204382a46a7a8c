"""The experiments behind the findings. Each part can be run by itself."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256

from rules.edition import cite
from rules.games import game_class, game_names
from rules.study.comparison import compare_all
from rules.study.estimates import Estimate, Tally
from rules.study.findings.figures import Run
from rules.study.results import Result
from rules.study.running import Progress, in_batches
from rules.study.simulation import simulate
from rules.study.sittings import WITHOUT, Sitting, sitting

_QUICK_BOTS = ("sensible", "random")
_IN_A_ROW = 4  # enough for stakes, penalties and marks to be carried from one deal to another
_FEWEST_DEALS = 8
_LAST_CARD = {"lead-after-stop": "last-card"}
_BY_POINTS = {"last-payment": "points"}
# Advice, readings and opponents. By default, the opponents' bots change nothing in Poque's runs.
_ADVICE: list[tuple[str, dict[str, str], tuple[str, ...]]] = [
    ("poque.shed-low-cards", {}, ("sensible",)),
    ("poque.shed-low-cards", _BY_POINTS, ("sensible",)),
    ("poque.shed-low-cards", _LAST_CARD, _QUICK_BOTS),
    ("poque.shed-aces", {}, ("sensible",)),
    ("poque.shed-aces", _LAST_CARD, _QUICK_BOTS),
    ("nain-jaune.shed-board-cards", {}, _QUICK_BOTS),
    ("papillon.take-many", {}, _QUICK_BOTS),
]


@dataclass(frozen=True, kw_only=True)
class Effort:
    """`scale` multiplies the number of deals in every experiment."""

    seed: int = 1
    scale: float = 1.0
    jobs: int = 1
    show: Callable[[str, int, int], None] = lambda *_: None

    def deals(self, usual: int) -> int:
        return max(_FEWEST_DEALS, round(usual * self.scale))

    def progress(self, table: Sitting) -> Progress:
        return partial(self.show, f"{table.game}, {table.players} players, {table.bots[0]}")

    def simulate(self, table: Sitting, deals: int, rotate: bool = False) -> Result:
        return simulate(
            table,
            deals=self.deals(deals),
            seed=self.seed,
            rotate=rotate,
            jobs=self.jobs,
            progress=self.progress(table),
        )


def seats(effort: Effort) -> Iterator[Run]:
    """What a place at the table is worth, and how often nobody goes out at Papillon.

    Each is also tried under the rival reading that most changes the course of play.
    """
    for players in game_class("papillon").table_sizes():
        for table, deals in [
            *((sitting("papillon", players, bots=kind), 10000) for kind in _QUICK_BOTS),
            (sitting("papillon", players, readings={"court-card": "sum-of-ten"}), 5000),
        ]:
            result = effort.simulate(table, deals)
            yield _places("papillon.cut-for-deal", result)
            yield _share_of("papillon.nobody-out", result)
    result = effort.simulate(sitting("papillon", bots="searcher"), 60)
    yield _share_of("papillon.nobody-out", result)
    for players in game_class("poque").table_sizes():
        for table in [
            *(sitting("poque", players, bots=kind) for kind in _QUICK_BOTS),
            sitting("poque", players, readings=_LAST_CARD),
        ]:
            yield _places("poque.having-the-hand", effort.simulate(table, 4000))


def opera(effort: Effort) -> Iterator[Run]:
    for players in game_class("nain-jaune").table_sizes():
        for bots in _QUICK_BOTS:
            result = effort.simulate(sitting("nain-jaune", players, bots=bots), 6000)
            yield _share_of("nain-jaune.opera", result)


def advice(effort: Effort) -> Iterator[Run]:
    """What the sensible bot gains by a piece of advice, over itself without it."""
    for clause, readings, opponents in _ADVICE:
        game = clause.partition(".")[0]
        for players in _extremes(game):
            for others in opponents:
                table = sitting(game, players, bots=["sensible", others], readings=readings)
                tally = Tally()
                for batch in in_batches(
                    partial(_with_and_without, table, clause),
                    table,
                    deals=effort.deals(3600),
                    seed=effort.seed,
                    sittings_in_a_trial=players,
                    jobs=effort.jobs,
                    progress=effort.progress(table),
                ):
                    tally.merge(batch)
                yield Run(
                    topic=clause,
                    game=game,
                    players=players,
                    bots=others,
                    deals=tally.deals,
                    length=1,
                    seed=effort.seed,
                    option=_rival_readings(table),
                    measures={"worth": tally.mean("worth", divisor=players)},
                )


def bots(effort: Effort) -> Iterator[Run]:
    """One bot among random players, in every seat on the same cards."""
    for game in game_names():
        fewest, most = _extremes(game)
        for kind, players, deals in [
            ("sensible", fewest, 3600),
            ("sensible", most, 3600),
            ("searcher", fewest, 120),
        ]:
            result = effort.simulate(sitting(game, players, bots=[kind, "random"]), deals, True)
            yield _run("bots", result, {"gain": result.of("bot gain")[kind]})


def readings(effort: Effort) -> Iterator[Run]:
    """Every option against its default, at the smallest table and at the largest."""
    for game in game_names():
        names = [reading.name for reading in game_class(game).offered_readings()]
        for players in _extremes(game):
            for kind in _QUICK_BOTS:
                table = sitting(game, players, bots=kind, length=_IN_A_ROW)
                for result in compare_all(
                    table,
                    names,
                    deals=effort.deals(2000),
                    seed=effort.seed,
                    jobs=effort.jobs,
                    progress=effort.progress(table),
                ):
                    for option in result.of("turnover change"):
                        found = {m: e for m, subject, e in result.figures if subject == option}
                        yield replace(_run(result.reading.name, result, found), option=option)


PARTS: dict[str, Callable[[Effort], Iterator[Run]]] = {
    part.__name__: part for part in (seats, opera, advice, bots, readings)
}


def fingerprint() -> str:
    """A digest of a few deals under every option, which changes when the play does."""
    digest = sha256()
    for game in game_names():
        offered = game_class(game).offered_readings()
        choices = [{}, *({r.name: option.name} for r in offered for option in r.options[1:])]
        for choice in choices:
            for players in _extremes(game):
                for kind in _QUICK_BOTS:
                    table = sitting(game, players, bots=kind, length=_IN_A_ROW, readings=choice)
                    digest.update(repr([deal.balances for deal in table.play(0)]).encode())
    return digest.hexdigest()[:16]


def _extremes(game: str) -> tuple[int, int]:
    sizes = game_class(game).table_sizes()
    return sizes[0], sizes[-1]


def _with_and_without(table: Sitting, clause: str, seeds: range) -> Tally:
    heedless = replace(table, bots=(WITHOUT + clause, *table.bots[1:]))
    tally = Tally()
    for seed in seeds:
        worth = sum(
            table.turned(seat).play(seed)[0].leads[seat]
            - heedless.turned(seat).play(seed)[0].leads[seat]
            for seat in range(table.players)
        )
        tally.add(table.players, {"worth": worth})
    return tally


def _places(clause: str, result: Result) -> Run:
    eldest, *_, dealer = result.of("gain").values()
    ours = sorted(ground for ground in result.of("fires") if cite(ground).basis == "conjecture")
    return replace(_run(clause, result, {"eldest": eldest, "dealer": dealer}), conjectures=ours)


def _share_of(clause: str, result: Result) -> Run:
    never = Tally()
    never.trials = never.deals = result.deals
    return _run(clause, result, {"share": result.of("fires").get(clause, never.share(clause))})


def _run(topic: str, result: Result, measures: Mapping[str, Estimate]) -> Run:
    table = result.sitting
    return Run(
        topic=topic,
        game=table.game,
        players=table.players,
        bots=table.bots[0],
        deals=result.deals,
        length=table.length,
        seed=result.seed,
        option=_rival_readings(table),
        measures=measures,
    )


def _rival_readings(table: Sitting) -> str:
    usual = sitting(table.game, table.players).readings
    return " ".join(f"{k}={v}" for k, v in table.readings.items() if v != usual[k])
