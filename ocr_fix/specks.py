"""Doubt the marks that OCR makes of specks on the page. The corrector doubts only words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ocr_fix.edits import Doubt
from ocr_fix.notation import find_notation
from ocr_fix.result import Result

CHANCE = 0.5
"""It only ranks these among the doubts on words, and is not measured."""
_PARAGRAPH = re.compile(r"\S.*?(?=\n\s*\n|\Z)", re.DOTALL)
_STANDS_ALONE = re.compile(r"[;:!?][»”)]?|[«»&§¶—–…*+=×/]|»?[,.]?[»”)][,.;]?|\.{3,}")
_PARTS = re.compile(r"([\W_]*)(.*?)([^\w\u0300-\u036f]*)", re.DOTALL)
_INSIDE = re.compile(
    r"(?<=[^\W\d]{2})[.,:;!]+[-.,:;]*(?=[^\W\d])|(?<=[^\W\d])[.,:;]+(?=[^\W\d]{2})"
)
_STOPS = ".,:;!?"
# Each opens only what the clause goes on to close.
_PAIRS = {"(": ")", "[": "]", "‘": "’'", "“": "”", "_": "_"}
_ALWAYS_OPEN = "«»\"'’—–¿¡§£$&*"


class Speck(NamedTuple):
    """``text[start:end]`` is whole words, with their punctuation."""

    start: int
    end: int
    readings: list[str]


def find_specks(passage: str) -> Iterator[Speck]:
    """In a clause or a paragraph, of any language.

    >>> list(find_specks("le sous - jeu"))
    [Speck(start=3, end=13, readings=['sous-jeu', 'sous jeu'])]
    """
    words = list(re.finditer(r"\S+", passage))
    texts = ["", *(word[0] for word in words), ""]
    for number, word in enumerate(words):
        before, following = texts[number], texts[number + 2]
        if word[0] == "-" and before[-1:].isalpha() and following[:1].isalpha():
            readings = [f"{before}-{following}", f"{before} {following}"]
            yield Speck(words[number - 1].start(), words[number + 1].end(), readings)
        elif readings := tidied(word[0], following, passage):
            yield Speck(*word.span(), readings)


def with_specks(result: Result) -> Result:
    """Add a doubt for each, outside notation and other doubts, if the text needed correcting."""
    if not any(edit.kind == "word" for edit in result.edits):
        return result
    is_taken, doubts = bytearray(len(result.text)), list(result.doubts)
    notation = [piece[:2] for piece in find_notation(result.text)]
    for start, end in [*notation, *((doubt.start, doubt.end) for doubt in doubts)]:
        is_taken[start:end] = b"\1" * (end - start)
    for passage in _PARAGRAPH.finditer(result.text):
        for speck in find_specks(passage[0]):
            start, end = passage.start() + speck.start, passage.start() + speck.end
            if 1 not in is_taken[start:end]:
                is_taken[start:end] = b"\1" * (end - start)
                doubts.append(Doubt(start, end, CHANCE, tuple(speck.readings)))
    return replace(result, doubts=tuple(sorted(doubts, key=lambda doubt: -doubt.chance)))


def tidied(word: str, following: str = "", clause: str = "") -> list[str]:
    """Other readings of a word whose punctuation is unlikely; none if it is likely.

    >>> tidied("‘mon"), tidied("|"), tidied("pas.", "moins")
    (['mon'], [''], ['pas', 'pas,'])
    >>> tidied("Va,.mon"), tidied("grâce,;")
    (['Va mon', 'Va, mon', 'Va. mon'], ['grâce,', 'grâce;', 'grâce'])
    >>> likely = ["(l'as)", "c.-à-d.", "M.", "3,50", "ah!...", ";"]
    >>> any(tidied(word, "et", "(l'as)") for word in likely)
    False
    """
    found = _PARTS.fullmatch(word)
    head, letters, tail = found.groups() if found else ("", word, "")
    if not letters:
        stops = [mark for mark in dict.fromkeys(word) if mark in ";:!?"]
        return [] if _STANDS_ALONE.fullmatch(word) else ["", *stops]

    def opens(mark: str) -> bool:
        closing = re.escape(_PAIRS.get(mark, ""))
        is_closed = closing and re.search(rf"\S[{closing}](?!\w)", clause.partition(mark)[2])
        return mark in _ALWAYS_OPEN or bool(is_closed)

    start = head if head.startswith("...") else "".join(filter(opens, head))
    middles = [letters]
    if inside := _INSIDE.search(letters):
        stops = [mark for mark in dict.fromkeys(inside[0]) if mark in _STOPS]
        middles = [_INSIDE.sub(f"{mark} ", letters) for mark in ("", *stops)]
    ends = [tail]
    if re.fullmatch(r"[.,:;!?]{2,}", tail) and not re.fullmatch(r"[!?]*(?:\.{3,})?|\.[,;]", tail):
        ends = [*dict.fromkeys(tail), ""]
    elif tail == "." and following[:1].islower() and len(letters) > 1 and "." not in letters:
        ends = ["", ","]
    readings = [start + middle + end for middle in middles for end in ends]
    return [] if readings == [word] else readings
