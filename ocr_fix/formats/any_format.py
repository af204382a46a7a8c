"""Recognize a file by its content, and read a folder or a ZIP of pages as one book."""

import os
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote

from ocr_fix.formats import document as limits
from ocr_fix.formats.archive import Archive, is_zip
from ocr_fix.formats.companion_image import has_images, with_pictures
from ocr_fix.formats.document import Document, InputError, Part, Progress, check_size
from ocr_fix.formats.file_bytes import load, pdf_start, size_limit, unpacked
from ocr_fix.formats.images import is_image, read_image
from ocr_fix.formats.joining import Joined
from ocr_fix.formats.markup_formats import UnknownMarkup
from ocr_fix.formats.packed_book import read_packed_book
from ocr_fix.formats.page_files import PageFile, contents, entries
from ocr_fix.formats.recognition import Recognizer, on_every_core
from ocr_fix.formats.scans import OnScan, Scan
from ocr_fix.formats.text_file import Empty, NotAPage, read_text
from ocr_fix.languages import AUTO
from ocr_fix.sights import ReaderName


def _quietly(_fraction: float) -> None:
    pass


def read(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    language: str = AUTO,
    reader: ReaderName | None = None,
    progress: Progress | None = None,
    on_scan: OnScan | None = None,
    kept: Path | None = None,
) -> Document:
    """Read a file, or a folder of pages. Raises `InputError` if that cannot be done.

    `encoding` overrides the guess. `language` is that of the page images, or ``auto``, and
    `reader` says who reads them: by default ours, if the language has a pack. `progress` is called
    with the fraction done. `on_scan` is given each page in turn, with its boxes and its image,
    which may lie beside a file of text. No image is read twice with the same folder `kept`.
    """
    files = _Reader(encoding, Recognizer(language, reader, kept), progress or _quietly, on_scan)
    try:
        if Path(path).is_dir():
            return files.within(Path(path)).folder(Path(path))
        return files.within(Path(path).parent).file(Path(path))
    except OSError as error:
        raise InputError(f"{error.filename or Path(path)}: {error.strerror}") from None


def read_bytes(
    data: bytes,
    name: str,
    *,
    encoding: str | None = None,
    language: str = AUTO,
    reader: ReaderName | None = None,
    progress: Progress | None = None,
    on_scan: OnScan | None = None,
) -> Document:
    """Like `read`, for a file already in memory. `name` is for messages."""
    recognizer = Recognizer(language, reader)
    return _Reader(encoding, recognizer, progress or _quietly, on_scan).content(data, name)


@dataclass(frozen=True)
class _Reader:
    encoding: str | None
    recognizer: Recognizer
    progress: Progress
    on_scan: OnScan | None
    is_in_folder: bool = False
    looks_for_images: bool = False

    def file(self, path: Path, image: Path | None = None) -> Document:
        with path.open("rb") as file:
            data = load(file, str(path), path.stat().st_size)
        if is_zip(data) or not (self.on_scan or image or self.looks_for_images):
            return self.content(data, str(path))
        bare: list[Scan] = []

        def hold_if_bare(scan: Scan) -> None:
            if not scan.picture:
                bare.append(scan)
            elif self.on_scan:
                self.on_scan(scan)

        is_pdf = pdf_start(data) is not None
        book = (self if is_pdf else replace(self, on_scan=hold_if_bare)).content(data, str(path))
        if book.format in ("pdf", "image"):
            return book
        return with_pictures(book, bare, path, image, self.recognizer, self.on_scan)

    def within(self, folder: Path) -> "_Reader":
        """Boxes are slow to gather, and are of no use to the corrector without an image."""
        return replace(self, looks_for_images=self.recognizer.is_builtin and has_images(folder))

    def content(self, data: bytes, name: str) -> Document:
        check_size(name, len(data), size_limit(data))
        content = unpacked(data, name)
        if is_zip(content):
            archive = Archive(content, name)
            document = read_packed_book(archive, self.encoding) or self._zipped_pages(archive)
        elif (start := pdf_start(content)) is not None:
            from ocr_fix.formats.pdf import read_pdf  # loads PDFium

            document = read_pdf(content[start:], name, self.recognizer, self.progress, self.on_scan)
        elif is_image(content):
            document = read_image(content, name, self.recognizer, self.progress, self.on_scan)
        else:
            document = read_text(content, Part(name, data, 0, self.encoding), self.on_scan)
        check_size(name, len(document.text), limits.MAX_TEXT_BYTES)
        if not document.text.strip():
            return replace(document, warnings=(*document.warnings, "no text was found in it"))
        return document

    def folder(self, folder: Path) -> Document:
        found = contents(folder)
        book, warnings = Joined(str(folder)), found.warnings
        # A file's pages wait to be handed on until it is known how many come before them.
        firsts: list[Future[int]] = [Future() for _ in range(len(found.pages) + 1)]
        firsts[0].set_result(0)
        try:
            pages = on_every_core(
                lambda n: self._page(found.pages[n], firsts[n]), range(len(found.pages))
            )
            for n, page in pages:
                file = found.pages[n]
                name = file.path.name if file.path else ""
                if isinstance(page, str):
                    warnings.append(f"{name} is {page}, and was passed over")
                else:
                    book.add(page, file.number)
                    warnings += [f"{name}: {x}" for x in page.warnings if x not in page.unread]
                firsts[n + 1].set_result(book.leaves)
                self.progress((n + 1) / len(found.pages))
        finally:
            for first in firsts:
                first.cancel()
        document = book.document(warnings, found.about)
        if not document.format:
            causes = [*document.unread, *warnings][:1]
            raise InputError(": ".join([f"{folder}: no page in this folder can be read", *causes]))
        return document

    def _page(self, file: PageFile, first: Future[int]) -> Document | str:
        """One that is blank, missing or damaged keeps its place. Of no page, says what it is."""
        later = self.on_scan and partial(_later, self.on_scan, first)
        reader = replace(self, progress=_quietly, on_scan=later, is_in_folder=True)
        try:
            return reader.file(file.path, file.image) if file.path else Document("", "")
        except NotAPage as error:
            return error.what
        except UnknownMarkup:
            return "XML of another kind"
        except Empty:
            return Document("", "", ("the page is blank",))
        except InputError as error:
            return Document("", "", unread=(str(error),))
        except OSError as error:
            return Document("", "", unread=(f"{file.path}: {error.strerror}",))

    def _zipped_pages(self, archive: Archive) -> Document:
        if self.is_in_folder:
            raise NotAPage(archive.name, "a ZIP file", "Give it by itself")
        with TemporaryDirectory(prefix="ocr-fix-") as scratch:

            def renamed(message: str) -> str:
                return message.replace(scratch, archive.name)

            archive.unpack(folder := Path(scratch))
            while len(inside := entries(folder)) == 1 and inside[0].is_dir():
                folder = inside[0]
            try:
                book = self.within(folder).folder(folder)
            except InputError as error:
                raise InputError(renamed(str(error))) from None
            return replace(
                book,
                warnings=tuple(map(renamed, book.warnings)),
                unread=tuple(map(renamed, book.unread)),
                parts=(),
                pictures={**_figures_in(folder, book), **book.pictures},
            )


def _later(on_scan: OnScan, first: Future[int], scan: Scan) -> None:
    on_scan(replace(scan, leaf=first.result() + scan.leaf))


def _figures_in(folder: Path, book: Document) -> dict[str, bytes]:
    """The images of a web page that was zipped with them, before they are cleared away."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    names = {block.picture.name for block in book.blocks if block.picture}
    paths = {name: files.get(unquote(name).removeprefix("./")) for name in names}
    return {name: path.read_bytes() for name, path in paths.items() if path and path.is_file()}
