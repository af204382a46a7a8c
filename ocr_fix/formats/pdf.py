"""PDF: the text layer of each page, or Tesseract's reading of a page that has none."""

import math
import re
from statistics import median
from typing import Any

import pypdfium2  # type: ignore[import-untyped]

from ocr_fix.formats.document import MAX_TEXT_BYTES, InputError, Progress, check_pages, check_size
from ocr_fix.formats.images import HOW_TO_INSTALL, has_tesseract, recognize

DOTS_PER_POINT = 300 / 72
MOST_DOTS = 30_000_000
LONGEST_STAMP = 100
"""A scan with no more text than this has only a library's stamp, not a text layer."""

# PDFium gives a hyphen at the end of a line, and that line end, as one special character.
_LINE = re.compile(r"[^\s\x02\ufffe][^\r\n\x02\ufffe]*[\x02\ufffe]?")
_HYPHEN = str.maketrans({"\x02": "-", "\ufffe": "-", "\x00": "\ufffd"})


def read_pdf(data: bytes, name: str, progress: Progress) -> tuple[str, list[str]]:
    """The text, and warnings."""
    pages: list[str] = []
    scans: list[int] = []
    where, size = name, 0
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            check_pages(name, len(pdf))
            for number, page in enumerate(pdf, 1):
                where = f"{name}, page {number}"
                text = _text_layer(page.get_textpage())
                if len(text) <= LONGEST_STAMP and _is_scan(page, text):
                    scans.append(number)
                    text = recognize(_rendered(page), where) if has_tesseract() else text
                page.close()
                pages.append(text)
                size += len(text)
                check_size(name, size, MAX_TEXT_BYTES)
                progress(number / len(pdf))
    except pypdfium2.PdfiumError as error:
        if "password" in str(error):
            raise InputError(f"{where}: the PDF is locked by a password") from None
        raise InputError(f"{where}: the PDF is damaged or cut short: {error}") from None
    warnings = []
    if scans:
        listed = ", ".join(map(str, scans[:10])) + (
            f" and {len(scans) - 10} more" * (len(scans) > 10)
        )
        fault = f"no text layer on page {listed}"
        if has_tesseract():
            warnings.append(f"{fault}: read by Tesseract")
        elif any(len(text) > LONGEST_STAMP for text in pages):
            warnings.append(f"{fault}: left out, for want of Tesseract. {HOW_TO_INSTALL}")
        else:
            raise InputError(f"{name}: {fault}, so it needs Tesseract. {HOW_TO_INSTALL}")
    return "\f".join(pages), warnings


def _is_scan(page: Any, text: str) -> bool:
    for image in page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]):
        left, bottom, right, top = image.get_bounds()
        if not text or (right - left) * (top - bottom) > math.prod(page.get_size()) / 2:
            return True
    return False


def _text_layer(layer: Any) -> str:
    """The lines of a page, with a blank line where a gap or an indent starts a paragraph."""
    text = layer.get_text_range()
    found = list(_LINE.finditer(text))
    lines = [line[0].rstrip().translate(_HYPHEN) + "\n" for line in found]
    if len(lines) < 3 or len(text) != layer.count_chars():
        return "".join(lines)
    boxes = [layer.get_charbox(line.start(), loose=True) for line in found]
    drops = [boxes[n - 1][1] - boxes[n][1] for n in range(1, len(boxes))]
    leading = median(drops)
    for n, drop in enumerate(drops, 1):
        neighbours = [box[0] for box in (boxes[n - 1], *boxes[n + 1 : n + 2])]
        is_indented = boxes[n][0] - max(neighbours) > leading / 2
        if leading > 0 and (drop > 1.5 * leading or is_indented):
            lines[n - 1] += "\n"
    return "".join(lines)


def _rendered(page: Any) -> bytes:
    """The page as a grey PGM image."""
    width, height = page.get_size()
    scale = min(DOTS_PER_POINT, math.sqrt(MOST_DOTS) / max(width, height, 1))
    bitmap = page.render(scale=scale, grayscale=True)
    dots = bytes(bitmap.buffer)
    rows = (dots[at : at + bitmap.width] for at in range(0, len(dots), bitmap.stride))
    return b"P5\n%d %d\n255\n" % (bitmap.width, bitmap.height) + b"".join(rows)
