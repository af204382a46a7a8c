"""What a paragraph may open with: a law's number, a chapter's, a headword or a title."""

import re
from collections.abc import Iterator

from ocr_fix.languages import Language

_CAPITALS = "A-ZÀ-ÖØ-ÞŒ"
_ROMAN = dict(zip("IVXLC", (1, 5, 10, 50, 100), strict=True))


class Openings:
    """How they are set in one language."""

    def __init__(self, language: Language) -> None:
        self.language, cues, quotes = language, language.cues, language.typography.opening_quotes
        # Scanners read a lone 1 or 2 as a letter.
        self.law_number = re.compile(
            rf"(?:(?:{cues.law})\.?\s+)?(\d{{1,3}}|[IVXLC]{{1,7}}|[ilasz])"
            rf"(?:\s?[°º]\.?|\s?[.)])\s+(?:[-–—]\s+)?(?=[{_CAPITALS}{quotes}])"
        )
        grammar = rf"[_\s]*(?:{cues.grammar})_?\.?(?:\s*\([^()]{{1,60}}\)\.?)?"
        self._headword = re.compile(
            rf"[{_CAPITALS}][{_CAPITALS}'’\s-]{{1,40}}[{_CAPITALS}]"
            rf"(?:,?{grammar}|,?\s*\([^()]{{1,60}}\)\s?[.,]?|\.(?=\s))"
            rf"|_?[{_CAPITALS}][^\W\d]{{1,30}}(?:[-\s][^\W\d]{{1,20}}){{0,2}},{grammar}(?=\s+[{_CAPITALS}])"
        )
        self._title_opening = re.compile(rf"(?:{cues.title_opening})\b")
        number = rf"(?:\d{{1,3}}|[ivxlcj]{{1,8}}|{cues.ordinal})"
        part = rf"(?P<part>(?:{cues.part})\W+{number}|{number}\W+(?:{cues.part}))"
        self.division = re.compile(
            rf"\W*(?:{part}|(?:{cues.chapter})\W+{number})\b"
            r"(?:\W*$|(?: *[-.:—–]\W*| )(?P<title>.+))"
        ).match
        """Takes apart a folded heading such as ``chap. iv. of loo``."""

    def headword_length(self, paragraph: str) -> int:
        """How much of a dictionary's article is its headword; 0 if it has none.

        >>> from ocr_fix.languages import language_of
        >>> Openings(language_of("fr")).headword_length("HOC (jeu du). On y joue à trois.")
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


def is_in_capitals(line: str) -> bool:
    if len(line) > 100:
        return False
    capitals = sum(map(str.isupper, line))
    return capitals > 2 and capitals > 0.8 * sum(map(str.isalpha, line))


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
