"""Find the image that goes with a file of a page's text."""

import re
from collections.abc import Iterator
from pathlib import Path

from ocr_fix.formats.document import Document, InputError
from ocr_fix.formats.images import open_picture
from ocr_fix.formats.page_files import stem_of
from ocr_fix.formats.scans import OnScan, Scan
from ocr_fix.formats.tesseract import has_tesseract, recognize

_SUFFIXES = ("png", "jpg", "jpeg", "jp2", "tif", "tiff", "gif", "bmp", "webp", "pbm", "pgm", "ppm")


def add_pictures(
    scans: list[Scan],
    document: Document,
    path: Path,
    known: Path | None,
    language: str,
    on_scan: OnScan,
) -> Iterator[str]:
    """Hand on each page of a text file, with its image if it has one. Yields warnings.

    `scans` are the pages that the file itself describes. `known` is the image that a METS file
    gives for it.
    """
    is_one_page = "\f" not in document.text.removesuffix("\f")
    for scan in scans or [Scan(leaf=0)] * is_one_page:
        named = re.split(r"[/\\]", scan.image_name)[-1]
        stems = [named.rpartition(".")[0] or named, stem_of(path) * is_one_page]
        image = known if is_one_page else None
        if image := image or _find(path.parent, stems[::-1] if is_one_page else stems):
            try:
                _show(scan, image, language, has_text=bool(document.text.strip()))
            except InputError as error:
                yield f"its image was not kept: {error}"
        on_scan(scan)


def _find(folder: Path, stems: list[str]) -> Path | None:
    # Transkribus and OCR-D keep the markup in a folder of its own, below the images.
    is_below = folder.resolve().name.lower() in ("page", "alto", "hocr", "xml")
    paths = (
        place / f"{stem}.{spelt}"
        for place in [folder, *[folder.resolve().parent] * is_below]
        for stem in stems
        if 0 < len(stem.encode(errors="replace")) < 250
        for suffix in _SUFFIXES
        for spelt in (suffix, suffix.upper())
    )
    return next(filter(Path.is_file, paths), None)


def _show(scan: Scan, image: Path, language: str, *, has_text: bool) -> None:
    scan.picture, scan.image_name = open_picture(image), image.name
    if has_text and not scan.lines and has_tesseract():
        reading = recognize(scan.picture, str(image), language)
        scan.lines, scan.turn, scan.frame = reading.lines, reading.turn, None
