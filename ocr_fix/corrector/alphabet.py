"""The characters that the corrector tells apart, as small numbers.

A *glyph* is a character as printed, case and punctuation included. A *letter* is what the lexicon
is spelt with: lower case, all digits alike.
"""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocr_fix.corrector.chunks import BREAK

Array = NDArray[Any]
Columns = dict[str, Array]

SMALL = "abcdefghijklmnopqrstuvwxyzàâäçéèêëîïôöùûüÿ"
DIGITS = "0123456789"
OTHER_LETTER, OTHER_MARK = "ñ", "¤"
MARKS = ',.…!?;:-&()[]{}«»"—<>|/\\*_^`~°•■£$%§+=#@€©®'
GLYPHS = f"\0{SMALL}{OTHER_LETTER}'{SMALL.upper()}{DIGITS} {BREAK}{MARKS}{OTHER_MARK}"
LETTERS = f"\0{SMALL}{OTHER_LETTER}'0"
APOSTROPHE, DIGIT = LETTERS.index("'"), LETTERS.index("0")
LETTER_COUNT = len(LETTERS)

FIXED_TOKENS = (".", ",", "!", ";", "-", "et", "<word>", "<name>", "<number>")
"""The first tokens of the language model. The last three stand for what the lexicon lacks."""
STOP, UNKNOWN_WORD, UNKNOWN_NAME, NUMBER = 0, 6, 7, 8
MARK_TOKENS = {".": 0, "…": 0, ",": 1, "!": 2, "?": 2, ";": 3, ":": 3, "-": 4, "&": 5}

LOWER, UPPER, FIGURE, ELISION, SPACE, HYPHEN, OPENING, CLOSING = range(8)


def _kind(glyph: str) -> int:
    if glyph.isalpha():
        return UPPER if glyph.isupper() else LOWER
    if glyph in DIGITS:
        return FIGURE
    if glyph in '([«"—':
        return OPENING
    return {"'": ELISION, " ": SPACE, "-": HYPHEN}.get(glyph, CLOSING)


def _mark_cost(glyph: str) -> float:
    """Minus the log of how often a mark that is no token of the language model is printed."""
    if glyph in MARK_TOKENS or glyph == " ":
        return 0
    return 5 if glyph in '()«»"—' else 7.5 if glyph in "'[]*°§%_" else 30 if glyph == BREAK else 10


KIND_OF = np.array([_kind(glyph) for glyph in GLYPHS])
LETTER_OF = np.array([DIGIT if g in DIGITS else max(LETTERS.find(g.lower()), 0) for g in GLYPHS])
TOKEN_OF = np.array([MARK_TOKENS.get(glyph, -1) for glyph in GLYPHS])
MARK_COST = np.array([_mark_cost(glyph) for glyph in GLYPHS])


class _Glyphs(dict[int, int]):
    def __missing__(self, point: int) -> int:
        return GLYPHS.index(OTHER_LETTER if chr(point).isalnum() else OTHER_MARK)


_GLYPH_OF = _Glyphs({ord(glyph): code for code, glyph in enumerate(GLYPHS) if code})
_LETTER_OF: list[int] = LETTER_OF.tolist()


def encode(texts: Sequence[str]) -> tuple[Array, Array]:
    """The glyphs of all the texts end to end, and where each starts, with the end of the last."""
    codes = "".join(texts).translate(_GLYPH_OF).encode("latin-1")
    return np.frombuffer(codes, np.uint8).copy(), starts_of([len(text) for text in texts])


def letters_of(word: str) -> list[int]:
    return [_LETTER_OF[ord(glyph)] for glyph in word.translate(_GLYPH_OF)]


def encode_padded(texts: Sequence[str], width: int) -> Array:
    """A row of glyphs for each text, filled out with zeros."""
    glyphs, starts = encode(texts)
    rows = np.zeros((len(texts), width), np.uint8)
    rows[np.arange(width) < np.diff(starts)[:, None]] = glyphs
    return rows


def starts_of(lengths: Sequence[int] | Array) -> Array:
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def owners_of(starts: Array) -> Array:
    """For each item of several runs laid end to end, the run that it belongs to."""
    return np.repeat(np.arange(len(starts) - 1), np.diff(starts))


def spread(firsts: Array, lengths: Array) -> Array:
    """The ranges that begin at `firsts`, end to end."""
    starts = starts_of(lengths)
    ranges: Array = np.repeat(firsts - starts[:-1], lengths) + np.arange(starts[-1])
    return ranges


def count_in(items: Array, wanted: Array) -> Array:
    """How often each of `wanted` occurs among `items`."""
    ordered = np.sort(items)
    counts: Array = np.searchsorted(ordered, wanted, "right") - np.searchsorted(ordered, wanted)
    return counts


@lru_cache(maxsize=1 << 14)
def unaccented(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
