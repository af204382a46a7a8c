"""The moves of a player who may keep, drop out or exchange."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations
from typing import overload

from rules.table.moves import FOLD, KEEP, Action, Move
from rules.table.pack import Hand


@dataclass(slots=True, repr=False)
class Choices(Sequence[Move]):
    """Keep, fold, and every exchange of up to `most` cards from a sorted hand.

    There may be 33, and to make them all would cost a sixth of a deal, so each is made on demand.
    """

    hand: Hand
    most: int

    def __len__(self) -> int:
        return len(_places(len(self.hand), self.most))

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        if isinstance(index, slice):
            return tuple(self)[index]
        places = _places(len(self.hand), self.most)[index]
        if isinstance(places, Action):
            return places
        return Action("exchange", tuple(map(self.hand.__getitem__, places)))

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Action) or not 0 < len(move.cards) <= self.most:
            return move in (KEEP, FOLD)
        return move == ("exchange", tuple(filter(move.cards.__contains__, self.hand)), (), None, "")

    def __repr__(self) -> str:
        return repr(tuple(self))


@cache
def _places(cards: int, most: int) -> list[Action | tuple[int, ...]]:
    """Each move in turn: itself, or for an exchange the places of its cards in the hand."""
    sizes = range(1, most + 1)
    return [KEEP, FOLD, *(some for size in sizes for some in combinations(range(cards), size))]
