"""Run the corrector over a whole document."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, pairwise

import numpy as np
from threadpoolctl import ThreadpoolController  # type: ignore[import-untyped]

from ocr_fix.corrector.chunks import BREAK, Chunk, canonical_form
from ocr_fix.corrector.layout.numbering import numbering_edits, roman_numbering_edits
from ocr_fix.corrector.layout.running_text import Layout, lay_out
from ocr_fix.corrector.layout.typography import furniture_edits, ligature_edits, spacing_edits
from ocr_fix.corrector.model.alphabet import Array
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.output.collector import Collector
from ocr_fix.corrector.output.doubts import doubt_of_rule, doubts_by_image, find_doubts, placed
from ocr_fix.corrector.output.edit_spans import Page
from ocr_fix.corrector.output.flags import watch_list
from ocr_fix.corrector.output.guard import ONLY_SUGGESTED, Guard
from ocr_fix.corrector.scoring.confidence import rate
from ocr_fix.corrector.scoring.image_gate import Seen
from ocr_fix.corrector.scoring.proposals import (
    Rated,
    bare_words,
    kept_hyphens,
    lost_apostrophes,
)
from ocr_fix.corrector.scoring.signs_of_ocr import shows_ocr
from ocr_fix.corrector.search.beam import LONGEST_CHUNK
from ocr_fix.corrector.search.decoder import Decoder, Stretch
from ocr_fix.corrector.search.early_spelling import knowing_early_spelling
from ocr_fix.corrector.search.lessons import learn
from ocr_fix.corrector.sightings import Sighting, touched
from ocr_fix.edits import Doubt, Edit, apply_edits
from ocr_fix.furniture import Furniture
from ocr_fix.languages import Language
from ocr_fix.languages.detection import advice
from ocr_fix.result import Result
from ocr_fix.stretches import Stretches

LONGEST_STRETCH = 40_000
"""In chunks. A longer document is read in equal parts, which bounds the memory."""
LEAST_SUGGESTED = 0.1
PLAIN_JOIN = 0.9
LEAST_RIVAL = 0.2
_THREADS = ThreadpoolController()


@dataclass(frozen=True)
class Settings:
    words: Sequence[str]
    watch: Sequence[str]
    threshold: float
    keep_layout: bool
    furniture: Sequence[Furniture] = ()
    known: Sequence[tuple[str, str]] = ()
    sightings: Sequence[Sighting] = ()


def decode(
    model: Model, layout: Layout, known: Sequence[tuple[str, str]], listed: Sequence[str] = ()
) -> Iterator[Decoder]:
    """A decoder for each stretch of the document that has something to correct."""
    chunks, is_open, is_early = layout.chunks, layout.is_open, layout.is_early
    if is_early.any():
        forms = [chunk.plain for chunk in compress(chunks, is_early)]
        model = knowing_early_spelling(model, forms, float(is_early.mean()))
    model, lessons = learn(model, known)
    bounds = np.linspace(0, len(chunks), -(-len(chunks) // LONGEST_STRETCH) + 1).astype(int)
    for start, end in pairwise(bounds.tolist()):
        if is_open[start:end].any():
            stretch = Stretch(chunks[start:end], is_open[start:end], is_early[start:end])
            yield Decoder(model, stretch, listed, lessons)


def in_running_text(sightings: Sequence[Sighting], text: str, layout: Layout) -> list[Sighting]:
    """Those of words that the corrector may weigh: no furniture, markup or foreign passage."""
    foreign = Stretches(compress(layout.chunks, layout.is_foreign) if sightings else ())
    running = layout.running_text
    kept = (x for x in sightings if running[x.start : x.end] == text[x.start : x.end])
    return foreign.outside(kept)


def _without_space(edit: Edit, text: str) -> Edit:
    """A speck goes out with one of the spaces beside it."""
    if edit.after or edit.kind != "word":
        return edit
    last, following = text[max(edit.start - 1, 0) : edit.start], text[edit.end : edit.end + 1]
    if following == " " and not last.strip():
        return replace(edit, end=edit.end + 1, before=edit.before + " ")
    return edit


def _add_words(
    found: Collector,
    page: Page,
    chunks: Sequence[Chunk],
    rated: Sequence[Rated],
    settings: Settings,
) -> tuple[list[Rated], set[int]]:
    """The surest proposal for each chunk that the guard lets by.

    Gives those that were applied, and the chunks that have only a suggestion.
    """
    rivals = defaultdict(list)
    for proposal, confidence in rated:
        if confidence >= LEAST_RIVAL:
            rivals[proposal.start, proposal.end].append(proposal.after)
    applied = []
    settled: set[int] = set()
    doubted: set[int] = set()
    for proposal, confidence in sorted(rated, key=lambda pair: -pair[1]):
        places = range(proposal.start, proposal.end)
        if confidence < LEAST_SUGGESTED or not settled.isdisjoint(places):
            continue
        span = chunks[proposal.start : proposal.end]
        is_sure = confidence >= settings.threshold
        keep_lines = settings.keep_layout or (not is_sure and any(c.breaks for c in span))
        after = proposal.after.replace(BREAK, "- " * keep_lines)
        edits = page.edits(span, after, confidence, keep_lines=keep_lines)
        edits = [_without_space(edit, page.text) for edit in edits]
        others = [a for a in rivals[proposal.start, proposal.end] if a != proposal.after]
        if found.add(edits, others):
            applied.append((proposal, confidence))
            settled.update(places)
        else:
            doubted.update(places)
    return applied, doubted


def _elisions(page: Page, decoder: Decoder) -> Iterator[Edit]:
    for place, chance in lost_apostrophes(decoder):
        word, *following = decoder.chunks[place : place + 2]
        if following and following[0].start == word.end + 1 and following[0].plain[:1].isalpha():
            written = page.text[word.start : word.end]
            confidence = round(min(chance, 0.99), 3)
            yield Edit(
                word.start, word.end + 1, f"{written} ", written + page.apostrophe, confidence
            )


def _joins(page: Page, decoder: Decoder, doubted: set[int]) -> Iterator[list[Edit]]:
    forms = kept_hyphens(decoder)
    for place, chunk in enumerate(decoder.chunks):
        if chunk.breaks and decoder.is_native[place] and len(chunk.plain) <= LONGEST_CHUNK:
            form, chance = forms.get(place, (chunk.plain.replace(BREAK, ""), PLAIN_JOIN))
            edits = page.edits([chunk], form, round(0.5 + 0.49 * chance, 3), keep_lines=False)
            yield list(_narrowed(edits)) if place in doubted else edits


def _narrowed(joins: Sequence[Edit]) -> Iterator[Edit]:
    """Joins that touch the hyphen alone, which leaves room for a suggestion on either side."""
    for edit in joins:
        before, after, start = edit.before, edit.after, edit.start
        while after and before[0] == after[0] and before[0].isalnum():
            before, after, start = before[1:], after[1:], start + 1
        while after and before[-1] == after[-1]:
            before, after = before[:-1], after[:-1]
        yield replace(edit, start=start, end=start + len(before), before=before, after=after)


def _warnings(
    text: str, chunks: Sequence[Chunk], is_foreign: Array, language: Language
) -> tuple[str, ...]:
    if not is_foreign.any():
        return ()
    like, hint = f"look like modern {language.name}", advice(text, language)
    if is_foreign.all():
        return (f"The text does not {like}, so it was left alone.{hint}",)
    line = text.count("\n", 0, chunks[int(is_foreign.argmax())].start) + 1
    count = int(is_foreign.sum())
    return (
        f"{count} of {len(chunks)} words, the first on line {line}, are in passages that do not"
        f" {like}. They were left alone.{hint}",
    )


def run(model: Model, text: str, settings: Settings, progress: Callable[[float], None]) -> Result:
    # The matrices are small, so more threads would only spin, and cost a third more CPU time.
    with _THREADS.limit(limits=1, user_api="blas"):
        return _corrected(model, text, settings, progress)


def _corrected(
    model: Model, text: str, settings: Settings, progress: Callable[[float], None]
) -> Result:
    layout = lay_out(model, text, settings.threshold, settings.furniture)
    chunks, running = layout.chunks, layout.running_text
    warnings = _warnings(text, chunks, layout.is_foreign, model.language)
    if layout.is_foreign.all():
        return Result(text, (), (), warnings)
    page = Page.of(text, running)
    sightings = in_running_text(settings.sightings, text, layout)
    guard = Guard(model, layout, watch_list(settings.watch), settings.threshold, sightings)
    found = Collector(len(text), guard, settings.threshold)
    starts = [chunk.start for chunk in chunks]

    doubts: list[Doubt] = []

    def add_by_rule(edits: Iterable[Edit]) -> None:
        for edit in edits:
            is_foreign = layout.is_foreign[max(bisect_right(starts, edit.start) - 1, 0)]
            if not is_foreign and text.startswith(edit.before, edit.start):
                doubts.extend(doubt_of_rule(edit, is_applied=found.add([edit])))

    if not settings.keep_layout:
        add_by_rule(furniture_edits(text, layout.furniture, chunks))
    joined = [e for e in layout.joined_words if not (settings.keep_layout and "\n" in e.before)]
    add_by_rule(edit for edit in joined if "\xad" in edit.before)
    waiting = [
        *layout.spaced_words,
        *(edit for edit in joined if "\xad" not in edit.before),
        *numbering_edits(running),
        *roman_numbering_edits(running),
    ]
    entries = [form for entry in settings.words for form in canonical_form(entry).split()]
    listed = frozenset(word for entry in entries for word in bare_words(entry))
    for decoder in decode(model, layout, settings.known, entries):
        end = decoder.chunks[-1].end
        by_rule = [*(edit for edit in waiting if edit.start < end), *_elisions(page, decoder)]
        waiting = [edit for edit in waiting if edit.start >= end]
        seen = touched(sightings, decoder.chunks[0].start, end)
        evidence, rated, chances = rate(decoder, listed, Seen(running, seen) if seen else None)
        is_ours = any(one.is_own for one in seen)
        if not (is_ours or shows_ocr(evidence, rated, by_rule)):
            by_rule = [replace(e, confidence=min(e.confidence, ONLY_SUGGESTED)) for e in by_rule]
            rated = [(proposal, min(sure, ONLY_SUGGESTED)) for proposal, sure in rated]
        add_by_rule(by_rule)
        is_settled = np.array(found.are_touched(decoder.chunks))
        for proposal, _ in rated:
            # A rule has given this very word its apostrophe.
            if proposal.end - proposal.start > 1 and is_settled[proposal.start]:
                chances[proposal.start : proposal.end] = 0
        chances[is_settled] = 0
        made, doubted = _add_words(found, page, decoder.chunks, rated, settings)
        doubts += find_doubts(evidence, made, rated, chances)
        if not settings.keep_layout:
            for edits in _joins(page, decoder, doubted):
                found.add(edits)
        progress(end / (len(text) + 1))
    add_by_rule(waiting)
    add_by_rule(ligature_edits(running))
    add_by_rule(spacing_edits(layout.without_furniture, model.language))
    if not settings.keep_layout:
        add_by_rule(furniture_edits(text, layout.doubtful_furniture, ()))
    apart = set(settings.sightings).difference(sightings)
    doubts += doubts_by_image(
        x for x in apart if settings.keep_layout or layout.without_furniture[x.start].strip()
    )
    applied, suggested = found.finish()
    corrected = apply_edits(text, applied)
    listed_doubts = tuple(placed(doubts, page, applied, corrected))
    return Result(corrected, applied, suggested, warnings, listed_doubts)
