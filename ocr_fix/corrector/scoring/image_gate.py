"""Where the page was seen, weigh each word's readings by the image and the language together."""

import json
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.chunks import BREAK, cut
from ocr_fix.corrector.model.alphabet import (
    NUMBER,
    Array,
    Columns,
    owners_of,
    starts_of,
    unaccented,
)
from ocr_fix.corrector.scoring.evidence import Evidence
from ocr_fix.corrector.scoring.proposals import LEAST_DOUBT, Proposal, Rated
from ocr_fix.corrector.search.readings import Readings, as_they_stand
from ocr_fix.corrector.sightings import SUPPORTED, Sighting, combined
from ocr_fix.sights import MOST_COST, saying

WEIGHTS = Path(__file__).with_name("image_gate.json")
_LONGEST = 120
_LEAST_FOR_FIGURES = 0.09
_NOISY = 0.006
"""The share of garbled words from which a library's text is surely OCR."""
_PROOFREAD = 8
"""What it adds to the odds of a text's own words, if it has none such."""


class Seen(NamedTuple):
    """`text` is the running text, which the chunks were cut from."""

    text: str
    sightings: Sequence[Sighting]


class Candidate(NamedTuple):
    words: str
    cost: float
    """By the image."""
    gate: float = 0
    """The confidence of the gate, which has seen only the text."""


class Place(NamedTuple):
    """Some chunks and their candidates. The first is the text as it stands."""

    start: int
    end: int
    candidates: list[Candidate]
    is_own: bool


def places_of(evidence: Evidence, rated: Sequence[Rated], seen: Seen) -> list[Place]:
    chunks, language = evidence.decoder.chunks, evidence.decoder.model.language
    starts, ends = [chunk.start for chunk in chunks], [chunk.end for chunk in chunks]
    sighted: list[list[Sighting]] = [[] for _ in chunks]
    offered: list[list[Rated]] = [[] for _ in chunks]
    is_bound = np.zeros(len(chunks), bool)  # to the chunk before
    for one in seen.sightings:
        if (first := bisect_right(ends, one.start)) < (last := bisect_left(starts, one.end)):
            sighted[first].append(one)
            is_bound[first + 1 : last] = True
    for proposal, confidence in rated:
        if confidence >= LEAST_DOUBT:
            offered[proposal.start].append((proposal, confidence))
            is_bound[proposal.start + 1 : proposal.end] = True

    def plain(text: str) -> str:
        return " ".join(chunk.plain for chunk in cut(text, language))

    places = []
    for first, last in pairwise([*np.flatnonzero(~is_bound).tolist(), len(chunks)]):
        parts = [*chain(*sighted[first:last])]
        gaps = [seen.text[a.end : b.start] for a, b in pairwise(parts)]
        is_whole = parts and parts[0].start <= starts[first] and parts[-1].end >= ends[last - 1]
        if not is_whole or "".join(gaps).strip():
            continue
        words = [chunk.plain.replace(BREAK, "") for chunk in chunks[first:last]]
        shown = [
            Candidate(plain(x), cost) for x, cost in combined([p.readings for p in parts], gaps)
        ]
        found = {saying(one.words): one for one in reversed(shown)}
        for (start, end, _, after, *_), sure in chain(*offered[first:last]):
            text = " ".join(filter(None, [*words[: start - first], after, *words[end - first :]]))
            known = found.get(saying(text), Candidate(text, MOST_COST))
            found[saying(text)] = known._replace(gate=max(sure, known.gate))
        standing = found.pop(saying(text := " ".join(words)), Candidate(text, MOST_COST))
        candidates = [Candidate(text, standing.cost), *found.values()]
        if all(len(one.words) < _LONGEST for one in candidates):
            places.append(Place(first, last, candidates, parts[0].is_own))
    return places


def _logit(chances: Array) -> Array:
    logits: Array = np.log((chances + 0.003) / (1.003 - chances))
    return logits


def _differences(place: Place) -> Iterator[tuple[bool, bool, bool, int]]:
    """From the image's best: only in accents, only in f and s, only in spaces; and in words."""
    best = saying(min(place.candidates, key=lambda one: one.cost).words)
    old = " ".join(best)
    for one in place.candidates:
        new = " ".join(said := saying(one.words))
        yield (
            old != new and unaccented(old) == unaccented(new),
            old != new and old.replace("f", "s") == new.replace("f", "s"),
            old != new and "".join(best) == "".join(said),
            len(said) - len(best),
        )


def facts_of(
    evidence: Evidence, places: Sequence[Place], chances: Array
) -> tuple[Columns, Columns]:
    """What speaks for each candidate, and for each place's being none of them."""
    decoder, model = evidence.decoder, evidence.decoder.model
    texts, cost, gate = zip(*(one for place in places for one in place.candidates), strict=True)
    firsts = starts_of(np.array([len(place.candidates) for place in places]))
    owner, firsts = owners_of(firsts), firsts[:-1]

    def over_best(values: Array, most: float) -> Array:
        excess: Array = (values - np.minimum.reduceat(values, firsts)[owner]).clip(max=most)
        return excess

    whole = [text.replace(BREAK, "") for text in texts]
    readings = Readings(model, whole, as_they_stand(model, whole))
    start, end = np.array([place[:2] for place in places])[owner].T
    fit = evidence.context.fit(start, end, np.arange(len(texts)), readings)
    unknown = readings.over_tokens(readings.is_unknown & (readings.tokens.token != NUMBER))
    rare = readings.over_tokens(readings.is_word & (model.words.standing[readings.tokens.word] < 2))
    uses = Counter(word for chunk in decoder.chunks for word in saying(chunk.plain))
    stands = np.isin(np.arange(len(texts)), firsts)
    sayings = map(saying, texts)
    least_used = np.array([min(map(uses.__getitem__, said), default=0) for said in sayings])
    recurs = np.log1p((least_used - stands).clip(0, 8))
    accents, long_s, spaces, growth = np.array([*chain(*map(_differences, places))], float).T
    image, rough = np.array(cost), over_best(readings.rough, 14)
    is_library = np.array([not place.is_own for place in places])
    looks_wrong = _logit(np.array([chances[place.start : place.end].max() for place in places]))
    misfit = np.minimum.reduceat(readings.rough + 2 * image, firsts)
    letters = np.diff(readings.glyph_start)[firsts] + 2
    of_candidates = {
        "image": image,
        "image_squared": image**2 / MOST_COST,
        "image_on_accents": image * accents,
        "unseen": image >= MOST_COST,
        "rough": rough,
        "rough_on_accents": (rough - rough[firsts][owner]) * accents,
        "unknown": over_best(unknown, 2),
        "rare": over_best(rare, 2),
        "misfit": over_best(-fit, 8),
        "recurs": recurs,
        "unknown_recurs": recurs * (unknown > 0),
        "gate": _logit(np.array(gate)) - _logit(np.zeros(1)),
        "accents": accents,
        "long_s": long_s,
        "spaces": spaces,
        "growth": growth.clip(-2, 2),
        "stands": stands & ~is_library[owner],
        "stands_but_looks_wrong": stands * looks_wrong[owner],
        "library": stands & is_library[owner],
        "library_unseen": stands * (image >= MOST_COST),
        "image_in_library": image * is_library[owner],
    }
    of_places = {
        "none": np.ones(len(places)),
        "none_in_library": is_library,
        "none_looks_wrong": looks_wrong,
        "none_unknown": np.minimum.reduceat(unknown + (image > SUPPORTED), firsts).clip(max=1),
        "none_rough": (misfit / letters).clip(max=6),
        "none_recurs": recurs[firsts],
        "none_rivals": np.log(np.add.reduceat(image < MOST_COST, firsts).clip(1)),
        "none_unseen": image[firsts] >= MOST_COST,
    }
    return of_candidates, of_places


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_bytes())["weights"])


def weighed(
    evidence: Evidence, rated: Sequence[Rated], chances: Array, seen: Seen
) -> tuple[list[Rated], Array]:
    """The proposals, and each chunk's chance of being wrong, once the image has had its say."""
    if not (places := places_of(evidence, rated, seen)):
        return list(rated), chances
    facts = facts_of(evidence, places, chances)
    odds, of_none = (np.add.reduce([_weights()[x] * one[x] for x in one]) for one in facts)
    # A proofread text seldom has a run of letters that is no word where the image shows one.
    garbled = np.sum(facts[0]["library_unseen"] * facts[0]["unknown"] > 0) / (len(places) + 100)
    odds += _PROOFREAD * max(1 - garbled / _NOISY, 0) * facts[0]["library"]
    chances, is_seen, found, done = chances.copy(), np.zeros(len(chances), bool), [], 0
    for place, none in zip(places, (1 / (1 + np.exp(-of_none))).tolist(), strict=True):
        shares = np.exp(odds[done : (done := done + len(place.candidates))])
        shares *= (1 - none) / shares.sum()
        chances[place.start : place.end], is_seen[place.start : place.end] = none, True
        for candidate, share in zip(place.candidates[1:], shares[1:].tolist(), strict=True):
            # What the image favours is always put to the editor, and a figure sooner.
            least = _LEAST_FOR_FIGURES if any(map(str.isdigit, candidate.words)) else LEAST_DOUBT
            share = max(share, least * (candidate.cost < SUPPORTED / 2))
            proposal = _narrowed(evidence, place, candidate.words)
            chances[proposal.start : proposal.end] += share
            found.append((proposal, round(min(share, 0.999), 3)))
    unseen = [pair for pair in rated if not is_seen[pair[0].start : pair[0].end].any()]
    return unseen + found, chances.clip(max=0.999)


def _narrowed(evidence: Evidence, place: Place, after: str) -> Proposal:
    """Without the chunks at either end that stay as they are."""
    start, end, words = place.start, place.end, after.split()
    chunks = evidence.decoder.chunks
    while end - start > 1 and words and saying(words[0]) == saying(chunks[start].plain):
        start, words = start + 1, words[1:]
    while end - start > 1 and words and saying(words[-1]) == saying(chunks[end - 1].plain):
        end, words = end - 1, words[:-1]
    before = " ".join(chunk.plain for chunk in chunks[start:end])
    after = " ".join(words)
    # A break is left in only where the text has lost its hyphen.
    return Proposal(
        start, end, before, after.replace(BREAK, "") if BREAK in before else after, -1, 0
    )
