"""A page image as either reader has read it, and what a user should be told of that."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace

from ocr_fix.blocks import GAP, Block
from ocr_fix.formats.document import Document, listed
from ocr_fix.formats.scans import BoxedLine
from ocr_fix.furniture import Furniture
from ocr_fix.sights import Sight

_LEAST_SHARE_SURE = 0.3


@dataclass(frozen=True)
class PageReading:
    """The boxes of `lines` are on the image once it is turned `turn` degrees to the left.

    `sure` are the words that the reader had no doubt of. Only ours gives the rest.
    """

    text: str
    lines: list[BoxedLine]
    turn: int
    sure: list[str]
    blocks: tuple[Block, ...] = ()
    furniture: tuple[Furniture, ...] = ()
    sight: Sight | None = None

    @property
    def as_source(self) -> Sight | None:
        return self.sight and self.sight._replace(is_source=True)

    def sure_letters(self, but: Container[str] = ()) -> int:
        """Short words do not count, since any speck may be read as one."""
        lengths = (_letters(word) for word in self.sure if word not in but)
        return sum(length for length in lengths if length > 2)

    @property
    def is_poor(self) -> bool:
        return self.sure_letters() < _LEAST_SHARE_SURE * _letters(self.text)


def _letters(text: str) -> int:
    return sum(map(str.isalpha, text))


@dataclass
class Readings:
    """Gathers what is kept of a file's pages, by their places in it, from 0."""

    _sights: dict[int, Sight] = field(default_factory=dict)
    _marks: dict[int, tuple[tuple[Block, ...], tuple[Furniture, ...]]] = field(default_factory=dict)
    _remarks: dict[str, list[int]] = field(default_factory=dict)

    def take(self, leaf: int, reading: PageReading) -> None:
        """The page's text starts with that of this reading."""
        self._marks[leaf] = reading.blocks, reading.furniture
        self.look(leaf, reading.as_source)
        self.remark(leaf, reading)

    def look(self, leaf: int, sight: Sight | None) -> None:
        """The page has a text of its own, and this is a second look at it."""
        if sight and sight.text:
            self._sights[leaf] = sight

    def remark(self, leaf: int, reading: PageReading) -> None:
        found: Mapping[str, object] = {
            "lay sideways or upside down, and was turned": reading.turn,
            "is mostly illegible": reading.is_poor,
            f"has a line that could not be read, which is marked {GAP}": GAP in reading.text,
            "has no text that could be found": not reading.text,
        }
        for what in filter(found.get, found):
            self._remarks.setdefault(what, []).append(leaf + 1)

    def added_to(self, document: Document) -> Document:
        sights, blocks, start = [*document.sights], [*document.blocks], 0
        furniture = [*document.furniture]
        for leaf, page in enumerate(document.text.split("\f")):
            if sight := self._sights.get(leaf):
                sights.append(sight._replace(start=start, end=start + len(page)))
            own_blocks, own_furniture = self._marks.get(leaf, ((), ()))
            blocks += [block.moved(start) for block in own_blocks]
            furniture += [piece.moved(start) for piece in own_furniture]
            start += len(page) + 1
        said = (f"page {listed(numbers)} {what}" for what, numbers in self._remarks.items())
        warnings = (*said, *document.warnings)
        return replace(
            document,
            warnings=warnings,
            blocks=tuple(blocks),
            furniture=tuple(sorted(furniture, key=lambda piece: piece.start)),
            sights=tuple(sights),
        )
