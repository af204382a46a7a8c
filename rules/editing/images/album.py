"""Gather a book's pages as they are read, and fit their boxes to a source's raw text."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from ocr_fix.files import write_atomically
from ocr_fix.formats import scans
from ocr_fix.formats.document import listed
from rules.editing.alignment import Alignment
from rules.editing.images import iiif
from rules.editing.images.offsets import fitted, moved, numbered
from rules.editing.images.reading_copy import LONGEST_SIDE, reading_copy
from rules.edition.facsimile.page import Box, Line, Page, Word
from rules.edition.page_breaks import between_form_feeds

_MOST_SKEW = 0.05
"""By how much the shape of an image may differ from the shape that its markup gives."""


class Album:
    """Give `add` to the reader as `on_scan`. Images wait on disk, since a book's fill memory."""

    def __init__(self, addresses: iiif.Addresses | None = None) -> None:
        self._addresses = addresses
        self._waiting = TemporaryDirectory(prefix="rulebook-")
        # By leaf, each with its own reading of its text, which its offsets count in until fitted.
        self._pages: dict[int, tuple[Page, str]] = {}
        self._misshapen: list[int] = []
        self._strays: list[int] = []
        self._leaves = 0

    def __len__(self) -> int:
        return len(self._pages)

    def close(self) -> None:
        self._waiting.cleanup()

    @property
    def warnings(self) -> list[str]:
        if self._addresses and not self._pages:
            return ["it has neither images nor boxes, so no IIIF address was kept"]
        found = {
            "has no image": [n + 1 for n in range(self._leaves) if n not in self._pages],
            "has not the shape that its markup gives, so its boxes may be out": self._misshapen,
            "has no place in the text, and was left out": self._strays,
        }
        said = [f"page {listed(numbers)} {what}" for what, numbers in found.items() if numbers]
        if isinstance(self._addresses, iiif.Manifest):
            said += self._addresses.doubts(self._leaves)
        return said if self._pages else []

    def add(self, scan: scans.Scan) -> None:
        self._leaves = scan.leaf + 1
        served = self._served(scan)
        scan = scans.upright(scans.framed(scan))
        if not scan.frame and served and served.shape:
            # Boxes are of no use unless it is known what they are measured in.
            scan = replace(scan, frame=scans.Box(0, 0, *served.shape), lines=[])
        if not (frame := scan.frame):
            return
        picture = scan.picture and scan.picture.rotate(scan.turn, expand=True)
        width, height = frame.right - frame.left, frame.bottom - frame.top
        shape = picture.size if picture else None
        if served and served.shape:
            shape = served.shape[::-1] if scan.turn % 180 else served.shape
        if shape and abs(width / height * shape[1] / shape[0] - 1) > _MOST_SKEW:
            self._misshapen.append(scan.leaf + 1)
        page = Page(number=scan.leaf + 1, start=0, end=0, width=0, height=0, sight=scan.sight)
        if served:
            width, height = picture.size if picture else (width, height)
            scale = min(LONGEST_SIDE / max(width, height), 1)
            width, height = (max(round(side * scale), 1) for side in (width, height))
            page = replace(page, turn=-scan.turn % 360, width=width, height=height)
            page = replace(page, iiif=served.address, size=_size(served, scan))
        elif picture:
            copy = reading_copy(picture)
            image = Path(self._waiting.name, f"{scan.leaf}{copy.suffix}")
            write_atomically(image, copy.data)
            page = replace(page, image=image, width=copy.size[0], height=copy.size[1])
        else:
            return
        lines = [line for line in scan.lines if line.text and line.box.is_sound]
        text = "".join(f"{line.text}\n" for line in lines)
        self._pages[scan.leaf] = (
            replace(page, end=len(text), lines=tuple(_lines(lines, frame, page))),
            text,
        )

    def _served(self, scan: scans.Scan) -> iiif.Served | None:
        if self._addresses:
            return self._addresses.page(scan.leaf, scan.image_name)
        return iiif.named_in_markup(scan.image_name)

    def fitted_to_own(self, raw: str, begin: int) -> list[Page]:
        """On the text that was read with them, which starts at `begin`."""
        pages = []
        for leaf, span in enumerate(between_form_feeds(raw, begin)):
            is_unseen = leaf >= self._leaves and raw[span].strip()
            if is_unseen and isinstance(self._addresses, iiif.Manifest):
                self.add(scans.Scan(leaf=leaf))  # plain text has pages, but tells nothing of them
            if leaf in self._pages:
                page, text = self._pages[leaf]
                lines = moved(page.lines, Alignment(text, raw[span]), 0, span.start)
                pages.append(replace(page, start=span.start, end=span.stop, lines=lines))
        return numbered(pages)

    def fitted_to_other(self, raw: str) -> list[Page]:
        """On another reading of the book, of which either may have more than the other."""
        texts = [text for _, text in self._pages.values()]
        alignment = Alignment("".join(texts), raw)
        shifts = accumulate(map(len, texts), initial=0)
        pages = (page for page, _ in self._pages.values())
        kept, self._strays = fitted(zip(pages, shifts, strict=False), alignment)
        return kept


def _size(served: iiif.Served, scan: scans.Scan) -> str:
    """A width only if it is known to be on offer. Markup's units and a PDF's are not pixels."""
    pixels = served.pixels
    if not served.shape and scan.picture and scan.image_name:
        pixels = scan.picture.size
    if not pixels:
        return served.largest
    return f"{max(min(pixels[0] * LONGEST_SIDE // max(pixels), pixels[0]), 1)},"


def _lines(lines: list[scans.BoxedLine], frame: scans.Box, page: Page) -> Iterator[Line]:
    """In the page's pixels, with offsets into these lines' own text."""

    def scaled(box: scans.Box) -> Box:
        return Box(*box.in_pixels(frame, (page.width, page.height)))

    start = 0
    for line in lines:
        words, done = [], 0
        for text, box in line.words:
            # Some programs give a whole line as one word.
            is_word = len(line.words) > 1 or " " not in text
            if is_word and box.is_sound and (at := line.text.find(text, done)) >= 0:
                done = at + len(text)
                words.append(Word(start + at, start + done, scaled(box)))
        if (whole := scaled(line.box)).width and whole.height:
            yield Line(start, start + len(line.text), whole, tuple(words))
        start += len(line.text) + 1
