"""Refuse a PDF whose drawing would fill memory. PDFium unpacks a stream whole, with no limit."""

import re
import zlib
from contextlib import suppress

from ocr_fix.formats import document as limits
from ocr_fix.formats.document import check_size

_STREAM = re.compile(rb"stream(?<!endstream)\r?\n")
_NOT_DRAWING = re.compile(rb"/Subtype\s*/Image\b|/EmbeddedFile\b")
_STEP = 1 << 14
"""So many bytes unpack to 17 MB at most."""


def check_streams(data: bytes, name: str) -> None:
    for found in _STREAM.finditer(data):
        about = data[max(found.start() - 2000, 0) : found.start()].rpartition(b" obj")[2]
        if _NOT_DRAWING.search(about):
            continue
        unpacker, at, size = zlib.decompressobj(), found.end(), 0
        with suppress(zlib.error):  # it is packed otherwise, or is for PDFium to find damaged
            while at < len(data) and not unpacker.eof:
                size += len(unpacker.decompress(data[at : at + _STEP]))
                at += _STEP
                what = f"once unpacked, the stream at byte {found.end():,} is "
                check_size(name, size, limits.MAX_STREAM_BYTES, what)
