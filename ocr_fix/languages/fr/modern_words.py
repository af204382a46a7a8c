"""Choose the words of today's French, for the modernizer, from DELA and the books."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ocr_fix.languages.fr.spelling import CLITIC, SPELLING
from ocr_fix.languages.lexicon import Lexicon
from ocr_fix.languages.respelling import respell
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

OLD_UNTIL = 1800
LATE_FROM = 1850

_ENTRY = re.compile(r"((?:[^,\\]|\\.)+),.*?\.([A-Z]+)")
_PHRASE = re.compile(r"[a-zà-ÿ]+( [a-zà-ÿ]+){1,3}")
_OLD_ENDING = re.compile(r"\w\w(ois|oit|oient|[ae]ns)$")
_REFORMED_IN_1878 = re.compile(r"ég(e|es|ent)$|poë[mt]|^consonnan|rhythm|ophthalm|phthis")
"""The late books straddle this reform, so counting them cannot settle these."""
_SETTLED_BY_CONTEXT = {"cens", "parois"}


@dataclass
class Dela:
    """What the dictionary holds, in lower case."""

    words: set[str] = field(default_factory=set)
    verb_forms: set[str] = field(default_factory=set)
    names: set[str] = field(default_factory=set)
    set_phrases: set[str] = field(default_factory=set)


def period_of(text: str, year: int | None) -> Period | None:
    """A book without a year counts as late if it has given up "étoit" and "enfans"."""
    if year is None:
        return "late" if len(re.findall(r"\b(?:étoit|avoit|enfans|momens)\b", text)) < 5 else None
    return "old" if year <= OLD_UNTIL else "late" if year >= LATE_FROM else None


def read_dela(path: Path) -> Dela:
    dela = Dela()
    for line in path.read_text(encoding="utf-8").splitlines():
        if entry := _ENTRY.match(line):
            form, part_of_speech = entry[1].replace("\\", "").replace("œ", "oe"), entry[2]
            if SIMPLE.fullmatch(form):
                dela.words.add(form)
                if part_of_speech == "V":
                    dela.verb_forms.add(form)
            elif SIMPLE.fullmatch(form.lower()):
                dela.names.add(form.lower())
            elif part_of_speech in ("ADV", "PREP", "CONJS") and _PHRASE.fullmatch(form):
                dela.set_phrases.add(form)
    return dela


def outdated(lexicon: Lexicon, dela: Dela, old: Usage, late: Usage) -> Iterator[str]:
    """Dictionary words that are far likelier to be old spellings: "avoient", "secrette"."""
    for word in dela.words - _SETTLED_BY_CONTEXT:
        has_old_ending = _OLD_ENDING.search(word)
        is_suspect = has_old_ending or (old.counts[word] >= 4 and word not in dela.verb_forms)
        if not is_suspect or not (modern := respell(word, lexicon, SPELLING)):
            continue
        now, modern_now = late.counts[word], late.counts[modern.word]
        if word in dela.verb_forms:  # "perçoit" and "tournoient" are right, though seldom met
            is_outdated = modern.cost == 2 and modern_now > 5 and now * 200 < modern_now
        else:
            then = old.counts[word] / (old.counts[modern.word] + 1)
            has_faded = now == 0 or then > 10 * now / (modern_now + 1)
            is_outdated = modern.cost <= 5 and modern_now > 10 + 30 * now and has_faded
        if is_outdated:
            yield word


def unhyphenated(dela: Dela, old: Usage, late: Usage, late_books: list[str]) -> Iterator[str]:
    """Phrases that were once hyphenated ("par-là"), and that late books write with spaces."""
    wanted = dela.set_phrases | {
        word.replace("-", " ")
        for word, books in old.books.items()
        if books >= 5 and _PHRASE.fullmatch(word.replace("-", " ")) and not word.startswith("très")
    }
    spaced: Counter[str] = Counter()
    for book in late_books:
        words = re.findall(r"[\w-]+|\S", book)
        for length in (2, 3, 4):
            runs = (" ".join(words[i : i + length]) for i in range(len(words)))
            spaced.update(run for run in runs if run in wanted)
    for phrase, count in spaced.items():
        hyphenated = phrase.replace(" ", "-")
        is_verb_and_pronoun = re.search(CLITIC, hyphenated) and not phrase.startswith(
            ("par ", "de ")
        )
        if count >= 5 + 3 * late.counts[hyphenated] and not is_verb_and_pronoun:
            yield phrase


def build(books: Iterable[Book], dictionary: Path) -> bytes:
    counted = [book for book in books if not book.is_held_out]
    old, late = usages(counted)
    dela = read_dela(dictionary)
    words = dela.words - set(outdated(Lexicon(packed(dela.words, late)), dela, old, late))
    words |= set(still_current(Lexicon(packed(words, late)), SPELLING, old, late))
    words = {word for word in words if not _REFORMED_IN_1878.search(word)}
    words |= set(names(Lexicon(packed(words, late)), SPELLING, dela.names, late))
    late_books = [book.text.replace("œ", "oe") for book in counted if book.period == "late"]
    return packed(words | set(unhyphenated(dela, old, late, late_books)), late)
