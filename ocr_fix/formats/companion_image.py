"""Find the image that goes with a file of a page's text, and give that text a second look."""

import re
from dataclasses import replace
from pathlib import Path

from ocr_fix.formats.document import Document, InputError
from ocr_fix.formats.images import open_picture
from ocr_fix.formats.page_files import stem_of
from ocr_fix.formats.page_reading import Readings
from ocr_fix.formats.recognition import Recognizer, on_every_core
from ocr_fix.formats.scans import OnScan, Scan

_SUFFIXES = ("png", "jpg", "jpeg", "jp2", "tif", "tiff", "gif", "bmp", "webp", "pbm", "pgm", "ppm")


def with_pictures(
    document: Document,
    scans: list[Scan],
    path: Path,
    known: Path | None,
    recognizer: Recognizer,
    on_scan: OnScan | None,
) -> Document:
    """Hand on each page of a text file, with its image if it has one.

    `scans` are the pages that the file itself describes. `known` is the image that a METS file
    gives for it.
    """
    is_one_page = "\f" not in document.text.removesuffix("\f")
    has_text, said = bool(document.text.strip()), []

    def shown(scan: Scan) -> Scan:
        named = re.split(r"[/\\]", scan.image_name)[-1]
        stems = [named.rpartition(".")[0] or named, stem_of(path) * is_one_page]
        image = known if is_one_page else None
        if image := image or _find(path.parent, stems[::-1] if is_one_page else stems):
            wants_boxes = on_scan and not scan.lines and recognizer.can_read
            try:
                scan = replace(scan, picture=open_picture(image), image_name=image.name)
                if has_text and (recognizer.is_builtin or wants_boxes):
                    return _read_again(scan, str(image), recognizer)
            except InputError as error:
                said.append(f"its image was not used: {error}")
        return scan

    readings = Readings()
    pages = scans or [Scan(leaf=0)] * is_one_page
    for _, scan in on_every_core(shown, pages):
        readings.look(scan.leaf, scan.sight)
        if on_scan:
            on_scan(scan)
    return readings.added_to(replace(document, warnings=(*document.warnings, *said)))


def has_images(folder: Path) -> bool:
    """Whether any file in a folder could have an image beside it."""
    paths = (path for place in _places(folder) for path in place.glob("*.*"))
    return any(path.suffix[1:].lower() in _SUFFIXES for path in paths)


def _places(folder: Path) -> list[Path]:
    # Transkribus and OCR-D keep the markup in a folder of its own, below the images.
    is_below = folder.resolve().name.lower() in ("page", "alto", "hocr", "xml")
    return [folder, *[folder.resolve().parent] * is_below]


def _find(folder: Path, stems: list[str]) -> Path | None:
    paths = (
        place / f"{stem}.{spelt}"
        for place in _places(folder)
        for stem in stems
        if 0 < len(stem.encode(errors="replace")) < 250
        for suffix in _SUFFIXES
        for spelt in (suffix, suffix.upper())
    )
    return next(filter(Path.is_file, paths), None)


def _read_again(scan: Scan, name: str, recognizer: Recognizer) -> Scan:
    """A file that has boxes keeps its own."""
    assert scan.picture
    reading = recognizer.read(scan.picture, name)
    if scan.lines:
        return replace(scan, sight=reading.sight)
    return replace(scan, sight=reading.sight, lines=reading.lines, turn=reading.turn, frame=None)
