"""Find the confusions that one document has and no table lists, as two that keep company.

A worn letter is read the same way all through a book: as a stroke and a mark, say, or as itself and
a stray r. Taken one glyph at a time, each part costs too much to be believed.
"""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ocr_fix.corrector.chunks import BREAK
from ocr_fix.corrector.model.alphabet import Array
from ocr_fix.corrector.model.confusions import (
    JUNK,
    LONGEST_SIDE,
    MISREADING,
    SAME,
    Confusions,
    Rates,
)
from ocr_fix.corrector.search.readings import Readings

LEAST_USE, LEAST_SEEN, WORDS_PER_SIGHTING = 0.1, 1.7, 1500
"""Sightings are counted without the one word that gave most."""
LEAST_SHARE, TIMES_EXPECTED = 0.25, 4
OCCASIONS_PRIOR = 20
_PUNCTUATION = f".,;:!? {BREAK}"


def _neighbours(table: Confusions, readings: Readings, weight: Array) -> Iterator[tuple[int, ...]]:
    """Each misreading with the move before or after it, and the reading that has them."""
    moves, owner = readings.moves, readings.move_owner
    is_misread = (table.kind[moves] == MISREADING) & (moves != JUNK)
    is_plain = is_misread | (table.kind[moves] == SAME)
    is_pair = is_plain[:-1] & is_plain[1:] & (is_misread[:-1] | is_misread[1:])
    at = np.flatnonzero(is_pair & (owner[:-1] == owner[1:]) & (weight[owner[:-1]] > LEAST_USE))
    return zip(moves[at].tolist(), moves[at + 1].tolist(), owner[at].tolist(), strict=True)


def find_compounds(table: Confusions, readings: Readings, uses: Array, printed: str) -> Rates:
    """`uses` is how often each reading is the right one, and `printed` the text that they make."""
    weight = np.minimum(uses, np.sqrt(uses))
    alone = np.bincount(readings.moves, weight[readings.move_owner], len(table.kind))
    seen: Counter[tuple[int, int]] = Counter()
    most: dict[tuple[int, int], float] = {}
    for first, second, reading in _neighbours(table, readings, weight):
        seen[first, second] += weight[reading]
        most[first, second] = max(most.get((first, second), 0), weight[reading])
    rates: Rates = {}
    least_seen = max(LEAST_SEEN, uses.sum() / WORDS_PER_SIGHTING)
    for pair, count in seen.items():
        read = "".join(table.read[move] for move in pair)
        kept = [table.read[move] for move in pair if table.kind[move] == SAME]
        misread = min((move for move in pair if table.kind[move] != SAME), key=alone.__getitem__)
        # A mark that follows a misreading so often is a piece of the letter.
        is_piece = bool(kept) and not kept[0].isalnum()
        meant = "".join(table.meant[move] for move in ([misread] if is_piece else pair))
        if (
            count - most[pair] < least_seen
            or not (meant.isalpha() and max(len(meant), len(read)) <= LONGEST_SIDE)
            or any(glyph in _PUNCTUATION for glyph in "".join(kept))
            or " " in read
        ):
            continue
        occasions = printed.count(meant)
        by_chance = TIMES_EXPECTED * occasions / (printed.count(table.meant[misread]) + 1)
        if count / alone[misread] >= (LEAST_SHARE if is_piece else min(by_chance, 1)):
            rate = count / (occasions + OCCASIONS_PRIOR)
            rates[meant, read] = max(rates.get((meant, read), 0), rate)
    return rates
