"""What a library or a transcriber puts where a page ends: a stamp, a bar or a number."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

_SCANNED_BY = (
    "digitized by",
    "digitised by",
    "hosted by",
    "numérisé par",
    "original from",
    "digitalizado por",
    "digitalisiert von",
)
_SHORT_LINE = re.compile(r"(?<![^\n\f])[^\S\n\f]*+([DdHhNnOo0][^\n\f]{6,70})(?![^\n\f])")
_NAME_ALONE = re.compile(r"\s*\n[^\S\n]*([^\n\f]{3,45})(?![^\n\f])")
_NOTICE = re.compile(
    r"(?<![^\n\f])[^\S\n\f]*+((?:Generated (?:on|for|at) [^\n\f]*hdl\.handle\.net"
    r"|(?:Public Domain|Creative Commons)[^\n\f]*hathitrust\.org"
    r"|Public Domain[^\n\f]{0,30}, Google-digitized|Source gallica\.bnf\.fr"
    r"|Digitized by the Internet Archive)[^\n\f]*)"
)
_BAR = re.compile(r"## p\. ?([^\s(]*)[^\n(]{0,20}\(#\d+\) #+")
_NUMBER = r"(\d{1,4}|[ivxlc]{1,7})"
_NAMED_PAGE = re.compile(rf"\[(?:Pg|Page|p)\.? {_NUMBER}\]")
_IN_BRACES = re.compile(rf"\{{{_NUMBER}\}}")
_LEAST_ALIKE = 0.75


class PageMark(NamedTuple):
    start: int
    end: int
    number: str | None
    """That of the page that it opens, if it gives one. A stamp has None."""


def page_marks(text: str) -> list[PageMark]:
    r"""In order.

    >>> page_marks("the el-\n\nDigitized by VjOOQIC\n\nder hand")
    [PageMark(start=9, end=29, number=None)]
    """
    braces = list(_IN_BRACES.finditer(text))
    numbers = [int(found[1]) for found in braces if found[1].isdigit()]
    counts_up = sum(b == a + 1 for a, b in pairwise(numbers)) >= max(2, len(numbers) / 2)
    is_paged = counts_up and braces[-1].start() - braces[0].start() > 200 * len(braces)
    inline = (
        found
        for found in (*_NAMED_PAGE.finditer(text), *(braces if is_paged else ()))
        if not _is_inside_a_word(text, *found.span())
    )
    marks = [PageMark(x.start(), x.end(), x[1]) for x in (*_BAR.finditer(text), *inline)]
    return sorted([*marks, *_stamps(text)], key=lambda mark: mark.start)


def _is_inside_a_word(text: str, start: int, end: int) -> bool:
    return bool(text[max(start - 1, 0) : start].strip() and text[end : end + 1].strip())


def _stamps(text: str) -> Iterator[PageMark]:
    for found in _NOTICE.finditer(text):
        yield PageMark(found.start(1), found.start(1) + len(found[1].rstrip()), None)
    for found in _SHORT_LINE.finditer(text):
        words = found[1].split()
        if len(words) > 8 or not _is_scanned_by(" ".join(words[:2]).lower()):
            continue
        end = found.start(1) + len(found[1].rstrip())
        if len(words) == 2:
            below = _NAME_ALONE.match(text, end)
            if below and (len(below[1].split()) == 1 or "UNIV" in below[1] or "LIBR" in below[1]):
                end = below.start(1) + len(below[1].rstrip())
        elif len(words) > 3 and sum(word[0].islower() for word in words[2:]) > 1:
            continue  # a sentence
        yield PageMark(found.start(1), end, None)


def _is_scanned_by(opening: str) -> bool:
    """Only the long ones can be told when they are misread."""
    if opening in _SCANNED_BY:
        return True
    if not (10 <= len(opening) <= 14 and opening[0] == "d" and "b" in opening[-3:]):
        return False
    is_a_word = re.match("d(?:e|is|iv|ir|ic|ign)", opening)
    return not is_a_word and SequenceMatcher(None, opening, _SCANNED_BY[0]).ratio() >= _LEAST_ALIKE
