"""A source's pages, as the browser is sent them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from rules.desk.errors import Conflict
from rules.desk.pages import Leaves
from rules.desk.workspace import Workspace
from rules.edition import Source
from rules.edition.book_pages import BookPage, book_pages
from rules.edition.page_numbers import counted_on, steps_between

_OPENING = 160
"""How many of its characters stand for a page that has no image."""


def source_called(desk: Workspace, name: str) -> Source:
    if name not in desk.sources:
        raise Conflict(f"There is no source called {name!r}.")
    return desk.sources[name]


def pages_of(source: Source) -> list[BookPage]:
    facsimile = Leaves(source).facsimile
    return book_pages(source, facsimile.spans if facsimile else ())


def listed(source: Source) -> dict[str, Any]:
    leaves, pages = Leaves(source), pages_of(source)
    doubts = dict(_disagreements(pages)) | dict(_breaks_in_sequence(pages))
    rows = [
        {
            "start": page.start,
            "image": page.image,
            # Where the text view cuts its pages otherwise, a clause leads to the place.
            "leaf": page.image or max(bisect_right(leaves.starts, page.start), 1),
            "clause": _first_clause(page) if not (page.image or page.is_exact) else "",
            "number": str(page.number),
            "state": _state(page),
            "doubt": doubts.get(index, ""),
            "opening": "" if page.image else source.raw[page.start : page.end].strip()[:_OPENING],
        }
        for index, page in enumerate(pages)
    ]
    is_unpaged = len(pages) == 1 and not pages[0].is_exact
    return {"pages": rows, "isUnpaged": is_unpaged, "trouble": leaves.trouble}


def _first_clause(page: BookPage) -> str:
    return next((clause.id for clause in page.clauses if clause.start >= page.start), "")


def _state(page: BookPage) -> str:
    drafts = {clause.draft for clause in page.clauses}
    if len(drafts) == 1:
        return "unread" if True in drafts else "read"
    return "partly read" if drafts else "no clause"


def _breaks_in_sequence(pages: Sequence[BookPage]) -> Iterator[tuple[int, str]]:
    """A page with no number may be counted or not. Roman numbers may give way to arabic."""
    numbers = {n: x.number.text for n, x in enumerate(pages) if counted_on(x.number.text, 0)}

    def follows(a: int, b: int) -> bool:
        is_new_series = numbers[b].isdigit() and not numbers[a].isdigit()
        # Where a head was lost, the clauses may run on to the page before the next head.
        cited = (x.page.rpartition("-")[2] for x in pages[a].clauses if not pages[a].is_exact)
        return is_new_series or any(
            steps_between(number, numbers[b], b - a) for number in (numbers[a], *cited)
        )

    known = list(numbers)
    last = known[0] if known else 0
    for index, following in zip(known[1:], [*known[2:], None], strict=False):
        if follows(last, index):
            last = index
        elif following and follows(last, following):
            yield index, f"Out of sequence: between {numbers[last]} and {numbers[following]}"
        else:
            yield index, f"Out of sequence: after {numbers[last]}"
            last = index


def _disagreements(pages: Sequence[BookPage]) -> Iterator[tuple[int, str]]:
    """Where a clause that starts on a page is cited by another."""
    for index, page in enumerate(pages):
        for clause in page.clauses if page.is_exact and page.number.text else ():
            is_own = clause.start >= page.start and clause.kind != "note"
            if is_own and clause.page.partition("-")[0] != page.number.text:
                cited = f"p. {clause.page}" if clause.page else "no page"
                yield index, f"A clause here has {cited}"
