"""The ZIP files that hold one book in a form of their own: EPUB and Word."""

from dataclasses import replace

from ocr_fix.formats.archive import Archive
from ocr_fix.formats.document import Document, InputError, Part
from ocr_fix.formats.docx_numbers import MAIN_PART
from ocr_fix.formats.epub import CONTAINER, read_epub
from ocr_fix.formats.text_file import read_text

_UNREAD_IMAGES = "the page's images"
_OTHER_KINDS = {
    "META-INF/manifest.xml": "an OpenDocument file; save it as .docx or as plain text",
    "Index/Document.iwa": "a file of Pages; export it as .docx or as plain text",
    "[Content_Types].xml": "an Office file other than Word's; save it as plain text",
    "mimetype": "an e-book or a document that lacks its list of contents",
}


def read_packed_book(archive: Archive, encoding: str | None) -> Document | None:
    """None for any other ZIP, which may hold pages."""
    if CONTAINER in archive.files:
        kind, book = "epub", read_epub(archive, encoding)
    elif any(map(MAIN_PART.fullmatch, archive.files)):
        from ocr_fix.formats.docx import read_docx  # loads mammoth

        kind, book = "docx", read_docx(archive)
    elif what := next((what for path, what in _OTHER_KINDS.items() if path in archive.files), None):
        raise InputError(f"{archive.name}: this is {what}")
    else:
        return None
    page = f"<!doctype html><html>{book.page}</html>".encode(errors="replace")
    document = read_text(page, Part(archive.name, page, encoding="utf-8"), None)
    # A web page only names its images, but these files hold theirs.
    said = (warning for warning in document.warnings if not warning.startswith(_UNREAD_IMAGES))
    return replace(
        document,
        format=kind,
        warnings=(*book.warnings, *said),
        parts=(),
        pictures=book.pictures,
        about=book.about if any(book.about) else document.about,
    )
