"""What the OCR does to print: a table of confusions, and their rates in one document.

A document's rates are a mixture of *sources* (the training sets, look-alike glyphs, old
spellings), moved towards the confusions that the document itself shows.
"""

from collections.abc import Sequence

import numpy as np

from ocr_fix.corrector.chunks import BREAK
from ocr_fix.corrector.model.alphabet import GLYPHS, Alphabet, Array, starts_of

Rates = dict[tuple[str, str], float]
"""For the glyphs meant and the glyphs read, how often the one becomes the other."""
SPECK = ("", "")
LONGEST_SIDE = 3
JUNK = 1
"""The confusion that makes a whole chunk out of a speck. Number 0 is not used."""
MISREADING, SAME, SPELLING, CUSTOM, OLD_LONG_S = range(5)
"""An old spelling is a way of matching the lexicon that changes nothing in the text.
A custom of all printers, such as the hyphen at the end of a line, has one rate everywhere.
The last is both: in ``tefte``, ``ef`` is a misread ``es``, which is today's ``ê``."""
ANYWHERE, AT_START, IN_STEM, INSIDE = range(4)
"""Where a confusion applies. A lost word goes before a chunk, and a hyphen or a space inside it.
An ending keeps its accent."""
DEAREST = 15.5
RARE, BURST = 4.0, 0.5
_MIXTURE_PRIOR, _RATE_PRIOR, _NOVELTY_PRIOR = 0.3, 3.0, 400
_UNLISTED = 4e-4
"""The rate that a misreading is given in the first source, if no source has it."""


def _keys(rows: Array) -> Array:
    keys: Array = rows.astype(np.int64) @ (1 << 8 * np.arange(LONGEST_SIDE))
    return keys


def _as_spelling(meant: list[str], read: list[str], rates: Array, kind: Array) -> Array:
    usual = {(meant[move], read[move]): rates[move] for move in np.flatnonzero(kind == SPELLING)}
    return np.array([usual.get(pair, 0) for pair in zip(meant, read, strict=True)])


class Confusions:
    """Each confusion is some glyphs `meant` and the glyphs `read` for them."""

    def __init__(
        self,
        alphabet: Alphabet,
        meant: Array,
        read: Array,
        kind: Array,
        rates: Array,
        weights: Array,
    ) -> None:
        self._alphabet = alphabet
        self.meant: list[str] = meant.tolist()
        self.read: list[str] = read.tolist()
        self.kind = kind
        self.rates = rates.astype(np.float64)
        """A row for each source."""
        self.weights = weights
        """Of each source, in a document of which nothing is known."""
        self.is_spelling_source = self.rates[:, kind == SPELLING].any(axis=1)
        self.as_spelling = _as_spelling(self.meant, self.read, self.rates.sum(axis=0), kind)
        """For a misreading, how usual the same difference is as an old spelling."""
        self.meant_glyphs = alphabet.encode_padded(self.meant, LONGEST_SIDE)
        self.read_glyphs = alphabet.encode_padded(self.read, LONGEST_SIDE)
        self.read_length = (self.read_glyphs > 0).sum(axis=1)
        is_kept = (kind == SPELLING) | ((kind == CUSTOM) & (read != BREAK))
        keeps = (is_kept | (kind == SAME)).tolist()
        self.replacement = [None if k else text for k, text in zip(keeps, self.meant, strict=True)]
        """What goes into the corrected text, or None if what was read stays."""
        for move in np.flatnonzero(kind == OLD_LONG_S).tolist():
            self.replacement[move] = f"{self.read[move][0]}s{self.read[move][2:]}"
        self._is_learnt = (kind == MISREADING) | (kind == OLD_LONG_S)
        self.is_misreading = self._is_learnt | ((meant == " ") & (read == BREAK))
        is_lost_word = (read == "") & np.isin(self.meant_glyphs[:, 1], alphabet.encode([" '"])[0])
        is_stem_accent = (kind == SPELLING) & ((meant == "é") | (read == "é")) & (meant != "è")
        is_joint = (kind == MISREADING) & np.isin(meant, ["-", " "])
        places = {AT_START: is_lost_word, IN_STEM: is_stem_accent, INSIDE: is_joint}
        self.place = np.select(list(places.values()), list(places), ANYWHERE)
        self.is_other = kind != SAME
        self.meant_length = (self.meant_glyphs > 0).sum(axis=1)
        self._long_s = np.flatnonzero((meant == "s") & (read == "f"))
        self.salt = np.where(is_kept | (kind == OLD_LONG_S), np.arange(len(kind)) * 7919, 0)
        self.same = np.zeros(len(GLYPHS), np.int64)
        """For each glyph, the confusion that leaves it as it is."""
        self.same[self.read_glyphs[kind == SAME, 0]] = np.flatnonzero(kind == SAME)
        self._meant_keys = _keys(self.meant_glyphs)

    def with_source(self, rates: Rates, kind: int = MISREADING) -> "Confusions":
        """A table with one more source, the last, which is expected to fit the document."""
        wider, moves = self.with_pairs(list(rates), kind)
        table = np.pad(wider.rates, ((0, 1), (0, 0)))
        table[-1, moves] = list(rates.values())
        sides = np.array(wider.meant), np.array(wider.read)
        return Confusions(self._alphabet, *sides, wider.kind, table, np.append(self.weights, 1.0))

    def with_pairs(
        self, pairs: Sequence[tuple[str, str]], kind: int = MISREADING
    ) -> tuple["Confusions", list[int]]:
        """A table that has these confusions, and their numbers. The others keep theirs."""
        of_kind = np.flatnonzero(self.kind == kind).tolist()
        moves = {(self.meant[move], self.read[move]): move for move in of_kind}
        new = [pair for pair in pairs if pair not in moves]
        moves |= {pair: move for move, pair in enumerate(new, len(self.kind))}
        table = np.pad(self.rates, ((0, 0), (0, len(new))))
        table[0, len(self.kind) :] = _UNLISTED * (kind == MISREADING)
        wider = Confusions(
            self._alphabet,
            np.array([*self.meant, *(meant for meant, _ in new)]),
            np.array([*self.read, *(read for _, read in new)]),
            np.append(self.kind, np.full(len(new), kind, self.kind.dtype)),
            table,
            self.weights,
        )
        return wider, [moves[pair] for pair in pairs]

    def occasions(self, glyphs: Array) -> Array:
        """How many times each confusion could have happened, if this was the print."""
        if not len(glyphs):
            return np.zeros(len(self.kind))
        padded = np.append(glyphs, np.zeros(LONGEST_SIDE, np.uint8)).astype(np.int64)
        grams = [np.zeros(len(glyphs), np.int64)]
        for place in range(LONGEST_SIDE):
            grams.append(grams[-1] | padded[place : place + len(glyphs)] << 8 * place)
        keys, counts = np.unique(np.concatenate(grams), return_counts=True)
        found = np.minimum(np.searchsorted(keys, self._meant_keys), len(keys) - 1)
        return np.where(keys[found] == self._meant_keys, counts[found], 0)

    def costs(self, rates: Array) -> Array:
        costs: Array = np.where(self.kind == SAME, 0, -np.log(np.clip(rates, 1e-9, 0.9)))
        return costs

    def bursts(self, costs: Array) -> tuple[Array, Array]:
        """Damage comes in patches: the costs just after a rare misreading, and which are rare."""
        in_burst = np.minimum(costs, RARE + BURST * (costs - RARE))
        return in_burst, self.is_misreading & (costs > RARE + 1)

    def first_rates(self, age: float) -> Array:
        rates: Array = self._weights_at(age) @ self.rates
        return rates

    def _weights_at(self, age: float) -> Array:
        return self.weights * np.where(self.is_spelling_source, age + 0.004, 1)

    def fit(self, seen: Array, confirmed: Array, occasions: Array, age: float) -> Array:
        """The rates in a document that shows each confusion `seen` times.

        `confirmed` is what is left of that count without the one word that gave most of it: a
        single word, however often it recurs, may be a name or a spelling rather than an error.
        """
        prior = self._weights_at(age)
        # In an old book, what could be its spelling is poor evidence of noise.
        doubt = 1 - 0.7 * age * (self.is_misreading & (self.as_spelling > 0.02))
        seen, confirmed = seen * doubt, confirmed * doubt
        is_counted = self._is_learnt | (self.kind == SPELLING)
        expected = self.rates @ (occasions * is_counted)
        used = np.flatnonzero((seen > 1e-3) & is_counted)
        rates, weights = self.rates[:, used], prior
        for _ in range(12):
            credit = weights * (rates @ (seen[used] / (weights @ rates)))
            weights = (credit + _MIXTURE_PRIOR) / (expected + _MIXTURE_PRIOR / prior)
            # Else a reader that drops accents would pass for an old printer.
            weights = np.where(self.is_spelling_source, np.minimum(weights, 3 * prior), weights)
        mixed = weights @ self.rates
        own = mixed * (seen + _RATE_PRIOR) / (mixed * occasions + _RATE_PRIOR)
        novel = confirmed**2 / (confirmed + 1) / (occasions + _NOVELTY_PRIOR)
        return np.where(self.kind == MISREADING, np.maximum(own, novel), mixed)

    def long_s_share(self, seen: Array, occasions: Array) -> float:
        return float(seen[self._long_s].sum() / (occasions[self._long_s].sum() + 30))

    def tried(self, costs: Array) -> Array:
        """The confusions worth trying."""
        is_tried = (costs < DEAREST) & (np.arange(len(costs)) > JUNK)
        is_tried[self.same[GLYPHS.index(" ")]] = False
        return np.flatnonzero(is_tried)

    def ranked(self, costs: Array) -> tuple[Array, Array]:
        """The same by first glyph read and then by cost, and where each glyph's start."""
        tried = self.tried(costs)
        first = self.read_glyphs[tried, 0]
        by_glyph = np.bincount(first, minlength=len(GLYPHS))
        return tried[np.lexsort((costs[tried], first))], starts_of(by_glyph)
