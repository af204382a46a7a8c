"""Coverage from real play: which rule functions the engine calls, and what its events rest on."""

import inspect
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from types import CodeType, FrameType
from typing import Any, NamedTuple

from rules.edition import Edition, Fault, Rule, bundled_edition, links_of
from rules.edition.faults import Place
from rules.edition.model import BASES
from rules.table import memo
from rules.table.catalog import games_of
from rules.table.game import GameKind
from rules.table.referee.trials import MOST_MOVES, Trial, any_move, bots_choice, trials

_SEEDS = 12
_FIRST_MOVES = 3
_MOST_ROUNDS = 25  # of so many seeds, while some function has still not been called


@dataclass(frozen=True)
class Coverage:
    """What was found by playing."""

    edition: Edition
    games: int
    called: list[Rule]
    never_called: list[Rule]
    """Of the sections that have a game; and any function that says why no game calls it."""
    events: dict[str, Counter[str]]
    """For each game under its default readings, how many events cited each ground."""

    def shares(self, game: str) -> dict[str, float]:
        """The part of a game's events that rests on text, on witnesses and on conjecture."""
        counts, grounds = self.events[game], self.edition.grounds
        return {
            basis: sum(n for ground, n in counts.items() if grounds[ground].basis == basis)
            / (counts.total() or 1)
            for basis in BASES
        }

    @property
    def faults(self) -> list[Fault]:
        """A function that is only shown is a defect, and so is a false excuse for one."""
        advice = "call it, give the game a position that reaches it, or say why with unreachable="
        idle = [
            Fault(rule.place, "never-called", f"play never called {rule.name}(): {advice}")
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
        excused = [rule for rule in self.never_called if rule.unreachable]
        lines = [
            f"In {self.games} seeded games and positions, the engine called "
            f"{len(self.called)} of {total} rule functions." + " It never called:" * bool(excused),
            *(f"  {r.name}: {r.unreachable}" for r in excused),
            "",
            "What events rest on, in random play with the default readings:",
            f"  {'':<12}{'events':>8}" + "".join(f"{basis:>12}" for basis in BASES),
        ]
        for game, counts in self.events.items():
            shares = "".join(f"{share:>12.1%}" for share in self.shares(game).values())
            lines.append(f"  {game:<12}{counts.total():>8,}{shares}")
        return "\n".join(lines)


class Play(NamedTuple):
    """What was seen in play, as plain data that can be kept."""

    games: int
    called: set[Place]
    """Where each function that was called is written."""
    events: dict[str, Counter[str]]


def measure(edition: Edition | None = None) -> Coverage:
    """Play every game at every table size and under every reading, and watch the calls."""
    edition = edition or bundled_edition()
    return coverage_in(edition, play_every_game(edition))


def coverage_in(edition: Edition, play: Play) -> Coverage:
    rules = links_of(edition).rules
    with_games = {x for name, kind in games_of(edition).items() for x in _sections(name, kind)}
    idle = (rule for rule in rules if rule.place not in play.called)
    return Coverage(
        edition=edition,
        games=play.games,
        called=[rule for rule in rules if rule.place in play.called],
        never_called=[rule for rule in idle if rule.unreachable or rule.section in with_games],
        events=play.events,
    )


def _sections(name: str, kind: GameKind) -> Sequence[str]:
    return kind.rules.sections or [name]


def play_every_game(edition: Edition) -> Play:
    kinds, rules = games_of(edition), links_of(edition).rules
    codes: set[CodeType] = set()
    events: dict[str, Counter[str]] = {name: Counter() for name in kinds}

    def is_called(rule: Rule) -> bool:
        return inspect.unwrap(rule.function).__code__ in codes

    games = 0
    for name, kind in kinds.items():
        wanted = [r for r in rules if r.section in _sections(name, kind) and not r.unreachable]
        memo.forget()
        for start in range(0, _MOST_ROUNDS * _SEEDS, _SEEDS):
            played = _watch(trials(kind, range(start, start + _SEEDS)), codes)
            games += len(played)
            events[name].update(ground for grounds in played for ground in grounds)
            if all(map(is_called, wanted)):
                break
    return Play(games, {rule.place for rule in rules if is_called(rule)}, events)


def _watch(some: Iterable[Trial], codes: set[CodeType]) -> list[list[str]]:
    """Play these out, noting the code that runs. Returns the grounds of each usual one's events."""

    def note(frame: FrameType, event: str, _: object) -> None:
        codes.add(frame.f_code)

    played, watcher = [], sys.getprofile()
    sys.setprofile(note)
    try:
        for trial in some:
            game, random = trial.start(), Random(trial.seed)
            for number in range(MOST_MOVES):
                if game.is_over:
                    break
                if number < _FIRST_MOVES:  # a rule may serve only a view, or the bot
                    bots_choice(game.view(game.current_player or 0))
                game.play(any_move(game, random))
            played.append([event.ground for event in game.events] if trial.is_usual else [])
    finally:
        sys.setprofile(watcher)
    return played
