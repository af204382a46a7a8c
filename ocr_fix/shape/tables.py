"""Find tables that are ruled with bars, or set in columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ocr_fix.blocks import Block, Cell
from ocr_fix.stretches import Bounds, trimmed

_MAY_BE_A_TABLE = re.compile(r"\S(?:  +|\t|(?: ?\.){4})[^\n\f]*\S|\||\d\.? *\n[^\n]*\d\.? *\n")
_BORDER = re.compile(r"\s*[-+=_|:][-+=_|: ]{3,}")
_GAP = re.compile(r"(?<=\S)(?: *\t[ \t]*|(?: ?\.){4,} *| {2,})(?=\S)")
_TAB_OR_DOTS = re.compile(r"\t|(?: ?\.){4}")
_FIGURE_AT_END = re.compile(r"(?<=[^\W\d]|[.,)]) (?=\d[\d,½¼¾]*\.? *$)")
_LIST_NUMBER = re.compile(r"\(?(?:\d{1,3}|[IVXLC]+|[a-z])[.)]|[-*•]|")
_LONGEST_ROW = 200


def find_tables(text: str) -> list[Block]:
    """
    >>> [table] = find_tables("Pair      2\\nPair-royal  6\\nFifteen   2")
    >>> table.cells[3]
    Cell(row=1, column=1, start=24, end=25)
    """
    tables: list[Block] = []
    for group in re.finditer(r"[^\n\f]+(?:\n(?![^\S\n]*(?:\n|\Z))[^\n\f]+)*", text):
        if "\n" in group[0] and _MAY_BE_A_TABLE.search(group[0]):
            found = re.compile(r"(?<![^\n\f])[^\n]*\S").finditer(text, *group.span())
            tables += _tables_among(text, [Bounds(*line.span()) for line in found])
    return tables


def cells_by_line(text: str, start: int, end: int) -> tuple[Cell, ...]:
    """For a table whose columns are not known, each line is cut where it has a gap."""
    lines = re.compile(r"\S(?:[^\n\f]*\S)?").finditer(text, start, end)
    return tuple(_cells([_cut(text, Bounds(*line.span()), _GAP) for line in lines]))


def _tables_among(text: str, lines: list[Bounds]) -> Iterator[Block]:
    if any(line.end - line.start > _LONGEST_ROW for line in lines):
        return
    for is_ruled, group in groupby(lines, lambda line: _is_ruled(text[slice(*line)])):
        run = list(group)
        gapped = [n for n, line in enumerate(run) if _GAP.search(text, *line)] or [0]
        for part in (run, run[gapped[0] : gapped[-1] + 1], run[1:]):
            rows = _ruled(text, part) if is_ruled else _aligned(text, part) or _ragged(text, part)
            if len(rows) > 1:
                bounds = trimmed(text, part[0].start, part[-1].end)
                yield Block("table", *bounds, cells=tuple(_cells(rows)))
                break


def _cells(rows: Sequence[Sequence[Bounds]]) -> Iterator[Cell]:
    for row, cells in enumerate(rows):
        yield from (Cell(row, column, *cell) for column, cell in enumerate(cells))


def _is_ruled(line: str) -> bool:
    return "|" in line.strip().strip("|") or line.count("|") > 1 or bool(_BORDER.fullmatch(line))


def _ruled(text: str, lines: list[Bounds]) -> list[list[Bounds]]:
    lines = [line for line in lines if not _BORDER.fullmatch(text, *line)]
    rows = [_cut(text, line, re.compile(r"\|")) for line in lines]
    for side in (0, -1):  # the frame
        if all(row and row[side].start == row[side].end for row in rows):
            rows = [row[1:] if side == 0 else row[:-1] for row in rows]
    cells = [cell for row in rows for cell in row]
    # The edge of a page leaves bars in scanned prose.
    is_prose = sum(end - start for start, end in cells) > 22 * len(cells)
    is_even = len({text.rfind("|", *line) - line.start for line in lines}) == 1
    return rows if len(cells) > len(rows) and (is_even or not is_prose) else []


def _cut(text: str, line: Bounds, gap: re.Pattern[str]) -> list[Bounds]:
    edges = [line.start, *(at for one in gap.finditer(text, *line) for at in one.span()), line.end]
    return [trimmed(text, *cell) for cell in zip(edges[::2], edges[1::2], strict=True)]


def _aligned(text: str, lines: list[Bounds]) -> list[list[Bounds]]:
    """Its columns are parted by strips that are white on every line."""
    written = [_GAP.sub(lambda gap: " " * len(gap[0]), text[slice(*line)]) for line in lines]
    if len(lines) < 2 or all(_TAB_OR_DOTS.search(text, *line) for line in lines[1:]):
        return []
    width = max(map(len, written))
    strips = zip(*(line.ljust(width) for line in written), strict=True)
    white = "".join(" " if set(strip) == {" "} else "x" for strip in strips)
    starts = [found.start() for found in re.finditer(r"(?<=x) +(?=x)", white)]
    gutters = [at for at, end in pairwise([*starts, width]) if _is_gutter(written, at, end)]
    columns = list(pairwise([0, *gutters, width]))
    rows = [
        [_within(line, start, a, b) for a, b in columns]
        for line, (start, _) in zip(written, lines, strict=True)
    ]
    is_a_list = len(gutters) == 1 and all(_LIST_NUMBER.fullmatch(text, *row[0]) for row in rows)
    return _unwrapped(text, rows) if gutters and not is_a_list else []


def _within(line: str, start: int, left: int, right: int) -> Bounds:
    first, last = trimmed(line, min(left, len(line)), min(right, len(line)))
    return Bounds(start + first, start + last)


def _is_gutter(lines: list[str], at: int, end: int) -> bool:
    """The lines that have words from here to `end` must mostly have a wide gap before them."""
    sides = [(x[:at], x[at:]) for x in lines if x[:at].strip() and x[at:end].strip()]
    gaps = [len(a + b) - len(a.rstrip() + b.lstrip()) for a, b in sides]
    wide = [gap for gap in gaps if gap > 1]
    return 2 * len(wide) > len(gaps) and (len(wide) > 2 or sum(wide) > 5)


def _unwrapped(text: str, rows: list[list[Bounds]]) -> list[list[Bounds]]:
    """A first cell may run over several lines, and the last cell too."""
    whole: list[list[Bounds]] = []
    for row in rows:
        filled = [n for n, cell in enumerate(row) if cell.start < cell.end]
        above = [n for n, cell in enumerate(whole[-1]) if cell.start < cell.end] if whole else []
        if above and filled and above[-1] == filled[0] and text[row[filled[0]].start].islower():
            joint, before = filled[0], whole.pop()
            cell = Bounds(before[joint].start, row[joint].end)
            row = [*before[:joint], cell, *row[joint + 1 :]]
        whole.append(row)
    return whole


def _ragged(text: str, lines: list[Bounds]) -> list[list[Bounds]]:
    """Where columns are not in line, as in OCR, each row has as many gaps, or ends in a figure."""
    for gap in (_GAP, _FIGURE_AT_END):
        rows = [_cut(text, line, gap) for line in lines]
        cells = [cell for row in rows for cell in row]
        is_terse = 2 * sum(end - start < 16 for start, end in cells) >= len(cells)
        is_even = len(set(map(len, rows))) == 1 and len(cells) > len(rows) > 2
        if is_even and is_terse and not all(_LIST_NUMBER.fullmatch(text, *r[0]) for r in rows):
            return rows
    return []
