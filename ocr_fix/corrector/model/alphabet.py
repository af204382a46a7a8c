"""The characters that the corrector tells apart, as small numbers.

A *glyph* is a character as printed, case and punctuation included. A *letter* is what the lexicon
is spelt with: lower case, all digits alike.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ocr_fix.corrector.chunks import BREAK
from ocr_fix.languages import Language

Array = NDArray[Any]
Columns = dict[str, Array]

BASIC, DIGITS = "abcdefghijklmnopqrstuvwxyz", "0123456789"
OWN_LETTERS = 16
"""A language may have so many more letters. Each has the same number in every alphabet, and so do
the marks, which lets compiled code serve them all."""
MARKS, OTHER_MARK = ',.…!?;:-&()[]{}«»"—<>|/\\*_^`~°•■£$%§+=#@€©®', "¤"
_UNUSED = "".join(map(chr, range(0xE000, 0xE000 + 2 * OWN_LETTERS)))


class _Codes(dict[int, int]):
    def __init__(self, glyphs: str, other_letter: str) -> None:
        used = ((glyph, code) for code, glyph in enumerate(glyphs) if glyph not in _UNUSED)
        super().__init__({ord(glyph): code for glyph, code in used if code})
        self._others = glyphs.index(OTHER_MARK), glyphs.index(other_letter)

    def __missing__(self, point: int) -> int:
        return self._others[chr(point).isalnum()]


class Alphabet:
    """`own` are a language's small letters beyond a to z."""

    def __init__(self, own: str) -> None:
        if len(own) > OWN_LETTERS:
            raise ValueError(f"a language may have {OWN_LETTERS} more letters, not {len(own)}")
        self.small = BASIC + own
        small = self.small + _UNUSED[len(own) : OWN_LETTERS]
        spare = iter(_UNUSED[OWN_LETTERS:])  # for a letter that has no capital, such as ß
        capitals = "".join(c.upper() if c.title().isupper() else next(spare) for c in small)
        other = "þ" if "ñ" in own else "ñ"
        self.letters = f"\0{small}{other}'0"
        self.glyphs = f"\0{small}{other}'{capitals}{DIGITS} {BREAK}{MARKS}{OTHER_MARK}"
        self._codes = _Codes(self.glyphs, other)

    def encode(self, texts: Sequence[str]) -> tuple[Array, Array]:
        """The glyphs of the texts end to end, and where each starts, with the end of the last."""
        codes = "".join(texts).translate(self._codes).encode("latin-1")
        return np.frombuffer(codes, np.uint8).copy(), starts_of([len(text) for text in texts])

    def encode_padded(self, texts: Sequence[str], width: int) -> Array:
        """A row of glyphs for each text, filled out with zeros."""
        glyphs, starts = self.encode(texts)
        rows = np.zeros((len(texts), width), np.uint8)
        rows[np.arange(width) < np.diff(starts)[:, None]] = glyphs
        return rows

    def decode(self, glyphs: Array) -> str:
        return glyphs.astype(np.uint8).tobytes().decode("latin-1").translate(self.glyphs)

    def letters_of(self, word: str) -> list[int]:
        return [_LETTER_OF[ord(glyph)] for glyph in word.translate(self._codes)]


@cache
def alphabet_of(language: Language) -> Alphabet:
    return Alphabet(language.letters)


_FULL = Alphabet("àáâãäåæçèéêëìíîï")
GLYPHS, _LETTERS = _FULL.glyphs, _FULL.letters
"""For the numbers of what all alphabets share."""
APOSTROPHE, DIGIT = _LETTERS.index("'"), _LETTERS.index("0")
LETTER_COUNT = len(_LETTERS)

FIXED_TOKENS = (".", ",", "!", ";", "-", "&", "<word>", "<name>", "<number>")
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


def mark_costs(language: Language) -> Array:
    """Minus the log of how often a mark that is no token of the language model is printed."""
    habits = language.typography
    costs = {**dict.fromkeys(habits.usual_marks, 5), **dict.fromkeys(habits.rare_marks, 7.5)}
    costs |= {**dict.fromkeys(MARK_TOKENS, 0), " ": 0, BREAK: 30}
    return np.array([costs.get(glyph, 10.0) for glyph in GLYPHS])


KIND_OF = np.array([_kind(glyph) for glyph in GLYPHS])
LETTER_OF = np.array([DIGIT if g in DIGITS else max(_LETTERS.find(g.lower()), 0) for g in GLYPHS])
TOKEN_OF = np.array([MARK_TOKENS.get(glyph, -1) for glyph in GLYPHS])
_LETTER_OF: list[int] = LETTER_OF.tolist()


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
