"""The likeliest reading of a whole stretch, as the context in which other readings are judged."""

import numpy as np

from ocr_fix.corrector.model.alphabet import STOP, Array, count_in, owners_of, spread, starts_of
from ocr_fix.corrector.model.network import REACH
from ocr_fix.corrector.search.decoder import Decoder
from ocr_fix.corrector.search.lattice import surprises
from ocr_fix.corrector.search.readings import Readings

_NEIGHBOURS = np.delete(np.arange(-REACH, REACH + 1), REACH)


def _pairs(first: Array, second: Array) -> Array:
    pairs: Array = first * 1000003 + second
    return pairs


class Context:
    def __init__(self, decoder: Decoder) -> None:
        self._decoder = decoder
        arcs, readings = decoder.arcs, decoder.readings
        self.reading = decoder.text_at.copy()
        """The likeliest at each place. Of one that joins several chunks, at the first."""
        order = np.argsort(decoder.chance, kind="stable")
        order = order[(arcs.end - arcs.start == 1)[order] | (decoder.chance[order] > 0.5)]
        self.reading[arcs.start[order]] = arcs.reading[order]
        lengths = np.diff(readings.token_start)[self.reading]
        joins = np.flatnonzero((decoder.chance > 0.5) & (arcs.end - arcs.start > 1))
        lengths[spread(arcs.start[joins] + 1, (arcs.end - arcs.start)[joins] - 1)] = 0
        self._starts = starts_of(lengths)
        taken = spread(readings.token_start[self.reading], lengths)
        self._tokens = readings.tokens.token[taken]
        self._padded = np.pad(self._tokens, REACH, constant_values=STOP)
        self._keys = np.append(readings.tokens.key * 31 + readings.tokens.token, 0)
        self._said = np.pad(self._keys[taken], 1)
        lessons = decoder.lessons
        taught = lessons.keys * 31 + lessons.tokens
        self._meetings = _pairs(self._said[:-1], self._said[1:])
        self._taught_meetings = _pairs(taught[:-1], taught[1:])

    def fit(self, start: Array, end: Array, reading: Array, among: Readings | None = None) -> Array:
        """By the network, the log of how much likelier the context makes each reading's words."""
        readings, network = among or self._decoder.readings, self._decoder.model.network
        if not network:
            return np.zeros(len(reading))
        lengths = np.diff(readings.token_start)[reading]
        taken = spread(readings.token_start[reading], lengths)
        owner = owners_of(starts_of(lengths))[readings.is_word[taken]]
        taken = taken[readings.is_word[taken]]
        first, length = readings.token_start[reading][owner, None], lengths[owner, None]
        step = taken[:, None] - first + _NEIGHBOURS
        left, right = self._starts[start][owner, None], self._starts[end][owner, None]
        outside = np.where(step < 0, left + step, right + np.maximum(step - length, 0)) + REACH
        inside = readings.tokens.token[first + np.clip(step, 0, length - 1)]
        neighbours = np.where((step >= 0) & (step < length), inside, self._padded[outside])
        fits = network.fit(neighbours, readings.tokens.token[taken])
        return np.bincount(owner, fits, len(reading))

    def surprise(self) -> tuple[Array, Array]:
        """By the trigrams, what context adds to the cost of each place, and of the next token."""
        model = self._decoder.model
        excess = surprises(model, self._tokens) - model.ngrams.frequency[self._tokens]
        own = np.diff(np.append(0, np.cumsum(excess))[self._starts])
        return own, np.append(excess, 0)[self._starts[1:]]

    def echo(self, start: Array, end: Array, first: Array, last: Array) -> tuple[Array, Array]:
        """How often the document elsewhere, and how often the proofread passages, set the readings
        from `first` to `last` beside the same neighbours."""
        bounds = self._decoder.readings.token_start
        left, right = self._starts[start], self._starts[end]
        own, taught = np.zeros((2, len(start)))
        for place, pairs in (
            (left, _pairs(self._said[left], self._keys[bounds[first]])),
            (right, _pairs(self._keys[bounds[last + 1] - 1], self._said[right + 1])),
        ):
            own += np.log1p(count_in(self._meetings, pairs) - (self._meetings[place] == pairs))
            taught += np.log1p(count_in(self._taught_meetings, pairs))
        return own, taught
