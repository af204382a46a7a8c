"""Walk through a text, deciding which words are old and which are names or foreign."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from ocr_fix.edits import Edit, apply_edits
from ocr_fix.languages import AUTO, Language
from ocr_fix.languages.detection import advice, are_early, are_foreign, in_its_language
from ocr_fix.languages.lexicon import NAME_MARK, lexicon_of
from ocr_fix.languages.pack import Spelling
from ocr_fix.languages.respelling import Respelling, respell
from ocr_fix.result import Result

_LETTERS = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f])*+"
WORD = re.compile(rf"(?<![\w\u0300-\u036f]){_LETTERS}(?>(?:-{_LETTERS})*)(?!\w)")
_OLD_TYPE = str.maketrans(
    {"ſ": "s", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
)
_ROMAN_NUMERAL = re.compile(r"m*(c[md]|d?c*)(x[cl]|l?x*)(i[xv]|v?i*j?)(e|me)?")
_CONTEXT = 20
_SENTENCE_START = re.compile(r"(\A|[.!?:…\n\f])[\s«\"“(—–-]*\Z")
_VOWEL = re.compile("^v[ps]$|[aeiouyà-æè-ïò-öù-ýœ]")
_RUN = re.compile(r"(\s*+)(\S++)")
_INSIDE_A_WORD = r"[][(){}<>|\\^\u00ad]{1,2}"
_BROKEN_BEFORE = re.compile(rf"\w(?:[-¬\u00ad][ \t]*[\r\n\f]\s*|{_INSIDE_A_WORD})\Z")
_BROKEN_AFTER = re.compile(rf"[-¬\u00ad][ \t]*[\r\n\f]|['’]\w|{_INSIDE_A_WORD}[^\W\d_]")

SURE = 0.99
NEIGHBOURS = 3
"""This many unknown words, within as many on either side, make a passage foreign."""


class Verdict(NamedTuple):
    """A word in today's spelling, and what speaks against changing it."""

    modern: str
    doubt: float = 0.0
    is_native: bool = True
    is_known_name: bool = False
    is_a_word: bool = False


def modernize(text: str, *, words: Iterable[str] = (), language: str = AUTO) -> Result:
    """Put a text into today's spelling, keeping its case, grammar and punctuation.

    >>> modernize("Il étoit très-fier de ses différens jettons, & doit les garder.").text
    'Il était très fier de ses différents jetons, et doit les garder.'
    >>> modernize("He may chuse to shew a compleat hand.", language="en").text
    'He may choose to show a complete hand.'

    Each change is an edit of kind "spelling", with offsets into the text as given. `words` are
    left as they are, in any case. `language` is a language's code, or ``auto``.
    """
    return in_its_language(text, language, lambda chosen: _modernized(text, words, chosen))


def _modernized(text: str, words: Iterable[str], chosen: Language) -> Result:
    foreign = list(_foreign_passages(text, chosen))
    own = apply_edits(text, (Edit(a, b, text[a:b], "\n" * (b - a), SURE) for a, b in foreign))
    found = [*_phrase_edits(own, chosen), *_word_edits(own, chosen)]
    if kept := {_comparable(word) for entry in words for word in entry.split()}:
        found = [edit for edit in found if _comparable(edit.before) not in kept]
    edits: list[Edit] = []
    for edit in sorted(found, key=lambda edit: (edit.start, -edit.end)):
        if not edits or edit.start >= edits[-1].end:
            edits.append(edit)
    warnings = (_left_alone(text, chosen),) if foreign else ()
    return Result(apply_edits(text, edits), tuple(edits), warnings=warnings)


def _left_alone(text: str, language: Language) -> str:
    hint = advice(text, language)
    return f"text that does not look {language.name} was not modernized{'.' * bool(hint)}{hint}"


def _foreign_passages(text: str, language: Language) -> Iterator[tuple[int, int]]:
    def is_listed(form: str) -> bool:
        words = WORD.findall(form)
        return all(_judge_compound(word, language, language.spelling).is_native for word in words)

    runs = list(_RUN.finditer(text.rstrip()))
    forms = [unicodedata.normalize("NFC", run[2]).translate(_OLD_TYPE) for run in runs]
    marks = are_foreign(language, forms, [run[1].count("\n") > 1 for run in runs], is_listed)
    for is_foreign, group in groupby(zip(marks, runs, strict=True), lambda pair: pair[0]):
        if is_foreign:
            passage = [run for _, run in group]
            yield passage[0].start(2), passage[-1].end()


def _comparable(word: str) -> str:
    return unicodedata.normalize("NFC", word).lower()


def _phrase_edits(text: str, language: Language) -> Iterator[Edit]:
    """Old spellings that take more than one word to see: signs, elisions and look-alikes."""
    apostrophe = "’" if text.count("’") > text.count("'") else "'"
    for phrase in language.spelling.phrases:
        for match in re.finditer(phrase.pattern, text, re.IGNORECASE):
            old, modern = match["old"], match.expand(phrase.modern).lower().replace("'", apostrophe)
            plain = modern.translate(_OLD_TYPE)
            verdict = _judge(plain, language, language.spelling) if modern.isalpha() else None
            if not phrase.is_checked or (verdict and verdict.is_native):
                modern = _in_case_of(old, verdict.modern if verdict else modern)
                yield Edit(*match.span("old"), old, modern, SURE, "spelling")


def _word_edits(text: str, language: Language) -> Iterator[Edit]:
    words = list(WORD.finditer(text))
    composed = [unicodedata.normalize("NFC", word[0]) for word in words]
    plain, early = [word.translate(_OLD_TYPE) for word in composed], language.early_spelling
    verdicts = [
        _judge_compound(word, language, early if early and is_early else language.spelling)
        for word, is_early in zip(plain, are_early(language, plain), strict=True)
    ]
    for index, (word, verdict) in enumerate(zip(words, verdicts, strict=True)):
        if verdict.modern == composed[index]:
            continue
        around = verdicts[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]
        if _is_foreign(around) or _is_name(word, verdict, language) or _is_fragment(word):
            verdict = Verdict(plain[index])
        if verdict.modern != composed[index]:
            confidence = round(SURE - 0.05 * max(verdict.doubt, 0), 2)
            yield Edit(*word.span(), word[0], verdict.modern, confidence, "spelling")


def _is_foreign(around: list[Verdict]) -> bool:
    return sum(not other.is_native and other.modern.islower() for other in around) >= NEIGHBOURS


def _before(word: re.Match[str]) -> str:
    return word.string[max(0, word.start() - _CONTEXT) : word.start()]


def _is_name(word: re.Match[str], verdict: Verdict, language: Language) -> bool:
    """Old books capitalize common nouns too, so a capital only asks for better evidence."""
    before, spelling = _before(word), language.spelling
    if verdict.is_a_word:  # "to bee", but "a bee"
        return bool(re.search(rf"\b(?:{spelling.articles}) \Z", before))
    if not word[0][0].isupper():
        return False
    if verdict.is_known_name:  # "François" stays, but not "les François" or "le Roy"
        return not (re.search(rf"\b(?:{spelling.articles}) \Z", before) and verdict.doubt < 0)
    if re.search(rf"\b(?:{spelling.titles})\Z", before):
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
def _judge_compound(word: str, language: Language, spelling: Spelling) -> Verdict:
    if "-" not in word:
        return _judge(word, language, spelling)
    lexicon = lexicon_of(language)
    if word.lower() in lexicon:
        return Verdict(word)
    old_parts = word.split("-")
    judged = ((old, _judge(old, language, spelling)) for old in old_parts)
    parts = [Verdict(old) if part.is_known_name else part for old, part in judged]
    modern = "-".join(part.modern for part in parts)
    changed = [part for old, part in zip(old_parts, parts, strict=True) if part.modern != old]
    doubt = max((part.doubt for part in changed), default=0)
    if any(old.istitle() for old in old_parts[1:]):
        doubt += 3  # Saint-Cloud
    elif modern.lower() in lexicon:
        pass
    elif re.fullmatch(spelling.loose_prefix, parts[0].modern.lower()):
        rest = word.partition("-")[2]  # "très-long-tems"
        prefix, _, tail = modern.partition("-")
        tail = _judge_compound(rest, language, spelling).modern if len(parts) == 3 else tail
        modern = f"{prefix} {tail}"
    elif len(parts) == 2 and (joined := _as_one_word(word, language, spelling)):
        return joined
    elif modern.lower().replace("-", " ") in lexicon:
        modern = modern.replace("-", " ")
    return Verdict(modern, doubt, any(part.is_native for part in parts))


def _as_one_word(compound: str, language: Language, spelling: Spelling) -> Verdict | None:
    """A compound that has since lost its hyphen: "long-tems", but not "mets-le"."""
    if re.search(spelling.never_joined, compound.lower()):
        return None
    joined = _judge(compound.replace("-", ""), language, spelling)
    return joined if joined.is_native and joined.doubt < 0 and " " not in joined.modern else None


def _judge(word: str, language: Language, spelling: Spelling) -> Verdict:
    lexicon = lexicon_of(language)
    lower = word.lower()
    is_a_word = lower in lexicon
    if is_a_word and lower not in spelling.false_friends:
        return Verdict(word, Respelling(lower, 0, lexicon.commonness(lower)).doubt)
    if len(word) < 2 or _ROMAN_NUMERAL.fullmatch(lower) or not _VOWEL.search(lower):
        return Verdict(word)
    respelling = respell(lower, lexicon, spelling)
    if respelling is None:
        return Verdict(word, is_native=False)
    is_known_name = word != lower and lower + NAME_MARK in lexicon
    modern = _in_case_of(word, respelling.word)
    return Verdict(modern, respelling.doubt, True, is_known_name, is_a_word)


def _in_case_of(old: str, modern: str) -> str:
    if old.isupper() and len(old) > 1:
        return modern.upper()
    return modern[0].upper() + modern[1:] if old[0].isupper() else modern
