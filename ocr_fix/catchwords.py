"""Know the foot of an old page: the signature of its gathering, and the next page's first word."""

import re
from difflib import SequenceMatcher
from functools import cache
from typing import NamedTuple

from ocr_fix.folding import folded_words
from ocr_fix.languages import Language

LONGEST_FOOT = 40

_LETTER = r"(?P<letter>[A-Z])(?i:(?P=letter){0,2})|\*(?:\s?\*){0,2}|[a-zãẽĩõũ¶§](?=\s?[iv]+j)"
_LEAF = r"(?P<old>v?i{1,3}j|\s[ivx]j|\siii?i?)|\s(?:iv|v|vi)|[2-8]"
_NUMBERING = re.compile(r"[IVXLC\d]+\.")


class Foot(NamedTuple):
    """A line taken apart. `is_plain` says that no author writes such a signature: ``A iij``."""

    signature: str
    catchword: str
    is_plain: bool


@cache
def _signature(language: Language) -> re.Pattern[str]:
    volume = rf"(?:{language.typography.volume})\b\.?\s*(?:[IVX]+|\d)\b\.?"
    return re.compile(
        rf"(?:(?P<volume>{volume})\s*)?(?:(?:{_LETTER})\s?(?:{_LEAF})?|(?(volume)\d{{0,2}}|(?!)))"
        r"(?:(?<=[j\d])\.)?(?:\s+|$)"
    )


def take_apart(line: str, language: Language) -> Foot | None:
    """
    >>> from ocr_fix.languages import language_of
    >>> take_apart("A iij tres", language_of("fr"))
    Foot(signature='A iij', catchword='tres', is_plain=True)
    """
    if len(line) > LONGEST_FOOT:
        return None
    found = _signature(language).match(line)
    rest = line[found.end() :] if found else line
    words = rest.split()
    # A catchword takes with it the number of a law, or a guillemet.
    if len(words) > 1 + (bool(words) and (len(_bare(words[0])) < 3 or words[0].endswith("."))):
        return None
    is_plain = bool(found and (found["old"] or (found["volume"] and found[0][-2:-1].isspace())))
    return Foot(found[0].rstrip() if found else "", rest, is_plain)


def catches(catchword: str, line: str) -> bool:
    """Whether a line begins with the catchword, but for a slip of the printer's or the OCR's.

    >>> catches("Cha-", "Chacun met"), catches("le", "les cartes"), catches("Non.", "Non. Il")
    (True, False, False)
    """
    is_a_sentence = catchword[:1].isupper() and catchword[-1] in ".!?"
    if is_a_sentence and not (_NUMBERING.fullmatch(catchword) or catchword.isupper()):
        return False
    caught = _bare(catchword)
    opening = _bare("".join(line.split()[: len(catchword.split())]))
    if not caught or len(line) <= len(catchword):
        return False
    if len(caught) > 2 or catchword[-1] in "-¬":
        opening = opening[: len(caught)]
    is_near = len(caught) > 3 and SequenceMatcher(None, caught, opening).ratio() >= 0.75
    return caught == opening or is_near


def _bare(words: str) -> str:
    return "".join(folded_words(words)).replace("f", "s")
