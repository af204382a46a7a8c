"""A piece of any kind. There is one object for each face, so faces compare and hash quickly.

Two packs hold the same object twice. Each copy is known by where it lies, and so moves apart.
"""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from operator import attrgetter
from typing import Any, Self

BY_NOTATION: dict[str, "Piece"] = {}
"""Every face, by its notation in small letters."""


class Piece:
    """A card, a domino or a man. Get a card from `card`: it is written ``AS``, ``10H``, ``QD``.

    A card's `rank` runs from 1, the ace, to 13, the king; each game ranks and values cards in its
    own way. For the 52 French cards, `index` runs from 0 to 51, by rank and then by suit.
    """

    __slots__ = ("colour", "ends", "index", "kind", "name", "notation", "rank", "suit")
    index: int
    name: str
    """In words, as ``queen of diamonds``."""
    notation: str
    rank: int
    suit: str
    ends: tuple[int, int]
    """A domino's, with the higher first."""
    colour: str
    """A man's, like `kind`."""
    kind: str
    verb = ""
    """A piece is also the move that plays it from the hand, which has no verb."""

    @classmethod
    def define(cls, notation: str, name: str, index: int, **more: Any) -> Self:
        """Make a face, once."""
        piece = object.__new__(cls)
        fields = {"notation": notation, "name": name, "index": index, "rank": 0, "suit": ""}
        for field, value in (fields | more).items():
            object.__setattr__(piece, field, value)
        BY_NOTATION[notation.lower()] = piece
        return piece

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a piece cannot be changed")

    def __repr__(self) -> str:
        return self.notation

    def __lt__(self, other: "Piece") -> bool:
        return self.index < other.index

    def __reduce__(self) -> tuple[Any, ...]:
        return _written_as, (self.notation,)


Card = Piece
Cards = Sequence[Card]
Hand = tuple[Card, ...]
by_index = attrgetter("index")


def _written_as(notation: str) -> Piece:
    return BY_NOTATION[notation.lower()]


def written(some: Iterable[Piece]) -> str:
    """Pieces in their notation."""
    return " ".join(map(repr, some))


def position_of(piece: object, some: Iterable[object]) -> int | None:
    """Where a piece first is among some. `in` and `index` are far slower, since it has an order."""
    position = 0
    for other in some:
        if other is piece:
            return position
        position += 1  # noqa: SIM113  (`enumerate` would double the time)
    return None


def without(pieces: Cards, others: Cards) -> Hand:
    """What is left when one copy is taken out for each of `others`, the earliest first.

    >>> from rules import cards
    >>> without(cards("QS JD QS AH"), cards("QS AH"))
    (JD, QS)
    """
    gone = set(others)
    if len(gone) == len(others):  # the usual case, which sets settle several times sooner
        if gone == {*pieces[: len(gone)]}:
            return tuple(pieces[len(gone) :])
        if len(set(pieces)) == len(pieces):
            return tuple(filterfalse(gone.__contains__, pieces))
    owed: dict[Piece, int] = dict.fromkeys(gone, 0)
    for piece in others:
        owed[piece] += 1
    left = []
    for piece in pieces:
        if owed.get(piece):
            owed[piece] -= 1
        else:
            left.append(piece)
    return tuple(left)
