"""One page of a source, as the browser is sent it. Its cost does not grow with the book."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from html import escape
from typing import Any

from rules.desk.aligned_words import furniture_in, words_of
from rules.desk.clauses import shown_fields
from rules.desk.details import taught
from rules.desk.doubts import Adviser, doubts_of
from rules.desk.furniture_and_gaps import unclaimed_after
from rules.desk.printings import OtherPrintings
from rules.desk.workspace import Workspace
from rules.edition import Clause, EditionError, Source, notes
from rules.edition.facsimile import Facsimile, Page, open_facsimile
from rules.edition.figures import figure_name
from rules.edition.page_breaks import between_form_feeds

_LONGEST_PAGE = 6000
_MADE_UP_PAGE = 2500
"""The characters to a page, where the text has no breaks of its own."""
_ADDRESS = re.compile(r"page/([^/]+)/([0-9]{1,9})")
_WARNING = re.compile(r"^# Warning: (.*(?:\n#   .*)*)", re.MULTILINE)

Json = dict[str, Any]


@lru_cache(maxsize=256)
def _text_pages(raw: str) -> list[int]:
    return [
        offset
        for page in between_form_feeds(raw.rstrip())
        for offset in (
            range(page.start, page.stop, _MADE_UP_PAGE)
            if page.stop - page.start > _LONGEST_PAGE
            else [page.start]
        )
    ]


class Leaves:
    """A source's pages: those of its images, or else of its text."""

    def __init__(self, source: Source) -> None:
        self.source, self.trouble = source, ""
        self.facsimile: Facsimile | None = None
        try:
            self.facsimile = open_facsimile(source)
        except EditionError as error:
            self.trouble = str(error)
        self.starts = self.facsimile.starts if self.facsimile else _text_pages(source.raw)

    def number_of(self, clause: Clause) -> int:
        return max(bisect_right(self.starts, clause.start), 1)

    def span(self, number: int) -> range:
        """A page's share of the raw text. Every offset falls to one page."""
        end = self.starts[number] if number < len(self.starts) else len(self.source.raw)
        return range(self.starts[number - 1] if number > 1 else 0, end)

    def clauses_on(self, number: int) -> range:
        """The places of the clauses that start on a page."""

        def first_from(page: int) -> int:
            if not 0 < page < len(self.starts):
                return len(self.source.clauses) if page > 0 else 0
            return bisect_left(self.source.clauses, self.starts[page], key=lambda c: c.start)

        return range(first_from(number - 1), first_from(number))

    def place_of(self, number: int) -> str:
        """Where an editor stands on opening a page: at its first clause, or else at its address."""
        number = max(min(number, len(self.starts)), 1)
        places = self.clauses_on(number)
        return self.source.clauses[places[0]].id if places else f"page/{self.source.id}/{number}"

    def images(self, number: int, end: int) -> list[Page]:
        """That of a page, and those after it as far as an offset."""
        if not self.facsimile:
            return []
        last = max(number, self.facsimile.numbers_of(0, end).stop - 1)
        try:
            return [self.facsimile.page(one) for one in range(number, last + 1)]
        except EditionError as error:
            self.trouble = str(error)
            return []


def found_place(desk: Workspace, place: str) -> str | None:
    """A place is a clause's id or, for a page with no clause, ``page/SOURCE/NUMBER``."""
    address = _ADDRESS.fullmatch(place)
    if address and (source := desk.sources.get(address[1])) and source.clauses:
        return Leaves(source).place_of(int(address[2]))
    return place if desk.has_clause(place) else None


def page_view(desk: Workspace, place: str, advisers: Sequence[Adviser], least: float) -> Json:
    """The page of a place that was found. A clause belongs to the page on which it starts."""
    address = _ADDRESS.fullmatch(place)
    source = desk.sources[address[1]] if address else desk.locate(place)[0]
    leaves = Leaves(source)
    number = int(address[2]) if address else leaves.number_of(desk.clause(place))
    places, span = leaves.clauses_on(number), leaves.span(number)
    clauses = source.clauses[places.start : places.stop]
    reach = max((clause.end for clause in clauses), default=0)
    images, end = leaves.images(number, reach), max(reach, span.stop)
    viewer = _Viewer(desk, source, advisers, least, images)
    previous = source.clauses[places.start - 1] if places.start else None
    following = source.clauses[places.stop] if places.stop < len(source.clauses) else None
    return {
        "source": source.id,
        "number": number,
        "pages": len(leaves.starts),
        "previous": previous and previous.id,
        "isRunOn": bool(previous and previous.end > span.start),
        "next": following and {"id": following.id, "text": following.text},
        "clauses": [viewer.clause(clause) for clause in clauses],
        "marks": list(_marks(source, viewer.printings, places, span.start, end)),
        "images": [_image(page) for page in images],
        "scan": {"start": span.start, "text": "" if images else source.raw[span.start : end]},
        "trouble": leaves.trouble,
    }


def _image(page: Page) -> Json:
    return {"number": page.number, "width": page.width, "height": page.height, "url": page.iiif_url}


def _marks(
    source: Source, printings: OtherPrintings, places: range, start: int, end: int
) -> Iterator[Json]:
    """What stands among the clauses, each with the raw offset that sets it in order."""
    for piece in furniture_in(source, start, end):
        yield {"kind": "furniture", "start": piece.start, "label": piece.label, "text": piece.raw}
    first, last = (bisect_left(source.running, at, key=lambda c: c.start) for at in (start, end))
    for index in range(first - 1, last):
        if (span := unclaimed_after(source, index)) and span[0] < end and start < span[1]:
            yield {"kind": "unclaimed", "start": span[0], "text": source.body(*span)}
    clauses = {clause.id: clause for clause in source.clauses[places.start : places.stop]}
    for gap in source.gaps:
        if clause := clauses.get(gap.clause):
            at = clause.start if gap.side == "before" else clause.end - 0.5
            yield {
                "kind": "gap",
                "start": at,
                "id": gap.id,
                "clause": clause.id,
                "text": gap.note,
                "printings": printings.at_gap(gap),
            }


class _Viewer:
    def __init__(
        self,
        desk: Workspace,
        source: Source,
        advisers: Sequence[Adviser],
        least: float,
        images: list[Page],
    ) -> None:
        self._source, self._advisers, self._least, self._images = source, advisers, least, images
        self.printings = OtherPrintings(desk.as_read, source)
        self._taught, self._cuts = taught(desk), desk.cuts(source)

    def clause(self, clause: Clause) -> Json:
        source, words = self._source, words_of(self._source, clause)
        doubts = doubts_of(
            source, clause, words, self._advisers, taught=self._taught, least=self._least
        )
        self.printings.weigh(clause, words, doubts)
        ends = [*(word.at for word in words[1:]), len(clause.text)]
        return {
            **{key: getattr(clause, key) for key in ("id", "kind", "text", "draft", "pending")},
            **shown_fields(clause),
            "start": clause.start,
            "end": clause.end,
            "shownNotes": notes.rendered(clause, escape, _marked),
            "remarks": list(self._remarks(clause)),
            "variants": self.printings.variants(clause),
            "figures": list(map(figure_name, clause.figures)),
            "boxes": self._boxes(clause.start, clause.end),
            "words": [
                {
                    "text": word.text,
                    "space": clause.text[word.at + len(word.text) : end],
                    "scanned": word.scanned,
                    "span": [word.start, word.end],
                    "boxes": self._boxes(word.start, word.end),
                    "doubt": doubts.get(number),
                }
                for number, (word, end) in enumerate(zip(words, ends, strict=False))
            ],
        }

    def _remarks(self, clause: Clause) -> Iterator[Json]:
        """What `import` warned of in a comment, and what the advisers say."""
        if clause.draft and (block := self._cuts.find("clause", clause.id)):
            for warning in _WARNING.findall("\n".join(block.comments)):
                yield {"from": "Warning", "text": warning.replace("\n#  ", "")}
        for adviser in self._advisers:
            for remark in adviser.remarks(self._source, clause):
                yield {"from": adviser.name, "text": remark}

    def _boxes(self, start: int, end: int) -> list[list[int]]:
        """Each as its page and sides. Lines of furniture inside the span are left out."""
        pieces = self._source.apart_in(start, end)
        bounds = [start, *(at for piece in pieces for at in (piece.start, piece.end)), end]
        return [
            [page.number, *box]
            for page in self._images
            for a, b in zip(bounds[::2], bounds[1::2], strict=True)
            if page.start < b and a < page.end and self._source.raw[a:b].strip()
            for box in page.boxes(a, b)
        ]


def _marked(span: notes.Span, content: str) -> str:
    if span.kind in ("em", "strong"):
        return f"<{span.kind}>{content}</{span.kind}>"
    if span.kind == "reference":
        return f'<a href="#text/{escape(span.target)}">{content}</a>'
    return f'<a href="{escape(span.target)}" target="_blank" rel="noreferrer">{content}</a>'
