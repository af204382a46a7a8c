"""Walk through a text, deciding which words are old and which are names or foreign."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ocr_fix.edits import Edit, Result, apply_edits
from ocr_fix.modern.lexicon import NAME_MARK, shipped_lexicon
from ocr_fix.modern.phrases import old_phrases
from ocr_fix.modern.words import VOWEL, respell

_LETTERS = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*+"
WORD = re.compile(rf"(?<![\w\u0300-\u036f]){_LETTERS}(?:-{_LETTERS})*+(?!\w)")
_OLD_TYPE = str.maketrans(
    {"ſ": "s", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_ROMAN_NUMERAL = re.compile(r"m*(c[md]|d?c*)(x[cl]|l?x*)(i[xv]|v?i*j?)(e|me)?")
_SENTENCE_START = re.compile(r"(\A|[.!?:…\n\f])[\s«\"“(—–-]*\Z")
_TITLE = re.compile(r"\b(M|MM|Mr|Mme|Mlle|[Mm]onsieur|[Mm]adame|[Mm]ademoiselle)\.? (d[e'’] ?)?\Z")

SURE = 0.99
NEIGHBOURS = 3
MAX_DOUBT_IF_CAPITALIZED = 1.0


class Verdict(NamedTuple):
    """A word in today's spelling, if it is French at all."""

    modern: str
    doubt: float = 0.0
    is_french: bool = True


def modernize(text: str) -> Result:
    """Put a French text into today's spelling, keeping its case, grammar and punctuation.

    >>> modernize("Il étoit très-fier de ses différens jettons, & doit les garder.").text
    'Il était très fier de ses différents jetons, et doit les garder.'

    Each change is an edit of kind "spelling", with offsets into the text as given.
    """
    phrases = [
        Edit(start, end, text[start:end], _in_case_of(text[start:end], modern), SURE, "spelling")
        for start, end, modern in old_phrases(text)
    ]
    edits: list[Edit] = []
    for edit in sorted([*phrases, *_word_edits(text)], key=lambda edit: (edit.start, -edit.end)):
        if not edits or edit.start >= edits[-1].end:
            edits.append(edit)
    return Result(apply_edits(text, edits), tuple(edits))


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


def _is_name(word: re.Match[str], verdict: Verdict) -> bool:
    """Old books capitalize common nouns too, so a capital only asks for better evidence."""
    if not word[0][0].isupper():
        return False
    before = word.string[max(0, word.start() - 20) : word.start()]
    if _TITLE.search(before):
        return True
    return verdict.doubt > MAX_DOUBT_IF_CAPITALIZED and not _SENTENCE_START.search(before)


_BROKEN_BEFORE = re.compile(r"\w[-¬\u00ad][ \t]*\r?\n\s*\Z")
_BROKEN_AFTER = re.compile(r"[-¬\u00ad][ \t]*\r?\n|['’]\w")


def _is_fragment(word: re.Match[str]) -> bool:
    """Half of a word that is broken across lines, or an elided one, cannot be looked up."""
    text = word.string
    return bool(
        _BROKEN_AFTER.match(text, word.end())
        or _BROKEN_BEFORE.search(text, max(0, word.start() - 20), word.start())
    )


@lru_cache(maxsize=1 << 16)
def _judge_compound(word: str) -> Verdict:
    if "-" not in word:
        return _judge(word)
    lexicon = shipped_lexicon()
    if word.lower() in lexicon:
        return Verdict(word)
    parts = [_judge(part) for part in word.split("-")]
    doubt = max(part.doubt for part in parts)
    modern = "-".join(part.modern for part in parts)
    if modern.lower() in lexicon:
        return Verdict(modern, doubt)
    if modern.lower().replace("-", " ") in lexicon:
        return Verdict(modern.replace("-", " "), doubt)
    if modern.lower().startswith("très-"):
        rest = _judge_compound(word.partition("-")[2]) if len(parts) < 6 else None
        return Verdict(f"{parts[0].modern} {rest.modern if rest else modern[5:]}", doubt)
    joined = _judge(_in_case_of(word, word.lower().replace("-", "")))
    if len(parts) == 2 and joined.is_french and joined.doubt < 0 and _may_join(modern.lower()):
        return joined
    return Verdict(modern, doubt, any(part.is_french for part in parts))


_CLITIC = re.compile(r"-(je|tu|ils?|elles?|on|nous|vous|ce|l[ea]|les|lui|leur|[mt]oi|en|y|ci|là)$")


def _may_join(compound: str) -> bool:
    """ "Long-temps" is now one word, but "dis-ons" aside, "mets-le" and "sur-le" are not."""
    return not _CLITIC.search(compound)


def _judge(word: str) -> Verdict:
    lexicon = shipped_lexicon()
    lower = word.lower()
    if lower in lexicon:
        return Verdict(word, -0.6 * lexicon.spellings(lower)[lower.replace("œ", "oe")])
    if word != lower and lower + NAME_MARK in lexicon:
        return Verdict(word)
    if len(word) < 2 or _ROMAN_NUMERAL.fullmatch(lower) or not re.search(VOWEL, lower):
        return Verdict(word)
    respelling = respell(lower, lexicon)
    if respelling is None:
        return Verdict(word, is_french=False)
    return Verdict(_in_case_of(word, respelling.word), respelling.doubt)


def _in_case_of(old: str, modern: str) -> str:
    if old.isupper() and len(old) > 1:
        return modern.upper()
    return modern[0].upper() + modern[1:] if old[0].isupper() else modern
