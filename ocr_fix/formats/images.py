"""Files of page images, opened by Pillow."""

import io
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from PIL import ExifTags, Image, ImageOps

from ocr_fix.formats import document as limits
from ocr_fix.formats.document import Document, InputError, Progress, check_pages
from ocr_fix.formats.page_reading import PageReading, Readings
from ocr_fix.formats.recognition import Recognizer, on_every_core
from ocr_fix.formats.scans import OnScan, Scan

_FORMATS = ("PNG", "JPEG", "JPEG2000", "TIFF", "GIF", "BMP", "WEBP", "PPM")
_DAMAGE = (OSError, ValueError, TypeError, SyntaxError, KeyError, IndexError, OverflowError)
"""What Pillow raises for a damaged file."""


class _Damaged(InputError):
    pass


def is_image(start: bytes) -> bool:
    """Whether a file that starts so is an image, though it may be damaged."""
    Image.init()
    tests = {name: Image.OPEN[name][1] for name in _FORMATS}
    kinds = [name for name, accepts in tests.items() if accepts and accepts(start[:16])]
    if kinds and b"\0" not in start[:4096]:
        # A text may begin with "BM" or "P1" too.
        with suppress(*_DAMAGE, Image.DecompressionBombError):
            return bool(Image.open(io.BytesIO(start), formats=kinds))
        return False
    return bool(kinds)


def read_image(
    data: bytes, name: str, recognizer: Recognizer, progress: Progress, on_scan: OnScan | None
) -> Document:
    """Of a TIFF that is cut short, the pages that are whole are read, and the rest reported."""
    texts: list[str] = []
    readings, unread = Readings(), []

    def whole_frames() -> Iterator[tuple[Image.Image, float]]:
        whole = 0
        try:
            for frame in _sound_frames(data, name):
                whole += 1
                yield frame
        except _Damaged:
            if not whole:
                raise
            lost = f"page {whole + 1} and any after it could not be read"
            unread.append(f"{name}: the image is damaged or cut short: {lost}")

    def read(frame: tuple[Image.Image, float]) -> PageReading:
        return recognizer.read(frame[0], name)

    for leaf, ((frame, done), reading) in enumerate(on_every_core(read, whole_frames())):
        texts.append(reading.text)
        readings.take(leaf, reading)
        if on_scan:
            scan = Scan(
                leaf=leaf, picture=frame, image_name=Path(name).name, sight=reading.as_source
            )
            on_scan(replace(scan, lines=reading.lines, turn=reading.turn))
        progress(done)
    return readings.added_to(Document("\f".join(texts), "image", (*unread,), unread=(*unread,)))


def open_picture(path: Path) -> Image.Image:
    """The first page of a file. Raises `InputError`."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    return next(_sound_frames(data, str(path)))[0]


def _sound_frames(data: bytes, name: str) -> Iterator[tuple[Image.Image, float]]:
    try:
        yield from _frames(data, name)
    except InputError:
        raise
    except Image.DecompressionBombError:
        most = f"{limits.MAX_PIXELS // 10**6} million pixels"
        raise InputError(f"{name}: the image is past the limit of {most}; scale it down") from None
    except _DAMAGE:
        raise _Damaged(f"{name}: the image is damaged or cut short") from None


def _frames(data: bytes, name: str) -> Iterator[tuple[Image.Image, float]]:
    """Each page, turned as its EXIF tag says, and the share of the file that is then done."""
    # Pillow warns of damage that it then raises, and of sizes that are usual for a scan.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    file = io.BytesIO(data)
    image = Image.open(file, formats=_FORMATS)
    # The other frames of a photograph are previews of the first.
    for number in count() if image.format == "TIFF" else range(1):
        check_pages(name, number + 1)
        try:
            image.seek(number)
        except EOFError:
            return
        if image.width * image.height > limits.MAX_PIXELS:
            raise Image.DecompressionBombError
        is_preview = number and image.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1
        if not is_preview:
            yield _flat(ImageOps.exif_transpose(image)), min(file.tell() / len(data), 1)


def _flat(image: Image.Image) -> Image.Image:
    """In eight bits, and on white where it is transparent."""
    if image.mode.startswith("I"):
        return image.convert("I").point(lambda grey: grey / 256).convert("L")
    if image.has_transparency_data:
        white, clear = Image.new("RGB", image.size, "white"), image.convert("RGBA")
        white.paste(clear, mask=clear)
        return white
    return image if image.mode in ("1", "L", "RGB") else image.convert("RGB")
