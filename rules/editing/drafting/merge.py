"""Lay a source's clauses on the draft of another scan, which supplies only what they lack."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from rapidfuzz import fuzz

from ocr_fix.stretches import Bounds, Stretches, blanked
from ocr_fix.typed_marks import typed_marks
from rules.editing.drafting.clause_writer import DraftClause
from rules.editing.drafting.corrected_text import Corrected
from rules.editing.drafting.draft import Draft
from rules.editing.drafting.ids import Ids
from rules.editing.drafting.pages import Pages
from rules.editing.drafting.relocation import (
    Span,
    left_over,
    place_clauses,
    place_emphasis,
    trimmed,
)
from rules.edition.model import Clause, Source
from rules.edition.spans import squeeze

_ALIKE = 60
"""Out of 100."""


@dataclass
class Merged:
    """`draft` has every clause on the new text, and only the gaps of those that are new."""

    draft: Draft
    added: list[str]
    differing: list[str]
    """Those whose text is not what the corrector reads in the new scan."""
    unplaced: list[Clause]


def merge(old: Source, made: Draft, corrected: Corrected, pages: Pages, ids: Ids) -> Merged:
    whole, insets = made, [clause for clause in made.clauses if clause.inset]
    made = replace(made, clauses=[clause for clause in made.clauses if not clause.inset])
    body = blanked(made.raw, Stretches([*made.furniture, *insets]).merged)
    found = place_clauses(old.running, blanked(body, Stretches(typed_marks(made.raw)).merged))
    spans = _with_their_marks(found, made)
    moved = (Bounds(*map(corrected.offset, (x.start, x.end))) for x in insets)
    running = blanked(corrected.text, moved)

    def cut(span: Span) -> DraftClause:
        """With the kind and the id of the draft's clause at that place."""
        start, end = span
        there = made.clauses[max(bisect_right(made.clauses, start, key=_start) - 1, 0)]
        if (there.start, there.end) == span:
            return replace(there)
        text = " ".join(running[corrected.offset(start) : corrected.offset(end)].split())
        page, inferred = pages.of(start, end)
        scanned = body[start:end]
        kind = "commentary" if there.kind in ("table", "figure") else there.kind
        part = replace(there, kind=kind, start=start, end=end, scanned=scanned, remarks=[])
        return replace(
            part, text=text or " ".join(scanned.split()), page=page, page_inferred=inferred
        )

    kept = [(clause, cut(spans[clause.id])) for clause in old.running if clause.id in spans]
    added = [cut(span) for span in _new_spans(list(spans.values()), made, body)]
    for clause in (clause for clause in old.clauses if clause.inset):
        if same := next((x for x in insets if fuzz.ratio(x.text, clause.text) > _ALIKE), None):
            kept.append((clause, same))
            insets.remove(same)
    kept.sort(key=lambda pair: pair[1].start)
    added += map(replace, insets)
    renamed = {}
    for new in added:
        renamed[new.id] = ids.propose(_section(new, kept), [new.id.partition(".")[2]])
        new.id, new.opens = renamed[new.id], None
    placed = [replace(there, id=clause.id) for clause, there in kept]
    gaps = [
        gap._replace(id=ids.propose(name.partition(".")[0], ["gap"]), clause=name)
        for gap in made.gaps
        if (name := renamed.get(gap.clause))
    ]
    clauses = sorted(placed + added, key=_start)
    now = {clause.start: clause.id for clause in clauses}
    notes = {clause.id: now.get(clause.start, "") for clause in whole.clauses}
    furniture = [replace(piece, note=notes.get(piece.note, "")) for piece in made.furniture]
    marked = {span.kind for span in made.emphasis}
    others = (span for span in place_emphasis(old, made.raw) if span.kind not in marked)
    emphasis = sorted([*made.emphasis, *others], key=lambda span: span.start)
    names = {clause.id for clause, _ in kept}
    return Merged(
        replace(made, clauses=clauses, gaps=gaps, furniture=furniture, emphasis=emphasis),
        added=[new.id for new in added],
        differing=[clause.id for clause, there in kept if _differ(clause.text, there.text)],
        unplaced=[clause for clause in old.clauses if clause.id not in names],
    )


def _start(clause: DraftClause) -> int:
    return clause.start


def _with_their_marks(spans: dict[str, Span], made: Draft) -> dict[str, Span]:
    """Each takes in the typed marks that touch it, which no established text has."""
    marks = typed_marks(made.raw)
    opened = {mark.end: mark.start for mark in marks}
    closed = {mark.start: mark.end for mark in marks if not made.raw[mark.end - 1].isspace()}
    widened, done = {}, 0
    for name, (start, end) in spans.items():
        while opened.get(start, -1) >= done:
            start = opened[start]
        while end in closed:
            end = closed[end]
        widened[name], done = (start, end), end
    return widened


def _new_spans(taken: list[Span], made: Draft, body: str) -> Iterator[Span]:
    """What no clause has, cut where the draft cuts it."""
    for start, end in left_over(taken, body):
        first = bisect_right(made.clauses, start, key=_start)
        inside = made.clauses[first : bisect_left(made.clauses, end, key=_start)]
        for span in pairwise([start, *map(_start, inside), end]):
            yield trimmed(span, body)


def _section(new: DraftClause, kept: list[tuple[Clause, DraftClause]]) -> str:
    """The editor's name for it, where the draft puts a neighbour in the same one."""
    drafted = new.id.partition(".")[0]
    after = bisect_left(kept, new.start, key=lambda pair: pair[1].start)
    neighbours = kept[max(after - 1, 0) : after + 1]
    same = (clause for clause, there in neighbours if there.id.startswith(f"{drafted}."))
    return next((clause.section for clause in same), drafted)


def _differ(text: str, other: str) -> bool:
    """In their letters and figures. One letter can be the difference between six and dix."""
    ours, theirs = ("".join(filter(str.isalnum, squeeze(x).lower())) for x in (text, other))
    return ours != theirs
