"""The games that the referee plays: every table size, every reading, and the author's positions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any

from rules.table.game import Game, GameKind
from rules.table.moves import Move
from rules.table.settings import MISTAKES
from rules.table.shortlist import Shortlist, careful_moves
from rules.table.view import View

MOST_MOVES = 20_000


@dataclass(frozen=True)
class Trial:
    """`settings` are arguments of `new_game`."""

    kind: GameKind
    seed: int
    settings: Mapping[str, Any] = field(default_factory=dict)
    position: str = ""

    def start(self) -> Game:
        return self.kind(**{**self.settings, "seed": self.seed})

    @property
    def is_usual(self) -> bool:
        """Whether it has the default readings and agreements, and is dealt at random."""
        return self.settings.keys() <= {"players"}

    def __str__(self) -> str:
        """As `rulebook play` would be told it."""
        words = [f"{self.kind.name} --seed {self.seed}"]
        if self.position:
            return f"{words[0]}, from the position “{self.position}”"
        words += [f"--{k} {v}" for k, v in self.settings.items() if isinstance(v, int)]
        for group, flag in ("readings", "--reading"), ("agreements", "--agree"):
            words += [f"{flag} {k}={v}" for k, v in self.settings.get(group, {}).items()]
        return " ".join(words)


def trials(kind: GameKind, seeds: range) -> Iterator[Trial]:
    """One for each seed, and one for each table size, other option and position at the least."""
    sizes = kind.table_sizes()
    for seed in range(seeds.start, max(seeds.stop, seeds.start + len(sizes))):
        yield Trial(kind, seed, {"players": sizes[seed % len(sizes)]})
    others: list[dict[str, Any]] = [
        {"readings": {reading.name: option.name}}
        for reading in kind.offered_readings()
        for option in reading.options[1:]
    ]
    for number, settings in enumerate(others, seeds.start):
        yield Trial(kind, number, {"players": sizes[number % len(sizes)], **settings})
    # As `simulate` and the adapters start it: with a dealer named, there is no cut.
    yield Trial(kind, seeds.start, {"dealer": sizes[0] - 1, "deals": 1})
    for agreement in kind.offered_agreements(sizes[0]):
        for value in agreement.allowed if len(agreement.allowed) < 5 else ():
            if value != agreement.default:
                for seed in seeds[: 4 if agreement is MISTAKES else 1]:
                    yield Trial(kind, seed, {"agreements": {agreement.name: value}})
    for name, position in kind.rules.positions.items():
        for seed in seeds[:4]:
            yield Trial(kind, seed, {"deals": 1, **position}, name)


def any_move(game: Game, random: Random) -> Move:
    """Each verb is as likely as another, or a hundred bids would hide the one pass."""
    moves = game.legal_moves()
    if moves[0].verb == moves[-1].verb:
        return random.choice(moves)
    verb = random.choice(list(dict.fromkeys(move.verb for move in moves)))
    return random.choice([move for move in moves if move.verb == verb])


def bots_choice(view: View) -> Move | None:
    """What the game's own bot would play, after a look at all that it could see."""
    view.__getstate__()
    shortlist = Shortlist(careful_moves(view))
    if view.rules.bot and len(shortlist.moves) > 1:
        view.rules.bot(view, shortlist)
    return shortlist.moves[0] if shortlist.moves else None
