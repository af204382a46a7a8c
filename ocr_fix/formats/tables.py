"""Write a table as text, one row to a line, and say where each cell stands."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ocr_fix.blocks import Cell
from ocr_fix.formats.marked_text import PLAIN, Layout
from ocr_fix.formats.markup_tree import Node, Text
from ocr_fix.formats.prose import Prose, Task

MOST_COLUMNS = 64
"""Spans are not followed further, or a small file could ask for an endless row."""
_LONG_PROSE = 200
_WHOLE_PAGE = 2000
_CELLS = ("cell", "td", "th")
_ROWS = ("row", "tr")


class Row(NamedTuple):
    cells: dict[int, Task | None]
    """By column, what adds the text of each. An empty cell has None."""
    after: Sequence[Task] = ()


class Grid:
    """Gives each cell its column, past those that a cell from a row above still fills."""

    def __init__(self) -> None:
        self._row = self._column = 0
        self._filled_until: dict[int, int] = {}

    def next_row(self) -> None:
        self._row, self._column = self._row + 1, 0

    def place(self, columns: str, rows: str) -> int:
        while self._filled_until.get(self._column, 0) > self._row:
            self._column += 1
        first = self._column
        self._column = max(first + 1, min(first + _count(columns), MOST_COLUMNS))
        for column in range(first, min(self._column, MOST_COLUMNS)):
            self._filled_until[column] = self._row + _count(rows)
        return first


def _count(written: str) -> int:
    written = written.strip()
    return max(int(written), 1) if written.isdecimal() and len(written) < 9 else 1


def write_rows(rows: Sequence[Row], layout: Layout) -> tuple[Cell, ...]:
    """Tabs part the cells, or bars if any is empty. A row with no text at all is left out."""
    filled = [cells for cells, _ in rows if any(cells.values())]
    is_barred = any(not all(cells.values()) or max(cells) >= len(cells) for cells in filled)
    width = min(max((max(cells) + 1 for cells in filled), default=0), MOST_COLUMNS)
    found: list[Cell] = []

    def add_bar() -> None:
        layout.styles = PLAIN
        layout.part(" " if is_barred else "\t")
        if is_barred:
            layout.add("|", is_fixed=True)
            layout.part(" ")

    number = 0
    for cells, after in rows:
        if any(cells.values()):
            layout.part("\n")
            for column in range(max(max(cells) + 1, width * is_barred)):
                add_bar()
                if write := cells.get(column):
                    extent = layout.open()
                    write()
                    if layout.close(extent):
                        found.append(Cell(number, column, extent.start, extent.end))
            add_bar()
            layout.part("\n")
            number += 1
        for task in after:
            task()
    return tuple(found)


def read_table(
    parts: Iterable[Node | Text], prose: Prose, read: Callable[[Node | Text], None]
) -> None:
    """`parts` are the rows of a table of TEI or HTML, and whatever stands between them."""
    with prose.block("table") as table:
        rows, grid = [Row({}, prose.due)], Grid()
        for part in filter(_has_content, parts):
            prose.due = []
            is_row = isinstance(part, Node) and part.tag in _ROWS
            cells: dict[int, Task | None] = {}
            inside = part.children if isinstance(part, Node) and is_row else [part]
            for child in filter(_has_content, inside):
                with prose.cell() as cell:
                    read(child)
                write = None if cell.is_page_blank else partial(prose.layout.paste, cell)
                if isinstance(child, Node) and child.tag in _CELLS:
                    columns = child.get("colspan") or child.get("cols")
                    cells[grid.place(columns, child.get("rowspan") or child.get("rows"))] = write
                elif write:
                    cells[grid.place("", "")] = write
            if is_row or cells:
                grid.next_row()
            rows.append(Row(cells, prose.due))
        prose.due = []
        prose.add_label()
        table.cells = write_rows(rows, prose.layout)


def _has_content(part: Node | Text) -> bool:
    return isinstance(part, Node) or bool(part.value.strip())


def is_layout(table: Node) -> bool:
    """Whether a table only sets prose, pictures or other tables side by side."""
    rows = [row.elements(*_CELLS) for row in table.find(*_ROWS)]
    lengths = {cell: len(" ".join(cell.text().split())) for row in rows for cell in row}
    filled = [cell for cell, length in lengths.items() if length]
    if not lengths:
        return not rows
    if len(lengths) == 1 or all(any(_set_in(cell)) for cell in filled):
        return True
    is_thin = len(rows) == 1 or all(sum(lengths[cell] > 0 for cell in row) < 2 for row in rows)
    return max(lengths.values()) > (_LONG_PROSE if is_thin else _WHOLE_PAGE)


def _set_in(cell: Node) -> Iterator[Node]:
    return cell.find("table", "img", "figure")
