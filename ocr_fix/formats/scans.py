"""A page as it was scanned: its image, and where its lines and words stand on it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from ocr_fix.sights import Sight

if TYPE_CHECKING:
    from PIL import Image


class Box(NamedTuple):
    """In the file's own units, with `top` less than `bottom`."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def is_sound(self) -> bool:
        return all(map(math.isfinite, self)) and self.left < self.right and self.top < self.bottom

    def in_pixels(self, frame: "Box", size: tuple[int, int]) -> tuple[int, int, int, int]:
        """On a picture that shows `frame`, and cut off at its edges."""
        across = ((x - frame.left) / (frame.right - frame.left) for x in self[::2])
        down = ((y - frame.top) / (frame.bottom - frame.top) for y in self[1::2])
        left, right = (round(min(max(x, 0), 1) * size[0]) for x in across)
        top, bottom = (round(min(max(y, 0), 1) * size[1]) for y in down)
        return left, top, right, bottom


class BoxedWord(NamedTuple):
    text: str
    box: Box


class BoxedLine(NamedTuple):
    """Some files box their lines alone, and `words` is then empty."""

    text: str
    box: Box
    words: Sequence[BoxedWord] = ()


@dataclass(kw_only=True)
class Scan:
    """`leaf` is the page's place in its document's text, from 0. `lines` are in reading order.

    Their boxes are on `picture` once it is turned `turn` degrees to the left. `frame` is the box
    of that whole picture in the same units, if these are not its pixels.
    """

    leaf: int
    lines: list[BoxedLine] = field(default_factory=list)
    picture: "Image.Image | None" = None
    turn: int = 0
    frame: Box | None = None
    image_name: str = ""
    """The file that the picture came from; or the path or address that markup gives for it."""
    sight: Sight | None = None


OnScan = Callable[[Scan], None]


def around(boxes: Iterable[Box]) -> Box:
    """
    >>> around([Box(1, 2, 3, 4), Box(5, 0, 6, 3)])
    Box(left=1, top=0, right=6, bottom=4)
    """
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def line_of(words: Sequence[BoxedWord]) -> BoxedLine:
    return BoxedLine(" ".join(word.text for word in words), around(w.box for w in words), words)


def framed(scan: Scan) -> Scan:
    """With a frame that makes sense, if it has one or has a picture."""
    if scan.frame and scan.frame.is_sound:
        return scan
    size = scan.picture.size[:: -1 if scan.turn % 180 else 1] if scan.picture else None
    return replace(scan, frame=Box(0, 0, *size) if size else None)


def upright(scan: Scan) -> Scan:
    """Turned so that its lines run across, since OCR can read a page that lies on its side."""
    ends = [(line.words[0].box, line.words[-1].box) for line in scan.lines if line.words]
    across = sum(abs(last.left - first.left) for first, last in ends)
    down = sum(last.top - first.top for first, last in ends)
    if abs(down) <= 2 * across or not scan.frame:
        return scan

    def turned(box: Box) -> Box:
        left, top, right, bottom = box
        return Box(top, -right, bottom, -left) if down > 0 else Box(-bottom, left, -top, right)

    lines = [
        BoxedLine(text, turned(box), [BoxedWord(word.text, turned(word.box)) for word in words])
        for text, box, words in scan.lines
    ]
    turn = (scan.turn + (90 if down > 0 else 270)) % 360
    return replace(scan, lines=lines, frame=turned(scan.frame), turn=turn)


def frame_of(width: str, height: str) -> Box | None:
    """A whole page, from the size that markup gives it."""
    try:
        return Box(0, 0, float(width), float(height))
    except ValueError:
        return None
