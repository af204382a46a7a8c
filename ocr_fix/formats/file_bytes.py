"""Get a file's bytes, unpacked, and refuse too many of them early."""

import gzip
import io
import re
import zlib
from typing import IO

from ocr_fix.formats import document as limits
from ocr_fix.formats.archive import is_zip
from ocr_fix.formats.document import InputError, check_size
from ocr_fix.formats.encoding import peek
from ocr_fix.formats.images import is_image
from ocr_fix.formats.markup_formats import is_markup

START = 1 << 16
"""So many bytes are enough to tell a file's format."""

_PDF = re.compile(rb"\A[\s\xef\xbb\xbf]*%PDF-|%PDF-\d\.\d\s(?=(?s:.{0,1024}?)\d \d+ obj)")
_ARCHIVE = re.compile(rb"PK\x03\x04|.{257}ustar", re.DOTALL)
_ABBYY = b'xmlns="http://www.abbyy.com/FineReader_xml/'
_LETTER = re.compile(rb"<charParams [^<>\n]*+(?<!/)>")
"""ABBYY's figures for each letter are nine tenths of a file, and nothing reads them."""


def load(file: IO[bytes] | gzip.GzipFile, name: str, size: int = 0) -> bytes:
    """A stream's bytes, refused as soon as they are known to be too many."""
    data = io.BytesIO()
    data.write(start := file.read(START))
    limit, length, is_abbyy = size_limit(start), len(start), _ABBYY in start[:2000]
    if isinstance(file, gzip.GzipFile):
        limit = min(limit, limits.MAX_MARKUP_BYTES)
    check_size(name, size, limits.MAX_FILE_BYTES if is_abbyy else limit)
    while piece := file.read(1 << 20):
        length += len(piece)
        data.write(_LETTER.sub(b"<charParams>", piece) if is_abbyy else piece)
        check_size(name, length, limits.MAX_FILE_BYTES)
        check_size(name, data.tell(), limit)
    return data.getvalue()


def size_limit(start: bytes) -> int:
    if pdf_start(start) is not None or is_image(start) or is_zip(start):
        return limits.MAX_FILE_BYTES
    is_bulky = is_gzip(start) or is_markup(peek(start))
    return limits.MAX_MARKUP_BYTES if is_bulky else limits.MAX_TEXT_BYTES


def is_gzip(data: bytes) -> bool:
    return data.startswith(b"\x1f\x8b")


def unpacked(data: bytes, name: str) -> bytes:
    """What a gzipped file holds, within the same limits; any other file as it is."""
    if not is_gzip(data):
        return data
    try:
        return load(gzip.GzipFile(fileobj=io.BytesIO(data)), name)
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{name}: the gzip file is damaged or cut short: {error}") from None


def pdf_start(data: bytes) -> int | None:
    """Where a PDF begins. A converter or a web server may have put words of its own before it."""
    found = None if _ARCHIVE.match(data) else _PDF.search(data, 0, START)
    return data.index(b"%PDF-", found.start()) if found else None
