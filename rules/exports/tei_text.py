"""One source in TEI, with its raw, established and normalized text in the same markup."""

import re
from bisect import bisect_left, bisect_right
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from ocr_fix.edits import Edit, apply_edits
from ocr_fix.modern import modernize
from rules.apparatus.segments import Segment, apparatus
from rules.edition.model import Clause, Edition, Source
from rules.edition.page_breaks import page_breaks
from rules.exports.tei_facsimile import Surfaces
from rules.exports.xml_writer import tag, text, xml_id

_BLANK_LINE = re.compile(r"\n\s*\n")
_UNIT = re.compile(r"\s+|.", re.DOTALL)
_LONGEST_PRINTED_LINE = 200

_Piece = tuple[int, str]  # a length of established text, and the markup for it


def paragraphs(edition: Edition, source: Source, surfaces: Surfaces) -> Iterator[str]:
    """The source as `ab` elements, which between them hold every character of the raw text."""
    raw = _Raw(source, surfaces)
    segments = apparatus(edition, source)
    gaps: dict[tuple[str, str], list[str]] = {}
    for gap in source.gaps:
        mark = tag("gap", xml_id=xml_id(gap.id), reason="lost")
        gaps.setdefault((gap.side, gap.clause), []).append(mark)
    is_wrapped = max(map(len, source.raw.split("\n"))) < _LONGEST_PRINTED_LINE
    content: list[str] = []
    done = 0
    for clause in source.clauses:
        between = source.raw[done : clause.start]
        content.append(raw.markup(done, clause.start))
        if done and (_BLANK_LINE.search(between) if is_wrapped else "\n" in between):
            yield tag("ab", *content, xml_space="preserve")
            content = []
        spellings = modernize(clause.text, language=source.language).edits
        pieces = (piece for part in segments[clause.id] for piece in _pieces(raw, surfaces, part))
        content += gaps.get(("before", clause.id), [])
        facs = surfaces.clause(clause.start, clause.end)
        content.append(_clause(clause, facs, _normalized(clause.text, pieces, deque(spellings))))
        content += gaps.get(("after", clause.id), [])
        done = clause.end
    yield tag("ab", *content, raw.markup(done, len(source.raw)), xml_space="preserve")


def _clause(clause: Clause, facs: str, content: Iterator[str]) -> str:
    subtype = "draft" if clause.draft else ""
    name = xml_id(clause.id)
    return tag("seg", *content, xml_id=name, type=clause.kind, subtype=subtype, facs=facs)


class _Raw:
    """A raw text, with its furniture, its page breaks, and the lines that have an image."""

    def __init__(self, source: Source, surfaces: Surfaces) -> None:
        self._source = source
        self._starts = [piece.start for piece in source.furniture]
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

    def markup(self, start: int, end: int) -> str:
        written = []
        inside = slice(bisect_left(self._starts, start), bisect_left(self._starts, end))
        for piece in self._source.furniture[inside]:
            label = "-".join(re.findall(r"\w+", piece.label))
            opening = self._marks.get(piece.start, "")
            words = self.words(piece.start, piece.end).removeprefix(opening)
            written += [self.words(start, piece.start), opening, tag("fw", words, type=label)]
            start = piece.end
        return "".join([*written, self.words(start, end)])

    def words(self, start: int, end: int) -> str:
        """A stretch that has no furniture."""
        raw, written = self._source.raw, []
        for at in self._marked[bisect_left(self._marked, start) : bisect_left(self._marked, end)]:
            written += [text(raw[start:at]), self._marks[at]]
            start = at + (raw[at] == "\f")
        return "".join([*written, text(raw[start:end])])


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


def _pieces(raw: _Raw, surfaces: Surfaces, segment: Segment) -> Iterator[_Piece]:
    """A correction is one piece. Other text is cut finely, for a spelling to take what it needs."""
    if not segment.by and not segment.furniture:
        at = segment.start
        units = zip(_UNIT.findall(segment.established), _UNIT.findall(segment.raw), strict=True)
        for established, scanned in units:
            yield len(established), raw.words(at, at := at + len(scanned))
        return
    markup = raw.markup(segment.start, segment.end)
    if segment.by:
        cert = "" if segment.percent is None else f"{segment.percent / 100:.2f}"
        mended = tag("corr", text(segment.established), resp=f"#{segment.by}", cert=cert)
        facs = surfaces.word(segment.start, segment.end) if segment.scanned.strip() else ""
        markup = tag("choice", tag("sic", markup), mended, facs=facs)
    yield len(segment.established), markup


def _normalized(established: str, pieces: Iterator[_Piece], edits: deque[Edit]) -> Iterator[str]:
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
            yield tag("choice", tag("orig", *held), modern)
        else:
            yield from held
        start, held, due = end, [], []
