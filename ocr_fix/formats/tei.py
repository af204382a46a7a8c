"""TEI: the text as its editors corrected it, in the spelling of the book, page by page."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial

from ocr_fix.formats.about import about_tei
from ocr_fix.formats.document import listed
from ocr_fix.formats.inline_text import take_fraction, take_label
from ocr_fix.formats.marked_text import Layout
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.prose import Prose
from ocr_fix.formats.scans import Scan
from ocr_fix.formats.tables import is_layout, read_table
from ocr_fix.formats.tei_facsimile import Facsimile
from ocr_fix.formats.tei_index import TeiIndex, name_of
from ocr_fix.formats.zones import zone_of

_GAPS = {
    **dict.fromkeys(["label", "space"], " "),
    **dict.fromkeys(["l", "line", "speaker", "addrLine", "signed"], "\n"),
}
_DIV = re.compile(r"div\d?")
_BLOCK = re.compile(
    r"div\d?|p|ab|head|lg|list|item|table|row|cell|sp|zone|text|front|body|back|titlePart"
    r"|floatingText|docImprint|byline|opener|closer|salute|dateline|trailer|argument|epigraph"
    r"|entry(?:Free)?|titlePage|figure"
)
_CONTENTS = re.compile(r"(?:tableof)?contents|toc|index|tabledesmati.?res")
_MATTER = re.compile(
    r"pr.?face|foreword|introduction|dedication|d.?dicace|tothereader|avantpropos|avertissement"
    r"|(?:half)?titlepage|halftitle|frontispiece|colophon|errata|imprimatur|licen[cs]e|privil.?ge"
    r"|approbation|acknowledge?ments?|(?:publishers)?advertisements?|encomium"
)
_VOLUMES = ("book", "volume", "part")
_PREFERRED = ("corr", "orig", "abbr", "lem")
"""Of the readings in a <choice> or an <app>. Failing these, the first is taken."""
_NOT_THE_BOOKS = {
    *("figDesc", "desc", "certainty", "interp", "interpGrp", "index", "teiHeader"),
    *("listWit", "witDetail", "wit", "binaryObject"),
}
_REMARKS = {
    "corr": "the file's own corrections were read in place of what they correct",
    "supplied": "words that its editor supplied are in square brackets",
    "del": "passages marked as deleted were left out",
    "rdg": "the variants of other witnesses were left out",
    "comment": "its editor's notes were left out",
    "note": "notes are set after their paragraphs, and may be the author's or an editor's",
}


def read_tei(root: Node, layout: Layout) -> None:
    reader = _Reader(root, layout)
    layout.about = about_tei(root, layout.clean)
    texts = [text for text in root.find("text", "teiHeader") if text.tag == "text"]
    transcripts = list(root.find("sourceDoc"))
    for node in transcripts:
        node.is_read = True  # beside a <text>, it is the same again, line by line
    layout.marks_paragraphs = any(text.text().strip() for text in texts)
    for node in texts if layout.marks_paragraphs else transcripts:
        node.is_read = True
        reader.read(node)
    reader.prose.finish()
    reader.facsimile.end_line()
    layout.warnings += [f"{_REMARKS[what]} ({n} in all)" for what, n in reader.counts.items()]
    if includes := reader.index.includes:
        layout.warnings.append(f"the files that it includes were not read: {listed(includes)}")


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


def _type(node: Node) -> str:
    return re.sub(r"[\W_]", "", node.get("type").lower())


def _one_form(node: Node) -> list[Node | Text]:
    """The children of an <abbr> or an <expan>, less the other form if it holds that too."""
    other = "expan" if node.tag == "abbr" else "abbr"
    own = [x for x in node.children if isinstance(x, Text) or x.tag != other]
    is_whole = Node("", {}, 0, own).text().strip() and not node.elements("ex")
    return own if is_whole else node.children


def _joined_to_labels(whole: Node) -> list[Node | Text]:
    """A list's children, with each <label> moved into the item that it stands before."""
    children: list[Node | Text] = []
    label_at = None
    for child in whole.children:
        if isinstance(child, Node) and child.tag == "item" and label_at is not None:
            child.children[:0] = children[label_at:]
            del children[label_at:]
            label_at = None
        elif isinstance(child, Node) and child.tag == "label":
            label_at = len(children)
        children.append(child)
    return children


class _Reader:
    def __init__(self, root: Node, layout: Layout) -> None:
        self.layout = layout
        self.prose = Prose(layout)
        self.index = TeiIndex(root)
        self.facsimile = Facsimile(root, layout)
        self.counts: Counter[str] = Counter()
        self.before_breaks: set[Node] = set()
        self.divisions: list[str] = []
        """The types of the divs that are open, and of the inset texts."""
        self.heading_level = 1
        self.in_word = False
        """The last thing read was part of a word."""

    def read(self, node: Node | Text) -> None:
        if isinstance(node, Text):
            self.add_text(node.value)
            return
        prose, tag = self.prose, node.tag
        if node in self.index.marks:
            self.add_mark(node, self.index.marks[node])
        elif tag in ("choice", "app", "rdgGrp"):
            self.choose(node)
        elif tag in ("pb", "surface", "lb", "cb"):
            self.add_break(node)
            self.read_inside(node)
        elif tag == "fw":
            is_in_word = node in self.before_breaks or prose.out.is_glued
            self.break_word(is_broken=self.in_word and is_in_word)
            prose.outside_row(partial(self.read_furniture, node))
        elif tag == "note":
            self.add_note(node)
        elif tag in ("figure", "graphic") and not (node.is_read or any(node.find("table"))):
            if self.layout.marks_paragraphs:  # in a transcription, a graphic is the page itself
                prose.outside_block(partial(self.read_figure, node))
        elif tag in ("del", "listApp"):
            self.counts["del" if tag == "del" else "rdg"] += len(node.elements("app")) or 1
        elif tag == "back" and self.index.is_export:
            self.layout.warnings.append("its editor's translation and commentary were left out")
        elif tag == "gap":
            prose.add_gap()
        elif tag == "supplied":
            self.counts[tag] += 1
            prose.add("[")
            self.read_inside(node)
            prose.add("]")
        elif tag == "g" and "EOL" in node.get("ref"):
            prose.out.glue()  # the Text Creation Partnership's mark for a broken word
        elif tag == "g" and node.get("ref") and not node.text():
            self.add_glyph(node)
        elif tag not in _NOT_THE_BOOKS:
            styles = prose.styles
            prose.styles = self.index.emphasis(node).over(styles)
            if _BLOCK.fullmatch(tag):
                self.read_block(node)
            else:
                gap = _GAPS.get(tag, "")
                is_line = gap == "\n" or not self.facsimile.in_line
                has_zone = is_line and self.facsimile.begin_line(node)
                prose.part(gap)
                self.read_inside(node)
                prose.part(gap)
                if has_zone:
                    self.facsimile.end_line()
            prose.styles = styles

    def read_block(self, node: Node) -> None:
        tag, level = node.tag, self.heading_level
        is_division = tag == "floatingText" or bool(_DIV.fullmatch(tag))
        self.facsimile.begin_line(node)
        with self.block(node):
            if is_division:
                self.divisions.append(tag if tag == "floatingText" else _type(node))
                self.heading_level = len(self.divisions)
            elif tag not in ("text", "body", "front", "back"):
                self.heading_level = len(self.divisions) + 1
            if tag == "list":
                node.children = _joined_to_labels(node)
            if tag == "table" and not self.prose.in_cell and not is_layout(node):
                heads = node.elements("head")
                for head in heads:
                    self.read(head)
                rows = (x for x in node.children if isinstance(x, Text) or x.tag != "head")
                read_table(rows, self.prose, self.read)
            else:
                self.read_inside(node)
            self.facsimile.end_line()
        self.heading_level, self.in_word = level, False
        if is_division:
            self.divisions.pop()

    def block(self, node: Node) -> AbstractContextManager[object]:
        prose, tag = self.prose, node.tag
        is_div = bool(_DIV.fullmatch(tag))
        if (is_div or tag in ("list", "table")) and _CONTENTS.fullmatch(_type(node)):
            return prose.block("contents")
        # A chapter's own introduction is part of the chapter.
        is_matter = tag in ("front", "back", "titlePage") or (
            is_div and _MATTER.fullmatch(_type(node))
        )
        if is_matter and all(kind in _VOLUMES for kind in self.divisions):
            return prose.matter()
        if tag == "head":
            return prose.block("heading", level=self.heading_level)
        if tag == "item":
            return prose.block("item", label=_number(node))
        if tag == "lg" and not node.elements("lg"):
            return prose.block("paragraph", is_verse=True)
        return prose.block("paragraph") if tag in ("p", "ab") else prose.division()

    def read_inside(self, node: Node) -> None:
        children = _one_form(node) if node.tag in ("abbr", "expan") else node.children
        self.before_breaks.update(_before_breaks(node))
        for at, child in enumerate(children):
            if isinstance(child, Text):
                self.add_text(child.value)
            elif child.tag == "hi" and (
                fraction := take_fraction(
                    children, at, is_raised="superscript" in self.index.emphasis(child).on
                )
            ):
                self.prose.add_fraction(*fraction)
            else:
                self.read(child)

    def add_text(self, value: str) -> None:
        self.prose.add_text(value)
        self.facsimile.add(value)
        if words := value.rstrip():
            self.in_word = words[-1].isalpha() or "\u0300" <= words[-1] <= "\u036f"

    def add_glyph(self, node: Node) -> None:
        if character := self.index.character(node):
            self.add_text(character)
        else:
            self.prose.add_gap()

    def read_furniture(self, node: Node) -> None:
        zone = zone_of([node.get("type")])
        with self.prose.furniture("running-head" if zone == "text" or zone == "capital" else zone):
            self.read_inside(node)
        self.in_word = False

    def read_figure(self, node: Node) -> None:
        self.prose.divide()
        parts = [x for x in node.walk() if x.tag in ("figure", "graphic")]
        for part in parts:
            part.is_read = True
        graphics = [x for x in parts if x.tag == "graphic"]
        for name in [x.get("url") for x in graphics] or [node.get("url")]:
            self.prose.add_figure(name)
        with self.prose.caption():
            self.read_inside(node)

    def add_mark(self, mark: Node, note: Node) -> None:
        if mark.tag == "seg":
            self.read_inside(mark)
        if not self.index.is_editors(note):
            self.prose.add_mark(self.index.labels[note] or "*", _key(note))

    def add_note(self, node: Node) -> None:
        if self.index.is_editors(node):
            self.counts["comment"] += 1
            return
        self.counts["note"] += 1
        label = self.index.labels.get(node, node.get("n").strip("[]() "))
        is_marginal = re.search("marg|left|right|side", node.get("place") + node.get("type"))
        needs_mark = self.prose.in_block and not is_marginal and node not in self.index.labels
        if needs_mark:
            self.prose.add_mark(label or "*", _key(node))
        key = _key(node) if needs_mark or node in self.index.labels else ""
        self.prose.outside_block(partial(self.read_note, node, key, label))

    def read_note(self, node: Node, key: str, label: str) -> None:
        if label:
            take_label(node, label)
        with self.prose.block("note", key=key, label=label and f"[{''.join(label.split())}]"):
            self.read_inside(node)

    def choose(self, node: Node) -> None:
        readings = list(_readings(node))
        preferred = (one for tag in _PREFERRED for one in readings if one.tag == tag)
        if chosen := next(preferred, readings[0] if readings else None):
            if chosen.tag == "corr" or (node.tag == "app" and readings[1:]):
                self.counts["corr" if chosen.tag == "corr" else "rdg"] += 1
            self.read(chosen)

    def break_word(self, *, is_broken: bool) -> None:
        """A word that goes on over the page needs the hyphen that TEI leaves out."""
        if is_broken:
            self.prose.out.glue()
            if not self.prose.in_cell:
                self.prose.add("-")
        self.in_word = False

    def add_break(self, node: Node) -> None:
        if self.index.is_of_another_edition(node):
            return
        is_page = node.tag in ("pb", "surface")
        is_in_word = node.get("break") == "no" or self.prose.out.is_glued
        if not is_page:
            self.facsimile.end_line()
            self.facsimile.begin_line(node)
        if is_in_word and self.in_word and not is_page:
            self.prose.out.glue()
            return
        self.break_word(is_broken=is_in_word and self.in_word)
        self.prose.part("\n")
        if is_page:
            scan = self.facsimile.new_page(node)
            self.prose.outside_row(partial(self.turn_page, node.get("n"), scan))

    def turn_page(self, number: str, scan: Scan) -> None:
        self.layout.new_page(number)
        if self.layout.keep_boxes:
            scan.leaf = self.layout.pages - 1
            self.layout.scans.append(scan)


def _readings(node: Node) -> Iterator[Node]:
    for child in node.elements():
        if child.tag == "rdgGrp":
            yield from _readings(child)
        elif child.tag not in ("note", "wit", "witDetail"):
            yield child


def _key(note: Node) -> str:
    return name_of(note) or f"note-{note.start}"


def _number(item: Node) -> str:
    """An item's `n`, unless its text has a number already."""
    number = " ".join(item.get("n").split()).rstrip(".")
    if not number or item.elements("label"):
        return ""
    opening = item.text().lstrip().lstrip("([")
    is_typed = opening.startswith(number) and re.match(r"[.)\]](?!\d)", opening[len(number) :])
    return "" if is_typed else f"{number}." if number[-1].isalnum() else number
