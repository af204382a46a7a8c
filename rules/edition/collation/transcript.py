"""One printing's text, cut into the words that are compared."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from ocr_fix.edits import Edit, Offsets, apply_edits
from ocr_fix.folding import fold
from ocr_fix.languages import Language
from ocr_fix.modern import modernize
from ocr_fix.notation import SIGNS

Span = tuple[int, int]

_LETTER = r"[^\W_]|[\u0300-\u036f\xad]"
_WORD = re.compile(
    rf"(?:(?<![^\s(|=])[{SIGNS}](?=\d))?"
    rf"(?:\d+(?:[.,/]\d+)+|\d+[ _](?:[lsdfc]|fr|liv)(?=\.|\Z)|[^\W_](?:{_LETTER})*+)"
    r"|&c\b|[&£$€%+±−♠-♧]"
)
"""A number's sign is part of it, and so is the coin of a sum: ``-2``, ``6 d.``"""
_SAME_AMOUNT = str.maketrans("−–", "--", " _\xad")
_JOINT = re.compile("(['’-])")
_DOUBLED = re.compile(r"([a-hj-w])\1")
_ROUGHLY = str.maketrans("fy", "si")


class Word(NamedTuple):
    """`letters` has no case or accents, and `modern` is the same in today's spelling."""

    start: int
    end: int
    letters: str
    modern: str


@lru_cache(maxsize=1 << 16)
def letters_of(text: str) -> str:
    """
    >>> letters_of("L’Impériale, &c.")
    'limperialeetc'
    """
    return fold("".join(_WORD.findall(text))).translate(_SAME_AMOUNT).replace("&c", "etc")


@lru_cache(maxsize=1 << 16)
def rough(letters: str) -> str:
    """What a word's commonest spellings and misreadings share, for lining texts up."""
    return _DOUBLED.sub(r"\1", letters.translate(_ROUGHLY))


def word_spans(text: str) -> list[Span]:
    return [found.span() for found in _WORD.finditer(text)]


def rough_words(text: str) -> list[str]:
    return [rough(letters_of(word)) for word in _WORD.findall(text)]


def cover(spans: Sequence[Span]) -> Span:
    return min(start for start, _ in spans), max(end for _, end in spans)


def one_line(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.replace("\xad", "").split()))


def _word_by_word(edit: Edit) -> Iterator[Edit]:
    """An edit of ``l'adverfaire`` is none of ``l``."""
    before, after = _JOINT.split(edit.before), _JOINT.split(edit.after)
    if len(before) != len(after) or not all([*before, *after]):
        yield edit
        return
    start = edit.start
    for old, new in zip(before, after, strict=True):
        if old != new:
            yield Edit(start, start + len(old), old, new, edit.confidence)
        start += len(old)


class Transcript:
    """A text as scanned, and the `edits` that correct it. Spans are in the corrected `text`."""

    def __init__(self, scanned: str, edits: Sequence[Edit] = ()) -> None:
        self.scanned = scanned
        self.text = apply_edits(scanned, edits)
        self._offsets = Offsets([part for edit in edits for part in _word_by_word(edit)])

    def read(self, span: Span) -> str:
        return one_line(self.text[span[0] : span[1]])

    def as_scanned(self, span: Span) -> str:
        start, end = self.scanned_span(span)
        return one_line(self.scanned[start:end]) if span[0] < span[1] else ""

    def scanned_span(self, span: Span) -> Span:
        return self._offsets.before(*span)

    def line(self, offset: int) -> int:
        """Its line in the text as scanned, from 1."""
        return bisect_left(self._line_ends, self._offsets.before(offset, offset + 1)[0]) + 1

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.start() for found in re.finditer("\n", self.scanned)]

    def around(self, span: Span, words: int = 4) -> tuple[str, str]:
        """A few words on each side of a span, with the space that parts them from it."""
        inside = self.text[span[0] : span[1]]
        end = span[0] + len(inside.rstrip())
        start = min(span[1] - len(inside.lstrip()), end)
        before = re.sub(r"\s+", " ", self.text[max(start - 30 * words, 0) : start])
        after = re.sub(r"\s+", " ", self.text[end : end + 30 * words])
        return (
            " ".join(before.split(" ")[-words - 1 :]).lstrip(),
            " ".join(after.split(" ")[: words + 1]).rstrip(),
        )

    def words(self, language: Language) -> list[Word]:
        spans = word_spans(self.text)
        letters = [letters_of(self.text[start:end]) for start, end in spans]
        modern = [language.vocabulary.ampersand if word == "&" else word for word in letters]
        starts, ends = [start for start, _ in spans], [end for _, end in spans]
        for edit in modernize(self.text, language=language.code).edits:
            first, last = bisect_right(ends, edit.start), bisect_left(starts, edit.end)
            parts = _WORD.findall(edit.after) if last - first > 1 else [edit.after]
            if len(parts) == last - first and ends[last - 1] <= edit.end:
                modern[first:last] = map(letters_of, parts)
        return list(map(Word, starts, ends, letters, modern))
