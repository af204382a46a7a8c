"""Carry emphasis and the marks of notes from the raw text, where they are kept, to a clause's."""

import re
from bisect import bisect_left, bisect_right
from difflib import SequenceMatcher
from typing import NamedTuple

from ocr_fix.blocks import Span
from ocr_fix.stretches import Stretch
from rules.edition.model import INSET, UNCLEAR, Clause, Furniture, Source

_LETTER = re.compile(r"[^\s|_=]")
_LAST_WORD = re.compile(r"\s+\S+\Z")
_LONGEST_COMPARED = 3000


class NoteMark(NamedTuple):
    """It stands before the character `at` of the established text, and calls the clause `note`."""

    at: int
    sign: str
    note: str


def emphasis_of(source: Source, clause: Clause) -> list[Span]:
    """The book's own typography, without the editor's doubts."""
    return [span for span in spans_of(source, clause) if span.kind != UNCLEAR]


def spans_of(source: Source, clause: Clause) -> list[Span]:
    """In the established text. Where an editor has kept the underscores, they say it already."""
    spans = [x for x in source.emphasis_in(clause.start, clause.end) if x.key not in clause.text]
    places = Places(source, clause) if spans else None
    found = (Span(x.kind, *places.of_words(x.start, x.end)) for x in spans if places)
    return [span for span in found if span.start < span.end]


def note_marks(source: Source, clause: Clause) -> list[NoteMark]:
    pieces = marks_in(source, clause)
    places = Places(source, clause) if pieces else None
    return [
        NoteMark(places.of(clause.start, piece.start)[1], sign_of(source, piece), piece.note)
        for piece in pieces
        if places
    ]


def sign_of(source: Source, mark: Furniture) -> str:
    return source.signs.get(mark.note) or mark.raw.strip("[]")


def marks_in(source: Source, clause: Clause) -> list[Furniture]:
    """Those within the clause, and those that close it."""
    bounds = clause.start, clause.end
    pieces = source.apart_in(*bounds)
    following = bisect_left(source.furniture, clause.end, key=_start)
    done = clause.end
    for piece in source.furniture[following : following + 9]:
        if not piece.note or source.raw[done : piece.start].strip(" "):
            break
        pieces, done = (*pieces, piece), piece.end
    first, last = (bisect_right(source.lost_marks, at, key=_start) for at in bounds)
    insets = [piece for piece in pieces if piece.label == INSET]
    lost = (
        mark
        for mark in source.lost_marks[first:last]
        if not any(inset.start < mark.start <= inset.end for inset in insets)
    )
    return sorted((piece for piece in (*pieces, *lost) if piece.note), key=_start)


def _start(piece: Stretch) -> int:
    return piece.start


def hosts_of_notes(source: Source) -> dict[str, Clause]:
    """For each note that has a mark, the first clause that calls it."""
    has_marks = source.lost_marks or any(piece.note for piece in source.furniture)
    clauses = source.clauses if has_marks else ()
    return {x.note: clause for clause in reversed(clauses) for x in marks_in(source, clause)}


def host_of(source: Source, mark: Furniture) -> Clause | None:
    """The clause that has a mark, found without going through the whole book."""
    running = bisect_left(source.running, mark.start, key=_start)
    bounds = source.running[running - 1].start if running else 0, mark.start
    first, last = (bisect_left(source.clauses, at, key=_start) for at in bounds)
    return next((x for x in source.clauses[first:last] if mark in marks_in(source, x)), None)


class Places:
    """Lines up the letters of a clause as scanned with those of its text."""

    def __init__(self, source: Source, clause: Clause) -> None:
        self._scan, self._words = source.raw, clause.text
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

    def of_words(self, start: int, end: int) -> tuple[int, int]:
        """Likewise, but a letter that the editor has added goes with the rest of its word."""
        (first, last), text = self.of(start, end), self._words
        if first == last:
            return first, last
        while _is_within_word(text, first) and not _is_within_word(self._scan, start):
            first -= 1
        if _is_within_word(text, last) and not _is_within_word(self._scan, end):
            own = self._same[max(bisect_left(self._raw, end) - 1, 0)]
            if added := _LAST_WORD.search(text, self._text[min(own, len(self._text) - 1)], last):
                return first, added.start()
            while _is_within_word(text, last):
                last += 1
        return first, last

    def in_raw(self, start: int, end: int) -> tuple[int, int]:
        """What was scanned for a stretch of the text. It is empty for words that were supplied."""
        letters = (bisect_left(self._text, at) for at in (start, end))
        first, last = (bisect_left(self._same, n, hi=len(self._raw)) for n in letters)
        return (self._raw[first], self._raw[last - 1] + 1) if first < last else (0, 0)


def _is_within_word(text: str, at: int) -> bool:
    return 0 < at < len(text) and text[at - 1 : at + 1].isalnum()
