"""The differences between two printings of a text, each with its kind."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from ocr_fix.languages import AUTO
from ocr_fix.languages.detection import meant
from rules.edition.collation.shared_runs import Link, gaps
from rules.edition.collation.transcript import Span, Transcript, cover
from rules.edition.collation.variant_kinds import Judge, Kind
from rules.edition.collation.word_pairs import Linker, Side

Change = Literal["changed", "added", "dropped", "moved"]

PASSAGE = 8
"""So many words make a passage."""
_SAME_MARKS = str.maketrans("’‘“”–", "''\"\"—")
_DIRT = re.compile(r"[|•■^~\\{}<>¦]")
_STRAY_LINES = 4


@dataclass(frozen=True, slots=True)
class Variant:
    """One difference: a `span` of the first text, and the `other` text's span in its place.

    An empty span marks where the words would stand. `touches` has "number" and "negation" if
    these differ. A passage `is_beyond` a text that starts after it or stops before it.
    """

    span: Span
    other: Span
    kind: Kind
    change: Change = "changed"
    touches: tuple[str, ...] = ()
    is_passage: bool = False
    is_beyond: bool = False


def compare(first: Transcript, other: Transcript, language: str = AUTO) -> "Comparison":
    """Collate two texts.

    >>> first, other = Transcript("Il mettoit deux jetons."), Transcript("Il mettait trois jctons.")
    >>> for v in compare(first, other).variants:
    ...     print(v.kind, first.read(v.span), other.read(v.other), v.touches)
    accidental mettoit mettait ()
    substantive deux trois ('number',)
    misreading jetons jctons ()
    """
    return Comparison(first, other, language)


class Comparison:
    """`variants` are in the order of the first text. A moved passage is followed by its own."""

    def __init__(self, first: Transcript, other: Transcript, code: str) -> None:
        self.first, self.other = first, other
        language = meant(code, f"{first.text[:100_000]} {other.text[:100_000]}")
        self._ours, self._theirs = ours, theirs = Side(first, language), Side(other, language)
        attested = {word.letters for word in ours.words} & {word.letters for word in theirs.words}
        self.judge = Judge(language, attested)
        linker = Linker(ours, theirs, self.judge)
        self._whole = Link(0, len(ours.words), 0, len(theirs.words))
        self._links = linker.links(self._whole)
        moves = linker.moves([gap for gap in gaps(self._links, self._whole) if any(gap.sizes)])
        self._moved = sorted(move[:2] for move in moves), sorted(move[2:] for move in moves)
        variants = list(self._variants(self._links, self._whole))
        self._moved = [], []
        for move in moves:
            inner = linker.links(move)
            variants.append(Variant(*self._spans(move), "substantive", "moved", is_passage=True))
            variants += self._variants(inner, move)
            self._links.extend(inner)
        self._links.sort()
        self.variants = sorted(
            self._merged(variants), key=lambda v: (v.span[0], v.span[1] > v.span[0], -v.span[1])
        )
        self._starts = [ours.words[link.start].start for link in self._links]
        self._ends = [ours.words[link.end - 1].end for link in self._links]

    @property
    def share(self) -> float:
        """How much of the shorter text the other has too, from 0 to 1."""
        return min(len(self._links) / (min(self._whole.sizes) or 1), 1)

    def counterpart(self, span: Span) -> Span | None:
        """What the other text has for a span: from the first to the last word that both have.

        The punctuation after them, or the place between two words, is carried across too.
        """
        first, last = bisect_right(self._ends, span[0]), bisect_left(self._starts, span[1])
        if links := self._links[first:last]:
            words = min(x.other_start for x in links), max(x.other_end for x in links)
            start, end = self._theirs.span(*words)
            has_marks = span[1] == self._ours.space_before(links[-1].end)[1] > self._ends[last - 1]
            return start, self._theirs.space_before(words[1])[1] if has_marks else end
        if 0 < first < len(self._links) and self._links[first - 1].end == self._links[first].start:
            start, end = self._theirs.space_before(self._links[first].other_start)
            return start if span[0] < span[1] else end, end
        return None

    def in_place_of(self, span: Span) -> str:
        """The other text's words for a span, whether they are the same or not."""
        return self.other.read(self.place_of(span) or (0, 0))

    def place_of(self, span: Span) -> Span | None:
        spans = [found] if (found := self.counterpart(span)) else []
        at = bisect_right(self._replacements, span[0], key=lambda variant: variant.span[1])
        while at < len(self._replacements) and self._replacements[at].span[0] < span[1]:
            spans.append(self._replacements[at].other)
            at += 1
        return cover(spans) if spans else None

    @cached_property
    def _replacements(self) -> list[Variant]:
        return [v for v in self.variants if v.kind == "substantive" and v.change == "changed"]

    def _spans(self, link: Link) -> tuple[Span, Span]:
        return self._ours.span(*link[:2]), self._theirs.span(*link[2:])

    def _variants(self, links: list[Link], within: Link) -> Iterator[Variant]:
        between = gaps(links, within)
        for link, gap in zip([None, *links], between, strict=True):
            is_inside = within is self._whole or gap is not between[-1]
            marks = self._marks_before(gap.start, gap.other_start) if is_inside else None
            if any(gap.sizes) and not all(gap.sizes):
                marks = None  # they go with the words that one text lacks
            if link:
                yield from self._in_word(link, marks)
            elif marks and within is self._whole and not any(gap.sizes):
                yield marks
            if any(gap.sizes):
                for rest in self._less_moved(gap):
                    yield from map(self._in_gap, self._parted_at_edge(rest))
            is_replaced = all(gap.sizes) and max(gap.sizes) < PASSAGE and is_inside
            if is_replaced and (marks := self._marks_before(gap.end, gap.other_end)):
                yield marks

    def _merged(self, variants: list[Variant]) -> list[Variant]:
        """Words that were scanned as one make one misreading."""
        merged: list[Variant] = []
        for this in variants:
            if merged and (last := merged[-1]).kind == this.kind == "misreading":
                pairs = (self.first, last.span, this.span), (self.other, last.other, this.other)
                if all(x[1] <= y[0] for _, x, y in pairs) and any(
                    text.scanned_span(x)[1] > text.scanned_span(y)[0] for text, x, y in pairs
                ):
                    spans = (last.span[0], this.span[1]), (last.other[0], this.other[1])
                    merged[-1] = Variant(*spans, "misreading")
                    continue
            merged.append(this)
        return merged

    def _marks_before(self, word: int, other_word: int) -> Variant | None:
        ours, theirs = self._ours.marks_before(word), self._theirs.marks_before(other_word)
        if ours == theirs or (ours := _marks(ours)) == (theirs := _marks(theirs)):
            return None
        is_dirt = _DIRT.sub("", ours) == _DIRT.sub("", theirs)
        spans = self._ours.space_before(word), self._theirs.space_before(other_word)
        return Variant(*spans, "misreading" if is_dirt else "accidental")

    def _in_word(self, link: Link, marks: Variant | None) -> Iterator[Variant]:
        """A word's punctuation is shown with the word, unless they differ in two kinds of way."""
        span, other = self._spans(link)
        kind: Kind | None = None
        if _plain(self.first.as_scanned(span)) != _plain(self.other.as_scanned(other)):
            kind = "misreading"
            if _plain(self.first.read(span)) != _plain(self.other.read(other)):
                kind = self.judge.kind(self._ours.form(*link[:2]), self._theirs.form(*link[2:]))
        if marks and kind in (None, marks.kind):
            yield Variant((span[0], marks.span[1]), (other[0], marks.other[1]), marks.kind)
            return
        if kind:
            yield Variant(span, other, kind)
        if marks:
            yield marks

    def _less_moved(self, gap: Link) -> Iterator[Link]:
        ours = _outside(gap.start, gap.end, self._moved[0])
        theirs = _outside(gap.other_start, gap.other_end, self._moved[1])
        if len(ours) == len(theirs) == 1:
            yield Link(*ours[0], *theirs[0])
            return
        yield from (Link(*words, gap.other_start, gap.other_start) for words in ours)
        yield from (Link(gap.end, gap.end, *words) for words in theirs)

    def _parted_at_edge(self, gap: Link) -> list[Link]:
        """Where one text stops short, tell its last words from the rest of the other."""
        if not all(gap.sizes) or not self._is_beyond(gap):
            return [gap]
        is_turned = gap.sizes[0] < gap.sizes[1]
        long, short = (self._theirs, self._ours) if is_turned else (self._ours, self._theirs)
        start, end, first, last = gap.turned if is_turned else gap
        reach = range(1, 2 * (last - first) + 2)
        if not first:
            cut = max((end - size for size in reach), key=long.pause_before)
            parts = [Link(start, cut, first, first), Link(cut, end, first, last)]
        elif last - first == 1 and long.words[start].letters.startswith(short.words[first].letters):
            return [gap]  # it breaks off in the middle of a word
        else:
            cut = max((start + size for size in reach), key=long.pause_before)
            parts = [Link(start, cut, first, last), Link(cut, end, last, last)]
        return [part.turned if is_turned else part for part in parts]

    def _is_beyond(self, gap: Link) -> bool:
        is_turned = gap.sizes[0] < gap.sizes[1]
        long, whole = (gap.turned, self._whole.turned) if is_turned else (gap, self._whole)
        is_at_edge = long.other_start == 0 or long.other_end == whole.other_end
        return is_at_edge and long.sizes[0] >= PASSAGE * max(long.sizes[1], 1)

    def _in_gap(self, gap: Link) -> Variant:
        span, other = self._spans(gap)
        span, other = _with_elision(self.first.text, span), _with_elision(self.other.text, other)
        change: Change = "changed" if all(gap.sizes) else "dropped" if gap.sizes[0] else "added"
        if change != "changed":
            side, words = (self._ours, gap[:2]) if gap.sizes[0] else (self._theirs, gap[2:])
            if self._is_stray(side, *words):
                return Variant(span, other, "misreading", change)
        is_passage, is_beyond = max(gap.sizes) >= PASSAGE, self._is_beyond(gap)
        touches = self.judge.senses(self.first.read(span), self.other.read(other))
        return Variant(span, other, "substantive", change, touches, is_passage, is_beyond)

    def _is_stray(self, side: Side, first: int, last: int) -> bool:
        """A speck read as a letter, or a running head or signature in the middle of a sentence."""
        if last - first > _STRAY_LINES or not first or last == len(side.words):
            return False
        written = side.transcript.read(side.span(first, last))
        before, after = side.marks_before(first), side.marks_before(last)
        if "\n" in before and "\n" in after:
            is_apart = written.isupper() or min(before.count("\n"), after.count("\n")) > 1
            is_mid_sentence = side.transcript.text[side.words[last].start].islower()
            return is_apart and is_mid_sentence and not written.islower()
        is_alone = len(written) == 1 and written.isalpha() and before[-1:] == after[:1] == " "
        return is_alone and not self.judge.may_stand_alone(written)


def _marks(between: str) -> str:
    return "".join(_plain(between).split())


def _plain(text: str) -> str:
    return text.translate(_SAME_MARKS)


def _with_elision(text: str, span: Span) -> Span:
    start, end = span
    return start, end + (start < end and text[end : end + 1] in ("'", "’"))


def _outside(start: int, end: int, taken: list[Span]) -> list[Span]:
    """The stretches of a range that are left when these spans, in order, are taken out."""
    inside: Iterable[Span] = taken[bisect_left(taken, (start, 0)) : bisect_left(taken, (end, 0))]
    bounds = pairwise([(start, start), *inside, (end, end)])
    return [(left[1], right[0]) for left, right in bounds if left[1] < right[0]]
