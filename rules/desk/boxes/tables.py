"""Make one clause, a table, of the words in a box."""

from rules.desk import cutting
from rules.desk.aligned_words import furniture_in, words_of
from rules.desk.boxes.cells import Printed, table_text
from rules.desk.boxes.drawn import Drawn
from rules.desk.boxes.steps import Steps
from rules.desk.clauses import amend
from rules.desk.errors import Question, Refused
from rules.desk.furniture_and_gaps import unmark_furniture
from rules.desk.inspection import Inspector
from rules.desk.workspace import Change, Workspace
from rules.edition import Clause, Source


def mark_table(desk: Workspace, code: Inspector, drawn: Drawn) -> Change:
    steps, source = Steps(desk, "marked a table"), drawn.source
    # Import takes a lone figure for a page's number, and a page of figures for a plate.
    for piece in furniture_in(source, drawn.page.start, drawn.page.end):
        if drawn.holds(piece.start, piece.end) and not piece.note:
            clauses = steps.sources[source.id].running
            near = next((x for x in reversed(clauses) if x.start < piece.start), clauses[0])
            steps.take(unmark_furniture(steps, near.id, piece.start))
    runs = drawn.runs(steps.sources[source.id])
    if not runs:
        raise Refused("The scan has no words in this box. Mark it as a figure, or read its lines.")
    table = _one_clause(steps, code, runs)
    text = table_text(_printed(steps.sources[source.id], table, drawn))
    if not text:
        raise Refused("The scan has only dots and rules in this box.")
    values = {"kind": "table", "text": text, "draft": True, "pending": False, "level": 0}
    steps.take(amend(steps, Change(""), table.id, **values))
    return steps.change


def _one_clause(steps: Steps, code: Inspector, runs: list[tuple[Clause, range]]) -> Clause:
    """Cut before the first run and after the last, and join all that is between."""
    (first, opening), (last, closing) = runs[0], runs[-1]
    if closing.stop < len(last.text.split()):
        steps.take(cutting.split(steps, last.id, last.text, closing.stop))
    table, end = steps.clause(first.id), steps.clause(last.id).end
    if opening.start:
        table = steps.clause(steps.take(cutting.split(steps, table.id, table.text, opening.start)))
    while table.end < end:
        try:
            steps.take(cutting.join(steps, code, table.id, table.text, confirmed=False))
        except Question:
            raise Refused("Code cites a clause in this box. Join the clauses first.") from None
        table = steps.clause(table.id)
    return table


def _printed(source: Source, table: Clause, drawn: Drawn) -> list[Printed]:
    """The established words, each with its box. One that the editor supplied joins the last."""
    printed: list[Printed] = []
    for word in words_of(source, table):
        boxes = drawn.page.boxes(word.start, word.end) if word.scanned else []
        if any(map(str.isalnum, word.scanned)) and not drawn.holds(word.start, word.end):
            raise Refused(
                f"The scan has « {word.text} » among these words, but it is outside the box. "
                "Draw the box round it too, or mark it as furniture first."
            )
        if boxes or not printed:
            printed.append(Printed(word.text, (boxes or [drawn.box])[0]))
        elif word.text != "|":
            printed[-1] = printed[-1]._replace(text=f"{printed[-1].text} {word.text}")
    return printed
