"""Get the picture of each figure: from the file, from beside it, or cut from its page."""

import io
import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from PIL import Image

from ocr_fix.blocks import Picture
from ocr_fix.formats.document import MAX_PIXELS
from rules.editing.drafting.clause_writer import DraftClause
from rules.edition.facsimile import Page
from rules.edition.figures import ADDRESS, FOLDER, MISSING

Shares = tuple[float, float, float, float]
"""A box's left, top, right and bottom, as shares of its page's width and height."""
_WHOLE: Shares = (0, 0, 1, 1)
_LONGEST_SIDE = 1400
_LEAST_LINES = 4
"""A blank as high as so many lines, beside a caption, holds its figure."""


class Figures:
    """`files` has each picture that was named, by its path from the source's folder."""

    def __init__(self, path: Path, embedded: Mapping[str, bytes], pages: Sequence[Page]) -> None:
        self._folder = (path if path.is_dir() else path.parent).resolve()
        self._embedded, self._pages = embedded, pages
        self.files: dict[str, bytes] = {}

    def names_for(self, clause: DraftClause) -> list[str]:
        names = [self._name(clause.id, at, picture) for at, picture in clause.pictures]
        page = self._page_at(clause.start)
        if clause.kind == "figure" and not names and page and (box := _beside(page, clause)):
            return [self._cut(clause.id, page, box)]
        is_drawn_in_type = "\n" in clause.text and clause.kind == "figure"
        return [name for name in names if name != MISSING or not is_drawn_in_type]

    def _page_at(self, offset: int) -> Page | None:
        before = bisect_right(self._pages, offset, key=lambda page: page.start)
        return self._pages[before - 1] if before and offset <= self._pages[before - 1].end else None

    def _name(self, clause: str, at: int, picture: Picture) -> str:
        if picture.box and (page := self._page_at(at)):
            box = _WHOLE if page.turn else picture.box  # the box is on the page as it was scanned
            return self._cut(clause, page, box)
        if ADDRESS.fullmatch(picture.name):
            return picture.name
        with suppress(OSError, ValueError, Image.DecompressionBombError):
            if picture.name in self._embedded:
                return self._keep(clause, Image.open(io.BytesIO(self._embedded[picture.name])))
            # A web page must not bring a file from elsewhere on the disk into an edition.
            file = (self._folder / unquote(re.split("[?#]", picture.name)[0])).resolve()
            if file.is_relative_to(self._folder) and file.is_file():
                return self._keep(clause, Image.open(file, formats=["PNG", "JPEG", "GIF", "WEBP"]))
        return MISSING

    def _cut(self, clause: str, page: Page, box: Shares) -> str:
        return self._keep(clause, cropped(page.image, box)) if page.image else address_of(page, box)

    def _keep(self, clause: str, image: Image.Image) -> str:
        with image:
            if not 0 < image.width * image.height <= MAX_PIXELS:
                return MISSING
            suffix, data = encoded(image)
        name = f"{FOLDER}/{len(self.files) + 1}-{clause.partition('.')[0]}.{suffix}"
        self.files[name] = data
        return name


def address_of(page: Page, box: Shares) -> str:
    """Where the library serves a part of the upright page. It cuts before it turns."""
    left, top, right, bottom = box
    for _ in range(page.turn // 90 % 4):
        left, top, right, bottom = top, 1 - right, bottom, 1 - left
    region = ",".join(f"{100 * x:.1f}" for x in (left, top, right - left, bottom - top))
    whole = page.iiif_url.removeprefix(f"{page.iiif}/full/")
    size = re.sub(r"^\d+", lambda x: str(max(int(int(x[0]) * (right - left)) - 2, 1)), whole)
    return f"{page.iiif}/pct:{region}/{size}"


def cropped(file: Path, box: Shares) -> Image.Image:
    left, top, right, bottom = box
    with Image.open(file) as image:
        across, down = image.size
        return image.crop((left * across, top * down, right * across, bottom * down))


def encoded(image: Image.Image) -> tuple[str, bytes]:
    """The suffix and the content of a figure's file."""
    form = "PNG" if image.mode in ("1", "P", "LA", "RGBA") else "JPEG"
    copy = image.copy() if form == "PNG" or image.mode == "L" else image.convert("RGB")
    if max(copy.size) > _LONGEST_SIDE and copy.mode not in ("1", "P"):
        copy.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    copy.save(data := io.BytesIO(), form, exif=b"")
    return form.lower(), data.getvalue()


def _beside(page: Page, caption: DraftClause) -> Shares | None:
    """The higher of the blanks above and below a caption."""
    own = [line.box for line in page.lines_of(caption.start, caption.end)]
    if not own or page.turn:
        return None
    boxes = [line.box for line in page.lines if line.end - line.start > 15]
    above = max((box.bottom for box in boxes if box.bottom <= own[0].top), default=0), own[0].top
    tops = (box.top for box in boxes if box.top >= own[-1].bottom)
    below = own[-1].bottom, min(tops, default=own[-1].bottom)
    top, bottom = max(above, below, key=lambda blank: blank[1] - blank[0])
    is_blank = bottom - top > _LEAST_LINES * own[0].height
    return (0, top / page.height, 1, bottom / page.height) if is_blank else None
