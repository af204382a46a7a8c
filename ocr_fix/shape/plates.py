"""Find the scanned pages that are a picture, in which OCR has read only scraps and a caption."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ocr_fix.blocks import Block, Picture
from ocr_fix.furniture import LIKELY, Furniture
from ocr_fix.notation import is_notation
from ocr_fix.shape.openings import is_in_capitals
from ocr_fix.stretches import Bounds, trimmed

_WORD = re.compile(r"\b[^\W\d_][a-zà-ÿ]{3,}\b")
_CAPTION = re.compile(r"(?<![^\n\f])[^\n]*[A-ZÀ-Þ]{4}[^\n]*")
_MOST_WORDS = 3
_FEWEST_SCRAPS = 5


class Plate(NamedTuple):
    page: Bounds
    figure: Block
    scraps: list[Furniture]


def find_plates(text: str, marked: Sequence[Block]) -> Iterator[Plate]:
    """`text` has its furniture blanked, but keeps its form feeds."""
    pages = [Bounds(*page.span()) for page in re.finditer(r"[^\f]+", text)]
    is_bare = [len(_WORD.findall(text, *page)) <= _MOST_WORDS for page in pages]
    pictures = [block.start for block in marked if block.picture]
    for n, page in enumerate(pages if 2 * sum(is_bare) < len(pages) else ()):
        if not is_bare[n]:
            continue
        captions = [x for x in _CAPTION.finditer(text, *page) if is_in_capitals(x[0].strip())]
        caption = trimmed(text, *captions[0].span()) if captions else Bounds(page.start, page.start)
        rest = [trimmed(text, page.start, caption.start), trimmed(text, caption.end, page.end)]
        lines = [line for part in rest for line in text[slice(*part)].split("\n") if line.strip()]
        # A table of odds or of hands has few words too.
        if captions[1:] or 3 * sum(map(is_notation, lines)) > len(lines) > 2:
            continue
        title = text[slice(*caption)].strip(" .,")
        is_repeated = title and text[page.end : page.end + 200].lstrip().startswith(title)
        has_picture = any(page.start <= at <= page.end for at in pictures)
        if is_repeated or has_picture or len(lines) >= _FEWEST_SCRAPS:
            scraps = [
                Furniture(*part, "figure", None, LIKELY) for part in rest if part[0] < part[1]
            ]
            yield Plate(page, Block("figure", *caption, picture=Picture(box=(0, 0, 1, 1))), scraps)
