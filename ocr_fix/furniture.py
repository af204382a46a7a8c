"""Find what the printer put around the text: running heads, page numbers, signatures, catchwords.

A short line is furniture when it looks the part, and either stands at a page's edge or recurs as a
page's head does. A heading, or a hand of cards set on its own line, may have the look but not the
rest.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Literal, NamedTuple

from ocr_fix.catchwords import catches, take_apart
from ocr_fix.languages import DEFAULT, Language, language_of, packs
from ocr_fix.notation import is_notation
from ocr_fix.page_marks import page_marks

Kind = Literal["running-head", "page-number", "signature", "catchword", "stamp", "figure"]

LONGEST_LINE = 70
SHORTEST_PAGE, LONGEST_PAGE = 400, 12_000
"""In characters. Numbered lines that come closer together are a list or a table."""
_MOST_COMPARED = 200
STATED, SURE, LIKELY, DOUBTFUL = 0.99, 0.98, 0.9, 0.3

LOST_TEXT = re.compile(
    r"(?:\[(?:ocr\s+errors?|merged\s+small|blocks\s+in\s+formation|subsumed|graphic)\]"
    r"(?: (?=\[))?)+(?<! )"
)
"""What Google Books puts in place of a passage that it could not read."""

_LINE = re.compile(r"[^\s](?:[^\n\r\f]*[^\s])?")
_BLANK_LINE = re.compile(r"\f|(?:\r\n|\r(?!\n)|\n)[^\S\r\n]*[\r\n]")
_FRAMED = re.compile(r"[-–—(\[]+\s*(\S{1,4})\s*[-–—)\]]+|(?:Page|PAGE|Pag\.)\s+(\d{1,4})")
_DAMAGED_FRAME = re.compile(r"(?=.*[(){}\[\]])(?=.*\d|\W*\w{1,3}\W*$)\W*(?:\w\W{0,2}){1,4}\W*")
_DIGIT_LOOKALIKES = str.maketrans("oOiIl!azZSsGbjyg", "0011112225566779")
_WIDE_GAP = re.compile(r" {4}|\t")
_ROMAN = re.compile(r"[ivxlc]+j?|[IVXLC]+")


@dataclass(frozen=True, slots=True)
class Furniture:
    """``text[start:end]`` is one line that is no part of the running text."""

    start: int
    end: int
    kind: Kind
    page: int | None
    confidence: float = SURE

    def moved(self, by: int) -> "Furniture":
        return replace(self, start=self.start + by, end=self.end + by)

    @property
    def is_at_page_edge(self) -> bool:
        """Whether it is so surely there that it is furniture even in the midst of a table."""
        return self.confidence > SURE or self.kind == "stamp"


@dataclass(frozen=True, slots=True)
class _Look:
    """A line that could be furniture, taken apart."""

    title: str
    page: int | None
    plain_number: bool = False
    framed: bool = False
    is_division: bool = False


class _Place(NamedTuple):
    """What the text around a line says of it."""

    interrupts: bool
    """It stands in the middle of a sentence."""
    is_at_edge: bool
    is_set_apart: bool
    is_half_apart: bool


def find_furniture(
    text: str,
    *,
    doubtful: bool = False,
    known: Iterable[Furniture] = (),
    language: Language | None = None,
) -> list[Furniture]:
    r"""The furniture of a text, in order, with any that is `known` already.

    With `doubtful`, also lines of the kind that too little confirms.

    >>> find_furniture("il prend toutes les\n\fPIQ 3o7\n\ncartes du talon.")
    [Furniture(start=21, end=28, kind='running-head', page=307, confidence=0.98)]
    """
    language = language or language_of(DEFAULT)
    stated = _apart(_stated(text), known)
    text = _with_page_edges(text, [piece for piece in stated if piece.is_at_page_edge])
    lines = [match.span() for match in _LINE.finditer(text)]
    cells = _cells(text, lines)
    feet = _apart(_feet(text, lines, cells, language), [])
    taken = {piece.start for piece in feet if piece.kind in ("signature", "catchword")}
    heads = _heads(text, [line for line in lines if line[0] not in taken], cells, language)
    found = _apart([*heads, *_damaged_numbers(text, lines, heads)], feet)
    found = _apart((piece for piece in found if doubtful or piece.confidence > DOUBTFUL), stated)
    return list(_with_numbered_signatures(text, found))


def _stated(text: str) -> Iterator[Furniture]:
    for start, end, number in page_marks(text):
        page = int(number) if number and re.fullmatch("[0-9]{1,4}", number) else None
        yield Furniture(start, end, "stamp" if number is None else "page-number", page, STATED)


def _with_page_edges(text: str, marks: list[Furniture]) -> str:
    """A form feed in place of a library's stamp or bar. A transcriber has taken the heads out."""
    pieces, done = [], 0
    for mark in marks:
        edge = "\f" * (text[mark.start] not in "[{")
        pieces += [text[done : mark.start], edge.ljust(mark.end - mark.start)]
        done = mark.end
    return "".join([*pieces, text[done:]])


def marked(line: str, start: int, kind: Kind) -> Furniture | None:
    """A line that a file gives as furniture, unless it is too long for that."""
    if not 0 < len(line) <= 2 * LONGEST_LINE:
        return None
    page = None
    if kind == "page-number":
        page = _number_among([line.strip("()[]-–—. ")]) or _number_among(line.split())
    elif kind == "running-head" and not any(_is_division(line, pack) for pack in packs()):
        page = _number_among(line.split())
    return Furniture(start, start + len(line), kind, page)


def _is_division(line: str, language: Language) -> bool:
    return bool(re.match(language.typography.division, line, re.IGNORECASE))


def _number_among(words: list[str]) -> int | None:
    """The page number at either end of a line."""
    numbers = (_read_number(word) for word in (words[0], words[-1]) if _has_digit(word))
    return next(filter(None, numbers), None)


def _apart(pieces: Iterable[Furniture], surer: Iterable[Furniture]) -> list[Furniture]:
    """Both in order, less the `pieces` that overlap one of `surer`, or an earlier one."""
    first = sorted(surer, key=lambda piece: piece.start)
    ends = [piece.end for piece in first]
    kept: list[Furniture] = []
    for piece in sorted(pieces, key=lambda piece: (piece.start, -piece.confidence)):
        near = bisect_right(ends, piece.start)
        is_free = near == len(first) or first[near].start >= piece.end
        if is_free and (not kept or kept[-1].end <= piece.start):
            kept.append(piece)
    return sorted(first + kept, key=lambda piece: piece.start)


def _cells(text: str, lines: list[tuple[int, int]]) -> set[int]:
    """Where those lines of bare notation start that have another close by, as in a table."""
    written = [(a, b) for a, b in lines if b - a <= 2 * LONGEST_LINE and is_notation(text[a:b])]
    return {
        cell
        for (start, end), (following, _) in pairwise(written)
        if following - end < SHORTEST_PAGE // 4 and "\f" not in text[end:following]
        for cell in (start, following)
    }


def _heads(
    text: str, lines: list[tuple[int, int]], cells: set[int], language: Language
) -> list[Furniture]:
    looks = {
        index: replace(look, is_division=_is_division(look.title, language))
        for index, (start, end) in enumerate(lines)
        if end - start <= 2 * LONGEST_LINE and (look := _look(text[start:end]))
    }
    places = {index: _place(text, lines, looks, index) for index in looks}
    for index, place in places.items():
        is_cell = lines[index][0] in cells
        is_a_hand = looks[index].title and is_notation(text[slice(*lines[index])])
        # "CHAPITRE 12" heads a page only if a sentence runs on below it.
        is_heading = looks[index].is_division and not (place.interrupts and looks[index].page)
        if is_heading or is_a_hand or (is_cell and not place.is_at_edge):
            del looks[index]
        elif is_cell:
            places[index] = place._replace(interrupts=False, is_at_edge=False)
    recurring = {*_in_series(looks, places, lines), *_with_their_like(looks, places, lines)}
    return [
        Furniture(*lines[index], "running-head" if look.title else "page-number", look.page, sure)
        for index, look in looks.items()
        if (sure := _confidence(look, places[index], recurs=index in recurring))
    ]


def _feet(
    text: str, lines: list[tuple[int, int]], cells: set[int], language: Language
) -> Iterator[Furniture]:
    """Signatures and catchwords, and the head that stands between a catchword and its word."""
    for index, (start, end) in enumerate(lines[1:], 1):
        foot = take_apart(text[start:end], language)
        if not foot or start in cells:
            continue
        before = text[slice(*lines[index - 1])]
        above = take_apart(before, language)
        is_signed = foot.is_plain or bool(above and above.is_plain)
        if "\f" in text[lines[index - 1][1] : start] and not foot.is_plain:
            continue
        between: list[Furniture] = []
        for following in lines[index + 1 : index + 5]:
            after = text[slice(*following)]
            turns = "\f" in text[end : following[0]] or any(piece.page for piece in between)
            if foot.catchword and catches(foot.catchword, after):
                if turns or is_signed or (before[-1] in "-¬" and after[0].islower()):
                    kind: Kind = "signature" if foot.signature else "catchword"
                    yield from (Furniture(start, end, kind, None), *between)
                    if above and above.signature and not above.catchword:
                        yield Furniture(*lines[index - 1], "signature", None)
                break
            if following[0] not in cells and (
                piece := _between_pages(after, following[0], language)
            ):
                between.append(piece)
                continue
            if foot.signature and not foot.catchword:
                cuts_in = runs_on(before, after) and not between
                if (foot.is_plain and (turns or cuts_in)) or (turns and len(before.split()) > 2):
                    yield Furniture(start, end, "signature", None, LIKELY)
            break
        else:
            if foot.is_plain and not foot.catchword:
                yield Furniture(start, end, "signature", None, LIKELY)


def _between_pages(line: str, start: int, language: Language) -> Furniture | None:
    """A line that could stand between the text of one page and that of the next."""
    foot = take_apart(line, language)
    if foot and foot.signature and not foot.catchword:
        return Furniture(start, start + len(line), "signature", None)
    if len(line) > LONGEST_LINE or _is_division(line, language):
        return None
    if look := _look(line):
        kind: Kind = "running-head" if look.title else "page-number"
        return Furniture(start, start + len(line), kind, look.page)
    # Heads were often in italics: "Loix du Quadrille. 45".
    words = line.split()
    title = [word for word in words if not word.isdecimal()]
    if len(title) == len(words) - 1 and title[:1] and title[0].istitle() and len(title) < 7:
        head = marked(line, start, "running-head")
        return head if head and head.page else None
    return None


def _damaged_numbers(
    text: str, lines: list[tuple[int, int]], heads: list[Furniture]
) -> Iterator[Furniture]:
    """``C5) .`` at the top of a page, in a book whose pages are headed ``(4)``."""
    tops = [line for above, line in pairwise(lines) if "\f" in text[above[1] : line[0]]]
    framed = {piece.start for piece in heads if _FRAMED.fullmatch(text, piece.start, piece.end)}
    if sum(start in framed for start, _ in tops) > 2 + len(tops) / 5:
        for start, end in tops:
            if end - start <= 12 and _DAMAGED_FRAME.fullmatch(text, start, end):
                yield Furniture(start, end, "page-number", None, LIKELY)


def _with_numbered_signatures(text: str, found: list[Furniture]) -> Iterator[Furniture]:
    """A number at the foot of a page that is numbered at its head is the gathering's."""
    for before, piece in zip([None, *found], found, strict=False):
        page = text[before.end : piece.start] if before else ""
        is_second = before and before.page and page.strip() and "\f" not in page
        is_at_foot = re.compile(r"[^\S\f]*\f").match(text, piece.end)
        if piece.kind == "page-number" and is_second and is_at_foot and piece.confidence < STATED:
            piece = replace(piece, kind="signature", page=None)
        yield piece


def runs_on(before: str, after: str) -> bool:
    """Whether a sentence left open at the end of `before` goes on in `after`."""
    if not before or not after:
        return False
    last = unicodedata.normalize("NFC", before[-3:])[-1]
    if after[0].islower():
        return last not in ".!?…"
    return after[0].isalnum() and last in ",-¬'’"


def is_page_edge(before: str, line: str, after: str) -> bool:
    """Whether a line is only the strokes that the edge of a page leaves in mid-sentence."""
    return not any(map(str.isalnum, line)) and runs_on(before, after)


def _read_number(word: str) -> int | None:
    digits = word.strip(".,").replace("-j", "7").translate(_DIGIT_LOOKALIKES)
    if digits.isascii() and digits.isdigit() and len(digits) <= 4 and digits[0] != "0":
        return int(digits)
    return None


def _has_digit(word: str) -> bool:
    return any(letter.isdigit() for letter in word)


def is_title(words: list[str]) -> bool:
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
        if page and is_title(rest):
            return _Look(" ".join(rest), page, plain_number=plain)
    return _Look(line, None) if is_title(words) else None


def _letters(look: _Look) -> str:
    return "".join(filter(str.isalpha, look.title))


def _in_series(
    looks: dict[int, _Look], places: dict[int, _Place], lines: list[tuple[int, int]]
) -> Iterator[int]:
    """Numbered lines whose title comes back a page or two later, with a number to match."""
    by_title = defaultdict(list)
    for index, look in looks.items():
        if look.page and not look.is_division:
            by_title[_letters(look)].append((index, look.page))
    for title, numbered in by_title.items():
        series = [numbered[:1]]
        for (first, page), (second, next_page) in pairwise(numbered):
            apart = lines[second][0] - lines[first][0]
            if next_page - page not in (1, 2) or not SHORTEST_PAGE <= apart <= LONGEST_PAGE:
                series.append([])
            series[-1].append((second, next_page))
        for heads in series:
            # Laws and examples count up as well. But they cut no sentence in two, and a head keeps
            # to one side of the leaf.
            is_printers = any(places[i].interrupts or places[i].is_at_edge for i, _ in heads)
            is_one_side = all(b - a == 2 for (_, a), (_, b) in pairwise(heads))
            if len(heads) > 1 and (is_printers or (title and is_one_side)):
                yield from (index for index, _ in heads)


def _with_their_like(
    looks: dict[int, _Look], places: dict[int, _Place], lines: list[tuple[int, int]]
) -> Iterator[int]:
    """Lines that cut a sentence, and have a like title or the next number a page or so away."""
    indices = list(looks)
    starts = [lines[index][0] for index in indices]
    for index, start in zip(indices, starts, strict=True):
        if not places[index].interrupts:
            continue
        near = bisect_left(starts, start - LONGEST_PAGE)
        for other in indices[near : near + _MOST_COMPARED]:
            if SHORTEST_PAGE <= abs(lines[other][0] - start) <= LONGEST_PAGE:
                first, second = (looks[one] for one in sorted((index, other)))
                is_placed = places[other].interrupts or places[other].is_at_edge
                if (is_placed or (first.page and second.page)) and _are_alike(first, second):
                    yield index
                    break


def _are_alike(first: _Look, second: _Look) -> bool:
    titles = _letters(first).upper(), _letters(second).upper()
    is_one_title = min(map(len, titles)) > 2 and SequenceMatcher(None, *titles).ratio() >= 0.7
    if not (first.page and second.page):
        return is_one_title
    step = second.page - first.page
    return (is_one_title and step != 0) or (0 < step <= 3 and any(titles) == all(titles))


def _is_one_head(
    text: str, lines: list[tuple[int, int]], looks: dict[int, _Look], index: int
) -> bool:
    """Whether a line and the next are a page's number and its running head, read apart."""
    one, other = looks.get(index), looks.get(index + 1)
    if not (one and other) or bool(one.title) == bool(other.title):
        return False
    return not (one.page and other.page and "\f" in text[lines[index][1] : lines[index + 1][0]])


def _place(text: str, lines: list[tuple[int, int]], looks: dict[int, _Look], index: int) -> _Place:
    look = looks[index]
    first = last = index
    if _is_one_head(text, lines, looks, index - 1):
        first -= 1
    elif _is_one_head(text, lines, looks, index):
        last += 1
    at_start, at_end = first == 0, last == len(lines) - 1
    after = "" if at_end else text[slice(*lines[last + 1])]
    is_edge = first > 1 and is_page_edge(
        text[slice(*lines[first - 2])], text[slice(*lines[first - 1])], after
    )
    before = "" if at_start else text[slice(*lines[first - 1 - is_edge])]
    above = text[0 if at_start else lines[first - 1][1] : lines[first][0]]
    below = text[lines[last][1] : len(text) if at_end else lines[last + 1][0]]
    open_above = at_start or bool(_BLANK_LINE.search(above))
    open_below = at_end or bool(_BLANK_LINE.search(below))
    at_form_feed = "\f" in above or "\f" in below
    in_prose = first - 1 not in looks and last + 1 not in looks and len(before.split()) > 1
    goes_on = after[:1].islower()
    is_numbered = look.page and not look.is_division
    interrupts = in_prose and runs_on(before, after) and bool(is_numbered or goes_on)
    cuts_a_word = interrupts and goes_on and before[-1] in "-¬" and before[-2:-1].isalpha()
    heads_the_file = at_start and goes_on and (look.page or len(look.title) <= 3)
    frames_the_file = look.framed and at_start != at_end
    is_at_form_feed = at_form_feed and (interrupts or look.plain_number)
    is_spread = look.page and look.title and _WIDE_GAP.search(text, *lines[index])
    is_at_edge = is_at_form_feed or cuts_a_word or (is_edge and is_spread and interrupts)
    return _Place(
        interrupts,
        is_at_edge=bool(is_at_edge or heads_the_file or frames_the_file),
        is_set_apart=bool(
            at_form_feed or (open_above and open_below) or (is_spread and interrupts)
        ),
        is_half_apart=open_above or open_below,
    )


def _confidence(look: _Look, place: _Place, *, recurs: bool) -> float:
    if place.is_set_apart and (place.is_at_edge or recurs):
        return SURE if place.interrupts else LIKELY
    is_possible = place.interrupts or place.is_at_edge or recurs or look.framed
    return DOUBTFUL if is_possible and look.page and place.is_half_apart else 0
