"""A small neural network that says how well a token fits between its neighbours."""

from collections.abc import Mapping

import numpy as np

from ocr_fix.corrector.model.alphabet import Array

REACH = 4
"""How many tokens it sees on each side."""
AT_ONCE = 2048


class Network:
    """A token's vector is the sum of two rows: its own, if it is common, and its class's."""

    def __init__(self, stored: Mapping[str, Array]) -> None:
        self._rows = stored["rows"]
        self._around = stored["around"] * stored["around_scale"]
        self._middle = stored["middle"] * stored["middle_scale"]
        self._first, self._bias, self._second = stored["first"], stored["bias"], stored["second"]

    def _vectors(self, table: Array, tokens: Array) -> Array:
        vectors: Array = table[self._rows[tokens, 0]] + table[self._rows[tokens, 1]]
        return vectors.reshape(len(tokens), -1)

    def gaps(self, neighbours: Array) -> Array:
        """For each row of neighbours, a vector that is like those of the tokens that fit there."""
        hidden = self._vectors(self._around, neighbours) @ self._first + self._bias
        gaps: Array = np.maximum(hidden, 0) @ self._second
        return gaps

    def fillers(self, tokens: Array) -> Array:
        return self._vectors(self._middle, tokens)

    def fit(self, neighbours: Array, tokens: Array) -> Array:
        """The log of how much likelier each row of neighbours makes its token."""
        fits = np.zeros(len(tokens))
        for first in range(0, len(tokens), AT_ONCE):
            part = slice(first, first + AT_ONCE)
            fits[part] = (self.gaps(neighbours[part]) * self.fillers(tokens[part])).sum(axis=1)
        # Sums differ in their last bits from one processor to another, and results must not.
        return fits.round(2)
