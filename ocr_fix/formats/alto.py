"""ALTO 1 to 4, in any namespace, the BnF's included."""

from ocr_fix.formats.layout import Layout, composed
from ocr_fix.formats.markup import Node, Text

HYPHENS = "-¬\xad‐‑⸗="
# The schema puts all four margins before the print space, but a footer is read last.
_AREA_ORDER = {"TopMargin": 0, "PrintSpace": 1, "LeftMargin": 2, "RightMargin": 3}


def read_alto(root: Node, layout: Layout) -> None:
    references = (
        ref for order in root.elements("ReadingOrder") for ref in order.find("ElementRef")
    )
    named = [name for reference in references for name in reference.get("REF").split()]
    ranks = {name: rank for rank, name in enumerate(named)}
    for page in root.find("Page"):
        layout.new_page()
        for block in _blocks(page, ranks):
            layout.part("\n\n")
            _Block(layout).read(block.elements("TextLine"))


def _blocks(page: Node, ranks: dict[str, int]) -> list[Node]:
    """Every block of text. One that the reading order omits follows its neighbour in the file."""
    ranked: list[tuple[int, Node]] = []
    rank = -1
    for area in sorted(page.elements(), key=lambda area: _AREA_ORDER.get(area.tag, 4)):
        for node in [area] if area.tag == "TextBlock" else area.find("TextBlock", "ComposedBlock"):
            rank = ranks.get(node.get("ID"), rank)
            for block in [node] if node.tag == "TextBlock" else node.find("TextBlock"):
                inside = (part.get("ID") for part in block.walk()) if ranks else ()
                rank = next((ranks[name] for name in inside if name in ranks), rank)
                ranked.append((rank, block))
    return [block for _, block in sorted(ranked, key=lambda pair: pair[0])]


class _Block:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.second_half: Node | None = None

    def read(self, lines: list[Node]) -> None:
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            strings = line.elements("String")
            last = strings[-1] if strings else None
            first_below = next(following.find("String"), None) if following else None
            is_broken = last and last.get("SUBS_TYPE") == "HypPart1"
            is_whole = is_broken and first_below and first_below.get("SUBS_TYPE") == "HypPart2"
            # Where a line marks its spaces, two strings with none between are one word.
            marks_spaces = bool(line.elements("SP"))
            for node in line.elements("String", "SP"):
                if node.tag == "SP" and last and node.start > last.start:
                    break
                if node.tag == "SP" or not marks_spaces:
                    self.layout.part(" ")
                if node is last and first_below and is_whole:
                    self.add_broken_word(node, first_below)
                elif node.tag == "String" and node is not self.second_half:
                    self.add(node, _content(node))
            if last and not is_whole and (is_broken or line.elements("HYP")):
                self.add_hyphen(last)
            self.layout.part("\n")

    def add_hyphen(self, last: Node) -> None:
        if _content(last)[-1:] not in HYPHENS:
            self.layout.add("-", is_fixed=True)

    def add_broken_word(self, first: Node, second: Node) -> None:
        """Both halves, once, at the end of the first line."""
        self.second_half = second
        head, tail = _content(first).rstrip(HYPHENS), _content(second)
        whole = composed(first.get("SUBS_CONTENT")).strip()
        if whole.replace("-", "") not in (head + tail).replace("-", ""):
            # The whole word has been corrected, or is spelt otherwise than its halves.
            self.layout.add(whole, *(self.value(half, "SUBS_CONTENT") for half in (first, second)))
            return
        self.add(first, head, second)
        if whole.startswith(f"{head}-") and not tail.startswith("-"):
            self.layout.add("-", is_fixed=True)
        self.add(second, tail, first)

    def add(self, string: Node, words: str, *other_half: Node) -> None:
        if not self.layout.keep_ties:
            self.layout.add(words)
            return
        halves = [node for node in (string, *other_half) if "HypPart" in node.get("SUBS_TYPE")]
        wholes = [self.value(half, "SUBS_CONTENT") for half in halves]
        start = self.layout.add(words, self.value(string, "CONTENT"), *wholes)
        done = 0
        for glyph in string.elements("Glyph"):
            if (letter := _content(glyph)) and (at := words.find(letter, done)) >= 0:
                self.layout.tie(letter, start + at, self.value(glyph, "CONTENT"))
                done = at + len(letter)

    def value(self, node: Node, attribute: str) -> Text | None:
        return node.attribute_text(attribute, self.layout.source)


def _content(string: Node) -> str:
    return composed(string.get("CONTENT")).strip()
