"""Recognize a file by its content, and read a folder of pages as one book."""

import os
import re
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from ocr_fix.formats import document as limits
from ocr_fix.formats.document import Document, InputError, Part, Progress, check_pages, check_size
from ocr_fix.formats.encoding import decode_exactly, peek, tidy
from ocr_fix.formats.images import is_image, recognize
from ocr_fix.formats.plain import read_plain
from ocr_fix.formats.structured import UnknownMarkup, is_markup, read_markup

_START = 1 << 16
_CLUTTER = re.compile(r"\..*|.*~|thumbs\.db|desktop\.ini|__macosx", re.IGNORECASE)
_PAGE_SUFFIXES = re.compile(
    r"(?:\.(?:alto|page|gt|txt|xml|hocr|x?html?|pdf|png|jpe?g|jp2|tiff?|gif|bmp|webp|p[bgpn]m))+$",
    re.IGNORECASE,
)


class _Empty(InputError):
    pass


def _quietly(_fraction: float) -> None:
    pass


def read(
    path: str | os.PathLike[str], *, encoding: str | None = None, progress: Progress | None = None
) -> Document:
    """Read a file, or a folder of pages. Raises `InputError` if that cannot be done.

    `encoding` overrides the guess, and `progress` is called with the fraction done.
    """
    path = Path(path)
    try:
        if path.is_dir():
            return _read_folder(path, encoding, progress or _quietly)
        with path.open("rb") as file:
            data = load(file, str(path), path.stat().st_size)
    except OSError as error:
        raise InputError(f"{error.filename or path}: {error.strerror}") from None
    return read_bytes(data, str(path), encoding=encoding, progress=progress)


def load(file: BinaryIO, name: str, size: int = 0) -> bytes:
    """A stream's bytes, refused as soon as they are known to be too many."""
    pieces = [file.read(_START)]
    limit, length = _limit(pieces[0]), len(pieces[0])
    check_size(name, size, limit)
    while piece := file.read(1 << 20):
        pieces.append(piece)
        length += len(piece)
        check_size(name, length, limit)
    return b"".join(pieces)


def read_bytes(
    data: bytes, name: str, *, encoding: str | None = None, progress: Progress | None = None
) -> Document:
    """Like `read`, for a file already in memory. `name` is for messages."""
    check_size(name, len(data), _limit(data))
    if _is_pdf(data):
        from ocr_fix.formats.pdf import read_pdf  # loads PDFium

        text, notes = read_pdf(data, name, progress or _quietly)
        text, warnings = tidy(text, name)
        document = Document(text, "pdf", (*notes, *warnings))
    elif is_image(data):
        document = Document(tidy(recognize(data, name), name)[0], "image")
    else:
        document = _read_text(data, name, encoding)
    check_size(name, len(document.text), limits.MAX_TEXT_BYTES)
    if not document.text.strip():
        return replace(document, warnings=(*document.warnings, "no text was found in it"))
    return document


def _is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip(b"\xef\xbb\xbf\r\n\t ").startswith(b"%PDF-")


def _limit(start: bytes) -> int:
    is_bulky = _is_pdf(start) or is_image(start) or is_markup(peek(start))
    return limits.MAX_FILE_BYTES if is_bulky else limits.MAX_TEXT_BYTES


def _read_text(data: bytes, name: str, encoding: str | None) -> Document:
    source, _, _, warnings = decode_exactly(data, name, encoding)
    kind = "text"
    if is_markup(source[:_START]):
        kind, layout = read_markup(source, name)
        source, warnings = layout.text, (*warnings, *layout.warnings)
        if kind != "html":
            return Document(source, kind, warnings, parts=(Part(name, data, 0, encoding),))
    text, damage = tidy(source, name)
    if not text.strip():
        raise _Empty(f"{name}: the file is empty" + (", but for white space or tags" * bool(data)))
    return read_plain(text, kind, (*warnings, *damage))


def natural_order(name: str) -> tuple[list[str | int], str]:
    """A sort key that reads digits as numbers.

    >>> sorted(["p10.xml", "P9.xml"], key=natural_order)
    ['P9.xml', 'p10.xml']
    """
    pieces = re.split(r"([0-9]+)", name.casefold())
    return [int(piece) if n % 2 else piece for n, piece in enumerate(pieces)], name


def _read_folder(folder: Path, encoding: str | None, progress: Progress) -> Document:
    paths, warnings = _pages_in(folder)
    pages: list[Document] = []
    parts: list[Part] = []
    unread: list[str] = []
    length = 0
    for done, path in enumerate(paths, 1):
        try:
            page = read(path, encoding=encoding)
        except UnknownMarkup:
            warnings.append(f"{path.name} is XML of another kind, and was passed over")
            continue
        except _Empty:
            page = Document("", "", ("the page is blank",))
        except InputError as error:
            unread.append(str(error))
            page = Document("", "")
        text = page.text.removesuffix("\f")
        pages.append(replace(page, text=text + "\n" * (text[-1:] not in "\n")))
        parts += [part._replace(start=length) for part in page.parts]
        warnings += [f"{path.name}: {warning}" for warning in page.warnings]
        length += len(pages[-1].text) + 1
        check_size(str(folder), length, limits.MAX_TEXT_BYTES)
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
    )


def _pages_in(folder: Path) -> tuple[list[Path], list[str]]:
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
        others += [path.name for path in rest]
    if others:
        listed = ", ".join(others[:3]) + f" and {len(others) - 3} more" * (len(others) > 3)
        warnings.append(f"passed over, as copies of pages with the same name: {listed}")
    return pages, warnings


def _preference(path: Path) -> int:
    """Markup has the most to say, and an image the least."""
    with path.open("rb") as file:
        start = file.read(_START)
    return 3 if is_image(start) else 2 if _is_pdf(start) else 0 if is_markup(peek(start)) else 1
