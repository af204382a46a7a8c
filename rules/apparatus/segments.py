"""Each difference between raw and established text, and who made it. Computed, never stored."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Literal

from rapidfuzz.distance import Levenshtein

from ocr_fix.edits import Edit
from ocr_fix.stretches import Bounds, Stretches, blanked
from ocr_fix.typed_marks import table_rules, typed_marks
from rules.apparatus.corrections import corrections, sights_in
from rules.edition.model import INSET, NOTE_MARK, Clause, Edition, Furniture, Source
from rules.edition.remembering import remembered
from rules.edition.spans import squeeze

MARKUP, RULE = "markup", "rule of a table"
"""The labels of what a transcriber has typed. It is no part of the text, and no correction."""
_NOTHING = "\0"
"""Stands for a mark, which does not even leave a space."""


@dataclass(frozen=True, kw_only=True)
class Segment:
    """A stretch of a clause. Joined, its segments give back both the raw and established text.

    `by` is None where the two differ in nothing but line breaks and furniture. `scanned` is `raw`
    without either. `proposed` is what the pipeline made of a stretch that the editor has otherwise.
    """

    start: int
    end: int
    raw: str
    scanned: str
    established: str
    by: Literal["pipeline", "editor"] | None = None
    confidence: float | None = None
    flags: tuple[str, ...] = ()
    proposed: str | None = None
    furniture: tuple[Furniture, ...] = ()

    @property
    def percent(self) -> int | None:
        """The confidence wherever it is shown: rounded down, and never as 100%."""
        return None if self.confidence is None else min(int(round(self.confidence * 100, 6)), 99)

    @property
    def is_spacing(self) -> bool:
        """Whether it is only white space that has been added or taken out."""
        return self.by is not None and not (self.scanned + self.established).strip()


def apparatus(
    edition: Edition, source: Source, edits: Sequence[Edit] | None = None
) -> dict[str, list[Segment]]:
    """The segments of each clause, by id. `edits` are the pipeline's, if already at hand."""
    if edits is not None:
        return _collated(source, edits)
    found = _collated(source, corrections(edition, source))
    has_editor = any(one.by == "editor" for segments in found.values() for one in segments)
    if not has_editor or all(sight.is_source for sight in sights_in(source)):
        return found
    # The images may have come after the draft, and what was mended without them is no editor's.
    earlier = _collated(source, corrections(edition, source, by_text=True)).values()
    made = {_place(x): x for segments in earlier for x in segments if x.by == "pipeline"}
    return {
        clause: [made.get(_place(one), one) if one.by == "editor" else one for one in segments]
        for clause, segments in found.items()
    }


def _place(segment: Segment) -> tuple[int, int, str]:
    return segment.start, segment.end, segment.established


def _collated(source: Source, edits: Sequence[Edit]) -> dict[str, list[Segment]]:
    edit_starts = [edit.start for edit in edits]
    typed = Stretches(source.furniture).outside(typed_marks((source.whole or source).raw))
    segments = {}
    for clause in source.clauses:
        near = edits[bisect_left(edit_starts, clause.start) : bisect_right(edit_starts, clause.end)]
        first, last = (bisect_left(typed, (at,)) for at in (clause.start, clause.end))
        apart = _with_marks(source, clause, typed[first:last])
        skipped = Stretches(x for x in apart if x.label in (INSET, MARKUP, NOTE_MARK))
        # An edit may take with it the space after the clause.
        inside = [
            replace(edit, end=min(edit.end, clause.end))
            for edit in _rejoined(source, skipped.outside(near))
            if edit.end <= clause.end
            or (edit.start < clause.end and source.raw[clause.end : edit.end].isspace())
        ]
        raw = source.raw[clause.start : clause.end]
        segments[clause.id] = _segments(
            raw, clause.start, clause.kind, clause.text, tuple(inside), tuple(apart)
        )
    return segments


@remembered
def _segments(
    raw: str,
    start: int,
    kind: str,
    text: str,
    edits: tuple[Edit, ...],
    apart: tuple[Furniture, ...],
) -> list[Segment]:
    words = _words_of(kind, text)
    bare = " ".join(word[0] for word in words) if words else text
    made = _merged(_Collation(raw, start, bare, edits, apart).segments())
    return _laid_out(made, text, words) if words else made


def _rejoined(source: Source, edits: list[Edit]) -> list[Edit]:
    """A word that was broken around an inset has an edit on each side. They are one correction."""
    whole: list[Edit] = []
    for edit in edits:
        between = Bounds(whole[-1].end if whole else edit.start, edit.start)
        is_cut = not edit.after and any(x.label == INSET for x in source.apart_in(*between))
        if is_cut and not source.body(*between).strip():
            end = edit.start + len(edit.before.rstrip())
            whole[-1] = replace(whole[-1], end=end, before=source.raw[whole[-1].start : end])
        else:
            whole.append(edit)
    return whole


def _with_marks(source: Source, clause: Clause, typed: list[Bounds]) -> list[Furniture]:
    """What interrupts a clause, with a table's rules, and the typed marks that it omits."""
    apart, body = source.apart_in(clause.start, clause.end), source.body(clause.start, clause.end)
    marks = [x for x in Stretches(apart).outside(typed) if x.end <= clause.end]
    if marks:
        bare = blanked(body, (Bounds(a - clause.start, b - clause.start) for a, b in marks))
        kept, dropped = (
            Levenshtein.distance(squeeze(x), squeeze(clause.text.replace("|", "")))
            for x in (body, bare)
        )
        marks = marks if dropped < kept else []
    rules = table_rules(source.raw, clause.start, clause.end) if clause.kind == "table" else []
    pieces = [
        Furniture(label=label, raw=source.raw[start:end], start=start, end=end)
        for label, found in ((MARKUP, marks), (RULE, Stretches([*apart, *marks]).outside(rules)))
        for start, end in found
    ]
    return sorted([*apart, *pieces], key=lambda piece: piece.start)


def _words_of(kind: str, text: str) -> list[re.Match[str]]:
    """Those of a clause that is laid out in rows or lines. It is compared without its layout."""
    pattern = {"table": r"[^\s|]+", "figure": r"\S+"}.get(kind)
    return list(re.finditer(pattern, text)) if pattern else []


def _laid_out(segments: list[Segment], text: str, words: list[re.Match[str]]) -> list[Segment]:
    """Give each space between the words all that stands there in the text."""
    places = [0, *(at for word in words for at in range(word.start(), word.end() + 1))]
    places[:2], places[-1] = [0], len(text)
    cuts = [0, *accumulate(len(segment.established) for segment in segments)]
    return [
        replace(segment, established=text[places[start] : places[end]])
        for segment, (start, end) in zip(segments, pairwise(cuts), strict=True)
    ]


def _collapsed(text: str) -> str:
    return re.sub(r"\s+", " ", text.replace(_NOTHING, ""))


def _margins(text: str) -> tuple[int, int]:
    """Where the text starts and ends, less the white space around it."""
    end = len(text.rstrip())
    return min(len(text) - len(text.lstrip()), end), end


def _thirds(text: str) -> tuple[str, str, str]:
    start, end = _margins(text)
    return text[:start], text[start:end], text[end:]


class _Collation:
    """One clause's raw text, lined up with its established text."""

    def __init__(
        self, raw: str, start: int, text: str, edits: Sequence[Edit], furniture: Sequence[Furniture]
    ) -> None:
        self.raw, self.base, self.established = raw, start, text
        self.edits = [replace(e, start=e.start - self.base, end=e.end - self.base) for e in edits]
        self.furniture = furniture
        letters = list(self.raw)
        for piece in furniture:
            filling = _NOTHING if piece.label in (MARKUP, NOTE_MARK) else " "
            letters[piece.start - self.base : piece.end - self.base] = filling * len(piece.raw)
        body = "".join(letters)
        # The frame of a table leaves no space at the ends of its text.
        self.blanked = re.sub(
            r"\A[\s\0]+|(?<![\s\0])[\s\0]+\Z", lambda x: _NOTHING * len(x[0]), body
        )

    def segments(self) -> Iterator[Segment]:
        if not (self.edits or self.furniture) and _collapsed(self.blanked) == self.established:
            yield self._segment(0, len(self.raw), self.established, self.established, [])
            return  # most clauses of a clean text, which need no lining up
        raw_done = text_done = 0
        for start, end, at in self._anchors():
            yield from self._between(raw_done, start, self.established[text_done:at])
            yield self._segment(start, end, self.established[at], self.established[at], [])
            raw_done, text_done = end, at + 1
        yield from self._between(raw_done, len(self.raw), self.established[text_done:])

    def _anchors(self) -> Iterator[tuple[int, int, int]]:
        """Separators that the established text has too.

        It is lined up with the corrected text, which is nearer to it than the raw text is.
        """
        corrected, done = "", 0
        spans = {}
        for start, end, char in self._separators():
            corrected += _collapsed(self._corrected(done, start))
            spans[len(corrected)] = start, end
            corrected, done = corrected + char, end
        corrected += _collapsed(self._corrected(done, len(self.raw)))
        for block in Levenshtein.opcodes(corrected, self.established).as_matching_blocks():
            for step in range(block.size):
                if span := spans.get(block.a + step):
                    yield *span, block.b + step

    def _separators(self) -> Iterator[tuple[int, int, str]]:
        """Spaces and punctuation that the pipeline keeps, and that none of its edits crosses."""
        for found in re.finditer(r"\s(?:\0*\s)*|[^\w\0\u0300-\u036f]", self.blanked):
            (start, end), char = found.span(), _collapsed(found[0])
            touching = [e for e in self.edits if e.start < end and e.end > start]
            is_inside = all(char == " " and start <= e.start and e.end <= end for e in touching)
            if is_inside and (not touching or self._corrected(start, end).isspace()):
                yield start, end, char

    def _edits_in(self, start: int, end: int) -> list[Edit]:
        return [edit for edit in self.edits if start <= edit.start and edit.end <= end]

    def _corrected(self, start: int, end: int) -> str:
        pieces = []
        for edit in self._edits_in(start, end):
            pieces += [self.blanked[start : edit.start], edit.after]
            start = edit.end
        return "".join([*pieces, self.blanked[start:end]])

    def _between(self, start: int, end: int, established: str) -> Iterator[Segment]:
        """A word or so, with the space on either side of it judged apart."""
        edits, corrected = self._edits_in(start, end), self._corrected(start, end)
        first, last = _margins(self.blanked[start:end])
        cuts = (start, start + first, start + last, end)
        for n, (text, made) in enumerate(
            zip(_thirds(established), _thirds(corrected), strict=True)
        ):
            if text or cuts[n] < cuts[n + 1]:
                yield self._segment(cuts[n], cuts[n + 1], text, made, edits)

    def _segment(self, start: int, end: int, text: str, made: str, edits: list[Edit]) -> Segment:
        scanned, made = _collapsed(self.blanked[start:end]), _collapsed(made)
        segment = Segment(
            start=self.base + start,
            end=self.base + end,
            raw=self.raw[start:end],
            scanned=scanned,
            established=text,
            furniture=tuple(f for f in self.furniture if start <= f.start - self.base < end),
        )
        if scanned == _collapsed(text):
            return segment
        if edits and made == _collapsed(text):
            return replace(
                segment,
                by="pipeline",
                confidence=min(edit.confidence for edit in edits),
                flags=tuple(dict.fromkeys(flag for edit in edits for flag in edit.flags)),
            )
        return replace(segment, by="editor", proposed=made if edits and made != scanned else None)


def _merged(segments: Iterator[Segment]) -> list[Segment]:
    """Join neighbours in which nothing happens."""
    merged: list[Segment] = []
    for segment in segments:
        if merged and not any(s.by or s.furniture for s in (merged[-1], segment)):
            merged[-1] = replace(
                merged[-1],
                end=segment.end,
                raw=merged[-1].raw + segment.raw,
                scanned=merged[-1].scanned + segment.scanned,
                established=merged[-1].established + segment.established,
            )
        else:
            merged.append(segment)
    return merged
