"""Coverage from real play: which rule functions the engine calls, and what its events rest on."""

import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from types import CodeType, FrameType
from typing import Any

from rules.edition import Fault, Rule, bundled_edition, cite, links_of
from rules.edition.model import BASES
from rules.games import game_class, game_names, new_game
from rules.table import Game, memo

SEEDS = 12


@dataclass(frozen=True)
class Coverage:
    """What was found by playing."""

    games: int
    called: list[Rule]
    never_called: list[Rule]
    events: dict[str, Counter[str]]
    """For each game under its default readings, how many events cited each ground."""

    def shares(self, game: str) -> dict[str, float]:
        """The part of a game's events that rests on text, on witnesses and on conjecture."""
        counts = self.events[game]
        return {
            basis: sum(n for ground, n in counts.items() if cite(ground).basis == basis)
            / counts.total()
            for basis in BASES
        }

    @property
    def faults(self) -> list[Fault]:
        """A function that is only shown is a defect, and so is a false excuse for one."""
        idle = [
            Fault(rule.place, "never-called", f"the engine never called {rule.name}")
            for rule in self.never_called
            if not rule.unreachable
        ]
        return idle + [
            Fault(rule.place, "reachable", f"{rule.name} is marked unreachable, but was called")
            for rule in self.called
            if rule.unreachable
        ]

    def as_dict(self) -> dict[str, Any]:
        return {
            "games": self.games,
            "called": [rule.name for rule in self.called],
            "never_called": {rule.name: rule.unreachable for rule in self.never_called},
            "events": {game: counts.total() for game, counts in self.events.items()},
            "shares": {game: self.shares(game) for game in self.events},
        }

    def describe(self) -> str:
        total = len(self.called) + len(self.never_called)
        lines = [
            f"In {self.games} seeded games and positions, the engine called "
            f"{len(self.called)} of {total} rule functions. It never called:",
            *(f"  {r.name}: {r.unreachable or 'no reason is given'}" for r in self.never_called),
            "",
            "What events rest on, in random play with the default readings:",
            f"  {'':<12}{'events':>8}" + "".join(f"{basis:>12}" for basis in BASES),
        ]
        for game, counts in self.events.items():
            shares = "".join(f"{share:>12.1%}" for share in self.shares(game).values())
            lines.append(f"  {game:<12}{counts.total():>8,}{shares}")
        return "\n".join(lines)


def measure() -> Coverage:
    """Play every game at every table size and under every reading, and watch the calls."""
    codes: set[CodeType] = set()

    def watch(frame: FrameType, event: str, _: object) -> None:
        codes.add(frame.f_code)

    events: dict[str, Counter[str]] = {name: Counter() for name in game_names()}
    games, watcher = 0, sys.getprofile()
    memo.forget()
    sys.setprofile(watch)
    try:
        for settings in _trials():
            game = _play_out(new_game(**settings))
            games += 1
            if settings.keys() == {"name", "players", "seed"}:
                events[game.name].update(event.ground for event in game.events)
    finally:
        sys.setprofile(watcher)
    rules = links_of(bundled_edition()).rules
    return Coverage(
        games=games,
        called=[rule for rule in rules if rule.function.__code__ in codes],
        never_called=[rule for rule in rules if rule.function.__code__ not in codes],
        events=events,
    )


def _trials() -> Iterator[dict[str, Any]]:
    for name in game_names():
        kind = game_class(name)
        sizes = kind.table_sizes()
        for seed in range(SEEDS):
            yield {"name": name, "players": sizes[seed % len(sizes)], "seed": seed}
        for reading in kind.offered_readings():
            for option in reading.options[1:]:
                yield {"name": name, "seed": 0, "readings": {reading.name: option.name}}
        for position in kind.rules.positions.values():
            for seed in range(4):
                yield {"name": name, "seed": seed, "deals": 1, **position}


def _play_out(game: Game) -> Game:
    random = Random(game.seed)
    while not game.is_over:
        moves = game.legal_moves()
        game.play(moves[int(random.random() * len(moves))])
    return game
