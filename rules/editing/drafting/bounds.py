"""Find where clauses begin, in a paragraph that spaCy has cut into words."""

import re
from typing import TYPE_CHECKING, cast

import numpy
from spacy.tokens import Doc, Token

from ocr_fix.shape.openings import Openings

if TYPE_CHECKING:
    from thinc.types import Ints2d

_INITIALS = re.compile(r"[A-ZÉ](?:\.?-?\.?[A-ZÉ](?<=[.-].))*")
_FEWEST_WORDS = 7  # on each side of a semicolon, for each to be a rule by itself


class ClauseBounds:
    """Old rulebooks chain their rules with semicolons, which the stock sentencizer ignores."""

    def __init__(self, openings: Openings) -> None:
        self._openings, self._cues = openings, openings.language.cues
        self._opening = set(openings.language.typography.opening_quotes)
        self._closing = set(openings.language.typography.closing_quotes)

    def __call__(self, doc: Doc) -> Doc:
        text, law_number = doc.text, self._openings.law_number
        starts = {0}
        last = number_end = 0
        for token in doc:
            is_free = token.i and token.idx >= number_end
            if is_free and self._opens_clause(token, last):
                starts.add(last := token.i)
            if token.i == last and (number := law_number.match(text, token.idx)):
                number_end = number.end() + 1
            elif self._follows_stop(token) and (number := law_number.match(text, token.idx)):
                starts.add(last := token.i)
                number_end = number.end() + 1
        # Setting is_sent_start token by token would scan the whole paragraph each time.
        marks = numpy.full((len(doc), 1), -1)
        marks[sorted(starts)[: len(doc)]] = 1
        return doc.from_array(["SENT_START"], cast("Ints2d", marks.astype("uint64")))

    def _opens_clause(self, token: Token, last: int) -> bool:
        previous = token.nbor(-1)
        if not previous.whitespace_:
            return False
        if previous.text == ";":
            enough = min(token.i - last, _words_ahead(token)) >= _FEWEST_WORDS
            signs = [word.text for word in token.doc[last : token.i]] if enough else []
            return (
                enough
                and signs.count("(") <= signs.count(")")
                and token.lower_ not in self._cues.dependent
            )
        if previous.text in self._closing and previous.i:
            previous = previous.nbor(-1)
        if not previous.text.endswith((".", "!", "?", "…")):
            return False
        if last == 0 and previous.text == "." and previous.i <= self._cues.longest_run_in:
            return False
        opens = token.text[0].isupper() or token.text in self._opening
        return opens and not self._is_abbreviation(previous, token)

    def _follows_stop(self, token: Token) -> bool:
        """In ``M. L. Petit``, L is no law's number."""
        if not token.i or token.nbor(-1).text != ".":
            return False
        return not (token.is_alpha and self._is_abbreviation(token.nbor(-1), token))

    def _is_abbreviation(self, stop: Token, following: Token) -> bool:
        """Whether a full stop shortens the word before it, and so ends no sentence."""
        word, cues = (stop.nbor(-1) if stop.text == "." and stop.i else stop).text, self._cues
        word = word.rstrip(".")
        if word.lower() in cues.abbreviations or (
            word[:1].isupper() and word.lower() in cues.titles
        ):
            return True
        is_initial = bool(_INITIALS.fullmatch(word)) or word.lower() in cues.may_end
        is_name = not following.is_stop or bool(_INITIALS.fullmatch(following.text.rstrip(".")))
        is_quoted = following.text in self._opening
        return is_initial and is_name and stop.text.endswith(".") and not is_quoted


def _words_ahead(token: Token) -> int:
    ahead = token.doc[token.i : token.i + _FEWEST_WORDS]
    return next((n for n, word in enumerate(ahead) if word.text in (".", ";")), len(ahead))
