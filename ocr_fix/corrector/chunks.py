"""Cut a text into chunks, the runs between spaces that are read as a whole.

Punctuation stays inside a chunk, since in ``(jue`` it is part of a letter. A word broken at the
end of a line or page is one chunk in several parts.
"""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from ocr_fix.folding import with_round_s
from ocr_fix.languages import Language

BREAK = "\xad"
"""Stands in a plain form for a hyphen at the end of a line, which may or may not be spelling."""
HYPHENS = "-¬‐‑\xad⸗"
LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
LINE_BREAK = re.compile(r"[\n\r\f\v\x1c-\x1e\x85\u2028\u2029]")
MOST_PARTS = 4

_PLAIN = str.maketrans(
    LIGATURES
    | {"œ": "oe", "Œ": "Oe", "ſ": "s", "’": "'", "‘": "'", "ʼ": "'", "‐": "-", "‑": "-", "¬": "-"}
    | {"–": "—", "―": "—", "“": '"', "”": '"', "„": '"', "\ufeff": "", "\u200b": ""}
)
_CAPITAL_OE = re.compile(r"Œ(?=[A-Z])")
_WORD = re.compile(r"\d+|[^\W\d_]+")
_RUN = re.compile(r"\S+")
_DIRT = r"(?:[^\w\s(&\u0300-\u036f]|_){1,3}"
# Specks in the margin, or the guillemet that opens each line of a quotation, inside a broken word.
_DIRTY_BREAK = re.compile(
    rf"(?<=[^\W\d_]|[\u0300-\u036f])[{HYPHENS}](?:{_DIRT})?(?: {_DIRT})?"
    rf"(?: {{1,3}}| {{0,3}}(?:\r?\n){{1,2}} {{0,3}})(?:{_DIRT} ?)?(?=[a-zà-ÿ])"
)
_LINE_END = re.compile(r"\r\n|[\n\r\f]")

Span = tuple[int, int]


class Chunk(NamedTuple):
    start: int
    end: int
    plain: str
    gap: str
    """What comes before it: a space, ``\\n`` for a new line or ``\\f`` for a new paragraph."""
    breaks: tuple[Span, ...] = ()
    """Each hyphen that breaks it, with the white space after."""


@lru_cache(maxsize=1 << 16)
def canonical_form(written: str) -> str:
    """One form for all the ways of encoding the same print.

    >>> canonical_form("l’œil ﬁn")
    "l'oeil fin"
    """
    if written.isascii():
        return written
    return _CAPITAL_OE.sub("OE", unicodedata.normalize("NFC", written)).translate(_PLAIN)


def words_of(text: str) -> list[str]:
    return _WORD.findall(canonical_form(text).lower())


def _without_dirt(match: re.Match[str]) -> str:
    return match[0][0] + re.sub(r"\S", " ", match[0][1:])


def cut(text: str, language: Language) -> list[Chunk]:
    r"""The chunks of a text.

    >>> from ocr_fix.languages import language_of
    >>> [chunk.plain for chunk in cut("les car-\ntes, (jue", language_of("fr"))]
    ['les', 'car\xadtes,', '(jue']
    """
    chunks: list[Chunk] = []
    done = 0
    text = _DIRTY_BREAK.sub(_without_dirt, with_round_s(text))
    for run in _RUN.finditer(text):
        start, end = run.span()
        space = text[done:start]
        if not chunks:
            gap = "\f"
        elif space == " " or not LINE_BREAK.search(space):
            gap = " "
        else:
            gap = "\f" if len(_LINE_END.findall(space)) > 1 else "\n"
        form = canonical_form(run[0])
        if chunks and text[done - 1] in HYPHENS and _continues(chunks[-1], form, gap, language):
            head = chunks.pop()
            breaks = (*head.breaks, (done - 1, start))
            chunks.append(Chunk(head.start, end, head.plain[:-1] + BREAK + form, head.gap, breaks))
        else:
            chunks.append(Chunk(start, end, form, gap))
        done = end
    return chunks


def _continues(head: Chunk, tail: str, gap: str, language: Language) -> bool:
    if not (head.plain[-2:-1].isalpha() and tail[:1].isalpha()):
        return False
    if gap == " " and tail in language.typography.conjunctions:
        return False
    if len(head.breaks) + 1 >= MOST_PARTS:
        return False
    return gap != "\f" or tail[0].islower()
