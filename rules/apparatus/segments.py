"""Each difference between raw and established text, and who made it. Computed, never stored."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rapidfuzz.distance import Levenshtein

from ocr_fix.edits import Edit
from rules.apparatus.corrections import corrections
from rules.edition.model import Clause, Edition, Furniture, Source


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
    edits = corrections(edition, source) if edits is None else edits
    edit_starts = [edit.start for edit in edits]
    furniture_starts = [piece.start for piece in source.furniture]
    segments = {}
    for clause in source.clauses:
        near = edits[bisect_left(edit_starts, clause.start) : bisect_right(edit_starts, clause.end)]
        furniture = source.furniture[
            bisect_left(furniture_starts, clause.start) : bisect_left(furniture_starts, clause.end)
        ]
        # An edit may take with it the space after the clause.
        inside = [
            replace(edit, end=min(edit.end, clause.end))
            for edit in near
            if edit.end <= clause.end
            or (edit.start < clause.end and source.raw[clause.end : edit.end].isspace())
        ]
        segments[clause.id] = _merged(_Collation(source.raw, clause, inside, furniture).segments())
    return segments


def _collapsed(text: str) -> str:
    return re.sub(r"\s+", " ", text)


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
        self, raw: str, clause: Clause, edits: list[Edit], furniture: Sequence[Furniture]
    ) -> None:
        self.base = clause.start
        self.raw = raw[clause.start : clause.end]
        self.established = clause.text
        self.edits = [replace(e, start=e.start - self.base, end=e.end - self.base) for e in edits]
        self.furniture = furniture
        blanked = list(self.raw)
        for piece in furniture:
            blanked[piece.start - self.base : piece.end - self.base] = " " * len(piece.raw)
        self.blanked = "".join(blanked)

    def segments(self) -> Iterator[Segment]:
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
        for found in re.finditer(r"\s+|[^\w\u0300-\u036f]", self.blanked):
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
