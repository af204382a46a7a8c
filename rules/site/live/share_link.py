"""A saved game, small enough to end a link."""

import base64
import zlib

from rules.games import dumps
from rules.table import Game, SavedGameError

_LARGEST = 2**20  # bytes, unpacked


def to_link(game: Game) -> str:
    """The saved game holds its own format's version."""
    return base64.urlsafe_b64encode(zlib.compress(dumps(game).encode(), 9)).decode().rstrip("=")


def from_link(text: str) -> bytes:
    """The saved game."""
    unpacker = zlib.decompressobj()
    try:
        saved = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), _LARGEST)
    except (ValueError, zlib.error):
        raise SavedGameError("it has been damaged") from None
    if not unpacker.eof:
        raise SavedGameError("it is too long" if unpacker.unconsumed_tail else "it is cut short")
    return saved
