"""Put the words of a page in reading order, from where they stand."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from statistics import median
from typing import NamedTuple

from rapidfuzz import fuzz

from ocr_fix.formats.scans import Box, BoxedLine, BoxedWord, line_of
from ocr_fix.formats.table_gaps import set_out

FEWEST_ROWS = 3
"""Of prose on both sides of a gutter, for a page to have columns."""
_ALIKE = 60
"""Out of 100. Two engines' readings of one line are at least so near each other."""


class Word(NamedTuple):
    """`box` is on the page turned upright. A hidden word is OCR, laid under or over a scan."""

    text: str
    box: Box
    is_hidden: bool = False
    is_joined: bool = False
    """It is the rest of the word before it, at another height."""
    is_mark: bool = False
    """It is the raised number that opens a note."""

    @property
    def height(self) -> float:
        return self.box.bottom - self.box.top

    @property
    def level(self) -> float:
        return (self.box.top + self.box.bottom) / 2


Line = list[Word]


def text_of(lines: Sequence[Line]) -> str:
    """With a blank line where a gap or an indent starts a paragraph."""
    return "".join(map(_paragraphs, _columns(list(lines))))


def in_reading_order(lines: Sequence[Line]) -> list[Line]:
    """As `text_of` has them."""
    return [line for column in _columns(list(lines)) for line in column]


def boxed(lines: Sequence[Line]) -> list[BoxedLine]:
    ordered = in_reading_order(lines)
    return [line_of([BoxedWord(word.text, word.box) for word in line]) for line in ordered]


def single_layer(lines: Sequence[Line]) -> list[Line]:
    """Without the words that repeat, in the same place, words that come before them."""
    height = median([word.height for line in lines for word in line] or [0]) or 1
    bands: defaultdict[int, list[Word]] = defaultdict(list)
    kept = []
    for run in (run for line in lines for run in _forward_runs(line)):
        band = round(run[0].level / height)
        near = (word for n in range(band - 1, band + 2) for word in bands[n])
        under = [word for word in near if any(_overlap(word, other) for other in run)]
        under.sort(key=lambda word: word.box.left)
        if fuzz.ratio(_joined(run), _joined(under)) < _ALIKE:
            kept += run
            for word in run:
                bands[round(word.level / height)].append(word)
    first = set(map(id, kept))
    return [words for line in lines if (words := [word for word in line if id(word) in first])]


def _forward_runs(line: Line) -> Iterator[Line]:
    """A line, cut wherever it goes back over itself."""
    start = 0
    for n, (before, word) in enumerate(pairwise(line), 1):
        if word.box.left < (before.box.left + before.box.right) / 2:
            yield line[start:n]
            start = n
    yield line[start:]


def _overlap(a: Word, b: Word) -> bool:
    is_level = abs(a.level - b.level) < min(a.height, b.height) / 2
    return is_level and a.box.left < b.box.right and b.box.left < a.box.right


def _joined(line: Line) -> str:
    return " ".join(word.text for word in line)


def _columns(lines: list[Line], depth: int = 0) -> list[list[Line]]:
    """What is above two columns, the left, the right, and what is below."""
    rows = _rows(lines)
    found = _best_gutter(rows) if depth < 20 else None
    if not found:
        return [lines] if lines else []
    gutter, run = found
    row_of = {id(word): n for n, row in enumerate(rows) for word in row}

    def side(word: Word) -> int:
        n = row_of[id(word)]
        return 0 if n < run.start else 3 if n >= run.stop else 1 + (word.box.left >= gutter)

    parts: list[list[Line]] = [[], [], [], []]
    for line in lines:
        for n, words in groupby(line, side):
            parts[n].append(list(words))
    return [column for part in parts for column in _columns(part, depth + 1)]


def _rows(lines: list[Line]) -> list[Line]:
    """The words that stand side by side, from the top of the page down."""
    rows: list[Line] = []
    for line in sorted(lines, key=lambda line: line[0].level):
        if not rows or line[0].level - rows[-1][0].level > 0.7 * line[0].height:
            rows.append([])
        rows[-1] += line
    return [sorted(row, key=lambda word: word.box.left) for row in rows]


def _best_gutter(rows: list[Line]) -> tuple[float, range] | None:
    """The upright strip of white with most rows of prose on both sides. A table has none."""
    pairs = [pair for row in rows for pair in pairwise(row)]
    if not pairs:
        return None
    height = median(word.height for word, _ in pairs) or 1
    least = max(0.7 * height, 1.5 * median(b.box.left - a.box.right for a, b in pairs))
    edges = Counter(
        round((b.box.left - least / 2) / height * 4) * height / 4
        for a, b in pairs
        if b.box.left - a.box.right >= least
    )
    drops = [below[0].level - above[0].level for above, below in pairwise(rows)]
    # A band of white right across the page ends its columns.
    widest = max(1.8 * median(drops or [0]), 2 * height)
    bands = [0, *accumulate(drop > widest for drop in drops)]
    best, found = FEWEST_ROWS - 1, None
    for gutter, _ in edges.most_common(10):
        sides = [_sides(row, gutter, least) for row in rows]
        kinds = [(side is not None, band) for side, band in zip(sides, bands, strict=True)]
        for (is_clear, _), group in groupby(range(len(rows)), kinds.__getitem__):
            run = list(group)
            halves = [pair for n in run if (pair := sides[n]) and all(pair)]
            prose = sum(all(map(_is_prose, pair)) for pair in halves)
            if is_clear and prose > best and 2 * prose >= len(halves):
                best, found = prose, (gutter, _without_margins(run, sides))
    return found


def _sides(row: Line, gutter: float, least: float) -> tuple[Line, Line] | None:
    """The words on each side of a gutter; None if the row runs across it."""
    left = [word for word in row if word.box.left < gutter]
    right = row[len(left) :]
    if left and right:
        return (left, right) if right[0].box.left - left[-1].box.right >= least else None
    return None if left and left[-1].box.right > gutter + least / 2 else (left, right)


def _is_prose(words: Line) -> bool:
    return len(words) >= 3 and sum(map(str.isalpha, _joined(words))) >= 12


def _without_margins(run: list[int], sides: list[tuple[Line, Line] | None]) -> range:
    """A running head or a page number belongs to the page, and to neither column."""
    first, last = run[0], run[-1]
    levels = [next(word.level for half in sides[n] or () for word in half) for n in run]
    drops = [below - above for above, below in pairwise(levels)]
    first += first == 0 and drops[0] > 1.3 * median(drops)
    last -= last == len(sides) - 1 and drops[-1] > 1.3 * median(drops)
    return range(first, last + 1)


def _paragraphs(lines: list[Line]) -> str:
    starts = {n for n, line in enumerate(lines) if n and line[0].is_mark}
    boxes = [line[line[0].is_mark and len(line) > 1].box for line in lines]
    drops = [below.bottom - above.bottom for above, below in pairwise(boxes)]
    leading = median(drops) if len(lines) >= 3 else 0
    lefts = [line[0].box.left for line in lines]
    for n, drop in enumerate(drops, 1):
        is_indented = lefts[n] - max([lefts[n - 1], *lefts[n + 1 : n + 2]]) > leading / 2
        if leading > 0 and (drop > 1.5 * leading or is_indented):
            starts.add(n)
    return set_out([[BoxedWord(word.text, word.box) for word in line] for line in lines], starts)
