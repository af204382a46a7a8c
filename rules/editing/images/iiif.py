"""The addresses at which a library serves pages by IIIF. They are stored, and never fetched."""

import re
from pathlib import PurePosixPath
from urllib.parse import quote

from rules.edition.facsimile.store import ADDRESS
from rules.edition.faults import EditionError

_REQUEST = re.compile(r"/(?:info\.json|full/[^/]+/0/(?:default|native|color|gray)\.\w+)$")
_BLANK = re.compile(r"\{([0-9]{1,9}|name)\}")


def named_in_markup(image_name: str) -> str:
    """The IIIF image that a file names as its page, if it does.

    >>> named_in_markup("https://example.org/iiif/f9/full/max/0/default.jpg")
    'https://example.org/iiif/f9'
    """
    is_request = ADDRESS.fullmatch(image_name) and _REQUEST.search(image_name)
    return _REQUEST.sub("", image_name) if is_request else ""


class Pattern:
    """The address of a book's first page, with what changes from page to page in braces.

    >>> Pattern("https://example.org/iiif/{009}/info.json").address(2, "")
    'https://example.org/iiif/011'
    >>> Pattern("https://example.org/iiif/{name}.jp2").address(2, "p 11.png")
    'https://example.org/iiif/p%2011.jp2'
    """

    def __init__(self, text: str) -> None:
        self._text = _REQUEST.sub("", text.strip()).rstrip("/")
        filled = _BLANK.sub("1", self._text)
        if not ADDRESS.fullmatch(filled) or re.search("[{}]", filled) or filled == self._text:
            raise EditionError(
                f"{text!r} is not the address of a first page with its number in braces, "
                "as in 'https://example.org/iiif/book/f{13}'"
            )

    def address(self, leaf: int, image_name: str) -> str:
        """Of the page that comes `leaf` pages after the first."""

        def filled(blank: re.Match[str]) -> str:
            if blank[1] != "name":
                return str(int(blank[1]) + leaf).zfill(len(blank[1]))
            if not image_name:
                raise EditionError(f"page {leaf + 1} has no image's name to put in for {{name}}")
            return quote(PurePosixPath(image_name.replace("\\", "/")).stem, errors="replace")

        return _BLANK.sub(filled, self._text)
