"""Tell whether a change of words touches a number or a negation, whole or damaged."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import extractOne

from ocr_fix.corrector.alphabet import unaccented
from ocr_fix.corrector.chunks import canonical_form
from ocr_fix.edits import Flag
from ocr_fix.languages import Language
from ocr_fix.languages.pack import NOTHING

_WORD = re.compile(r"\d+|[^\W\d_]+")
_ELIDED = re.compile(r"\d+|\b[^\W\d_]'|[^\W\d_]+")
_ROMAN = re.compile(r"\b(?:[IVXLCDM]{2,}|[IVX]|[lc]?[ivx]{2,}j?|[ivx]j)\b(?!')|\b[LCDMivx](?=\.)")
SHORTEST_DAMAGED = 3
"""A shorter word is one letter away from too many others."""


class _Kind:
    def __init__(self, flag: Flag, words: frozenset[str], others: str = NOTHING) -> None:
        self.flag, self.words = flag, words
        self.long_words = [word for word in self.words if len(word) >= SHORTEST_DAMAGED]
        self.others = re.compile(others)

    def has(self, word: str) -> bool:
        return unaccented(word) in self.words or bool(self.others.fullmatch(word))

    def is_near(self, word: str) -> bool:
        bare = unaccented(word)
        near = extractOne(bare, self.long_words, scorer=Levenshtein.distance, score_cutoff=1)
        return len(bare) >= SHORTEST_DAMAGED and near is not None


@cache
def _kinds(language: Language) -> tuple[_Kind, _Kind]:
    words = language.vocabulary
    numbers = _Kind("number", words.numbers, rf"\d+|\w*[¼-¾⅐-ↂ]\w*|{words.ordinal}")
    return numbers, _Kind("negation", words.negations)


def words_of(text: str) -> list[str]:
    return _WORD.findall(canonical_form(text).lower())


def watch_list(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word for entry in words for word in words_of(entry))


@lru_cache(maxsize=1 << 14)
def _telling(text: str, language: Language) -> tuple[list[str], ...]:
    """The words of each kind. Roman numerals count as they are written."""
    words = _ELIDED.findall(canonical_form(text).lower())
    numbers, negations = (list(filter(kind.has, words)) for kind in _kinds(language))
    return numbers + _ROMAN.findall(text), negations


def sense_flags(
    before: str, after: str, language: Language, damaged: Sequence[str] = ()
) -> Iterator[Flag]:
    """`damaged` are words of `before` that are no words, and so could stand for anything near.

    >>> from ocr_fix.languages.fr import LANGUAGE as FRENCH
    >>> [*sense_flags("huil", "huit", FRENCH), *sense_flags("dcux", "doux", FRENCH, ["dcux"])]
    ['number', 'number']
    """
    tellings = _telling(before, language), _telling(after, language)
    for kind, old, new in zip(_kinds(language), *tellings, strict=True):
        if old != new or any(map(kind.is_near, damaged)):
            yield kind.flag
