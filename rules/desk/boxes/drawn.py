"""A box that the editor has drawn on a page, and the text that lies in it."""

import re
from dataclasses import dataclass
from functools import cached_property

from rules.desk.aligned_words import words_of
from rules.desk.asked import Asked
from rules.desk.errors import Refused
from rules.desk.own_files import is_own_file
from rules.desk.workspace import Workspace
from rules.editing.images.figures import Shares
from rules.edition import Clause, Source
from rules.edition.facsimile import Box, Line, Page, Word, open_facsimile

_LEAST_SIDE = 4
_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class Drawn:
    """`source` is as it stood when the box was drawn."""

    source: Source
    page: Page
    box: Box

    @property
    def shares(self) -> Shares:
        width, height = self.page.width, self.page.height
        left, top, right, bottom = self.box
        return left / width, top / height, right / width, bottom / height

    @cached_property
    def scanned(self) -> list[Word]:
        """Every word of the page's raw text. Where only lines have boxes, its box is a guess."""
        return [
            Word(*found.span(), line.part(*found.span()))
            for line in self.page.lines
            for found in _WORD.finditer(self.source.raw, line.start, line.end)
        ]

    @cached_property
    def inside(self) -> list[Word]:
        """Those whose middle is in the box."""
        left, top, right, bottom = self.box
        return [
            word
            for word in self.scanned
            if left <= (word.box.left + word.box.right) / 2 <= right
            and top <= (word.box.top + word.box.bottom) / 2 <= bottom
        ]

    def holds(self, start: int, end: int) -> bool:
        """Whether any of a raw span is printed in the box."""
        return start < end and any(word.start < end and start < word.end for word in self.inside)

    def runs(self, source: Source) -> list[tuple[Clause, range]]:
        """Each run of a clause's words that is in the box, in the source as it now stands."""
        runs = []
        for clause in (x for x in source.clauses if self.holds(x.start, x.end)):
            first = None
            for number, word in enumerate(words_of(source, clause)):
                if self.holds(word.start, word.end):
                    if first is not None:
                        runs.pop()
                    first = number if first is None else first
                    runs.append((clause, range(first, number + 1)))
                elif word.scanned:  # a word that the editor supplied has no place on the page
                    first = None
        return runs

    @cached_property
    def offset(self) -> int:
        """Where in the raw text something printed in the box would stand."""
        box = self.box
        middle = (box.top + box.bottom) / 2
        beside = [word for word in self.scanned if word.box.top <= middle <= word.box.bottom]
        # A word in the other column is further off than a few spaces.
        beside = [x for x in beside if apart(x.box, box) < 2 * x.box.height]
        if before := [x.end for x in beside if x.box.left + x.box.right < box.left + box.right]:
            return max(before)
        if beside:
            return beside[0].start
        lines = [x for x in self.page.lines if not apart(x.box, box)] or list(self.page.lines)
        last = max((x for x in lines if x.box.bottom < middle), key=_bottom, default=None)
        following = min((x.start for x in lines if x.box.bottom >= middle), default=None)
        if following is not None and (not last or last.end <= following):
            return following  # which is past any short line that ends a paragraph
        return last.end if last else self.page.start


def _bottom(line: Line) -> int:
    return line.box.bottom


def apart(one: Box, other: Box) -> int:
    """The room between two boxes, from side to side."""
    return max(one.left - other.right, other.left - one.right, 0)


def drawn_box(desk: Workspace, asked: Asked) -> Drawn:
    """From a request's `source`, page `number` and four sides, which are cut to the page."""
    source, number = desk.sources.get(asked["source"]), asked.get("number", int)
    facsimile = source and open_facsimile(source)
    if not source or not facsimile or not 1 <= number <= len(facsimile):
        raise Refused("That page has no image.")
    page = facsimile.page(number)
    if page.image and not is_own_file(desk, page.image):
        raise Refused(f"{desk.name(page.image)} is missing, or leads outside the edition.")
    limits = zip(Box._fields, (page.width, page.height) * 2, strict=True)
    box = Box(*(max(min(asked.get(side, int), most), 0) for side, most in limits))
    if min(box.width, box.height) < _LEAST_SIDE:
        raise Refused("The box is too small. Draw it again.")
    return Drawn(source, page, box)
