"""A page's number, and how to count on from it."""

import re
from functools import cache
from typing import NamedTuple

_MOST_ROMAN = 3999
_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class PageNumber(NamedTuple):
    """`text` is empty for a page that has none. `str` puts an inferred number in brackets."""

    text: str = ""
    is_inferred: bool = False

    @classmethod
    def read(cls, written: str) -> "PageNumber":
        """
        >>> PageNumber.read("[xii]")
        PageNumber(text='xii', is_inferred=True)
        """
        text = written.strip("[] ")
        return cls(text, bool(text) and "[" in written)

    def __str__(self) -> str:
        return f"[{self.text}]" if self.text and self.is_inferred else self.text


def counted_on(number: str, steps: int) -> str:
    """So many pages later, in the same numerals. It is empty if there is no such number.

    >>> [counted_on(number, 2) for number in ("9", "viii", "XLVIII", "iij", "12r")]
    ['11', 'x', 'L', 'v', '']
    """
    if re.fullmatch("[0-9]{1,9}", number):
        return str(int(number) + steps)
    value = _roman_values().get(number.lower().replace("j", "i"))
    if not value or value + steps > _MOST_ROMAN:
        return ""
    return _roman(value + steps).upper() if number.isupper() else _roman(value + steps)


def steps_between(number: str, later: str, most: int) -> int:
    """How many pages on the later one is, or 0 if it is not among the next `most`."""
    wanted = counted_on(later, 0)
    return next((n for n in range(1, most + 1) if wanted and counted_on(number, n) == wanted), 0)


def _roman(value: int) -> str:
    figures = zip(f"{value % 1000:03}", ("cdm", "xlc", "ivx"), strict=True)
    letters = (_UNITS[int(figure)].translate(str.maketrans("ivx", to)) for figure, to in figures)
    return "m" * (value // 1000) + "".join(letters)


@cache
def _roman_values() -> dict[str, int]:
    return {_roman(value): value for value in range(1, _MOST_ROMAN + 1)}
