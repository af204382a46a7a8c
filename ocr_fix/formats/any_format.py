"""Recognize a file by its content, and read a folder of pages as one book."""

import os
import re
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path

from ocr_fix.blocks import About
from ocr_fix.formats import document as limits
from ocr_fix.formats.companion_image import add_pictures
from ocr_fix.formats.document import (
    Document,
    InputError,
    Part,
    Progress,
    check_pages,
    check_size,
    listed,
)
from ocr_fix.formats.encoding import decode_exactly, peek, tidy
from ocr_fix.formats.file_bytes import START, is_gzip, load, pdf_start, size_limit, unpacked
from ocr_fix.formats.images import is_image, read_image
from ocr_fix.formats.markup_formats import WRITABLE, UnknownMarkup, is_markup, read_markup
from ocr_fix.formats.moved_marks import moved
from ocr_fix.formats.plain import read_plain
from ocr_fix.formats.scans import OnScan, Scan
from ocr_fix.languages import AUTO

_CLUTTER = re.compile(r"\..*|.*~|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)
_PAGE_SUFFIXES = re.compile(
    r"(?:_djvu|_abbyy|_c?hocr)?"  # the Internet Archive's names for the forms of one book
    r"(?:\.(?:alto|page|tei|gt|txt|xml|hocr|x?html?|gz"
    r"|pdf|png|jpe?g|jp2|tiff?|gif|bmp|webp|p[bgpn]m))+$",
    re.IGNORECASE,
)
_PDF, _IMAGE = 2, 3


class _Empty(InputError):
    pass


def _quietly(_fraction: float) -> None:
    pass


def read(
    path: str | os.PathLike[str],
    *,
    encoding: str | None = None,
    language: str = AUTO,
    progress: Progress | None = None,
    on_scan: OnScan | None = None,
) -> Document:
    """Read a file, or a folder of pages. Raises `InputError` if that cannot be done.

    `encoding` overrides the guess. `language` is the one that Tesseract reads images in, or
    ``auto``. `progress` is called with the fraction done. `on_scan` is given each page in turn,
    with its boxes and its image, which may lie beside a file of text.
    """
    path = Path(path)
    try:
        if path.is_dir():
            return _read_folder(path, encoding, language, progress or _quietly, on_scan)
        with path.open("rb") as file:
            data = load(file, str(path), path.stat().st_size)
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror}") from None
    parse = partial(read_bytes, data, str(path), encoding=encoding, language=language)
    if not on_scan:
        return parse(progress=progress)
    bare: list[Scan] = []

    def hold_if_bare(scan: Scan) -> None:
        (on_scan if scan.picture else bare.append)(scan)

    book = parse(progress=progress, on_scan=hold_if_bare)
    if book.format in ("pdf", "image"):
        return book
    said = add_pictures(bare, book, path, _PAGE_SUFFIXES.sub("", path.name), language, on_scan)
    return replace(book, warnings=(*book.warnings, *said))


def read_bytes(
    data: bytes,
    name: str,
    *,
    encoding: str | None = None,
    language: str = AUTO,
    progress: Progress | None = None,
    on_scan: OnScan | None = None,
) -> Document:
    """Like `read`, for a file already in memory. `name` is for messages."""
    check_size(name, len(data), size_limit(data))
    content = unpacked(data, name)
    if (start := pdf_start(content)) is not None:
        from ocr_fix.formats.pdf import read_pdf  # loads PDFium

        document = read_pdf(content[start:], name, language, progress or _quietly, on_scan)
    elif is_image(content):
        document = read_image(content, name, language, progress or _quietly, on_scan)
    else:
        document = _read_text(content, Part(name, data, 0, encoding), on_scan)
    check_size(name, len(document.text), limits.MAX_TEXT_BYTES)
    if not document.text.strip():
        return replace(document, warnings=(*document.warnings, "no text was found in it"))
    return document


def _read_text(data: bytes, file: Part, on_scan: OnScan | None) -> Document:
    name = file.name
    source, _, warnings = decode_exactly(data, name, file.encoding)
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


def _read_plain(source: str, name: str, kind: str, warnings: tuple[str, ...]) -> Document:
    text, damage = tidy(source, name)
    if not text.strip():
        is_bare = kind == "text" and not source
        raise _Empty(f"{name}: the file is empty" + ", but for white space or tags" * (not is_bare))
    return read_plain(text, kind, (*warnings, *damage))


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that reads digits as numbers.

    >>> sorted(["p10.xml", "P9.xml"], key=natural_order)
    ['P9.xml', 'p10.xml']
    """
    pieces = re.split(r"([0-9]+)", name.casefold())
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], name


def _read_folder(
    folder: Path, encoding: str | None, language: str, progress: Progress, on_scan: OnScan | None
) -> Document:
    paths, warnings = _pages_in(folder, uses_images=bool(on_scan))
    pages: list[Document] = []
    parts: list[Part] = []
    unread: list[str] = []
    numbers: dict[int, str] = {}
    length = leaves = held = 0
    for done, path in enumerate(paths, 1):
        try:
            later = on_scan and partial(_later, on_scan, leaves)
            page = read(path, encoding=encoding, language=language, on_scan=later)
        except UnknownMarkup:
            warnings.append(f"{path.name} is XML of another kind, and was passed over")
            continue
        except _Empty:
            page = Document("", "", ("the page is blank",))
        except InputError as error:
            unread.append(str(error))
            page = Document("", "")
        page = moved(page, length, f"{done}-")
        text = page.text.removesuffix("\f")
        pages.append(replace(page, text=text + "\n" * (text[-1:] not in "\n")))
        parts += [part._replace(start=length) for part in page.parts]
        numbers |= {leaves + n: number for n, number in page.page_numbers.items()}
        unread += page.unread
        warnings += [f"{path.name}: {said}" for said in page.warnings if said not in page.unread]
        leaves += text.count("\f") + 1
        length += len(pages[-1].text) + 1
        held += sum(len(part.data) for part in page.parts)
        check_size(str(folder), length, limits.MAX_TEXT_BYTES)
        check_size(str(folder), held, limits.MAX_FILE_BYTES)
        progress(done / len(paths))
    kinds = {page.format for page in pages} - {""}
    if not kinds:
        raise InputError(": ".join([f"{folder}: no page in this folder can be read", *unread[:1]]))
    return Document(
        "\f".join(page.text for page in pages),
        kinds.pop() if len(kinds) == 1 else "mixed",
        (*warnings, *unread),
        "".join(page.header for page in pages),
        tuple(unread),
        tuple(parts),
        tuple(piece for page in pages for piece in page.furniture),
        numbers,
        tuple(block for page in pages for block in page.blocks),
        tuple(span for page in pages for span in page.spans),
        {name: data for page in pages for name, data in page.pictures.items()},
        next((page.about for page in pages if any(page.about)), About()),
    )


def _later(on_scan: OnScan, leaves: int, scan: Scan) -> None:
    on_scan(replace(scan, leaf=leaves + scan.leaf))


def _pages_in(folder: Path, *, uses_images: bool) -> tuple[list[Path], list[str]]:
    """One file for each page, in order, and warnings of what was passed over."""
    entries = [path for path in folder.iterdir() if not _CLUTTER.fullmatch(path.name)]
    copies = defaultdict(list)
    warnings = []
    for path in sorted(entries):
        if path.is_file():
            copies[_PAGE_SUFFIXES.sub("", path.name)].append(path)
        else:
            warnings.append(f"{path.name} is not a file, and was passed over")
    check_pages(str(folder), len(copies))
    pages, others = [], []
    for stem in sorted(copies, key=natural_order):
        same = copies[stem]
        best, *rest = sorted(same, key=_preference) if same[1:] else same
        pages.append(best)
        if uses_images and rest and _preference(best) < _PDF and _preference(rest[-1]) == _IMAGE:
            rest.pop()
        others += [path.name for path in rest]
    if others:
        warnings.append(f"passed over, as copies of pages with the same name: {listed(others, 3)}")
    return pages, warnings


def _preference(path: Path) -> int:
    """Markup has the most to say, and an image the least."""
    with path.open("rb") as file:
        start = file.read(START)
    if is_image(start):
        return _IMAGE
    if pdf_start(start) is not None:
        return _PDF
    return 0 if is_gzip(start) or is_markup(peek(start)) else 1
