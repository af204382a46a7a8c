"""A clause's words with their emphasis and marks: as prose, as a table, or with a figure."""

from collections.abc import Callable
from itertools import pairwise

from docutils import nodes

from rules.edition import Clause, unclear
from rules.edition.figures import Figure
from rules.edition.inline_marks import emphasis_of, note_marks
from rules.site.live.html_parts import spaced
from rules.site.plain.page_nodes import (
    Content,
    Sheet,
    emphasis,
    flat,
    line,
    outside_link,
    printable,
    span,
    strong,
)

_STYLES: dict[str, Callable[[Content], Content]] = {
    "italic": emphasis,
    "bold": strong,
    "small-capitals": lambda content: span("small-capitals", content),
    "superscript": lambda content: nodes.superscript("", "", *flat(content)),
    "unclear": lambda content: span("unclear", content),
}


def words_of(sheet: Sheet, clause: Clause, classes: str, *after: Content) -> Content:
    """The established text, as a paragraph or a table, with any figures above it."""
    figures = [_figure(sheet, clause, figure) for figure in clause.figures]
    words = _Words(sheet, clause)
    if clause.rows:
        body: Content = [_table(words, clause), line("note", *after) if after else None]
    elif clause.is_diagram:
        text = printable(unclear.with_signs(clause.text, words.unclear))
        body = [
            nodes.literal_block(text, text, language="none"),
            line("note", *after) if after else None,
        ]
    else:
        body = line(classes, words.between(0, len(clause.text)), *after)
    body = [body, line("note", unclear.MEANING) if words.unclear else None]
    return [figures, body] if clause.kind == "figure" else [body, figures]


def run_on(sheet: Sheet, clause: Clause) -> Content:
    """Its words alone, to stand among others in a paragraph."""
    words = _Words(sheet, clause)
    words.marks.clear()  # a note's mark is a link, and the whole sentence is to be one
    caution = span("caution", f" ({unclear.MEANING})") if words.unclear else None
    return [words.between(0, len(clause.text)), caution]


class _Words:
    def __init__(self, sheet: Sheet, clause: Clause) -> None:
        source = sheet.edition.sources[clause.source]
        self._sheet, self._language, self._text = sheet, clause.language, spaced(clause.text)
        self.unclear = unclear.unclear_in(source, clause)
        self._styles = [*emphasis_of(source, clause), *self.unclear]
        self.marks: list[tuple[int, Content]] = [
            (at, nodes.superscript("", "", sheet.link("ground", note, sign)))
            for at, sign, note in note_marks(source, clause)
        ]
        # A page that starts within a word is marked after the word and its stop.
        text, at = self._text, 0
        for segment in () if sheet.for_players else sheet.site_data.segments(clause):
            at += len(segment.established)
            for piece in (piece for piece in segment.furniture if piece.page):
                past = len(text) - len(text[at:].lstrip(",.)")) if text[at - 1 : at] != " " else at
                before = " " * (text[past - 1 : past] != " ")
                after = " " * (text[past : past + 1] != " ")
                self.marks.append((past, [before, span("break", f"|{piece.page}|"), after]))

    def between(self, start: int, end: int) -> Content:
        edges = {at for style in self._styles for at in (style.start, style.end)}
        edges |= {at for at, _ in self.marks}
        parts: list[Content] = [mark for at, mark in self.marks if at == start]
        for a, b in pairwise([start, *sorted(at for at in edges if start < at < end), end]):
            part: Content = self._text[a:b]
            for style in (style for style in self._styles if style.start <= a < style.end):
                part = _STYLES[style.kind](part)
            parts += [part, *(span("doubt", unclear.SIGN) for x in self.unclear if a < x.end == b)]
            parts += [mark for at, mark in self.marks if a < at == b]
        return self._sheet.foreign(parts, language=self._language)


def _table(words: _Words, clause: Clause) -> nodes.table:
    rows = clause.cells
    group = nodes.tgroup(cols=len(rows[0]))
    group += [nodes.colspec(colwidth=1) for _ in rows[0]]
    body = nodes.tbody()
    for row in rows:
        cells = (nodes.entry("", line("cell", words.between(*cell))) for cell in row)
        body += nodes.row("", *cells)
    group += body
    return nodes.table("", group, classes=["rb-printed-table", "colwidths-auto"])


def _figure(sheet: Sheet, clause: Clause, figure: Figure) -> nodes.Node:
    if figure.file:
        return line("figure", sheet.image(figure.file, f"The book’s figure at {clause.id}"))
    if figure.address:
        return line("note", outside_link(figure.address, "The book has a figure here."))
    return line("note", "The book has a figure here, which this edition lacks.")
