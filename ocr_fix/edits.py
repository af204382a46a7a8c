"""What a correction is made of: edits on spans of the text as it was given."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Literal

EditKind = Literal["word", "join", "spacing", "furniture", "spelling"]
"""A misread word; a word broken across lines or pages; space around punctuation;
a running head or page number taken out; an old spelling modernized."""

Flag = Literal["number", "negation", "watched", "deletion", "real-word"]
"""Why an edit needs a reviewer: it touches a number, a negation or a watched word; it takes out
letters or figures as debris; or it replaces a good word without being nearly sure."""


@dataclass(frozen=True, slots=True)
class Edit:
    """Replace ``text[start:end]``, which reads `before`, by `after`."""

    start: int
    end: int
    before: str
    after: str
    confidence: float
    kind: EditKind = "word"
    flags: tuple[Flag, ...] = ()


@dataclass(frozen=True, slots=True)
class Doubt:
    """A word to look at, changed or not: ``result.text[start:end]`` is wrong with this `chance`.

    Each of `readings`, the best first, could stand in its place.
    """

    start: int
    end: int
    chance: float
    readings: tuple[str, ...] = ()


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Apply edits, given in order, to the text that their offsets refer to.

    >>> apply_edits("les caries", [Edit(4, 10, "caries", "cartes", 0.99)])
    'les cartes'
    """
    pieces = []
    done = 0
    for edit in edits:
        if edit.start < done or text[edit.start : edit.end] != edit.before:
            raise ValueError(f"the edit of {edit.before!r} at {edit.start} does not fit this text")
        pieces += [text[done : edit.start], edit.after]
        done = edit.end
    return "".join([*pieces, text[done:]])


class Offsets:
    """Carry spans from a text to what some edits make of it, and back.

    A span that reaches into an edit takes in all of it.

    >>> offsets = Offsets([Edit(0, 4, "rnon", "mon", 0.9)])
    >>> offsets.after(1, 3), offsets.before(4, 7)
    ((0, 3), (5, 8))
    """

    def __init__(self, edits: Sequence[Edit]) -> None:
        growths = [0, *accumulate(len(edit.after) - (edit.end - edit.start) for edit in edits)]
        self._old = [edit.start for edit in edits], [edit.end for edit in edits]
        self._new = (
            [edit.start + growth for edit, growth in zip(edits, growths, strict=False)],
            [edit.end + growth for edit, growth in zip(edits, growths[1:], strict=True)],
        )

    def after(self, start: int, end: int) -> tuple[int, int]:
        return _carried(start, end, self._old, self._new)

    def before(self, start: int, end: int) -> tuple[int, int]:
        return _carried(start, end, self._new, self._old)


_Bounds = tuple[list[int], list[int]]


def _carried(start: int, end: int, here: _Bounds, there: _Bounds) -> tuple[int, int]:
    (starts, ends), (new_starts, new_ends) = here, there
    if (first := bisect_right(starts, start) - 1) >= 0:
        start = new_starts[first] if start < ends[first] else start - ends[first] + new_ends[first]
    if (last := bisect_left(starts, end) - 1) >= 0:
        end = new_ends[last] + max(end - ends[last], 0)
    return start, end
