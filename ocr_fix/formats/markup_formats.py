"""Tell the formats of markup apart, and hand each to its reader."""

import re
from collections.abc import Iterator
from textwrap import shorten

from ocr_fix.blocks import GAP
from ocr_fix.formats.alto import read_alto
from ocr_fix.formats.document import InputError, check_pages, place
from ocr_fix.formats.encoding import GARBLED
from ocr_fix.formats.hocr import is_hocr, read_hocr
from ocr_fix.formats.internet_archive import read_abbyy, read_djvu
from ocr_fix.formats.marked_text import Layout
from ocr_fix.formats.markup_tree import TEI_ROOTS, Node, Text, parse_html, parse_xml
from ocr_fix.formats.pagexml import read_page
from ocr_fix.formats.tei import read_tei
from ocr_fix.formats.web_page import read_web_page

WRITABLE = ("alto", "page", "hocr")
_PROLOGUE = r"(?:\s|\ufeff|ï»¿|<\?[^>]*>|<!--(?s:.*?)-->)*+"
_HTML = re.compile(
    _PROLOGUE + r"""(?:<!doctype\s+html|<html[\s>]|<(?:head|body)>|<\w+\s[^>]*class=["']?ocrx?_)""",
    re.IGNORECASE,
)
_XML = re.compile(
    r"[\s\ufeffï»¿]*<\?xml\s|"
    + _PROLOGUE
    + r"<(?:!DOCTYPE\s|(?:[\w.-]+:)?(?:alto|PcGts|TEI|teiCorpus|DjVuXML)\b|[\w:.-]+\s[^>]*xmlns"
    + r"|document\b[^>]*>\s*<(?:page|documentData)\b)"
)
_XML_READERS = {
    "alto": ("alto", read_alto),
    "PcGts": ("page", read_page),
    "DjVuXML": ("djvu", read_djvu),
    "document": ("abbyy", read_abbyy),
    **dict.fromkeys(TEI_ROOTS, ("tei", read_tei)),
}
_ABOUT_THE_FILE = {
    *("Description", "Styles", "Tags", "Metadata", "UserDefined"),
    *("teiHeader", "HEAD", "documentData"),
}


class UnknownMarkup(InputError):
    """Sound XML of another kind, such as the METS file in a folder of pages."""


def is_markup(start: str) -> bool:
    """A stray ``<`` or tag at the start of a text does not make it markup."""
    return bool(_HTML.match(start) or _XML.match(start))


def read_markup(
    source: str, name: str, *, keep_ties: bool = False, keep_boxes: bool = False
) -> tuple[str, Layout]:
    """The name of the format, and its text."""
    layout = Layout(source, keep_ties=keep_ties, keep_boxes=keep_boxes)
    if _HTML.match(source):
        root = parse_html(source, name)
        is_boxed = "ocr" in source and is_hocr(root)
        kind, reader = ("hocr", read_hocr) if is_boxed else ("html", read_web_page)
        reader(root, layout)
    else:
        root = parse_xml(source, name)
        if root.tag not in _XML_READERS or (root.tag == "document" and not root.elements("page")):
            raise UnknownMarkup(
                f"{name}: XML whose root is <{root.tag}>, "
                "which is not ALTO, PAGE, hOCR, TEI, DjVu or ABBYY"
            )
        kind, reader = _XML_READERS[root.tag]
        reader(root, layout)
        _account_for(root, layout)
    layout.finish()
    check_pages(name, layout.pages)
    if layout.gaps:
        layout.warnings.append(f"{GAP} marks what the file gives as unread ({layout.gaps} in all)")
    if layout.is_garbled:
        layout.warnings.append(GARBLED)
    return kind, layout


def _account_for(root: Node, layout: Layout) -> None:
    """Whatever a reader did not expect, no text is passed over in silence."""
    if unread := list(_unread(root)):
        node, words = unread[0]
        layout.warnings.append(
            f"{place(layout.source, node.start)}: the text of <{node.tag}> was not read: "
            f"{shorten(words[:200], 50, placeholder='…')!r}"
            + f", nor that of {len(unread) - 1} more elements"
            * (len(unread) > 1)
        )


def _unread(node: Node) -> Iterator[tuple[Node, str]]:
    if node.is_read or node.tag in _ABOUT_THE_FILE:
        return
    own = (child.value for child in node.children if isinstance(child, Text))
    if words := "".join([node.get("CONTENT"), *own]).strip():
        yield node, words
    for child in node.elements():
        yield from _unread(child)
