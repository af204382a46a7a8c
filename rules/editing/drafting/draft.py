"""Cut a source into drafted clauses, and say where the text looks broken."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ocr_fix.blocks import Block, Span
from ocr_fix.corrector.reading_order import interrupting
from ocr_fix.edits import Doubt, Edit
from ocr_fix.folding import with_round_s
from ocr_fix.shape import Shape
from ocr_fix.stretches import Stretches
from rules.editing.drafting.clause_kinds import Reader
from rules.editing.drafting.clause_writer import ClauseWriter, DraftClause, Made
from rules.editing.drafting.cuts import PROSE
from rules.editing.drafting.ids import Ids
from rules.editing.drafting.outline import Hints, Outline, Part
from rules.editing.drafting.pages import LOST, Pages
from rules.edition.model import Furniture


class DraftGap(NamedTuple):
    """Text that the source marks as lost, on one side of a clause."""

    id: str
    note: str
    clause: str
    side: str


@dataclass
class Draft:
    """`warnings` pairs lines of the raw text with what is amiss there."""

    raw: str
    furniture: list[Furniture]
    clauses: list[DraftClause] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)
    gaps: list[DraftGap] = field(default_factory=list)
    emphasis: Sequence[Span] = ()


def draft(
    raw: str,
    edits: Sequence[Edit],
    *,
    shape: Shape,
    pages: Pages,
    name: str,
    reader: Reader,
    ids: Ids,
    doubts: Sequence[Doubt] = (),
    hints: Hints = Hints(),  # noqa: B008 (it is a tuple)
) -> Draft:
    """Draft a source. A game that has no heading is called `name`.

    `doubts` are on the text that the edits make.
    """
    writer = ClauseWriter(raw, edits, pages, reader, doubts)
    outer = (block for block in shape.blocks if block.kind not in ("matter", "wrapper"))
    blocks = [block for block in outer if writer.text_of(block).strip()]
    inset = set(interrupting(shape.blocks))
    insets = [block for block in blocks if block in inset]
    blocks = [_as_hinted(x, writer.text_of(x), hints) for x in blocks if x not in inset]
    result = Draft(raw, pages.furniture)
    if not blocks and not writer.corrected.text.strip():
        return result
    blocks = blocks or [Block("paragraph", 0, len(raw))]
    matter = Stretches(block for block in shape.blocks if block.kind == "matter")
    texts = [" ".join(with_round_s(writer.text_of(block)).split()) for block in blocks]
    places = Outline(blocks, texts, matter, name, reader.openings).places(hints)
    made = writer.running(blocks, places, insets)
    made += [writer.inset(block, _at(made, block.start).part) for block in insets]
    made.sort(key=lambda one: one.clause.start)
    notes = _with_notes_in_their_games(made, pages)
    parts: set[Part] = set()
    for one in made:
        one.clause.id = ids.propose(one.part.id, one.keywords)
        if one.part not in parts and one.clause.kind != "note":
            one.clause.opens = one.part
            parts.add(one.part)
    for block in shape.blocks if made else ():
        if block.picture:
            _at(made, block.start, or_plate=True).clause.pictures.append(
                (block.start, block.picture)
            )
    result.clauses = [one.clause for one in made]
    result.furniture = [
        replace(piece, note=notes[piece.note].id if piece.note in notes else "")
        for piece in pages.furniture
    ]
    result.emphasis = [span for span in shape.spans if span.kind != "note-mark"]
    lost = [piece for piece in pages.furniture if piece.label == LOST]
    result.gaps = [_gap(piece, result.clauses, ids) for piece in lost if result.clauses]
    line_ends = [found.start() for found in re.finditer("\n", raw)]
    warnings = sorted([*pages.warnings, *writer.warnings])
    result.warnings = [(bisect_left(line_ends, at) + 1, text) for at, text in warnings]
    return result


def _as_hinted(block: Block, text: str, hints: Hints) -> Block:
    """A short paragraph that has the editor's pattern is a heading."""
    words = " ".join(text.split())
    is_heading = hints.headings and len(words) < 200 and hints.headings.search(words)
    return replace(block, kind="heading") if is_heading and block.kind in PROSE else block


def _at(made: list[Made], offset: int, *, or_plate: bool = False) -> Made:
    """The last that starts by this place in the raw text, or else a caption that comes next."""
    after = bisect_right(made, offset, key=lambda one: one.clause.start)
    before, following = made[max(after - 1, 0)], made[min(after, len(made) - 1)]
    is_its_own = before.clause.kind == "figure" and offset < before.clause.end
    return (
        following if or_plate and not is_its_own and following.clause.kind == "figure" else before
    )


def _with_notes_in_their_games(made: list[Made], pages: Pages) -> dict[str, DraftClause]:
    """A note goes in the section of its mark, even from the book's end. Gives each by its key."""
    notes = {one.key: one for one in made if one.key and one.clause.kind == "note"}
    for mark in reversed(pages.furniture):
        if note := notes.get(mark.note):
            note.part = _at(made, mark.start).part
            note.keywords = ["note", *re.findall("[0-9]+", mark.raw)]
            page = pages.of(mark.start, mark.end)[0]
            if mark.raw.startswith("[") and page not in note.clause.page.split("-"):
                # Transcribers move footnotes from their pages.
                note.clause.page, note.clause.page_inferred = page, bool(page)
    return {key: one.clause for key, one in notes.items()}


def _gap(mark: Furniture, clauses: list[DraftClause], ids: Ids) -> DraftGap:
    before = bisect_right(clauses, mark.start, key=lambda clause: clause.start)
    clause = clauses[max(before - 1, 0)].id
    note = f"The library could not read a passage here, and put {mark.raw} in its place."
    name = ids.propose(clause.partition(".")[0], ["gap"])
    return DraftGap(name, note, clause, "after" if before else "before")
