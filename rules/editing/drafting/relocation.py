"""Find a source's clauses and furniture in another scan of the same book."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate

from ocr_fix import blocks
from rules.editing.alignment import Alignment
from rules.editing.drafting.pages import LOST
from rules.edition.model import Clause, Furniture, Source
from rules.edition.spans import squeeze

Span = tuple[int, int]

_LEAST_SHARE = 0.6
"""Of its letters, that the new text must have for anything to be placed."""
_WORD = re.compile(r"[^\W\d_]{3}|\d")


def place_furniture(old: Source, raw: str, found: Sequence[Furniture]) -> list[Furniture]:
    """What was found in the new text, overruled by what the editor has marked or left unmarked."""
    alignment, backwards = Alignment(old.raw, raw), Alignment(raw, old.raw)
    marked: list[Furniture] = []
    for piece in old.furniture:
        span = piece.label != LOST and _span(alignment, old.raw, (piece.start, piece.end), raw)
        if span and (not marked or marked[-1].end <= span[0]):
            marked.append(replace(piece, raw=raw[slice(*span)], start=span[0], end=span[1]))

    def is_text(piece: Furniture) -> bool:
        start, end = _span(backwards, raw, (piece.start, piece.end), old.raw) or (-1, -1)
        read = (c for c in old.clauses if not c.draft and c.start <= start and end <= c.end)
        return any(squeeze(old.raw[start:end]) in squeeze(clause.text) for clause in read)

    pieces = []
    for piece in found:
        same = [x for x in marked if x.start < piece.end and piece.start < x.end]
        marked = [x for x in marked if x not in same]
        if same:
            pieces.append(replace(piece, label=same[0].label, page=same[0].page or piece.page))
        elif not is_text(piece):
            pieces.append(piece)
    return sorted(pieces + marked, key=lambda piece: piece.start)


def place_emphasis(old: Source, raw: str) -> list[blocks.Span]:
    alignment = Alignment(old.raw, raw) if old.emphasis else None
    found = ((x, alignment.span(x.start, x.end)) for x in old.emphasis if alignment)
    return [blocks.Span(one.kind, *span) for one, span in found if span]


def place_clauses(clauses: Sequence[Clause], body: str) -> dict[str, Span]:
    """The span of each that `body` has, which is a raw text with its furniture blanked.

    They are found by their established text, which is nearer to a good scan than a bad scan is.
    """
    text = "".join(f"{clause.text}\n" for clause in clauses)
    alignment = Alignment(text, body)
    starts = accumulate((len(clause.text) + 1 for clause in clauses), initial=0)
    placed = {}
    for clause, start in zip(clauses, starts, strict=False):
        span = _span(alignment, text, (start, start + len(clause.text)), body, whole_words=False)
        if span:
            placed[clause.id] = span
    return dict(zip(placed, _widened(list(placed.values()), body), strict=True))


def left_over(spans: Sequence[Span], body: str) -> Iterator[Span]:
    """The stretches of text between these spans."""
    edges = [0, *(edge for span in spans for edge in span), len(body)]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        if squeeze(body[start:end]):
            yield trimmed((start, end), body)


def _span(
    alignment: Alignment, text: str, span: Span, other: str, *, whole_words: bool = True
) -> Span | None:
    found, letters = alignment.span(*span), len(squeeze(text[slice(*span)]))
    if not found or alignment.count(*span) < _LEAST_SHARE * letters:
        return None
    start, end = found
    while whole_words and start and not other[start - 1].isspace():
        start -= 1
    while whole_words and other[end : end + 1].strip():
        end += 1
    return (start, end) if len(squeeze(other[start:end])) <= 3 * letters + 10 else None


def _widened(spans: list[Span], body: str) -> list[Span]:
    """To take in the rest of their words, and any stops or specks that lie between them."""
    edges = [0, *(edge for span in spans for edge in span), len(body)]
    last = len(edges) - 2
    for n in range(0, len(edges), 2):
        if 0 < n < last:
            edges[n : n + 2] = _between_words(body, *edges[n - 1 : n + 3])
        between = body[edges[n] : edges[n + 1]]
        tail = len(re.split(r"\s", between, maxsplit=1)[0]) if n else 0
        head = len(re.split(r"\s", between[tail:][::-1], maxsplit=1)[0]) if n < last else 0
        rest = between[tail : len(between) - head]
        if not _WORD.search(rest):
            # What stands on the next clause's line is its own.
            cut = rest.rfind("\n") + 1 if "\n" in rest and n < last else len(rest)
            cut *= bool(n)
            tail, head = tail + cut, head + len(rest) - cut
        edges[n] += tail
        edges[n + 1] -= head
    return [trimmed(span, body) for span in zip(edges[1:-1:2], edges[2::2], strict=True)]


def _between_words(body: str, first: int, end: int, start: int, last: int) -> Span:
    """The bound of two spans, moved to the nearer end of a word that it cuts."""
    before, after = body[first:end].split(), body[start:last].split()
    if not body[end - 1].isalnum() or re.search(r"\s", body[end:start]):
        return end, start
    if len(before[-1]) < len(after[0]):
        return (end - len(before[-1]),) * 2 if before[1:] else (end, start)
    return (start + len(after[0]),) * 2 if after[1:] else (end, start)


def trimmed(span: Span, body: str) -> Span:
    text = body[slice(*span)]
    return span[1] - len(text.lstrip()), span[0] + len(text.rstrip())
