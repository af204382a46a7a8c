"""Run the decoder over text whose truth is known, and mark each proposal right or wrong."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.chunks import Chunk, cut
from ocr_fix.corrector.engine import decode
from ocr_fix.corrector.layout.running_text import lay_out
from ocr_fix.corrector.model.alphabet import Array, Columns
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.scoring.error_chances import place_facts
from ocr_fix.corrector.scoring.evidence import Evidence
from ocr_fix.corrector.scoring.proposals import Proposal, bare_words, printed_words, propose
from ocr_fix.training.samples import Sample

PLAINLY_RIGHT = 5
"""Of the words that are right and look it, one in this many is kept, and weighs for all."""


class Places(NamedTuple):
    """Some of the chunks of a stretch, as they stand."""

    count_in_all: int
    numbers: Array
    columns: Columns
    is_wrong: Array
    weights: Array


class Examples(NamedTuple):
    sample: Sample
    proposals: list[Proposal]
    columns: Columns
    gain: Array
    """How many word errors each proposal removes."""
    is_right: Array
    """Whether it removes some with the truth's own words, not by running debris together."""
    places: Places


class WordAlignment:
    """The OCR's words against the truth's, held together where they agree."""

    def __init__(
        self,
        chunks: Sequence[Chunk],
        truth: Sequence[Chunk],
        words_of: Callable[[str], Sequence[str]],
    ) -> None:
        self._words_of = words_of
        by_chunk = [words_of(chunk.plain) for chunk in chunks]
        self._first = [0, *accumulate(map(len, by_chunk))]
        self._read = [word for words in by_chunk for word in words]
        self._meant = [word for chunk in truth for word in words_of(chunk.plain)]
        self._anchors = {-1: -1}
        for block in Levenshtein.opcodes(self._read, self._meant, score_hint=64):
            if block.tag == "equal":
                pairs = (
                    range(block.src_start, block.src_end),
                    range(block.dest_start, block.dest_end),
                )
                self._anchors.update(zip(*pairs, strict=True))
        self._anchors[len(self._read)] = len(self._meant)
        self._places = list(self._anchors)

    def wrong_chunks(self) -> Array:
        spans = (range(*span) for span in pairwise(self._first))
        return np.array([any(word not in self._anchors for word in span) for span in spans])

    def verdict(self, proposal: Proposal) -> tuple[int, bool]:
        start, end, places = self._first[proposal.start], self._first[proposal.end], self._places
        low = places[max(bisect_left(places, start) - 2, 0)]
        high = places[min(bisect_right(places, end - 1) + 1, len(places) - 1)]
        meant = self._meant[self._anchors[low] + 1 : self._anchors[high]]
        new = [*self._read[low + 1 : start], *self._words_of(proposal.after), *self._read[end:high]]
        old = self._read[low + 1 : high]
        gain = Levenshtein.distance(old, meant) - Levenshtein.distance(new, meant)
        return gain, gain > 0 and set(self._words_of(proposal.after)) <= {*meant, *old}


def _narrow(columns: Columns, rows: Array | slice = slice(None)) -> Columns:
    return {name: column[rows].astype(np.float32) for name, column in columns.items()}


def _places(evidence: Evidence, is_wrong: Array) -> Places:
    columns = place_facts(evidence)
    is_plain = ~is_wrong & (evidence.stands > 0.999) & (columns["unknown"] == 0)
    is_kept = ~is_plain | (np.arange(len(is_plain)) % PLAINLY_RIGHT == 0)
    kept = np.flatnonzero(is_kept & evidence.decoder.is_open)
    weights = np.where(is_plain[kept], PLAINLY_RIGHT, 1)
    return Places(len(is_wrong), kept, _narrow(columns, kept), is_wrong[kept], weights)


def examples_of(model: Model, sample: Sample) -> Iterator[Examples]:
    ocr, truth = ("\n\n".join(side) for side in zip(*sample.passages, strict=True))
    meant = cut(truth, model.language)
    for decoder in decode(model, lay_out(model, ocr), sample.known):
        proposals, stands = propose(decoder)
        if proposals:
            evidence = Evidence(decoder, stands)
            columns = evidence.of_proposals(proposals)
            bare = WordAlignment(decoder.chunks, meant, bare_words)
            exact = WordAlignment(decoder.chunks, meant, printed_words)
            judges = (exact if is_same else bare for is_same in columns["same_words"])
            verdicts = [judge.verdict(p) for judge, p in zip(judges, proposals, strict=True)]
            gain, is_right = map(np.array, zip(*verdicts, strict=True))
            places = _places(evidence, bare.wrong_chunks())
            yield Examples(sample, proposals, _narrow(columns), gain, is_right, places)
