"""Walk through a text, deciding which words are old and which are names or foreign."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from ocr_fix.edits import Edit, Result, apply_edits
from ocr_fix.modern.language import foreign_paragraphs
from ocr_fix.modern.lexicon import NAME_MARK, shipped_lexicon
from ocr_fix.modern.phrases import old_phrases
from ocr_fix.modern.words import VOWEL, Respelling, respell

_LETTERS = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*+"
WORD = re.compile(rf"(?<![\w\u0300-\u036f]){_LETTERS}(?:-{_LETTERS})*+(?!\w)")
_OLD_TYPE = str.maketrans(
    {"ſ": "s", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_ROMAN_NUMERAL = re.compile(r"m*(c[md]|d?c*)(x[cl]|l?x*)(i[xv]|v?i*j?)(e|me)?")
_CONTEXT = 20
_SENTENCE_START = re.compile(r"(\A|[.!?:…\n\f])[\s«\"“(—–-]*\Z")
_TITLE = re.compile(r"\b(M|MM|Mr|Mme|Mlle|[Mm]onsieur|[Mm]adame|[Mm]ademoiselle)\.? (d[e'’] ?)?\Z")
_ARTICLE = re.compile(r"\b(le|du|au|un|[Ll]es|des|aux|ces|nos) \Z")
_INSIDE_A_WORD = r"[][(){}<>|\\^\u00ad]{1,2}"
_BROKEN_BEFORE = re.compile(rf"\w(?:[-¬\u00ad][ \t]*[\r\n\f]\s*|{_INSIDE_A_WORD})\Z")
_BROKEN_AFTER = re.compile(rf"[-¬\u00ad][ \t]*[\r\n\f]|['’]\w|{_INSIDE_A_WORD}[^\W\d_]")
CLITIC = re.compile(r"-(je|tu|ils?|elles?|on|[nv]ous|ce|l[ea]|les|lui|leur|[mt]oi|en|y|ci|là|t)$")

SURE = 0.99
NEIGHBOURS = 3
"""This many unknown words, within as many on either side, make a passage foreign."""


class Verdict(NamedTuple):
    """A word in today's spelling, and what speaks against changing it."""

    modern: str
    doubt: float = 0.0
    is_french: bool = True
    is_known_name: bool = False


def modernize(text: str, *, words: Iterable[str] = ()) -> Result:
    """Put a French text into today's spelling, keeping its case, grammar and punctuation.

    >>> modernize("Il étoit très-fier de ses différens jettons, & doit les garder.").text
    'Il était très fier de ses différents jetons, et doit les garder.'

    Each change is an edit of kind "spelling", with offsets into the text as given. `words` are
    left as they are, in any case.
    """
    foreign = list(foreign_paragraphs(text))
    french = text
    if foreign:
        blanks = (Edit(a, b, text[a:b], "\n" * (b - a), SURE) for a, b in foreign)
        french = apply_edits(text, blanks)
    found = [*_phrase_edits(french), *_word_edits(french)]
    if kept := {_comparable(word) for entry in words for word in entry.split()}:
        found = [edit for edit in found if _comparable(edit.before) not in kept]
    edits: list[Edit] = []
    for edit in sorted(found, key=lambda edit: (edit.start, -edit.end)):
        if not edits or edit.start >= edits[-1].end:
            edits.append(edit)
    warnings = ("text that does not look French was not modernized",) if foreign else ()
    return Result(apply_edits(text, edits), tuple(edits), warnings=warnings)


def _comparable(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower()


def _phrase_edits(text: str) -> Iterator[Edit]:
    for start, end, modern in old_phrases(text):
        old = text[start:end]
        if modern.isalpha():
            modern = _judge(modern.translate(_OLD_TYPE)).modern
        yield Edit(start, end, old, _in_case_of(old, modern), SURE, "spelling")


def _word_edits(text: str) -> Iterator[Edit]:
    words = list(WORD.finditer(text))
    composed = [unicodedata.normalize("NFC", word[0]) for word in words]
    verdicts = [_judge_compound(word.translate(_OLD_TYPE)) for word in composed]
    for index, (word, verdict) in enumerate(zip(words, verdicts, strict=True)):
        if verdict.modern == composed[index]:
            continue
        around = verdicts[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]
        if _is_foreign(around) or _is_name(word, verdict) or _is_fragment(word):
            verdict = Verdict(composed[index].translate(_OLD_TYPE))
        if verdict.modern != composed[index]:
            confidence = round(SURE - 0.05 * max(verdict.doubt, 0), 2)
            yield Edit(*word.span(), word[0], verdict.modern, confidence, "spelling")


def _is_foreign(around: list[Verdict]) -> bool:
    return sum(not other.is_french and other.modern.islower() for other in around) >= NEIGHBOURS


def _before(word: re.Match[str]) -> str:
    return word.string[max(0, word.start() - _CONTEXT) : word.start()]


def _is_name(word: re.Match[str], verdict: Verdict) -> bool:
    """Old books capitalize common nouns too, so a capital only asks for better evidence."""
    if not word[0][0].isupper():
        return False
    before = _before(word)
    if verdict.is_known_name:  # "François" stays, but not "les François" or "le Roy"
        return not (_ARTICLE.search(before) and verdict.doubt < 0)
    if _TITLE.search(before):
        return True
    allowed = 0.5 * min(len(word[0]), 12) - 2
    if _SENTENCE_START.search(before) or word[0].isupper():
        allowed += 1
    return verdict.doubt > allowed


def _is_fragment(word: re.Match[str]) -> bool:
    """Part of a word, cut by a line end, an elision or a misread letter, cannot be looked up."""
    return bool(
        _BROKEN_AFTER.match(word.string, word.end()) or _BROKEN_BEFORE.search(_before(word))
    )


@lru_cache(maxsize=1 << 16)
def _judge_compound(word: str) -> Verdict:
    if "-" not in word:
        return _judge(word)
    lexicon = shipped_lexicon()
    if word.lower() in lexicon:
        return Verdict(word)
    old_parts = word.split("-")
    parts = [Verdict(old) if (part := _judge(old)).is_known_name else part for old in old_parts]
    modern = "-".join(part.modern for part in parts)
    changed = [part for old, part in zip(old_parts, parts, strict=True) if part.modern != old]
    doubt = max((part.doubt for part in changed), default=0)
    if any(old.istitle() for old in old_parts[1:]):
        doubt += 3  # Saint-Cloud
    elif modern.lower() in lexicon:
        pass
    elif modern.lower().startswith("très-"):
        rest = word.partition("-")[2]  # "très-long-tems"
        modern = f"{modern[:4]} {_judge_compound(rest).modern if len(parts) == 3 else modern[5:]}"
    elif len(parts) == 2 and (joined := _as_one_word(word)):
        return joined
    elif modern.lower().replace("-", " ") in lexicon:
        modern = modern.replace("-", " ")
    return Verdict(modern, doubt, any(part.is_french for part in parts))


def _as_one_word(compound: str) -> Verdict | None:
    """A compound that has since lost its hyphen: "long-tems", but not "mets-le"."""
    if CLITIC.search(compound.lower()):
        return None
    joined = _judge(compound.replace("-", ""))
    return joined if joined.is_french and joined.doubt < 0 and " " not in joined.modern else None


def _judge(word: str) -> Verdict:
    lexicon = shipped_lexicon()
    lower = word.lower()
    if lower in lexicon:
        return Verdict(word, Respelling(lower, 0, lexicon.commonness(lower)).doubt)
    if len(word) < 2 or _ROMAN_NUMERAL.fullmatch(lower) or not re.search(VOWEL, lower):
        return Verdict(word)
    respelling = respell(lower, lexicon)
    if respelling is None:
        return Verdict(word, is_french=False)
    is_known_name = word != lower and lower + NAME_MARK in lexicon
    return Verdict(_in_case_of(word, respelling.word), respelling.doubt, True, is_known_name)


def _in_case_of(old: str, modern: str) -> str:
    if old.isupper() and len(old) > 1:
        return modern.upper()
    return modern[0].upper() + modern[1:] if old[0].isupper() else modern
