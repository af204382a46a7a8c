"""A book's shape, as marks that stand apart from its text and leave its offsets as they are."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from ocr_fix.stretches import Stretch

GAP = "[…]"
"""Stands for a word, or more, that could not be read."""

BlockKind = Literal[
    "heading", "paragraph", "item", "table", "note", "figure", "contents", "matter", "wrapper"
]
"""`matter` is front or back matter, and `wrapper` a distributor's or a transcriber's notice."""
SpanKind = Literal[
    "italic", "bold", "small-capitals", "superscript", "note-mark", "unclear", "plain"
]
"""The last two are an editor's: a doubt about the words, and that typed emphasis is wrong there."""


class Cell(NamedTuple):
    """Rows and columns count from 0. An empty cell may be left out."""

    row: int
    column: int
    start: int
    end: int


class Picture(NamedTuple):
    """What a figure shows: a file or an address, or else a part of the page that it stands on."""

    name: str = ""
    box: tuple[float, float, float, float] | None = None
    """Its left, top, right and bottom, as shares of the page's width and height."""


@dataclass(frozen=True, slots=True)
class Block:
    """``text[start:end]``. That of a figure is its caption, and may be empty.

    Blocks do not overlap, except that `matter` holds others, and that a note or a figure may
    stand inside a paragraph.
    """

    kind: BlockKind
    start: int
    end: int
    level: int = 0
    """A heading's depth, from 1, or 0 if that is not known."""
    key: str = ""
    """A note has the same as its marks."""
    cells: tuple[Cell, ...] = ()
    picture: Picture | None = None

    def moved(self, by: int) -> "Block":
        cells = tuple(Cell(row, column, a + by, b + by) for row, column, a, b in self.cells)
        return replace(self, start=self.start + by, end=self.end + by, cells=cells)


class Span(NamedTuple):
    """``text[start:end]``, within a block."""

    kind: SpanKind
    start: int
    end: int
    key: str = ""

    def moved(self, by: int) -> "Span":
        return self._replace(start=self.start + by, end=self.end + by)

    def less(self, others: Iterable[Stretch]) -> list["Span"]:
        """The parts of it that lie outside the others, which are in order."""
        parts, start = [], self.start
        for other in others:
            parts.append(self._replace(start=start, end=min(other.start, self.end)))
            start = max(start, other.end)
        return [part for part in (*parts, self._replace(start=start)) if part.start < part.end]


class About(NamedTuple):
    """What a file says of the book that it holds."""

    title: str = ""
    authors: tuple[str, ...] = ()
    date: str = ""
    """That of the printed book, and never that of the file."""
    publisher: str = ""
    city: str = ""
