"""Dominoes, up to the double twelve."""

from collections.abc import Sequence
from typing import Any

from rules.table.pieces.piece import BY_NOTATION, Piece

_HIGHEST = 12
_FIRST_INDEX = 1000


class Domino(Piece):
    """It is written ``6-4``, either way round. Its `rank` is the sum of its `ends`."""

    __slots__ = ()


def _define(high: int, low: int) -> Domino:
    name = f"double {high}" if high == low else f"{high} and {low}"
    index = _FIRST_INDEX + high * (high + 1) // 2 + low
    domino = Domino.define(f"{high}-{low}", name, index, rank=high + low, ends=(high, low))
    BY_NOTATION[f"{low}-{high}"] = domino
    return domino


_EVERY = tuple(_define(high, low) for high in range(_HIGHEST + 1) for low in range(high + 1))


def dominoes(highest: int = 6) -> tuple[Domino, ...]:
    """A set, from the double blank to this double.

    >>> len(dominoes()), dominoes(1)
    (28, (0-0, 1-0, 1-1))
    """
    if highest not in range(_HIGHEST + 1):
        raise ValueError(f"a set of dominoes goes up to a double from 0 to {_HIGHEST}")
    return tuple(domino for domino in _EVERY if domino.ends[0] <= highest)


def end_to_end(line: Sequence[Any]) -> list[tuple[int, int]]:
    """The ends of each domino in a line, turned so that like touches like.

    >>> from rules import cards
    >>> end_to_end(cards("6-4 6-6 6-1"))
    [(4, 6), (6, 6), (6, 1)]
    """

    def starting_with(left: int) -> list[tuple[int, int]]:
        turned = []
        for domino in line:
            turned.append(domino.ends if domino.ends[0] == left else domino.ends[::-1])
            if turned[-1][0] != left:
                return []
            left = turned[-1][1]
        return turned

    ways = filter(None, map(starting_with, line[0].ends if line else ()))
    return next(ways, [domino.ends for domino in line])
