"""The visible text of a web page, with the shape that its tags and classes give it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import partial

from ocr_fix.formats.about import about_web_page
from ocr_fix.formats.inline_text import take_fraction
from ocr_fix.formats.list_numbers import item_labels
from ocr_fix.formats.marked_text import Layout
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.prose import Prose
from ocr_fix.formats.tables import is_layout, read_table
from ocr_fix.formats.web_notes import Notes
from ocr_fix.formats.web_roles import BLOCK_TAGS, HEADING_TAGS, Role
from ocr_fix.formats.web_tree import PAGE_BREAK, WebTree

_LONGEST_HEADING = 150
_LONGEST_CAPTION = 600
_LISTS = ("ul", "ol", "dl", "table", "nav")
_NARROW = re.compile(r"(?<![\w-])(?:width|height)\s*:\s*(?:[01]?\.\d+|[01])r?e[mx]")
_LINE_ENDS = re.compile(r"(?:\r\n?|\n)\s*")


def read_web_page(root: Node, layout: Layout) -> None:
    tree = WebTree(root)
    layout.marks_paragraphs = True
    layout.about = about_web_page(tree.head, layout.clean)
    reader = _Reader(tree, layout)
    reader.read(root)
    reader.prose.finish()
    left_out = {
        "images": tree.images - reader.letters_in_images,
        "passages marked as deleted": tree.deleted,
        "hidden passages": tree.hidden,
    }
    layout.warnings += [
        f"the page's {what} were not read ({n} in all)" for what, n in left_out.items() if n
    ]


class _Reader:
    def __init__(self, tree: WebTree, layout: Layout) -> None:
        self.tree, self.layout = tree, layout
        self.prose = Prose(layout)
        self.notes = Notes(tree)
        self.lists_of_links = tree.lists_of_links(filter(self.notes.leads_elsewhere, tree.links))
        self.labels: dict[Node, str] = {}
        self.letters_in_images = 0
        self.in_pre = False
        self.last_break = -1
        """Where the text had got to at the last <br>."""

    def read(self, node: Node | Text) -> None:
        prose = self.prose
        if isinstance(node, Text):
            self.add_text(node.value)
            return
        look = self.tree.looks.of(node)
        if node.tag == PAGE_BREAK:
            prose.due.append(partial(self.layout.new_page, node.get("n")))
        elif node.tag == "br":
            self.add_line_break()
        elif node.tag == "img":
            self.add_image(node)
        elif mark := self.notes.marks.get(node):
            prose.add_mark(mark.label, mark.key)
        elif node in self.notes.bodies or self.is_note(node, look.role):
            self.add_note(node, look.role)
        else:
            styles, prose.styles = prose.styles, look.emphasis.over(prose.styles)
            if node.tag in BLOCK_TAGS:
                self.read_block(node, look.role)
            else:
                prose.part("\n" * look.is_line)
                self.read_inside(node)
                prose.part("\n" * look.is_line)
            prose.styles = styles

    def read_inside(self, node: Node) -> None:
        for at, child in enumerate(node.children):
            if isinstance(child, Text):
                self.add_text(child.value)
                continue
            fraction = None
            if child.tag not in BLOCK_TAGS and child not in self.notes.marks:
                is_raised = "superscript" in self.tree.looks.of(child).emphasis.on
                fraction = take_fraction(node.children, at, is_raised=is_raised)
            if fraction:
                self.prose.add_fraction(*fraction)
            else:
                self.read(child)

    def read_block(self, node: Node, role: Role) -> None:
        prose = self.prose
        if prose.in_cell and not role and node.tag in ("td", "th"):  # the commonest by far
            prose.part(" ")
            self.read_inside(node)
            return
        if role == "figure" and not node.is_read and _is_figure(node):
            prose.outside_block(partial(self.read_figure, node))
            return
        if node.tag in ("ol", "ul"):
            self.labels |= item_labels(node, self.tree.looks)
        was_in_pre, self.in_pre = self.in_pre, self.in_pre or node.tag == "pre"
        is_table = node.tag == "table" and not prose.in_cell and not is_layout(node)
        with self.block(node, role):
            if is_table:
                for caption in node.elements("caption"):
                    self.read(caption)
                read_table(_rows(node), prose, self.read)
            else:
                self.read_inside(node)
        self.in_pre = was_in_pre

    def block(self, node: Node, role: Role) -> AbstractContextManager[object]:
        prose, tag = self.prose, node.tag
        if role == "wrapper":
            return prose.block(role)
        if node in self.lists_of_links or (role == "contents" and self.is_contents(node)):
            return prose.block("contents")
        if tag in HEADING_TAGS:
            return prose.block("heading", level=int(tag[1]))
        if tag == "li":
            return prose.block("item", label=self.labels.pop(node, ""))
        if role == "matter" and tag in ("div", "section", "body"):
            return prose.matter()
        if role == "caption" and prose.wants_caption:
            return prose.caption()
        if role == "heading" and tag in ("p", "div") and _is_heading(node):
            level = node.get("aria-level")
            return prose.block("heading", level=int(level) if level in list("123456") else 0)
        if role == "stanza" or (role == "poem" and not self.has_stanzas(node)):
            return prose.block("paragraph", is_verse=True)
        return prose.block("paragraph") if tag == "p" else prose.division()

    def is_contents(self, node: Node) -> bool:
        """A site may give the name "contents" to the box that holds the whole page."""
        if node.tag in (*HEADING_TAGS, "li", "td", "th", "tr"):
            return False
        is_sure = node.tag in _LISTS or node.get("role") or node.get("epub:type")
        return bool(is_sure) or 2 * len(node.text()) < self.tree.letters

    def has_stanzas(self, poem: Node) -> bool:
        has_lines = any(any(inner.find("br")) for inner in poem.elements("p", "div"))
        return has_lines or any(self.tree.looks.of(x).role == "stanza" for x in poem.walk())

    def is_note(self, node: Node, role: Role) -> bool:
        """By its class alone. Some pages give the same class to the mark, or to a list of notes."""
        if role not in ("note", "side-note") or node.tag in ("a", "sup", "hr"):
            return False
        holds_others = any(x in self.notes.bodies or x in self.notes.marks for x in node.walk())
        return not holds_others and len(node.text().strip()) > 4

    def add_note(self, node: Node, role: Role) -> None:
        key, label = self.notes.cleared(node)
        is_inline = node.tag not in BLOCK_TAGS and self.prose.in_block
        if is_inline and role == "note" and node not in self.notes.bodies:
            key = key or f"note-{node.start}"
            self.prose.add_mark(label or "*", key)
        self.prose.outside_block(partial(self.read_note, node, key, label))

    def read_note(self, node: Node, key: str, label: str) -> None:
        with self.prose.block("note", key=key, label=label and f"[{label}]"):
            self.read_inside(node)

    def read_figure(self, node: Node) -> None:
        self.prose.divide()
        for inner in node.walk():
            inner.is_read = True
            if inner.tag == "img":
                self.prose.add_figure(inner.get("src"))
        with self.prose.caption():
            self.read_inside(node)

    def add_image(self, image: Node) -> None:
        if sign := _sign(image, self.layout):
            self.letters_in_images += 1
            self.prose.add(sign)
        elif not image.is_read and not _is_ornament(image):
            self.prose.outside_block(partial(self.prose.add_figure, image.get("src")))

    def add_line_break(self) -> None:
        """Two in a row end a paragraph."""
        if self.last_break == self.layout.end:
            self.prose.divide()
        self.prose.part("\n")
        self.last_break = self.layout.end

    def add_text(self, value: str) -> None:
        if not self.in_pre:
            self.prose.add_text(value)
            return
        done = 0
        for end in _LINE_ENDS.finditer(value):
            self.prose.add_text(value[done : end.start()])
            self.prose.part("\n")
            if max(end[0].count("\n"), end[0].count("\r")) > 1:
                self.prose.divide()
            done = end.end()
        self.prose.add_text(value[done:])


def _rows(table: Node) -> Iterator[Node | Text]:
    groups = [x for x in table.children if not (isinstance(x, Node) and x.tag == "caption")]
    for part in sorted(groups, key=lambda x: isinstance(x, Node) and x.tag == "tfoot"):
        if isinstance(part, Node) and part.tag not in ("tr", "td", "th") and part.elements("tr"):
            yield from part.children
        else:
            yield part


def _is_heading(node: Node) -> bool:
    is_one_block = not any(node.find(*BLOCK_TAGS))
    return is_one_block and len(" ".join(node.text().split())) <= _LONGEST_HEADING


def _is_figure(node: Node) -> bool:
    """Whether it is pictures with a caption, and not prose or a table that has a picture in it."""
    images = list(node.find("img"))
    if not images or any(len(x.get("alt")) == 1 for x in images) or any(node.find("table")):
        return False
    return node.tag == "figure" or len(" ".join(node.text().split())) <= _LONGEST_CAPTION


def _sign(image: Node, layout: Layout) -> str:
    """The initial letter or the suit that an image stands for, if it does."""
    alt = layout.clean(image.get("alt")).strip()
    is_sign = len(alt) == 1 and (alt.isupper() or unicodedata.category(alt) in ("So", "No"))
    return alt if is_sign else ""


def _is_ornament(image: Node) -> bool:
    """A brace, a rule or a spacer is no wider, or no higher, than a letter."""
    sides = (image.get(side).removesuffix("px") for side in ("width", "height"))
    is_thin = any(side.isdecimal() and len(side) < 3 and int(side) < 16 for side in sides)
    return is_thin or bool(_NARROW.search(image.get("style")))
