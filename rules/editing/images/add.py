"""Put page images under a source whose text came without them."""

from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from ocr_fix.formats import InputError, read
from ocr_fix.sights import ReaderName
from rules.editing.backups import backup_for, carry_over
from rules.editing.images.album import Album
from rules.editing.images.iiif import Addresses
from rules.editing.images.kept_readings import forget_readings, kept_readings
from rules.editing.transaction import Transaction
from rules.editing.writer import Changing
from rules.edition.facsimile.page import Page
from rules.edition.facsimile.store import FOLDER, OWN_NAME, has_facsimile, write_facsimile
from rules.edition.faults import EditionError
from rules.edition.model import Source
from rules.edition.spans import squeeze
from rules.edition.toml_reader import decode, read_bytes


def add_images(
    source: Source,
    path: Path,
    changing: Changing,
    *,
    replace: bool = False,
    iiif: Addresses | None = None,
    reader: ReaderName | None = None,
    progress: Callable[[float], None] | None = None,
) -> tuple[int, Path | None, list[str]]:
    """Read the pages, and find their words in the raw text, which stays as it is.

    Returns how many were kept, where those that they `replace` now are, and warnings.
    """
    _refuse_unless_free(source, replace)
    with closing(Album(iiif)) as album:
        document = read(
            path,
            language=source.language,
            reader=reader,
            progress=progress,
            on_scan=album.add,
            kept=kept_readings(path),
        )
        if document.unread:
            raise InputError("\n".join([*document.unread, f"{path}: not added, for want of these"]))
        if not album:
            raise InputError(f"{path}: there is no page image in it, nor beside it")
        pages = album.fitted_to_other(source.raw)
        if not pages:
            raise InputError(f"{path}: none of its pages shows the text of {source.id!r}")
        with changing() as change:
            _refuse_unless_free(source, replace)
            raw = source.folder / "raw.txt"
            if decode(read_bytes(raw, []) or b"", raw, []) != source.raw:
                raise EditionError(
                    f"the text of {source.id} was changed while {path} was read, so nothing was "
                    "written; run the command again"
                )
            backup = put_images(change, source.folder, source.raw, pages)
            change.commit()
    forget_readings(path)
    warnings = [f"{path}: {warning}" for warning in (*document.warnings, *album.warnings)]
    if share := _share_unseen(source.raw, pages):
        warnings.append(f"{path}: {share}% of the text of {source.id!r} is on none of its pages")
    return len(pages), backup, warnings


def put_images(
    change: Transaction, source_folder: Path, raw: str, pages: Sequence[Page]
) -> Path | None:
    """Returns where the folder that they replace is kept, if there was one."""
    folder, backup = source_folder / FOLDER, None
    if folder.exists():
        change.move(folder, backup := backup_for(source_folder) / FOLDER)
    new = change.new_folder(folder)
    carry_over(folder, new, but=OWN_NAME.fullmatch)
    write_facsimile(new, raw, pages)
    return backup


def _refuse_unless_free(source: Source, replace: bool) -> None:
    if has_facsimile(source.folder) and not replace:
        raise EditionError(
            f"{source.id} has images already; give --replace to put these in their place"
        )


def _share_unseen(raw: str, pages: list[Page]) -> int:
    seen = sum(len(squeeze(raw[page.start : page.end])) for page in pages)
    return int(100 - 100 * seen / len(squeeze(raw)))
