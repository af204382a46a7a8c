"""What a clause has beside its words, as plain data for citations and exports."""

from typing import Any

from rules.edition.figures import figure_name
from rules.edition.inline_marks import emphasis_of, note_marks
from rules.edition.model import Clause, Source
from rules.edition.unclear import unclear_in


def shape_of_clause(source: Source, clause: Clause) -> dict[str, Any]:
    """Only what it has. Offsets count in its established text."""
    shape = {
        "level": clause.level,
        "rows": clause.rows,
        "emphasis": [
            {"style": span.kind, "start": span.start, "end": span.end}
            for span in emphasis_of(source, clause)
        ],
        "unclear": [{"start": x.start, "end": x.end} for x in unclear_in(source, clause)],
        "marks": [mark._asdict() for mark in note_marks(source, clause)],
        "figures": [figure_name(figure) for figure in clause.figures],
        "inset": clause.inset,
    }
    return {key: value for key, value in shape.items() if value}


def in_columns(rows: list[list[str]]) -> list[str]:
    """
    >>> in_columns([["Pair", "", "2"], ["Flush", "2", ""]])
    ['Pair  |   | 2', 'Flush | 2 |']
    """
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [" | ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
