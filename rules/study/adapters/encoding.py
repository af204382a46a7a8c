"""What the adapters must know of a game before it is played, and its author need not declare."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random
from typing import Any

from rules.study.adapters.actions import Actions
from rules.study.adapters.shapes import Shape, shape_of
from rules.table import SUITS, Game, GameKind, Move, remembered
from rules.table.state.chance import RollNeeded

_GAMES, _DEALS_IN_EACH = 10, 3


@dataclass
class Encoding:
    """The actions, and what some random deals have shown. They are always the same deals."""

    actions: Actions
    facts: dict[str, Shape] = field(default_factory=dict)
    secrets: dict[str, Shape] = field(default_factory=dict)
    has_sides: bool = False
    most_dice: int = 0
    """That lie open at once."""
    most_faces: int = 0
    """Of any die."""
    most_rolls: int = 0
    """In a few deals together."""
    most_actions: int = 0
    """In one deal, as is the next."""
    largest_gain: int = 0


def encoding_of(game: Game) -> Encoding:
    """It depends on the game's settings alone."""
    settings = tuple(game.readings.items()), tuple(game.agreements.items())
    return _surveyed(game.kind, game.players, *settings)


@remembered
def _surveyed(kind: GameKind, players: int, readings: Any, agreements: Any) -> Encoding:
    start = partial(kind, players, readings=dict(readings), agreements=dict(agreements))
    survey = _Survey(Encoding(Actions(start(seed=0))))
    for seed in range(_GAMES):
        survey.play(partial(start, seed=seed, deals=_DEALS_IN_EACH, dealer=players - 1))
    found, choices = survey.found, dict(kind.rules.choices)
    # The part for tricks has these two facts, and a game without it may mean something else.
    for name, usual in ("leader", range(players)), ("trumps", SUITS):
        if all(value in (None, "", *usual) for value in survey.facts.get(name, ())):
            choices.setdefault(name, usual)

    def shapes(examples: Iterable[tuple[str, list[Any]]]) -> dict[str, Shape]:
        faces = found.actions.faces
        return {name: shape_of(name, seen, faces, choices.get(name, ())) for name, seen in examples}

    found.facts, found.secrets = (
        shapes(survey.facts.items()),
        shapes(sorted(survey.secrets.items())),
    )
    return found


class _Survey:
    def __init__(self, found: Encoding) -> None:
        self.found = found
        self.facts: dict[str, list[Any]] = defaultdict(list)
        self.secrets: dict[str, list[Any]] = defaultdict(list)
        self._random = Random(0)

    def play(self, start: Callable[..., Game]) -> None:
        found = self.found
        game, rolls = self._thrown(lambda rolls: start(rolls=rolls, throws=False))
        actions: Counter[int] = Counter()
        self._note(game)
        while moves := game.legal_moves():
            move = self._random.choice(moves)
            actions[game.deal] += len(found.actions.spell(move))
            game, thrown = self._thrown(partial(after, game, move))
            rolls += thrown
            self._note(game)
        gains = [abs(gain) for deal in game.accounts for gain in deal.gains]
        found.most_rolls = max(found.most_rolls, rolls)
        found.most_actions = max(found.most_actions, *actions.values(), 0)
        found.largest_gain = max(found.largest_gain, *gains)

    def _thrown(self, attempt: Callable[[list[int]], Game]) -> tuple[Game, int]:
        """Give a step one more die until it has enough, to learn what dice there are."""
        rolls: list[int] = []
        while True:
            try:
                return attempt(rolls), len(rolls)
            except RollNeeded as needed:
                self.found.most_faces = max(self.found.most_faces, needed.faces)
                rolls.append(self._random.randint(1, needed.faces))

    def _note(self, game: Game) -> None:
        view = game.view(0)
        self.found.most_dice = max(self.found.most_dice, len(view.dice))
        self.found.has_sides |= bool(view.sides)
        for name, value in view.facts.items():
            self.facts[name].append(value)
        for seat in range(game.players) if any(view.hiding) else ():
            for name, value in game.view(seat).secrets.items():
                self.secrets[name].append(value)


def after(game: Game, move: Move, rolls: Sequence[int]) -> Game:
    """A copy in which the move has been made. Raises `RollNeeded` if the rolls are too few."""
    twin = game.with_rolls(rolls, only=True)
    twin.play(move)
    return twin
