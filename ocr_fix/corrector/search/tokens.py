"""Cut readings into the tokens of the language model, and price their spelling and marks."""

from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.compiled import compiled
from ocr_fix.corrector.model.alphabet import (
    ELISION,
    FIGURE,
    HYPHEN,
    KIND_OF,
    LETTER_COUNT,
    LETTER_OF,
    LOWER,
    NUMBER,
    OPENING,
    SPACE,
    TOKEN_OF,
    UNKNOWN_NAME,
    UNKNOWN_WORD,
    UPPER,
    Array,
)
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.model.trie import STEPS_PER_NAT, Trie
from ocr_fix.corrector.search.beam import CASE_COST, GLUE_COST, child_of

SMALL, CAPITALIZED, CAPITALS, MARK = range(4)
_OWNER, _WORD, _TOKEN, _KEY, _SHAPE, _SPELLING = range(6)


class Tokens(NamedTuple):
    """The tokens of many readings, end to end."""

    owner: Array
    word: Array
    """Its number in the lexicon, or -1."""
    token: Array
    key: Array
    """A hash of its letters."""
    shape: Array
    spelling: Array
    """The cost of its letters, if they were an unknown word's."""


@compiled
def _parse(
    trie: Trie,
    letter_cost: Array,
    mark_cost: Array,
    apostrophe: int,
    glyphs: Array,
    starts: Array,
    out: Array,
    form: Array,
) -> int:
    count = 0
    for reading in range(len(form)):
        length = node = key = history = spelling = capitals = first_kind = 0
        is_glued, end = False, starts[reading + 1]
        for at in range(starts[reading], end + 1):
            kind = KIND_OF[glyphs[at]] if at < end else SPACE
            elides = False
            if kind == ELISION and length and node >= 0:
                elides = child_of(trie, node, LETTER_OF[glyphs[at]]) >= 0
            if kind <= FIGURE or elides:
                letter = LETTER_OF[glyphs[at]]
                if not length:
                    node = key = history = spelling = capitals = 0
                    first_kind = kind
                    form[reading] += GLUE_COST * is_glued
                elif (kind == UPPER and capitals == 0) or (kind == LOWER and capitals > 1):
                    form[reading] += CASE_COST
                if not elides:
                    capitals = capitals + 1 if kind == UPPER else 0
                length += 1
                node = child_of(trie, node, letter) if node >= 0 else -1
                key = key * 1000003 + letter + (glyphs[at] if kind == FIGURE else 0)
                history = history % LETTER_COUNT**3 * LETTER_COUNT + letter
                spelling += letter_cost[history]
                if not elides:
                    continue
            if length:
                is_capital = first_kind == UPPER
                unknown = UNKNOWN_NAME if is_capital else UNKNOWN_WORD
                ending = letter_cost[history % LETTER_COUNT**3 * LETTER_COUNT]
                out[_OWNER, count], out[_KEY, count] = reading, key
                out[_WORD, count] = trie.word[node] if node >= 0 else -1
                out[_TOKEN, count] = NUMBER if first_kind == FIGURE else unknown
                out[_SHAPE, count] = CAPITALS if capitals > 1 else CAPITALIZED * is_capital
                out[_SPELLING, count] = spelling + ending
                count += 1
            is_glued = False
            if kind == ELISION and not elides and apostrophe >= 0:
                out[_OWNER, count], out[_WORD, count] = reading, apostrophe
                out[_SHAPE, count] = MARK
                count += 1
            elif at < end and not elides:
                form[reading] += mark_cost[glyphs[at]] + GLUE_COST * (
                    kind == OPENING and length > 0
                )
                is_glued = not (SPACE <= kind <= OPENING and (length > 0 or kind != HYPHEN))
                if TOKEN_OF[glyphs[at]] >= 0:
                    out[_OWNER, count], out[_WORD, count] = reading, -1
                    out[_TOKEN, count], out[_SHAPE, count] = TOKEN_OF[glyphs[at]], MARK
                    count += 1
            length = 0
    return count


def parse(model: Model, glyphs: Array, starts: Array) -> tuple[Tokens, Array]:
    """The tokens of the readings, and the cost of each reading's marks and odd capitals."""
    out, form = np.zeros((6, len(glyphs) + 1), np.int64), np.zeros(len(starts) - 1)
    count = _parse(
        model.trie, model.letter_cost, model.mark_cost, model.apostrophe, glyphs, starts, out, form
    )
    owner, word, token, key, shape, spelling = out[:, :count].copy()
    if model.spellings:
        keys, numbers = model.spellings
        near = np.minimum(np.searchsorted(keys, key), len(keys) - 1)
        word = np.where((keys[near] == key) & (shape != MARK), numbers[near], word)
    token = np.where(word >= 0, model.words.token[word], token)
    return Tokens(owner, word, token, key, shape, spelling / STEPS_PER_NAT), form
