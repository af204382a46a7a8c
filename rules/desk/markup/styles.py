"""Put a style on some words, or take it off. That they are unclear is kept as one more style."""

import re
from dataclasses import replace
from typing import cast

from ocr_fix.blocks import Span, SpanKind
from rules.desk.aligned_words import Word
from rules.desk.errors import Refused
from rules.desk.markup.quotations import with_emphasis
from rules.desk.markup.selection import selected
from rules.desk.workspace import Change, Workspace
from rules.edition import Clause, Source
from rules.edition.inline_marks import Places, spans_of
from rules.edition.model import PLAIN
from rules.edition.sources import STYLES

_CORE = re.compile(r"\w(?:.*\w)?", re.DOTALL)
_ORDINAL = re.compile(r"(?<=\d)[^\W\d]+$")


def toggle(desk: Workspace, clause: Clause, numbers: range, style: str) -> Change:
    """It comes off if every one of the words has it."""
    if style not in STYLES or style == PLAIN:
        raise Refused(f"There is no style called {style!r}.")
    source, kind = desk.sources[clause.source], cast("SpanKind", style)
    words = [word for word in selected(source, clause, numbers) if word.text != "|"]
    if not words:
        raise Refused("Select some words of the table, and not only the edge of a cell.")
    is_on = not all(_have(source, clause, words, kind))
    start, end = words[0].at, words[-1].at + len(words[-1].text)
    if is_on and (core := _CORE.search(clause.text, start, end)):
        ending = _ORDINAL.search(clause.text, *core.span()) if kind == "superscript" else None
        start, end = (ending if ending and len(words) == 1 else core).span()
    span = Span(kind, *Places(source, clause).in_raw(start, end))
    changed = source
    for part in span.less(() if clause.inset else source.insets):
        spans = (*changed.emphasis, part) if is_on else _without(changed, part)
        changed = replace(source, emphasis=spans)
    changed, file = with_emphasis(source, changed, desk.cuts(source))
    if set(_have(changed, clause, words, kind)) != {is_on}:
        raise Refused(
            "A style is kept with the words as they were scanned, and the scan has nothing here. "
            "Select the word before this one too."
        )
    quoted = f"« {words[0].text}{'…' * (len(words) > 1)} »"
    label = f"marked {quoted} as {'' if is_on else 'not '}{style.replace('-', ' ')}"
    return Change(label, {source.folder / "clauses.toml": file}, {source.id: changed}, clause.id)


def _have(source: Source, clause: Clause, words: list[Word], kind: SpanKind) -> list[bool]:
    """For each word. Punctuation that stands alone counts only if nothing else is selected."""
    spans = [span for span in spans_of(source, clause) if span.kind == kind]
    return [
        any(span.start < word.at + len(word.text) and word.at < span.end for span in spans)
        for word in [word for word in words if _CORE.search(word.text)] or words
    ]


def _without(source: Source, span: Span) -> tuple[Span, ...]:
    """What a transcriber has typed in the raw text cannot go, so it is overruled."""
    kept = [part for x in source.emphasis for part in x.less([span] * (x.kind == span.kind))]
    left = replace(source, emphasis=tuple(kept)).emphasis_in(span.start, span.end)
    is_typed = any(other.kind == span.kind for other in left)
    return (*kept, *[span._replace(kind=PLAIN)] * is_typed)
