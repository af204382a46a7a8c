"""Carry emphasis and the marks of notes from the raw text, where they are kept, to a clause's."""

import re
from bisect import bisect_left
from difflib import SequenceMatcher
from typing import NamedTuple

from ocr_fix.blocks import Span
from rules.edition.model import Clause, Furniture, Source

_LETTER = re.compile(r"[^\s|_=]")
_LONGEST_COMPARED = 3000


class NoteMark(NamedTuple):
    """It stands before the character `at` of the established text, and calls the clause `note`."""

    at: int
    sign: str
    note: str


def emphasis_of(source: Source, clause: Clause) -> list[Span]:
    """In the established text. Where an editor has kept the underscores, they say it already."""
    spans = [x for x in source.emphasis_in(clause.start, clause.end) if x.key not in clause.text]
    places = _Places(source, clause) if spans else None
    found = (Span(x.kind, *places.of(x.start, x.end)) for x in spans if places)
    return [span for span in found if span.start < span.end]


def note_marks(source: Source, clause: Clause) -> list[NoteMark]:
    pieces = marks_in(source, clause)
    places = _Places(source, clause) if pieces else None
    return [
        NoteMark(places.of(clause.start, piece.start)[1], piece.raw.strip("[]"), piece.note)
        for piece in pieces
        if places
    ]


def marks_in(source: Source, clause: Clause) -> list[Furniture]:
    """Those within the clause, and those that close it."""
    pieces = source.apart_in(clause.start, clause.end)
    following = bisect_left(source.furniture, clause.end, key=lambda piece: piece.start)
    done = clause.end
    for piece in source.furniture[following : following + 9]:
        if not piece.note or source.raw[done : piece.start].strip(" "):
            break
        pieces, done = (*pieces, piece), piece.end
    return [piece for piece in pieces if piece.note]


def hosts_of_notes(source: Source) -> dict[str, Clause]:
    """For each note that has a mark, the first clause that calls it."""
    clauses = source.clauses if any(piece.note for piece in source.furniture) else ()
    return {x.note: clause for clause in reversed(clauses) for x in marks_in(source, clause)}


class _Places:
    """Lines up the letters of a clause as scanned with those of its text."""

    def __init__(self, source: Source, clause: Clause) -> None:
        scanned = list(_LETTER.finditer(source.body(clause.start, clause.end)))
        letters = list(_LETTER.finditer(clause.text))
        self._raw = [clause.start + one.start() for one in scanned]
        self._text = [one.start() for one in letters]
        theirs, ours = ("".join(one[0] for one in side) for side in (scanned, letters))
        self._same = list(range(len(ours) + 1))
        """For each place among the letters scanned, that among those established."""
        if theirs != ours:
            matcher = SequenceMatcher(None, theirs, ours, len(ours) > _LONGEST_COMPARED)
            steps = matcher.get_opcodes()
            self._same = [min(c + n, d) for _, a, b, c, d in steps for n in range(b - a)]
            self._same.append(len(ours))

    def of(self, start: int, end: int) -> tuple[int, int]:
        first, last = (self._same[bisect_left(self._raw, at)] for at in (start, end))
        return (self._text[first], self._text[last - 1] + 1) if first < last else (0, 0)
