"""What the image shows for a word of the text."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from ocr_fix.edits import Edit
from ocr_fix.sights import MOST_COST, Reading, saying

MOST_READINGS = 12
SUPPORTED = 5.0
"""The image supports a reading that costs no more."""


class Sighting(NamedTuple):
    """The image shows one of `readings`, the best first, where a text has ``text[start:end]``.

    `is_own` says that the text is our reader's own, and no library's.
    """

    start: int
    end: int
    readings: tuple[Reading, ...]
    is_own: bool = True

    def moved(self, by: int) -> "Sighting":
        return self._replace(start=self.start + by, end=self.end + by)


def letters_of(text: str) -> str:
    return "".join(saying(text))


def combined(parts: Sequence[Sequence[Reading]], gaps: Sequence[str] = ()) -> tuple[Reading, ...]:
    """The best readings of several parts together, with these `gaps` between them, or spaces."""
    found = list(parts[0])
    for part, gap in zip(parts[1:], gaps or " " * (len(parts) - 1), strict=True):
        both = ((a + gap + b, cost + more) for a, cost in found for b, more in part)
        found = sorted(both, key=lambda reading: reading[1])[:MOST_READINGS]
    return tuple(reading for reading in found if reading[1] < MOST_COST)


def touched(sightings: Sequence[Sighting], start: int, end: int) -> Sequence[Sighting]:
    first = bisect_right(sightings, start, key=attrgetter("end"))
    return sightings[first : bisect_left(sightings, end, key=attrgetter("start"))]


def is_supported(sightings: Sequence[Sighting], text: str, edits: Sequence[Edit]) -> bool | None:
    """Whether the image shows what the edits to a word make of it. None if it was not seen."""
    if not (seen := touched(sightings, edits[0].start, edits[-1].end)):
        return None
    after, done = "", min(seen[0].start, edits[0].start)
    for edit in edits:
        after, done = after + text[done : edit.start] + edit.after, edit.end
    letters = letters_of(after + text[done : seen[-1].end])
    readings = combined([one.readings for one in seen])
    return any(cost <= SUPPORTED and letters_of(x) == letters for x, cost in readings)
