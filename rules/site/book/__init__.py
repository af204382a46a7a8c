"""The edition as a book, in PDF or EPUB. Sphinx reads its pages, as it does for the site."""

import gc
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from warnings import warn

from ocr_fix.file_kinds import Kind
from rules.edition import Edition, EditionError
from rules.edition.faults import suggestion
from rules.site.book import epub, pdf, typesetting
from rules.site.book.pages import book_files
from rules.site.builder.sphinx_run import BuildFailed, run_sphinx, stage
from rules.site.content.site_data import SiteData

__all__ = ["KINDS", "book"]

# Each ends with our signature, so that a scan or someone else's book is not taken for an export.
KINDS = {
    "pdf": Kind("a book exported as PDF", f"%PDF-.*{typesetting.SIGNATURE}"),
    "epub": Kind("a book exported as EPUB", f"PK.*{epub.SIGNATURE}"),
}


def book(
    edition: Edition, format: str, *, game: str | None = None, warn: Callable[[str], None] = warn
) -> bytes:
    """The whole edition as "pdf" or "epub"; or, for a `game`, a booklet for its players."""
    if format not in KINDS:
        raise ValueError(f"the format {format!r} is not one of: {', '.join(KINDS)}")
    if game is not None and game not in edition.sections:
        known = ", ".join(edition.sections)
        raise EditionError(f"{game!r} is not one of {known}{suggestion(game, edition.sections)}")
    site_data = SiteData(edition)
    if game is not None and game not in site_data.edition.sections:
        raise EditionError(f"{game!r} is not published; add it to 'publish' in edition.toml")
    if faults := [*edition.faults, *site_data.links.faults]:
        listed = "\n".join(map(str, faults))
        raise EditionError(f"the edition has faults, which a book would hide:\n{listed}")
    with TemporaryDirectory(prefix="rulebook-") as scratch:
        work = Path(scratch).resolve()
        stage(book_files(site_data, game), work)
        try:
            run_sphinx(site_data, work, builder="typst" if format == "pdf" else "epub")
        except BuildFailed as failure:
            raise EditionError(f"the book's pages have faults:\n{failure}") from None
        if format == "pdf":
            gc.collect()  # Sphinx's trees are circular, and Typst needs their room
            return pdf.written(work / "typst").pdf(warn)
        return epub.signed(work / "epub" / "book.epub", edition.year)
