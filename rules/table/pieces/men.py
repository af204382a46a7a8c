"""The men of a board game."""

import re
from typing import Any
from zlib import crc32

from rules.table.pieces.piece import BY_NOTATION, Piece

_FIRST_INDEX = 2000


class Man(Piece):
    """A man of some `colour` and `kind`, each one word in small letters.

    >>> Man("white"), Man("black", "king").name, Man("white") is Man("white", "man")
    (white-man, 'black king', True)
    """

    __slots__ = ()

    def __new__(cls, colour: str, kind: str = "man") -> "Man":
        notation = f"{colour}-{kind}"
        if isinstance(known := BY_NOTATION.get(notation), Man):
            return known
        if known or not re.fullmatch("[a-z]+-[a-z]+", notation):
            raise ValueError("a man has a colour and a kind, as in Man('white', 'king')")
        # The same in every process, in whatever order men are first named.
        index = _FIRST_INDEX + crc32(notation.encode())
        return cls.define(notation, f"{colour} {kind}", index, colour=colour, kind=kind)

    def __reduce__(self) -> tuple[Any, ...]:
        return Man, (self.colour, self.kind)
