"""Find the runs of words that two texts share, in time that grows with their length.

Phrases that each text has only once tie them together. What lies between two ties is short, and
is matched exactly.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from rules.edition.increasing_matches import longest_rising

PHRASE = 4
_WINDOW = 150
_MOST_DEPTH = 6
_MOST_SKIPPED = 60
"""Words between two phrases of a moved passage."""
_FEWEST_MOVED = 6


class Link(NamedTuple):
    """Words `start` to `end` of the first text, and their counterparts in the other."""

    start: int
    end: int
    other_start: int
    other_end: int

    @property
    def sizes(self) -> tuple[int, int]:
        return self.end - self.start, self.other_end - self.other_start

    @property
    def turned(self) -> "Link":
        return Link(self.other_start, self.other_end, self.start, self.end)


def gaps(links: Iterable[Link], within: Link) -> list[Link]:
    """What lies before, between and after the links, even where that is nothing."""
    first = Link(within.start, within.start, within.other_start, within.other_start)
    last = Link(within.end, within.end, within.other_end, within.other_end)
    return [
        Link(left.end, right.start, left.other_end, right.other_start)
        for left, right in pairwise([first, *links, last])
    ]


def shared_runs(a: Sequence[str], b: Sequence[str], within: Link, depth: int = 0) -> list[Link]:
    """Runs of equal words, in the order of both texts."""
    i, end, j, other_end = within
    if not all(within.sizes):
        return []
    if a[i] == b[j]:
        opening = _run_from(a, b, within)
        rest = Link(opening.end, end, opening.other_end, other_end)
        return _joined([opening, *shared_runs(a, b, rest, depth)])
    if max(within.sizes) <= _WINDOW // 3:
        return _exactly(a, b, within)
    ties = _ties(a, b, [range(i, end)], [range(j, other_end)]) if depth < _MOST_DEPTH else []
    if not ties:
        return list(_by_windows(a, b, within))
    runs = _runs(longest_rising(ties))
    found: list[Link] = []
    for gap, run in zip(gaps(runs, within), [*runs, None], strict=True):
        found += [*shared_runs(a, b, gap, depth + 1), *filter(None, [run])]
    return _joined(found)


def moved_passages(a: Sequence[str], b: Sequence[str], unmatched: Sequence[Link]) -> list[Link]:
    """Passages that both texts have among their unmatched words, though not in one place."""
    ours = [range(gap.start, gap.end) for gap in unmatched]
    theirs = [range(gap.other_start, gap.other_end) for gap in unmatched]
    our_gap = {at: number for number, words in enumerate(ours) for at in words}
    their_gap = {at: number for number, words in enumerate(theirs) for at in words}
    chains: list[list[tuple[int, int]]] = []
    for i, j in _ties(a, b, ours, theirs):
        last_i, last_j = chains[-1][-1] if chains else (i, j)
        follows = last_j < j and max(i - last_i, j - last_j) <= _MOST_SKIPPED
        if not follows or (our_gap[i], their_gap[j]) != (our_gap[last_i], their_gap[last_j]):
            chains.append([])
        chains[-1].append((i, j))
    passages = []
    for chain in sorted(chains, key=len, reverse=True):
        (i, j), (last_i, last_j) = chain[0], chain[-1]
        found = Link(i, last_i + PHRASE, j, last_j + PHRASE)
        here, there = range(found.start, found.end), range(found.other_start, found.other_end)
        is_free = all(at in our_gap for at in here) and all(at in their_gap for at in there)
        if is_free and len(chain) + PHRASE - 1 >= _FEWEST_MOVED:
            passages.append(found)
            for at in here:
                del our_gap[at]
            for at in there:
                del their_gap[at]
    return sorted(passages)


def _ties(
    a: Sequence[str], b: Sequence[str], ours: Iterable[range], theirs: Iterable[range]
) -> list[tuple[int, int]]:
    there = _lone_phrases(b, theirs)
    return [(at, there[phrase]) for phrase, at in _lone_phrases(a, ours).items() if phrase in there]


def _lone_phrases(words: Sequence[str], stretches: Iterable[range]) -> dict[str, int]:
    starts = [at for stretch in stretches for at in range(stretch.start, stretch.stop - PHRASE + 1)]
    phrases = [" ".join(words[at : at + PHRASE]) for at in starts]
    counts = Counter(phrases)
    return {phrase: at for phrase, at in zip(phrases, starts, strict=True) if counts[phrase] == 1}


def _runs(ties: Iterable[tuple[int, int]]) -> list[Link]:
    runs: list[Link] = []
    for i, j in ties:
        if runs and i <= runs[-1].end and i - j == runs[-1].end - runs[-1].other_end:
            runs[-1] = Link(runs[-1].start, i + PHRASE, runs[-1].other_start, j + PHRASE)
            continue
        overlap = max(runs[-1].end - i, runs[-1].other_end - j, 0) if runs else 0
        runs.append(Link(i + overlap, i + PHRASE, j + overlap, j + PHRASE))
    return runs


def _run_from(a: Sequence[str], b: Sequence[str], within: Link) -> Link:
    i, end, j, other_end = within
    while i < end and j < other_end and a[i] == b[j]:
        i, j = i + 1, j + 1
    return Link(within.start, i, within.other_start, j)


def _joined(runs: Iterable[Link]) -> list[Link]:
    joined: list[Link] = []
    for run in runs:
        if joined and (joined[-1].end, joined[-1].other_end) == (run.start, run.other_start):
            last = joined.pop()
            run = Link(last.start, run.end, last.other_start, run.other_end)
        joined.append(run)
    return joined


def _exactly(a: Sequence[str], b: Sequence[str], within: Link) -> list[Link]:
    i, end, j, other_end = within
    blocks = SequenceMatcher(None, a[i:end], b[j:other_end], autojunk=False).get_matching_blocks()
    return [Link(i + x, i + x + size, j + y, j + y + size) for x, y, size in blocks if size]


def _by_windows(a: Sequence[str], b: Sequence[str], within: Link) -> Iterator[Link]:
    """For a stretch with nothing to tie it by: it repeats itself, or the two have little alike."""
    i, end, j, other_end = within
    while i < end and j < other_end:
        window = Link(i, min(i + _WINDOW, end), j, min(j + _WINDOW, other_end))
        if min(window.sizes) >= PHRASE and a[i : i + PHRASE] == b[j : j + PHRASE]:
            runs = [_run_from(a, b, Link(i, end, j, other_end))]
        elif nearest := _nearest_phrase(a, b, window):
            runs = [*_exactly(a, b, Link(i, nearest.start, j, nearest.other_start)), nearest]
        else:
            yield from _exactly(a, b, window)
            i, j = window.end, window.other_end
            continue
        yield from runs
        i, j = runs[-1].end, runs[-1].other_end


def _nearest_phrase(a: Sequence[str], b: Sequence[str], window: Link) -> Link | None:
    """In a text that repeats itself, the longest match may be a whole repeat too far."""
    theirs = range(window.other_end - PHRASE, window.other_start - 1, -1)
    there = {tuple(b[j : j + PHRASE]): j for j in theirs}
    phrases = ((i, tuple(a[i : i + PHRASE])) for i in range(window.start, window.end - PHRASE + 1))
    shared = [(i, there[phrase]) for i, phrase in phrases if phrase in there]
    if not shared:
        return None
    i, j = min(shared, key=sum)
    return Link(i, i + PHRASE, j, j + PHRASE)
