"""Learn from passages that an editor has proofread: their misreadings, words and phrases."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rapidfuzz.distance import Levenshtein

from ocr_fix.corrector.chunks import BREAK, Chunk, cut, words_of
from ocr_fix.corrector.model.alphabet import Array
from ocr_fix.corrector.model.confusion_counts import confusion_rates
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.model.word_lookup import WordLookup
from ocr_fix.corrector.search.beam import LONGEST_CHUNK
from ocr_fix.corrector.search.readings import Readings, as_they_stand

LONGEST_DIFFERENCE = 12
"""In chunks. Where more differ in a row, the editor has rewritten, not mended."""
HABIT = 2
_CORE = re.compile(r'([«"“—]*)(.*?)([.,;:!?…»"”—]*)', re.DOTALL)


def core_of(form: str) -> str:
    """A chunk without its case, its line break and the punctuation around it."""
    return parts_of(form)[1].lower()


def parts_of(form: str) -> tuple[str, str, str]:
    found = _CORE.fullmatch(form.replace(BREAK, ""))
    assert found
    return found[1], found[2], found[3]


@dataclass(frozen=True)
class Lessons:
    right: list[str]
    """The chunks of the proofread text."""
    keys: Array
    """Its tokens, as `Tokens.key` has them, and as `Tokens.token` does."""
    tokens: Array
    readings: dict[str, Counter[str]]
    """For the core of each scanned chunk, what it turned out to be, and how often."""
    sure: dict[str, str]
    """The cores that are no words, and always stood for the same thing. That may be themselves."""
    habits: dict[str, str]
    """The cores, with their case, that the editor changed alike several times and never left."""

    @property
    def has_misreadings(self) -> bool:
        return any(form.lower() != read for read, seen in self.readings.items() for form in seen)

    def times(self, scanned: str, right: str) -> tuple[int, int]:
        """How often a chunk was read so, and how often otherwise."""
        seen = self.readings.get(core_of(scanned)) if self.readings else None
        if not seen:
            return 0, 0
        count = sum(count for form, count in seen.items() if form.lower() == core_of(right))
        return count, seen.total() - count


def _cores(chunks: Sequence[Chunk]) -> list[str]:
    cores = (parts_of(chunk.plain)[1] for chunk in chunks if len(chunk.plain) <= LONGEST_CHUNK)
    return [core for core in cores if core]


def _word_by_word(scanned: Sequence[str], right: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Cut two runs that differ at the spaces that they share."""
    old, new = " ".join(scanned), " ".join(right)
    cuts = [
        (block.a + step, block.b + step)
        for block in Levenshtein.opcodes(old, new).as_matching_blocks()
        for step in range(block.size)
        if old[block.a + step] == " "
    ]
    for (a, b), (end_a, end_b) in pairwise([(-1, -1), *cuts, (len(old), len(new))]):
        read, meant = old[a + 1 : end_a], new[b + 1 : end_b]
        is_alone = len(scanned) == len(right) == 1
        if read and meant and (is_alone or Levenshtein.normalized_distance(read, meant) <= 0.6):
            yield read, meant


def _aligned(scanned: list[str], right: list[str]) -> Iterator[tuple[str, str]]:
    lowered = ([core.lower() for core in side] for side in (scanned, right))
    done_a = done_b = 0
    for a, b, size in Levenshtein.opcodes(*lowered, score_hint=64).as_matching_blocks():
        if max(a - done_a, b - done_b) <= LONGEST_DIFFERENCE:
            yield from _word_by_word(scanned[done_a:a], right[done_b:b])
        yield from zip(scanned[a : a + size], right[b : b + size], strict=True)
        done_a, done_b = a + size, b + size


def learn(model: Model, known: Sequence[tuple[str, str]]) -> tuple[Model, Lessons]:
    """The lessons, and a model that has the passages' confusions as a source of its own."""
    words = WordLookup(model)
    readings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    exact: defaultdict[str, list[str]] = defaultdict(list)
    passages = [[cut(side, model.language) for side in pair] for pair in known]
    for scanned, right in passages:
        for read, meant in _aligned(_cores(scanned), _cores(right)):
            exact[read].append(meant)
            # A capital that both have may only open a sentence.
            is_opening = read[0].isupper() and meant.istitle()
            readings[read.lower()][meant.lower() if is_opening else meant] += 1
    sure = {
        read: next(iter(seen))
        for read, seen in readings.items()
        if len({form.lower() for form in seen}) == 1
        and sum(map(str.isalpha, read)) > 2
        and not all(map(words.is_good, words_of(read)))
    }
    habits = {
        read: seen[0]
        for read, seen in exact.items()
        if len(seen) >= HABIT and len(set(seen)) == 1 and seen[0].lower() != read.lower()
    }
    forms = [c.plain.replace(BREAK, "")[:LONGEST_CHUNK] for _, right in passages for c in right]
    tokens = Readings(model, forms, as_they_stand(model, forms)).tokens
    if known:
        rates = confusion_rates([known], words.is_good, model.language)
        model = replace(model, confusions=model.confusions.with_source(rates))
    return model, Lessons(forms, tokens.key, tokens.token, dict(readings), sure, habits)
