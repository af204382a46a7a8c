"""Write boxed words as lines of text, in which a table keeps its columns as runs of spaces."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import pairwise
from statistics import median

from ocr_fix.formats.scans import BoxedLine, BoxedWord, line_of

FEWEST_ROWS = 3
_LIST_NUMBER = re.compile(r"\(?(?:\d{1,3}|[IVXLC]+|[a-z])[.)]|\W")

Words = Sequence[BoxedWord]
Strip = tuple[float, float]
"""The left and the right of a gap or a column."""


def set_out(lines: Sequence[Words], paragraphs: Container[int]) -> str:
    """With a blank line before each of these `paragraphs`, unless that would cut a table."""
    texts = [" ".join(word.text for word in line) for line in lines]
    inside: set[int] = set()
    height = median([word.box.bottom - word.box.top for line in lines for word in line] or [0])
    rows = [_cells(line, height) for line in lines]
    for run in _tables(rows, height):
        texts[run.start : run.stop] = _in_columns(rows[run.start : run.stop])
        inside.update(run[1:])
    starts = ("\n" * (n in paragraphs and n not in inside) for n in range(len(texts)))
    return "".join(f"{start}{text}\n" for start, text in zip(starts, texts, strict=True))


def _cells(line: Words, height: float) -> list[BoxedLine]:
    """Cut at each gap that is wider than the type is high."""
    gaps = [b.box.left - a.box.right for a, b in pairwise(line)]
    least = height
    # Justifying may stretch the spaces of prose as far, but it stretches them all.
    if len(gaps) > 1 and sum(len(word.text) > 1 and word.text.islower() for word in line) > 1:
        least = max(least, min(2 * min(gaps), 3 * height))
    cuts = [0, *(n for n, gap in enumerate(gaps, 1) if gap > least), len(line)]
    return [line_of(line[start:end]) for start, end in pairwise(cuts)]


def _tables(rows: list[list[BoxedLine]], height: float) -> Iterator[range]:
    """The runs of rows that have a strip of white in common, with words on both sides of it."""
    start = 0
    while start < len(rows):
        strips, end = _gaps(rows[start]), start + 1
        for n in range(end, len(rows)):
            if not strips or not _follows(rows[n - 1], rows[n], height):
                break
            # A row with one cell stays in the table if it keeps clear of the strip.
            white = _gaps(rows[n]) or _margins(rows[n][0])
            strips = list(_shared(strips, white, 0.7 * height))
            if n - end >= 2 and not rows[n][1:]:
                break
            end = n + 1 if strips and rows[n][1:] else end
        if _is_table([row for row in rows[start:end] if row[1:]]):
            yield range(start, end)
            start = end
        else:
            start += 1


def _gaps(row: list[BoxedLine]) -> list[Strip]:
    return [(a.box.right, b.box.left) for a, b in pairwise(row)]


def _margins(cell: BoxedLine) -> list[Strip]:
    return [(float("-inf"), cell.box.left), (cell.box.right, float("inf"))]


def _follows(above: list[BoxedLine], row: list[BoxedLine], height: float) -> bool:
    return 0 < row[0].box.bottom - above[0].box.bottom < 4 * height


def _shared(strips: list[Strip], others: list[Strip], least: float) -> Iterator[Strip]:
    both = ((max(a[0], b[0]), min(a[1], b[1])) for a in strips for b in others)
    return ((left, right) for left, right in both if right - left > least)


def _is_table(rows: list[list[BoxedLine]]) -> bool:
    """A list with its numbers hung out is none, nor is prose with notes or specks beside it."""
    cells = [cell for row in rows for cell in row]
    legible = sum(bool(re.search(r"\w\w|\d|[AKQJ]", cell.text)) for cell in cells)
    if len(rows) < FEWEST_ROWS or 2 * legible < len(cells):  # an engraving is read as specks
        return False
    is_a_list = all(len(row) == 2 and _LIST_NUMBER.fullmatch(row[0].text) for row in rows)
    prose = sum(any(len(cell.words) >= 6 for cell in row) for row in rows)
    figures = sum(any(len(x.words) < 4 and re.search(r"\d", x.text) for x in row) for row in rows)
    return not is_a_list and (3 * prose < 2 * len(rows) or 2 * figures > len(rows))


def _in_columns(rows: list[list[BoxedLine]]) -> list[str]:
    """The cells of a column start alike, so that an empty one can be seen."""
    columns = _columns(rows)
    grid = [[""] * len(columns) for _ in rows]
    for texts, row in zip(grid, rows, strict=True):
        for cell in row:
            shared = [min(b, cell.box.right) - max(a, cell.box.left) for a, b in columns]
            n = shared.index(max(shared))
            texts[n] = f"{texts[n]}  {cell.text}".lstrip()
    widths = [max(map(len, column)) for column in zip(*grid, strict=True)]
    return ["   ".join(map(str.ljust, texts, widths)).rstrip() for texts in grid]


def _columns(rows: list[list[BoxedLine]]) -> list[Strip]:
    """Those of the fullest row, and any others that stand clear of these."""
    columns: list[Strip] = []
    for row in sorted(rows, key=len, reverse=True):
        for left, _, right, _ in (cell.box for cell in row):
            met = [(a, b) for a, b in columns if a < right and left < b]
            if len(met) < 2:  # a heading may span several
                columns = [one for one in columns if one not in met]
                lefts, rights = zip((left, right), *met, strict=True)
                columns.append((min(lefts), max(rights)))
    return sorted(columns)
