"""Make a page's reading copy: sharp enough to proofread by, and small enough for git."""

import io
from typing import NamedTuple

from PIL import Image

MOST_BYTES = 150_000
LONGEST_SIDE = 2000
_QUALITIES = (70, 50, 35)


class Copy(NamedTuple):
    data: bytes
    suffix: str
    size: tuple[int, int]


def reading_copy(picture: Image.Image) -> Copy:
    # Pure black and white is smallest as it is, and scaling would only blur it.
    colours = picture.getcolors(2)
    if colours and max(picture.size) <= 2 * LONGEST_SIDE:
        two_tone = picture if picture.mode == "1" else picture.convert("RGB").quantize(2)
        if len(data := _saved(two_tone, "PNG")) <= MOST_BYTES:
            return Copy(data, ".png", picture.size)
    small = picture.convert("L" if picture.mode in ("1", "L") else "RGB")
    side = LONGEST_SIDE
    while True:
        small.thumbnail((side, side), Image.Resampling.LANCZOS)
        for quality in _QUALITIES:
            if len(data := _saved(small, "WEBP", quality=quality, method=2)) <= MOST_BYTES:
                return Copy(data, ".webp", small.size)
        side = max(small.size) * 4 // 5


def _saved(picture: Image.Image, form: str, **options: int) -> bytes:
    file = io.BytesIO()
    picture.save(file, form, **options)
    return file.getvalue()
