"""Set any number of printings side by side, each compared with the first."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.edition.collation.comparison import Change, Comparison, Variant
from rules.edition.collation.transcript import Span, Transcript, cover
from rules.edition.collation.variant_kinds import KINDS, Kind


@dataclass(frozen=True, slots=True)
class Cell:
    """What one printing has at a place. `words` are corrected, but for a misreading's."""

    words: str
    scanned: str
    before: str
    after: str
    line: int | None
    """None if the printing lacks the whole passage."""


@dataclass(frozen=True, slots=True)
class Row:
    """A place where the printings differ, with the gravest kind of difference that is there."""

    kind: Kind
    change: Change
    touches: tuple[str, ...]
    is_passage: bool
    is_beyond: bool
    cells: tuple[Cell, ...]


def rows(comparisons: Sequence[Comparison]) -> list[Row]:
    """The comparisons must all have the same first text."""
    found = [(v, number) for number, c in enumerate(comparisons) for v in c.variants]
    found.sort(key=lambda pair: (pair[0].span[0], pair[0].span[1] > pair[0].span[0]))
    groups: list[list[tuple[Variant, int]]] = []
    open_groups: dict[Span | None, list[tuple[Variant, int]]] = {}
    for variant, number in found:
        # A passage has a row to itself, or it would swallow all that the others have within it.
        is_apart = variant.is_passage or variant.span[0] == variant.span[1]
        group = open_groups.get(key := variant.span if is_apart else None, [])
        overlaps = any(v.span[1] > variant.span[0] and n != number for v, n in group)
        if not (overlaps or (is_apart and group and all(n != number for _, n in group))):
            groups.append(group := [])
            open_groups[key] = group
        group.append((variant, number))
    return [_row(comparisons, group) for group in groups]


def _row(comparisons: Sequence[Comparison], group: list[tuple[Variant, int]]) -> Row:
    gravest = min((variant for variant, _ in group), key=lambda v: KINDS.index(v.kind))
    span = cover([variant.span for variant, _ in group])
    is_misread = gravest.kind == "misreading"
    cells = [_cell(comparisons[0].first, span, is_misread)]
    for number, comparison in enumerate(comparisons):
        own = [variant for variant, n in group if n == number]
        spans = [variant.other for variant in own]
        if not any(variant.span == span for variant in own):
            spans += filter(None, [comparison.counterpart(span)])
        cells.append(_cell(comparison.other, cover(spans) if spans else None, is_misread))
    touches = tuple(dict.fromkeys(name for variant, _ in group for name in variant.touches))
    return Row(
        gravest.kind, gravest.change, touches, gravest.is_passage, gravest.is_beyond, tuple(cells)
    )


def _cell(text: Transcript, span: Span | None, is_misread: bool) -> Cell:
    if span is None:
        return Cell("", "", "", "", None)
    words, scanned = text.read(span), text.as_scanned(span)
    return Cell(scanned if is_misread else words, scanned, *text.around(span), text.line(span[0]))
