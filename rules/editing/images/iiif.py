"""The addresses at which a library serves pages by IIIF. They are stored, and never fetched."""

import re
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from urllib.parse import quote

from rules.editing.images.manifest import read_manifest
from rules.edition.facsimile.store import ADDRESS
from rules.edition.faults import EditionError

_REQUEST = re.compile(r"/(?:info\.json|full/([^/]+)/0/(?:default|native|color|gray)\.\w+)$")
_BLANK = re.compile(r"\{([0-9]{1,9}|name)\}")
_FIRST_PAGE = re.compile(r"(.*)\{([0-9]{1,9})\}")


class Served(NamedTuple):
    """What is known of the library's image of a page."""

    address: str
    largest: str = "max"
    """How to ask for all that it has. Servers before version 2.1 know only ``full``."""
    shape: tuple[int, int] | None = None
    pixels: tuple[int, int] | None = None


def named_in_markup(image_name: str) -> Served | None:
    """The IIIF image that a file names as its page, if it does.

    >>> named_in_markup("https://example.org/iiif/f9/full/max/0/default.jpg").address
    'https://example.org/iiif/f9'
    """
    served = _served(image_name)
    return served if _REQUEST.search(image_name) and ADDRESS.fullmatch(served.address) else None


def _served(request: str) -> Served:
    found = _REQUEST.search(request)
    is_old = found and (found[1] == "full" or "/native." in found[0])
    return Served(_REQUEST.sub("", request).rstrip("/"), "full" if is_old else "max")


class Pattern:
    """The address of a book's first page, with what changes from page to page in braces.

    >>> Pattern("https://example.org/iiif/{009}/info.json").page(2, "").address
    'https://example.org/iiif/011'
    >>> Pattern("https://example.org/iiif/{name}.jp2").page(2, "p 11.png").address
    'https://example.org/iiif/p%2011.jp2'
    """

    def __init__(self, text: str) -> None:
        self._first = _served(text.strip())
        filled = _BLANK.sub("1", self._first.address)
        if not ADDRESS.fullmatch(filled) or re.search("[{}]", filled) or "{" not in text:
            raise EditionError(
                f"{text!r} is not the address of a first page with its number in braces, "
                "as in 'https://example.org/iiif/book/f{13}', nor a manifest's file. "
                "Nothing is fetched, so a manifest must first be saved"
            )

    def page(self, leaf: int, image_name: str) -> Served:
        """The page that comes `leaf` pages after the first."""

        def filled(blank: re.Match[str]) -> str:
            if blank[1] != "name":
                return str(int(blank[1]) + leaf).zfill(len(blank[1]))
            if not image_name:
                raise EditionError(f"page {leaf + 1} has no image's name to put in for {{name}}")
            return quote(PurePosixPath(image_name.replace("\\", "/")).stem, errors="replace")

        return self._first._replace(address=_BLANK.sub(filled, self._first.address))


class Manifest:
    """The pages of a manifest's file, from the one numbered `first`."""

    def __init__(self, path: Path, first: int | None = None) -> None:
        self._path, self._first = path, first
        self._canvases = read_manifest(path)
        if first is not None and not 1 <= first <= len(self._canvases):
            raise EditionError(f"{path}: its pages run from 1 to {len(self._canvases)}")
        if not any(map(self._page, range(len(self._canvases)))):
            raise EditionError(f"{path}: none of its pages has the address of a IIIF image")

    def page(self, leaf: int, image_name: str) -> Served | None:
        index = (self._first or 1) - 1 + leaf
        if index >= len(self._canvases):
            raise EditionError(
                f"{self._path}: it ends at its page {len(self._canvases)}, "
                f"and has none for page {leaf + 1} of the book"
            )
        return self._page(index)

    def doubts(self, leaves: int) -> list[str]:
        """Warnings for a book of so many pages."""
        if self._first or leaves == len(self._canvases):
            return []
        return [
            f"{self._path} has {len(self._canvases)} pages and the book {leaves}; if the book does "
            f"not start at the first, give its page in braces, as in '{self._path}{{13}}'"
        ]

    def _page(self, index: int) -> Served | None:
        canvas = self._canvases[index]
        address = quote(canvas.address.strip(), safe="%/:?&=@+,;!$()*~[]", errors="replace")
        if not canvas.has_service:
            served = named_in_markup(address)
            return served and served._replace(shape=canvas.shape)
        address, largest = _served(address).address, "max" if canvas.is_version_3 else "full"
        is_sound = ADDRESS.fullmatch(address)
        return Served(address, largest, canvas.shape, canvas.pixels) if is_sound else None


Addresses = Pattern | Manifest


def addresses(text: str) -> Addresses:
    """What the option ``--iiif`` was given: an address, or the name of a manifest's file."""
    numbered = _FIRST_PAGE.fullmatch(text)
    path = Path(numbered[1] if numbered else text)
    if "://" in text or not (path.suffix.lower() == ".json" or path.is_file()):
        return Pattern(text)
    return Manifest(path, int(numbered[2]) if numbered else None)
