"""Gather clauses into the paragraphs of a continuous text.

They follow from the raw text, so retyping a clause never moves one.
"""

from collections.abc import Sequence
from typing import Protocol

from rules.edition import Clause, Edition, Furniture, Gap, Source
from rules.edition.model import NOTE_MARK

_SET_APART = ("heading", "table", "note", "figure")
_LONG_PARAGRAPH, _LONGEST_PARAGRAPH = 700, 3500  # characters


class Layout(Protocol):
    """What stands around each clause, as `SiteData` knows it."""

    edition: Edition

    @property
    def furniture_before(self) -> dict[str, list[Furniture]]: ...

    def gaps(self, clause: Clause, side: str) -> list[Gap]: ...

    def host_nearby(self, note: Clause) -> Clause | None: ...


def paragraphs(layout: Layout, source: Source) -> list[list[Clause] | Furniture]:
    """A source as it was laid out, with a long paragraph cut between two sentences."""
    blocks: list[list[Clause] | Furniture] = []
    paragraph: list[Clause] = []
    for clause in source.clauses:
        between = layout.furniture_before[clause.id]
        blocks += between
        if between or not _goes_on(layout, paragraph, clause):
            blocks.append(paragraph := [])
        paragraph.append(clause)
    done = max((clause.end for clause in source.clauses), default=0)
    return blocks + [x for x in source.furniture if x.start >= done and x.label != NOTE_MARK]


def paragraphs_of_section(layout: Layout, name: str) -> list[list[Clause]]:
    """A sentence runs on over a page break, and a note follows the paragraph that calls it."""
    running: list[list[Clause]] = []
    notes: dict[str, list[list[Clause]]] = {}
    for clause in layout.edition.sections[name].clauses:
        if host := layout.host_nearby(clause):
            notes.setdefault(host.id, []).append([clause])
        elif running and _goes_on(layout, running[-1], clause):
            running[-1].append(clause)
        else:
            running.append([clause])
    blocks = []
    for paragraph in running:
        blocks += [paragraph, *(note for x in paragraph for note in notes.get(x.id, ()))]
    return blocks


def _goes_on(layout: Layout, paragraph: Sequence[Clause], clause: Clause) -> bool:
    """Whether a clause belongs to the paragraph before it."""
    if not paragraph or (last := paragraph[-1]).source != clause.source:
        return False
    if any(x.kind in _SET_APART or x.figures for x in (last, clause)):
        return False
    if layout.gaps(last, "after") or layout.gaps(clause, "before"):
        return False
    raw = layout.edition.sources[clause.source].raw
    has_stop = raw[last.end - 1] in ".?!"
    if last.end - paragraph[0].start > (_LONG_PARAGRAPH if has_stop else _LONGEST_PARAGRAPH):
        return False
    if layout.furniture_before[clause.id]:
        return not has_stop
    return raw.count("\n", last.end, clause.start) < 2
