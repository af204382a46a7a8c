"""Mend what our network makes of titles, in spaced capitals or in small ones."""

import re
from itertools import pairwise

import numpy as np

from ocr_fix.reader.strips import COLUMNS, Array, is_paper

_MIXED = re.compile(r"\b(?!Ma?c)[^\W\d_]*[a-zà-ÿ][A-ZÀ-Þ][^\W\d_]*")


def close_up_capitals(frames: Array, signs: list[str], ink: Array) -> None:
    """A title's letters may stand wide apart. A gap that is like the others is then no space."""
    best, space = frames.argmax(axis=1), signs.index(" ")
    marked = [at for at in np.flatnonzero(best > space).tolist() if best[at] != best[at - 1]]
    pairs = [
        (a, b) for a, b in pairwise(marked) if signs[best[a]].isupper() and signs[best[b]].isupper()
    ]
    if len(pairs) < 4:
        return
    is_blank = is_paper(ink)
    gaps = [is_blank[a * COLUMNS : (b + 1) * COLUMNS].sum() for a, b in pairs]
    closed = [gap for gap, (a, b) in zip(gaps, pairs, strict=True) if space not in best[a:b]]
    if len(closed) > 2 and (usual := np.median(closed)) > COLUMNS:
        for gap, (a, b) in zip(gaps, pairs, strict=True):
            if gap < 1.4 * usual:
                frames[a:b, 0] += frames[a:b, space]
                frames[a:b, space] = 0


def in_one_case(text: str) -> str:
    """A small capital may be read in either case.

    >>> in_one_case("fOXGLOVE, by McKay")
    'FOXGLOVE, by McKay'
    """

    def settled(found: re.Match[str]) -> str:
        word = found[0]
        if 2 * sum(map(str.isupper, word)) > len(word):
            return word.upper()
        # One capital alone may open a word that has lost its space.
        return word[0] + word[1:].lower() if sum(map(str.isupper, word[1:])) > 1 else word

    return _MIXED.sub(settled, text)
