"""Tell what is in a page's margins from its text, by where their words stand."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from statistics import median

from ocr_fix.formats.textlayer import Line, Word
from ocr_fix.furniture import Kind, is_title

FEWEST_LINES = 5
"""So many full lines show where the margins are."""
_WIDEST = 0.4
"""Of a note, as a share of the text's width. What is wider is a column."""
_SMALLER = 0.92
_PAGE_NUMBER = re.compile(r"\d{1,4}|[ivxlc]{1,7}j?")


def without_marginal_notes(lines: Sequence[Line]) -> tuple[list[Line], list[list[Line]]]:
    """The lines of the text, and those of each note."""
    widest = max(map(_width, lines), default=0)
    full = [line for line in lines if _width(line) > 0.6 * widest and len(line) > 3]
    if len(full) < FEWEST_LINES:
        return list(lines), []
    left, right = median(x[0].box.left for x in full), median(x[-1].box.right for x in full)
    height = median(word.height for line in full for word in line)

    def side(word: Word) -> int:
        return (word.box.left > right + height / 4) - (word.box.right < left - height / 4)

    notes = []
    for margin in (-1, 1):
        runs = [list(run) for line in lines for n, run in groupby(line, side) if n == margin]
        if all(_width(run) < _WIDEST * (right - left) for run in runs):
            notes += [stack for stack in _stacks(runs) if _is_a_note(stack, height)]
    taken = {word for note in notes for line in note for word in line}
    return [rest for line in lines if (rest := [x for x in line if x not in taken])], notes


def parts_of_head(rows: Sequence[Line]) -> list[tuple[Kind, Line]]:
    """The first row in two parts, if it is a number at a margin and a title in the middle."""
    if len(rows) < FEWEST_LINES or len(head := rows[0]) < 2:
        return []
    left, right = median(x[0].box.left for x in rows), median(x[-1].box.right for x in rows)
    for number, title in ((head[0], head[1:]), (head[-1], head[:-1])):
        start, end, height = title[0].box.left, title[-1].box.right, number.height
        is_apart = max(start - number.box.right, number.box.left - end) > height / 2
        is_at_margin = number.box.left < left + 2 * height or number.box.right > right - 2 * height
        is_centred = left + height < start and end < right - height
        is_a_head = _PAGE_NUMBER.fullmatch(number.text) and is_title([x.text for x in title])
        if is_a_head and is_apart and is_at_margin and is_centred:
            parts: list[tuple[Kind, Line]] = [("page-number", [number]), ("running-head", title)]
            return sorted(parts, key=lambda part: part[1][0].box.left)
    return []


def _width(line: Line) -> float:
    return line[-1].box.right - line[0].box.left


def _stacks(lines: list[Line]) -> Iterator[list[Line]]:
    """The runs of lines that stand one right under another."""
    stack: list[Line] = []
    for line in sorted(lines, key=lambda line: line[0].level):
        if stack and line[0].level - stack[-1][0].level > 1.7 * line[0].height:
            yield stack
            stack = []
        stack.append(line)
    yield from filter(None, [stack])


def _is_a_note(stack: list[Line], height: float) -> bool:
    """The number of a law may be hung in the margin too, and so may a column of scores."""
    words = [word for line in stack for word in line]
    spelt = sum(sum(map(str.isalpha, word.text)) > 2 for word in words)
    is_smaller = median(word.height for word in words) < _SMALLER * height
    return 2 * spelt >= len(words) and (is_smaller or len(words) > len(stack) > 1)
