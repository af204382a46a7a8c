"""Keep a small picture of each page, with the place of each word on it, for the report."""

import io
import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from statistics import median
from typing import NamedTuple

from PIL import Image
from rapidfuzz.distance import Levenshtein

from ocr_fix.formats.scans import Box, BoxedWord, Scan, around, framed, upright

_LINE_HEIGHT = 32
_LONGEST_SIDE = 1200, 4000
"""The least that a page is reduced to, since a plate has very tall lines, and the most it keeps."""
_GREYS = 4
"""So few keep a page of print legible, in a third of the bytes that lossy coding takes."""


class PagePicture(NamedTuple):
    """Each of `words` is its start and end in the book's text, and then its box in pixels."""

    webp: bytes
    size: tuple[int, int]
    words: list[tuple[int, ...]]


class PagePictures:
    """Give `add` to the reader as `on_scan`."""

    def __init__(self) -> None:
        self._pages: dict[int, tuple[PagePicture, list[BoxedWord]]] = {}

    def add(self, scan: Scan) -> None:
        if not scan.picture:
            return
        turned = upright(framed(scan))
        picture, frame = scan.picture.convert("L").rotate(turned.turn, expand=True), turned.frame
        assert frame
        words = _on_picture(_words(turned), frame, picture.size)
        if not words:
            return
        lines = _on_picture([BoxedWord("", x.box) for x in turned.lines], frame, picture.size)
        height = median(box.bottom - box.top for _, box in lines or words)
        least, most = (side / max(picture.size) for side in _LONGEST_SIDE)
        scale = min(max(_LINE_HEIGHT / height, least), most, 1)
        part = _with_margin(around(box for _, box in words), _LINE_HEIGHT / scale, picture.size)
        size = (
            math.ceil((part.right - part.left) * scale),
            math.ceil((part.bottom - part.top) * scale),
        )
        small = _in_few_greys(picture.resize(size, Image.Resampling.BOX, part))
        small.save(file := io.BytesIO(), "WEBP", lossless=True, method=1, quality=20)
        self._pages[scan.leaf] = (
            PagePicture(file.getvalue(), size, []),
            _on_picture(words, part, size),
        )

    def fitted_to(self, text: str) -> tuple[PagePicture, ...]:
        """To the text that was read with them."""
        pictures, start = [], 0
        for leaf, page in enumerate(text.split("\f")):
            if leaf in self._pages:
                picture, words = self._pages[leaf]
                pictures.append(picture._replace(words=list(_placed(words, page, start))))
            start += len(page) + 1
        return tuple(picture for picture in pictures if picture.words)


def _words(scan: Scan) -> list[BoxedWord]:
    """A line whose words have no boxes counts as one word."""
    return [word for x in scan.lines for word in x.words or [BoxedWord(x.text, x.box)]]


def _on_picture(words: list[BoxedWord], frame: Box, size: tuple[int, int]) -> list[BoxedWord]:
    """In the pixels of a picture that shows `frame`, less those that lie outside it."""
    moved = (BoxedWord(text, Box(*x.in_pixels(frame, size))) for text, x in words if x.is_sound)
    return [word for word in moved if word.box.is_sound]


def _with_margin(box: Box, margin: float, size: tuple[int, int]) -> Box:
    left, top = (max(side - margin, 0) for side in box[:2])
    return Box(left, top, min(box.right + margin, size[0]), min(box.bottom + margin, size[1]))


def _in_few_greys(picture: Image.Image) -> Image.Image:
    """The paper turns white, so that its grain costs nothing."""
    darker = list(accumulate(picture.histogram()))
    ink, paper = (bisect_left(darker, share * darker[-1]) for share in (0.002, 0.75))
    ink = min(ink, paper - 16 * _GREYS)  # a page with few words is nearly all paper
    steps = (int(_GREYS * (grey - ink) / (paper - ink)) for grey in range(256))
    return picture.point([min(max(step, 0), _GREYS - 1) * 255 // (_GREYS - 1) for step in steps])


def _placed(words: list[BoxedWord], page: str, start: int) -> Iterator[tuple[int, ...]]:
    """Matched letter by letter, since the text may join or space the words differently."""
    owners = [number for number, word in enumerate(words) for _ in "".join(word.text.split())]
    boxed = "".join("".join(word.text for word in words).split())
    offsets = [start + letter.start() for letter in re.finditer(r"\S", page)]
    found: dict[int, list[int]] = {}
    for tag, first, last, there, _ in Levenshtein.opcodes(boxed, "".join(page.split())).as_list():
        for step in range(last - first) if tag == "equal" else ():
            found.setdefault(owners[first + step], []).append(offsets[there + step])
    for number, letters in found.items():
        if 2 * len(letters) >= len(words[number].text.strip()):
            yield letters[0], letters[-1] + 1, *map(int, words[number].box)
