"""The pages that a IIIF manifest lists, in version 2 or 3 of its form."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from rules.edition.faults import EditionError, Fault
from rules.edition.toml_reader import read_bytes

_LIMITS = re.compile(r"level0|max(?:Width|Height|Area)")


class Canvas(NamedTuple):
    """A page. `address` is that of its image service, or else that of its image."""

    address: str = ""
    has_service: bool = False
    shape: tuple[int, int] | None = None
    """Its width and height, in units of the manifest's own."""
    pixels: tuple[int, int] | None = None
    """Those of its image, if the library says them and will scale the image to any less."""
    is_version_3: bool = True


def read_manifest(path: Path) -> list[Canvas]:
    faults: list[Fault] = []
    if (data := read_bytes(path, faults)) is None:
        raise EditionError(f"{path}: {faults[0].message}")
    try:
        manifest = _first(json.loads(data))
    except (ValueError, RecursionError) as error:
        raise EditionError(f"{path}: a IIIF manifest is JSON, and this is not: {error}") from None
    kind = str(manifest.get("type") or manifest.get("@type"))
    if kind.endswith("Collection"):
        raise EditionError(f"{path}: this is a IIIF collection; give the manifest of one book")
    canvases = manifest.get("items") or _first(manifest.get("sequences")).get("canvases")
    if not kind.endswith("Manifest") or not _all(canvases):
        raise EditionError(f"{path}: this is not a IIIF manifest with pages, of version 2 or 3")
    return [_canvas(canvas) for canvas in _all(canvases)]


def _canvas(canvas: dict[str, Any]) -> Canvas:
    painting = _first(canvas.get("images") or _first(canvas.get("items")).get("items"))
    image = _first(painting.get("resource") or painting.get("body"))
    # A choice of images, or a part of one, holds the image itself.
    inner = (_first(image.get(key)) for key in ("default", "items", "full", "source"))
    image = next(filter(None, inner), image)
    # An image may also have services for logging in.
    services = (one for one in _all(image.get("service")) if _serves_images(one))
    service = next(services, {})
    described = str({key: value for key, value in service.items() if key not in ("id", "@id")})
    named = service or image
    return Canvas(
        address=str(named.get("id") or named.get("@id") or ""),
        has_service=bool(service),
        shape=_size(canvas) or _size(image),
        pixels=None if _LIMITS.search(described) else _size(service) or _size(image),
        is_version_3=bool(re.search("ImageService3|image/3", described)),
    )


def _serves_images(service: dict[str, Any]) -> bool:
    kind = " ".join(str(service.get(key, "")) for key in ("type", "@type", "@context", "profile"))
    return not kind.strip() or bool(re.search(r"(?i)image|level\d", kind))


def _size(thing: dict[str, Any]) -> tuple[int, int] | None:
    width, height = (str(thing.get(side)).removesuffix(".0") for side in ("width", "height"))
    is_sound = all(re.fullmatch("[1-9][0-9]{0,8}", side) for side in (width, height))
    return (int(width), int(height)) if is_sound else None


def _all(value: object) -> list[dict[str, Any]]:
    """IIIF allows one object wherever it allows a list of them."""
    return [one for one in (value if isinstance(value, list) else [value]) if isinstance(one, dict)]


def _first(value: object) -> dict[str, Any]:
    return next(iter(_all(value)), {})
