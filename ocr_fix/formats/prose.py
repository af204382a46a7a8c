"""Turn the nested elements of TEI or of a web page into blocks that do not overlap."""

import re
import unicodedata
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ocr_fix.blocks import GAP, Block, BlockKind, Cell, Picture, Span
from ocr_fix.formats.marked_text import PLAIN, Layout, narrower
from ocr_fix.furniture import Kind

Task = Callable[[], None]

_SPACES = re.compile(r"\s{2,}|[^\S \xa0\u202f]")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_FRACTIONS = {unicodedata.normalize("NFKD", sign): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅐⅛⅜⅝⅞⅑⅒"}


def _single_spaced(words: str) -> str:
    """A lone space that does not break is kept."""
    return " ".join(words.split()) if words.isascii() else _SPACES.sub(" ", words)


@dataclass(slots=True)
class OpenBlock:
    kind: BlockKind
    level: int = 0
    key: str = ""
    picture: Picture | None = None
    cells: tuple[Cell, ...] = ()
    widest: str = "\n\n"
    """The widest break inside it: a stanza has lines, and a cell only spaces."""

    def holds(self, kind: BlockKind) -> bool:
        """Whether a block inside it is only a part of its text. If not, it is cut in two."""
        if self.kind == "item" or (self.kind == "paragraph" and self.widest == "\n"):
            return kind == "paragraph"
        return self.kind != "paragraph"


_LOOSE = OpenBlock("paragraph")
"""Text that stands in no block of its own."""


class Prose:
    """A reader adds to it in the order of the file, and calls `finish`."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.out = layout
        """Where text goes: to the book, or to a cell that is being read."""
        self.styles = PLAIN
        self.due: list[Task] = []
        """Page breaks and furniture, which wait for the end of a word or of a row."""
        self._block = _LOOSE
        self._extent = layout.open()
        self._label = ""
        self._waiting: deque[Task] = deque()
        self._is_catching_up = False
        self._in_matter = False

    @property
    def in_cell(self) -> bool:
        return self.out is not self.layout

    @property
    def in_block(self) -> bool:
        return self._block is not _LOOSE or self._extent.start >= 0

    def part(self, gap: str) -> None:
        self.out.part(narrower(gap, self._block.widest))

    def divide(self) -> None:
        """End the paragraph, if that is what is being read."""
        if self._block.holds("paragraph"):
            self.part("\n\n")
        else:
            self._begin(self._block)

    def add_text(self, value: str) -> None:
        """Text as the file has it, where any run of white space is one space."""
        if value.isspace():
            self.out.part(" ")
            return
        value = self.layout.clean(value).replace("\ufeff", "")
        if value[:1].isspace():
            self.out.part(" ")
        if words := value.strip():
            self.add(_single_spaced(words))
            if value[-1].isspace():
                self.out.part(" ")

    def add(self, words: str) -> None:
        out = self.out
        if self.due and not self.in_cell:
            if out.touching:
                rest_of_word, _, words = words.partition(" ")
                self._put(rest_of_word)
                if not words:
                    return
                out.part(" ")
            self._turn_pages()
        if self._label:
            self.add_label()
        self._put(words)

    def add_gap(self) -> None:
        self.layout.gaps += 1
        self.add(GAP)

    def add_fraction(self, above: str, below: str) -> None:
        sign = _FRACTIONS.get(f"{above}⁄{below}")
        if not sign and self.out.touching.isdigit():
            self.part(" ")
        self.add(sign or f"{above}/{below}")

    def add_mark(self, label: str, key: str) -> None:
        """A note's mark, directly after the word that it belongs to."""
        self.out.close_up()
        mark, styles, self.styles = f"[{''.join(label.split())}]", self.styles, PLAIN
        self.add(mark)
        self.styles = styles
        self.out.spans.append(Span("note-mark", self.out.end - len(mark), self.out.end, key))

    def add_label(self) -> None:
        """Write the number that opens an item or a note, if it is still waiting for a word."""
        label, self._label = self._label, ""
        if label:
            self.out.styles = PLAIN
            self.out.add(label)
            self.out.part(" ")

    def add_figure(self, name: str) -> None:
        """A picture with no caption, unless `caption` comes next."""
        self._turn_pages()
        at = self.layout.end
        self.layout.blocks.append(Block("figure", at, at, picture=Picture(name) if name else None))

    @property
    def wants_caption(self) -> bool:
        """Whether the last thing read was a picture."""
        last = self.layout.blocks[-1] if self.layout.blocks else None
        is_bare = last and last.kind == "figure" and last.start == last.end == self.layout.end
        return bool(is_bare) and not self.in_block

    @contextmanager
    def caption(self) -> Iterator[None]:
        picture = self.layout.blocks.pop().picture if self.wants_caption else None
        with self.block("figure") as figure:
            figure.picture = picture
            yield

    def outside_block(self, task: Task) -> None:
        """Read a note or a figure now, or else after the block that it would break into."""
        if self.in_block:
            self._waiting.append(task)
        else:
            task()

    def outside_row(self, task: Task) -> None:
        if self.in_cell:
            self.due.append(task)
        else:
            task()

    @contextmanager
    def block(
        self,
        kind: BlockKind,
        *,
        level: int = 0,
        key: str = "",
        label: str = "",
        is_verse: bool = False,
    ) -> Iterator[OpenBlock]:
        """`label` is written before its first word."""
        outer = self._block
        own = OpenBlock(kind, level, key, widest="\n" if is_verse or kind == "heading" else "\n\n")
        is_held = outer.holds(kind)
        if is_held:
            self.part("\n\n")
        else:
            self._begin(own)
        if label:
            self.add_label()
            self._label = label
        yield own
        if not is_held:
            self._begin(replace(outer, kind="paragraph") if outer.kind == "item" else outer)
            return
        if label:
            self.add_label()
        self.part("\n\n")

    @contextmanager
    def division(self) -> Iterator[None]:
        """An element that only parts what it holds from what is around it."""
        self.divide()
        yield
        self.divide()

    @contextmanager
    def matter(self) -> Iterator[None]:
        self.divide()
        was_in_matter, self._in_matter = self._in_matter, True
        is_own = not was_in_matter and not self._block.holds("paragraph")
        extent = self.layout.open()
        yield
        self.divide()
        if self.layout.close(extent) and is_own:
            self.layout.blocks.append(Block("matter", extent.start, extent.end))
        self._in_matter = was_in_matter

    @contextmanager
    def furniture(self, kind: Kind) -> Iterator[None]:
        saved = self._label, self._block, self.styles
        self._label, self._block, self.styles = "", OpenBlock("wrapper", widest="\n"), PLAIN
        with self.layout.zone(kind):
            yield
        self._label, self._block, self.styles = saved

    @contextmanager
    def cell(self) -> Iterator[Layout]:
        """What is added inside is set aside, until the form of the whole table is known."""
        saved = self._label, self._block
        self._label, self._block = "", OpenBlock("table", widest=" ")
        self.out = Layout("", keep_ties=False)
        yield self.out
        self.out = self.layout
        self._label, self._block = saved

    def finish(self) -> None:
        self._begin(_LOOSE)
        self._turn_pages()
        self.layout.close(self._extent)

    def _put(self, words: str) -> None:
        if "superscript" in self.styles and self.out.touching.isdigit():
            words = words.translate(_RAISED)
        self.out.styles = self.styles
        self.out.add(words)

    def _turn_pages(self) -> None:
        due, self.due = self.due, []
        for task in due:
            task()

    def _begin(self, block: OpenBlock) -> None:
        """End the block that is open, read what waited for that, and open another."""
        layout, extent, old = self.layout, self._extent, self._block
        if self._label:
            self.add_label()
        if layout.close(extent) or old.kind == "figure":
            where = extent.start, extent.end
            layout.blocks.append(
                Block(old.kind, *where, old.level, old.key, old.cells, old.picture)
            )
        layout.break_off()
        self._block, self._extent = _LOOSE, layout.open()
        if self._waiting and not self._is_catching_up:
            self._is_catching_up, styles = True, self.styles
            while self._waiting:
                self.styles = PLAIN
                self._waiting.popleft()()
            self._is_catching_up, self.styles = False, styles
        self._block = block
