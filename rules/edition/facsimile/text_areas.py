"""The shape that a stretch of the raw text has on its pages."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from rules.edition.facsimile.page import Box, Line, Page, around
from rules.edition.model import Furniture

Point = tuple[int, int]


class Patch(NamedTuple):
    """Lines that follow each other down one column, and the part of each that is meant."""

    page: Page
    lines: list[Line]
    boxes: list[Box]

    @property
    def line_height(self) -> int:
        return max(round(median(line.box.height for line in self.lines)), 1)

    def outline(self, margin: int = 0) -> list[Point]:
        """Around the boxes, with a step where they start or stop within a line.

        `margin` is left at the sides alone, since the boxes of lines often touch.
        """
        whole = around(self.boxes)
        first, last = self.boxes[0], self.boxes[-1]
        left, right = whole.left - margin, whole.right + margin
        top, bottom = whole.top, whole.bottom
        start = first.left - margin if first.left > self.lines[0].box.left else left
        end = last.right + margin if last.right < self.lines[-1].box.right else right
        seams = [(a.bottom + b.top) // 2 for a, b in pairwise(self.boxes)] or [top]
        down = [(start, top), (right, top), (right, seams[-1]), (end, seams[-1]), (end, bottom)]
        return [*down, (left, bottom), (left, seams[0]), (start, seams[0])]


def patches(
    pages: Iterable[Page], start: int, end: int, furniture: Sequence[Furniture] = ()
) -> Iterator[Patch]:
    """One for each column of each page that the span runs through, less any furniture in it."""
    skipped = [piece for piece in furniture if start <= piece.start < end]
    for page in pages:
        patch = None
        for line in page.lines_of(start, end):
            if any(piece.start <= line.start and line.end <= piece.end for piece in skipped):
                continue
            if patch and line.box.bottom < patch.lines[-1].box.top:
                yield patch
                patch = None
            patch = patch or Patch(page, [], [])
            patch.lines.append(line)
            patch.boxes.append(line.part(start, end))
        if patch:
            yield patch
