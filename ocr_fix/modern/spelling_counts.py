"""Count how old and late books spell, to choose the words of a modernizer's lexicon."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ocr_fix.languages.lexicon import NAME_MARK, Lexicon, pack
from ocr_fix.languages.pack import Spelling
from ocr_fix.languages.respelling import respell
from ocr_fix.modern.text import WORD

SIMPLE = re.compile(r"[a-zà-ÿ]+(-[a-zà-ÿ]+)*")
Period = Literal["old", "late"]


class Book(NamedTuple):
    name: str
    period: Period
    is_held_out: bool
    text: str


@dataclass
class Usage:
    """How often each word, with its case, is met in a set of books, and in how many of them."""

    counts: Counter[str] = field(default_factory=Counter)
    books: Counter[str] = field(default_factory=Counter)

    def add(self, words: Iterable[str]) -> None:
        counted = Counter(words)
        self.counts.update(counted)
        self.books.update(counted.keys())


def usages(books: Iterable[Book]) -> tuple[Usage, Usage]:
    """That of the old books, and that of the late ones."""
    old, late = Usage(), Usage()
    for book in books:
        (old if book.period == "old" else late).add(WORD.findall(book.text.replace("œ", "oe")))
    return old, late


def packed(words: Iterable[str], late: Usage) -> bytes:
    return pack({word: min(9, round(math.log(late.counts[word] + 1, 2.5))) for word in words})


def still_current(lexicon: Lexicon, spelling: Spelling, old: Usage, late: Usage) -> Iterator[str]:
    """Words that the dictionary lacks, but that late books print as they are."""
    for word, count in late.counts.items():
        if late.books[word] < 3 or not SIMPLE.fullmatch(word) or word in lexicon:
            continue
        if "-" in word:
            joined = word.replace("-", "")
            if joined in lexicon and count > late.counts[joined]:
                yield word
        elif (modern := respell(word, lexicon, spelling)) is None:
            if len(word) > 2:
                yield word
        elif count > late.counts[modern.word] or (modern.cost > 5 and count > 3 * old.counts[word]):
            yield word


def names(lexicon: Lexicon, spelling: Spelling, listed: set[str], late: Usage) -> Iterator[str]:
    """Names that the rules would change."""
    capitalized = {word.lower() for word in late.counts if word.istitle()}
    for name in capitalized | listed:
        if not SIMPLE.fullmatch(name) or "-" in name or name in lexicon:
            continue
        modern = respell(name, lexicon, spelling)
        # A capital long went without its accent, which does not make "Etat" a name.
        if modern is None or modern.word[1:] == name[1:]:
            continue
        count = late.counts[name.capitalize()]
        is_usual = count * 30 > late.counts[modern.word] + late.counts[modern.word.capitalize()]
        if name in listed or (count >= 2 + 5 * late.counts[name] and is_usual):
            yield name + NAME_MARK
