"""The text of a clause that is no prose: a table's rows, or the lines of a diagram."""

import re
from collections.abc import Callable
from itertools import groupby
from textwrap import dedent

from ocr_fix.blocks import Block, Cell
from ocr_fix.shape.tables import cells_by_line
from ocr_fix.stretches import Bounds, blanked
from ocr_fix.typed_marks import table_rules

_MOST_COLUMNS = 100


def laid_out(block: Block, text: str, words: Bounds, offset: Callable[[int], int]) -> str:
    """`words` is the block in the corrected `text`, to which `offset` leads from the raw."""
    own = text[slice(*words)]
    if block.kind == "figure" and re.search(r"\S {3,}\S|\|", own):
        top = words.start - len(text[: words.start][-200:].rpartition("\n")[2])
        indent = "" if text[top : words.start].strip() else text[top : words.start]
        return dedent(re.sub(r"[^\S\n]+\n", "\n", indent + own.replace("\f", ""))).rstrip()
    plain = " ".join(own.split())
    if block.kind not in ("table", "contents"):
        return plain
    own = blanked(own, table_rules(own, 0, len(own)))
    moved = (cell._replace(start=offset(cell.start) - words.start) for cell in block.cells)
    cells = list(moved) or cells_by_line(own, 0, len(own))
    # Each cell takes all up to the next, so that no word can be left out.
    starts = [0, *(max(cell.start, 0) for cell in cells[1:]), len(own)]
    texts = {
        cell: " ".join(own[a:b].split())
        for cell, a, b in zip(cells, starts, starts[1:], strict=False)
    }
    rows = [_row(list(row), texts) for _, row in groupby(cells, lambda cell: cell.row)]
    width = max(map(len, rows), default=0)
    lines = [" | ".join([*row, *[""] * (width - len(row))]) for row in rows]
    table = "\n".join(" ".join(line.split()) for line in lines)
    return table if table.strip("| \n") else plain


def _row(cells: list[Cell], texts: dict[Cell, str]) -> list[str]:
    row: list[str] = []
    for cell in cells:
        row += [*[""] * (min(cell.column, _MOST_COLUMNS) - len(row)), texts[cell]]
    return row
