"""The regions that a file of OCR types as headings, notes, tables or illustrations."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, NamedTuple

from ocr_fix.blocks import Block, BlockKind, Picture
from ocr_fix.formats.marked_text import Layout
from ocr_fix.formats.markup_tree import Node
from ocr_fix.formats.scans import Box

RegionKind = BlockKind | Literal["illustration"]

SMALLEST_FIGURE = 0.03
"""As a share of the page's area. Anything smaller is a rule, an ornament or a speck."""

# PAGE's types and ALTO's labels, SegmOnto's among them, as small letters alone.
_KINDS: dict[RegionKind, re.Pattern[str]] = {
    "table": re.compile(r"table|table(?:zone|region).*"),
    "note": re.compile(r"(?:foot|end)?notes?(?:continued)?|marginalia|margintext(?:zone.*)?"),
    "heading": re.compile(r"(?:sub)?(?:heading|title)|headingline.*|headline|mainzonehead"),
    "figure": re.compile(r"caption|(?:graphic|figure)zone(?:head|legend|caption|figdesc)"),
    "contents": re.compile(r"toc(?:entry)?|tableofcontents|index"),
    "illustration": re.compile(
        r"illustration|image|figure|picture|map|(?:graphic|figure)zone(?!ornament|decor).*"
        r"|(?:image|graphic|linedrawing|chart|map|music)region"
    ),
}


class Region(NamedTuple):
    kind: BlockKind
    node: Node


@lru_cache(maxsize=256)
def kind_of(*labels: str) -> RegionKind | None:
    """
    >>> kind_of("MarginTextZone:note"), kind_of("footnote-continued"), kind_of("header")
    ('note', 'note', None)
    """
    bare = [re.sub("[^a-z]", "", label.lower()) for label in labels]
    return next((kind for kind, name in _KINDS.items() if any(map(name.fullmatch, bare))), None)


def region_of(nested: Iterable[tuple[RegionKind | None, Node]]) -> Region | None:
    """Of the elements that hold a line, the outermost that is typed, since blocks do not nest."""
    return next((Region(x, node) for x, node in nested if x and x != "illustration"), None)


def add_illustration(layout: Layout, box: Box | None) -> None:
    """A figure with no text, at the place that the page has reached."""
    frame = layout.frame
    if not (box and frame and frame.right > frame.left and frame.bottom > frame.top):
        return
    left, right = (_share(x, frame.left, frame.right) for x in (box.left, box.right))
    top, bottom = (_share(y, frame.top, frame.bottom) for y in (box.top, box.bottom))
    if right > left and (right - left) * (bottom - top) >= SMALLEST_FIGURE:
        picture = Picture(box=(left, top, right, bottom))
        layout.blocks.append(Block("figure", layout.end, layout.end, picture=picture))


def _share(at: float, first: float, last: float) -> float:
    return round(min(max((at - first) / (last - first), 0), 1), 4)
