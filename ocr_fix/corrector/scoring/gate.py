"""The gate: boosted trees that give the chance that a proposal is right."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.compiled import compiled
from ocr_fix.corrector.model.alphabet import Array


class Forest(NamedTuple):
    """The nodes of all the trees. The two children of a node lie side by side."""

    roots: Array
    fact: Array
    """The column that a node tests, or -1 at a leaf."""
    value: Array
    """The most that goes to the first child; at a leaf, what it adds to the log odds."""
    first_child: Array


@compiled
def _add_up(forest: Forest, rows: Array, odds: Array) -> None:
    for root in forest.roots:
        for row in range(len(rows)):
            node = root
            while forest.fact[node] >= 0:
                is_over = rows[row, forest.fact[node]] > forest.value[node]
                node = forest.first_child[node] + is_over
            odds[row] += forest.value[node]


def confidences(gate: Mapping[str, Array], columns: Mapping[str, Array]) -> Array:
    rows = np.stack([columns[name] for name in gate["names"].tolist()], axis=1, dtype=np.float32)
    odds = np.zeros(len(rows))
    _add_up(Forest(*(gate[field] for field in Forest._fields)), rows, odds)
    chances: Array = 1 / (1 + np.exp(-odds))
    return chances
