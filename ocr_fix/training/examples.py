"""Run the decoder over text whose truth is known, and mark each proposal right or wrong."""

import random
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.alphabet import Array
from ocr_fix.corrector.chunks import Chunk, cut
from ocr_fix.corrector.engine import decode
from ocr_fix.corrector.evidence import Columns, describe
from ocr_fix.corrector.layout import lay_out
from ocr_fix.corrector.model import Model
from ocr_fix.corrector.proposals import Proposal, bare_words, printed_words, propose
from ocr_fix.training.data import Book, Documents, Passage
from ocr_fix.training.glyphs import Rates
from ocr_fix.training.noise import imagined_reader, misread

SIZES = (300, 700, 1500, 3000, 6000, 12_000)
"""In words. The gate must serve a page as well as a book."""
ROUGH_TRUTH = ("library-books", "press")
"""Sets whose truth still has some of the OCR's errors."""


class Sample(NamedTuple):
    source: str
    document: str
    passages: list[Passage]


class Examples(NamedTuple):
    sample: Sample
    proposals: list[Proposal]
    columns: Columns
    gain: Array
    """How many word errors each proposal removes."""
    is_right: Array
    """Whether it removes some with the truth's own words, not by running debris together."""


def _runs(passages: Sequence[Passage], chance: random.Random) -> list[list[Passage]]:
    runs: list[list[Passage]] = []
    wanted = 0
    for passage in passages:
        if wanted <= 0:
            runs.append([])
            wanted = chance.choice(SIZES)
        runs[-1].append(passage)
        wanted -= passage.truth.count(" ") + 1
    return runs


def _drawn(
    passages: Sequence[Passage], words: int, chance: random.Random
) -> Iterator[list[Passage]]:
    runs = _runs(passages, chance)
    chance.shuffle(runs)
    for run in runs:
        if words > 0:
            yield run
        words -= sum(passage.truth.count(" ") + 1 for passage in run)


def real_samples(pairs: Mapping[str, Documents]) -> Iterator[Sample]:
    for source, documents in pairs.items():
        for name, passages in documents.items():
            chance = random.Random(f"{source} {name}")
            for run in _drawn(passages, 40_000 if len(documents) < 10 else 20_000, chance):
                yield Sample(source, name, run)
                if source not in ROUGH_TRUTH:
                    yield Sample(f"clean {source}", name, [Passage(p.truth, p.truth) for p in run])


def made_samples(books: Sequence[Book], learnt: list[Rates]) -> Iterator[Sample]:
    """Books that the language model has not seen: as they are, and damaged."""
    for book in books:
        chance = random.Random(book.name)
        passages = [Passage(line, line) for line in book.text.split("\n") if line.strip()]
        is_old = book.text.count("oit ") > book.text.count("ait ")
        for run in _runs(passages, chance):
            yield Sample("clean", book.name, run)
        for run in _drawn(passages, 12_000, chance):
            rates = imagined_reader(learnt, is_old=is_old, chance=chance)
            yield Sample("made", book.name, misread([p.truth for p in run], rates, chance))


class _Alignment:
    """The OCR's words against the truth's, held together where they agree."""

    def __init__(
        self, chunks: Sequence[Chunk], truth: str, words_of: Callable[[str], Sequence[str]]
    ) -> None:
        self._words_of = words_of
        by_chunk = [words_of(chunk.plain) for chunk in chunks]
        self._first = [0, *accumulate(map(len, by_chunk))]
        self._read = [word for words in by_chunk for word in words]
        self._meant = [word for chunk in cut(truth) for word in words_of(chunk.plain)]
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

    def verdict(self, proposal: Proposal) -> tuple[int, bool]:
        start, end, places = self._first[proposal.start], self._first[proposal.end], self._places
        low = places[max(bisect_left(places, start) - 2, 0)]
        high = places[min(bisect_right(places, end - 1) + 1, len(places) - 1)]
        meant = self._meant[self._anchors[low] + 1 : self._anchors[high]]
        new = [*self._read[low + 1 : start], *self._words_of(proposal.after), *self._read[end:high]]
        old = self._read[low + 1 : high]
        gain = Levenshtein.distance(old, meant) - Levenshtein.distance(new, meant)
        return gain, gain > 0 and set(self._words_of(proposal.after)) <= {*meant, *old}


def examples_of(model: Model, sample: Sample) -> Iterator[Examples]:
    ocr, truth = ("\n\n".join(side) for side in zip(*sample.passages, strict=True))
    for decoder in decode(model, lay_out(model, ocr)):
        proposals, stands = propose(decoder)
        if proposals:
            columns = describe(decoder, proposals, stands)
            bare = _Alignment(decoder.chunks, truth, bare_words)
            exact = _Alignment(decoder.chunks, truth, printed_words)
            judges = (exact if is_same else bare for is_same in columns["same_words"])
            verdicts = [judge.verdict(p) for judge, p in zip(judges, proposals, strict=True)]
            narrow = {name: column.astype(np.float32) for name, column in columns.items()}
            yield Examples(sample, proposals, narrow, *map(np.array, zip(*verdicts, strict=True)))
