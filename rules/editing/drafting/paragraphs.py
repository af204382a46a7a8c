"""Find the paragraphs of a text, and the headings and law numbers that they open with."""

import re
from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from ocr_fix.furniture import is_page_edge, runs_on
from ocr_fix.languages import Language

_LINE = re.compile(r"\S(?:[^\n\f]*\S)?")
_LONGEST_PRINTED_LINE = 130
_CAPITALS = "A-ZÀ-ÖØ-ÞŒ"
_ROMAN = dict(zip("IVXLC", (1, 5, 10, 50, 100), strict=True))


class Layout:
    """How paragraphs, headings and laws are set in one language."""

    def __init__(self, language: Language) -> None:
        self.language, cues, quotes = language, language.cues, language.typography.opening_quotes
        # Scanners read a lone 1 or 2 as a letter.
        self.law_number = re.compile(
            rf"(?:(?:{cues.law})\.?\s+)?(\d{{1,3}}|[IVXLC]{{1,7}}|[ilasz])"
            rf"(?:\s?[°º]\.?|\s?[.)])\s+(?:[-–—]\s+)?(?=[{_CAPITALS}{quotes}])"
        )
        self._headword = re.compile(
            rf"[{_CAPITALS}][{_CAPITALS}'’\s-]{{1,40}}[{_CAPITALS}]"
            rf"(?:,?\s*(?:{cues.grammar})(?:\s*\([^()]{{1,60}}\)\.?)?"
            r"|,?\s*\([^()]{1,60}\)\s?[.,]?|\.(?=\s))"
        )
        self._title_opening = re.compile(rf"(?:{cues.title_opening})\b")
        self._stops = (*".!?:;", *language.typography.closing_quotes)

    def paragraphs(self, text: str) -> list[tuple[int, int]]:
        """Their spans, whether the text has a line to a paragraph or the printer's lines."""
        lines = list(_LINE.finditer(text))
        lengths = [len(line[0]) for line in lines]
        long_lines = sum(length for length in lengths if length > _LONGEST_PRINTED_LINE)
        is_wrapped = long_lines < sum(lengths) / 4
        short = 0.7 * median(lengths or [0])
        spans = [line.span() for line in lines[:1]]
        for before, line in pairwise(_without_edges(lines)):
            is_apart = not is_wrapped or text.count("\n", before.end(), line.start()) > 1
            if self._opens_paragraph(before[0], line[0], is_apart=is_apart, short=short):
                spans.append(line.span())
            else:
                spans[-1] = (spans[-1][0], line.end())
        return spans

    def _opens_paragraph(self, before: str, line: str, *, is_apart: bool, short: float) -> bool:
        if is_in_capitals(before) or is_in_capitals(line):
            return True
        follows_stop = before.endswith(self._stops)
        if self.law_number.match(line) or self.headword_length(line):
            return is_apart or follows_stop
        if is_apart:
            return follows_stop or not runs_on(before, line.lstrip("| "))
        return follows_stop and len(before) < short and line[0].isupper()

    def headword_length(self, paragraph: str) -> int:
        """How much of a dictionary's article is its headword; 0 if it has none.

        >>> from ocr_fix.languages import language_of
        >>> Layout(language_of("fr")).headword_length("HOC (jeu du). On y joue à trois.")
        13
        """
        found = self._headword.match(paragraph)
        if not found or self.law_number.match(paragraph):
            return 0
        is_cut_short = found[0].split()[-1].rstrip(".").lower() in self.language.cues.titles
        return 0 if is_cut_short else found.end()

    def is_title(self, paragraph: str) -> bool:
        """Whether a paragraph in small letters heads a part of an article."""
        words = len(paragraph.split())
        if self._title_opening.match(paragraph):
            return words <= 12 and "," not in paragraph
        return words <= 6 and paragraph[0].isupper() and paragraph[-1].isalpha()


def _without_edges(lines: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if not (before and after and is_page_edge(before[0], line[0], after[0])):
            yield line


def is_in_capitals(line: str) -> bool:
    letters = [char for char in line[:101] if char.isalpha()]
    return (
        len(line) <= 100
        and len(letters) > 2
        and sum(map(str.isupper, letters)) > 0.8 * len(letters)
    )


def law_numbers(written: str) -> Iterator[int]:
    """What a law's number may stand for, the likeliest first.

    >>> list(law_numbers("XIV")), list(law_numbers("II"))
    ([14], [2, 11])
    """
    if written.isdecimal():
        yield int(written)
    elif written.isupper():
        values = [_ROMAN[letter] for letter in written]
        yield sum(-a if a < b else a for a, b in zip(values, [*values[1:], 0], strict=True))
        if written == "II":
            yield 11
    else:
        yield from {"i": (1,), "l": (1,), "s": (2, 5, 8)}.get(written, (2,))
