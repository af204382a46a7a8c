"""Words that the editor cannot read for certain. Wherever one is shown, a sign follows it."""

import re
from collections.abc import Sequence

from ocr_fix.blocks import Span
from rules.edition.inline_marks import spans_of
from rules.edition.model import UNCLEAR, Clause, Source

SIGN = "[?]"
MEANING = f"{SIGN} follows a word that the editor cannot read for certain."

_WORD = re.compile(r"[^\s|]+")
_CORE = re.compile(r"\w(?:.*\w)?")


def unclear_in(source: Source, clause: Clause) -> list[Span]:
    """One for each word of the established text that is in doubt, even if only in part."""
    near = source.emphasis_in(clause.start, clause.end) if source.emphasis else ()
    if all(span.kind != UNCLEAR for span in near):
        return []
    spans = [span for span in spans_of(source, clause) if span.kind == UNCLEAR]
    return [
        Span(UNCLEAR, *(_CORE.search(clause.text, *word.span()) or word).span())
        for word in _WORD.finditer(clause.text)
        if any(span.start < word.end() and word.start() < span.end for span in spans)
    ]


def with_signs(text: str, unclear: Sequence[Span]) -> str:
    """
    >>> with_signs("pays ten, or more", [Span("unclear", 5, 8)])
    'pays ten[?], or more'
    """
    for word in reversed(unclear):
        text = text[: word.end] + SIGN + text[word.end :]
    return text
