"""One source in TEI, with its raw, established and normalized text in the same markup."""

import re
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, zip_longest
from urllib.parse import quote

from ocr_fix.blocks import Span
from ocr_fix.edits import Edit, apply_edits
from ocr_fix.stretches import Bounds
from rules.apparatus.segments import MARKUP, RULE, Segment, apparatus
from rules.edition.figures import Figure
from rules.edition.inline_marks import emphasis_of, hosts_of_notes
from rules.edition.model import INSET, NOTE_MARK, UNCLEAR, Clause, Edition, Furniture, Source
from rules.edition.modern_spelling import modernized
from rules.edition.page_breaks import page_breaks
from rules.edition.unclear import unclear_in
from rules.exports.tei_facsimile import Surfaces
from rules.exports.xml_writer import pointers, tag, text, xml_id

_BLANK_LINE = re.compile(r"\n\s*\n")
_UNIT = re.compile(r"\s+|.", re.DOTALL)
_UNIT_OF_A_TABLE = re.compile(r"[\s|]+|.", re.DOTALL)
_LONGEST_PRINTED_LINE = 200

_Piece = tuple[int, str]  # a length of established text, and the markup for it
_Placed = tuple[int, str]  # likewise, with where it starts


def paragraphs(edition: Edition, source: Source, surfaces: Surfaces) -> Iterator[str]:
    """The source as `ab` elements, which between them hold every character of the raw text."""
    writer = _Writer(edition, source, surfaces)
    is_wrapped = max(map(len, (source.whole or source).raw.split("\n"))) < _LONGEST_PRINTED_LINE
    content: list[str] = []
    done = 0
    for clause in source.running:
        between = source.raw[done : clause.start]
        content.append(writer.between(done, clause.start))
        is_new = _BLANK_LINE.search(between) if is_wrapped else "\n" in between
        if done and (is_new or any(gone.end == clause.start for gone in source.withheld)):
            yield tag("ab", *content, xml_space="preserve")
            content = []
        content.append(writer.clause(clause))
        done = clause.end
    yield tag("ab", *content, writer.between(done, len(source.raw)), xml_space="preserve")


class _Writer:
    """Writes clauses, and raw text with its furniture, its page breaks and its lines."""

    def __init__(self, edition: Edition, source: Source, surfaces: Surfaces) -> None:
        self._edition, self._source, self._surfaces = edition, source, surfaces
        self._segments = apparatus(edition, source)
        self._insets = {clause.start: clause for clause in source.clauses if clause.inset}
        self._hosts = hosts_of_notes(source) if source.signs else {}
        self._gaps: dict[tuple[str, str], list[str]] = {}
        for gap in source.gaps:
            mark = tag("gap", xml_id=xml_id(gap.id), reason="lost")
            self._gaps.setdefault((gap.side, gap.clause), []).append(mark)
        self._marks: dict[int, str] = {}
        """What stands before the character at each offset, or in place of a form feed."""
        lines = [(at, 0, tag("lb", facs=zone)) for at, zone in surfaces.lines()]
        breaks = [
            (at, 1 if "type" in named else -1, tag("pb", **named))
            for at, named in _page_breaks(source, surfaces)
        ]
        for at, _, mark in sorted(breaks + lines):
            self._marks[at] = self._marks.get(at, "") + mark
        self._marked = list(self._marks)

    def clause(self, clause: Clause) -> str:
        spellings = deque(modernized(clause.text, clause.language).edits)
        styles, unclear = emphasis_of(self._source, clause), unclear_in(self._source, clause)
        is_cut = bool(spellings or styles or unclear or clause.kind in ("table", "figure"))
        segments = self._segments[clause.id]
        pieces = (x for segment in segments for x in self._pieces(clause, segment, is_cut))
        placed = list(_normalized(clause.text, pieces, spellings))
        for word in unclear:  # a correction cannot be cut, so all of it is in doubt
            first = bisect_right(placed, word.start, key=lambda piece: piece[0]) - 1
            styles.append(word._replace(start=placed[first][0]))
        markup = tag(
            "seg",
            _table(clause, placed, styles) if clause.cells else _styled(placed, styles),
            xml_id=xml_id(clause.id),
            type=clause.kind,
            subtype="draft" if clause.draft else "",
            n=str(clause.level or ""),
            facs=self._surfaces.clause(clause.start, clause.end),
        )
        if clause.kind == "note" or clause.inset:
            host = self._hosts.get(clause.id) if clause.sign else None
            markup = tag("note", markup, n=clause.sign, target=pointers(host.id) if host else "")
        figures = (
            tag("figure", self._graphic(figure), corresp=pointers(clause.id))
            for figure in clause.figures
        )
        before, after = (self._gaps.get((side, clause.id), ()) for side in ("before", "after"))
        return "".join([*before, markup, *figures, *after])

    def _graphic(self, figure: Figure) -> str:
        path = figure.file and figure.file.relative_to(self._edition.root).as_posix()
        url = quote(path, errors="replace") if path else figure.address
        return tag("graphic", url=url) if url else ""

    def between(self, start: int, end: int) -> str:
        """A stretch that no running clause has. What is not published is a gap."""
        written = []
        for first, last in (x for x in self._source.withheld if start <= x.start and x.end <= end):
            size = str(last - first)
            written += [self.between(start, first) if start < first else ""]
            written += [tag("gap", reason="sampling", unit="chars", quantity=size)]
            start = last
        return "".join([*written, self._markup(start, end, self._source.apart_in(start, end))])

    def _markup(self, start: int, end: int, pieces: Sequence[Furniture]) -> str:
        written = []
        for piece in pieces:
            written += [self._words(start, piece.start), self._piece(piece)]
            start = piece.end
        return "".join([*written, self._words(start, end)])

    def _piece(self, piece: Furniture) -> str:
        if piece.label == INSET and piece.start in self._insets:
            return self.clause(self._insets[piece.start])
        label = "-".join(re.findall(r"\w+", piece.label))
        opening = self._marks.get(piece.start, "")
        words = self._words(piece.start, piece.end).removeprefix(opening)
        if piece.label in (MARKUP, NOTE_MARK, RULE):
            return opening + tag("metamark", words, function=label, target=pointers(piece.note))
        return opening + tag("fw", words, type=label)

    def _words(self, start: int, end: int) -> str:
        """A stretch that has no furniture."""
        raw, written = self._source.raw, []
        for at in self._marked[bisect_left(self._marked, start) : bisect_left(self._marked, end)]:
            written += [text(raw[start:at]), self._marks[at]]
            start = at + (raw[at] == "\f")
        return "".join([*written, text(raw[start:end])])

    def _pieces(self, clause: Clause, segment: Segment, is_cut: bool) -> Iterator[_Piece]:
        """A correction is one piece. Other text `is_cut` finely, for a spelling to take its own."""
        if is_cut and not segment.by and not segment.furniture:
            unit = _UNIT_OF_A_TABLE if clause.kind == "table" else _UNIT
            at, ours, theirs = (
                segment.start,
                unit.findall(segment.established),
                _UNIT.findall(segment.raw),
            )
            # The bar of an empty first or last cell stands for nothing in the raw text.
            lead = [""] * (
                not segment.established[:1].strip("| \n") and bool(segment.raw[:1].strip())
            )
            lead *= clause.kind in ("table", "figure")
            for established, scanned in zip_longest(ours, lead + theirs, fillvalue=""):
                yield len(established), self._words(at, at := at + len(scanned))
            return
        markup = self._markup(segment.start, segment.end, segment.furniture)
        if segment.by:
            cert = "" if segment.percent is None else f"{segment.percent / 100:.2f}"
            mended = tag("corr", text(segment.established), resp=f"#{segment.by}", cert=cert)
            facs = (
                self._surfaces.word(segment.start, segment.end) if segment.scanned.strip() else ""
            )
            markup = tag("choice", tag("sic", markup), mended, facs=facs)
        yield len(segment.established), markup


def _styled(placed: Sequence[_Placed], styles: Sequence[Span]) -> str:
    def kinds_at(piece: _Placed) -> list[str]:
        return [style.kind for style in styles if style.start <= piece[0] < style.end]

    written = []
    for kinds, run in groupby(placed, kinds_at):
        markup = "".join(markup for _, markup in run)
        if UNCLEAR in kinds:
            markup = tag("unclear", markup, resp="#editor")
        rend = " ".join(kind for kind in kinds if kind != UNCLEAR)
        written.append(tag("hi", markup, rend=rend) if rend else markup)
    return "".join(written)


def _table(clause: Clause, placed: Sequence[_Placed], styles: Sequence[Span]) -> str:
    """What stands between two cells in the raw text goes with the first."""
    rows = clause.cells
    filled = [cell for row in rows for cell in row if cell.start < cell.end] or rows[0][:1]
    held: dict[Bounds, list[_Placed]] = {}
    for piece in placed:
        before = bisect_right(filled, piece[0], key=lambda cell: cell.start)
        held.setdefault(filled[max(before - 1, 0)], []).append(piece)
    cells = ((tag("cell", _styled(held.pop(cell, []), styles)) for cell in row) for row in rows)
    return tag("table", *(tag("row", *row) for row in cells))


def _page_breaks(source: Source, surfaces: Surfaces) -> list[tuple[int, dict[str, str]]]:
    """The offset and attributes of each. A form feed, a page's number and its image share one."""
    breaks = [
        (at, ({"type": "form-feed"} if is_form_feed else {}) | ({"n": page} if page else {}))
        for at, is_form_feed, page in page_breaks(source)
    ]
    # A form feed is the last character of the page before it.
    by_start = {at + ("type" in named): named for at, named in breaks}
    starts, done = sorted(by_start), 0
    for page in surfaces.pages:
        nearest = starts[: bisect_right(starts, page.start)][-1:]
        if nearest and nearest[0] >= done and "facs" not in by_start[nearest[0]]:
            by_start[nearest[0]]["facs"] = surfaces.page(page)
        else:
            breaks.append((page.start, {"facs": surfaces.page(page)}))
        done = page.end
    return breaks


def _normalized(
    established: str, pieces: Iterator[_Piece], edits: deque[Edit]
) -> Iterator[_Placed]:
    """Put `orig` and `reg` around the fewest pieces that hold each old spelling whole."""
    start = end = 0
    held: list[str] = []
    due: list[Edit] = []
    for length, markup in pieces:
        end += length
        held.append(markup)
        while edits and (edits[0].start < end or edits[0].end <= end):
            due.append(edits.popleft())
        if due and due[-1].end > end:
            continue
        if due:
            shifted = [replace(e, start=e.start - start, end=e.end - start) for e in due]
            modern = tag("reg", text(apply_edits(established[start:end], shifted)), resp="#speller")
            yield start, tag("choice", tag("orig", *held), modern)
        else:
            yield start, "".join(held)
        start, held, due = end, [], []
