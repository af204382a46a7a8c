"""Label a raw text's furniture, and work out from it which page each stretch is on."""

import re
import sys
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import pairwise

from ocr_fix import furniture as printed
from ocr_fix.formats import Document
from ocr_fix.shape import Shape
from ocr_fix.stretches import Bounds, Stretch, blanked
from rules.edition.model import FIGURE, NOTE_MARK, WRAPPER, Furniture
from rules.edition.page_breaks import between_form_feeds

LOST = "lost text"
"""The label of a library's mark for a passage that it could not read."""

_NO_CAPTION = re.compile(r"\[Illustration:?\s*\]")
_MOST_HEADS_MISSED = 3  # a longer jump is more likely lost leaves, or a misread number


@dataclass
class _Page:
    """The text from one page break that can be seen to the next: a page, or a few."""

    start: int
    printed: int | None = None
    first: int | None = None
    last: int | None = None
    is_blank: bool = True
    given: str = ""
    """Its number according to the file, which may be no plain number: ``xii``, ``12r``."""


class Pages:
    """`warnings` pairs raw offsets with what is amiss there.

    `shape` is on the `raw` text, which is the `header` and then the `document`'s.
    """

    def __init__(self, raw: str, header: str, document: Document, shape: Shape) -> None:
        self.furniture = _furniture(raw, header, shape)
        marked, numbers = document.furniture, document.page_numbers
        self.warnings: list[tuple[int, str]] = []
        self._pages = [_Page(0)]
        # A file that marks its furniture knows its pages too, even if it has only one.
        has_form_feeds = "\f" in raw or bool(marked or numbers)
        self._read(raw, has_form_feeds=has_form_feeds)
        for index, number in numbers.items():
            self._pages[index].given = number
            self._pages[index].printed = int(number) if re.fullmatch("[0-9]{1,9}", number) else None
        self._starts = [page.start for page in self._pages]
        self._infer(has_form_feeds=has_form_feeds)

    def of(self, start: int, end: int) -> tuple[str, bool]:
        """The page or pages of a raw span, and whether that is inferred."""
        opening, closing = (
            self._pages[bisect_right(self._starts, n) - 1] for n in (start, end - 1)
        )
        if opening.given and closing.given:
            return "-".join(dict.fromkeys([opening.given, closing.given])), False
        if opening.first is None or closing.last is None or closing.last < opening.first:
            return "", False
        inferred = any(page.printed != page.last for page in (opening, closing))
        return "-".join(map(str, dict.fromkeys([opening.first, closing.last]))), inferred

    def stretch(self, first: int, last: int) -> Bounds | None:
        """Of the pages with these numbers. Where none is numbered, they are counted from 1."""
        is_numbered = any(page.first for page in self._pages)
        numbers = [page.first if is_numbered else n for n, page in enumerate(self._pages, 1)]
        inside = [n for n, number in enumerate(numbers) if number and first <= number <= last]
        ends = [*self._starts[1:], sys.maxsize]
        return Bounds(self._starts[inside[0]], ends[inside[-1]]) if inside else None

    def _read(self, raw: str, *, has_form_feeds: bool) -> None:
        done = 0
        for index, piece in enumerate(self.furniture):
            self._pass_over(raw, done, piece.start)
            done = piece.end
            if piece.label not in ("running head", "page number"):
                continue
            is_at_foot = not self._pages[-1].is_blank and (has_form_feeds or _ends(raw, piece))
            if is_at_foot:
                self.furniture[index] = replace(piece, page="")  # it opens no page
            elif not self._pages[-1].is_blank:
                self._pages.append(_Page(piece.start))
            if piece.page:
                self._pages[-1].printed = int(piece.page)
        self._pass_over(raw, done, len(raw))

    def _pass_over(self, raw: str, start: int, end: int) -> None:
        for span in between_form_feeds(raw, start, end):
            if span.start > start:
                self._pages.append(_Page(span.start))
            self._pages[-1].is_blank &= not raw[span].strip()

    def _infer(self, *, has_form_feeds: bool) -> None:
        pages = self._pages
        known = [(n, page.printed) for n, page in enumerate(pages) if page.printed]
        for n, number in known:
            pages[n].first = pages[n].last = number
        for (a, before), (b, after) in pairwise(known):
            missed = (after - before) - (b - a)
            if not missed:
                self._count(range(a + 1, b), before - a)
                continue
            self.warnings.append(
                (pages[b].start, f"the page numbers jump from {before} to {after}")
            )
            if 0 < missed <= _MOST_HEADS_MISSED and not has_form_feeds:
                for page in pages[a:b]:
                    page.first, page.last = before, after - 1
        if known:
            (a, first), (b, last) = known[0], known[-1]
            self._count(range(a), first - a)
            self._count(range(b + 1, len(pages)), last - b)

    def _count(self, indices: range, shift: int) -> None:
        for n in indices:
            if n + shift > 0:
                self._pages[n].first = self._pages[n].last = n + shift


def _ends(raw: str, piece: Furniture) -> bool:
    return not re.compile(r"\S").search(raw, piece.end)


def _furniture(raw: str, header: str, shape: Shape) -> list[Furniture]:
    pieces = _labelled(raw, shape)
    rest = " " * len(header) + blanked(raw, pieces)[len(header) :]
    for mark in printed.LOST_TEXT.finditer(rest):
        if raw.startswith(mark[0], mark.start()):
            pieces.append(Furniture(label=LOST, raw=mark[0], start=mark.start(), end=mark.end()))
    pieces.sort(key=lambda piece: piece.start)
    if not header.strip():
        return pieces
    # A site that heads the text may also number its own pages, which are not the book's.
    if pieces and pieces[-1].raw.startswith("Page ") and _ends(raw, pieces[-1]):
        pieces[-1] = replace(pieces[-1], label="site footer", page="")
    start, end = len(header) - len(header.lstrip()), len(header.rstrip())
    return [Furniture(label="site header", raw=raw[start:end], start=start, end=end), *pieces]


def _labelled(raw: str, shape: Shape) -> list[Furniture]:
    """All that the shape sets apart from the book's words. A note's mark has the note's key."""
    labelled: list[tuple[Stretch, str, str, str]] = [
        (x, x.kind.replace("-", " "), str(x.page or ""), "") for x in shape.furniture
    ]
    for block in shape.blocks:
        if block.kind == "wrapper":
            labelled.append((block, WRAPPER, "", ""))
        elif block.kind == "figure" and _NO_CAPTION.fullmatch(raw, block.start, block.end):
            labelled.append((block, FIGURE, "", ""))
    labelled += [(x, NOTE_MARK, "", x.key) for x in shape.spans if x.kind == "note-mark"]
    pieces: list[Furniture] = []
    for at, label, page, note in sorted(labelled, key=lambda one: (one[0].start, -one[0].end)):
        if not pieces or pieces[-1].end <= at.start:
            start, end, words = at.start, at.end, raw[at.start : at.end]
            pieces.append(
                Furniture(label=label, raw=words, start=start, end=end, page=page, note=note)
            )
    return pieces
