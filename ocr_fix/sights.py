"""What our reader saw on a page. It is kept, so that the corrector never needs the image."""

import re
from typing import Literal, NamedTuple

MOST_COST = 10.0
"""A reading that costs more is not kept: the image does not support it."""
_SAYING = re.compile(r"[^\W_]+|[♠-♧]")
_ALIKE = str.maketrans({"ſ": "s", "œ": "oe", "-": "", "\xad": ""})

ReaderName = Literal["builtin", "tesseract"]
Reading = tuple[str, float]
"""With its cost: the logarithm of how much likelier the image makes the best reading."""


class Choice(NamedTuple):
    """The other `readings` of ``text[start:end]`` in a `Sight`, the best first."""

    start: int
    end: int
    readings: tuple[Reading, ...]


class Sight(NamedTuple):
    """`text` has a line for each printed line. The page is at `start` to `end` in a book's text.

    `is_source` says that the book's text was taken from this reading, and is no library's.
    """

    text: str
    choices: tuple[Choice, ...] = ()
    is_source: bool = False
    start: int = 0
    end: int = 0

    def moved(self, by: int) -> "Sight":
        return self._replace(start=self.start + by, end=self.end + by)


def saying(text: str) -> tuple[str, ...]:
    """What two readings must share to count as one: all but their case and their stops.

    >>> saying("L'aſ de ♠,")
    ('l', 'as', 'de', '♠')
    """
    return tuple(_SAYING.findall(text.lower().translate(_ALIKE)))


def sight_from(stored: list[object]) -> Sight:
    """From what JSON makes of one. Raises `TypeError` or `ValueError` if that is damaged."""
    match stored:
        case [str(text), list(rows), bool(is_source), *_]:
            choices = tuple(
                Choice(
                    int(start), int(end), tuple((word + "", cost + 0.0) for word, cost in others)
                )
                for start, end, others in rows
            )
            costs = (cost for choice in choices for _, cost in choice.readings)
            are_inside = all(0 <= start < end <= len(text) for start, end, _ in choices)
            if are_inside and all(0 <= cost <= MOST_COST for cost in costs):
                return Sight(text, choices, is_source)
    raise TypeError
