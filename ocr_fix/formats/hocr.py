"""hOCR, and the visible text of any other web page."""

import re

from ocr_fix.formats.layout import Layout, composed
from ocr_fix.formats.markup import Node, Text

_WORDS = {"ocrx_word", "ocr_word"}
_LINES = {"ocr_line", "ocrx_line", "ocr_header", "ocr_footer", "ocr_caption", "ocr_textfloat"}
_BLOCKS = {"ocr_par", "ocr_carea", "ocr_column", "ocrx_block"}
_BLOCK_TAG = re.compile(r"p|div|h[1-6r]|pre|table|[uod]l|blockquote|section|article")
_LINE_TAGS = {"br", "li", "tr", "dt", "dd"}
_UNSEEN_TAGS = {"title", "script", "style", "del", "template", "noscript", "nav"}
"""hOCR puts the first reading of a doubtful word in <ins>, and the others in <del>."""
_OTHER_READINGS = ("lstm_choices", "timestep", "choice_", "symbol_")
"""The ids of what Tesseract adds to a word when asked for every choice."""
_RUN = re.compile(r"(?:[^\s]|\xa0)+(?: (?:[^\s]|\xa0)+)*|\s+")


def is_hocr(root: Node) -> bool:
    known = {"ocr_page"} | _WORDS | {"ocr_line", "ocrx_line"}
    return any(known.intersection(node.get("class").split()) for node in root.walk())


def read_hocr(node: Node, layout: Layout, inside: str = "") -> None:
    """Add an element's text. `inside` is "word", "line" or "pre", where that matters."""
    classes = set(node.get("class").split())
    if node.tag in _UNSEEN_TAGS or (inside and node.get("id").startswith(_OTHER_READINGS)):
        return
    gap = ""
    if "ocr_page" in classes:
        layout.new_page()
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
    for child in node.children:
        if isinstance(child, Node):
            read_hocr(child, layout, inside)
        elif inside != "word" or not child.value.isspace():
            _add(child, layout, keeps_lines=inside == "pre")
    layout.part(gap)


def _add(text: Text, layout: Layout, *, keeps_lines: bool) -> None:
    for run in _RUN.findall(composed(text.value)):
        if not run.isspace():
            layout.add(run, text)
        else:
            layout.part(("\n" * min(run.count("\n"), 2) if keeps_lines else "") or " ")
