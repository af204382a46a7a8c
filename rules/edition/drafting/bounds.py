"""Find where clauses begin, in a paragraph that spaCy has cut into words."""

import re
from typing import TYPE_CHECKING, cast

import numpy
from spacy.language import Language
from spacy.tokens import Doc, Token

from rules.edition.drafting.layout import LAW_NUMBER, headword_length

if TYPE_CHECKING:
    from thinc.types import Ints2d

_ABBREVIATIONS = frozenset(["voy", "v", "m", "mm", "art", "chap", "p", "pag", "fig", "s", "cf"])
_TITLES = frozenset(
    ["st", "ste", "sts", "mr", "mrs", "mme", "mlle", "mad", "mgr", "dr", "sr", "me"]
)
_INITIALS = re.compile(r"[A-ZÉ](?:\.?-?\.?[A-ZÉ](?<=[.-].))*")
# Like an initial, these end a sentence if a common word follows, and not if a name does.
_MAY_END = frozenset(["tom", "vol", "liv", "lib", "ch", "no", "vid", "fr", "ph", "th"])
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
        elif _follows_stop(token) and (number := LAW_NUMBER.match(text, token.idx)):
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
    opens = token.text[0].isupper() or token.text == "«"
    return opens and not _is_abbreviation(previous, token)


def _follows_stop(token: Token) -> bool:
    """In ``M. L. Petit``, L is no law's number."""
    if not token.i or token.nbor(-1).text != ".":
        return False
    return not (token.is_alpha and _is_abbreviation(token.nbor(-1), token))


def _is_abbreviation(stop: Token, following: Token) -> bool:
    """Whether a full stop shortens the word before it, and so ends no sentence."""
    word = (stop.nbor(-1) if stop.text == "." and stop.i else stop).text.rstrip(".")
    if word.lower() in _ABBREVIATIONS or (word.istitle() and word.lower() in _TITLES):
        return True
    is_initial = bool(_INITIALS.fullmatch(word)) or word.lower() in _MAY_END
    is_name = not following.is_stop or bool(_INITIALS.fullmatch(following.text.rstrip(".")))
    return is_initial and is_name and stop.text.endswith(".") and following.text != "«"


def _words_ahead(token: Token) -> int:
    ahead = token.doc[token.i : token.i + _FEWEST_WORDS]
    return next((n for n, word in enumerate(ahead) if word.text in (".", ";")), len(ahead))
