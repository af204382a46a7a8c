"""Join the pieces of a book into one PDF, with its links and bookmarks."""

import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pypdf import PdfReader, PdfWriter
from pypdf.generic import ArrayObject, Fit, NameObject

from rules.site.book.pieces import Heading, Place

_SCHEME = "rulebook-label:"  # as in book.typ


def joined(files: list[Path], places: dict[str, Place], headings: list[Heading]) -> bytes:
    book = PdfWriter(clone_from=files[0])  # for its title, author and language
    book.xmp_metadata = None  # which repeats them, with a count of the first piece's pages
    for file in files[1:]:
        with PdfReader(file) as piece:
            for page in piece.pages:
                book.add_page(page)
            book.reset_translation(piece)

    def fit(place: Place) -> Fit:
        return Fit.xyz(top=book.pages[place.page - 1].mediabox.top - place.down)

    for link, label in _links(book):
        place = places[label]
        page, view = book.pages[place.page - 1].indirect_reference, fit(place)
        link[NameObject("/Dest")] = ArrayObject([page, view.fit_type, *view.fit_args])
        del link["/A"]
    parents: dict[int, Any] = {}
    for level, words, label in headings:
        place = places[label]
        parents[level] = book.add_outline_item(
            title=words,
            page_number=place.page - 1,
            parent=parents.get(level - 1),
            fit=fit(place),
            is_open=False,
        )
    data = io.BytesIO()
    book.write(data)
    return data.getvalue()


def _links(book: PdfWriter) -> Iterator[tuple[Any, str]]:
    """Those within the book. In a piece, each has an address that names its label."""
    for page in book.pages:
        for link in (one.get_object() for one in page.annotations or ()):
            address = link["/A"].get("/URI", "") if "/A" in link else ""
            if address.startswith(_SCHEME):
                yield link, address.removeprefix(_SCHEME)
