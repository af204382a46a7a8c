"""The text of a marked-up file, and the ties from it back to the markup."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from ocr_fix.blocks import GAP, About, Block, BlockKind, Cell, Span, SpanKind
from ocr_fix.formats.encoding import mended
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.scans import Box, Scan
from ocr_fix.furniture import Furniture, Kind, marked

Styles = frozenset[SpanKind]
PLAIN: Styles = frozenset()

_WIDTHS = {"": 0, " ": 1, "\t": 2, "\n": 3, "\n\n": 4}


def narrower(gap: str, other: str) -> str:
    return gap if _WIDTHS[gap] < _WIDTHS[other] else other


@dataclass(slots=True, eq=False)
class Extent:
    """Where some text stands. It has no start until its first word is added."""

    start: int = -1
    end: int = -1


class Tie(NamedTuple):
    """The text from `start` to `end` is stored at offset `at` of a value in the markup."""

    at: int
    start: int
    end: int


@dataclass(slots=True)
class Store:
    """A value in the markup. The same text may be in several: a glyph, its word, its line."""

    text: Text
    saved: str
    """The value before its accents were mended and composed."""
    owner: Node | None
    """The element in which other values describe this one, and must change with it."""
    ties: list[Tie] = field(default_factory=list)

    @property
    def is_garbled(self) -> bool:
        return self.text.value != unicodedata.normalize("NFC", self.saved)

    def find(self, words: str) -> int:
        """Their next place in the value, or else their first that is not tied."""
        taken = [(tie.at, tie.at + tie.end - tie.start) for tie in self.ties]
        for begin in (taken[-1][1] if taken else 0, 0):
            at = self.text.value.find(words, begin)
            while at >= 0 and any(start < at + len(words) and at < end for start, end in taken):
                at = self.text.value.find(words, at + 1)
            if at >= 0:
                return at
        return -1


class Layout:
    """Readers add to it in reading order.

    `fixed` holds the offsets of characters that stand for structure, such as the space between
    two boxes, and so cannot be written back. With `keep_ties` off, only the text is kept.
    With `keep_boxes`, `scans` has where the words of each page stand.
    """

    def __init__(self, source: str, *, keep_ties: bool, keep_boxes: bool = False) -> None:
        self.source = source
        self.keep_ties = keep_ties
        self.keep_boxes = keep_boxes
        self.scans: list[Scan] = []
        self.warnings: list[str] = []
        self.stores: dict[int, Store] = {}
        self.fixed: set[int] = set()
        self.furniture: list[Furniture] = []
        self.blocks: list[Block] = []
        self.spans: list[Span] = []
        self.about = About()
        self.page_numbers: dict[int, str] = {}
        self.is_garbled = False
        self.gaps = 0
        self._pieces: list[str] = []
        self._length = 0
        self.pages = 0
        self._page_start = 0
        self._pending = ""
        self.is_glued = False
        self.styles = PLAIN
        """The emphasis of whatever is added next."""
        self.marks_paragraphs = False
        """Whether the file's paragraphs are sure. If so, a page may open with a blank line."""
        self.frame: Box | None = None
        """The whole of this page, in the units of the file's boxes."""
        self._end = 0
        self.in_region = False
        self._opening: list[Extent] = []
        self._last_spans: dict[SpanKind, int] = {}

    @property
    def text(self) -> str:
        return "".join(self._pieces) + "\n" * (self._length > self._page_start)

    @property
    def is_page_blank(self) -> bool:
        return self._length == self._page_start

    @property
    def end(self) -> int:
        """Just after the last word of this page."""
        return max(self._end, self._page_start)

    @property
    def touching(self) -> str:
        """The character that the next would follow directly, if there is one."""
        is_apart = self.is_page_blank or (self._pending and not self.is_glued)
        return "" if is_apart else self._pieces[-1][-1]

    def clean(self, value: str) -> str:
        """A value of the markup as it is read: with its accents mended and composed."""
        if value.isascii():
            return value
        words = mended(value)
        self.is_garbled |= words != unicodedata.normalize("NFC", value)
        return words

    def part(self, gap: str) -> None:
        """Put at least a space, a line end or a blank line before whatever comes next."""
        if _WIDTHS[gap] > _WIDTHS[self._pending]:
            self._pending = gap

    def break_off(self) -> None:
        """Put a blank line before whatever comes next, even after half a word."""
        self._pending, self.is_glued = "\n\n", False

    def close_up(self) -> None:
        """Leave out the space, if no more than that is due."""
        if self._pending == " ":
            self._pending = ""

    def glue(self) -> None:
        """Whatever comes next goes on with the same word, whatever parts them in the file."""
        self.is_glued = not (self.marks_paragraphs and self._pending == "\n\n")

    def new_page(self, number: str = "") -> None:
        self.pages = self.pages or int(self._length > 0)  # text may come before the first break
        if self.pages:
            self._append("\n" * (not self.is_page_blank) + "\f", is_fixed=True)
        if number.strip():
            self.page_numbers[self.pages] = number.strip()
        self.pages += 1
        self._page_start = self._length

    def new_scan(self, frame: Box | None, image_name: str) -> None:
        """Say what the file tells of the image of the page that has just begun."""
        self.frame = frame
        if self.keep_boxes:
            self.scans.append(Scan(leaf=self.pages - 1, frame=frame, image_name=image_name))

    def add(
        self, words: str, *stored_in: Text | None, is_fixed: bool = False, owner: Node | None = None
    ) -> int:
        """Add clean text, tie it to the values that hold it, and return where it starts."""
        if not words:
            return self._length
        before, gap = self._length, "" if self.is_glued else self._pending
        if before == self._page_start:
            gap = "\n" * (self.marks_paragraphs and gap == "\n\n" and self._end > 0)
        elif not gap and words[0].isdecimal() and self._runs_into_figure():
            gap = " "
        if gap:
            self._append(gap, is_fixed=True)
        self._pending, self.is_glued = "", False
        start = self._length
        self._append(words, is_fixed=is_fixed)
        self._end = self._length
        while self._opening:
            self._opening.pop().start = start
        for kind in self.styles:
            self.emphasize(kind, start, self._length, before if gap in ("", " ", "\n") else -1)
        for text in stored_in:
            self.tie(words, start, text, owner)
        return start

    def _runs_into_figure(self) -> bool:
        """Whether a figure comes just before, and only one of the two is raised."""
        last = self._last_spans.get("superscript")
        was_raised = last is not None and self.spans[last].end == self._length
        return was_raised != ("superscript" in self.styles) and self.touching.isdecimal()

    def emphasize(self, kind: SpanKind, start: int, end: int, joins_at: int) -> None:
        """Add a span, or lengthen the last of its kind if that ends at `joins_at`."""
        last = self._last_spans.get(kind)
        if last is not None and self.spans[last].end == joins_at:
            self.spans[last] = Span(kind, self.spans[last].start, end)
        else:
            self._last_spans[kind] = len(self.spans)
            self.spans.append(Span(kind, start, end))

    def paste(self, other: "Layout") -> None:
        """Add the text of a cell that was read apart."""
        self.styles = PLAIN
        start = self.add(other.since(0))
        self.spans += [span.moved(start) for span in other.spans]

    def open(self) -> Extent:
        self._opening.append(extent := Extent())
        return extent

    def close(self, extent: Extent) -> bool:
        """Whether it has any text."""
        if extent.start >= 0:
            extent.end = self._end
            return True
        if extent in self._opening:
            self._opening.remove(extent)
        extent.start = extent.end = self.end
        return False

    @contextmanager
    def region(self, kind: BlockKind | None, level: int = 0) -> Iterator[list[Cell]]:
        """What is added inside is a block, unless it is in one. A table fills in its cells."""
        cells: list[Cell] = []
        if not kind or self.in_region:
            yield cells
            return
        self.part("\n\n")
        extent, self.in_region = self.open(), True
        yield cells
        self.in_region = False
        if self.close(extent):
            self.blocks.append(Block(kind, extent.start, extent.end, level, cells=tuple(cells)))
        self.part("\n\n")

    def finish(self) -> None:
        """Put the blocks and spans in order. Of two that start together, the holder is first."""
        self.blocks.sort(key=lambda x: (x.start, x.end > x.start, x.kind != "matter"))
        self.spans.sort(key=lambda span: (span.start, -span.end, span.kind))

    def add_gap(self) -> None:
        self.gaps += 1
        self.add(GAP, is_fixed=True)

    def mark(self) -> int:
        return len(self._pieces)

    def since(self, mark: int) -> str:
        """The text that was added after a `mark`."""
        return "".join(self._pieces[mark:]).lstrip()

    @contextmanager
    def zone(self, kind: Kind) -> Iterator[None]:
        """What is added inside is a line that the file marks as furniture."""
        self.part("\n")
        first = self.mark()
        # No block begins or ends with furniture.
        opening, end, self._opening = self._opening, self._end, []
        yield
        self._opening, self._end = opening, end
        words = self.since(first)
        if piece := marked(words, self._length - len(words), kind):
            self.furniture.append(piece)
        self.part("\n")

    def tie(self, words: str, start: int, text: Text | None, owner: Node | None = None) -> None:
        """Tie the `words` at `start` to their place in a value, if they have one."""
        if not (text and words and self.keep_ties):
            return
        if text.start not in self.stores:
            clean = Text(mended(text.value), text.start, text.end)
            self.stores[text.start] = Store(clean, text.value, owner)
        store = self.stores[text.start]
        if (at := store.find(words)) >= 0:
            store.ties.append(Tie(at, start, start + len(words)))

    def _append(self, piece: str, *, is_fixed: bool) -> None:
        if is_fixed and self.keep_ties:
            self.fixed.update(range(self._length, self._length + len(piece)))
        self._pieces.append(piece)
        self._length += len(piece)
