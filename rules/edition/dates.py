"""A work's date as catalogues write it: a year, a range of years, or a guess."""

import re
from typing import NamedTuple

EXAMPLES = "such as 1750, 1751-1772, [1750?], c. 1750 or [175-]"

_YEAR = r"(?<![0-9])([0-9]{3,4})(?![0-9])"
_DAY = re.compile(r"([0-9]{4})-(?:0[1-9]|1[0-2])(-[0-3][0-9])?")
_RANGE = re.compile(
    _YEAR + r"[]?\s]*(?:[-‐–—/]+|to|à|and|et|or|ou)[\s[]*(?:ca?\.\s*)?([0-9]{1,4})\b"
)
_DECADE_OR_CENTURY = re.compile(r"(?<![0-9])(?:([0-9]{3})(?:[-–._]|0'?s)|([0-9]{2})[-–._]{2})")
_EXACT = re.compile(r"[0-9]+\s*[-‐–—]+\s*[0-9]+")
_GUESSED = re.compile(r"\?|\b(?:ca?|circa|about|vers|env|between|entre|or|ou)(?![a-z])", re.I)
_LIMIT = re.compile(r"\b(?:(before|avant|ante|not after)|after|après|post|not before)\b", re.I)


class Date(NamedTuple):
    """`first` and `last` are the same for a single year. `written` is the editor's own form."""

    written: str
    first: int
    last: int
    is_uncertain: bool = False

    @property
    def is_exact(self) -> bool:
        """Whether it is a plain range, whose years say all that `written` does."""
        return self.first != self.last and bool(_EXACT.fullmatch(self.written))

    @property
    def limit(self) -> str:
        """Whether the work is only known to be from "before" or "after" its year."""
        if self.first != self.last or not (found := _LIMIT.search(self.written)):
            return ""
        return "before" if found[1] else "after"


def read_date(written: str) -> Date | None:
    """None if it names no year, or its years run backwards.

    >>> [read_date(date)[1:] for date in ("1751-72", "[1750?]", "[175-]")]
    [(1751, 1772, False), (1750, 1750, True), (1750, 1759, True)]
    """
    written = " ".join(written.split())
    is_guess = bool(_GUESSED.search(written) or _LIMIT.search(written))
    # 1801-05 is a range, but 1791-05 can only be a month.
    if (day := _DAY.fullmatch(written)) and (day[2] or written[5:] <= written[2:4]):
        return Date(written, int(day[1]), int(day[1]))
    if years := _RANGE.search(written):
        first, end = years.groups()
        last = int(first[: -len(end)] + end)
        if last < int(first) and first.endswith("9" * len(end)):  # 1699/00
            last += 10 ** len(end)
        return Date(written, int(first), last, is_guess) if int(first) <= last else None
    if period := _DECADE_OR_CENTURY.search(written):
        known = period[1] or period[2]
        return Date(written, int(known.ljust(4, "0")), int(known.ljust(4, "9")), True)
    true = re.split(r"i\. ?e\.", written)[-1]  # 1705 [i.e. 1750]
    named = list(map(int, re.findall(_YEAR, true) or re.findall(r"^-?[0-9]{1,4}$", true)))
    return Date(written, min(named), max(named), is_guess) if named else None
