"""Tell whether a change of words touches a number or a negation, whole or damaged."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache

from ocr_fix.corrector.chunks import canonical_form, words_of
from ocr_fix.corrector.model.alphabet import unaccented
from ocr_fix.edits import Flag
from ocr_fix.languages import Language
from ocr_fix.languages.pack import NOTHING

_ELIDED = re.compile(r"\b[^\W\d_]'|[^\W_]+")
_FIGURES = re.compile(r"\w*\d\w*")
_ROMAN = re.compile(r"\b(?:[IVXLCDM]{2,}|[IVX]|[lc]?[ivx]{2,}j?|[ivx]j)\b(?!')|\b[LCDMivx](?=\.)")
SHORTEST_DAMAGED = 3
"""A shorter word is one letter away from too many others."""


class _Kind:
    def __init__(
        self, flag: Flag, words: frozenset[str], slips: str, others: str = NOTHING
    ) -> None:
        self.flag, self.words, self.others = flag, words, re.compile(others)
        self.misread = frozenset(
            word[:at] + pair.replace(letter, "") + word[at + 1 :]
            for word in words
            for at, letter in enumerate(word)
            for pair in slips.split()
            if letter in pair and len(word) >= SHORTEST_DAMAGED
        )
        """What one of the commonest misreadings makes of each."""

    def has(self, word: str) -> bool:
        return unaccented(word) in self.words or bool(self.others.fullmatch(word))


@cache
def _kinds(language: Language) -> tuple[_Kind, _Kind]:
    words = language.vocabulary
    figures = rf"\w*[¼-¾⅐-ↂ]\w*|{words.ordinal}"
    return (
        _Kind("number", words.numbers, words.slips, figures),
        _Kind("negation", words.negations, words.slips),
    )


def watch_list(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word for entry in words for word in words_of(entry))


@lru_cache(maxsize=1 << 14)
def _telling(text: str, language: Language) -> tuple[list[str], ...]:
    """The words of each kind. Roman numerals count as they are written."""
    words = _ELIDED.findall(canonical_form(text).lower())
    numbers, negations = (list(filter(kind.has, words)) for kind in _kinds(language))
    return numbers + _FIGURES.findall(text) + _ROMAN.findall(text), negations


def sense_flags(
    before: str, after: str, language: Language, damaged: Sequence[str] = ()
) -> Iterator[Flag]:
    """`damaged` are words of `before` that are no words, and may be a misread number or negation.

    >>> from ocr_fix.languages.fr import LANGUAGE as FRENCH
    >>> [*sense_flags("huil", "huit", FRENCH), *sense_flags("dcux", "doux", FRENCH, ["dcux"])]
    ['number', 'number']
    """
    tellings = _telling(before, language), _telling(after, language)
    for kind, old, new in zip(_kinds(language), *tellings, strict=True):
        if old != new or not kind.misread.isdisjoint(map(unaccented, damaged)):
            yield kind.flag
