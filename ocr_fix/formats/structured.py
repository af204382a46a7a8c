"""Tell the formats of markup apart, and hand each to its reader."""

import re

from ocr_fix.formats.alto import read_alto
from ocr_fix.formats.document import InputError
from ocr_fix.formats.hocr import is_hocr, read_hocr
from ocr_fix.formats.layout import Layout
from ocr_fix.formats.markup import parse_html, parse_xml
from ocr_fix.formats.pagexml import read_page

_PROLOGUE = r"(?:\s|\ufeff|<\?[^>]*>|<!--(?s:.*?)-->)*+"
_HTML = re.compile(
    _PROLOGUE + r"""(?:<!doctype\s+html|<html[\s>]|<(?:head|body)>|<\w+\s[^>]*class=["']?ocrx?_)""",
    re.IGNORECASE,
)
_XML = re.compile(
    r"[\s\ufeff]*<\?xml\s|"
    + _PROLOGUE
    + r"<(?:!DOCTYPE\s|(?:[\w.-]+:)?(?:alto|PcGts)\b|[\w:.-]+\s[^>]*xmlns)"
)
_XML_READERS = {"alto": ("alto", read_alto), "PcGts": ("page", read_page)}


class UnknownMarkup(InputError):
    """Sound XML of another kind, such as the METS file in a folder of pages."""


def is_markup(start: str) -> bool:
    """A stray ``<`` or tag at the start of a text does not make it markup."""
    return bool(_HTML.match(start) or _XML.match(start))


def read_markup(source: str, name: str, *, keep_ties: bool = False) -> tuple[str, Layout]:
    """The name of the format, and its text."""
    layout = Layout(source, keep_ties=keep_ties)
    if _HTML.match(source):
        root = parse_html(source, name)
        read_hocr(root, layout)
        return "hocr" if is_hocr(root) else "html", layout
    root = parse_xml(source, name)
    if root.tag not in _XML_READERS:
        raise UnknownMarkup(
            f"{name}: XML whose root is <{root.tag}>, which is not ALTO, PAGE or hOCR"
        )
    kind, reader = _XML_READERS[root.tag]
    reader(root, layout)
    return kind, layout
