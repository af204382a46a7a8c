"""Run the corrector over a whole document, and gather its edits."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ocr_fix.corrector.alphabet import Array
from ocr_fix.corrector.chunks import BREAK, Chunk, blank_out, cut, plain
from ocr_fix.corrector.decoder import Decoder, Stretch
from ocr_fix.corrector.evidence import describe
from ocr_fix.corrector.flags import watch_list
from ocr_fix.corrector.foreign import find_foreign
from ocr_fix.corrector.gate import confidences
from ocr_fix.corrector.model import Model
from ocr_fix.corrector.placing import Page
from ocr_fix.corrector.proposals import Proposal, bare_words, kept_hyphens, propose
from ocr_fix.corrector.search import LONGEST_CHUNK
from ocr_fix.corrector.typography import CERTAIN, furniture_edits, ligature_edits, spacing_edits
from ocr_fix.edits import Edit, Result, apply_edits
from ocr_fix.furniture import LIKELY, find_furniture

LONGEST_STRETCH = 40_000
"""In chunks. A longer document is read in equal parts, which bounds the memory."""
LEAST_SUGGESTED = 0.1
PLAIN_JOIN = 0.9
SHORTEST_KEPT, ONLY_SUGGESTED = 4, 0.4
_OTHER_SCRIPT = re.compile(r"[^\W\0-\u036f]{2}")


@dataclass(frozen=True)
class Settings:
    words: Sequence[str]
    watch: Sequence[str]
    threshold: float
    keep_layout: bool


def decode(
    model: Model, chunks: Sequence[Chunk], is_foreign: Array, listed: Sequence[str] = ()
) -> Iterator[Decoder]:
    """A decoder for each stretch of the document that has some French in it."""
    bounds = np.linspace(0, len(chunks), -(-len(chunks) // LONGEST_STRETCH) + 1).astype(int)
    for start, end in pairwise(bounds.tolist()):
        if not is_foreign[start:end].all():
            yield Decoder(model, Stretch(chunks[start:end], ~is_foreign[start:end]), listed)


def surest(proposals: Sequence[Proposal], sureness: Array) -> Iterator[tuple[Proposal, float]]:
    """Of the proposals that touch the same chunk, the one that the gate likes best."""
    taken: set[int] = set()
    for index in np.argsort(-sureness, kind="stable").tolist():
        proposal = proposals[index]
        span = range(proposal.start, proposal.end)
        if taken.isdisjoint(span):
            taken.update(span)
            yield proposal, round(min(float(sureness[index]), 0.999), 3)


class _Collector:
    """Edits in order of precedence: one that overlaps an earlier one is dropped."""

    def __init__(self, text: str, threshold: float) -> None:
        self._text, self._threshold = text, threshold
        self._is_taken = bytearray(len(text))
        self._edits: list[Edit] = []

    def is_free(self, edit: Edit) -> bool:
        return self._is_taken.find(1, edit.start, edit.end) < 0

    def add(self, edits: Sequence[Edit]) -> None:
        """All of them or none."""
        if all(map(self.is_free, edits)):
            for edit in edits:
                self._is_taken[edit.start : edit.end] = b"\1" * (edit.end - edit.start)
            self._edits += edits

    def result(self, warnings: tuple[str, ...]) -> Result:
        found = sorted(self._edits, key=lambda edit: edit.start)
        edits = tuple(edit for edit in found if edit.confidence >= self._threshold)
        doubts = tuple(edit for edit in found if edit.confidence < self._threshold)
        return Result(apply_edits(self._text, edits), edits, doubts, warnings)


def _without_space(edit: Edit, text: str) -> Edit:
    """A speck goes out with one of the spaces beside it."""
    if edit.after or edit.kind != "word":
        return edit
    last, following = text[max(edit.start - 1, 0) : edit.start], text[edit.end : edit.end + 1]
    if following == " " and not last.strip():
        return replace(edit, end=edit.end + 1, before=edit.before + " ")
    return edit


def _word_edits(
    page: Page, decoder: Decoder, listed: frozenset[str], settings: Settings
) -> Iterator[list[Edit]]:
    """The edits of each word: those to apply first, then joins, then suggestions."""
    chunks, doubts = decoder.chunks, []
    proposals, stands = propose(decoder)
    proposals = [p for p in proposals if not _is_protected(p, listed)]
    if proposals:
        sureness = confidences(decoder.model.section("gate"), describe(decoder, proposals, stands))
        sureness = np.minimum(sureness, [_ceiling(proposal) for proposal in proposals])
        for proposal, confidence in surest(proposals, sureness):
            span = chunks[proposal.start : proposal.end]
            if confidence >= settings.threshold:
                edits = page.edits(
                    span, proposal.after, confidence, keep_lines=settings.keep_layout
                )
                yield [_without_space(edit, page.text) for edit in edits]
            elif confidence >= LEAST_SUGGESTED:
                doubts.append((span, proposal.after, confidence))
    if not settings.keep_layout:
        doubted = {chunk.start for span, _, _ in doubts for chunk in span}
        forms = kept_hyphens(decoder)
        for place, chunk in enumerate(chunks):
            if chunk.breaks and decoder.is_french[place] and len(chunk.plain) <= LONGEST_CHUNK:
                form, chance = forms.get(place, (chunk.plain.replace(BREAK, ""), PLAIN_JOIN))
                edits = page.edits([chunk], form, round(0.5 + 0.49 * chance, 3), keep_lines=False)
                yield list(_narrowed(edits)) if chunk.start in doubted else edits
    for span, after, confidence in doubts:
        edits = page.edits(span, after, confidence, keep_lines=any(c.breaks for c in span))
        yield [_without_space(edit, page.text) for edit in edits]


def _ceiling(proposal: Proposal) -> float:
    """A word beyond repair still tells the reader that a word stood there, so it is not deleted."""
    is_a_word = sum(map(str.isalpha, proposal.before)) >= SHORTEST_KEPT
    return ONLY_SUGGESTED if is_a_word and not proposal.after.strip() else 1.0


def _narrowed(joins: Sequence[Edit]) -> Iterator[Edit]:
    """Joins that touch the hyphen alone, which leaves room for a suggestion on either side."""
    for edit in joins:
        before, after, start = edit.before, edit.after, edit.start
        while after and before[0] == after[0] and before[0].isalnum():
            before, after, start = before[1:], after[1:], start + 1
        while after and before[-1] == after[-1]:
            before, after = before[:-1], after[:-1]
        yield replace(edit, start=start, end=start + len(before), before=before, after=after)


def _is_protected(proposal: Proposal, listed: frozenset[str]) -> bool:
    """Whether it touches a word in another script, or takes away one that the user listed."""
    if _OTHER_SCRIPT.search(proposal.before):
        return True
    if not listed:
        return False
    lost = set(bare_words(proposal.before)) - set(bare_words(proposal.after))
    return not listed.isdisjoint(lost)


def _warnings(text: str, chunks: Sequence[Chunk], is_foreign: Array) -> tuple[str, ...]:
    if is_foreign.all():
        return ("The text does not look like modern French, so it was left alone.",)
    if not is_foreign.any():
        return ()
    line = text.count("\n", 0, chunks[int(is_foreign.argmax())].start) + 1
    count = int(is_foreign.sum())
    return (
        f"{count} of {len(chunks)} words, the first on line {line}, are in passages that do not"
        " look like modern French. They were left alone.",
    )


def run(model: Model, text: str, settings: Settings, progress: Callable[[float], None]) -> Result:
    furniture = find_furniture(text, doubtful=True)
    least = min(settings.threshold, LIKELY)
    sure = [item for item in furniture if item.confidence >= least]
    blanked = blank_out(text, sure)
    chunks = cut(blanked)
    if not chunks:
        return Result(text, ())
    is_foreign = find_foreign(model, chunks)
    warnings = _warnings(text, chunks, is_foreign)
    if is_foreign.all():
        return Result(text, (), (), warnings)
    page = Page.of(text, blanked, watch_list(settings.watch))
    found = _Collector(text, settings.threshold)
    starts = [chunk.start for chunk in chunks]

    def add_where_french(edits: Iterator[Edit]) -> None:
        for edit in edits:
            if not is_foreign[max(bisect_right(starts, edit.start) - 1, 0)]:
                found.add([edit])

    if not settings.keep_layout:
        add_where_french(furniture_edits(text, sure, chunks))
    entries = [form for entry in settings.words for form in plain(entry).split()]
    listed = frozenset(word for entry in entries for word in bare_words(entry))
    doubts = []
    for decoder in decode(model, chunks, is_foreign, entries):
        for edits in _word_edits(page, decoder, listed, settings):
            if edits and edits[0].confidence < min(settings.threshold, CERTAIN):
                doubts.append(edits)
            else:
                found.add(edits)
        progress(decoder.chunks[-1].end / (len(text) + 1))
    add_where_french(ligature_edits(blanked))
    add_where_french(
        edit for edit in spacing_edits(blanked) if text.startswith(edit.before, edit.start)
    )
    if not settings.keep_layout:
        add_where_french(furniture_edits(text, [f for f in furniture if f.confidence < least], ()))
    for edits in doubts:
        found.add(edits)
    return found.result(warnings)
