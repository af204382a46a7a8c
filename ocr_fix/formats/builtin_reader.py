"""Have our own reader read a page, and put its lines in reading order."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np
from PIL import Image

from ocr_fix.blocks import Block, Picture
from ocr_fix.formats.margins import parts_of_head, without_marginal_notes
from ocr_fix.formats.page_reading import PageReading
from ocr_fix.formats.scans import Box, BoxedWord, line_of
from ocr_fix.formats.textlayer import Line, Word, in_reading_order, text_of
from ocr_fix.furniture import Furniture, marked
from ocr_fix.reader import page as reader
from ocr_fix.sights import Choice, Sight

_DROP_CAPITAL = 1.7
"""It is so many times as tall as the line that it opens."""


def recognize(image: Image.Image) -> PageReading:
    page = reader.read_page(np.asarray(image.convert("L")))
    seen = {Box(*word.level): word for line in (*page.lines, *page.crosswise) for word in line}
    pieces, crosswise = (
        [[Word(word.readings[0][0], Box(*word.level)) for word in line] for line in lines]
        for lines in (page.lines, page.crosswise)
    )
    body, notes = without_marginal_notes(pieces)
    rows, last = _rows(body), _rows(crosswise)
    head = parts_of_head(rows)
    text, furniture, rows = "", list[Furniture](), rows[bool(head) :]
    for kind, row in head:
        furniture += filter(None, [marked(_spelt(row), len(text), kind)])
        text += f"{_spelt(row)}\n"
    text += "\n" * bool(head)
    prose, lines, blocks = _with_notes(text_of(rows), in_reading_order(rows), map(_rows, notes))
    blocks = [block.moved(len(text)) for block in blocks]
    text += "\n".join(filter(None, [prose, text_of(last)]))
    lines = [*(row for _, row in head), *lines, *in_reading_order(last)]
    words = [seen[word.box] for line in lines for word in line]
    starts = list(_starts(text, lines))
    choices = tuple(
        Choice(start, start + len(word.readings[0][0]), word.readings[1:])
        for start, word in zip(starts, words, strict=True)
        if word.readings[1:]
    )
    width, height = image.size[:: -1 if page.turn % 180 else 1]
    for left, top, right, bottom in page.figures:
        below = (at for at, word in zip(starts, words, strict=True) if word.box[1] > top)
        at = next(below, len(text))
        shown = Picture(box=(left / width, top / height, right / width, bottom / height))
        blocks.append(Block("figure", at, at, picture=shown))
    return PageReading(
        text,
        [line_of([one for word in line for one in _boxed(seen[word.box])]) for line in lines],
        page.turn,
        [one for word in words if word.is_sure for one in word.readings[0][0].split()],
        tuple(sorted(blocks, key=lambda block: block.start)),
        tuple(furniture),
        Sight(text, choices),
    )


def _spelt(row: Line) -> str:
    return " ".join(word.text for word in row)


def _rows(pieces: Sequence[Line]) -> list[Line]:
    """The pieces that stand side by side are joined, and the rows run down the page."""
    height = median([word.height for piece in pieces for word in piece] or [0])
    capitals = [x for x in pieces if _is_drop_capital(x, height)]
    rows: list[Line] = []
    for piece in sorted((x for x in pieces if x not in capitals), key=lambda x: x[0].box.left):
        first = piece[0]
        before = (row for row in rows if row[-1].box.right < first.box.left + first.height / 2)
        row = min(before, key=lambda row: abs(row[-1].level - first.level), default=None)
        if row and abs(row[-1].level - first.level) < 0.45 * max(first.height, row[-1].height):
            row += piece
        else:
            rows.append(list(piece))
    rows.sort(key=lambda row: median(word.level for word in row))
    for [capital] in capitals:
        at = bisect_left(rows, capital.box.top, key=lambda row: row[0].level)
        rows.insert(at, [capital])
    return rows


def _is_drop_capital(piece: Line, height: float) -> bool:
    [first, *others] = piece
    is_a_capital = len(first.text) == 1 and first.text.isupper()
    return is_a_capital and not others and first.height > _DROP_CAPITAL * height


def _starts(text: str, lines: Sequence[Line]) -> Iterator[int]:
    """Where each word is in the text that was set out from these lines."""
    done = 0
    for word in (word for line in lines for word in line):
        yield (start := text.index(word.text, done))
        done = start + len(word.text)


def _with_notes(
    body: str, lines: list[Line], notes: Iterator[list[Line]]
) -> tuple[str, list[Line], list[Block]]:
    """Each marginal note follows the paragraph that it stands beside."""
    paragraphs = re.split(r"(?<=\n)\n", body)
    parts: list[tuple[float, str, list[Line]]] = []
    for number, paragraph in enumerate(paragraphs):
        count = paragraph.count("\n")
        parts.append((number, paragraph, lines[:count]))
        lines = lines[count:]
    levels = [(row[0].level, number) for number, _, rows in parts for row in rows]
    for rows in sorted(notes, key=lambda rows: rows[0][0].level):
        _, beside = min((abs(level - rows[0][0].level), place) for level, place in levels)
        words = "".join(f"{_spelt(row)}\n" for row in rows)
        parts.append((beside + 0.5, words, rows))
    parts.sort(key=lambda part: part[0])
    blocks, start = [], 0
    for place, words, _ in parts:
        if place % 1:
            blocks.append(Block("note", start, start + len(words) - 1))
        start += len(words) + 1
    return "\n".join(part[1] for part in parts), [row for part in parts for row in part[2]], blocks


def _boxed(word: reader.Word) -> Iterator[BoxedWord]:
    """Words whose spaces were in doubt share their box by their lengths."""
    text, (left, top, right, bottom) = word.readings[0][0], word.box
    for one in re.finditer(r"\S+", text):
        start, end = (round(left + (right - left) * at / len(text)) for at in one.span())
        yield BoxedWord(one[0], Box(start, top, end, bottom))
