"""A source's pages as the book had them: where each lies, what is on it, and its number.

No file lists the numbers. They are read from the `page` of the furniture and of the clauses.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ocr_fix.stretches import Bounds, blanked
from rules.edition.model import Clause, Furniture, Source
from rules.edition.page_numbers import PageNumber, counted_on

HEADS = ("running head", "page number")
"""The labels of furniture that may have a page's number in it."""
_SHORTEST_PAGE = 200
"""With fewer characters, what lies between two images is a stray line of one of them."""
_LETTER = re.compile(r"\S")


@dataclass
class BookPage:
    """`image` is its number in the facsimile, or 0 if it has none."""

    start: int
    image: int = 0
    is_exact: bool = True
    """If only a running head shows where it ends, it may be several pages whose heads are lost."""
    end: int = 0
    number: PageNumber = field(default_factory=PageNumber)
    clauses: list[Clause] = field(default_factory=list)
    """Those that have words on it."""
    furniture: list[Furniture] = field(default_factory=list)
    heading: list[Furniture] = field(default_factory=list)
    """The furniture that stands above its first words."""


def book_pages(source: Source, images: Sequence[Bounds] = ()) -> list[BookPage]:
    """In order, given the span of the text that each image shows. There is always one."""
    words = blanked(source.raw, source.furniture)
    pages = _with_furniture(source, words, _sheets(source, words, images))
    starts = [page.start for page in pages]
    for page, end in zip(pages, [*starts[1:], len(words)], strict=True):
        page.end = end
    for clause in source.clauses:
        first, last = (bisect_right(starts, at) - 1 for at in (clause.start, clause.end - 1))
        for n in range(first, last + 1):
            if n in (first, last) or source.body(pages[n].start, pages[n].end).strip():
                pages[n].clauses.append(clause)
    _read_numbers(pages)
    return pages


def _sheets(source: Source, words: str, images: Sequence[Bounds]) -> list[BookPage]:
    """By the images, and by form feeds where there are none."""
    raw = source.raw
    feeds = [found.end() for found in re.finditer("\f", raw.rstrip())]
    if not images:
        return [BookPage(at, is_exact=bool(feeds)) for at in (0, *feeds)]

    def is_stray(start: int, end: int) -> bool:
        return len(words[start:end].strip()) < _SHORTEST_PAGE

    pages: list[BookPage] = []
    done = 0
    for number, (start, end) in enumerate([*images, Bounds(len(raw), len(raw))], 1):
        is_image = number <= len(images)
        between = feeds[bisect_right(feeds, done) : bisect_right(feeds, start)]
        if between and is_image and is_stray(between[-1], start):
            start = between.pop()
        elif is_image and is_stray(done, start):  # its head may not have been matched to it
            start = next((x.start for x in source.apart_in(done, start) if x.page), start)
        if not is_stray(done, between[0] if between else start):
            between.insert(0, done)
        pages += [BookPage(at, is_exact=bool(feeds)) for at in between]
        pages += [BookPage(start, number)] * is_image
        done = end
    pages[0].start = 0
    return pages


def _with_furniture(source: Source, words: str, sheets: list[BookPage]) -> list[BookPage]:
    """A piece with a number opens a page wherever it is. So does a head, if nothing else can."""
    pages, waiting = [], list(reversed(source.furniture))
    ends = [*(sheet.start for sheet in sheets[1:]), len(words)]
    for page, end in zip(sheets, ends, strict=True):
        pages.append(page)
        while waiting and waiting[-1].start < end:
            piece = waiting.pop()
            is_top = not _LETTER.search(words, page.start, piece.start)
            if piece.page:
                opens = not is_top or any(x.page not in ("", piece.page) for x in page.heading)
            else:
                is_head = piece.label in HEADS and not page.is_exact and not is_top
                opens = is_head and bool(_LETTER.search(words, piece.end, end))
            if opens:
                pages.append(page := BookPage(piece.start, page.image, page.is_exact))
            page.furniture.append(piece)
            if is_top or opens:
                page.heading.append(piece)
    return pages


def pages_of_clauses(pages: Sequence[BookPage]) -> dict[str, list[BookPage]]:
    found: dict[str, list[BookPage]] = {}
    for page in pages:
        for clause in page.clauses:
            found.setdefault(clause.id, []).append(page)
    return found


def _read_numbers(pages: list[BookPage]) -> None:
    places = pages_of_clauses(pages)
    for page in pages:
        page.number = next(filter(str, _stated(page, places)), page.number)
    # A clause with one number for two pages has it from whichever of them is numbered.
    for page in (page for page in pages if not page.number.text):
        if all(len(places[clause.id]) > 1 for clause in page.clauses):
            for clause in (x for x in page.clauses if x.page and "-" not in x.page):
                if not any(other.number.text for other in places[clause.id]):
                    page.number = PageNumber(clause.page, clause.page_inferred)
    _count_between(pages, places)


def _stated(page: BookPage, places: dict[str, list[BookPage]]) -> Iterator[PageNumber]:
    """What gives a page's number, the surest first. A note may have been moved from its page."""
    yield from (PageNumber.read(piece.page) for piece in page.heading)
    for clause in sorted(page.clauses, key=lambda x: (x.kind == "note", len(places[x.id]))):
        on, (first, dash, last) = places[clause.id], clause.page.partition("-")
        if page is on[0] and (dash or len(on) == 1):
            yield PageNumber(first, clause.page_inferred)
        elif page is on[-1]:
            yield PageNumber(last, clause.page_inferred)


def _count_between(pages: list[BookPage], places: dict[str, list[BookPage]]) -> None:
    """A page on which no clause starts or ends has its neighbours' count, if they agree."""
    known = [n for n, page in enumerate(pages) if page.number.text]
    for a, b in pairwise(known):
        before = pages[a].number.text
        if b - a > 1 and counted_on(before, b - a) == pages[b].number.text:
            for steps, page in enumerate(pages[a + 1 : b], 1):
                ends = (places[clause.id][side] for clause in page.clauses for side in (0, -1))
                if not any(end is page for end in ends):
                    page.number = PageNumber(counted_on(before, steps), is_inferred=True)
