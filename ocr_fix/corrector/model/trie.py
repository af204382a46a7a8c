"""A set of words as a trie in flat arrays, which compiled code can walk."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.model.alphabet import LETTER_OF, Alphabet, Array, starts_of

LONGEST_WORD = 26
DEAREST_COMMON = 14.0
STEPS_PER_NAT = 8
"""Costs are minus the natural log of a probability, and are stored in a byte."""


class Trie(NamedTuple):
    """Nodes in breadth-first order, so that the children of each follow one another."""

    letters: Array
    """A bit for each letter that has a child."""
    first_child: Array
    word: Array
    """The number of the word that ends here, or -1."""
    least: Array
    """The cost of the commonest word at or below the node."""


class CommonWords(NamedTuple):
    spelt: list[str]
    number: Array
    cost: Array


def common_words(trie: Trie, labels: Array, word_cost: Array, alphabet: Alphabet) -> CommonWords:
    """The commonest words, spelt out by walking up from where each ends. No numbers."""
    chosen = np.flatnonzero(word_cost < DEAREST_COMMON)
    nodes, rows = np.flatnonzero(trie.word >= 0)[chosen], []
    while nodes.any():
        rows.append(labels[nodes])
        parents = np.searchsorted(trie.first_child, nodes.astype(np.int32), "right") - 1
        nodes = np.maximum(parents, 0)
    spelt = np.array(list(alphabet.letters))
    letters = spelt[np.stack(rows, axis=1)] if rows else np.zeros((0, 1), "U1")
    backwards = letters.view(f"U{letters.shape[1]}").ravel().tolist()
    is_word = np.array([word[-1].isalpha() for word in backwards], bool)
    words = [word[::-1] for word in compress(backwards, is_word)]
    return CommonWords(words, chosen[is_word], word_cost[chosen[is_word]])


def to_bytes(costs: Array) -> Array:
    packed: Array = np.clip(np.rint(costs * STEPS_PER_NAT), 0, 255).astype(np.uint8)
    return packed


def find_word(trie: Trie, word: str, alphabet: Alphabet) -> int:
    """The number of a word, or -1."""
    node = 0
    for letter in alphabet.letters_of(word):
        bits = int(trie.letters[node])
        if not bits >> letter & 1:
            return -1
        node = int(trie.first_child[node]) + (bits & (1 << letter) - 1).bit_count()
    return int(trie.word[node])


def pack_trie(
    words: Sequence[str], costs: Array, alphabet: Alphabet
) -> tuple[dict[str, Array], Array]:
    """The stored form of a trie, and the order in which it numbers the words."""
    rows = LETTER_OF.astype(np.uint8)[alphabet.encode_padded(words, LONGEST_WORD + 1)]
    order = np.lexsort(rows.T[::-1])
    rows, costs = rows[order], costs[order]
    labels, ends, least = ([np.array([root])] for root in (0, False, costs.min()))
    children, numbered = [], []
    parent, parents = np.zeros(len(rows), np.int64), 1
    for depth in range(LONGEST_WORD):
        alive = rows[:, depth] > 0
        rows, costs, parent, order = rows[alive], costs[alive], parent[alive], order[alive]
        if not len(rows):
            break
        is_new = np.diff(parent * 64 + rows[:, depth], prepend=-1) != 0
        firsts = np.flatnonzero(is_new)
        is_end = rows[firsts, depth + 1] == 0
        children.append(np.bincount(parent[firsts], minlength=parents))
        labels.append(rows[firsts, depth])
        ends.append(is_end)
        least.append(np.minimum.reduceat(costs, firsts))
        numbered.append(order[firsts[is_end]])
        parent, parents = np.cumsum(is_new) - 1, len(firsts)
    packed = {
        "label": np.concatenate(labels).astype(np.uint8),
        "children": np.concatenate([*children, np.zeros(parents)]).astype(np.uint8),
        "is_end": np.concatenate(ends),
        "least": to_bytes(np.concatenate(least)),
    }
    return packed, np.concatenate(numbered)


def unpack_trie(packed: dict[str, Array], first_node: int = 0, first_word: int = 0) -> Trie:
    """A trie that can be walked. Given where another stops, it can be laid after that one."""
    starts = starts_of(packed["children"])
    bits = np.cumsum(np.int64(1) << packed["label"].astype(np.int64))
    word = np.where(packed["is_end"], np.cumsum(packed["is_end"]) - 1 + first_word, -1)
    first_child = starts[:-1] + 1 + first_node
    return Trie(
        np.diff(bits[starts]), first_child.astype(np.int32), word.astype(np.int32), packed["least"]
    )
