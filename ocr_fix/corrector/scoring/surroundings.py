"""Describe where a word stands: its neighbours, its line, and the noise near it and overall."""

import numpy as np

from ocr_fix.corrector.model.alphabet import Array, Columns
from ocr_fix.corrector.search.decoder import Decoder


def _around(values: Array, start: Array, end: Array, reach: int) -> Array:
    """The mean over the neighbours of each span, without the span itself."""
    sums = np.append(0, np.cumsum(values))
    low, high = np.maximum(start - reach, 0), np.minimum(end + reach, len(values))
    mean: Array = (sums[high] - sums[end] + sums[start] - sums[low]) / (
        high - low - end + start + 1
    )
    return mean


class Surroundings:
    """`facts` are about the words of each reading."""

    def __init__(self, decoder: Decoder, facts: Columns, stands: Array) -> None:
        arcs, at, is_open = decoder.arcs, decoder.text_at, decoder.is_open
        self._decoder, self._stands, self._rarity = decoder, stands, facts["rarity"][at]
        capitals = facts["capitalized"] + facts["capitals"]
        stays_odd = (facts["standing"] <= 1) & (capitals == 0)
        self._left_odd = np.bincount(arcs.start, decoder.chance * stays_odd[arcs.reading], len(at))
        self._has_capital = capitals[at] > 0
        self._noise, is_odd = np.maximum(1 - stands, 0), facts["unknown"][at] > 0
        self._sure_noise = (stands < 0.01) * is_odd
        size = is_open.sum() + 20
        self._document = {
            "noise": self._noise.sum() / size,
            "sure_noise": self._sure_noise.sum() / size,
            "real_word_noise": (self._noise * ~is_odd).sum() / size,
            "mendable": (self._sure_noise.sum() + 1) / ((is_odd & is_open).sum() + 3),
            "age": decoder.period.age,
            "long_s": decoder.long_s,
            "taught": len(decoder.lessons.right),
        }
        line = np.cumsum(decoder.opens_line)
        lengths = np.diff(decoder.readings.glyph_start)[at]
        chunks = np.bincount(line)[line]
        self._line = {
            "chunks": np.minimum(chunks, 6),
            "chunk_length": np.where(chunks < 20, np.bincount(line, lengths)[line] / chunks, 5),
            "capitals": np.where(chunks < 20, np.bincount(line, capitals[at])[line] / chunks, 0),
        }

    def of(self, start: Array, end: Array) -> Columns:
        decoder = self._decoder
        last, following = np.maximum(start - 1, 0), np.minimum(end, len(self._stands) - 1)
        columns = {f"document_{name}": np.full(len(start), x) for name, x in self._document.items()}
        columns |= {f"line_{name}": values[start] for name, values in self._line.items()}
        for reach in (2, 12, 150):
            columns[f"noise_{reach}"] = _around(self._noise, start, end, reach)
            columns[f"left_odd_{reach}"] = _around(self._left_odd, start, end, reach)
        return columns | {
            "sure_noise_40": _around(self._sure_noise, start, end, 40),
            "capitals_3": _around(self._has_capital, start, end, 3),
            "closed_6": _around(~decoder.is_open, start, end, 6),
            "opens_sentence": decoder.opens_sentence[start],
            "opens_line": decoder.opens_line[start],
            "ends_line": np.append(decoder.opens_line, True)[end],
            "last_has_capital": self._has_capital[last],
            "next_has_capital": self._has_capital[following],
            "last_rarity": self._rarity[last],
            "next_rarity": self._rarity[following],
            "last_stands": self._stands[last],
            "next_stands": self._stands[following],
        }
