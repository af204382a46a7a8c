"""A file as it comes in to be a source: its raw text, its credit, and a reviewer's decisions."""

import hashlib
import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from ocr_fix.formats import Document, InputError
from ocr_fix.languages import language_of
from ocr_fix.result import Result
from ocr_fix.review.decisions import Decision, Step, decide, digest
from ocr_fix.shape import Shape, shape_of
from rules.editing.drafting.pages import Pages
from rules.editing.images.album import Album
from rules.edition.facsimile import Page

_READ_FROM = {
    "pdf": "Taken from the PDF",
    "alto": "Taken from the ALTO of",
    "hocr": "Taken from the hOCR of",
    "page": "Taken from the PAGE XML of",
    "tei": "Taken, with its own corrections, from the TEI of",
    "djvu": "Taken from the DjVu XML of",
    "abbyy": "Taken from the ABBYY XML of",
    "epub": "Taken from the e-book",
    "docx": "Taken from the Word file",
}


class Intake:
    """`raw` is the whole text, which opens with the library's `header` on lines of its own."""

    def __init__(self, path: Path, document: Document, album: Album, language: str) -> None:
        if document.unread:
            cause = f"{path}: not imported, for want of these"
            raise InputError("\n".join([*document.unread, cause]))
        if not document.text.strip():
            raise InputError(f"{path}: no text was found in it")
        self.path, self.document, self._album = path, document, album
        self.header = document.header + "\n" * bool(re.search(r"\S[^\S\n]*\Z", document.header))
        self.raw = self.header + document.text
        self.language = language
        self.checksum = hashlib.sha256(self.raw.encode()).hexdigest()

    @property
    def warnings(self) -> list[str]:
        return [*self.document.warnings, *self._album.warnings]

    @cached_property
    def shape(self) -> Shape:
        """On the raw text. Its language must be settled first."""
        return shape_of(self.document, language_of(self.language)).moved(len(self.header))

    def pages(self) -> Pages:
        return Pages(self.raw, self.header, self.document, self.shape)

    @cached_property
    def images(self) -> list[Page]:
        return self._album.fitted_to_own(self.raw, len(self.header))

    def credit(self) -> str:
        name = self.path.resolve().name
        if not self.path.is_file():
            return f"Read from {name}."
        with self.path.open("rb") as file:
            checksum = hashlib.file_digest(file, "sha256").hexdigest()
        if checksum == self.checksum:
            return f"The file {name}, byte for byte."
        how = _READ_FROM.get(self.document.format, "The text of")
        if self.document.format == "image":
            reader = "Historical Rulebook" if self.document.sights else "Tesseract"
            how = f"Recognized by {reader} from"
        return f"{how} {name} (sha256 {checksum})."

    def overruled(self, result: Result, decisions: Sequence[Decision]) -> Step:
        """`ocr-fix` counts from the end of the header, and its spellings are not for a draft."""
        seen, whole = digest(self.document.text), digest(self.raw)
        moved = [
            one._replace(at=one.at._replace(digest=whole, start=one.at.start + len(self.header)))
            if one.at and one.at.digest == seen
            else one
            for one in decisions
            if one.kind != "spelling"
        ]
        return decide(str(self.path), self.raw, result, moved)
