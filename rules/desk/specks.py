"""Doubt the marks that OCR makes of specks on the page. The corrector doubts only words."""

import re
from collections.abc import Iterator, Sequence

from rules.desk.aligned_words import Word
from rules.desk.doubts import Hint
from rules.edition import Clause, Source

_STANDS_ALONE = re.compile(r"[;:!?][»”)]?|[«»&§¶—–…*+=×/]|»?[,.]?[»”)][,.;]?|\.{3,}")
_PARTS = re.compile(r"([\W_]*)(.*?)([^\w\u0300-\u036f]*)", re.DOTALL)
_INSIDE = re.compile(
    r"(?<=[^\W\d]{2})[.,:;!]+[-.,:;]*(?=[^\W\d])|(?<=[^\W\d])[.,:;]+(?=[^\W\d]{2})"
)
_STOPS = ".,:;!?"
# Each opens only what the clause goes on to close.
_PAIRS = {"(": ")", "[": "]", "‘": "’'", "“": "”", "_": "_"}
_ALWAYS_OPEN = "«»\"'’—–¿¡§£$&*"


class Specks:
    """An `Adviser`. It knows no language."""

    name = "punctuation"

    def hints(self, source: Source, clause: Clause, words: Sequence[Word]) -> Iterator[Hint]:
        texts = ["", *(word.text for word in words), ""]
        for number, word in enumerate(words):
            before, following = texts[number], texts[number + 2]
            run, readings = [word], tidied(word.text, following, clause.text)
            if word.text == "-" and before[-1:].isalpha() and following[:1].isalpha():
                run = list(words[number - 1 : number + 2])
                readings = [f"{before}-{following}", f"{before} {following}"]
            if readings:
                form = " ".join(one.text for one in run)
                yield Hint(run[0].start, run[-1].end, form, 0, readings, "a mark may be a speck")

    def remarks(self, source: Source, clause: Clause) -> list[str]:
        return []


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
