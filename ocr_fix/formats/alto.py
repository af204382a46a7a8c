"""ALTO 1 to 4, in any namespace, the BnF's included."""

from collections.abc import Iterator
from itertools import pairwise

from ocr_fix.formats.marked_text import PLAIN, Layout, Styles
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.regions import RegionKind, kind_of, region_of
from ocr_fix.formats.scans import Box, frame_of
from ocr_fix.formats.styles import emphasis
from ocr_fix.formats.zones import Line, lay_out, zone_of

HYPHENS = "-¬\xad‐‑⸗="
# The schema puts all four margins before the print space, but a footer is read last.
_AREA_ORDER = {"TopMargin": 0, "PrintSpace": 1, "LeftMargin": 2, "RightMargin": 3}


def read_alto(root: Node, layout: Layout) -> None:
    references = (
        ref for order in root.elements("ReadingOrder") for ref in order.find("ElementRef")
    )
    named = [name for reference in references for name in reference.get("REF").split()]
    ranks = {name: rank for rank, name in enumerate(named)}
    tags = {tag.get("ID"): tag for group in root.elements("Tags") for tag in group.elements()}
    fonts = {
        font.get("ID"): emphasis(font.get("FONTSTYLE").split()).on
        for group in root.elements("Styles")
        for font in group.elements("TextStyle")
    }
    reader = _Reader(layout, {name: tag.get("LABEL") for name, tag in tags.items()}, fonts)
    pages = list(root.find("Page"))
    images = [name for about in root.elements("Description") for name in about.find("fileName")]
    for page in pages:
        layout.new_page(page.get("PRINTED_IMG_NR"))
        size = (page.written(side, layout.source) for side in ("WIDTH", "HEIGHT"))
        image = images[0].text().strip() if len(images) == len(pages) == 1 else ""
        layout.new_scan(frame_of(*size), image)
        areas = sorted(page.elements(), key=lambda area: _AREA_ORDER.get(area.tag, 4))
        paths = [path for area in areas for path in reader.paths(area, (page,))]
        lines = [reader.line(path) for path in _ranked(_chained(paths), ranks)]
        lay_out(lines, layout, reader.add_line, reader.box, reader.strings)


_Path = tuple[Node, ...]
"""A line or an illustration, after the elements that hold it."""


def _chained(paths: list[_Path]) -> list[_Path]:
    """In the order of the file, but for blocks that name the next with IDNEXT."""
    inside: dict[Node, list[int]] = {}
    for index, path in enumerate(paths):
        for block in path[1:-1]:
            if block.tag.endswith("Block"):
                inside.setdefault(block, []).append(index)
    first = {block.get("ID"): lines[0] for block, lines in inside.items() if block.get("ID")}
    named = {
        lines[-1]: first[block.get("IDNEXT")]
        for block, lines in inside.items()
        if block.get("IDNEXT") in first
    }
    if not named:
        return paths
    targets = set(named.values())
    steps = {a: b for lines in inside.values() for a, b in pairwise(lines) if b not in targets}
    following = steps | named
    led_to = set(following.values())
    order: dict[int, None] = {}
    # The heads of chains come first. Any line that is left then is in a loop.
    for index in sorted(range(len(paths)), key=led_to.__contains__):
        while index not in order:
            order[index] = None
            index = following.get(index, index)
    return [paths[index] for index in order]


def _ranked(paths: list[_Path], ranks: dict[str, int]) -> list[_Path]:
    """In the reading order, which may name blocks, lines or words.

    A line that it omits follows its neighbour in the file.
    """
    if not ranks:
        return paths
    ranked: list[tuple[int, _Path]] = []
    rank, block = -1, None
    for path in paths:
        nodes = [*path[-1].walk(), *reversed(path)]
        if path[-2] is not block:
            block = path[-2]
            nodes += block.walk()
        rank = next((ranks[node.get("ID")] for node in nodes if node.get("ID") in ranks), rank)
        ranked.append((rank, path))
    return [path for _, path in sorted(ranked, key=lambda pair: pair[0])]


class _Reader:
    def __init__(self, layout: Layout, labels: dict[str, str], fonts: dict[str, Styles]) -> None:
        self.layout, self.labels, self.fonts = layout, labels, fonts
        self.second_half: Node | None = None
        self.has_emphasis = any(fonts.values())
        self.line_styles: dict[Node, Styles] = {}

    def labels_of(self, node: Node) -> list[str]:
        return [
            *(self.labels.get(tag, "") for tag in node.get("TAGREFS").split()),
            node.get("TYPE"),
        ]

    def kind(self, node: Node) -> RegionKind | None:
        return "illustration" if node.tag == "Illustration" else kind_of(*self.labels_of(node))

    def paths(self, node: Node, above: _Path) -> Iterator[_Path]:
        """A line is whatever holds strings, in a block of text or not."""
        if node.elements("String") or (
            self.kind(node) == "illustration" and "illustration" not in map(self.kind, above)
        ):
            yield (*above, node)
        for child in node.elements():
            if child.tag not in ("String", "SP", "HYP", "Shape"):
                yield from self.paths(child, (*above, node))

    def styles(self, node: Node, inherited: Styles) -> Styles:
        for name in node.get("STYLEREFS").split() if self.has_emphasis else ():
            inherited = self.fonts.get(name, inherited)
        own = node.get("STYLE")
        return inherited | emphasis(own.split()).on if own else inherited

    def line(self, path: _Path) -> Line:
        # Lines of one type that stand together in a block are one region.
        region = region_of(zip(map(self.kind, path[1:]), (*path[1:-1], path[-2]), strict=True))
        if not path[-1].elements("String"):
            return Line(path[-1], path[-2], "text", "", region, is_illustration=True)
        styles = PLAIN
        for node in path:
            styles = self.line_styles[path[-1]] = self.styles(node, styles)
        parts = path[-1].elements("String", "SP", "HYP")
        for part in parts:
            part.is_read = True
        words = " ".join(self.content(part) for part in parts if part.tag == "String").strip()
        zone = zone_of(label for node in path for label in self.labels_of(node) if label)
        return Line(path[-1], path[-2], zone, words, region)

    def box(self, node: Node) -> Box | None:
        sides = (node.written(x, self.layout.source) for x in ("HPOS", "VPOS", "WIDTH", "HEIGHT"))
        try:
            left, top, width, height = map(float, sides)
        except ValueError:
            return None
        return Box(left, top, left + width, top + height)

    def strings(self, line: Node) -> list[tuple[str, Node]]:
        return [(self.content(string), string) for string in line.elements("String")]

    def add_line(self, line: Line, following: Line | None) -> None:
        last = line.node.elements("String")[-1]
        first_below = following.node.elements("String")[0] if following else None
        is_broken = last.get("SUBS_TYPE") == "HypPart1"
        is_whole = is_broken and first_below and first_below.get("SUBS_TYPE") == "HypPart2"
        # Where a line marks its spaces, two strings with none between are one word.
        marks_spaces = bool(line.node.elements("SP"))
        inherited = self.line_styles[line.node]
        for node in line.node.elements("String", "SP"):
            if node.start > last.start:
                break
            if node.tag == "SP" or not marks_spaces:
                self.layout.part(" ")
            if node.tag == "String":
                self.layout.styles = self.styles(node, inherited)
            if node is last and first_below and is_whole:
                self.add_broken_word(node, first_below)
            elif node.tag == "String" and node is not self.second_half:
                self.add(node, self.content(node))
        has_hyphen = not is_whole and (is_broken or line.node.elements("HYP"))
        if has_hyphen and self.content(last)[-1:] not in HYPHENS:
            self.layout.add("-", is_fixed=True)

    def add_broken_word(self, first: Node, second: Node) -> None:
        """Both halves, once, at the end of the first line."""
        self.second_half = second
        head, tail = self.content(first).rstrip(HYPHENS), self.content(second)
        whole = self.content(first, "SUBS_CONTENT")
        if whole.replace("-", "") not in (head + tail).replace("-", ""):
            # The whole word has been corrected, or is spelt otherwise than its halves.
            self.layout.add(whole, *(self.value(half, "SUBS_CONTENT") for half in (first, second)))
            return
        self.add(first, head, second)
        if whole.startswith(f"{head}-") and not tail.startswith("-"):
            self.layout.add("-", is_fixed=True)
        self.add(second, tail, first)

    def add(self, string: Node, words: str, *other_half: Node) -> None:
        start = self.layout.add(words)
        if self.layout.keep_ties:
            self.layout.tie(words, start, self.value(string, "CONTENT"), string)
            for half in (string, *other_half):
                if "HypPart" in half.get("SUBS_TYPE"):
                    self.layout.tie(words, start, self.value(half, "SUBS_CONTENT"))

    def value(self, node: Node, attribute: str) -> Text | None:
        return node.attribute_text(attribute, self.layout.source)

    def content(self, string: Node, attribute: str = "CONTENT") -> str:
        return self.layout.clean(string.get(attribute)).strip()
