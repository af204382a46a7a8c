"""Find where clauses begin and end, with a blank French spaCy pipeline."""

from functools import cache

import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

CLOSERS = frozenset(".!?;")


def _opens_clause(token: Token) -> bool:
    previous = token.nbor(-1)
    if previous.is_space:
        return "\n" in previous.text and not token.is_lower
    if previous.text not in CLOSERS or token.is_space:
        return False
    return previous.text == ";" or token.is_title


@Language.component("clause_bounds")
def clause_bounds(doc: Doc) -> Doc:
    """Old rulebooks chain their rules with semicolons, which the stock sentencizer ignores."""
    for token in doc:
        token.is_sent_start = token.i == 0 or _opens_clause(token)
    return doc


@cache
def pipeline() -> Language:
    nlp = spacy.blank("fr")
    nlp.add_pipe("clause_bounds")
    return nlp
