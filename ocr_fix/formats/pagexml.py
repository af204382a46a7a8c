"""PAGE XML, whose text may be stored four times over: by region, line, word and glyph."""

import re
from collections.abc import Iterator

from ocr_fix.formats.marked_text import Layout
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.scans import Box, frame_of
from ocr_fix.formats.zones import Line, Zone, lay_out, zone_of

_FINER = {"TextLine": "Word", "Word": "Glyph"}
# Transkribus keeps an element's place and type in its attribute `custom`.
_CUSTOM_INDEX = re.compile(r"readingOrder\s*\{[^}]*?index:\s*(\d{1,9})")
_CUSTOM_TYPE = re.compile(r"structure\s*\{[^}]*?type:([^;}]*)")


def read_page(root: Node, layout: Layout) -> None:
    reader = _Reader(layout)
    for page in root.find("Page"):
        layout.new_page()
        size = (page.written(side, layout.source) for side in ("imageWidth", "imageHeight"))
        layout.new_scan(frame_of(*size), page.get("imageFilename"))
        lines = [line for region in _regions(page, layout) for line in reader.lines(region)]
        lay_out(lines, layout, reader.add_line, reader.box, reader.parts)


def _regions(page: Node, layout: Layout) -> list[Node]:
    """Every region of text. One that the reading order omits follows its neighbour in the file."""
    named = (name for order in page.elements("ReadingOrder") for name in _in_order(order))
    ranks = {name: rank for rank, name in enumerate(named) if name}
    ranked: list[tuple[int, Node]] = []
    omitted: list[str] = []

    def visit(parent: Node, rank: int, *, is_placed: bool) -> None:
        regions = [x for x in parent.elements() if x.tag.endswith(("Region", "TableCell"))]
        for node in regions if ranks else _by_index(regions):
            name = node.get("id")
            rank = ranks.get(name, rank)
            ranked.append((rank, node))
            if node.elements("TextLine", "TextEquiv") and not is_placed and name not in ranks:
                omitted.append(name)
            visit(node, rank, is_placed=is_placed or name in ranks)

    visit(page, -1, is_placed=not ranks)
    if omitted:
        layout.warnings.append(
            f"the reading order omits {', '.join(omitted)}: kept, in the order of the file"
        )
    ranked.append((len(ranks), page))  # for any line outside a region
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


def _zone(*nodes: Node) -> Zone:
    types = ((node.get("type"), *_CUSTOM_TYPE.findall(node.get("custom"))) for node in nodes)
    return zone_of(label for labels in types for label in labels)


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
        figures = [float(figure) for figure in re.findall(r"-?\d+(?:\.\d+)?", points)]
        xs, ys = figures[::2], figures[1::2]
        return Box(min(xs), min(ys), max(xs), max(ys)) if ys else None

    def words(self, node: Node) -> str:
        if stored := _stored(node):
            return self.layout.clean(stored.value).strip()
        return "".join(map(self.words, _finer(node)))

    def parts(self, line: Node) -> list[tuple[str, Node]]:
        return [(self.words(word), word) for word in _finer(line)]

    def add_line(self, line: Line, _following: Line | None) -> None:
        if line.node is not line.block:
            self.add(line.node, line.block)
            return
        for row in line.words.splitlines():
            self.layout.part("\n")
            self.layout.add(row.strip(), _stored(line.block), owner=line.block)

    def add(self, node: Node, region: Node) -> None:
        """The line's own text comes first: it is the one that transcribers correct."""
        if stored := _stored(node):
            words = self.words(node)
            start = self.layout.add(words, stored, owner=node)
            if self.layout.keep_ties:
                self.layout.tie(words, start, _stored(region), region)
                self.tie_finer(node, words, start)
            return
        for part in _finer(node):
            if part.tag == "Word":
                self.layout.part(" ")
            self.add(part, region)

    def tie_finer(self, node: Node, words: str, start: int) -> None:
        done = 0
        for part in _finer(node):
            piece = self.words(part)
            if piece and (at := words.find(piece, done)) >= 0:
                self.layout.tie(piece, start + at, _stored(part), part)
                self.tie_finer(part, piece, start + at)
                done = at + len(piece)
