"""The text of a marked-up file, and the ties from it back to the markup."""

import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from ocr_fix.formats.markup import Text

_BREAKS = ["", " ", "\n", "\n\n"]


class Tie(NamedTuple):
    """The text from `start` to `end` is stored at offset `at` of a value in the markup."""

    at: int
    start: int
    end: int


@dataclass(slots=True)
class Store:
    """A value in the markup. The same text may be in several: a glyph, its word, its line."""

    text: Text
    ties: list[Tie] = field(default_factory=list)


def composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)


class Layout:
    """Readers add to it in reading order.

    `fixed` holds the offsets of characters that stand for structure, such as the space between
    two boxes, and so cannot be written back. With `keep_ties` off, only the text is kept.
    """

    def __init__(self, source: str, *, keep_ties: bool) -> None:
        self.source = source
        self.keep_ties = keep_ties
        self.warnings: list[str] = []
        self.stores: dict[int, Store] = {}
        self.fixed: set[int] = set()
        self._pieces: list[str] = []
        self._length = 0
        self._pages = 0
        self._page_start = 0
        self._pending = ""

    @property
    def text(self) -> str:
        return "".join(self._pieces) + "\n" * (self._length > self._page_start)

    def part(self, gap: str) -> None:
        """Put at least a space, a line end or a blank line before whatever comes next."""
        self._pending = max(self._pending, gap, key=_BREAKS.index)

    def new_page(self) -> None:
        if self._pages:
            self._append("\n" * (self._length > self._page_start) + "\f", is_fixed=True)
        self._pages += 1
        self._page_start = self._length

    def add(self, words: str, *stored_in: Text | None, is_fixed: bool = False) -> int:
        """Add composed text, tie it to the values that hold it, and return where it starts."""
        if words:
            if self._length > self._page_start:
                self._append(self._pending, is_fixed=True)
            self._pending = ""
        start = self._length
        self._append(words, is_fixed=is_fixed)
        for text in stored_in:
            self.tie(words, start, text)
        return start

    def tie(self, words: str, start: int, text: Text | None) -> None:
        """Tie the `words` at `start` to their next occurrence in a value, if there is one."""
        if not (text and words and self.keep_ties):
            return
        if text.start not in self.stores:
            self.stores[text.start] = Store(Text(composed(text.value), text.start, text.end))
        store = self.stores[text.start]
        done = sum(tie.at + tie.end - tie.start for tie in store.ties[-1:])
        if (at := store.text.value.find(words, done)) >= 0:
            store.ties.append(Tie(at, start, start + len(words)))

    def _append(self, piece: str, *, is_fixed: bool) -> None:
        if is_fixed and self.keep_ties:
            self.fixed.update(range(self._length, self._length + len(piece)))
        self._pieces.append(piece)
        self._length += len(piece)
