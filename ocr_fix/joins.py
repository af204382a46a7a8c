"""Join the words that print parts without a hyphen to show it: at a drop capital or a soft one."""

import re
from collections.abc import Iterator

from ocr_fix.edits import Edit
from ocr_fix.modern.lexicon import shipped_lexicon

_SURE = 0.98
_WORDS_OF_ONE_LETTER = "AÀIOÔY"
_LETTERS = r"[^\W\d_]+"
_FIRST_WORD = re.compile(_LETTERS)
_DROP_CAPITAL = re.compile(
    rf"(?<![^\n\r\f])[ \t]*([A-ZÀ-ÖØ-ÝŒ])(?:[ \t]*(?:\r?\n[ \t]*){{1,2}}|( )(?=[A-Z'’]))"
    rf"(['’]?{_LETTERS})(?![\w-])"
)
_SOFT_HYPHENS = re.compile(
    rf"(?<!\w){_LETTERS}(?:[ \t]*\r?\n[ \t]*\xad\s*|[ \t]+\xad\s*|\xad[ \t]+){_LETTERS}"
    r"|(?<=-)\xad\s*|\xad(?=-)"
)
_INSIDE_A_WORD = re.compile(rf"(?<!\w){_LETTERS}(?:\xad+{_LETTERS})+")


def _commonness(word: str) -> int:
    """From 0 to 9 in any spelling, or -1 if it is no word."""
    spelt = word.lower().replace("ſ", "s")
    return max(shipped_lexicon().spellings(spelt).values(), default=-1)


def opens_word(capital: str, line: str) -> bool:
    """Whether a drop capital is the first letter of a line's first word, or a word by itself.

    >>> opens_word("A", "VANT de jouer"), opens_word("A", "la fin")
    (True, False)
    """
    rest = _FIRST_WORD.match(line)
    if capital[-1] not in _WORDS_OF_ONE_LETTER or not rest:
        return True
    joined, alone = _commonness(capital[-1] + rest[0]), _commonness(rest[0])
    return capital[-1] != "À" and (joined >= alone - 1 or len(rest[0]) == 1)


def drop_capital_edits(text: str) -> Iterator[Edit]:
    r"""A capital that the OCR left on a line of its own, or apart from the capitals after it.

    >>> [edit.after for edit in drop_capital_edits("L\nES joueurs\nB\nLe talon")]
    ['LES']
    """
    for found in _DROP_CAPITAL.finditer(text):
        capital, is_one_line, rest = found.groups()
        if rest[0] in "'’":
            is_one_word = capital in "CDJLMNS"
        else:
            joined, alone = _commonness(capital + rest), _commonness(rest)
            # "I" above "Le jeu" is a number, and "A LA FIN" has three words.
            is_capitalized = rest[0].isupper() and rest[1:].islower()
            is_likelier = joined > alone or (len(rest) == 1 and joined > 5 and not is_one_line)
            is_spaced = is_one_line and (not rest[1:].isupper() or capital in _WORDS_OF_ONE_LETTER)
            is_one_word = is_likelier and not is_spaced and not (is_capitalized and alone >= 0)
            rest = rest.lower() if is_capitalized else rest
        if is_one_word:
            start = found.start(1)
            yield Edit(start, found.end(), text[start : found.end()], capital + rest, _SURE, "join")


def soft_hyphen_edits(text: str) -> Iterator[Edit]:
    r"""Soft hyphens that stand apart from their word, or beside a hyphen that is meant.

    >>> [edit.after for edit in soft_hyphen_edits("com\n\xad\nmencer")]
    ['commencer']
    """
    for found in _SOFT_HYPHENS.finditer(text) if "\xad" in text else ():
        yield Edit(*found.span(), found[0], re.sub(r"[\s\xad]", "", found[0]), _SURE, "join")


def inner_hyphen_edits(text: str) -> Iterator[Edit]:
    """Soft hyphens that only showed where a word might be broken."""
    for found in _INSIDE_A_WORD.finditer(text) if "\xad" in text else ():
        yield Edit(*found.span(), found[0], found[0].replace("\xad", ""), _SURE, "join")
