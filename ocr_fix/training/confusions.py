"""Count what each training set's OCR made of the print, and lay the tables side by side."""

from collections.abc import Container, Mapping

import numpy as np

from ocr_fix.corrector.chunks import BREAK
from ocr_fix.corrector.model.alphabet import Array, alphabet_of
from ocr_fix.corrector.model.confusion_counts import confusion_rates
from ocr_fix.corrector.model.confusions import (
    CUSTOM,
    MISREADING,
    OLD_LONG_S,
    SAME,
    SPECK,
    SPELLING,
    Rates,
)
from ocr_fix.languages import Language
from ocr_fix.training import glyphs
from ocr_fix.training.data import Documents
from ocr_fix.training.recipe import recipe_of


def count_rates(documents: Documents, known: Container[str], language: Language) -> Rates:
    """The rate of each confusion in one training set."""
    return confusion_rates(documents.values(), known.__contains__, language)


def build_confusions(learnt: Mapping[str, Rates], language: Language) -> dict[str, Array]:
    recipe, spelt = recipe_of(language), alphabet_of(language).glyphs
    sources: list[tuple[int, float, Rates]] = [
        *((MISREADING, 0.5 / len(learnt), rates) for rates in learnt.values()),
        (MISREADING, 0.3, glyphs.look_alikes(language) | {SPECK: 2e-5, ("", "-"): 1e-3}),
        (MISREADING, 0.2, glyphs.broken_letters() | glyphs.fused_letters()),
        (MISREADING, 0.3, glyphs.anything(language)),
        (MISREADING, 0.03, glyphs.lost_accents(language)),
        (MISREADING, 0.02, glyphs.unknown_accents(language)),
        (MISREADING, 0.03, glyphs.long_s()),
        (OLD_LONG_S, 0.03, recipe.old_long_s),
        (SPELLING, 1, recipe.old_accents),
        (SPELLING, 1, recipe.old_letters),
        (CUSTOM, 1, recipe.customs),
        (CUSTOM, 1, {("", BREAK): 0.9, ("-", BREAK): 0.9, (" ", BREAK): 0.02}),
    ]
    rows = {(SAME, "", ""): 0, (MISREADING, *SPECK): 1}
    for glyph in spelt[1:]:
        rows[SAME, glyph, glyph] = len(rows)
    cells = [
        (source, rows.setdefault((kind, *pair), len(rows)), rate)
        for source, (kind, _, rates) in enumerate(sources)
        for pair, rate in sorted(rates.items())
        if pair == SPECK or (pair[0] != pair[1] and set("".join(pair)) <= set(spelt))
    ]
    table = np.zeros((len(sources), len(rows)), np.float32)
    for source, row, rate in cells:
        table[source, row] = rate
    kinds, meant, read = zip(*rows, strict=True)
    return {
        "confusions.meant": np.array(meant),
        "confusions.read": np.array(read),
        "confusions.kind": np.array(kinds, np.uint8),
        "confusions.rates": table,
        "confusions.weights": np.array([weight for _, weight, _ in sources]),
    }
