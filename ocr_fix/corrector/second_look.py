"""Lay what our reader saw over a text, word by word. The text may be a library's own reading."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from operator import attrgetter

from rapidfuzz import fuzz
from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.chunks import HYPHENS
from ocr_fix.corrector.sightings import Sighting, combined, letters_of
from ocr_fix.sights import Sight, saying
from ocr_fix.stretches import Bounds, blanked

_MOST_WORDS = 6
_SHORT_LINE, _LONGEST_STRAY = 15, 70
_FOUND, _ALIKE, _FOUND_NEAR = 60, 65, 75
"""Out of 100, as `fuzz` rates two texts."""
_RUN, _LINE = re.compile(r"\S+"), re.compile(r"\S(?:[^\n\f]*\S)?")
_SAYS = re.compile(r"[^\W_]|[&♠-♧]")
_FOLDED = str.maketrans("ſ’¬", "s'-")
_Line = list[Sighting]


def sightings_of(text: str, sights: Iterable[Sight]) -> list[Sighting]:
    """In order, and never overlapping."""
    found: list[Sighting] = []
    for sight in sorted(sights, key=attrgetter("start")):
        page = text[sight.start : sight.end]
        is_own = sight.is_source and page.startswith(sight.text)
        if not (found and sight.start < found[-1].end):
            found += [x.moved(sight.start) for x in (_own(sight) if is_own else _on(page, sight))]
    return found


def _own(sight: Sight) -> Iterator[Sighting]:
    choices, done = {choice.start: choice for choice in sight.choices}, 0
    for run in _RUN.finditer(sight.text):
        start, end, others = choices.get(run.start(), (*run.span(), ()))
        if start >= done:
            yield Sighting(start, done := end, ((sight.text[start:end], 0.0), *others))


def _on(page: str, sight: Sight) -> list[Sighting]:
    """On another reading of the same page."""
    if len(page) > 4 * len(sight.text) + 2000:  # a book, beside the picture of its cover
        return []
    strays = list(_stray_lines(page, sight.text))
    rest = blanked(page, strays)
    rows = groupby(_own(sight), lambda word: sight.text.count("\n", 0, word.start))
    placed, unplaced = _placed(_folded(rest), [list(row) for _, row in rows])
    found = list(_word_by_word(rest, [word for _, line in placed for word in line]))
    if 2 * len(found) > len(page.split()):
        found += _in_place_of(page, strays, unplaced)
    ordered = sorted(found)
    return [b for a, b in zip([None, *ordered], ordered, strict=False) if not a or a.end <= b.start]


def _folded(text: str) -> str:
    """On one line, and as long as the text."""
    lower = text.lower()
    return re.sub(r"\s", " ", (lower if len(lower) == len(text) else text).translate(_FOLDED))


def _stray_lines(page: str, seen: str) -> Iterator[Bounds]:
    """Those that are nowhere in what was seen: dirt, or a line that was ruined."""
    words, letters = set(saying(seen)), letters_of(seen)
    for line in _LINE.finditer(page):
        own = letters_of(line[0])
        if len(line[0]) >= _LONGEST_STRAY or (own and words.issuperset(saying(line[0]))):
            continue
        if len(own) < 5 or fuzz.partial_ratio(own, letters) < _FOUND_NEAR + 10 * (
            len(own) < _SHORT_LINE
        ):
            yield Bounds(*line.span())


def _spelt(line: _Line) -> str:
    return " ".join(word.readings[0][0] for word in line)


def _placed(
    page: str, lines: list[_Line]
) -> tuple[list[tuple[int, _Line]], list[tuple[int, _Line]]]:
    """The lines that the page has, in its order, and the rest. Each comes with its offset.

    The rest are never added to a text, since its makers may have left them out on purpose.
    """
    places = [at for run in _RUN.finditer(page) for at in range(run.start(), run.end() + 1)]
    other, places = " ".join(page.split()), [*places, len(page)]
    placed, unplaced, done = [], [], 0
    for line in lines:
        wanted = _folded(_spelt(line))
        # A line is looked for first after the last, since a short one may be anywhere.
        shift, near = done, other[done : done + 2 * len(wanted) + 10]
        at = fuzz.partial_ratio_alignment(wanted, near, score_cutoff=_FOUND_NEAR)
        if not at or len(near) < len(wanted) - 3:
            shift, at = 0, fuzz.partial_ratio_alignment(wanted, other, score_cutoff=_FOUND)
        if at and (len(wanted) > _SHORT_LINE or abs(shift + at.dest_start - done) < 8):
            placed.append((places[shift + at.dest_start], line))
            done = shift + at.dest_end
        else:
            unplaced.append((places[done], line))
    return sorted(placed), unplaced


def _in_place_of(
    page: str, strays: list[Bounds], lines: list[tuple[int, _Line]]
) -> Iterator[Sighting]:
    """For each stray line, what was seen there: often a running head, and otherwise nothing."""
    rest, theirs = blanked(page, strays), {stray: _Line() for stray in strays}
    for at, line in lines:
        near = [x for x in strays if len(rest[min(at, x.start) : max(at, x.start)].strip()) < 8]
        likeness = {
            x: fuzz.ratio(_folded(page[x.start : x.end]), _folded(_spelt(line))) for x in near
        }
        if near:
            theirs[max(near, key=likeness.__getitem__)] += line
    for (start, end), line in theirs.items():
        readings = combined([word.readings for word in line]) if line else (("", 0.0),)
        yield Sighting(start, end, readings, is_own=False)


def _word_by_word(page: str, seen: list[Sighting]) -> Iterator[Sighting]:
    runs = [Bounds(*run.span()) for run in _RUN.finditer(page) if _SAYS.search(run[0])]
    seen = [word for word in seen if _SAYS.search(word.readings[0][0])]
    words, best = [page[start:end] for start, end in runs], [x.readings[0][0] for x in seen]
    pairs: list[tuple[range, range]] = []
    for theirs, ours in _matched(words, best):
        # A word whose hyphen was misread is weighed whole.
        is_after = pairs and theirs and ours and all(pairs[-1])
        if is_after and best[ours[0] - 1][-1] == "-" and words[theirs[0] - 1][-1] not in HYPHENS:
            first = pairs.pop()
            theirs, ours = range(first[0].start, theirs.stop), range(first[1].start, ours.stop)
        pairs.append((theirs, ours))
    likeness = [
        fuzz.ratio(
            letters_of("".join(words[a.start : a.stop])),
            letters_of("".join(best[b.start : b.stop])),
        )
        for a, b in pairs
    ]
    for (theirs, ours), before, own, after in zip(
        pairs, [0, *likeness], likeness, [*likeness[1:], 0], strict=False
    ):
        # Unlike words stand for each other only between neighbours that do.
        is_the_same = own == 100 or sorted([before, own, after])[1] > _ALIKE
        if is_the_same and theirs and ours and max(len(theirs), len(ours)) <= _MOST_WORDS:
            readings = combined([one.readings for one in seen[ours.start : ours.stop]])
            yield Sighting(runs[theirs[0]].start, runs[theirs[-1]].end, readings, is_own=False)


def _matched(first: Sequence[str], second: Sequence[str]) -> Iterator[tuple[range, range]]:
    """The shortest runs of two lists of words that stand for each other.

    >>> [*_matched(["les", "car", "tes"], ["Les", "caries"])]
    [(range(0, 1), range(0, 1)), (range(1, 3), range(1, 2))]
    """
    # Each space is made wide, so that spaces are matched sooner than letters.
    ends = [
        {
            end - back: n
            for n, end in enumerate(accumulate(len(x) + 3 for x in words), 1)
            for back in (1, 2, 3)
        }
        for words in (first, second)
    ]
    cuts = [(0, 0)]
    for block in Levenshtein.opcodes(*(_folded("   ".join(words)) for words in (first, second))):
        shift = block.dest_start - block.src_start
        for at in range(block.src_start, block.src_end) if block.tag == "equal" else ():
            cut = ends[0].get(at, 0), ends[1].get(at + shift, 0)
            if cut[0] > cuts[-1][0] and cut[1] > cuts[-1][1]:
                cuts.append(cut)
    for (a, b), (c, d) in pairwise([*cuts, (len(first), len(second))]):
        yield range(a, c), range(b, d)
