"""Find a rulebook's notation: numbers, sums, cards, hands, squares, moves, odds and tables.

No language model can tell whether these are right, so nothing changes them on its word.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ocr_fix.languages import packs

SIGNS = "-+−–±"
_FRACTION = "[¼-¾⅐-⅞]"
_FIGURES = rf"(?:\d+(?:[.,'’·]\d+)*{_FRACTION}?|{_FRACTION}|[.·]\d\d+)"
_SUIT = "[♠-♧]"
_GAP = re.compile(r"[\s,;:.&()_—–-]{1,12}")
_CELL_BORDER = re.compile(r"[|│┃║¦]|\t|(?<=\S) {3,}(?=\S)")
_LINE = re.compile(r"[^\n\r\f]+")
_WORD = re.compile(r"(?<![^\s|│┃║¦_])[^\W\d_](?:[^\W\d_]|['’\u0300-\u036f-]){3,}[.,;:]?(?![^\s_])")


class Notation(NamedTuple):
    """``text[start:end]``. A number or a letter that `is_lone` might be a misread word: ``11``."""

    start: int
    end: int
    is_lone: bool = False


def _either(words: frozenset[str]) -> str:
    return f"(?:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """An item, one that may stand alone, and a word that links two. Books mix their languages."""
    initials, pieces, units, links = (
        _either(frozenset().union(*(getattr(pack.notation, kind) for pack in packs())))
        for kind in ("cards", "pieces", "units", "links")
    )
    # Without its stop, "1l" is "Il". Before a sentence, it is the number of a law.
    amount = rf"(?!1[le]\b(?!\.)|^1l\. [A-Z])[£$€]?{_FIGURES}(?:_?{units}\.?_?|[%°º]|/-)?"
    card = rf"(?:{initials}|10|[2-9x×])"
    square = rf"{pieces}{{1,2}}(?:[1-8]|\.?sq)|[A-Ha-h][1-9]\d?"
    man = rf"{pieces}{{1,3}}"
    kinds = (
        rf"[{SIGNS}]?{amount}(?:(?:[{SIGNS}x×:=/⁄]|(?<=\.)){amount})*",
        rf"{_SUIT}(?:{card}|{_SUIT})*|{card}+{_SUIT}|(?:10|[2-9AKQJT])[SHDC]",
        rf"{card}(?:[-,.]?{card}){{1,12}}",
        rf"(?:\d+\.+)?(?:{man}(?:['’]s)?[-–—x×](?:{square}|{man}(?:['’]s)?)(?:\(?(?:{square})\)?)?"
        rf"|{pieces}?(?:[a-h]?[1-8]?[-x×:]?)[a-h][1-8](?:=?{pieces})?|O-O(?:-O)?)(?:ch|[+#])?",
        rf"{square}|[KQ]{man}",
    )
    lone = rf"\d+|{initials}|{pieces}|x|(?=[IVXLC]*[VX])[IVXLC]{{2,}}|(?=[ivx]*[vx])[ivx]{{2,}}j?"
    opening, closing = r"""(?<![^\s|│┃║¦(\[{«“"_*=,;—])""", r"""[.,;:!?)»”"_*†‡¹²³]*"""
    ending = rf"(?={closing}(?:[\s|│┃║¦=—]|\Z))"
    item = re.compile(rf"{opening}(?:{'|'.join([*kinds, lone])}){ending}", re.MULTILINE)
    return item, re.compile(lone), re.compile(rf"[\s,]{{1,4}}{links}\s{{1,4}}", re.IGNORECASE)


def _runs(text: str) -> Iterator[Notation]:
    """Items that follow one another make a hand, a sum or a statement of odds."""
    item, lone, link = _patterns()
    run: Notation | None = None
    for found in item.finditer(text):
        gap = (text, run.end, found.start()) if run else None
        if run and gap and (_GAP.fullmatch(*gap) or link.fullmatch(*gap)):
            run = Notation(run.start, found.end())
            continue
        if run:
            yield run
        run = Notation(*found.span(), is_lone=bool(lone.fullmatch(found[0])))
    if run:
        yield run


def _is_in_a_spaced_word(text: str, run: Notation) -> bool:
    """``A R`` is no hand in ``A R T I C L E``."""
    before, after = text[max(run.start - 3, 0) : run.start], text[run.end : run.end + 3]
    is_beside_a_letter = re.search(r"(?<!\w)[^\W\d] \Z", before) or re.match(r" [^\W\d]\b", after)
    written = text[run.start : run.end]
    return bool(is_beside_a_letter and re.fullmatch(r"[A-Z](?: +[A-Z])+", written))


def is_notation(line: str) -> bool:
    """Whether a line holds notation and no word.

    >>> is_notation("K Q 10"), is_notation("5 TO 4"), is_notation("PIQUET 205")
    (True, True, False)
    """
    rest = list(line)
    for start, end, _ in (runs := list(_runs(line))):
        rest[start:end] = " " * (end - start)
    return bool(runs) and not re.search(r"[^\W\d_]{2}", "".join(rest))


def _rows(text: str) -> Iterator[tuple[int, int]]:
    """All of a table's rows but for their words."""
    for line in _LINE.finditer(text):
        if len(_CELL_BORDER.findall(line[0].strip())) > 2 or is_row(line[0]):
            done = line.start()
            for word in _WORD.finditer(text, *line.span()):
                yield done, word.start()
                done = word.end()
            yield done, line.end()


def is_row(line: str) -> bool:
    """Whether a line has cells, and notation in some of them."""
    cells = _CELL_BORDER.split(line.strip())
    return len(cells) > 1 and any(map(is_notation, cells))


def find_notation(text: str) -> list[Notation]:
    """In order, and never overlapping.

    >>> text = "From A Q x x x he wins 2s. 6d., or 11."
    >>> [(text[start:end], is_lone) for start, end, is_lone in find_notation(text)]
    [('A Q x x x', False), ('2s. 6d., or 11', False)]
    """
    runs = (run for run in _runs(text) if run.is_lone or not _is_in_a_spaced_word(text, run))
    cells = (Notation(start, end) for start, end in _rows(text) if text[start:end].strip())
    found: list[Notation] = []
    for piece in sorted([*runs, *cells]):
        if found and piece.start < found[-1].end:
            found[-1] = Notation(found[-1].start, max(piece.end, found[-1].end))
        else:
            found.append(piece)
    return found
