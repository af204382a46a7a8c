"""Lay what our reader saw over a text, word by word. The text may be a library's own reading."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import attrgetter
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from ocr_fix.edits import Edit
from ocr_fix.sights import MOST_COST, Reading, Sight, saying
from ocr_fix.stretches import Bounds

MOST_READINGS = 12
SUPPORTED = 5.0
"""The image supports a reading that costs no more."""
_MOST_WORDS = 6
_FOUND_LINE, _ALIKE = 60, 65
"""Out of 100, as `fuzz` rates two texts."""
_RUN = re.compile(r"\S+")
_FOLDED = str.maketrans("ſ’¬", "s'-")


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


def sightings_of(text: str, sights: Iterable[Sight]) -> list[Sighting]:
    """In order, and never overlapping."""
    found: list[Sighting] = []
    for sight in sorted(sights, key=attrgetter("start")):
        page, own = text[sight.start : sight.end], list(_own(sight))
        is_own = sight.is_source and page.startswith(sight.text)
        if not (found and sight.start < found[-1].end):
            found += [x.moved(sight.start) for x in (own if is_own else _on(page, sight.text, own))]
    return found


def _own(sight: Sight) -> Iterator[Sighting]:
    choices, done = {choice.start: choice for choice in sight.choices}, 0
    for run in _RUN.finditer(sight.text):
        start, done_before = run.start(), done
        _, end, others = choices.get(start, (start, run.end(), ()))
        if start >= done_before:
            yield Sighting(start, done := end, ((sight.text[start:end], 0.0), *others))


def _on(page: str, seen: str, own: list[Sighting]) -> list[Sighting]:
    """On another reading of the same page."""
    if len(page) > 4 * len(seen) + 2000:  # a book, beside the picture of its cover
        return []
    runs = [Bounds(*run.span()) for run in _RUN.finditer(page)]
    words = [page[start:end] for start, end in runs]
    ordered = _in_the_order_of(_folded(" ".join(words)), seen, own)
    pairs = list(matched(words, [one.readings[0][0] for one in ordered]))
    found = []
    for number, (theirs, ours) in enumerate(pairs):
        if theirs and ours and max(len(theirs), len(ours)) <= _MOST_WORDS:
            start, end = runs[theirs[0]].start, runs[theirs[-1]].end
            readings = combined([one.readings for one in ordered[ours.start : ours.stop]])
            found.append((number, Sighting(start, end, readings, is_own=False)))
    likeness = {
        n: fuzz.ratio(*map(_letters, (page[x.start : x.end], x.readings[0][0]))) for n, x in found
    }

    def is_the_same_word(n: int) -> bool:
        """Unlike words stand for each other only between neighbours that do."""
        beside = [likeness.get(n + side, 0) for side in (-1, 1)]
        return (
            min(beside) > _ALIKE
            or (likeness[n] > _ALIKE and max(beside) > _ALIKE)
            or likeness[n] == 100
        )

    return [one for number, one in found if is_the_same_word(number)]


def _letters(text: str) -> str:
    return "".join(saying(text))


def _folded(text: str) -> str:
    """As long as the text."""
    lower = text.lower()
    return (lower if len(lower) == len(text) else text).translate(_FOLDED)


def _in_the_order_of(other: str, seen: str, own: list[Sighting]) -> list[Sighting]:
    """Less the lines that the other text lacks: its makers may have left them out on purpose."""
    starts, placed, done = [one.start for one in own], [], 0
    for line in re.finditer(r"[^\n]+", seen):
        words = own[bisect_left(starts, line.start()) : bisect_left(starts, line.end())]
        wanted = _folded(" ".join(line[0].split()))
        # A line is looked for first after the last, since a short one may be anywhere.
        near = other[done : done + 2 * len(wanted) + 10]
        at = fuzz.partial_ratio_alignment(wanted, near, score_cutoff=_FOUND_LINE + 15)
        shift = done if at and len(near) >= len(wanted) - 3 else 0
        if not shift:
            at = fuzz.partial_ratio_alignment(wanted, other, score_cutoff=_FOUND_LINE)
        if at and (len(wanted) > 15 or abs(shift + at.dest_start - done) < 20):
            placed.append((shift + at.dest_start, words))
            done = shift + at.dest_end
    return [word for _, words in sorted(placed) for word in words]


def matched(first: Sequence[str], second: Sequence[str]) -> Iterator[tuple[range, range]]:
    """The shortest runs of two lists of words that stand for each other.

    >>> [*matched(["les", "car", "tes"], ["Les", "caries"])]
    [(range(0, 1), range(0, 1)), (range(1, 3), range(1, 2))]
    """
    ends = [
        {end - 1: n for n, end in enumerate(accumulate(len(word) + 1 for word in words), 1)}
        for words in (first, second)
    ]
    cuts = [(0, 0)]
    for block in Levenshtein.opcodes(*(_folded(" ".join(words)) for words in (first, second))):
        shift = block.dest_start - block.src_start
        for at in range(block.src_start, block.src_end) if block.tag == "equal" else ():
            if at in ends[0] and at + shift in ends[1]:
                cuts.append((ends[0][at], ends[1][at + shift]))
    for (a, b), (c, d) in pairwise([*cuts, (len(first), len(second))]):
        yield range(a, c), range(b, d)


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
    letters = _letters(after + text[done : seen[-1].end])
    readings = combined([one.readings for one in seen])
    return any(cost <= SUPPORTED and _letters(x) == letters for x, cost in readings)
