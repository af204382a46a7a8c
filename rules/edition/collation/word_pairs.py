"""Pair each word of one text with the same word in the other, however it is spelt or misread."""

import re
from collections.abc import Iterator
from functools import cache

from ocr_fix.languages import Language
from rules.edition.collation.shared_runs import Link, gaps, moved_passages, shared_runs
from rules.edition.collation.transcript import Span, Transcript, letters_of, rough
from rules.edition.collation.variant_kinds import Form, Judge

_SHAPES = ((1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (1, 4), (4, 1))
"""How many words of each text may be one word, split or run together."""
_REACH = 3
"""How many words are passed over, in search of the next pair."""
_LONGEST_COINCIDENCE = 7
_LONGEST_SHIFT = 15
_FULL_PAUSE = 3
_WHOLE_WORD = re.compile(r"(?<!\S)\d+(?![\w'’^])|[^\W\d]+['’]?")
_STOP = re.compile(r"[.!?;:]")


class Side:
    """One of the two texts, by the numbers of its words."""

    def __init__(self, transcript: Transcript, language: Language) -> None:
        self.transcript = transcript
        self.words = transcript.words(language)
        self.keys = [rough(word.modern) for word in self.words]

    def span(self, first: int, last: int) -> Span:
        """From a word up to another. With no words, the place before the first."""
        if first == last:
            at = self.words[first].start if first < len(self.words) else len(self.transcript.text)
            return at, at
        return self.words[first].start, self.words[last - 1].end

    def space_before(self, word: int) -> Span:
        """What lies between a word and the one before it."""
        return self.words[word - 1].end if word else 0, self.span(word, word)[0]

    def marks_before(self, word: int) -> str:
        start, end = self.space_before(word)
        return self.transcript.text[start:end]

    def pause_before(self, word: int) -> int:
        """How fit a place it is for a passage to start or end."""
        if word in (0, len(self.words)):
            return 2 * _FULL_PAUSE
        marks = self.marks_before(word)
        return _FULL_PAUSE * ((marks.count("\n") > 1) + bool(_STOP.search(marks))) + ("," in marks)

    def form(self, first: int, last: int) -> Form:
        words, span = self.words[first:last], self.span(first, last)
        return Form(
            self.transcript.read(span),
            "".join(word.letters for word in words),
            "".join(word.modern for word in words),
            letters_of(self.transcript.as_scanned(span)),
            self.transcript.text[span[1] : span[1] + 1] in ("'", "’"),
        )


class Linker:
    def __init__(self, ours: Side, theirs: Side, judge: Judge) -> None:
        self._ours, self._theirs, self._judge = ours, theirs, judge
        self._our_form, self._their_form = cache(ours.form), cache(theirs.form)

    def links(self, within: Link) -> list[Link]:
        """A link for each word that both texts have in this stretch, in order."""
        runs = shared_runs(self._ours.keys, self._theirs.keys, within)
        links: list[Link] = []
        for gap, run in zip(gaps(runs, within), [*runs, Link(0, 0, 0, 0)], strict=True):
            links += self._alike_in(gap)
            pairs = zip(range(*run[:2]), range(*run[2:]), strict=True)
            links += filter(self._is_one_word, (Link(i, i + 1, j, j + 1) for i, j in pairs))
        links = self._extended(_without_coincidences(links, within), within)
        links = _at_pauses(self._ours, links, within)
        turned = _at_pauses(self._theirs, [link.turned for link in links], within.turned)
        return [link.turned for link in turned]

    def moves(self, unmatched: list[Link]) -> list[Link]:
        """The passages that stand elsewhere in the other text, each from stop to stop."""
        found = moved_passages(self._ours.keys, self._theirs.keys, unmatched)
        ours = {at for gap in unmatched for at in range(*gap[:2])}
        theirs = {at for gap in unmatched for at in range(*gap[2:])}
        ours -= {at for move in found for at in range(*move[:2])}
        theirs -= {at for move in found for at in range(*move[2:])}
        widened = []
        for i, end, j, other_end in found:
            while i - 1 in ours and j - 1 in theirs and self._is_pair(i - 1, j - 1):
                i, j = i - 1, j - 1
            while end in ours and other_end in theirs and self._is_pair(end, other_end):
                end, other_end = end + 1, other_end + 1
            here = _to_pauses(self._ours, i, end, ours)
            widened.append(Link(*here, *_to_pauses(self._theirs, j, other_end, theirs)))
        return widened

    def _extended(self, links: list[Link], within: Link) -> list[Link]:
        """A word that a coincidence had taken may belong next to a link."""
        found: list[Link] = []
        for gap, link in zip(gaps(links, within), [*links, None], strict=True):
            i, end, j, other_end = gap
            if found:
                while i < end and j < other_end and self._is_pair(i, j):
                    found.append(Link(i, i + 1, j, j + 1))
                    i, j = i + 1, j + 1
            last = []
            while link and i < end and j < other_end and self._is_pair(end - 1, other_end - 1):
                last.append(Link(end - 1, end, other_end - 1, other_end))
                end, other_end = end - 1, other_end - 1
            found += [*last[::-1], *filter(None, [link])]
        return found

    def _is_pair(self, word: int, other_word: int) -> bool:
        return self._is_one_word(Link(word, word + 1, other_word, other_word + 1))

    def _is_one_word(self, link: Link) -> bool:
        ours, theirs = self._ours.words[link.start], self._theirs.words[link.other_start]
        if link.sizes == (1, 1) and ours.letters == theirs.letters:
            return True
        forms = self._our_form(*link[:2]), self._their_form(*link[2:])
        kind = self._judge.kind(*forms)
        if kind == "misreading" and link.sizes != (1, 1):
            # A word that one text adds is no part of a slip in its neighbour.
            pieces = [form.written for form, n in zip(forms, link.sizes, strict=True) if n > 1]
            whole = [word for piece in pieces for word in _WHOLE_WORD.findall(piece)]
            is_telling = any(self._judge.senses(word, "") for word in whole)
            return abs(len(forms[0].letters) - len(forms[1].letters)) < 2 and not is_telling
        return kind != "substantive"

    def _alike_in(self, gap: Link) -> list[Link]:
        """Pair words from the start of a gap for as long as they are alike, then from its end."""
        first: list[Link] = []
        while link := next(filter(self._is_one_word, _from_start(gap)), None):
            first.append(link)
            gap = Link(link.end, gap.end, link.other_end, gap.other_end)
        last: list[Link] = []
        while link := next(filter(self._is_one_word, _from_end(gap)), None):
            last.append(link)
            gap = Link(gap.start, link.start, gap.other_start, link.other_start)
        return first + last[::-1]


def _at_pauses(side: Side, links: list[Link], within: Link) -> list[Link]:
    """Where a passage that only this side has could start at several words, let it be at a stop."""
    for number, gap in enumerate(gaps(links, within)):
        size = gap.sizes[0]
        if gap.sizes[1] or size < 3:
            continue
        shifts = [0]
        for steps in (range(-1, -_LONGEST_SHIFT, -1), range(_LONGEST_SHIFT)):
            for step in steps:
                word, other = gap.start + step, gap.other_start + step
                own = word if step < 0 else word + size
                at = max(number + step, 0)
                if links[at : at + 1] != [Link(own, own + 1, other, other + 1)]:
                    break
                if side.words[word].modern != side.words[word + size].modern:
                    break
                shifts.append(step if step < 0 else step + 1)
        shift = max(
            shifts, key=lambda n: side.pause_before(gap.start + n) + side.pause_before(gap.end + n)
        )
        for at in range(number + min(shift, 0), number + max(shift, 0)):
            start = links[at].start + (size if shift < 0 else -size)
            links[at] = links[at]._replace(start=start, end=start + 1)
    return links


def _to_pauses(side: Side, start: int, end: int, free: set[int]) -> Span:
    """Take in the few free words that lie between a passage and a stop."""
    first, last = start, end
    while (
        side.pause_before(first) < _FULL_PAUSE and first - 1 in free and start - first < _REACH * 2
    ):
        first -= 1
    while side.pause_before(last) < _FULL_PAUSE and last in free and last - end < _REACH * 2:
        last += 1
    start = first if side.pause_before(first) >= _FULL_PAUSE else start
    end = last if side.pause_before(last) >= _FULL_PAUSE else end
    free.difference_update(range(start, end))
    return start, end


def _from_start(gap: Link) -> Iterator[Link]:
    for i, j, size, other_size in _trials(*(min(size, 8) for size in gap.sizes)):
        start, other = gap.start + i, gap.other_start + j
        yield Link(start, start + size, other, other + other_size)


def _from_end(gap: Link) -> Iterator[Link]:
    for i, j, size, other_size in _trials(*(min(size, 8) for size in gap.sizes)):
        end, other = gap.end - i, gap.other_end - j
        yield Link(end - size, end, other - other_size, other)


@cache
def _trials(ours: int, theirs: int) -> list[tuple[int, int, int, int]]:
    """How many words to pass over in each text, and how many to pair; the nearest first."""
    return [
        (i, passed - i, size, other_size)
        for passed in range(_REACH + 1)
        for size, other_size in _SHAPES
        for i in range(passed + 1)
        if i + size <= ours and passed - i + other_size <= theirs
    ]


def _without_coincidences(links: list[Link], within: Link) -> list[Link]:
    """Drop the few words that two different passages happen to share."""
    runs: list[list[Link]] = []
    for link in links:
        if not runs or (runs[-1][-1].end, runs[-1][-1].other_end) != (link.start, link.other_start):
            runs.append([])
        runs[-1].append(link)
    kept = [[Link(within.start, within.start, within.other_start, within.other_start)]]
    for run in [*runs, [Link(within.end, within.end, within.other_end, within.other_end)]]:
        while len(kept) > 1 and len(kept[-1]) <= _LONGEST_COINCIDENCE:
            before, after = _distance(kept[-2][-1], kept[-1][0]), _distance(kept[-1][-1], run[0])
            if not _is_coincidence(len(kept[-1]), *sorted((before, after))):
                break
            kept.pop()
        kept.append(run)
    return [link for run in kept[1:-1] for link in run]


def _is_coincidence(size: int, nearer: int, further: int) -> bool:
    """Of a run of words, by how far it is from the next on each side, or from the texts' ends."""
    if not nearer:
        return further > 30 * size
    return nearer > 2 * size or (nearer >= size and further >= 12 * size)


def _distance(left: Link, right: Link) -> int:
    return max(right.start - left.end, right.other_start - left.other_end)
