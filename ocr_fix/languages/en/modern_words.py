"""Choose the words of today's English, for the modernizer, from SCOWL's lists and the books."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from ocr_fix.languages.en.spelling import SPELLING
from ocr_fix.languages.en.training import AFTER_APOSTROPHE, RECIPE, listed_words
from ocr_fix.languages.lexicon import Lexicon
from ocr_fix.languages.respelling import GENERAL_COST, respell
from ocr_fix.modern.spelling_counts import (
    SIMPLE,
    Book,
    Period,
    Usage,
    names,
    packed,
    still_current,
    usages,
)

_SINCE_GIVEN_UP = re.compile(r"shew(?:s|n|ed|ing)?|connexions?|to-(?:day|morrow|night)|.*æ.*")
"""The late books still have these, so counting them cannot settle them."""
_BRITISH = {"judgement", "judgements"}


def period_of(text: str, year: int | None) -> Period:
    return "old" if RECIPE.is_old(text) else "late"


def _outdated(lexicon: Lexicon, words: set[str], old: Usage, late: Usage) -> Iterator[str]:
    """Dictionary words that are far likelier to be old spellings: "compleat", "payed"."""
    for word in words:
        modern = respell(word, lexicon, SPELLING) if old.books[word] >= 3 else None
        if modern and modern.cost <= GENERAL_COST:
            now, modern_now = late.counts[word], late.counts[modern.word]
            if old.counts[word] > 5 * now and modern_now > 10 + 30 * now:
                yield word


def build(books: Iterable[Book], dictionary: Path) -> bytes:
    old, late = usages(book for book in books if not book.is_held_out)
    listed = [word for word in listed_words(dictionary) if SIMPLE.fullmatch(word.lower())]
    words = {word for word in listed if word.islower()}.union(AFTER_APOSTROPHE)
    words -= set(_outdated(Lexicon(packed(words, late)), words, old, late)) - _BRITISH
    for _ in range(2):  # "half-past" is needed once a misprinted "halfpast" has come in
        words |= set(still_current(Lexicon(packed(words, late)), SPELLING, old, late))
    words = {word for word in words if not _SINCE_GIVEN_UP.fullmatch(word)}
    capitalized = {word.lower() for word in listed if not word.islower()}
    words |= set(names(Lexicon(packed(words, late)), SPELLING, capitalized, late))
    return packed(words, late)
