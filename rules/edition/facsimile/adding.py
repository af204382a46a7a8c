"""Put page images under a source whose text came without them."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from ocr_fix.formats import InputError, read
from rules.edition.facsimile.album import Album
from rules.edition.facsimile.iiif import Pattern
from rules.edition.facsimile.page import Page
from rules.edition.facsimile.store import write_facsimile
from rules.edition.model import Source
from rules.edition.spans import squeeze


def add_images(
    source: Source,
    path: Path,
    *,
    iiif: Pattern | None = None,
    progress: Callable[[float], None] | None = None,
) -> tuple[int, list[str]]:
    """Read the pages, and find their words in the raw text, which stays as it is.

    Returns how many were kept, in place of any that the source had, and warnings.
    """
    with closing(Album(iiif)) as album:
        document = read(path, language=source.language, progress=progress, on_scan=album.add)
        if document.unread:
            raise InputError("\n".join([*document.unread, f"{path}: not added, for want of these"]))
        if not album:
            raise InputError(f"{path}: there is no page image in it, nor beside it")
        pages = album.fitted_to_other(source.raw)
        if not pages:
            raise InputError(f"{path}: none of its pages shows the text of {source.id!r}")
        write_facsimile(source.folder, source.raw, pages)
    warnings = [f"{path}: {warning}" for warning in (*document.warnings, *album.warnings)]
    if share := _share_unseen(source.raw, pages):
        warnings.append(f"{path}: {share}% of the text of {source.id!r} is on none of its pages")
    return len(pages), warnings


def _share_unseen(raw: str, pages: list[Page]) -> int:
    seen = sum(len(squeeze(raw[page.start : page.end])) for page in pages)
    return int(100 - 100 * seen / len(squeeze(raw)))
