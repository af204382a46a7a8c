"""A file of text: plain, or in one of the kinds of markup."""

import re
from dataclasses import replace

from ocr_fix.formats.document import Document, InputError, Part
from ocr_fix.formats.encoding import decode_exactly, tidy
from ocr_fix.formats.file_bytes import START
from ocr_fix.formats.joining import moved
from ocr_fix.formats.markup_formats import WRITABLE, is_markup, read_markup
from ocr_fix.formats.mets import is_mets
from ocr_fix.formats.plain import read_plain
from ocr_fix.formats.scans import OnScan

_JSON = re.compile(r"""[\s\ufeff]*(?:\[\s*)?\{\s*["']""")
_IIIF = re.compile(
    r"iiif\.io\\?/api\\?/presentation|shared-canvas\.org"
    r"""|"@?type"\s*:\s*"(?:sc:)?(?:Manifest|Canvas)\""""
)


class Empty(InputError):
    pass


class NotAPage(InputError):
    """A sound file that holds no text of a book. In a folder, it is passed over."""

    def __init__(self, name: str, what: str, advice: str) -> None:
        super().__init__(f"{name}: this is {what}. {advice}")
        self.what = what


def read_text(data: bytes, file: Part, on_scan: OnScan | None) -> Document:
    name = file.name
    source, _, warnings = decode_exactly(data, name, file.encoding)
    _refuse_list_of_pages(data, source, name)
    if not is_markup(source[:START]):
        return _read_plain(source, name, "text", warnings)
    kind, layout = read_markup(source, name, keep_boxes=bool(on_scan))
    if on_scan:
        for scan in layout.scans:
            on_scan(scan)
    book = Document(
        layout.text,
        kind,
        (*warnings, *layout.warnings),
        parts=(file._replace(is_garbled=layout.is_garbled),) * (kind in WRITABLE),
        furniture=tuple(layout.furniture),
        page_numbers=layout.page_numbers,
        blocks=tuple(layout.blocks),
        spans=tuple(layout.spans),
        about=layout.about,
    )
    if kind != "html":
        return book
    # A library's web page has the same header and the same damage as its plain text.
    plain = _read_plain(book.text, name, kind, book.warnings)
    header = plain.header if book.text.startswith(plain.header) else ""
    return replace(
        moved(book, -len(header)),
        text=book.text.removeprefix(header),
        format=plain.format,
        warnings=plain.warnings,
        header=header,
    )


def _refuse_list_of_pages(data: bytes, source: str, name: str) -> None:
    if _JSON.match(source) and _IIIF.search(source):
        raise NotAPage(
            name,
            "a IIIF manifest, which lists a library's images and holds no text",
            "Nothing is fetched: download the book's OCR, PDF or images, and give those. "
            "To show the library's images in an edition, add this file with "
            "`rulebook import BOOK --iiif MANIFEST`",
        )
    if is_mets(data):
        what = "a METS file, which lists a book's files and holds no text"
        raise NotAPage(name, what, "Give the folder or ZIP that holds it and those files")


def _read_plain(source: str, name: str, kind: str, warnings: tuple[str, ...]) -> Document:
    text, damage = tidy(source, name)
    if not text.strip():
        is_bare = kind == "text" and not source
        raise Empty(f"{name}: the file is empty" + ", but for white space or tags" * (not is_bare))
    return read_plain(text, kind, (*warnings, *damage))
