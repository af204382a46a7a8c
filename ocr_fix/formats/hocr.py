"""hOCR: a web page whose classes mark the pages, lines and words that an engine found."""

import html
import re

from ocr_fix.blocks import BlockKind
from ocr_fix.formats.marked_text import Layout
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.regions import add_illustration
from ocr_fix.formats.scans import Box, BoxedLine, BoxedWord, line_of
from ocr_fix.formats.styles import emphasis

_WORDS = {"ocrx_word", "ocr_word"}
_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"}
_BLOCKS = {"ocr_par", "ocr_carea", "ocr_column", "ocrx_block"}
_UNREAD = {"ocr_glyph", "ocr_glyphs"}
_PICTURES = {"ocr_photo", "ocr_image", "ocr_linedrawing"}
_REGIONS: dict[str, BlockKind] = {
    **dict.fromkeys(["ocr_title", "h1", "h2", "h3", "h4", "h5", "h6"], "heading"),
    **dict.fromkeys(["ocr_table", "table"], "table"),
    **dict.fromkeys(["ocr_footnote", "ocrx_footnote"], "note"),
    "ocr_caption": "figure",
}
_EMPHASES = {tag: emphasis([tag]).on for tag in ("i", "em", "b", "strong", "sup")}
_BLOCK_TAG = re.compile(r"p|div|h[1-6r]|pre|table|[uod]l|blockquote|section|article")
_LINE_TAGS = {"br", "li", "tr", "dt", "dd"}
_UNSEEN_TAGS = {"title", "script", "style", "del", "template", "noscript", "nav"}
"""hOCR puts the first reading of a doubtful word in <ins>, and the others in <del>."""
_OTHER_READINGS = ("lstm_choices", "timestep", "choice_", "symbol_")
"""The ids of what Tesseract adds to a word when asked for every choice."""
_RUN = re.compile(r"\S++(?:[ \xa0]\S++)*|\s+")
_PAGE_NUMBER = re.compile(r"""\blpageno\s+["']?([^;"']*)""")
_BOX = re.compile(r"\bbbox" + r"\s+(-?\d{1,9}(?:\.\d+)?)" * 4)
_IMAGE = re.compile(r"""\b(?:image|file)\s+(?:"([^"]*)"|'([^']*)'|([^;]*))""")


def is_hocr(root: Node) -> bool:
    known = {"ocr_page"} | _WORDS | {"ocr_line", "ocrx_line"}
    return any(known.intersection(node.get("class").split()) for node in root.walk())


def read_hocr(root: Node, layout: Layout) -> None:
    _read(root, layout, "")


def _read(node: Node, layout: Layout, inside: str) -> None:
    """Add an element's text. `inside` is "word", "line", "capital" or "pre", if that matters."""
    classes = set(node.get("class").split())
    if node.tag in _UNSEEN_TAGS or (inside and node.get("id").startswith(_OTHER_READINGS)):
        return
    if classes & _PICTURES and not inside and not layout.in_region:
        add_illustration(layout, _box(node, layout))
    if node.tag == "img":
        _add_image(node, layout, is_text=inside not in ("", "pre") or bool(classes & _UNREAD))
    elif "ocr_dropcap" in classes:
        _read_box(node, classes, layout, "capital")
        layout.glue()
    elif "ocr_pageno" in classes:
        with layout.zone("page-number"):
            _read_children(node, layout, inside)
    elif node.tag in _EMPHASES:
        styles, layout.styles = layout.styles, layout.styles | _EMPHASES[node.tag]
        _read_box(node, classes, layout, inside)
        layout.styles = styles
    elif inside != "line" and (kind := _region(node, classes)):
        with layout.region(kind, int(node.tag[1]) if re.fullmatch("h[1-6]", node.tag) else 0):
            _read_box(node, classes, layout, inside)
    else:
        _read_box(node, classes, layout, inside)
        if classes & _UNREAD and not node.text().strip() and not any(node.find("img")):
            layout.add_gap()


def _region(node: Node, classes: set[str]) -> BlockKind | None:
    """Tesseract marks a caption line by line, so a paragraph of such lines is one caption."""
    if "ocr_par" in classes and {x.get("class") for x in node.elements()} == {"ocr_caption"}:
        return "figure"
    return next((_REGIONS[name] for name in (node.tag, *sorted(classes)) if name in _REGIONS), None)


def _add_image(image: Node, layout: Layout, *, is_text: bool) -> None:
    """An image in a line stands for letters, which its `alt` may give."""
    letters = layout.clean(image.get("alt")).strip()
    is_capital = len(letters) == 1 and letters.isupper()
    if letters and (is_text or is_capital):
        layout.add(" ".join(letters.split()), is_fixed=True)
    elif is_text:
        layout.add_gap()


def _read_box(node: Node, classes: set[str], layout: Layout, inside: str) -> None:
    gap = ""
    if "ocr_page" in classes:
        number = _PAGE_NUMBER.search(_title(node, layout))
        layout.new_page(number[1] if number else "")
        named = _IMAGE.search(_title(node, layout))
        layout.new_scan(_box(node, layout), "".join(named.groups("")).strip() if named else "")
    elif classes & _WORDS:
        gap, inside = " ", "word"
    elif classes & _LINES:
        gap, inside = "\n", "line"
    elif classes & _BLOCKS or _BLOCK_TAG.fullmatch(node.tag):
        gap, inside = "\n\n", "pre" if node.tag == "pre" else inside
    elif node.tag in _LINE_TAGS:
        gap = "\n"
    elif node.tag in ("td", "th"):
        gap = " "
    layout.part(gap)
    lines = layout.scans[-1].lines if layout.scans else None
    before, mark = len(lines or ()), layout.mark()
    _read_children(node, layout, inside)
    if lines is not None and classes & (_WORDS | _LINES):
        lines[before:] = _boxed(layout.since(mark), _box(node, layout), lines[before:])
    layout.part(gap)


def _boxed(text: str, box: Box | None, inner: list[BoxedLine]) -> list[BoxedLine]:
    """A word stands as a line, until the line that holds it gathers it in."""
    words = [word for part in inner for word in part.words or [BoxedWord(part.text, part.box)]]
    if box and text:
        return [BoxedLine(text, box, words)]
    return [line_of(words)] if words else []


def _title(node: Node, layout: Layout) -> str:
    return html.unescape(node.written("title", layout.source))


def _box(node: Node, layout: Layout) -> Box | None:
    found = _BOX.search(_title(node, layout))
    return Box(*map(float, found.groups())) if found else None


def _read_children(node: Node, layout: Layout, inside: str) -> None:
    for child in node.children:
        if isinstance(child, Node):
            _read(child, layout, inside)
        elif inside != "word" or not child.value.isspace():
            _add(child, layout, keeps_lines=inside == "pre")


def _add(text: Text, layout: Layout, *, keeps_lines: bool) -> None:
    for run in _RUN.findall(layout.clean(text.value).replace("\ufeff", "")):
        if not run.isspace():
            layout.add(run, text)
        else:
            layout.part(("\n" * min(run.count("\n"), 2) if keeps_lines else "") or " ")
