"""Join the pieces of a book into one PDF, with its links and bookmarks."""

import io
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

    # In a piece, a link within the book has an address that names its label.
    addresses = {_SCHEME + label: place for label, place in places.items()}
    links: list[Any] = [x.get_object() for page in book.pages for x in page.annotations or ()]
    for link in links:
        if "/A" in link and (to := addresses.get(link["/A"].get("/URI"))):
            target, view = book.pages[to.page - 1].indirect_reference, fit(to)
            link[NameObject("/Dest")] = ArrayObject([target, view.fit_type, *view.fit_args])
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
