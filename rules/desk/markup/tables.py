"""A table's cells, as the editor's grid holds them."""

import re
from itertools import pairwise, zip_longest

from rules.desk.aligned_words import words_of
from rules.desk.clauses import amend, retype, typed
from rules.desk.errors import Refused
from rules.desk.workspace import Change, Workspace
from rules.edition import Clause, Source
from rules.edition.table_text import table_text


def cells_of(source: Source, clause: Clause) -> list[list[str]]:
    """Prose gets a row for each line of the scan, and a cell wherever that leaves a wide space."""
    if clause.rows:
        return clause.rows
    words = words_of(source, clause)
    text = "".join(word.text for word in words[:1])
    for before, word in pairwise(words):
        between = source.body(before.end, max(before.end, word.start))
        is_wide = "\t" in between or len(between) > 1
        starts_row = "\n" in between + clause.text[before.at : word.at]
        text += ("\n" if starts_row else "|" if is_wide else " ") + word.text
    return [[cell.strip() for cell in re.split(r"\|[| ]*", row)] for row in text.split("\n")]


def set_cells(desk: Workspace, name: str, was: str, rows: list[list[str]]) -> Change:
    """Rows and columns that are wholly empty are left out."""
    rows = [[" ".join(typed(cell).split()) for cell in row] for row in rows]
    if any("|" in cell for row in rows for cell in row):
        raise Refused("A cell cannot hold a bar, since a bar parts two cells.")
    columns = filter(any, zip_longest(*filter(any, rows), fillvalue=""))
    change = retype(desk, name, was, table_text(zip(*columns, strict=True)))
    change.label = f"set the cells of {name}"
    return amend(desk, change, name, kind="table", pending=False)
