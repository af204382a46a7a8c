"""From a network's frames to spellings, by connectionist temporal classification (CTC).

Frames are rows of chances, with a column for each sign. The first column is for no sign.
"""

from collections import defaultdict
from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from ocr_fix.reader.strips import Array

LEAST_CHANCE = 3e-5
MOST_SPELLINGS = 12


def likely_spellings(frames: Array, signs: Sequence[str]) -> dict[str, float]:
    """Each with its chance, the best first.

    >>> likely_spellings(np.array([[0, 1, 0], [0, 0.25, 0.75]]), ["", "a", "s"])
    {'as': 0.75, 'a': 0.25}
    """
    options: list[list[tuple[str, float]]] = [[] for _ in frames]
    rows, columns = np.nonzero(frames > LEAST_CHANCE)
    for row, column, chance in zip(
        *(x.tolist() for x in (rows, columns, frames[rows, columns])), strict=True
    ):
        options[row].append((signs[column], chance))
    beam = [(("", ""), 1.0)]
    for choices in options:
        grown: defaultdict[tuple[str, str], float] = defaultdict(float)
        for (text, last), so_far in beam:
            for sign, chance in choices:
                grown[text if sign == last else text + sign, sign] += so_far * chance
        beam = list(grown.items())
        if len(choices) > 1:
            beam.sort(key=itemgetter(1), reverse=True)
            least = beam[0][1] * LEAST_CHANCE
            beam = [pair for pair in beam[: 2 * MOST_SPELLINGS] if pair[1] > least]
    found: defaultdict[str, float] = defaultdict(float)
    for (text, _), chance in beam:
        found[" ".join(text.split())] += chance
    return dict(sorted(found.items(), key=lambda pair: -pair[1])[:MOST_SPELLINGS])


def costs_of(frames: Array, spellings: Sequence[Sequence[int]]) -> Array:
    """Less the logarithm of the chance of each spelling, which is given as columns.

    >>> costs_of(np.array([[0, 1, 0], [0, 0.25, 0.75]]), [[1, 2], [1]]).round(2).tolist()
    [0.29, 1.39]
    """
    lengths = np.array([len(spelling) for spelling in spellings])
    states = np.zeros((len(spellings), 2 * lengths.max() + 3), int)
    for row, spelling in zip(states, spellings, strict=True):
        row[3 : 3 + 2 * len(spelling) : 2] = spelling
    may_skip = states[:, 2:] != states[:, :-2]
    chances = np.zeros(states.shape)
    chances[:, 2] = 1
    for emitted in frames[:, states[:, 2:]] + 1e-10:
        chances[:, 2:] = (chances[:, 2:] + chances[:, 1:-1] + chances[:, :-2] * may_skip) * emitted
    rows = np.arange(len(spellings))
    costs: Array = -np.log(chances[rows, 2 * lengths + 1] + chances[rows, 2 * lengths + 2] + 1e-300)
    return costs
