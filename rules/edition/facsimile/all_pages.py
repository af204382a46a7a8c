"""All the pages of a source at once, for what goes through a whole edition."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from rules.edition.book_pages import BookPage, book_pages
from rules.edition.facsimile.page import Page
from rules.edition.facsimile.store import FacsimileError, open_facsimile
from rules.edition.facsimile.text_areas import Patch, patches
from rules.edition.faults import Fault, Place
from rules.edition.model import WRAPPER, Clause, Edition, Source


class Plate(NamedTuple):
    """A page with no clause on it, such as a picture. One within a clause has no `following`."""

    page: Page
    number: str
    start: int
    """Its place in the raw text, which is after its own furniture."""
    previous: Clause | None
    following: Clause | None


class AllPages:
    """Empty if the source has no images. Raises `FacsimileError` if any cannot be used."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._facsimile = facsimile = open_facsimile(source)
        self.pages: list[Page] = list(facsimile or ())
        if source.whole and facsimile:
            pages = self._book_pages
            published = {clause.id for clause in source.clauses}
            shown = {x.image for x in pages if any(one.id in published for one in x.clauses)}
            shown |= {x.image for x in self._without_clauses}
            self.pages = [page for page in self.pages if page.number in shown]
        self._by_number = {page.number: page for page in self.pages}
        for page in self.pages:
            if facsimile and page.image and not page.image.is_file():
                cause = f"its image {page.image.name} is missing"
                raise FacsimileError(facsimile.file_of(page.number), cause)

    @cached_property
    def plates(self) -> list[Plate]:
        running, plates = self._source.running, []
        for page in self._without_clauses:
            index = bisect_left(running, page.start, key=lambda clause: clause.start)
            previous = running[index - 1] if index else None
            is_last = index == len(running) or (previous and previous.end > page.start)
            following = None if is_last else running[index]
            image = self._by_number[page.image]
            plates.append(Plate(image, str(page.number), page.end - 1, previous, following))
        return plates

    @cached_property
    def _book_pages(self) -> list[BookPage]:
        source, facsimile = self._source.whole or self._source, self._facsimile
        return book_pages(source, facsimile.spans) if facsimile else []

    @cached_property
    def _without_clauses(self) -> list[BookPage]:
        """One beside a withheld section may be that section's, so it is withheld too."""
        taken = {page.image for page in self._book_pages if page.clauses}
        withheld = [span for span in self._source.withheld if span.start < span.end]
        return [
            page
            for page in self._book_pages
            if page.image
            and page.image not in taken
            and not any(piece.label == WRAPPER for piece in page.furniture)
            and not any(x.start <= page.end and page.start <= x.end for x in withheld)
        ]

    def patches(self, start: int, end: int) -> list[Patch]:
        """Where a span of the raw text is printed."""
        numbers = self._facsimile.numbers_of(start, end) if self._facsimile else ()
        pages = (self._by_number[number] for number in numbers if number in self._by_number)
        return list(patches(pages, start, end, self._source.apart_in(start, end)))


def facsimile_faults(edition: Edition) -> Iterator[Fault]:
    """The first for each source, since one cause may spoil every page."""
    for source in edition.sources.values():
        try:
            AllPages(source)
        except FacsimileError as error:
            yield Fault(Place(error.path), "bad-facsimile", error.cause)
