"""The page images that a TEI file points to, and the zones of its lines."""

from ocr_fix.formats.marked_text import Layout
from ocr_fix.formats.markup_tree import Node
from ocr_fix.formats.scans import Box, BoxedLine, Scan, frame_of
from ocr_fix.formats.zones import box_around


class Facsimile:
    """The reader tells it of each page, of each element that may have a zone, and of all text."""

    def __init__(self, root: Node, layout: Layout) -> None:
        self._layout = layout
        self._named: dict[str, tuple[Node, Node]] = {}
        """A surface, a graphic or a zone, with the surface that it is on."""
        for part in root.find("facsimile", "sourceDoc", "text") if layout.keep_boxes else ():
            for surface in part.find("surface", "graphic") if part.tag != "text" else ():
                self._named |= {f"#{x.get('xml:id')}": (x, surface) for x in surface.walk()}
        self._scan = Scan(leaf=0)
        self._box: Box | None = None
        self._words: list[str] = []

    def new_page(self, node: Node) -> Scan:
        """For a <pb> or a <surface>. Its `leaf` is left to the caller."""
        self.end_line()
        pointer = next(iter(node.get("facs").split()), "")
        self._scan = Scan(leaf=0, image_name="" if pointer.startswith("#") else pointer)
        target, surface = self._named.get(pointer, (node, node))
        if self._layout.keep_boxes and surface.tag != "pb":
            graphic = target if target.tag == "graphic" else next(surface.find("graphic"), surface)
            size = (self._written(graphic, side).removesuffix("px") for side in ("width", "height"))
            self._scan.frame = self._box_of(surface) or frame_of(*size)
            self._scan.image_name = graphic.get("url") or self._scan.image_name
        return self._scan

    def begin_line(self, node: Node) -> bool:
        """Whether the element has a zone. If so, the text that follows is in it."""
        if not self._layout.keep_boxes:
            return False
        zone, surface = self._named.get(next(iter(node.get("facs").split()), ""), (node, node))
        box = self._box_of(zone) if zone.tag in ("zone", "line") else None
        if box:
            self.end_line()
            self._box = box
            if surface is not node and not self._scan.frame:
                graphic = next(surface.find("graphic"), surface)
                self._scan.frame = self._box_of(surface)
                self._scan.image_name = self._scan.image_name or graphic.get("url")
        return bool(box)

    @property
    def in_line(self) -> bool:
        return self._box is not None

    def add(self, text: str) -> None:
        if self._box:
            self._words.append(text)

    def end_line(self) -> None:
        if self._box and (words := " ".join("".join(self._words).split())):
            self._scan.lines.append(BoxedLine(self._layout.clean(words), self._box))
        self._box = None
        self._words.clear()

    def _written(self, node: Node, attribute: str) -> str:
        return node.written(attribute, self._layout.source)

    def _box_of(self, node: Node) -> Box | None:
        left, top, right, bottom = (self._written(node, x) for x in ("ulx", "uly", "lrx", "lry"))
        points = f"{left or 0},{top or 0} {right},{bottom}" if right else ""
        return box_around(points or self._written(node, "points"))
