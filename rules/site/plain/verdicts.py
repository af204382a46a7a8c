"""One of the book's own examples, with what comes of running it."""

from collections.abc import Iterator
from typing import Any

from docutils import nodes

from rules.edition.verdicts import Finding, Verdict
from rules.site.plain import marks
from rules.site.plain.page_nodes import Content, Sheet, box, line, span, strong


def block(sheet: Sheet, verdict: Verdict) -> nodes.Node:
    example, name = verdict.example, verdict.function
    function = sheet.link("function", name, span("id", name), paged=True)
    put_to = [span("facts", " · put to "), function] if name and not sheet.for_players else None
    said = [] if sheet.for_players else [*_details(sheet, verdict)]
    return box(
        "reading",
        line("label", span("facts", "The book’s example"), put_to),
        line("question", _words(sheet, verdict), strong(verdict.sentence)),
        (line("note", sheet.prose(remark)) for remark in verdict.remarks),
        said,
        line("note", strong("Note."), " ", sheet.prose(example.note)) if example.note else None,
    )


def _words(sheet: Sheet, verdict: Verdict) -> Content:
    words = "" if verdict.is_table else verdict.example.cases[0].words
    return sheet.prose(f"« {words} » ") if words else None


def _details(sheet: Sheet, verdict: Verdict) -> Iterator[nodes.Node]:
    from rules.study.book_examples.plays import outcome_in_words  # late: it loads the engine

    example = verdict.example
    if example.function:
        said = [_case(finding, is_row=verdict.is_table) for finding in verdict.findings]
    elif verdict.error:
        said = []
    else:
        moves = (
            f"{number}. {move}" + f" « {comment} »" * bool(comment)
            for number, (move, comment) in enumerate(example.steps, 1)
        )
        said = [f"From {_data(dict(example.start))}." * bool(example.start), " · ".join(moves)]
        said.append(outcome_in_words(example) if example.cases[0].prints else "")
    if any("[" in words for words in said):
        said.append("What stands in square brackets is ours.")
    yield from (line("note", sheet.prose(words)) for words in said if words)
    for one in verdict.evidence:
        shows = sheet.prose(one.sentence)
        yield line(
            "note", strong("On the question "), marks.question(sheet, one.reading), " ", shows
        )


def _case(finding: Finding, *, is_row: bool) -> str:
    given = f"Given {_data(dict(finding.case.given))}. " * bool(finding.case.given)
    rules_give = f"; its rules give {finding.given}" * is_row
    return f"{given}The book prints {finding.printed}{rules_give}."


def _data(value: Any) -> str:
    from rules.study.book_examples.data import as_written

    return "; ".join(f"{name}: {as_written(one)}" for name, one in value.items())
