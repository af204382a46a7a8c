"""A source's page images, and where its raw text stands on them.

    facsimile = open_facsimile(source)              # None if the source has no images
    page = facsimile.page(facsimile.number_at(offset))
    page.image or page.iiif_url, page.width, page.height
    for page in facsimile.pages_of(clause.start, clause.end):
        page.boxes(clause.start, clause.end)        # one for each printed line

Offsets are those of `Source.raw`. Reading needs only the standard library.
"""

from rules.edition.facsimile.page import Box, Line, Page, Word, around
from rules.edition.facsimile.store import Facsimile, open_facsimile

__all__ = ["Box", "Facsimile", "Line", "Page", "Word", "around", "open_facsimile"]
