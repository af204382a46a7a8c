"""Join the words that print parts without a hyphen to show it: at a drop capital or a soft one."""

import re
import unicodedata
from collections.abc import Iterator

from ocr_fix.edits import Edit
from ocr_fix.languages import Language
from ocr_fix.languages.lexicon import lexicon_of

_SURE = 0.98
_LETTERS = r"(?:[^\W\d_][\u0300-\u036f]*)++"
_FIRST_WORD = re.compile(_LETTERS)
_DROP_CAPITAL = re.compile(
    rf"(?<![^\n\r\f])[ \t]*([A-ZÀ-ÖØ-ÝŒ])(?:[ \t]*(?:\r?\n[ \t]*){{1,2}}|( )(?=[A-Z'’]))"
    rf"(['’]?{_LETTERS})(?![\w-])"
)
_SOFT = r"[ \t]{0,3}(?:\r?\n){0,2}\xad+(?:-(?=\r?\n))?[ \t]{0,3}(?:\r?\n[ \t]{0,8}){0,2}"
_SOFT_HYPHENS = re.compile(
    rf"(?<!\w){_LETTERS}(?:{_SOFT}{_LETTERS})+(?:[-¬]\r?\n(?=[a-zà-ÿ]){_LETTERS})?"
    rf"|(?<=\w)(?:-{_SOFT}|\xad-)(?=\w)"
)
_PLAIN_BREAK = re.compile(rf"{_LETTERS}\xad[ \t]*\r?\n\s*{_LETTERS}")
"""The corrector joins this by itself, and mends the word too."""


def _commonness(word: str, language: Language) -> int:
    """From 0 to 9 in any spelling, or -1 if it is no word."""
    spelt = unicodedata.normalize("NFC", word).lower().replace("ſ", "s")
    return max(lexicon_of(language).spellings(spelt).values(), default=-1)


def opens_word(capital: str, line: str, language: Language) -> bool:
    """Whether a drop capital is the first letter of a line's first word, or a word by itself.

    >>> from ocr_fix.languages.fr import LANGUAGE as FRENCH
    >>> opens_word("A", "VANT de jouer", FRENCH), opens_word("A", "la fin", FRENCH)
    (True, False)
    """
    rest, habits = _FIRST_WORD.match(line), language.typography
    if capital[-1] not in habits.words_of_one_letter or not rest:
        return True
    joined, alone = (_commonness(word, language) for word in (capital[-1] + rest[0], rest[0]))
    is_likely = joined >= alone - 1 or len(rest[0]) == 1
    return is_likely and capital[-1] not in habits.never_opens_a_word


def join_edits(text: str, language: Language) -> list[Edit]:
    """In order, and never overlapping."""
    found = [*_drop_capitals(text, language), *_soft_hyphens(text)]
    found.sort(key=lambda edit: edit.start)
    return [b for a, b in zip([None, *found], found, strict=False) if not a or a.end <= b.start]


def _drop_capitals(text: str, language: Language) -> Iterator[Edit]:
    r"""A capital that the OCR left on a line of its own, or apart from the capitals after it.

    >>> from ocr_fix.languages.fr import LANGUAGE as FRENCH
    >>> [edit.after for edit in _drop_capitals("L\nES joueurs\nB\nLe talon", FRENCH)]
    ['LES']
    """
    habits = language.typography
    for found in _DROP_CAPITAL.finditer(text):
        capital, is_one_line, rest = found.groups()
        if rest[0] in "'’":
            is_one_word = capital in habits.elided_capitals
        else:
            joined, alone = _commonness(capital + rest, language), _commonness(rest, language)
            # "I" above "Le jeu" is a number, and "A LA FIN" has three words.
            is_capitalized = rest[0].isupper() and rest[1:].islower()
            is_likelier = joined > alone or (len(rest) == 1 and joined > 5 and not is_one_line)
            is_a_word = capital in habits.words_of_one_letter
            is_spaced = is_one_line and (is_a_word or not rest[1:].isupper())
            is_one_word = is_likelier and not is_spaced and not (is_capitalized and alone >= 0)
            rest = rest.lower() if is_capitalized else rest
        if is_one_word:
            start = found.start(1)
            yield Edit(start, found.end(), text[start : found.end()], capital + rest, _SURE, "join")


def _soft_hyphens(text: str) -> Iterator[Edit]:
    r"""Inside a line, apart from their word, or beside a hyphen that is meant.

    >>> [edit.after for edit in _soft_hyphens("com\n\xad\nmen\xadcer, dit-\xad\nil")]
    ['commencer', '-']
    """
    for found in _SOFT_HYPHENS.finditer(text) if "\xad" in text else ():
        if not _PLAIN_BREAK.fullmatch(found[0]):
            after = re.sub(r"[-¬\xad\s]", "", found[0]) or "-"
            yield Edit(*found.span(), found[0], after, _SURE, "join")
