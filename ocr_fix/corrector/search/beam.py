"""Find what could have been printed where the OCR has a given chunk.

A beam search walks the chunk and the lexicon's trie together, one confusion at a time. It only
proposes: its costs are rough, and `tokens` prices what it finds.
"""

from typing import Any, NamedTuple

import numpy as np

from ocr_fix.corrector.compiled import compiled, inner
from ocr_fix.corrector.model.alphabet import (
    APOSTROPHE,
    ELISION,
    FIGURE,
    GLYPHS,
    HYPHEN,
    KIND_OF,
    LETTER_COUNT,
    LETTER_OF,
    LOWER,
    OPENING,
    SPACE,
    TOKEN_OF,
    UPPER,
    Array,
    starts_of,
)
from ocr_fix.corrector.model.confusions import ANYWHERE, AT_START, INSIDE, LONGEST_SIDE, Confusions
from ocr_fix.corrector.model.trie import STEPS_PER_NAT, Trie

LONGEST_CHUNK = 40
MOST_READINGS, FINAL_BEAM = 14, 9.5
UNKNOWN_COST, GLUE_COST, CASE_COST, TOKEN_COST = 5.5, 5.0, 7.0, 3.0
LOOKAHEAD, DEAD_END = 3, 5.0
"""A hypothesis is ranked with the cost of the next few glyphs as they stand, up to a ceiling."""
NEVER = 1e6

# Where a hypothesis stands, if not at a node of the trie. Below these, it is in an unknown word.
_BETWEEN_WORDS, _AFTER_MARK, _IN_UNKNOWN = -1, -2, -3
_NODE, _CAPITALS, _KEY, _FROM, _CONFUSION, _FIELDS = range(6)
_SLOTS, _GLYPH_COUNT, _TOP_BIT = 64, len(GLYPHS), -1 << 63
_index: Any = np.uint64
"""Numba tests every signed index for being negative, which would take a third of the time."""
_HISTORY = LETTER_COUNT**3
_E = GLYPHS.index("e")


class Moves(NamedTuple):
    """The confusions worth trying in one document, by the glyphs that they read and then by cost.

    Those that read nothing come first, then those of one glyph, and then those of two or more.
    """

    first: Array
    """Where each of those groups starts."""
    number: Array
    meant: Array
    letter: Array
    """The bit of the first letter meant, or all bits if it may end a word."""
    third_read: Array
    salt: Array
    """What sets an old spelling apart from a misreading of the same letters."""
    place: Array
    cost: Array
    in_burst: Array
    """The cost just after a rare misreading."""
    is_rare: Array


def moves_of(table: Confusions, costs: Array) -> Moves:
    tried = table.tried(costs)
    read = table.read_glyphs[tried].astype(np.int64)
    group = read[:, 0] + _GLYPH_COUNT * read[:, 1]
    number = tried[np.lexsort((costs[tried], group))]
    letter = LETTER_OF[table.meant_glyphs[number, 0]]
    in_burst, is_rare = table.bursts(costs)
    return Moves(
        starts_of(np.bincount(group, minlength=_GLYPH_COUNT**2)).astype(np.uint32),
        number,
        table.meant_glyphs[number],
        np.where((letter > 0) & (letter != APOSTROPHE), 1 << letter, -1),
        table.read_glyphs[number, 2],
        table.salt[number],
        table.place[number].astype(np.uint8),
        costs[number],
        in_burst[number],
        is_rare[number],
    )


class Vocabulary(NamedTuple):
    trie: Trie
    word_cost: Array
    letter_cost: Array
    mark_cost: Array
    own_root: int
    """Where the trie of the document's own words starts, or 0."""
    apostrophe: int


@inner
def child_of(trie: Trie, node: int, letter: int) -> int:
    bits = trie.letters[_index(node)]
    if not (bits >> letter) & 1:
        return -1
    bits &= (1 << letter) - 1
    bits -= (bits >> 1) & 0x5555555555555555
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333)
    elder = (((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56
    child: int = trie.first_child[_index(node)] + elder
    return child


@inner
def _close(words: Vocabulary, node: int) -> float:
    """The cost of ending the word here."""
    cost = 0.0
    if node >= 0:
        word, least = words.trie.word[_index(node)], words.trie.least[_index(node)]
        cost = NEVER if word < 0 else words.word_cost[_index(word)] - least / STEPS_PER_NAT
    elif node <= _IN_UNKNOWN:
        cost = words.letter_cost[(_IN_UNKNOWN - node) * LETTER_COUNT] / STEPS_PER_NAT
    return cost


@inner
def _step(
    words: Vocabulary, node: int, capitals: int, glyph: int, root: int
) -> tuple[int, int, float]:
    """Print one more glyph. A word that it opens starts from `root`."""
    kind, letter, least = KIND_OF[glyph], LETTER_OF[glyph], words.trie.least
    child = child_of(words.trie, node, letter) if kind == ELISION and node >= 0 else -1
    if child >= 0:
        rise = (1.0 * least[child] - least[node]) / STEPS_PER_NAT
        return _BETWEEN_WORDS, 0, rise + _close(words, child)
    in_word = node >= 0 or node <= _IN_UNKNOWN
    if kind == ELISION and words.apostrophe >= 0:
        return _BETWEEN_WORDS, 0, _close(words, node) + words.word_cost[words.apostrophe]
    if kind > FIGURE:
        cost = _close(words, node) + words.mark_cost[glyph] + TOKEN_COST * (TOKEN_OF[glyph] >= 0)
        if kind == OPENING and in_word:
            cost += GLUE_COST
        is_open = SPACE <= kind <= OPENING and (in_word or kind != HYPHEN)
        return _BETWEEN_WORDS if is_open else _AFTER_MARK, 0, cost
    if in_word:
        is_odd = (kind == UPPER and capitals == 0) or (kind == LOWER and capitals > 1)
        cost = CASE_COST if is_odd else 0.0
    else:
        cost = GLUE_COST if node == _AFTER_MARK else 0.0
        cost += least[root] / STEPS_PER_NAT if root >= 0 else UNKNOWN_COST
        node = root
    capitals = capitals + 1 if kind == UPPER else 0
    if node < 0:
        history = (_IN_UNKNOWN - node) * LETTER_COUNT + letter
        cost += words.letter_cost[history] / STEPS_PER_NAT
        return _IN_UNKNOWN - history % _HISTORY, capitals, cost
    child = child_of(words.trie, node, letter)
    if child < 0:
        return node, 0, NEVER
    rise = (1.0 * least[_index(child)] - least[_index(node)]) / STEPS_PER_NAT
    return child, capitals, cost + rise


class Effort(NamedTuple):
    width: int
    beam: float
    cheap: float
    """A word outside the lexicon is only ever changed by confusions that cost no more."""


class Beams(NamedTuple):
    """Room for the hypotheses that have read so many glyphs. The last row holds finished ones."""

    state: Array
    key: Array
    """A hash of the words so far and of where the hypothesis stands."""
    cost: Array
    """With the guess at what lies ahead."""
    waiting: Array
    """The same, or more than any bound once it has been extended."""
    ahead: Array
    size: Array
    bound: Array
    letters: Array
    """The chunk as letters of the lexicon, with 0 for a mark or the end."""
    effort: Effort


def new_beams(effort: Effort) -> Beams:
    rows = LONGEST_CHUNK + 4
    state = np.zeros((rows * _SLOTS, _FIELDS), np.int64)
    cost, waiting, ahead = np.zeros((3, rows * _SLOTS))
    key, size, letters = np.zeros(rows * _SLOTS, np.int64), *np.zeros((2, rows), np.uint8)
    return Beams(state, key, cost, waiting, ahead, size, np.zeros(rows), letters, effort)


@inner
def _ahead(words: Vocabulary, beams: Beams, row: int, node: int) -> float:
    if not beams.letters[_index(row)]:
        return min(_close(words, node), DEAD_END)
    if node < 0:
        return DEAD_END
    least = words.trie.least[_index(node)]
    for at in range(row, row + LOOKAHEAD):
        if not beams.letters[_index(at)]:
            break
        node = child_of(words.trie, node, beams.letters[_index(at)])
        if node < 0:
            return DEAD_END
    rise: float = (1.0 * words.trie.least[_index(node)] - least) / STEPS_PER_NAT
    return min(rise, DEAD_END)


@inner
def _admit(beams: Beams, row: int, key: int, cost: float, width: int, beam: float) -> int:
    """The slot for a new hypothesis, in place of its twin or of the worst; -1 if there is none."""
    first, at = row * _SLOTS, _index(row)
    end, slot = first + beams.size[at], -1
    for other in range(first, end):
        if beams.key[_index(other)] == key:
            slot = other
    if slot < 0 and end - first < width:
        slot = end
        beams.size[at] += 1
    else:
        if slot < 0:
            slot, worst = first, beams.cost[_index(first)]
            for other in range(first + 1, end):
                if beams.cost[_index(other)] > worst:
                    slot, worst = other, beams.cost[_index(other)]
            beams.bound[at] = min(beams.bound[at], worst)
        if beams.cost[_index(slot)] <= cost or beams.waiting[_index(slot)] == NEVER:
            return -1
    beams.bound[at] = min(beams.bound[at], cost + beam)
    beams.key[_index(slot)] = key
    beams.cost[_index(slot)] = beams.waiting[_index(slot)] = cost
    return slot


@inner
def _extend(
    words: Vocabulary,
    moves: Moves,
    beams: Beams,
    slot: int,
    move: int,
    cost: float,
    target: int,
    root: int,
) -> None:
    node, capitals = beams.state[_index(slot), _NODE], beams.state[_index(slot), _CAPITALS]
    key, bound = beams.state[_index(slot), _KEY] + moves.salt[move], beams.bound[_index(target)]
    for place in range(LONGEST_SIDE):
        glyph = moves.meant[move, place]
        if not glyph:
            break
        was_in_word = node >= 0 or node <= _IN_UNKNOWN
        node, capitals, rise = _step(words, node, capitals, glyph, root)
        cost += rise
        if cost >= bound:
            return
        # Readings that differ only in their marks are twins, unless a hyphen joins their words.
        if was_in_word or KIND_OF[glyph] <= FIGURE:
            is_telling = KIND_OF[glyph] == FIGURE or KIND_OF[glyph] == HYPHEN
            key = key * 1000003 + LETTER_OF[glyph] + (glyph if is_telling else 1)
    ahead = _ahead(words, beams, target, node)
    if cost + ahead >= bound:
        return
    effort = beams.effort
    new = _admit(beams, target, key + (node << 36), cost + ahead, effort.width, effort.beam)
    if new >= 0:
        at = _index(new)
        beams.ahead[at], beams.state[at, _NODE], beams.state[at, _KEY] = ahead, node, key
        beams.state[at, _CAPITALS], beams.state[at, _FROM] = capitals, slot
        beams.state[at, _CONFUSION] = move


@inner
def _open_next(beams: Beams, row: int) -> int:
    """The cheapest hypothesis not yet extended, or -1."""
    best, least = -1, beams.bound[_index(row)] + 1e-9
    for slot in range(row * _SLOTS, row * _SLOTS + beams.size[_index(row)]):
        if beams.waiting[_index(slot)] < least:
            best, least = slot, beams.waiting[_index(slot)]
    if best >= 0:
        beams.waiting[_index(best)] = NEVER
    return best


@inner
def _is_in_place(place: int, glyphs: Array, at: int, read: int) -> bool:
    """Whether a confusion that applies only in some places may read so many glyphs here."""
    if place == INSIDE:
        return 0 < at < len(glyphs) - read
    if place == AT_START:
        return at == 0
    is_in_stem: bool = at + 2 < len(glyphs) and KIND_OF[glyphs[at + 2]] <= UPPER
    return is_in_stem and glyphs[at + 1] != _E


@inner
def _fill_row(words: Vocabulary, moves: Moves, beams: Beams, glyphs: Array, row: int) -> None:
    effort, left = beams.effort, len(glyphs) - row
    while True:
        slot = _open_next(beams, row)
        if slot < 0:
            return
        node, last = beams.state[_index(slot), _NODE], beams.state[_index(slot), _CONFUSION]
        so_far = beams.cost[_index(slot)] - beams.ahead[_index(slot)]
        prices = moves.in_burst if last >= 0 and moves.is_rare[last] else moves.cost
        # With the top bit, a move that means no letter passes at any node.
        letters = words.trie.letters[_index(node)] | _TOP_BIT if node >= 0 else -1
        dearest = effort.cheap if node <= _IN_UNKNOWN else NEVER
        for turn in range(3 if left > 1 else 2 if left else 1):
            size = 1 - turn if left and turn < 2 else turn  # one glyph first, to bound the rest
            group = glyphs[row] + _GLYPH_COUNT * glyphs[row + 1] if size == 2 else 0
            group = glyphs[row] if size == 1 else group
            for rank in range(moves.first[group], moves.first[group + 1]):
                move = _index(rank)
                cost, read = so_far + prices[move], size + (moves.third_read[move] > 0)
                if moves.cost[move] > dearest:
                    break
                if cost >= beams.bound[_index(row + read)]:
                    if size < 2:
                        break
                    continue
                if not letters & moves.letter[move]:
                    continue
                if read == 3 and (left < 3 or glyphs[row + 2] != moves.third_read[move]):
                    continue
                place = moves.place[move]
                if place != ANYWHERE and not _is_in_place(place, glyphs, row, read):
                    continue
                opens_word = _IN_UNKNOWN < node < 0 and LETTER_OF[moves.meant[move, 0]] > 0
                for way in range(3 if opens_word else 1):
                    root = 0 if way == 0 else words.own_root if way == 1 else _IN_UNKNOWN
                    if way == 0 or root > 0 or (root < 0 and moves.cost[move] <= effort.cheap):
                        _extend(words, moves, beams, slot, move, cost, row + read, root)


@inner
def _finish(words: Vocabulary, beams: Beams, row: int, last: int) -> None:
    for slot in range(row * _SLOTS, row * _SLOTS + beams.size[row]):
        node, key = beams.state[slot, _NODE], beams.state[slot, _KEY]
        cost = beams.cost[slot] - beams.ahead[slot] + _close(words, node)
        if node >= 0 or node <= _IN_UNKNOWN:
            key = key * 1000003 + 1
        if cost < beams.bound[last]:
            new = _admit(beams, last, key, cost, MOST_READINGS, FINAL_BEAM)
            if new >= 0:
                beams.state[new, _FROM] = slot


@compiled
def search(
    words: Vocabulary,
    moves: Moves,
    beams: Beams,
    glyphs: Array,
    starts: Array,
    limits: Array,
    found: Array,
    owners: Array,
) -> int:
    """Write the readings of each chunk that cost less than its limit, and count them.

    A reading is a row of `found`, with its confusions last first, which ends at a zero.
    """
    last, count = len(beams.size) - 1, 0
    for chunk in range(len(limits)):
        read = glyphs[starts[chunk] : starts[chunk + 1]]
        for row in range(last + 1):
            beams.size[row], beams.bound[row] = 0, limits[chunk]
            beams.letters[row] = LETTER_OF[read[row]] if row < len(read) else 0
        for field in range(_FIELDS):
            beams.state[0, field] = 0 if field in (_CAPITALS, _KEY) else -1
        beams.size[0], beams.key[0] = 1, _BETWEEN_WORDS << 36
        beams.cost[0] = beams.waiting[0] = beams.ahead[0] = 0.0
        for row in range(len(read) + 1):
            _fill_row(words, moves, beams, read, row)
        _finish(words, beams, len(read), last)
        for end in range(last * _SLOTS, last * _SLOTS + beams.size[last]):
            if beams.cost[end] > beams.bound[last]:
                continue
            slot, place = beams.state[end, _FROM], 0
            while beams.state[slot, _FROM] >= 0 and place < found.shape[1]:
                found[count, place] = moves.number[beams.state[slot, _CONFUSION]]
                slot, place = beams.state[slot, _FROM], place + 1
            owners[count] = chunk
            count += 1
    return count
