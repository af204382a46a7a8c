"""Lay out the lines of a page of ALTO or PAGE, by the types that the file gives to its zones."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise
from typing import Literal

from ocr_fix.formats.marked_text import PLAIN, Layout
from ocr_fix.formats.markup_tree import Node
from ocr_fix.formats.regions import Region, add_illustration
from ocr_fix.formats.scans import Box, BoxedLine, BoxedWord, around
from ocr_fix.formats.tables import MOST_COLUMNS, Row, write_rows
from ocr_fix.furniture import Kind
from ocr_fix.joins import opens_word
from ocr_fix.languages.detection import choose

Zone = Kind | Literal["capital", "text"]

MOST_LINES_OF_FURNITURE = 3
"""A longer zone has been given the wrong type, or holds footnotes."""

# PAGE's types, SegmOnto's labels and TEI's types of <fw>, as small letters alone.
_ZONES: dict[Zone, re.Pattern[str]] = {
    "running-head": re.compile(r"header|pageheader|running(?:title|head)(?:zone.*)?"),
    "page-number": re.compile(r"page(?:number|num|no)|numbering(?:zone(?:page|folio)?)?"),
    "catchword": re.compile(r"catch(?:word)?|quiremarkszonecatchwords?"),
    "signature": re.compile(r"sig|signaturemark|signatures|quiremarks(?:zone.*)?"),
    "capital": re.compile(r"dropcap(?:ital)?(?:zone.*|line.*)?"),
}


@dataclass(frozen=True, eq=False)
class Line:
    node: Node
    block: Node
    zone: Zone
    words: str
    region: Region | None = None
    cell: tuple[int, int] | None = None
    """Its row and column, in a table."""
    is_illustration: bool = False
    """It is no line, and only keeps an illustration's place in the reading order."""


def box_around(points: str) -> Box | None:
    """
    >>> box_around("5,1 2,8.5 3,3")
    Box(left=2.0, top=1.0, right=5.0, bottom=8.5)
    """
    figures = [float(figure) for figure in re.findall(r"-?\d+(?:\.\d+)?", points)]
    xs, ys = figures[::2], figures[1::2]
    return Box(min(xs), min(ys), max(xs), max(ys)) if ys else None


def zone_of(labels: Iterable[str]) -> Zone:
    """
    >>> zone_of(["DefaultLine", "QuireMarksZone:catchwords"]), zone_of(["heading"])
    ('catchword', 'text')
    """
    bare = [re.sub("[^a-z]", "", label.lower()) for label in labels]
    return next((zone for zone, name in _ZONES.items() if any(map(name.fullmatch, bare))), "text")


def lay_out(
    lines: Sequence[Line],
    layout: Layout,
    add: Callable[[Line, Line | None], None],
    box: Callable[[Node], Box | None],
    words: Callable[[Node], Iterable[tuple[str, Node]]],
) -> None:
    """`add` is given each line in turn, with the next of its block. `words` gives a line's own."""
    parts = [line for line in lines if line.words or line.is_illustration]
    lines = [line for line in parts if line.words]
    capitals = _capitals(lines, box)
    language = choose(" ".join(line.words for line in lines) if capitals else "")
    placed = set(capitals.values())
    lines = [line for line in lines if line not in placed]
    lengths = Counter((line.block, line.zone) for line in lines)
    following = {a: b for a, b in pairwise(lines) if (a.block, a.region) == (b.block, b.region)}
    runs_on = set(following.values())

    def add_line(line: Line, gap: str) -> None:
        layout.part(gap)
        capital = capitals.get(line)
        if capital and line.words.startswith(capital.words):
            capital = None
        if layout.scans:
            for shown in filter(None, (capital, line)):
                layout.scans[-1].lines += _boxed(shown, box, words(shown.node))
        if capital:
            add(capital, None)
            layout.glue()
            if not opens_word(capital.words, line.words, language):
                layout.add(" ", is_fixed=True)
                layout.glue()
        zone = line.zone if lengths[line.block, line.zone] <= MOST_LINES_OF_FURNITURE else "text"
        is_text = line.region and line.region.kind == "table"
        with nullcontext() if zone == "text" or zone == "capital" or is_text else layout.zone(zone):
            add(line, following.get(line))
        layout.styles = PLAIN

    for region, group in groupby((x for x in parts if x not in placed), lambda x: x.region):
        inside = list(group)
        with layout.region(region.kind if region else None) as cells:
            rows = _rows(inside, add_line)
            cells += write_rows(rows, layout)
            for line in () if rows else inside:
                if line.words:
                    add_line(line, "\n" if line in runs_on else "\n\n")
                elif not region:
                    add_illustration(layout, box(line.node))
        for line in inside if region else ():
            if line.is_illustration:
                add_illustration(layout, box(line.node))


def _rows(lines: Sequence[Line], add_line: Callable[[Line, str], None]) -> list[Row]:
    """Nothing, unless these are a table whose every line is in a cell."""
    places: dict[int, dict[int, list[Line]]] = {}
    for line in (line for line in lines if line.words):
        if not line.cell or line.cell[1] >= MOST_COLUMNS:
            return []
        places.setdefault(line.cell[0], {}).setdefault(line.cell[1], []).append(line)

    def add_cell(cell: list[Line]) -> None:
        for line in cell:
            add_line(line, " ")

    columns = range(max((max(row) + 1 for row in places.values()), default=0))
    return [
        Row({n: partial(add_cell, row[n]) if n in row else None for n in columns})
        for _, row in sorted(places.items())
    ]


def _boxed(
    line: Line, box: Callable[[Node], Box | None], words: Iterable[tuple[str, Node]]
) -> list[BoxedLine]:
    """Nothing, if the file does not say where the line is."""
    boxed = [BoxedWord(text, at) for text, node in words if text and (at := box(node))]
    whole = box(line.node) or (boxed and around(word.box for word in boxed))
    return [BoxedLine(line.words, whole, boxed)] if whole else []


def _capitals(lines: Sequence[Line], box: Callable[[Node], Box | None]) -> dict[Line, Line]:
    """The drop capital of each line that has one: the line beside it, or else the next."""
    found: dict[Line, Line] = {}
    capitals = [x for x in lines if x.zone == "capital" and sum(map(str.isalpha, x.words)) == 1]
    texts = {n: x for n, x in enumerate(lines) if x.zone in ("text", "capital")}
    texts = {n: x for n, x in texts.items() if x not in capitals}
    boxes = {line: box(line.node) for line in texts.values()} if capitals else {}
    for capital in capitals:
        shares_block = any(line.block is capital.block for line in texts.values())
        letter = (None if shares_block else box(capital.block)) or box(capital.node)
        beside = {x: at.top for x, at in boxes.items() if letter and at and _is_beside(letter, at)}
        position = lines.index(capital)
        following = [line for n, line in texts.items() if n > position]
        for line in (sorted(beside, key=beside.__getitem__) or following)[:1]:
            found.setdefault(line, capital)
    return found


def _is_beside(letter: Box, line: Box) -> bool:
    width = letter.right - letter.left
    is_level = letter.top <= (line.top + line.bottom) / 2 <= letter.bottom
    return is_level and letter.left + width / 2 < line.left < letter.right + 2 * width
