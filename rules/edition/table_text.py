"""A table's text has a line for each row, and a bar between cells."""

import re
from collections.abc import Iterable

from ocr_fix.stretches import Bounds, trimmed


def table_text(rows: Iterable[Iterable[str]]) -> str:
    r"""
    >>> table_text([["Pair", "", "2"], ["", "2", ""]])
    'Pair | | 2\n| 2 |'
    """
    return "\n".join(" ".join(" | ".join(row).split()) for row in rows)


def cells_in(text: str) -> list[list[Bounds]]:
    """A short row is filled out with empty cells.

    >>> [[text[a:b] for a, b in row] for text in ["Pair | | 2\\nFlush"] for row in cells_in(text)]
    [['Pair', '', '2'], ['Flush', '', '']]
    """
    rows = []
    for line in re.finditer(r"[^\n]*\S", text):
        bars = [line.start() + bar.start() for bar in re.finditer(r"\|", line[0])]
        starts, ends = [line.start(), *(bar + 1 for bar in bars)], [*bars, line.end()]
        rows.append([trimmed(text, *cell) for cell in zip(starts, ends, strict=True)])
    width = max(map(len, rows), default=0)
    return [row + [Bounds(0, 0)] * (width - len(row)) for row in rows]
