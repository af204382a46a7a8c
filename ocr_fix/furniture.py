"""Find what the printer put around the text: running heads and page numbers.

A short line is furniture when it looks the part and something else confirms it: it cuts a
sentence in two, it touches a form feed, or its like recurs on other pages. A heading has the
look but not the rest.
"""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

LONGEST_LINE = 70
SHORTEST_PAGE = 400
"""In characters. Numbered lines that come closer together are a list or a table."""
SURE, LIKELY, DOUBTFUL = 0.98, 0.9, 0.3

_LINE = re.compile(r"[^\s](?:[^\n\r\f]*[^\s])?")
_BLANK_LINE = re.compile(r"\f|(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]")
_FRAMED = re.compile(r"[-–—(\[]+\s*(\S{1,4})\s*[-–—)\]]+|(?:Page|PAGE|Pag\.)\s+(\d{1,4})")
_DIGIT_LOOKALIKES = str.maketrans("oOiIl!azZSsGbjyg", "0011112225566779")
_ROMAN = re.compile(r"[ivxlc]+j?|[IVXLC]+")
_DIVISION = re.compile(
    r"(?:chap(?:itre)?|art(?:icle)?|livre|titre|section|partie|acte|sc[eè]ne|chant|lettre|tome"
    r"|r[eè]gle|le[cç]on|fig(?:ure)?|planche|table(?:au)?|num[eé]ro|n[o°]|probl[eè]me|exemple"
    r"|coup|note|an(?:n[eé]e)?|loi)\b|§",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Furniture:
    """``text[start:end]`` is one line that is no part of the running text."""

    start: int
    end: int
    kind: Literal["running-head", "page-number"]
    page: int | None
    confidence: float = SURE


@dataclass(frozen=True, slots=True)
class _Look:
    """A line that could be furniture, taken apart."""

    title: str
    page: int | None
    plain_number: bool = False
    framed: bool = False


def find_furniture(text: str, *, doubtful: bool = False) -> list[Furniture]:
    r"""The running heads and page numbers of a text, in order.

    With `doubtful`, also lines of the kind that no blank line sets apart from the text.

    >>> find_furniture("il prend toutes les\n\nPIQ 3o7\n\ncartes du talon.")
    [Furniture(start=21, end=28, kind='running-head', page=307, confidence=0.98)]
    """
    lines = [match.span() for match in _LINE.finditer(text)]
    looks = {
        index: look
        for index, (start, end) in enumerate(lines)
        if end - start <= 2 * LONGEST_LINE and (look := _look(text[start:end]))
    }
    recurring = _recurring(looks, lines)
    found = []
    for index, look in looks.items():
        confidence = _confidence(text, lines, looks, index, recurs=index in recurring)
        if confidence > DOUBTFUL or (doubtful and confidence):
            kind: Literal["running-head", "page-number"]
            kind = "running-head" if look.title else "page-number"
            found.append(Furniture(*lines[index], kind, look.page, confidence))
    return found


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence left open at the end of `before` goes on in `after`."""
    if not before or not after:
        return False
    last = unicodedata.normalize("NFC", before[-3:])[-1]
    if after[0].islower():
        return last not in ".!?…"
    return after[0].isalnum() and last in ",-¬'’"


def _read_number(word: str) -> int | None:
    digits = word.strip(".,").replace("-j", "7").translate(_DIGIT_LOOKALIKES)
    if digits.isascii() and digits.isdigit() and len(digits) <= 4 and digits[0] != "0":
        return int(digits)
    return None


def _has_digit(word: str) -> bool:
    return any(letter.isdigit() for letter in word)


def _is_title(words: list[str]) -> bool:
    letters = [letter for letter in "".join(words) if letter.isalpha()]
    return len(letters) >= 2 and sum(map(str.isupper, letters)) >= 0.75 * len(letters)


def _look(line: str) -> _Look | None:
    line = unicodedata.normalize("NFC", line)
    if len(line) > LONGEST_LINE:
        return None
    if framed := _FRAMED.fullmatch(line):
        number = framed[1] or framed[2]
        page = _read_number(number) if _has_digit(number) else None
        return _Look("", page, plain_number=True, framed=True) if page else None
    words = line.split()
    if len(words) == 1 and _has_digit(line):
        page = None if line.endswith(".") else _read_number(line)
        return _Look("", page, plain_number=True) if page else None
    for number, rest in ((words[0], words[1:]), (words[-1], words[:-1])):
        plain = _has_digit(number)
        if not rest or (not plain and (number.isupper() or _ROMAN.fullmatch(number))):
            continue
        # "3. DU TALON" is a numbered heading.
        page = None if number is words[0] and number.endswith(".") else _read_number(number)
        if page and _is_title(rest):
            return _Look(" ".join(rest), page, plain_number=plain)
    return _Look(line, None) if _is_title(words) else None


def _recurring(looks: dict[int, _Look], lines: list[tuple[int, int]]) -> set[int]:
    """Numbered lines whose title comes back a page or two later, with a number to match."""
    by_title = defaultdict(list)
    for index, look in looks.items():
        if look.page and not _DIVISION.match(look.title):
            by_title["".join(filter(str.isalpha, look.title))].append((index, look.page))
    recurring = set()
    for title, series in by_title.items():
        for (first, page), (second, next_page) in pairwise(series):
            apart = lines[second][0] - lines[first][0]
            # Chapters count up from one as well, but a head keeps to one side of the leaf.
            steps = (1, 2) if page > 40 else (2,) if title else ()
            if next_page - page in steps and SHORTEST_PAGE <= apart <= 30 * SHORTEST_PAGE:
                recurring |= {first, second}
    return recurring


def _confidence(
    text: str, lines: list[tuple[int, int]], looks: dict[int, _Look], index: int, *, recurs: bool
) -> float:
    look = looks[index]
    first = last = index
    # A page number and its running head often come out as two lines.
    if index - 1 in looks and bool(looks[index - 1].title) != bool(look.title):
        first -= 1
    elif index + 1 in looks and bool(looks[index + 1].title) != bool(look.title):
        last += 1
    at_start, at_end = first == 0, last == len(lines) - 1
    before = "" if at_start else text[slice(*lines[first - 1])]
    after = "" if at_end else text[slice(*lines[last + 1])]
    above = text[0 if at_start else lines[first - 1][1] : lines[first][0]]
    below = text[lines[last][1] : len(text) if at_end else lines[last + 1][0]]
    open_above = at_start or bool(_BLANK_LINE.search(above))
    open_below = at_end or bool(_BLANK_LINE.search(below))
    at_form_feed = "\f" in above or "\f" in below
    in_prose = first - 1 not in looks and last + 1 not in looks and len(before.split()) > 1
    interrupts = in_prose and runs_on(before, after)
    heads_the_file = at_start and after[:1].islower() and (look.page or len(look.title) <= 3)
    is_page_number = (look.plain_number and at_form_feed) or (look.framed and (before or after))

    if _DIVISION.match(look.title) and not (interrupts and after[0].islower() and look.page):
        return 0
    if interrupts and (look.page or after[0].islower()):
        confidence = SURE
    elif recurs or heads_the_file or is_page_number:
        confidence = LIKELY
    else:
        return 0
    if at_form_feed or (open_above and open_below):
        return confidence
    return DOUBTFUL if look.page and (open_above or open_below) else 0
