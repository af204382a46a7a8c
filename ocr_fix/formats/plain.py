"""Plain text, as people and libraries save it."""

import re

from ocr_fix.formats.document import Document, place
from ocr_fix.furniture import LOST_TEXT

_GALLICA = re.compile(r"\s*(?:Rappel de votre demande|Reminder of your request)")
_GALLICA_LAST_LINE = re.compile(
    r"(?:Le texte affiché peut comporter|The text displayed may contain)[^%]{0,600}%\.?\s*"
)
_GALLICA_FIELDS = re.compile(r"(?:\s*(?:[^\n:]{1,40}:[^\n]*|(?:Vues|Views) \d[^\n]*)\n)+\s*")
_CHAPTER_BANNER = re.compile(r"‹ [^\n]{0,400}Chapitre \d+ sur \d+ ·[^\n]*\n\s*")
_DOUBLE_SPACE = re.compile(r"(?<=\S)  (?=\S)")
LONGEST_HEADER = 20_000


def read_plain(text: str, kind: str, warnings: tuple[str, ...]) -> Document:
    """Set a library's header apart from the book."""
    if _GALLICA.match(text):
        kind = "gallica"
        header = _GALLICA_LAST_LINE.search(text, 0, LONGEST_HEADER)
        header = header or _GALLICA_FIELDS.match(text, 0, LONGEST_HEADER)
    else:
        header = _CHAPTER_BANNER.match(text)
    start = header.end() if header else 0
    if gaps := list(LOST_TEXT.finditer(text)):
        first = f"{place(text, gaps[0].start())}: {gaps[0][0]}"
        warnings += (f"{first} stands for text that the library left out ({len(gaps)} in all)",)
    return Document(_single_spaced(text[start:]), kind, warnings, text[:start])


def _single_spaced(text: str) -> str:
    """The Internet Archive puts two spaces after every word."""
    closed, doubled = _DOUBLE_SPACE.subn(" ", text)
    return closed if doubled > 10 and doubled > 0.6 * closed.count(" ") else text
