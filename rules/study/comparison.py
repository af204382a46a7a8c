"""Play the same deals under each option of a reading, and see what changes."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from rules.edition import Reading
from rules.study.batches import USUAL_DEALS, Progress, in_batches
from rules.study.estimates import Tally
from rules.study.results import Figure, Result
from rules.study.sittings import PlayedDeal, Sitting
from rules.study.whole_games import check_games_alone, compare_games
from rules.table import GameKind, written
from rules.table.settings import choose_readings


class Example(NamedTuple):
    """The first deal of a sitting to end differently. The least example is the shortest."""

    deal: int
    events: int
    seed: int


@dataclass(frozen=True, kw_only=True)
class Comparison(Result):
    """Each other option of a reading, against the one in force in `sitting`.

    The measures are `differs`, `moved`, `moved when it differs`, `turnover change` and `dealer's
    gain change`. An option that changes the pack has only the last two, and no example. For whole
    games, see `whole_games.compare_games`.
    """

    reading: Reading
    examples: Mapping[str, Example]

    @property
    def baseline(self) -> str:
        return self.sitting.readings[self.reading.name]

    def example(self, option: str) -> dict[str, Any] | None:
        """A deal that shows the difference: its hands, its common start, and its two ends."""
        if option not in self.examples:
            return None
        number, _, seed = self.examples[option]
        ours, theirs = (
            self.sitting.under(self.reading.name, name).play(seed)[number - 1]
            for name in (self.baseline, option)
        )
        pairs = zip(ours.events, theirs.events, strict=False)
        fork = next((at for at, (a, b) in enumerate(pairs) if a != b), len(ours.events))
        return {
            "seed": seed,
            "deal": number,
            "dealer": ours.dealer,
            "hands": [written(hand) for hand in ours.hands],
            "start": [event.as_dict() for event in ours.events[:fork]],
            "ends": {
                name: {
                    "events": [e.as_dict() for e in deal.events[fork:] if _is_play(e.ground)],
                    "balances": list(deal.balances),
                }
                for name, deal in [(self.baseline, ours), (option, theirs)]
            },
        }

    def as_dict(self) -> dict[str, Any]:
        return super().as_dict() | {
            "reading": self.reading.name,
            "baseline": self.baseline,
            "examples": {option: self.example(option) for option in self.examples},
        }


def compare(
    table: Sitting,
    reading: str,
    *,
    deals: int | None = None,
    seed: int = 1,
    jobs: int = 1,
    progress: Progress | None = None,
    games: int | None = None,
) -> Comparison:
    """Play `deals` deals, by default 2,000, or `games` whole games, under each option."""
    if games is not None:
        check_games_alone(table, deals)
        varied = _reading_named(table.kind, reading)
        played, figures = compare_games(table, varied, games, seed, jobs, progress)
        return Comparison(
            sitting=table,
            deals=played,
            seed=seed,
            figures=figures,
            games=games,
            reading=varied,
            examples={},
        )
    deals = USUAL_DEALS if deals is None else deals
    return compare_all(table, [reading], deals=deals, seed=seed, jobs=jobs, progress=progress)[0]


def compare_all(
    table: Sitting,
    names: Sequence[str],
    *,
    deals: int,
    seed: int,
    jobs: int = 1,
    progress: Progress | None = None,
) -> list[Comparison]:
    """As `compare`, for several readings. The deals under the options in force are played once."""
    readings = [_reading_named(table.kind, name) for name in names]
    rivals = {
        (reading.name, option.name): table.under(reading.name, option.name)
        for reading in readings
        for option in reading.options
        if option.name != table.readings[reading.name]
    }
    found = {key: _Differences() for key in rivals}
    work, played = partial(_play, table, rivals), 0
    for count, batch in in_batches(
        work, table, deals=deals, seed=seed, jobs=jobs, progress=progress
    ):
        played += count
        for key, differences in batch.items():
            found[key].tally.merge(differences.tally)
            found[key].when_differing.merge(differences.when_differing)
            found[key].offer(differences.example)
    comparisons = []
    for reading in readings:
        figures, examples = [], {}
        for (name, option), differences in found.items():
            if name == reading.name:
                same_cards = rivals[name, option].start(0).pack == table.start(0).pack
                figures += differences.figures(option, table.players, same_cards)
                if same_cards and differences.example:
                    examples[option] = differences.example
        comparisons.append(
            Comparison(
                sitting=table,
                deals=played,
                seed=seed,
                figures=figures,
                reading=reading,
                examples=examples,
            )
        )
    return comparisons


@dataclass
class _Differences:
    tally: Tally = field(default_factory=Tally)
    when_differing: Tally = field(default_factory=Tally)
    example: Example | None = None

    def add(self, seed: int, first: list[PlayedDeal], second: list[PlayedDeal]) -> None:
        counts: Counter[Hashable] = Counter()
        # A deal that one option never reaches, its game being over, brings nobody anything.
        unplayed = PlayedDeal(0, (), 0, (), (), (0,) * len(first[0].balances))
        for number, (ours, theirs) in enumerate(zip_longest(first, second, fillvalue=unplayed), 1):
            before, after = ours.scaled_gains, theirs.scaled_gains
            if before == after and not _only_the_winners_differ(ours, theirs):
                continue
            if not counts and ours.events and theirs.events:
                self.offer(Example(number, len(ours.events) + len(theirs.events), seed))
            counts["differs"] += 1
            counts["moved"] += sum(abs(b - a) for a, b in zip(before, after, strict=True))
            counts["turnover"] += sum(map(abs, after)) - sum(map(abs, before))
            counts["dealer"] += after[theirs.dealer] - before[ours.dealer]
        self.tally.add(max(len(first), len(second)), counts)
        if counts:
            self.when_differing.add(counts["differs"], {"moved": counts["moved"]})

    def offer(self, example: Example | None) -> None:
        if example and (self.example is None or example < self.example):
            self.example = example

    def figures(self, option: str, players: int, same_cards: bool) -> list[Figure]:
        both_ways = 2 * players  # what one seat gains another loses, so each counter came twice
        found = {}
        if same_cards:
            found["differs"] = self.tally.share("differs")
            found["moved"] = self.tally.mean("moved", divisor=both_ways, signed=False)
            if self.when_differing.trials:
                size = self.when_differing.mean("moved", divisor=both_ways, signed=False)
                found["moved when it differs"] = size
        found["turnover change"] = self.tally.mean("turnover", divisor=both_ways)
        found["dealer's gain change"] = self.tally.mean("dealer", divisor=players)
        return [Figure(measure, option, estimate) for measure, estimate in found.items()]


def _play(
    table: Sitting, rivals: Mapping[tuple[str, str], Sitting], seeds: range
) -> tuple[int, dict[tuple[str, str], _Differences]]:
    found, played = {key: _Differences() for key in rivals}, 0
    for seed in seeds:
        deals = table.play(seed)
        played += len(deals)
        for key, rival in rivals.items():
            found[key].add(seed, deals, rival.play(seed))
    return played, found


def _only_the_winners_differ(ours: PlayedDeal, theirs: PlayedDeal) -> bool:
    """This is all that can differ in a game that keeps no score."""
    return ours.winners != theirs.winners and not (ours.has_payments or theirs.has_payments)


def _reading_named(kind: GameKind, name: str) -> Reading:
    offered = {reading.name: reading for reading in kind.offered_readings()}
    plain = name.rpartition(".")[2].replace("_", "-")
    if plain not in offered:
        choose_readings(kind.title, kind.offered_readings(), {name: ""})  # refuses, with a hint
    return offered[plain]


def _is_play(ground: str) -> bool:
    return ground != "table.stop" and not ground.endswith(".deal-passes")
