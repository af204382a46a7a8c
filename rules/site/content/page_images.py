"""The book as it was printed: lines and words cut from the images of its pages."""

import json
import shutil
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from math import ceil
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import quote

from ocr_fix.files import copy_atomically
from rules.apparatus.segments import Segment
from rules.edition import Clause, Edition
from rules.edition.facsimile import Box, Page, around
from rules.edition.facsimile.all_pages import AllPages
from rules.edition.facsimile.store import FacsimileError
from rules.edition.facsimile.text_areas import Patch
from rules.exports.tei_facsimile import image_path

_FOLDER = "downloads"
"""Images stand beside the TEI as they do beside an edition's corpus/, so that it finds them."""


class Book(AllPages):
    """By these shares of a page's width, the type has one size in all that is cut from a book."""

    @cached_property
    def line_height(self) -> float:
        return median(line.box.height / page.width for page in self.pages for line in page.lines)

    @cached_property
    def column_width(self) -> float:
        pages = [page for page in self.pages if page.lines]
        return median(max(line.box.width for line in page.lines) / page.width for page in pages)


def illustrated(edition: Edition) -> dict[str, Book]:
    """The sources that have images. Those that cannot be read are reported with the faults."""
    found = {}
    for source in edition.sources.values():
        with suppress(FacsimileError):
            found[source.id] = Book(source)
    return {name: book for name, book in found.items() if book.pages}


def copy_images(edition: Edition, books: dict[str, Book], static: Path) -> None:
    shutil.rmtree(static / _FOLDER / edition.corpus.name, ignore_errors=True)
    for page in (page for book in books.values() for page in book.pages):
        if page.image:
            target = static / _FOLDER / image_path(edition, page)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(page.image, target)
    for clause in edition.clauses:
        for file in (figure.file for figure in clause.figures if figure.file):
            copy_atomically(file, static / figure_path(clause, file))


def figure_path(clause: Clause, file: Path) -> str:
    return f"{_FOLDER}/corpus/{clause.source}/{file.parent.name}/{file.name}"


class Crop(NamedTuple):
    """A window on a page's image, which `style` places. `outline` is a polygon's points."""

    url: str
    page: Page
    window: Box
    style: str
    outline: str


class Printed:
    """Cuts clauses and words for one page of the site. `asset` gives a static file's address."""

    def __init__(
        self, edition: Edition, books: dict[str, Book], asset: Callable[[str], str]
    ) -> None:
        self._edition, self._books, self._asset = edition, books, asset

    def is_in(self, clauses: tuple[Clause, ...]) -> bool:
        return any(clause.source in self._books for clause in clauses)

    def lines(self, first: Clause, last: Clause | None = None) -> list[Crop]:
        """The whole lines of a clause, or of a run of them."""
        crops = []
        for patch in self._patches(first, first.start, (last or first).end):
            margin = patch.line_height // 4
            window = _padded(
                around(line.box for line in patch.lines), 2 * margin, margin // 2, patch
            )
            crops.append(self._crop(first, patch, window, margin // 2))
        return crops

    def word(self, clause: Clause, fix: Segment) -> list[Crop]:
        """Two, if it is broken across lines. Where its place is only estimated, more is shown."""
        # What the editor has added is shown by its neighbours.
        reach = 0 if fix.scanned.strip() else 2
        crops = []
        for patch in self._patches(clause, fix.start - reach, fix.end + reach):
            for line, box in zip(patch.lines, patch.boxes, strict=True):
                slack = 0 if line.words else 3 * box.height // 2
                left, right = (
                    max(box.left - slack, line.box.left),
                    min(box.right + slack, line.box.right),
                )
                margin = box.height // 8 + 1
                window = _padded(box._replace(left=left, right=right), margin, margin // 2, patch)
                crops.append(self._crop(clause, Patch(patch.page, [line], [box]), window, 0))
        return crops

    def word_data(self, clause: Clause, fix: Segment) -> str:
        """The same for a script, which shows it when the word is pressed."""
        crops = self.word(clause, fix)
        return json.dumps([[crop.url, crop.style] for crop in crops]) if crops else ""

    def whole(self, page: Page) -> Crop:
        return Crop(self._url(page), page, Box(0, 0, page.width, page.height), "", "")

    def _url(self, page: Page) -> str:
        path = quote(f"{_FOLDER}/{image_path(self._edition, page)}", errors="replace")
        return page.iiif_url or self._asset(path)

    def _patches(self, clause: Clause, start: int, end: int) -> list[Patch]:
        book = self._books.get(clause.source)
        return book.patches(start, end) if book else []

    def _crop(self, clause: Clause, patch: Patch, window: Box, margin: int) -> Crop:
        page, book = patch.page, self._books[clause.source]
        column = (book.column_width + book.line_height) * page.width
        sizes = {
            "x": window.left,
            "y": window.top,
            "w": window.width,
            "h": window.height,
            "page": page.width,
            "line": ceil(book.line_height * page.width),
            "column": max(window.width, ceil(column)),
        }
        return Crop(
            self._url(page),
            page,
            window,
            ";".join(f"--{name}:{size}" for name, size in sizes.items()),
            " ".join(f"{x},{y}" for x, y in patch.outline(margin)),
        )


def _padded(box: Box, across: int, down: int, patch: Patch) -> Box:
    left, top = max(box.left - across, 0), max(box.top - down, 0)
    right = min(box.right + across, patch.page.width)
    return Box(left, top, right, min(box.bottom + down, patch.page.height))
