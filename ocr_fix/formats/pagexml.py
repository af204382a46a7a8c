"""PAGE XML, whose text may be stored four times over: by region, line, word and glyph."""

from collections.abc import Iterator

from ocr_fix.formats.layout import Layout, composed
from ocr_fix.formats.markup import Node, Text

_FINER = {"TextLine": "Word", "Word": "Glyph"}


def read_page(root: Node, layout: Layout) -> None:
    for page in root.find("Page"):
        layout.new_page()
        for region in _regions(page, layout):
            layout.part("\n\n")
            whole = _stored(region)
            lines = [line for line in region.elements("TextLine") if _words(line)]
            for line in lines:
                _add(line, layout, whole)
                layout.part("\n")
            is_a_group = any(map(_words, list(region.walk())[1:]))
            if whole and not lines and not is_a_group:
                for words in composed(whole.value).splitlines():
                    layout.add(words.strip(), whole)
                    layout.part("\n")


def _regions(page: Node, layout: Layout) -> list[Node]:
    """Every region of text. One that the reading order omits follows its neighbour in the file."""
    named = (name for order in page.elements("ReadingOrder") for name in _in_order(order))
    ranks = {name: rank for rank, name in enumerate(named) if name}
    ranked: list[tuple[int, Node]] = []
    omitted: list[str] = []

    def visit(parent: Node, rank: int, *, is_placed: bool) -> None:
        for node in parent.elements():
            if node.tag.endswith("Region") or node.tag == "TableCell":
                name = node.get("id")
                rank = ranks.get(name, rank)
                ranked.append((rank, node))
                has_text = node.elements("TextLine", "TextEquiv")
                if has_text and not is_placed and name not in ranks:
                    omitted.append(name)
                visit(node, rank, is_placed=is_placed or name in ranks)

    visit(page, -1, is_placed=not ranks)
    if omitted:
        layout.warnings.append(
            f"the reading order omits {', '.join(omitted)}: kept, in the order of the file"
        )
    return [region for _, region in sorted(ranked, key=lambda pair: pair[0])]


def _in_order(group: Node) -> Iterator[str]:
    yield group.get("regionRef")
    for member in sorted(group.elements(), key=_index):
        yield from _in_order(member)


def _index(node: Node) -> float:
    try:
        return int(node.get("index"))
    except ValueError:
        return float("inf")


def _stored(node: Node) -> Text | None:
    """An element's own main reading: the one with the lowest index."""
    readings = sorted(node.elements("TextEquiv"), key=_index)
    texts = (text for reading in readings[:1] for text in reading.elements("Unicode"))
    found = (child for text in texts for child in text.children if isinstance(child, Text))
    return next((text for text in found if text.value.strip()), None)


def _finer(node: Node) -> list[Node]:
    return node.elements(_FINER[node.tag]) if node.tag in _FINER else []


def _words(node: Node) -> str:
    if stored := _stored(node):
        return composed(stored.value).strip()
    return "".join(map(_words, _finer(node)))


def _add(node: Node, layout: Layout, region: Text | None) -> None:
    """The line's own text comes first: it is the one that transcribers correct."""
    if stored := _stored(node):
        words = _words(node)
        start = layout.add(words, stored, region)
        if layout.keep_ties:
            _tie_finer(node, words, start, layout)
        return
    for part in _finer(node):
        if part.tag == "Word":
            layout.part(" ")
        _add(part, layout, region)


def _tie_finer(node: Node, words: str, start: int, layout: Layout) -> None:
    done = 0
    for part in _finer(node):
        piece = _words(part)
        if piece and (at := words.find(piece, done)) >= 0:
            layout.tie(piece, start + at, _stored(part))
            _tie_finer(part, piece, start + at, layout)
            done = at + len(piece)
