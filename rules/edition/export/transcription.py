"""One source in TEI, with its raw, established and normalized text in the same markup."""

import re
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

from ocr_fix.edits import Edit, apply_edits
from ocr_fix.modern import modernize
from rules.edition.apparatus import Segment, apparatus
from rules.edition.export.markup import tag, text, xml_id
from rules.edition.model import Clause, Edition, Source

_FORM_FEED = tag("pb", type="form-feed")
_BLANK_LINE = re.compile(r"\n\s*\n")
_UNIT = re.compile(r"\s+|.", re.DOTALL)
_LONGEST_PRINTED_LINE = 200

_Piece = tuple[int, str]  # a length of established text, and the markup for it


def paragraphs(edition: Edition, source: Source) -> Iterator[str]:
    """The source as `ab` elements, which between them hold every character of the raw text."""
    raw = _Raw(source)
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
        spellings = modernize(clause.text).edits if edition.is_french else ()
        pieces = (piece for segment in segments[clause.id] for piece in _pieces(raw, segment))
        content += gaps.get(("before", clause.id), [])
        content.append(_clause(clause, _normalized(clause.text, pieces, deque(spellings))))
        content += gaps.get(("after", clause.id), [])
        done = clause.end
    yield tag("ab", *content, raw.markup(done, len(source.raw)), xml_space="preserve")


def _clause(clause: Clause, content: Iterator[str]) -> str:
    subtype = "draft" if clause.draft else ""
    return tag("seg", *content, xml_id=xml_id(clause.id), type=clause.kind, subtype=subtype)


class _Raw:
    """A raw text, with its furniture and page breaks."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._starts = [piece.start for piece in source.furniture]

    def markup(self, start: int, end: int) -> str:
        raw, written = self._source.raw, []
        inside = slice(bisect_left(self._starts, start), bisect_left(self._starts, end))
        for piece in self._source.furniture[inside]:
            before = _paged(raw[start : piece.start])
            if piece.page and before.rstrip().endswith(_FORM_FEED):
                head, _, space = before.rpartition(_FORM_FEED)
                before = head + tag("pb", type="form-feed", n=piece.page) + space
            elif piece.page:
                before += tag("pb", n=piece.page)
            label = "-".join(re.findall(r"\w+", piece.label))
            written += [before, tag("fw", _paged(piece.raw), type=label)]
            start = piece.end
        return "".join([*written, _paged(raw[start:end])])


def _paged(raw: str) -> str:
    return _FORM_FEED.join(map(text, raw.split("\f")))


def _pieces(raw: _Raw, segment: Segment) -> Iterator[_Piece]:
    """A correction is one piece. Other text is cut finely, for a spelling to take what it needs."""
    if not segment.by and not segment.furniture:
        units = zip(_UNIT.findall(segment.established), _UNIT.findall(segment.raw), strict=True)
        for established, scanned in units:
            yield len(established), scanned if scanned.isalnum() else _paged(scanned)
        return
    markup = raw.markup(segment.start, segment.end)
    if segment.by:
        cert = "" if segment.percent is None else f"{segment.percent / 100:.2f}"
        mended = tag("corr", text(segment.established), resp=f"#{segment.by}", cert=cert)
        markup = tag("choice", tag("sic", markup), mended)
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
