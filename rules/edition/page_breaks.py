"""Where the pages of a raw text begin: at a form feed, or at furniture that has a page's number."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.edition.book_pages import book_pages
from rules.edition.model import Source


class PageBreak(NamedTuple):
    at: int
    is_form_feed: bool
    page: str = ""
    """The number of the page that it opens, if it has one. An inferred one is in brackets."""


def between_form_feeds(raw: str, start: int = 0, end: int | None = None) -> Iterator[slice]:
    r"""
    >>> ["a\f\fbc"[page] for page in between_form_feeds("a\f\fbc")]
    ['a', '', 'bc']
    """
    for page in raw[start:end].split("\f"):
        yield slice(start, start + len(page))
        start += len(page) + 1


def page_breaks(source: Source) -> list[PageBreak]:
    """In order. A form feed and the number at the head of its page make one."""
    raw = source.raw
    feeds = [page.stop for page in between_form_feeds(raw)][:-1]
    breaks = {at: PageBreak(at, True) for at in feeds}
    for page in book_pages(source):
        if page.start - 1 in breaks and raw[page.start - 1] == "\f":
            breaks[page.start - 1] = PageBreak(page.start - 1, True, str(page.number))
        elif piece := next((piece for piece in page.heading if piece.page), None):
            breaks[piece.start] = PageBreak(piece.start, False, piece.page)
    return sorted(breaks.values())
