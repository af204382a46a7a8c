"""One source's page images in TEI: a surface for each, with the zones that the text points to."""

from collections.abc import Iterator
from urllib.parse import quote

from rules.edition.facsimile import Box, Page, around
from rules.edition.facsimile.all_pages import AllPages
from rules.edition.model import Edition, Source
from rules.exports.xml_writer import block, pointers, tag


def image_path(edition: Edition, page: Page) -> str:
    """Of a page's reading copy, from the edition's folder; empty if a library serves the page."""
    return page.image.relative_to(edition.root).as_posix() if page.image else ""


class Surfaces:
    """Each method that returns pointers adds their zones, so `markup` comes last."""

    def __init__(self, edition: Edition, source: Source) -> None:
        self._edition, self._source = edition, source
        self._all = AllPages(source)
        self.pages = self._all.pages
        # By number, since a source's folder may have a name that no XML id can.
        self._prefix = f"page_{list(edition.sources).index(source.id) + 1}"
        self._zones: dict[int, list[str]] = {page.number: [] for page in self.pages}

    def page(self, page: Page) -> str:
        return pointers(self._name(page))

    def lines(self) -> Iterator[tuple[int, str]]:
        """Where each printed line starts in the raw text, and a pointer to its zone."""
        for page in self.pages:
            for line in page.lines:
                yield line.start, self._zone(page, "line", line.box)

    def clause(self, start: int, end: int) -> str:
        zones = []
        for patch in self._all.patches(start, end):
            points = " ".join(f"{x},{y}" for x, y in dict.fromkeys(patch.outline()))
            is_shape = points.count(" ") > 1
            zones.append(self._zone(patch.page, "clause", around(patch.boxes), points * is_shape))
        return " ".join(zones)

    def word(self, start: int, end: int) -> str:
        return " ".join(
            self._zone(patch.page, "word" if line.words else "estimated-word", box)
            for patch in self._all.patches(start, end)
            for line, box in zip(patch.lines, patch.boxes, strict=True)
        )

    def markup(self) -> str:
        return block("facsimile", *map(self._surface, self.pages), n=self._source.id)

    def _name(self, page: Page) -> str:
        return f"{self._prefix}_{page.number}"

    def _zone(self, page: Page, kind: str, box: Box, points: str = "") -> str:
        zones = self._zones[page.number]
        name = f"{self._name(page)}_{len(zones) + 1}"
        zones.append(tag("zone", xml_id=name, type=kind, **_corners(box), points=points))
        return pointers(name)

    def _surface(self, page: Page) -> str:
        url = page.iiif_url or quote(image_path(self._edition, page), errors="replace")
        graphic = tag("graphic", url=url, width=f"{page.width}px", height=f"{page.height}px")
        corners = _corners(Box(0, 0, page.width, page.height))
        return block(
            "surface", graphic, *self._zones[page.number], xml_id=self._name(page), **corners
        )


def _corners(box: Box) -> dict[str, str]:
    return dict(zip(("ulx", "uly", "lrx", "lry"), map(str, box), strict=True))
