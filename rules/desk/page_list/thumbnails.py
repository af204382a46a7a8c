"""Small pictures of pages, made when they are first asked for."""

import io
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from flask import abort, redirect, send_file
from PIL import Image
from werkzeug import Response

from rules.edition.facsimile import Page
from rules.edition.file_stamps import stamp

_SIZE = (240, 320)


def thumbnail_of(page: Page, root: Path) -> Response:
    if page.iiif:
        return redirect(replace(page, size=f"{min(_SIZE[0], page.width)},").iiif_url)
    if not page.image or not page.image.is_file() or not page.image.resolve().is_relative_to(root):
        abort(404)
    version = str(hash(stamp(page.image)))
    return send_file(io.BytesIO(_shrunk(page.image, version)), "image/webp", etag=version)


@lru_cache(maxsize=2000)
def _shrunk(path: Path, _version: str) -> bytes:
    with Image.open(path) as image:
        # Pillow shrinks an image of two tones, or with a palette, by dropping its lines.
        small = image.convert("L" if image.mode in ("1", "L") else "RGB")
    small.thumbnail(_SIZE, Image.Resampling.BOX)
    small.save(file := io.BytesIO(), "WEBP", quality=60, method=0)
    return file.getvalue()
