"""Count the two n-gram models: word trigrams, and letter 4-grams for words outside the lexicon."""

from collections.abc import Sequence

import numpy as np

from ocr_fix.corrector.model.alphabet import DIGIT, LETTER_COUNT, LETTER_OF, Alphabet, Array
from ocr_fix.corrector.model.trie import to_bytes

DISCOUNTS = np.array([0, 0.75, 1.1, 1.4])
"""What modified Kneser-Ney takes from a count of one, of two, and of more."""


def _discounted(context: Array, counts: Array, keep: Array, contexts: int) -> tuple[Array, Array]:
    """The cost of each kept n-gram's own share, and of what its context leaves to shorter ones."""
    totals = np.bincount(context, counts, contexts)
    own = ((counts - DISCOUNTS[np.minimum(counts, 3)]) / totals[context])[keep]
    left = 1 - np.bincount(context[keep], own, contexts)
    return _coarse(-np.log(own)), _coarse(-np.log(left))


def _coarse(costs: Array) -> Array:
    # Steps of a quarter of a nat lose nothing that matters, and pack better.
    return to_bytes(np.rint(costs * 4) / 4)


def _differences(tokens: Array) -> Array:
    return np.diff(tokens.astype(np.uint16), prepend=np.uint16(0))


def word_trigrams(stream: Array, size: int, name: str, least: int = 2) -> dict[str, Array]:
    """An interpolated Kneser-Ney model, without the trigrams seen fewer than `least` times."""
    tokens = stream.astype(np.int64)
    triples, counts = np.unique(
        tokens[:-2] << 32 | tokens[1:-1] << 16 | tokens[2:], return_counts=True
    )
    opening = [tokens[0] << 16 | tokens[1]]
    pairs, contexts = np.unique(np.append(triples & 0xFFFFFFFF, opening), return_counts=True)
    followers = np.bincount(pairs & 0xFFFF, minlength=size) + 0.5
    pair_of = np.searchsorted(pairs, triples >> 16)
    keep = counts >= least
    triple_cost, pair_left = _discounted(pair_of, counts, keep, len(pairs))
    pair_cost, single_left = _discounted(pairs >> 16, contexts, contexts > 0, size)
    frequency = np.bincount(tokens, minlength=size) + 0.5
    return {
        f"{name}.frequency": -np.log(frequency / frequency.sum()).astype(np.float32),
        f"{name}.single": (followers / followers.sum()).astype(np.float32),
        f"{name}.single_left": single_left,
        f"{name}.pair_count": np.bincount(pairs >> 16, minlength=size).astype(np.uint16),
        f"{name}.pair_token": _differences(pairs & 0xFFFF),
        f"{name}.pair": pair_cost,
        f"{name}.pair_left": pair_left,
        f"{name}.triple_count": np.bincount(pair_of[keep], minlength=len(pairs)).astype(np.uint16),
        f"{name}.triple_token": _differences(triples[keep] & 0xFFFF),
        f"{name}.triple": triple_cost,
    }


def hyphenated_pairs(stream: Array, hyphen: int) -> Array:
    """The pairs of tokens that have a hyphen between them more often than a space."""
    tokens = stream.astype(np.int64)
    places = np.flatnonzero(tokens[1:-1] == hyphen)
    pairs, counts = np.unique(tokens[places] << 16 | tokens[places + 2], return_counts=True)
    spaced = np.sort(tokens[:-1] << 16 | tokens[1:])
    apart = np.searchsorted(spaced, pairs, "right") - np.searchsorted(spaced, pairs)
    usual: Array = pairs[counts > apart + 2].astype(np.uint32)
    return usual


def letter_ngrams(words: Sequence[str], alphabet: Alphabet) -> Array:
    """The cost of each letter, or of the end of the word, after any three (Witten-Bell)."""
    letters = LETTER_OF[alphabet.encode([f"   {word} " for word in words])[0]]
    is_real = (letters[3:] > 0) | (letters[2:-1] > 0)
    key = sum(letters[i : len(letters) - 3 + i] * LETTER_COUNT ** (3 - i) for i in range(4))
    keys = np.asarray(key)[is_real]
    chance = np.full(LETTER_COUNT, 1 / LETTER_COUNT)
    for order in range(1, 5):
        size = LETTER_COUNT**order
        counts = np.bincount(keys % size, minlength=size).reshape((LETTER_COUNT,) * order)
        novelty = 3 * (counts > 0).sum(axis=-1, keepdims=True) + 1e-9
        chance = (counts + novelty * chance) / (counts.sum(axis=-1, keepdims=True) + novelty)
    # The language model has already paid for a number's being one, but not for which digits.
    chance[0, 0, 0, DIGIT] = 1
    chance[..., DIGIT] /= 6
    return _coarse(np.minimum(-np.log(chance), 14)).ravel()
