"""Keep a note's raised mark apart from the word before it, and within its line: ``31[2]``."""

import re
from collections.abc import Iterator

from ocr_fix.formats.scans import Box, around
from ocr_fix.formats.textlayer import Line, Word

MAY_BE_A_MARK = re.compile(r"[0-9*†‡§¶]")
_MARK = re.compile(r"[0-9]{1,3}(?:,[0-9]{1,3})*|[*†‡§¶]{1,3}")
_TOUCHING = 0.1
_NEAR = 0.6
"""These two are gaps, as shares of the height of a line."""


def is_raised(box: Box, base: Box) -> bool:
    """Whether it stands above the foot of another, and not so far as to be on another line.

    A drop capital is more than twice as high as its line, and does not count as a base.
    """
    own, height = box.bottom - box.top, base.bottom - base.top
    rise = base.bottom - box.bottom
    return 0.45 * height < own < 1.05 * height and (0.2 * height < rise < 0.75 * height)


def with_marks(lines: list[Line]) -> list[Line]:
    """PDFium may end a line where letters rise or drop, or between cells. That is undone first."""
    whole: list[Line] = []
    for line in lines:
        if whole and _runs_on(whole[-1], line[0]):
            whole[-1] = whole[-1] + line
        else:
            whole.append(line)
    return [list(_marked(line)) for line in whole]


def _gap(before: Word, word: Word) -> float:
    return (word.box.left - before.box.right) / (max(before.height, word.height) or 1)


def _runs_on(line: Line, word: Word) -> bool:
    last = line[-1]
    if is_raised(word.box, last.box):
        return -_NEAR < _gap(last, word) < _NEAR
    is_level = abs(word.box.bottom - last.box.bottom) < 0.1 * last.height
    return (is_level or is_raised(last.box, word.box)) and _gap(last, word) > -2 * _TOUCHING


def _marked(line: Line) -> Iterator[Word]:
    done = line[0]
    if line[1:] and is_raised(done.box, line[1].box) and _is_mark(done, line[1]):
        yield done._replace(text=_bracketed(done.text), is_mark=True)
        done, *_ = line = line[1:]
    base, was_raised = done, False
    for before, word, after in zip(line, line[1:], [*line[2:], None], strict=False):
        gap = _gap(before, word)
        is_up = is_raised(word.box, base.box) and gap < _NEAR
        is_joined = word.is_joined or ((is_up or was_raised) and gap < _TOUCHING)
        if is_up and _is_mark(word, after):
            done = _joined(done, word, _bracketed(word.text))
        elif is_joined:
            # The top of a fraction must not join the whole number: 2 1/2.
            space = " " * (is_up and done.text[-1].isdigit() and word.text[0].isdigit())
            done = _joined(done, word, space + word.text)
        else:
            yield done
            done = word
        base, was_raised = base if is_up else word, is_up
    yield done


def _is_mark(word: Word, after: Word | None) -> bool:
    is_fraction = after and after.text.startswith(("/", "⁄"))
    return bool(_MARK.fullmatch(word.text)) and not is_fraction


def _bracketed(mark: str) -> str:
    return "".join(f"[{one}]" for one in mark.split(","))


def _joined(word: Word, piece: Word, text: str) -> Word:
    """It keeps the height of its line, by which lines are put in order."""
    sides = around([word.box, piece.box])
    box = word.box._replace(left=sides.left, right=sides.right)
    return word._replace(text=word.text + text, box=box)
