"""Line up a clause's words with the raw text."""

import re
from bisect import bisect_left
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from rules.edition import Clause, Furniture, Source

_CORE = re.compile(r"(\W*)(.*?)(\W*)", re.DOTALL)


class Word(NamedTuple):
    """What stands between two spaces, at `at` in its clause and from `start` in the raw text."""

    text: str
    at: int
    start: int
    end: int
    scanned: str

    @property
    def key(self) -> str:
        """As `Clause.settled` has it."""
        return f"{self.text}@{self.start}"


def core(word: str) -> str:
    """
    >>> core("(l'eft),")
    "l'eft"
    """
    found = _CORE.fullmatch(word)
    return found[2] if found else word


def furniture_in(source: Source, start: int, end: int) -> tuple[Furniture, ...]:
    first, last = (bisect_left(source.furniture, n, key=lambda f: f.start) for n in (start, end))
    return source.furniture[first:last]


def words_of(source: Source, clause: Clause) -> list[Word]:
    """Each word of the established text. One that the editor supplied has an empty raw span."""
    raw = source.body(clause.start, clause.end)
    units = list(re.finditer(r"\s+|\S", raw))
    scanned = "".join(" " if unit[0].isspace() else unit[0] for unit in units)
    offsets = [*(clause.start + unit.start() for unit in units), clause.end]
    # For each character of the text, the stretch of the scan that it stands for.
    spans: list[tuple[int, int]] = []
    for tag, a, b, c, d in Levenshtein.opcodes(scanned, re.sub(r"\s", " ", clause.text)).as_list():
        spans += [(a, b) if tag == "insert" else (a + n, a + n + 1) for n in range(d - c)]
    found = list(re.finditer(r"\S+", clause.text))
    limits = [*(spans[word.start()][0] for word in found[1:]), len(scanned)]
    words, done = [], 0
    for word, limit in zip(found, limits, strict=False):
        start, end = spans[word.start()][0], spans[word.end() - 1][1]
        while start < end and scanned[start] == " ":
            start += 1
        while end > start and scanned[end - 1] == " ":
            end -= 1
        if start < end:  # letters that were dropped belong to the word that they touch
            start = max(done, scanned.rfind(" ", 0, start) + 1)
            end = min(limit, f"{scanned} ".index(" ", end))
        done = end
        words.append(Word(word[0], word.start(), offsets[start], offsets[end], scanned[start:end]))
    return words
