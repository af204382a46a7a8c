"""Draw the documents that the trees learn from: real OCR, clean books, and books damaged."""

import random
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from ocr_fix.corrector.model.confusions import Rates
from ocr_fix.languages import Language
from ocr_fix.training.data import Book, Documents, Passage
from ocr_fix.training.noise import LIGHT, antiquated, imagined_reader, misread
from ocr_fix.training.recipe import recipe_of

SIZES = (80, 200, 400, 800, 1500, 2500, 5000)
"""In words. The gate must serve a paragraph as well as a book."""
REAL_WORDS = 20_000
"""How many are taken from one scanned document."""
DAMAGE = {
    "clean": (300_000, (0,)),
    "damaged lightly": (350_000, (0.01, 0.03, 0.06, LIGHT)),
    "damaged": (330_000, (0.2, 0.4, 0.7, 1, 1.6)),
}
"""How many words are taken from the clean books, and the levels of noise that they are given."""
_AMPLE = 40_000
ROUGH_TRUTH = ("library-books", "press")
"""Sets whose truth still has some of the OCR's errors."""
MADE = "made"
"""How the name of a set begins if its pairs were made by program."""


class Sample(NamedTuple):
    source: str
    document: str
    passages: list[Passage]
    known: Sequence[Passage] = ()
    """What the editor is supposed to have proofread."""


def _size(passages: Sequence[Passage]) -> int:
    return sum(len(passage.truth.split()) for passage in passages)


def _drawn(
    passages: Sequence[Passage], words: int, chance: random.Random
) -> Iterator[list[Passage]]:
    runs: list[list[Passage]] = []
    wanted = 0
    for passage in passages:
        if wanted <= 0:
            runs.append([])
            wanted = chance.choice(SIZES)
        runs[-1].append(passage)
        wanted -= _size([passage])
    chance.shuffle(runs)
    for run in runs:
        if words > 0:
            yield run
        words -= _size(run)


def _sample(source: str, name: str, run: list[Passage], chance: random.Random) -> Sample:
    """Some have their first part proofread, and some have lost the ends of their lines."""
    if chance.random() < 0.4:
        run = [Passage(p.ocr.replace("\n\n", "\n").replace("\n", " "), p.truth) for p in run]
    if len(run) > 3 and _size(run) > 1000 and chance.random() < 0.4:
        first = max(round(len(run) * chance.choice((200, 600, 1000)) / (_size(run) + 500)), 1)
        return Sample(source, name, run[first:], run[:first])
    return Sample(source, name, run)


def real_samples(pairs: Mapping[str, Documents]) -> Iterator[Sample]:
    for source, documents in pairs.items():
        is_made = source.startswith(MADE)
        for name, passages in documents.items():
            chance = random.Random(f"{source} {name}")
            # Real scans are scarce, so a short one is cut twice, in different places.
            for again in range(1 if is_made or _size(passages) > REAL_WORDS else 2):
                for run in [passages] if is_made else _drawn(passages, REAL_WORDS, chance):
                    yield _sample(source, name, run, chance)
                    if not (again or is_made or source in ROUGH_TRUTH):
                        clean = [Passage(passage.truth, passage.truth) for passage in run]
                        yield Sample(f"clean {source}", name, clean)


def made_samples(
    books: Sequence[Book], learnt: list[Rates], language: Language, dictionary: Container[str]
) -> Iterator[Sample]:
    """Books that the language model has not seen: as they are, and damaged.

    Old books and late ones count alike, so the scarcer are drawn on more.
    """
    recipe = recipe_of(language)
    ages = [recipe.is_old(book.text) for book in books]
    sizes = [min(book.text.count(" "), _AMPLE) for book in books]
    totals = Counter[bool]()
    for is_old, size in zip(ages, sizes, strict=True):
        totals[is_old] += size
    for book, is_old, size in zip(books, ages, sizes, strict=True):
        chance, share = random.Random(book.name), size / max(totals[is_old], 1) / len(totals)
        passages = [Passage(line, line) for line in book.text.split("\n") if line.strip()]
        for source, (words, levels) in DAMAGE.items():
            for run in _drawn(passages, min(round(words * share), size), chance):
                truths = [passage.truth for passage in run]
                if is_old and chance.random() < 0.35:
                    truths = antiquated(truths, recipe, chance)
                if source == "clean":
                    yield Sample(source, book.name, [Passage(truth, truth) for truth in truths])
                else:
                    level = chance.choice(levels)
                    has_long_s = is_old and chance.random() < (0.7 if level > LIGHT else 0.25)
                    rates = imagined_reader(
                        language, learnt, level, is_old=has_long_s, chance=chance
                    )
                    yield _sample(
                        source, book.name, misread(truths, rates, dictionary, chance), chance
                    )
