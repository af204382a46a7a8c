"""Read the words of a strip. Ours reads them all, and RapidOCR's reader those that are in doubt."""

import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ocr_fix.reader.capitals import close_up_capitals, in_one_case
from ocr_fix.reader.networks import OUR_READER, network
from ocr_fix.reader.second_opinion import second_opinion
from ocr_fix.reader.spellings import likely_spellings
from ocr_fix.reader.strips import COLUMNS, Array, for_our_network, is_paper, stretched
from ocr_fix.sights import MOST_COST, Reading, saying

IN_DOUBT = 5.0
"""The large reader is asked about a word that has another reading at less than this cost."""
MOST_READINGS = 8
_SURE_SPACE = 0.9995
_OURS_ALONE = re.compile("[¼-¾⅐-⅞]")


class Phrase(NamedTuple):
    """A word, or several whose spaces are in doubt, between two columns of its strip.

    The first of its `readings` is the best. `chance` is that of each of its letters, on average.
    """

    readings: tuple[Reading, ...]
    left: int
    right: int
    chance: float

    @property
    def text(self) -> str:
        return self.readings[0][0]


def our_frames(strip: Array) -> Array:
    frames: Array = np.exp(network(OUR_READER)(for_our_network(strip)), dtype=float)
    return frames


def read_phrases(strip: Array) -> Iterator[Phrase]:
    signs, frames, ink = network(OUR_READER).signs, our_frames(strip), stretched(strip)
    close_up_capitals(frames, signs, ink)
    for start, end in _between_spaces(frames, signs.index(" ")):
        own = frames[start:end]
        costs = {text: -math.log(chance) for text, chance in likely_spellings(own, signs).items()}
        if not (best := next(iter(costs))):
            continue
        readings, chance = _distinct(costs), math.exp(-costs[best] / len(best))
        left, right = _inked(ink, start, end, np.flatnonzero(own.argmax(axis=1) > 1))
        is_in_doubt = any(cost < IN_DOUBT for _, cost in readings[1:]) or re.search(r"\d", best)
        if is_in_doubt and not _OURS_ALONE.search(best):
            costs, chance = second_opinion(list(costs), own, ink, left, right)
            readings = _distinct(costs)
        if readings[0][0]:
            yield Phrase(readings, left, right, chance)


def _between_spaces(frames: Array, space: int) -> Iterator[tuple[int, int]]:
    marked = np.flatnonzero(frames.argmax(axis=1) > space).tolist()
    passed = np.append(0, np.cumsum(np.log1p(1e-12 - frames[:, space].clip(max=1))))
    start = 0
    for before, after in pairwise(marked):
        if passed[after] - passed[before + 1] < math.log(1 - _SURE_SPACE):
            at = before + 1 + int(frames[before + 1 : after, space].argmax())
            yield start, at
            start = at + 1
    if marked:
        yield start, len(frames)


def _inked(ink: Array, start: int, end: int, marked: Array) -> tuple[int, int]:
    """The columns from a word's first ink to its last. A letter is marked near its middle."""
    ends = start + marked[[0, -1]] + 0.5 if len(marked) else np.array([start, end])
    first, last = (ends * COLUMNS).astype(int)
    is_blank = np.pad(is_paper(ink), (4, 9), constant_values=True)
    gaps = np.flatnonzero(is_blank[:-3] & is_blank[1:-2] & is_blank[2:-1] & is_blank[3:])
    # A gap of four columns that is listed at n ends just before column n.
    left = max(gaps[gaps <= first].max(initial=0), first - 22, (start - 1) * COLUMNS)
    right = min(gaps[gaps > last + 3].min(initial=last + 99) - 4, last + 22, (end + 2) * COLUMNS)
    left = min(max(left, 0), ink.shape[1] - 2)
    return int(left), int(min(max(right, left + 2), ink.shape[1]))


def _distinct(costs: dict[str, float]) -> tuple[Reading, ...]:
    """The best spelling of each reading, with the chance of all that are like it."""
    found: dict[tuple[str, ...], Reading] = {}
    for text in sorted(costs, key=costs.__getitem__):
        best, cost = found.get(key := saying(text), (text, math.inf))
        found[key] = best, -float(np.logaddexp(-cost, -costs[text]))
    ranked = sorted(found.values(), key=lambda reading: reading[1])[:MOST_READINGS]
    relative = ((in_one_case(text), round(cost - ranked[0][1], 1)) for text, cost in ranked)
    return tuple(reading for reading in relative if reading[1] < MOST_COST)
