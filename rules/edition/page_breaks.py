"""Where the pages of a raw text begin: at a form feed, or at furniture that has a page's number."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.edition.model import Source


class PageBreak(NamedTuple):
    at: int
    is_form_feed: bool
    page: str = ""
    """The number of the page that it opens, if that is printed."""


def between_form_feeds(raw: str, start: int = 0, end: int | None = None) -> Iterator[slice]:
    r"""
    >>> ["a\f\fbc"[page] for page in between_form_feeds("a\f\fbc")]
    ['a', '', 'bc']
    """
    for page in raw[start:end].split("\f"):
        yield slice(start, start + len(page))
        start += len(page) + 1


def page_breaks(source: Source) -> list[PageBreak]:
    """In order. A form feed and the number just after it make one."""
    raw = source.raw
    feeds = [page.stop for page in between_form_feeds(raw)][:-1]
    breaks, done = {at: PageBreak(at, True) for at in feeds}, 0
    for piece in source.furniture:
        if piece.page:
            feed = raw.rfind("\f", done, piece.start)
            is_fed = feed >= 0 and not raw[feed : piece.start].strip()
            at = feed if is_fed else piece.start
            breaks[at] = PageBreak(at, is_fed, piece.page)
        done = piece.end
    return sorted(breaks.values())
