"""TEI: the text as its editors corrected it, in the spelling of the book, page by page."""

import re
from collections import Counter
from collections.abc import Iterator

from ocr_fix.formats.marked_text import Layout
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.zones import zone_of

_GAPS = {
    **dict.fromkeys(["cell", "label", "space"], " "),
    **dict.fromkeys(["l", "item", "row", "line", "speaker", "addrLine", "signed"], "\n"),
}
_BLOCK = re.compile(
    r"div\d?|p|ab|head|lg|list|table|sp|figure|zone|text|front|body|back|titlePart|docImprint"
    r"|byline|opener|closer|salute|dateline|trailer|argument|epigraph|entry(?:Free)?"
)
_PREFERRED = ("corr", "orig", "abbr", "lem")
"""Of the readings in a <choice> or an <app>. Failing these, the first is taken."""
_NOT_THE_BOOKS = {"figDesc", "desc", "certainty", "interp", "interpGrp", "index", "teiHeader"}
_REMARKS = {
    "corr": "the file's own corrections were read in place of what they correct",
    "supplied": "words that its editor supplied are in square brackets",
    "del": "passages marked as deleted were left out",
    "rdg": "the variants of other witnesses were left out",
    "comment": "its editor's notes were left out",
    "note": "notes are set after their paragraphs, and may be the author's or an editor's",
}
_RUN = re.compile(r"[ \t\r\n]+|[^ \t\r\n]+")


def read_tei(root: Node, layout: Layout) -> None:
    reader = _Reader(layout)
    texts = [text for text in root.find("text", "teiHeader") if text.tag == "text"]
    transcripts = list(root.find("sourceDoc"))
    for node in transcripts:
        node.is_read = True  # beside a <text>, it is the same again, line by line
    for node in texts if any(text.text().strip() for text in texts) else transcripts:
        node.is_read = True
        reader.read(node)
    layout.warnings += [f"{_REMARKS[what]} ({n} in all)" for what, n in reader.counts.items()]


def _before_breaks(parent: Node) -> Iterator[Node]:
    """The furniture that stands between the first part of a word and the page break inside it."""
    is_in_word = False
    for child in reversed(parent.children):
        if isinstance(child, Text):
            is_in_word &= child.value.isspace()
        elif child.tag != "fw":
            is_in_word = child.get("break") == "no"
        elif is_in_word:
            yield child


class _Reader:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.counts: Counter[str] = Counter()
        self.notes: list[Node] = []
        self.before_breaks: set[Node] = set()
        self.in_word = False
        """The last thing read was part of a word."""

    def read(self, node: Node) -> None:
        layout, tag = self.layout, node.tag
        if tag in ("choice", "app", "rdgGrp"):
            self.choose(node)
        elif tag in ("pb", "surface", "lb", "cb"):
            self.add_break(node)
            self.read_inside(node)
        elif tag == "fw":
            self.break_word(is_broken=self.in_word and node in self.before_breaks)
            zone = zone_of([node.get("type")])
            with layout.zone("running-head" if zone == "text" or zone == "capital" else zone):
                self.read_inside(node)
            self.in_word = False
        elif tag == "note" and (node.get("resp") or node.get("type").startswith("editor")):
            self.counts["comment"] += 1
        elif tag == "note":
            self.counts[tag] += 1
            self.notes.append(node)
        elif tag == "del":
            self.counts[tag] += 1
        elif tag == "gap":
            layout.add_gap()
        elif tag == "supplied":
            self.counts[tag] += 1
            layout.add("[")
            self.read_inside(node)
            layout.add("]")
        elif tag == "g" and "EOL" in node.get("ref"):
            layout.glue()  # the Text Creation Partnership's mark for a word broken by a line's end
        elif tag not in _NOT_THE_BOOKS:
            self.read_block(node, "\n\n" if _BLOCK.fullmatch(tag) else _GAPS.get(tag, ""))

    def read_block(self, node: Node, gap: str) -> None:
        self.layout.part(gap)
        self.read_inside(node)
        self.layout.part(gap)
        if gap == "\n\n":
            notes, self.notes = self.notes, []
            for note in notes:
                self.read_block(note, gap)

    def read_inside(self, node: Node) -> None:
        self.before_breaks.update(_before_breaks(node))
        for child in node.children:
            if isinstance(child, Text):
                self.add_text(child.value)
            else:
                self.read(child)

    def add_text(self, value: str) -> None:
        for run in _RUN.findall(self.layout.clean(value)):
            if run[0] in " \t\r\n":
                self.layout.part(" ")
            else:
                self.layout.add(run)
                self.in_word = run[-1].isalpha()

    def choose(self, node: Node) -> None:
        readings = [reading for reading in node.elements() if reading.tag != "note"]
        preferred = (one for tag in _PREFERRED for one in readings if one.tag == tag)
        if chosen := next(preferred, readings[0] if readings else None):
            if chosen.tag == "corr" or (node.tag == "app" and readings[1:]):
                self.counts["corr" if chosen.tag == "corr" else "rdg"] += 1
            self.read(chosen)

    def break_word(self, *, is_broken: bool) -> None:
        """A word that goes on over the page needs the hyphen that TEI leaves out."""
        if is_broken:
            self.layout.glue()
            self.layout.add("-")
        self.in_word = False

    def add_break(self, node: Node) -> None:
        is_page, is_in_word = node.tag in ("pb", "surface"), node.get("break") == "no"
        if is_in_word and self.in_word and not is_page:
            self.layout.glue()
            return
        self.break_word(is_broken=is_in_word and self.in_word)
        self.layout.part("\n")
        if is_page:
            self.layout.new_page(node.get("n"))
