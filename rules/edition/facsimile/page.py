"""One page: its image, and the boxes of its lines and words."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ocr_fix.sights import Sight


class Box(NamedTuple):
    """In the pixels of a page's `width` and `height`, from its top left corner."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top


def around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds all these."""
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


class Word(NamedTuple):
    """``raw[start:end]`` is printed in `box`."""

    start: int
    end: int
    box: Box


class Line(NamedTuple):
    """`words` is empty where the OCR boxed only whole lines."""

    start: int
    end: int
    box: Box
    words: tuple[Word, ...] = ()

    def part(self, start: int, end: int) -> Box:
        """The stretch of the line that shows a span: its whole words, or else an estimate.

        >>> Line(0, 20, Box(100, 0, 300, 30)).part(10, 25)
        Box(left=200, top=0, right=300, bottom=30)
        """
        if start <= self.start and self.end <= end:
            return self.box
        if touched := [word.box for word in self.words if word.start < end and start < word.end]:
            sides = around(touched)
            return self.box._replace(left=sides.left, right=sides.right)
        left, right = (
            self.box.left + self.box.width * (at - self.start) // (self.end - self.start)
            for at in (max(start, self.start), min(end, self.end))
        )
        return self.box._replace(left=left, right=right)


@dataclass(frozen=True, kw_only=True)
class Page:
    """It shows ``raw[start:end]``. `number` counts a source's images from 1, whatever is printed.

    It has a reading copy in `image`, or else the address of a library's IIIF image in `iiif`.
    """

    number: int
    start: int
    end: int
    width: int
    height: int
    image: Path | None = None
    iiif: str = ""
    turn: int = 0
    """The degrees, clockwise, by which the library must turn its image to stand it upright."""
    size: str = "max"
    """What the library is asked for, in IIIF's terms. It refuses more pixels than it has."""
    lines: tuple[Line, ...] = field(default=(), repr=False)
    sight: Sight | None = field(default=None, repr=False)
    """What our reader saw on it, which is the corrector's evidence."""

    @property
    def iiif_url(self) -> str:
        """Where a browser gets the whole page from the library; empty if `image` is the page."""
        return self.iiif and f"{self.iiif}/full/{self.size}/{self.turn}/default.jpg"

    def lines_of(self, start: int, end: int) -> list[Line]:
        return [line for line in self.lines if line.start < end and start < line.end]

    def boxes(self, start: int, end: int) -> list[Box]:
        """Where a span of the raw text is printed: a box for each of its lines on this page."""
        return [line.part(start, end) for line in self.lines_of(start, end)]


def sights_of(pages: Iterable[Page]) -> list[Sight]:
    """Each at its page's place in the raw text."""
    return [x.sight._replace(start=x.start, end=x.end) for x in pages if x.sight]
