"""Propose a table's rows and cells, from where its words stand on the page."""

import re
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from rules.desk.boxes.drawn import apart
from rules.edition.facsimile import Box, around

_FILLING = re.compile(r"[.·…|_]+|[-–—]{3,}")
"""Leaders and ruled lines, which part cells and are no part of them."""
_LEADER = re.compile(r"[.·]{3,}|…+|\|")


class Printed(NamedTuple):
    text: str
    box: Box


def table_text(words: Sequence[Printed]) -> str:
    r"""A line for each row, and a bar between cells.

    >>> at = lambda text, x, y: Printed(text, Box(x, y, x + 10 * len(text), y + 20))
    >>> table_text([at("Pair", 0, 0), at("2", 200, 0), at("Flush", 0, 30), at("4", 100, 30)])
    'Pair | | 2\nFlush | 4 |'
    """
    height = median(word.box.height for word in words)
    rows = [cells for row in _rows(words) if (cells := _cells(row, height))]
    columns = _columns(rows)
    lines = []
    for row in rows:
        texts: list[list[str]] = [[] for _ in columns]
        for cell in row:
            nearest = min(columns, key=lambda column: apart(cell.box, column))
            texts[columns.index(nearest)].append(cell.text)
        lines.append(" ".join(" | ".join(map(" ".join, texts)).split()))
    return "\n".join(lines)


def _rows(words: Sequence[Printed]) -> list[list[Printed]]:
    rows: list[list[Printed]] = []
    for word in sorted(words, key=lambda word: word.box.top + word.box.bottom):
        middle = (word.box.top + word.box.bottom) / 2
        if rows and middle < median(other.box.bottom for other in rows[-1]):
            rows[-1].append(word)
        else:
            rows.append([word])
    return [sorted(row, key=lambda word: word.box.left) for row in rows]


def _cells(row: list[Printed], height: float) -> list[Printed]:
    """A cell ends at a leader, at a rule, or at a space as wide as a line is high."""
    cells: list[Printed] = []
    is_open = False
    for word in row:
        text = "" if _FILLING.fullmatch(word.text) else _LEADER.sub(" ", word.text).strip()
        is_near = is_open and apart(word.box, cells[-1].box) < height
        if text and is_near and not _LEADER.match(word.text):
            cells[-1] = Printed(f"{cells[-1].text} {text}", around([cells[-1].box, word.box]))
        elif text:
            cells.append(Printed(text, word.box))
        is_open = bool(text) and word.text.endswith(text[-1]) and not word.text.endswith("...")
    return cells


def _columns(rows: list[list[Printed]]) -> list[Box]:
    """The fullest rows settle them. A title, or a cell that spans columns, changes none."""
    columns: list[Box] = []
    for row in sorted(rows, key=len, reverse=True):
        if len(row) == 1 and columns:
            break
        for cell in row:
            met = [column for column in columns if not apart(cell.box, column)]
            if len(met) < 2:
                columns = [x for x in columns if x not in met] + [around([cell.box, *met])]
    return sorted(columns)
