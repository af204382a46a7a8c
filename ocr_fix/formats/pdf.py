"""PDF: the text layer of each page, or else a reading of its scan."""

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
from ocr_fix.formats.page_reading import PageReading, Readings
from ocr_fix.formats.pdfium import Page, Pdf
from ocr_fix.formats.recognition import Recognizer, on_every_core
from ocr_fix.formats.scans import Box, OnScan, Scan
from ocr_fix.formats.tesseract import how_to_install
from ocr_fix.formats.textlayer import boxed, single_layer, text_of
from ocr_fix.furniture import Furniture

LONGEST_STAMP = 400
FEWEST_LETTERS = 10
"""OCR finds a few in any engraving."""

_REMARKS = {
    "scanned": "no text layer on page {}: read from its picture",
    "unread": "page {} shows a picture with no text layer: not read, for want of Tesseract. "
    "{advice}",
    "doubled": "page {} has the same text twice in one place: read once",
    "commented": "the comments added to page {} were not read",
}


def read_pdf(
    data: bytes, name: str, recognizer: Recognizer, progress: Progress, on_scan: OnScan | None
) -> Document:
    book, advice = _Book(), how_to_install(recognizer.language)

    def read(numbered: tuple[int, Page]) -> PageReading | None:
        number, page = numbered
        picture = page.picture or (page.view if page.is_ocr and recognizer.is_builtin else None)
        if picture and recognizer.can_read:
            return recognizer.read(picture, f"{name}, page {number}")
        return None

    size = 0
    with closing(Pdf(data, name)) as pdf:
        pages = pdf.pages(with_views=bool(on_scan), with_views_of_ocr=recognizer.is_builtin)
        for (number, page), reading in on_every_core(read, enumerate(pages, 1)):
            scan = book.add(page, number, reading)
            if on_scan:
                on_scan(scan)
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
    document = book.readings.added_to(Document(text, "pdf", furniture=tuple(book.stamps_in(text))))
    return replace(document, warnings=(*warnings, *document.warnings, *damage))


class _Book:
    def __init__(self) -> None:
        self.texts: list[str] = []
        self.readings = Readings()
        self.remarks: defaultdict[str, list[int]] = defaultdict(list)
        self._typed_on_scans: Counter[str] = Counter()

    def add(self, page: Page, number: int, reading: PageReading | None) -> Scan:
        """Gives the page with the boxes of whichever text was taken."""
        lines, scan = single_layer(page.lines), Scan(leaf=number - 1, picture=page.view)
        if lines != page.lines:
            self.remarks["doubled"].append(number)
        if page.has_comments:
            self.remarks["commented"].append(number)
        text = text_of(lines)
        if page.picture and reading and (not lines or _shows_more(reading, text)):
            self.remarks["scanned"].append(number)
            self.readings.take(scan.leaf, reading)
            self._typed_on_scans.update(set(text.splitlines()))
            # What is typed on the page is kept too: only its recurring shows it to be a stamp.
            self.texts.append("\n".join(filter(None, [reading.text, _not_in(reading.text, text)])))
            scan.lines, scan.turn, scan.sight = reading.lines, reading.turn, reading.as_source
            scan.frame = Box(0, 0, *page.picture.size[:: -1 if scan.turn % 180 else 1])
            return scan
        if page.picture and not reading:
            self.remarks["unread"].append(number)
        elif reading and page.is_ocr:
            scan.sight = reading.sight
            self.readings.look(scan.leaf, scan.sight)
        elif reading and reading.is_poor and len(reading.text) > len(text) + LONGEST_STAMP:
            self.readings.remark(scan.leaf, reading)
        self.texts.append(text)
        if lines:
            scan.lines, scan.turn, scan.frame = boxed(lines), page.turn, page.frame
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


def _shows_more(reading: PageReading, typed: str) -> bool:
    """Whether most of what is legible on a scan is missing from the page's text."""
    new = reading.sure_letters(but=set(typed.split()))
    return new >= max(FEWEST_LETTERS, reading.sure_letters() / 2)


def _not_in(scanned: str, typed: str) -> str:
    """The typed lines, less those that a partial text layer has in common with the scan."""
    rows = scanned.splitlines()
    lines = typed.splitlines(keepends=True)
    return "".join(
        x for x in lines if not process.extractOne(x, rows, scorer=ratio, score_cutoff=85)
    )
