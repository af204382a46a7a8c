"""Find where clauses begin, in a paragraph that spaCy has cut into words."""

from typing import TYPE_CHECKING, cast

import numpy
from spacy.language import Language
from spacy.tokens import Doc, Token

from rules.edition.drafting.layout import LAW_NUMBER, headword_length

if TYPE_CHECKING:
    from thinc.types import Ints2d

_ABBREVIATIONS = frozenset(["voy", "v", "m", "mm", "art", "chap", "p", "pag", "fig", "s", "cf"])
_FEWEST_WORDS = 7  # on each side of a semicolon, for each to be a rule by itself
# These go on with the rule before them.
_DEPENDENT = frozenset(["ou", "car", "parce", "comme", "soit", "c'", "c’", "ce", "sans", "afin"])


@Language.component("clause_bounds")
def clause_bounds(doc: Doc) -> Doc:
    """Old rulebooks chain their rules with semicolons, which the stock sentencizer ignores."""
    text = doc.text
    after_headword = headword_length(text)
    starts = {0}
    last = number_end = 0
    for token in doc:
        if token.i and token.idx >= number_end and _opens_clause(token, last, after_headword):
            starts.add(last := token.i)
        if token.i == last and (number := LAW_NUMBER.match(text, token.idx)):
            number_end = number.end() + 1
        elif (
            token.i and token.nbor(-1).text == "." and (number := LAW_NUMBER.match(text, token.idx))
        ):
            starts.add(last := token.i)
            number_end = number.end() + 1
    # Setting is_sent_start token by token would scan the whole paragraph each time.
    marks = numpy.full((len(doc), 1), -1)
    marks[sorted(starts)[: len(doc)]] = 1
    return doc.from_array(["SENT_START"], cast("Ints2d", marks.astype("uint64")))


def _opens_clause(token: Token, last: int, after_headword: int) -> bool:
    previous = token.nbor(-1)
    if token.idx < after_headword or not previous.whitespace_:
        return False
    if previous.idx < after_headword:
        return True
    if previous.text == ";":
        enough = min(token.i - last, _words_ahead(token)) >= _FEWEST_WORDS
        return enough and token.lower_ not in _DEPENDENT
    if previous.text == "»" and previous.i:
        previous = previous.nbor(-1)
    if not previous.text.endswith((".", "!", "?", "…")):
        return False
    word = previous.nbor(-1) if previous.text == "." and previous.i else previous
    opens = token.text[0].isupper() or token.text == "«"
    return opens and word.lower_.rstrip(".") not in _ABBREVIATIONS


def _words_ahead(token: Token) -> int:
    ahead = token.doc[token.i : token.i + _FEWEST_WORDS]
    return next((n for n, word in enumerate(ahead) if word.text in (".", ";")), len(ahead))
