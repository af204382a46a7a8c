"""PAGE XML, whose text may be stored four times over: by region, line, word and glyph."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ocr_fix.formats.marked_text import PLAIN, Layout, Styles
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.regions import RegionKind, kind_of, region_of
from ocr_fix.formats.scans import Box, frame_of
from ocr_fix.formats.styles import declarations, switched_on
from ocr_fix.formats.zones import Line, Zone, box_around, lay_out, zone_of

_FINER = {"TextLine": "Word", "Word": "Glyph"}
_NOT_PICTURES = ("decoration", "frame", "stamp", "barcode", "punch-hole", "signature")
# Transkribus keeps an element's place and type in its attribute `custom`.
_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{[^}]*?index:\s*(\d{1,9})")
_CUSTOM_STYLE = re.compile(r"textStyle\s*\{([^{}]*)\}")
_CUSTOM_TYPE = re.compile(r"structure\s*\{[^}]*?type:([^;}]*)")


def read_page(root: Node, layout: Layout) -> None:
    reader = _Reader(layout)
    for page in root.find("Page"):
        layout.new_page()
        size = (page.written(side, layout.source) for side in ("imageWidth", "imageHeight"))
        layout.new_scan(frame_of(*size), page.get("imageFilename"))
        lines = [line for path in _regions(page, layout) for line in reader.typed_lines(path)]
        lay_out(lines, layout, reader.add_line, reader.box, reader.parts)


_Path = tuple[Node, ...]
"""A region, after those that hold it."""


def _regions(page: Node, layout: Layout) -> list[_Path]:
    """Every region. One that the reading order omits follows its neighbour in the file."""
    named = (name for order in page.elements("ReadingOrder") for name in _in_order(order))
    ranks = {name: rank for rank, name in enumerate(named) if name}
    ranked: list[tuple[int, _Path]] = []
    omitted: list[str] = []

    def visit(above: _Path, rank: int, *, is_placed: bool) -> None:
        parent = above[-1]
        regions = [x for x in parent.elements() if x.tag.endswith(("Region", "TableCell"))]
        for node in regions if ranks else _by_index(regions):
            name = node.get("id")
            rank = ranks.get(name, rank)
            ranked.append((rank, (*above[1:], node)))
            if node.elements("TextLine", "TextEquiv") and not is_placed and name not in ranks:
                omitted.append(name)
            visit((*above, node), rank, is_placed=is_placed or name in ranks)

    visit((page,), -1, is_placed=not ranks)
    if omitted:
        layout.warnings.append(
            f"the reading order omits {', '.join(omitted)}: kept, in the order of the file"
        )
    ranked.append((len(ranks), (page,)))  # for any line outside a region
    return [region for _, region in sorted(ranked, key=lambda pair: pair[0])]


def _in_order(group: Node) -> Iterator[str]:
    yield group.get("regionRef")
    for member in sorted(group.elements(), key=_index):
        yield from _in_order(member)


def _index(node: Node) -> float:
    try:
        return int(node.get("index") or "".join(_CUSTOM_INDEX.findall(node.get("custom"))[:1]))
    except ValueError:
        return float("inf")


def _by_index(nodes: list[Node]) -> list[Node]:
    """One that has no index follows its neighbour in the file."""
    indices: dict[Node, float] = {}
    index = -1.0
    for node in nodes:
        index = indices[node] = index if _index(node) == float("inf") else _index(node)
    return sorted(nodes, key=indices.__getitem__)


def _types(node: Node) -> list[str]:
    return [node.get("type"), *_CUSTOM_TYPE.findall(node.get("custom"))]


def _zone(*nodes: Node) -> Zone:
    return zone_of(label for node in nodes for label in _types(node) if label)


def _kind(node: Node) -> RegionKind | None:
    if node.tag == "GraphicRegion" and node.get("type") in _NOT_PICTURES:
        return None
    return None if node.tag == "Page" else kind_of(node.tag, *_types(node))


def _styles(node: Node, inherited: Styles) -> Styles:
    return next((switched_on(x.attributes) for x in node.elements("TextStyle")), inherited)


def _stored(node: Node) -> Text | None:
    """An element's own main reading: of those that are not empty, the one of lowest index."""
    readings = sorted(node.elements("TextEquiv"), key=_index)
    forms = (x for tag in ("Unicode", "PlainText") for one in readings for x in one.elements(tag))
    texts = (form.children[0] for form in forms if len(form.children) == 1)
    return next((text for text in texts if isinstance(text, Text) and text.value.strip()), None)


def _finer(node: Node) -> list[Node]:
    return _by_index(node.elements(_FINER[node.tag])) if node.tag in _FINER else []


def _mark_read(region: Node) -> None:
    for reading in region.elements("TextEquiv"):
        reading.is_read = True


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.has_emphasis = "TextStyle" in layout.source

    def typed_lines(self, path: _Path) -> Iterator[Line]:
        kinds = [(_kind(node), node) for node in path]
        region, lines = region_of(kinds), self.lines(path[-1])
        if [node for kind, node in kinds if kind == "illustration"][:1] == [path[-1]]:
            yield Line(path[-1], path[-1], "text", "", region, is_illustration=True)
        is_table = region and region.kind == "table"
        cell = next(filter(None, map(self.cell, path)), None) if is_table else None
        for line in lines:
            own = region or region_of([(_kind(line.node), line.block)])
            yield replace(line, region=own, cell=cell) if own else line

    def cell(self, region: Node) -> tuple[int, int] | None:
        """PAGE gives a cell's place as its role, and Transkribus on the cell itself."""
        roles = [role for group in region.elements("Roles") for role in group.find("TableCellRole")]
        node, names = (roles[0], ("rowIndex", "columnIndex")) if roles else (region, ("row", "col"))
        row, column = (node.written(name, self.layout.source)[:9] for name in names)
        return (int(row), int(column)) if row.isdecimal() and column.isdecimal() else None

    def lines(self, region: Node) -> list[Line]:
        nodes = _by_index(region.elements("TextLine"))
        lines = [Line(node, region, _zone(node, region), self.words(node)) for node in nodes]
        for line in lines:
            line.node.is_read = bool(line.words)
        whole = self.words(region)
        if whole and not any(map(_stored, list(region.walk())[1:])):
            _mark_read(region)
            return [Line(region, region, _zone(region), whole)]
        # A region repeats the text of its lines, unless one of them has lost its own.
        rows = len([row for row in whole.splitlines() if row.strip()])
        if not nodes or rows <= sum(bool(line.words) for line in lines):
            _mark_read(region)
        elif rows == len(nodes):
            _mark_read(region)
            pairs = zip(lines, filter(str.strip, whole.splitlines()), strict=True)
            return [x if x.words else Line(region, region, x.zone, row) for x, row in pairs]
        return lines

    def box(self, node: Node) -> Box | None:
        points = "".join(x.written("points", self.layout.source) for x in node.elements("Coords"))
        return box_around(points)

    def words(self, node: Node) -> str:
        if stored := _stored(node):
            return self.layout.clean(stored.value).strip()
        return "".join(map(self.words, _finer(node)))

    def parts(self, line: Node) -> list[tuple[str, Node]]:
        return [(self.words(word), word) for word in _finer(line)]

    def add_line(self, line: Line, _following: Line | None) -> None:
        styles = self.layout.styles = _styles(line.block, PLAIN)
        if line.node is not line.block:
            self.add(line.node, line.block, styles)
            return
        for row in line.words.splitlines():
            self.layout.part(" " if line.cell else "\n")
            self.layout.add(row.strip(), _stored(line.block), owner=line.block)

    def add(self, node: Node, region: Node, inherited: Styles) -> None:
        """The line's own text comes first: it is the one that transcribers correct."""
        styles = _styles(node, inherited)
        if stored := _stored(node):
            words = self.words(node)
            pieces = list(self.styled_pieces(node, words, styles))
            self.layout.styles = PLAIN if pieces else styles
            start = self.layout.add(words, stored, owner=node)
            for first, last, kinds in pieces:
                joins_at = first - (words[first - 1 : first] == " ")
                for kind in kinds:
                    self.layout.emphasize(kind, start + first, start + last, start + joins_at)
            if self.layout.keep_ties:
                self.layout.tie(words, start, _stored(region), region)
                self.tie_finer(node, words, start)
            return
        for part in _finer(node):
            if part.tag == "Word":
                self.layout.part(" ")
            self.add(part, region, styles)

    def styled_pieces(
        self, line: Node, words: str, styles: Styles
    ) -> Iterator[tuple[int, int, Styles]]:
        """The stretches of a line that have a style of their own, by Transkribus or by word."""
        tags = [declarations(tag) for tag in _CUSTOM_STYLE.findall(line.get("custom"))]
        done = 0
        for tag in tags:
            offset, length = (tag.get(name, "")[:9] for name in ("offset", "length"))
            if offset.isdecimal() and length.isdecimal() and (kinds := switched_on(tag)):
                piece = words[int(offset) : int(offset) + int(length)]
                if bare := piece.strip():
                    first = int(offset) + piece.index(bare)
                    yield first, (done := first + len(bare)), kinds
        if done or not self.has_emphasis:
            return
        own = {word: _styles(word, styles) for word in _finer(line)}
        for word in own if any(kinds != styles for kinds in own.values()) else ():
            piece = self.words(word)
            if piece and (at := words.find(piece, done)) >= 0:
                yield at, (done := at + len(piece)), own[word]

    def tie_finer(self, node: Node, words: str, start: int) -> None:
        done = 0
        for part in _finer(node):
            piece = self.words(part)
            if piece and (at := words.find(piece, done)) >= 0:
                self.layout.tie(piece, start + at, _stored(part), part)
                self.tie_finer(part, piece, start + at)
                done = at + len(piece)
