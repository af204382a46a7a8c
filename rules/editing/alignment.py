"""Match two readings of the same pages letter by letter, though either may lack whole passages."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from rules.edition.increasing_matches import longest_rising
from rules.edition.spans import strip_accents

_ANCHOR = 12
"""So many letters, from the start of a word, tie two texts if each has them only once."""
_FEWEST_TIES = 5
"""In a row. Fewer may be a stock phrase, met in two unrelated passages."""
_NEAR = 200
_LONGEST_COMPARED = 100_000
_SHORT = 12

_Pair = tuple[int, int]


class Alignment:
    """Where the letters of one text are in another. Spaces, case and accents do not count.

    >>> Alignment("les caries ſont", "Les cartes\\nsont").span(4, 15)
    (4, 15)
    """

    def __init__(self, text: str, other: str) -> None:
        ours, theirs = _Letters(text), _Letters(other)
        self._from, self._to = array("q"), array("q")
        for here, there in _pairs(ours, theirs):
            self._from.append(ours.offsets[here])
            self._to.append(theirs.offsets[there])

    def span(self, start: int, end: int) -> tuple[int, int] | None:
        """From the first to the last of a span's letters that the other text has, if it has any."""
        first, last = bisect_left(self._from, start), bisect_left(self._from, end) - 1
        return (self._to[first], self._to[last] + 1) if first <= last else None

    def count(self, start: int, end: int) -> int:
        """How many of a span's letters have a place in the other text."""
        return bisect_left(self._from, end) - bisect_left(self._from, start)


class _Letters:
    def __init__(self, text: str) -> None:
        # `plain` has taken the dot off İ, the one letter that would grow in small letters.
        bare = strip_accents(text).lower().replace("ſ", "s")
        self.offsets = array("q")
        self.word_starts = []
        for word in re.finditer(r"\S+", bare):
            self.word_starts.append(len(self.offsets))
            self.offsets.extend(range(*word.span()))
        self.text = "".join(bare.split())

    def unique_openings(self) -> dict[str, int]:
        openings = [(self.text[at : at + _ANCHOR], at) for at in self.word_starts]
        counts = Counter(letters for letters, _ in openings)
        return {key: at for key, at in openings if counts[key] == 1 and len(key) == _ANCHOR}


def _pairs(ours: _Letters, theirs: _Letters) -> Iterator[_Pair]:
    a, b = ours.text, theirs.text
    ties = [] if a == b else _ties(ours, theirs)
    for (i, j), (next_i, next_j) in pairwise([(0, 0), *ties, (len(a), len(b))]):
        for here, there in _between(a[i:next_i], b[j:next_j]):
            yield i + here, j + there


def _ties(ours: _Letters, theirs: _Letters) -> list[_Pair]:
    there = theirs.unique_openings()
    shared = [(at, there[key]) for key, at in ours.unique_openings().items() if key in there]
    runs: list[list[_Pair]] = []
    for i, j in longest_rising(shared):
        if not runs or max(i - runs[-1][-1][0], j - runs[-1][-1][1]) > _NEAR:
            runs.append([])
        runs[-1].append((i, j))
    return [tie for run in runs if len(run) >= _FEWEST_TIES for tie in run]


def _between(a: str, b: str) -> list[_Pair]:
    """Two stretches between ties: the same words, or else the same only near their ends."""
    if a == b:
        return [(n, n) for n in range(len(a))]
    longest = max(len(a), len(b))
    if longest <= _SHORT or (longest < _LONGEST_COMPARED and _are_alike(a, b, 0.8)):
        return _letter_by_letter(a, b)
    i, j = _shared_opening(a, b)
    back_i, back_j = _shared_opening(a[i:][::-1], b[j:][::-1])
    end_i, end_j = len(a) - back_i, len(b) - back_j
    pairs = _letter_by_letter(a[:i], b[:j])
    middles = a[i:end_i], b[j:end_j]
    longest = max(map(len, middles))
    if longest <= _SHORT or (longest < _LONGEST_COMPARED and _are_alike(*middles, 0.45)):
        pairs += [(i + x, j + y) for x, y in _letter_by_letter(*middles)]
    return pairs + [(end_i + x, end_j + y) for x, y in _letter_by_letter(a[end_i:], b[end_j:])]


def _are_alike(a: str, b: str, least: float) -> bool:
    return bool(Levenshtein.normalized_similarity(a, b, score_cutoff=least))


def _letter_by_letter(a: str, b: str) -> list[_Pair]:
    return [
        (step.src_start + n, step.dest_start + n)
        for step in Levenshtein.opcodes(a, b)
        if step.tag in ("equal", "replace")
        for n in range(step.src_end - step.src_start)
    ]


def _shared_opening(a: str, b: str) -> _Pair:
    """How far into each the two agree more than they differ."""
    length = min(len(a), len(b), 5 * _NEAR) + _SHORT
    score = best = 0
    reach = (0, 0)
    for step in Levenshtein.opcodes(a[:length], b[:length]):
        size = max(step.src_end - step.src_start, step.dest_end - step.dest_start)
        score += size if step.tag == "equal" else -size
        if score > best:
            best, reach = score, (step.src_end, step.dest_end)
    return reach if best > 3 else (0, 0)
