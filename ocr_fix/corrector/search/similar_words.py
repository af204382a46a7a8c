"""A wider net, for a chunk that the search cannot explain: words that are roughly like it.

The search gives up on a word whose first letters are badly damaged. Here plain edit distance and
the words on either side pick a hundred or so, and each is then priced by its confusions.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from ocr_fix.corrector.chunks import BREAK
from ocr_fix.corrector.compiled import compiled, inner
from ocr_fix.corrector.model.alphabet import GLYPHS, Array
from ocr_fix.corrector.model.confusions import ANYWHERE, INSIDE
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.model.trie import LONGEST_WORD
from ocr_fix.corrector.search.beam import LONGEST_CHUNK, NEVER
from ocr_fix.corrector.search.readings import Paths, as_they_stand

PRICED, KEPT, SHORTEST = 64, 8, 3
PER_LETTER = 5
"""The guess at a misreading's cost, while words are picked."""
CONTEXT_WEIGHT = 0.8
AT_ONCE, _NUMBER_BITS = 64, 18
_PARTS = re.compile(r"""([«"—]*(?:[^\W\d_]{1,2}'(?=\w{3}))?)(.*?)([.,;:!?…»"—)]*)""", re.DOTALL)
_MOST_MOVES = LONGEST_CHUNK + LONGEST_WORD


class _Table(NamedTuple):
    meant: Array
    meant_length: Array
    read: Array
    read_length: Array
    cost: Array
    ranked: Array
    ranked_start: Array


class _Room(NamedTuple):
    first: Array
    """For each place in the chunk and first glyph meant, where its confusions start in `listed`."""
    listed: Array
    """A confusion, and the place of the next."""
    cost: Array
    move: Array


@inner
def _list_fitting(table: _Table, room: _Room, glyphs: Array, start: int, length: int) -> None:
    count = 0
    for at in range(length + 1):
        for glyph in range(room.first.shape[1]):
            room.first[at, glyph] = -1
        for side in range(2 if at < length else 1):
            opening = glyphs[start + at] if side else 0
            for rank in range(table.ranked_start[opening], table.ranked_start[opening + 1]):
                move = table.ranked[rank]
                fits = at + table.read_length[move] <= length
                for place in range(1, table.read_length[move]):
                    fits = fits and table.read[move, place] == glyphs[start + at + place]
                if fits:
                    meant = table.meant[move, 0]
                    room.listed[count, 0], room.listed[count, 1] = move, room.first[at, meant]
                    room.first[at, meant] = count
                    count += 1


@inner
def _align(table: _Table, room: _Room, length: int, words: Array, word: int, limit: float) -> int:
    """Fill in the cheapest way from a word to the chunk, if under the limit. Gives its length."""
    size = 0
    while words[word, size]:
        size += 1
    for at in range(length + 1):
        for done in range(size + 1):
            room.cost[at, done] = limit
    room.cost[0, 0] = 0
    for at in range(length + 1):
        for done in range(size + 1):
            if room.cost[at, done] >= limit:
                continue
            for side in range(2 if done < size else 1):
                entry = room.first[at, words[word, done] if side else 0]
                while entry >= 0:
                    move, entry = room.listed[entry, 0], room.listed[entry, 1]
                    fits = True
                    for place in range(1, table.meant_length[move]):
                        fits = fits and table.meant[move, place] == words[word, done + place]
                    cost = room.cost[at, done] + table.cost[move]
                    row, column = at + table.read_length[move], done + table.meant_length[move]
                    if fits and cost < room.cost[row, column]:
                        room.cost[row, column], room.move[row, column] = cost, move
    return size


@compiled
def _price(
    table: _Table,
    room: _Room,
    glyphs: Array,
    starts: Array,
    words: Array,
    word_cost: Array,
    picked: Array,
    costs: Array,
    found: Array,
) -> None:
    """Write the confusions of each chunk's cheapest words into ``found[chunk]``, last first."""
    for chunk in range(len(picked)):
        length, worst = starts[chunk + 1] - starts[chunk], 0
        _list_fitting(table, room, glyphs, starts[chunk], length)
        for rank in range(picked.shape[1]):
            word, limit = picked[chunk, rank], costs[chunk, worst] - word_cost[chunk, rank]
            at, done = length, _align(table, room, length, words, word, limit)
            if room.cost[at, done] >= limit:
                continue
            costs[chunk, worst] = room.cost[at, done] + word_cost[chunk, rank]
            for step in range(found.shape[2]):
                move = room.move[at, done] if at or done else 0
                found[chunk, worst, step] = move
                at, done = at - table.read_length[move], done - table.meant_length[move]
            for slot in range(costs.shape[1]):
                if costs[chunk, slot] > costs[chunk, worst]:
                    worst = slot


def _picked(
    cores: Sequence[str], spelt: Sequence[str], word_cost: Array, fit: Callable[..., Array]
) -> tuple[Array, Array]:
    """For each core, the numbers of the words that look likeliest, and what they cost there.

    `fit` gives what context takes off the cost, for some of the cores and some of the words.
    """
    count = min(PRICED, len(spelt))
    lowered = np.array([core.lower().replace(BREAK, "") for core in cores], object)
    sizes, lengths = (np.fromiter(map(len, words), int) for words in (lowered, spelt))
    picked, costs = np.zeros((len(cores), count), np.int64), np.zeros((len(cores), count))
    for group in np.array_split(np.argsort(sizes, kind="stable"), -(-len(cores) // AT_ONCE)):
        # A broken letter is read as two, so a word is seldom much longer than its misreading.
        is_near = (lengths >= 0.6 * sizes[group].min()) & (lengths <= sizes[group].max() + 1)
        near = np.flatnonzero(is_near) if is_near.sum() >= count else np.arange(len(spelt))
        words = [spelt[number] for number in near.tolist()]
        cost = np.rint(np.maximum(word_cost[near].astype(np.float32) - fit(group, near), 0))
        guess = cdist(lowered[group], words, scorer=Levenshtein.distance, dtype=np.int32)
        guess *= PER_LETTER
        guess += cost.astype(np.int32)
        # A word's place settles ties, so that every machine picks alike.
        guess <<= _NUMBER_BITS
        guess += np.arange(len(near), dtype=np.int32)
        guess.partition(count - 1)
        best = np.sort(guess[:, :count]) & (1 << _NUMBER_BITS) - 1
        picked[group], costs[group] = near[best], np.take_along_axis(cost, best, axis=1)
    return picked, costs


def _fitting(model: Model, beside: Array, more_words: int) -> Callable[..., Array]:
    """How well the common words fit between these neighbours. Of `more_words`, nothing is known."""
    if not model.network:
        return lambda cores, words: np.zeros((len(cores), len(words)), np.float32)
    gaps = CONTEXT_WEIGHT * model.network.gaps(beside)
    fillers = np.pad(model.common_fillers, ((0, more_words), (0, 0)))
    return lambda cores, words: gaps[cores] @ fillers[words].T


def wider_paths(
    model: Model,
    texts: Sequence[str],
    numbers: Array,
    beside: Array,
    costs: Array,
    own: Mapping[str, float],
) -> Paths:
    """Readings of the texts with these numbers, among the common words and the document's `own`.

    `beside` has the tokens around each.
    """
    parts = {
        number: found
        for number in numbers.tolist()
        if (found := _PARTS.fullmatch(texts[number])) and len(found[2]) >= SHORTEST
    }
    spelt = [*model.common_words.spelt, *own]
    if not parts or not spelt:
        return as_they_stand(model, [])
    word_cost = np.append(model.common_words.cost, list(own.values()))
    cores = [found[2] for found in parts.values()]
    fit = _fitting(model, beside[np.isin(numbers, list(parts))], len(own))
    picked, in_context = _picked(cores, spelt, word_cost, fit)
    used, picked = np.unique(picked, return_inverse=True)
    forms = [spelt[number] for number in used.tolist()]
    forms += [form.capitalize() for form in forms]
    picked = picked.reshape(len(cores), -1)
    # A capital may be meant, or misread.
    picked[:, ::2] += len(used) * np.array([[core[0].isupper()] for core in cores])
    cheapest = _cheapest(model, cores, forms, in_context, picked, costs)
    paths, same = [], model.confusions.same
    for (number, part), rows in zip(parts.items(), cheapest, strict=True):
        head, tail = (same[model.alphabet.encode([part[side]])[0]].tolist() for side in (1, 3))
        for row in {tuple(row[row > 0].tolist()): None for row in rows if row[0]}:
            paths.append((number, [*head, *row[::-1], *tail]))
    return Paths(
        np.array([number for number, _ in paths], np.int64),
        np.array([len(moves) for _, moves in paths], np.int64),
        np.array([move for _, moves in paths for move in moves], np.int64),
    )


def _cheapest(
    model: Model,
    cores: Sequence[str],
    forms: Sequence[str],
    word_cost: Array,
    picked: Array,
    costs: Array,
) -> Array:
    table = model.confusions
    ranked, ranked_start = table.ranked(costs)
    # Where one letter is damaged, others are.
    eased = np.where(
        np.isin(table.place, (ANYWHERE, INSIDE)), (costs + table.bursts(costs)[0]) / 2, NEVER
    )
    sides = (table.meant_glyphs, table.meant_length, table.read_glyphs, table.read_length)
    shape = (LONGEST_CHUNK + 4, LONGEST_WORD + 4)
    room = _Room(
        np.zeros((shape[0], len(GLYPHS)), np.int64),
        np.zeros((shape[0] * 2 * int(np.diff(ranked_start).max()), 2), np.int64),
        np.zeros(shape),
        np.zeros(shape, np.int64),
    )
    found = np.zeros((len(cores), KEPT, _MOST_MOVES), np.int32)
    _price(
        _Table(*sides, eased, ranked, ranked_start),
        room,
        *model.alphabet.encode(cores),
        model.alphabet.encode_padded(forms, shape[1]),
        word_cost,
        picked,
        np.full((len(cores), KEPT), 70.0),
        found,
    )
    return found
