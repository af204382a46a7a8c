"""All the pages of a source at once, for what goes through a whole edition."""

from collections.abc import Iterator

from rules.edition.facsimile.page import Page
from rules.edition.facsimile.store import FacsimileError, open_facsimile
from rules.edition.facsimile.text_areas import Patch, patches
from rules.edition.faults import Fault, Place
from rules.edition.model import Edition, Source


class AllPages:
    """Empty if the source has no images. Raises `FacsimileError` if any cannot be used."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._facsimile = facsimile = open_facsimile(source)
        self.pages: list[Page] = list(facsimile or ())
        if source.whole and facsimile:
            shown = {n for x in source.clauses for n in facsimile.numbers_of(x.start, x.end)}
            self.pages = [page for page in self.pages if page.number in shown]
        self._by_number = {page.number: page for page in self.pages}
        for page in self.pages:
            if facsimile and page.image and not page.image.is_file():
                cause = f"its image {page.image.name} is missing"
                raise FacsimileError(facsimile.file_of(page.number), cause)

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
