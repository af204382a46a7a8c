"""Give each change its confidence, and each word its chance of being wrong if left as it is."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.model.alphabet import Array
from ocr_fix.corrector.scoring.error_chances import chances_if_left
from ocr_fix.corrector.scoring.evidence import Evidence
from ocr_fix.corrector.scoring.gate import confidences
from ocr_fix.corrector.scoring.image_gate import Seen, weighed
from ocr_fix.corrector.scoring.long_s import long_s_proposals
from ocr_fix.corrector.scoring.proposals import LEAST_DOUBT, Proposal, Rated, bare_words, propose
from ocr_fix.corrector.search.decoder import Decoder
from ocr_fix.corrector.search.early_spelling import is_spelling
from ocr_fix.corrector.search.lessons import core_of, parts_of

LIKELY = 0.5
SUREST, TAUGHT = 0.999, 0.95
"""The second is for a change that the editor has made to the very same letters."""


class Ratings(NamedTuple):
    evidence: Evidence
    proposals: list[Rated]
    chances_if_left: Array


def _taught(decoder: Decoder) -> Iterator[Proposal]:
    """What the editor made of the same chunk, which may be to leave it."""
    sure, habits = decoder.lessons.sure, decoder.lessons.habits
    for place, chunk in enumerate(decoder.chunks if sure or habits else ()):
        head, read, tail = parts_of(chunk.plain)
        if right := sure.get(read.lower()):
            if right.lower() == read.lower():
                right = read
            elif read[0].isupper() and read[0].lower() == right[0]:
                right = right.upper() if read.isupper() else read[0] + right[1:]
        if decoder.is_open[place] and (right := right or habits.get(read)):
            yield Proposal(place, place + 1, chunk.plain, head + right + tail, -1, 1.0)


def _without_respellings(
    decoder: Decoder, proposals: list[Proposal], sureness: Array
) -> tuple[list[Proposal], Array, list[int]]:
    """The proposals that are left, and the places whose likeliest fault was only their spelling."""
    best: dict[int, tuple[float, bool]] = {}
    is_kept, language = np.ones(len(proposals), bool), decoder.model.language
    for number, (proposal, sure) in enumerate(zip(proposals, sureness.tolist(), strict=True)):
        start, _, before, after, *_ = proposal
        if sure >= LEAST_DOUBT:
            is_spelt_so = is_spelling(before, after, language, bool(decoder.is_early[start]))
            best[start] = max(best.get(start, (0, False)), (sure, is_spelt_so))
            is_kept[number] = not is_spelt_so
    places = [start for start, (_, is_spelt_so) in best.items() if is_spelt_so]
    is_kept &= ~np.isin([proposal.start for proposal in proposals], places)
    return list(compress(proposals, is_kept)), sureness[is_kept], places


def rate(decoder: Decoder, listed: frozenset[str], seen: Seen | None = None) -> Ratings:
    """No change takes away a word that the user has `listed`, or that the editor let stand."""
    proposals, stands = propose(decoder)
    evidence, sureness = Evidence(decoder, stands), np.zeros(0)
    if proposals:
        sureness = confidences(decoder.model.section("gate"), evidence.of_proposals(proposals))
    proposals, sureness, are_spelt_so = _without_respellings(decoder, proposals, sureness)
    chances = chances_if_left(evidence, proposals, sureness)
    chances[are_spelt_so] = 0
    rated = list(zip(proposals, np.minimum(sureness, SUREST).round(3).tolist(), strict=True))
    mended = {place for one, sure in rated if sure >= LIKELY for place in range(*one[:2])}
    rated += [(one, one.chance) for one in long_s_proposals(decoder) if one.start not in mended]
    if seen:
        rated, chances = weighed(evidence, rated, chances, seen)
    lessons = {proposal.start: proposal for proposal in _taught(decoder)}
    if lessons:
        by_gate = {(p.start, p.end, bare_words(p.after)): sure for p, sure in rated}
        rated = [pair for pair in rated if lessons.keys().isdisjoint(range(*pair[0][:2]))]
        for place, lesson in lessons.items():
            is_right = core_of(lesson.before) == core_of(lesson.after)
            chances[place] = 0 if is_right else TAUGHT
            if not is_right:
                key = place, place + 1, bare_words(lesson.after)
                rated.append((lesson, max(by_gate.get(key, 0), TAUGHT)))
    if listed:
        rated = [
            (proposal, confidence)
            for proposal, confidence in rated
            if listed.isdisjoint(set(bare_words(proposal.before)) - set(bare_words(proposal.after)))
        ]
        chances *= [not listed.issuperset(bare_words(chunk.plain)) for chunk in decoder.chunks]
    return Ratings(evidence, rated, chances)
