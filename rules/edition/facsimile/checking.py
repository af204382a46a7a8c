"""What is wrong with the page images of an edition."""

from collections.abc import Iterator

from rules.edition.facsimile.store import FacsimileError, open_facsimile
from rules.edition.faults import Fault, Place
from rules.edition.model import Edition


def facsimile_faults(edition: Edition) -> Iterator[Fault]:
    """The first for each source, since one cause may spoil every page."""
    for source in edition.sources.values():
        try:
            facsimile = open_facsimile(source)
            for page in facsimile or ():
                if facsimile and page.image and not page.image.is_file():
                    cause = f"its image {page.image.name} is missing"
                    raise FacsimileError(facsimile.file_of(page.number), cause)
        except FacsimileError as error:
            yield Fault(Place(error.path), "bad-facsimile", error.cause)
