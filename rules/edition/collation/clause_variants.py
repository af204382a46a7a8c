"""What an edition's other printings have for each of its clauses. Computed, never stored."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any
from weakref import WeakKeyDictionary, proxy

from rules.edition.collation.comparison import Change, Comparison, Variant, compare
from rules.edition.collation.transcript import Span, Transcript, cover, rough_words
from rules.edition.collation.variant_kinds import Kind
from rules.edition.model import Clause, Edition, Gap, Printing, Source
from rules.edition.unclear import SIGN, unclear_in, with_signs

Piece = tuple[str, bool]
"""Some text, and whether it differs."""

_LONGEST_QUOTED = 14
_MOST_AT_EDGE = 300
"""Words shown for a gap at either end, where the printing may go on for a whole book."""
_CLOSING = re.compile(r"(?:[^\S\n]?[.,;:!?»)])+")


@dataclass(frozen=True, kw_only=True)
class ClauseVariant:
    """For `lemma`, which is ``clause.text[start:end]``, the printing has `reading`.

    `scanned` is its raw text there. `before` is the clause's last words before an addition.
    `touches` has any of "number", "negation" and "term".
    """

    clause: str
    siglum: str
    kind: Kind
    change: Change
    start: int
    end: int
    lemma: str
    reading: str
    scanned: str
    before: str
    touches: tuple[str, ...]
    other: Span
    """Where the reading is in the printing's text."""
    ours: str
    """All that the base text has in its place, as it is spaced. It may reach beyond the clause."""

    @property
    def short_lemma(self) -> str:
        return abridged(self.lemma)

    @property
    def short_scanned(self) -> str:
        return abridged(self.scanned)

    @property
    def remark(self) -> str:
        """What the printing does, if it does not simply read otherwise."""
        if self.change == "moved":
            return "stands elsewhere in"
        if self.lemma and self.reading:
            return ""
        return "added in" if self.reading else "not in"

    @property
    def is_corrected(self) -> bool:
        """Whether the reading is not quite what was scanned."""
        return bool(self.scanned) and self.scanned.split() != self.reading.split()

    def __str__(self) -> str:
        """As in a printed apparatus: ``deux ] trois B``."""
        lemma = self.short_lemma or (f"after {self.before}" if self.before else "at the start")
        reading = "" if self.change == "moved" else self.reading
        return " ".join(filter(None, [lemma, "]", reading, self.remark, self.siglum]))

    def as_dict(self) -> dict[str, Any]:
        names = "siglum kind change start end lemma reading scanned"
        return {name: getattr(self, name) for name in names.split()} | {"touches": [*self.touches]}


def abridged(words: str, most: int = _LONGEST_QUOTED) -> str:
    """
    >>> abridged("a b c d e f g", 4)
    'a b … f g'
    """
    parts = words.split()
    return (
        words if len(parts) <= most else " ".join([*parts[: most // 2], "…", *parts[-most // 2 :]])
    )


@lru_cache(maxsize=32)
def _compared(first: str, other: str, language: str) -> Comparison:
    """Kept by content, as the desk reads the edition afresh after every change."""
    return compare(Transcript(first), Transcript(other), language)


def _pieces(text: str, within: Span, marked: Iterable[Span]) -> list[Piece]:
    pieces, done = [], within[0]
    for start, end in marked:
        if done <= start < end:
            pieces += [(text[done:start], False), (text[start:end], True)]
            done = end
    return [*pieces, (text[done : within[1]], False)]


class Collated:
    """One base text, as established, beside one other printing."""

    def __init__(self, edition: Edition, source: Source, printing: Printing) -> None:
        self.source, self.printing = source, printing
        self._starts = [0, *accumulate(len(clause.text) + 1 for clause in source.clauses)]
        self._start_of = dict(zip((c.id for c in source.clauses), self._starts, strict=False))
        text = "\n".join(clause.text for clause in source.clauses)
        self.comparison = _compared(text, printing.text, source.language)
        self._terms = {
            tuple(words): term.id
            for term in edition.glossary
            for form in (term.term, *term.forms)
            if (words := rough_words(form))
        } | {tuple(words): word for word in edition.watch if (words := rough_words(word))}
        self._longest_term = max(map(len, self._terms), default=0)

    @cached_property
    def variants(self) -> dict[str, list[ClauseVariant]]:
        """By clause. What lies beyond the ends of either text is no variant."""
        found: dict[str, list[ClauseVariant]] = {clause.id: [] for clause in self.source.clauses}
        for variant in self.comparison.variants:
            if not variant.is_beyond and self.source.clauses:
                for clause in self._clauses_at(variant):
                    found[clause.id] += self._within(clause, variant)
        return found

    def reaches(self, clause: Clause) -> bool:
        """Whether the printing has this part of the text at all, even if it drops the clause."""
        return bool(self.variants[clause.id] or self.text_of(clause))

    def text_of(self, clause: Clause, start: int = 0, end: int | None = None) -> str:
        """What the printing has for a clause, or for ``clause.text[start:end]``."""
        first = self._start_of[clause.id]
        span = first + start, first + (len(clause.text) if end is None else end)
        return self.comparison.in_place_of(span)

    def marked(self, clause: Clause) -> tuple[list[Piece], list[Piece]]:
        """A clause and the printing's text for it, each cut at its substantive variants."""
        variants, place = self._rewordings(clause), self.place_of(clause)
        unclear = unclear_in(self.source, clause)

        def shifted(at: int) -> int:
            return at + len(SIGN) * sum(word.end <= at for word in unclear)

        text = with_signs(clause.text, unclear)
        ours = _pieces(text, (0, len(text)), [(shifted(v.start), shifted(v.end)) for v in variants])
        spans = sorted(variant.other for variant in variants if variant.reading)
        return ours, _pieces(self.comparison.other.text, place, spans) if place else []

    def place_of(self, clause: Clause) -> Span | None:
        """Where the printing has a clause, with any words that it adds."""
        first = self._start_of[clause.id]
        place = self.comparison.place_of((first, first + len(clause.text)))
        spans = [variant.other for variant in self._rewordings(clause) if variant.reading]
        if not (whole := [*spans, *filter(None, [place])]):
            return None
        start, end = cover(whole)
        closing = _CLOSING.match(self.comparison.other.text, end)
        return start, closing.end() if closing else end

    def _rewordings(self, clause: Clause) -> list[ClauseVariant]:
        variants = self.variants[clause.id]
        return [v for v in variants if v.kind == "substantive" and v.change != "moved"]

    def at_gap(self, gap: Gap) -> str:
        """What the printing has where the base text is lost."""
        if gap.clause not in self._start_of:
            return ""
        at = self._start_of[gap.clause]
        if gap.side == "after":
            at = self._starts[bisect_right(self._starts, at)]
        at = min(at, len(self.comparison.first.text))
        # A break may leave half a word on either side of it, which then differs too.
        near = [
            variant.other
            for variant in self.comparison.variants
            if variant.kind == "substantive"
            and variant.change in ("added", "changed")
            and self._is_blank(variant.span[1], at)
            and self._is_blank(at, variant.span[0])
        ]
        words = self.comparison.other.read(cover(near)).split() if near else []
        if len(words) > _MOST_AT_EDGE and at in (0, len(self.comparison.first.text)):
            words = [*words[:_MOST_AT_EDGE], "…"] if at else ["…", *words[-_MOST_AT_EDGE:]]
        return " ".join(words)

    def _is_blank(self, start: int, end: int) -> bool:
        return end - start < 20 and not rough_words(self.comparison.first.text[start:end])

    def _clauses_at(self, variant: Variant) -> tuple[Clause, ...]:
        start, end = variant.span
        first = min(bisect_right(self._starts, start), len(self.source.clauses)) - 1
        if start == end and first and self._is_blank(self._starts[first], start):
            # Words between two clauses go with the one whose sentence they are in.
            before = self.comparison.other.around(variant.other)[0].rstrip()
            last = self.source.clauses[first - 1].text.rstrip()[-1:]
            is_ended = not before[-1:].isalnum() and before[-1:] == last
            first -= not is_ended or variant.is_passage
        last_clause = bisect_left(self._starts, end) if start < end else 0
        return self.source.clauses[first : max(last_clause, first + 1)]

    def _within(self, clause: Clause, variant: Variant) -> Iterator[ClauseVariant]:
        first, other = self.comparison.first, self.comparison.other
        offset = self._start_of[clause.id]
        start, end = (min(max(at - offset, 0), len(clause.text)) for at in variant.span)
        span = offset + start, offset + end
        lemma, reading = first.read(span), other.read(variant.other)
        if variant.span[0] < offset and not rough_words(lemma):
            return  # only its opening marks, which were shown with the clause before
        touches: tuple[str, ...] = ()
        if variant.kind == "substantive" and variant.change != "moved":
            touches = self.comparison.judge.senses(lemma, reading)
            ours, theirs = self._terms_at(first, span), self._terms_at(other, variant.other)
            touches += ("term",) * (ours != theirs)
        scanned, kind = self._as_scanned(variant.other) if reading else "", variant.kind
        if lemma and scanned == lemma and not (touches or self.printing.is_proofread):
            kind = "misreading" if variant.change == "changed" else kind  # the corrector's own
        yield ClauseVariant(
            clause=clause.id,
            siglum=self.printing.siglum,
            kind=kind,
            change=variant.change,
            start=start,
            end=end,
            lemma=lemma,
            reading=reading,
            scanned=scanned,
            before=" ".join(clause.text[:start].split()[-2:]),
            touches=touches,
            other=variant.other,
            ours=first.text[slice(*variant.span)],
        )

    def _terms_at(self, text: Transcript, span: Span) -> Counter[str]:
        """The terms that have a word in this span."""
        before, after = map(rough_words, text.around(span))
        inside = rough_words(text.read(span))
        words, first, last = [*before, *inside, *after], len(before), len(before) + len(inside)
        phrases = (
            tuple(words[at : at + size])
            for size in range(1, self._longest_term + 1)
            for at in range(max(first - size + 1, 0), min(last, len(words) - size + 1))
        )
        return Counter(self._terms[phrase] for phrase in phrases if phrase in self._terms)

    def _as_scanned(self, span: Span) -> str:
        if self.printing.text == self.printing.raw:
            return self.comparison.other.read(span)
        if not rough_words(self.comparison.other.read(span)):
            return ""
        with_scan = _compared(self.printing.text, self.printing.raw, self.source.language)
        return with_scan.in_place_of(span)


class Collations:
    """Each pair of texts is compared when it is first asked about."""

    def __init__(self, edition: Edition) -> None:
        self._edition: Edition = proxy(edition)
        self._of_source: dict[str, list[Collated]] = {}

    def of_source(self, name: str) -> list[Collated]:
        if name not in self._of_source:
            edition = self._edition
            self._of_source[name] = [
                Collated(edition, edition.sources[name], printing)
                for printing in edition.printings.values()
                if name in printing.bases and name in edition.sources
            ]
        return self._of_source[name]

    def of_printing(self, printing: Printing) -> list[Collated]:
        return [
            c
            for name in printing.bases
            for c in self.of_source(name)
            if c.printing.id == printing.id
        ]

    def variants(self, clause: Clause) -> list[ClauseVariant]:
        """Of every kind and from every printing, in the clause's order."""
        found = [v for c in self.of_source(clause.source) for v in c.variants[clause.id]]
        return sorted(found, key=lambda variant: (variant.start, variant.end))

    def at_gap(self, gap: Gap) -> list[tuple[Printing, str]]:
        """The printings that have something where the base text is lost, with what they have."""
        clause = self._edition.grounds.get(gap.clause)
        collated = self.of_source(clause.source) if isinstance(clause, Clause) else []
        return [(one.printing, words) for one in collated if (words := one.at_gap(gap))]


_collations: WeakKeyDictionary[Edition, Collations] = WeakKeyDictionary()


def collations_of(edition: Edition) -> Collations:
    edition = edition.whole or edition  # or what is withheld would count as an addition
    if edition not in _collations:
        _collations[edition] = Collations(edition)
    return _collations[edition]
