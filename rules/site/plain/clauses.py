"""A clause's own words, and what the editor puts under them."""

from collections.abc import Iterable, Iterator

from rules.apparatus.segments import Segment
from rules.edition import Clause, notes
from rules.site.live.html_parts import curly
from rules.site.plain import variants
from rules.site.plain.laid_out import words_of
from rules.site.plain.page_nodes import (
    Content,
    Sheet,
    emphasis,
    joined,
    line,
    outside_link,
    span,
    strong,
)


def clause_body(sheet: Sheet, clause: Clause) -> Content:
    shape = " heading" * (clause.kind == "heading")
    kept = " translated" * bool(clause.translation)
    body: list[Content] = [words_of(sheet, clause, f"words{shape}{kept}")]
    if clause.translation:
        body.append(line(f"translation{shape}", emphasis(sheet.prose(clause.translation))))
    for note in clause.notes:
        parts = notes.parse(note) if clause.markdown else [note]
        body.append(line("note", span("facts", "Note."), " ", _marked(sheet, parts)))
    if not sheet.for_players:
        body += [_corrections(sheet, clause), variants.of_clause(sheet, clause)]
    return body


def _marked(sheet: Sheet, parts: Iterable[str | notes.Span]) -> Iterator[Content]:
    for part in parts:
        if isinstance(part, str):
            yield sheet.prose(part)
        elif part.kind == "reference":
            yield sheet.link("ground", part.target, _marked(sheet, part.parts), paged=True)
        elif part.kind == "link":
            yield outside_link(part.target, _marked(sheet, part.parts))
        else:
            yield (emphasis if part.kind == "em" else strong)(_marked(sheet, part.parts))


def _corrections(sheet: Sheet, clause: Clause) -> Content:
    fixes, groups = sheet.site_data.corrections(clause), list[Content]()
    for by, label in (("pipeline", "Corrector: "), ("editor", "Editor: ")):
        if entries := [_entry(sheet, fix) for fix in fixes if fix.by == by]:
            groups.append([span("facts", label), joined(entries, "\N{NO-BREAK SPACE}· ")])
    return line("apparatus", joined(groups, " ‖ ")) if groups else None


def _entry(sheet: Sheet, fix: Segment) -> Content:
    sure = None if fix.percent is None else span("sure", f"\N{NO-BREAK SPACE}{fix.percent}%")
    lemma, scanned = curly(fix.established.strip()), fix.scanned.strip()
    return (
        sheet.foreign(lemma) if lemma else emphasis("nothing"),
        "]\N{NO-BREAK SPACE}",
        span("scanned", scanned) if scanned else emphasis("nothing"),
        sure,
    )
