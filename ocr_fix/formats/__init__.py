"""Read a book in any of the formats that OCR comes in, and write corrections back into it."""

from ocr_fix.formats.any_format import read, read_bytes
from ocr_fix.formats.document import Document, InputError
from ocr_fix.formats.encoding import decode
from ocr_fix.formats.write_back import Rewritten, write_back

__all__ = ["Document", "InputError", "Rewritten", "decode", "read", "read_bytes", "write_back"]
