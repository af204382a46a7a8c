"""PDF: the text layer of each page, or Tesseract's reading of a page whose scan has none."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from rapidfuzz import process
from rapidfuzz.fuzz import ratio

from ocr_fix.formats.document import (
    MAX_TEXT_BYTES,
    Document,
    InputError,
    Progress,
    check_size,
    listed,
)
from ocr_fix.formats.encoding import tidy
from ocr_fix.formats.pdfium import Page, Pdf
from ocr_fix.formats.scans import Box, OnScan, Scan
from ocr_fix.formats.tesseract import Reading, doubts, has_tesseract, how_to_install, recognize
from ocr_fix.formats.textlayer import boxed, single_layer, text_of
from ocr_fix.furniture import Furniture

LONGEST_STAMP = 400
FEWEST_LETTERS = 10
"""Tesseract finds a few in any engraving."""

_REMARKS = {
    "scanned": "no text layer on page {}: read by Tesseract",
    "unread": "page {} shows a picture with no text layer: not read, for want of Tesseract. "
    "{advice}",
    "doubled": "page {} has the same text twice in one place: read once",
    "commented": "the comments added to page {} were not read",
}


def read_pdf(
    data: bytes, name: str, language: str, progress: Progress, on_scan: OnScan | None = None
) -> Document:
    book, advice = _Book(name, language), how_to_install(language)
    size = 0
    with closing(Pdf(data, name)) as pdf:
        for number, page in enumerate(pdf.pages(with_views=bool(on_scan)), 1):
            book.add(page, number)
            if on_scan:
                on_scan(book.scan(page, number))
            size += len(book.texts[-1])
            check_size(name, size, MAX_TEXT_BYTES)
            progress(number / pdf.length)
    unread = book.remarks.get("unread", [])
    if len(unread) == pdf.length and all(len(text) <= LONGEST_STAMP for text in book.texts):
        fault = f"no text layer on page {listed(unread)}"
        raise InputError(f"{name}: {fault}, so it needs Tesseract. {advice}")
    warnings = [
        _REMARKS[what].format(listed(numbers), advice=advice)
        for what, numbers in book.remarks.items()
    ]
    if pdf.attachments:
        warnings.append(f"the files attached to it were not read ({pdf.attachments} in all)")
    text, damage = tidy("\f".join(book.texts), name)
    said = (*warnings, *doubts(book.readings), *damage)
    return Document(text, "pdf", said, furniture=tuple(book.stamps_in(text)))


class _Book:
    def __init__(self, name: str, language: str) -> None:
        self.name, self._language = name, language
        self.texts: list[str] = []
        self.readings: dict[int, Reading] = {}
        self.remarks: defaultdict[str, list[int]] = defaultdict(list)
        self._typed_on_scans: Counter[str] = Counter()

    def add(self, page: Page, number: int) -> None:
        lines = single_layer(page.lines)
        if lines != page.lines:
            self.remarks["doubled"].append(number)
        if page.has_comments:
            self.remarks["commented"].append(number)
        text = text_of(lines)
        if page.picture and not has_tesseract():
            self.remarks["unread"].append(number)
        elif page.picture:
            reading = recognize(page.picture, f"{self.name}, page {number}", self._language)
            if not lines or _shows_more(reading, text):
                self.remarks["scanned"].append(number)
                self.readings[number] = reading
                self._typed_on_scans.update(set(text.splitlines()))
                # What is typed on the page is kept too: only its recurring shows it to be a stamp.
                text = "\n".join(filter(None, [reading.text, _not_in(reading.text, text)]))
            elif reading.is_poor and len(reading.text) > len(text) + LONGEST_STAMP:
                self.readings[number] = reading
        self.texts.append(text)

    def scan(self, page: Page, number: int) -> Scan:
        """Of the page that was last added, with the boxes of whichever text was taken."""
        scan = Scan(leaf=number - 1, picture=page.view)
        if page.picture and self.remarks.get("scanned", [])[-1:] == [number]:
            scan.lines, scan.turn = self.readings[number].lines, self.readings[number].turn
            width, height = page.picture.size[:: -1 if scan.turn % 180 else 1]
            scan.frame = Box(0, 0, width, height)
        elif page.lines:
            scan.lines, scan.turn = boxed(single_layer(page.lines)), page.turn
            scan.frame = page.frame
        return scan

    def stamps_in(self, text: str) -> Iterator[Furniture]:
        """The lines that are typed alike on several scans, if they are few."""
        stamps = {line for line, count in self._typed_on_scans.items() if line and count > 1}
        if sum(map(len, stamps)) > LONGEST_STAMP:
            return
        start = 0
        for line in text.splitlines(keepends=True):
            if line.rstrip() in stamps:
                yield Furniture(start, start + len(line.rstrip()), "stamp", None)
            start += len(line)


def _shows_more(reading: Reading, typed: str) -> bool:
    """Whether most of what is legible on a scan is missing from the page's text."""
    known = set(typed.split())
    new = replace(reading, words=tuple(word for word in reading.words if word.text not in known))
    return new.sure_letters >= max(FEWEST_LETTERS, reading.sure_letters / 2)


def _not_in(scanned: str, typed: str) -> str:
    """The typed lines, less those that a partial text layer has in common with the scan."""
    rows = scanned.splitlines()
    lines = typed.splitlines(keepends=True)
    return "".join(
        x for x in lines if not process.extractOne(x, rows, scorer=ratio, score_cutoff=85)
    )
