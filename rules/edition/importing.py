"""Add a scanned text to an edition, as a source with drafted clauses. Nothing is overwritten."""

import hashlib
import re
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ocr_fix.files import write_atomically
from ocr_fix.formats import Document, InputError, read
from rules.edition.corrections import corrected, glossary_words, proofread
from rules.edition.drafting.draft import draft
from rules.edition.drafting.naming import Ids, slug
from rules.edition.drafting.pages import Pages
from rules.edition.drafting.signs import Reader
from rules.edition.drafting.writing import clauses_toml
from rules.edition.facsimile.album import Album
from rules.edition.facsimile.iiif import Pattern
from rules.edition.facsimile.store import has_facsimile, write_facsimile
from rules.edition.faults import EditionError, Place
from rules.edition.model import Edition
from rules.edition.sources import NAME
from rules.edition.tables import FORMAT, MAX_FILE_BYTES
from rules.edition.toml import pairs

REDRAFT = "redraft.toml"
_READ_FROM = {
    "image": "Recognized by Tesseract from",
    "pdf": "Taken from the PDF",
    "alto": "Taken from the ALTO of",
    "hocr": "Taken from the hOCR of",
    "page": "Taken from the PAGE XML of",
    "tei": "Taken, with its own corrections, from the TEI of",
    "djvu": "Taken from the DjVu XML of",
    "abbyy": "Taken from the ABBYY XML of",
}


@dataclass(frozen=True, kw_only=True)
class Imported:
    """What an import did. `written` is the file that holds the draft, if there was need of one."""

    source: str
    clauses: int
    corrections: int
    sections: tuple[str, ...]
    written: Path | None
    warnings: tuple[str, ...]
    pages: int = 0
    """How many page images it kept."""


class Importer:
    """Imports files into one edition, which it reads only once however many they are."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self._works = set(edition.works)
        self._names = {source.sha256: source.id for source in edition.sources.values()}
        self._ids = {
            source.id: {named.id for named in source.clauses} | {gap.id for gap in source.gaps}
            for source in edition.sources.values()
        }
        self._ids[""] = {key for key, ground in edition.grounds.items() if ground.basis != "text"}

    @cached_property
    def _reader(self) -> Reader:
        return Reader([*glossary_words(self._edition), *self._edition.watch])

    def add(
        self,
        path: Path,
        *,
        name: str | None = None,
        work: str | None = None,
        encoding: str | None = None,
        iiif: Pattern | None = None,
        progress: Callable[[float], None] | None = None,
    ) -> Imported:
        """Import a file or a folder of pages. Raises `InputError` or `EditionError`."""
        for given in filter(None, (name, work)):
            if not re.fullmatch(NAME, given) or given == "sections":
                raise EditionError(
                    f"{given!r} cannot be a name: use small letters, digits and hyphens, "
                    "and not the word 'sections'"
                )
        with closing(Album(iiif)) as album:
            document = read(path, encoding=encoding, progress=progress, on_scan=album.add)
            return self._add(path, document, album, name, work, progress)

    def _add(
        self,
        path: Path,
        document: Document,
        album: Album,
        name: str | None,
        work: str | None,
        progress: Callable[[float], None] | None,
    ) -> Imported:
        header, raw = _raw_text(document, path)
        checksum = hashlib.sha256(raw.encode()).hexdigest()
        name = name or self._names.get(checksum) or _name_for(path)
        folder = self._edition.corpus / name
        if (folder / "raw.txt").exists() and (folder / "raw.txt").read_bytes() != raw.encode():
            raise EditionError(
                f"{path}: the source {name!r} already holds another text, which was left as it "
                "is; import this one under another name, with --name"
            )

        pages = Pages(raw, header, document.furniture, document.page_numbers)
        result = corrected(
            raw,
            self._edition.watch,
            progress,
            furniture=pages.furniture,
            words=glossary_words(self._edition),
            known=proofread(self._edition),
        )
        taken = Ids(key for source, ids in self._ids.items() if source != name for key in ids)
        made = draft(
            raw,
            result.edits,
            pages=pages,
            name=name,
            reader=self._reader,
            ids=taken,
            doubts=result.doubts,
        )
        if not made.clauses:
            raise InputError(f"{path}: it has no text but headers and page numbers")
        clauses = clauses_toml(made)
        if len(clauses.encode()) > MAX_FILE_BYTES:
            raise InputError(f"{path}: too long for one source; split it up")

        if not (folder / "source.toml").exists():
            self._add_work(work or name, path)
        _write_if_missing(folder / "raw.txt", raw)
        description = pairs(
            format=FORMAT,
            title=path.resolve().stem.strip() or name,
            work=work or name,
            sha256=checksum,
            credit=_credit(path, document, raw),
        )
        _write_if_missing(folder / "source.toml", description)
        written = _write_draft(folder, clauses)
        images = [] if has_facsimile(folder) else album.fitted_to_own(raw, len(header))
        if images:
            write_facsimile(folder, raw, images)
        self._names[checksum] = name
        self._ids.setdefault(name, set()).update(named.id for named in made.clauses)
        self._ids[name].update(gap.id for gap in made.gaps)
        said = (*document.warnings, *album.warnings, *result.warnings)
        warnings = [f"{path}: {warning}" for warning in said]
        warnings += [f"{Place(folder / 'raw.txt', line)}: {text}" for line, text in made.warnings]
        return Imported(
            source=name,
            clauses=len(made.clauses),
            corrections=sum(edit.kind in ("word", "join") for edit in result.edits),
            sections=tuple(dict.fromkeys(c.id.partition(".")[0] for c in made.clauses)),
            written=written,
            warnings=tuple(warnings),
            pages=len(images),
        )

    def _add_work(self, work: str, path: Path) -> None:
        if work in self._works:
            return
        file = self._edition.corpus / "works.toml"
        before = file.read_bytes() if file.exists() else pairs(format=FORMAT).encode()
        entry = pairs(
            id=work,
            title=f"[The book scanned in {path.resolve().name}]",
            note="Its title, author and date have not been entered.",
        )
        write_atomically(file, before + f"\n[[work]]\n{entry}".encode())
        self._works.add(work)


def _raw_text(document: Document, path: Path) -> tuple[str, str]:
    """The library's header, on lines of its own, and the whole text with it."""
    if document.unread:
        raise InputError("\n".join([*document.unread, f"{path}: not imported, for want of these"]))
    if not document.text.strip():
        raise InputError(f"{path}: no text was found in it")
    header = document.header + "\n" * bool(re.search(r"\S[^\S\n]*\Z", document.header))
    return header, header + document.text


def _name_for(path: Path) -> str:
    name = slug(path.resolve().name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem)
    return "source" if name in ("", "sections") else name


def _credit(path: Path, document: Document, raw: str) -> str:
    name = path.resolve().name
    if not path.is_file():
        return f"Read from {name}."
    with path.open("rb") as file:
        checksum = hashlib.file_digest(file, "sha256").hexdigest()
    if checksum == hashlib.sha256(raw.encode()).hexdigest():
        return f"The file {name}, byte for byte."
    return f"{_READ_FROM.get(document.format, 'The text of')} {name} (sha256 {checksum})."


def _write_if_missing(path: Path, text: str) -> None:
    if not path.exists():
        write_atomically(path, text)


def _write_draft(folder: Path, text: str) -> Path | None:
    """Into the first file that is free, unless one already holds this very draft."""
    path, number = folder / "clauses.toml", 0
    while path.exists():
        if path.read_bytes() == text.encode():
            return None
        number += 1
        path = folder / (REDRAFT if number == 1 else REDRAFT.replace(".", f"-{number}."))
    write_atomically(path, text)
    return path
