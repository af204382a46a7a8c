"""Find what could have been printed where the OCR has a given chunk.

A beam search walks the chunk and the lexicon's trie together, one confusion at a time. It only
proposes: its costs are rough, and `parsing` prices what it finds.
"""

from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.alphabet import (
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
)
from ocr_fix.corrector.channel import ANYWHERE, AT_START, INSIDE
from ocr_fix.corrector.compiled import compiled, inner
from ocr_fix.corrector.trie import STEPS_PER_NAT, Trie

LONGEST_CHUNK = 40
MOST_READINGS, FINAL_BEAM = 14, 9.5
UNKNOWN_COST, GLUE_COST, CASE_COST, TOKEN_COST = 5.5, 5.0, 7.0, 3.0
LOOKAHEAD, DEAD_END = 3, 5.0
"""A hypothesis is ranked with the cost of the next few glyphs as they stand, up to a ceiling."""
NEVER = 1e6

# Where a hypothesis stands, if not at a node of the trie. Below these, it is in an unknown word.
_BETWEEN_WORDS, _AFTER_MARK, _IN_UNKNOWN = -1, -2, -3
_NODE, _CAPITALS, _KEY, _FROM, _CONFUSION, _OPENED = range(6)
_HISTORY = LETTER_COUNT**3
_E = GLYPHS.index("e")


class Moves(NamedTuple):
    """The confusions, with their costs in one document."""

    meant: Array
    read: Array
    read_length: Array
    salt: Array
    """What sets an old spelling apart from a misreading of the same letters."""
    place: Array
    cost: Array
    in_burst: Array
    """The cost just after a rare misreading."""
    is_rare: Array
    ranked: Array
    """By the first glyph read, then by cost. Those that read as nothing come first."""
    ranked_start: Array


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
    bits = trie.letters[node]
    if not (bits >> letter) & 1:
        return -1
    bits &= (1 << letter) - 1
    bits -= (bits >> 1) & 0x5555555555555555
    bits = (bits & 0x3333333333333333) + ((bits >> 2) & 0x3333333333333333)
    elder = (((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101) >> 56
    child: int = trie.first_child[node] + elder
    return child


@inner
def _close(words: Vocabulary, node: int) -> float:
    """The cost of ending the word here."""
    cost = 0.0
    if node >= 0:
        word = words.trie.word[node]
        cost = NEVER if word < 0 else words.word_cost[word] - words.trie.least[node] / STEPS_PER_NAT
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
    return child, capitals, cost + (1.0 * least[child] - least[node]) / STEPS_PER_NAT


class Effort(NamedTuple):
    width: int
    beam: float
    cheap: float
    """A word outside the lexicon is only ever changed by confusions that cost no more."""


class Beams(NamedTuple):
    """Room for the hypotheses that have read so many glyphs. The last row holds finished ones."""

    state: Array
    cost: Array
    """With the guess at what lies ahead."""
    ahead: Array
    size: Array
    bound: Array
    letters: Array
    """The chunk as letters of the lexicon, with 0 for a mark or the end."""
    effort: Effort


def new_beams(effort: Effort) -> Beams:
    rows = LONGEST_CHUNK + 2
    state = np.zeros((rows, effort.width, 6), np.int64)
    cost, ahead = np.zeros((2, rows, effort.width))
    size, letters = np.zeros((2, rows), np.int64)
    return Beams(state, cost, ahead, size, np.zeros(rows), letters, effort)


@inner
def _ahead(words: Vocabulary, beams: Beams, row: int, node: int) -> float:
    if not beams.letters[row]:
        return min(_close(words, node), DEAD_END)
    if node < 0:
        return DEAD_END
    least = words.trie.least[node]
    for at in range(row, row + LOOKAHEAD):
        if not beams.letters[at]:
            break
        node = child_of(words.trie, node, beams.letters[at])
        if node < 0:
            return DEAD_END
    rise: float = (1.0 * words.trie.least[node] - least) / STEPS_PER_NAT
    return min(rise, DEAD_END)


@inner
def _admit(beams: Beams, row: int, node: int, key: int, cost: float, is_final: bool) -> int:
    """The slot for a new hypothesis, in place of its twin or of the worst; -1 if there is none."""
    size, worst = beams.size[row], 0
    slot = -1
    for other in range(size):
        if beams.state[row, other, _KEY] == key and beams.state[row, other, _NODE] == node:
            slot = other
        if beams.cost[row, other] > beams.cost[row, worst]:
            worst = other
    if slot < 0 and size < (MOST_READINGS if is_final else beams.effort.width):
        slot = size
        beams.size[row] += 1
    else:
        if slot < 0:
            slot = worst
            if beams.cost[row, worst] < beams.bound[row]:
                beams.bound[row] = beams.cost[row, worst]
        if beams.cost[row, slot] <= cost or beams.state[row, slot, _OPENED]:
            return -1
    bound = cost + (FINAL_BEAM if is_final else beams.effort.beam)
    if bound < beams.bound[row]:
        beams.bound[row] = bound
    beams.cost[row, slot] = cost
    beams.state[row, slot, _NODE] = node
    beams.state[row, slot, _KEY] = key
    beams.state[row, slot, _OPENED] = 0
    return int(slot)


@inner
def _extend(
    words: Vocabulary,
    moves: Moves,
    beams: Beams,
    row: int,
    slot: int,
    move: int,
    price: float,
    root: int,
) -> None:
    node, capitals = beams.state[row, slot, _NODE], beams.state[row, slot, _CAPITALS]
    key = beams.state[row, slot, _KEY] + moves.salt[move]
    cost = beams.cost[row, slot] - beams.ahead[row, slot] + price
    target = row + moves.read_length[move]
    for place in range(moves.meant.shape[1]):
        glyph = moves.meant[move, place]
        if not glyph:
            break
        was_in_word = node >= 0 or node <= _IN_UNKNOWN
        node, capitals, rise = _step(words, node, capitals, glyph, root)
        cost += rise
        if cost >= beams.bound[target]:
            return
        # Readings that differ only in their marks are twins, unless a hyphen joins their words.
        if was_in_word or KIND_OF[glyph] <= FIGURE:
            is_telling = KIND_OF[glyph] == FIGURE or KIND_OF[glyph] == HYPHEN
            key = key * 1000003 + LETTER_OF[glyph] + (glyph if is_telling else 1)
    ahead = _ahead(words, beams, target, node)
    if cost + ahead >= beams.bound[target]:
        return
    new = _admit(beams, target, node, key, cost + ahead, is_final=row < 0)
    if new >= 0:
        beams.ahead[target, new] = ahead
        beams.state[target, new, _CAPITALS] = capitals
        beams.state[target, new, _FROM] = row << 16 | slot
        beams.state[target, new, _CONFUSION] = move


@inner
def _open_next(beams: Beams, row: int) -> int:
    """The cheapest hypothesis not yet extended, or -1."""
    best, least = -1, beams.bound[row] + 1e-9
    for slot in range(beams.size[row]):
        if beams.cost[row, slot] < least and not beams.state[row, slot, _OPENED]:
            best, least = slot, beams.cost[row, slot]
    if best >= 0:
        beams.state[row, best, _OPENED] = 1
    return best


@inner
def _match(moves: Moves, glyphs: Array, start: int, at: int, end: int, fitting: Array) -> int:
    """List the confusions that fit the glyphs from `at`, cheapest first, and count them."""
    count = 0
    in_stem = at + 2 < end and glyphs[at + 1] != _E and KIND_OF[glyphs[at + 2]] <= UPPER
    lost, lost_end = moves.ranked_start[0], moves.ranked_start[1]
    rank = rank_end = 0
    if at < end:
        rank, rank_end = moves.ranked_start[glyphs[at]], moves.ranked_start[glyphs[at] + 1]
    while rank < rank_end or lost < lost_end:
        if rank == rank_end or (
            lost < lost_end and moves.cost[moves.ranked[lost]] < moves.cost[moves.ranked[rank]]
        ):
            move = moves.ranked[lost]
            lost += 1
        else:
            move = moves.ranked[rank]
            rank += 1
        fits = at + moves.read_length[move] <= end
        if moves.place[move] == INSIDE:
            fits = fits and start < at < end - moves.read_length[move]
        elif moves.place[move] != ANYWHERE:
            fits = fits and (at == start if moves.place[move] == AT_START else in_stem)
        for place in range(1, moves.read_length[move]):
            fits = fits and moves.read[move, place] == glyphs[at + place]
        if fits:
            fitting[count] = move
            count += 1
    return count


@inner
def _fill_row(
    words: Vocabulary, moves: Moves, beams: Beams, row: int, fitting: Array, count: int
) -> None:
    while True:
        slot = _open_next(beams, row)
        if slot < 0:
            return
        node, cost = beams.state[row, slot, _NODE], beams.cost[row, slot] - beams.ahead[row, slot]
        prices = moves.in_burst if moves.is_rare[beams.state[row, slot, _CONFUSION]] else moves.cost
        farthest = beams.bound[min(row + 2, LONGEST_CHUNK)]
        room = max(beams.bound[row], beams.bound[row + 1], farthest) - cost
        for rank in range(count):
            move = fitting[rank]
            if node <= _IN_UNKNOWN and moves.cost[move] > beams.effort.cheap:
                break
            if cost + prices[move] >= beams.bound[row + moves.read_length[move]]:
                if prices[move] > min(room, beams.effort.beam):
                    break
                continue
            letter = LETTER_OF[moves.meant[move, 0]]
            if (
                node >= 0
                and 0 < letter != APOSTROPHE
                and not words.trie.letters[node] >> letter & 1
            ):
                continue
            opens_word = letter > 0 and _IN_UNKNOWN < node < 0
            for way in range(3 if opens_word else 1):
                root = 0 if way == 0 else words.own_root if way == 1 else _IN_UNKNOWN
                if way == 0 or root > 0 or (root < 0 and moves.cost[move] <= beams.effort.cheap):
                    _extend(words, moves, beams, row, slot, move, prices[move], root)


@compiled
def search(
    words: Vocabulary,
    moves: Moves,
    beams: Beams,
    glyphs: Array,
    starts: Array,
    limits: Array,
    fitting: Array,
    found: Array,
) -> None:
    """Write each chunk's readings that cost less than its limit into ``found[chunk]``.

    A reading is a row of confusions, last first, which ends at a zero.
    """
    last = LONGEST_CHUNK + 1
    for chunk in range(len(limits)):
        start, end = starts[chunk], starts[chunk + 1]
        length = end - start
        for row in range(last + 1):
            beams.size[row], beams.bound[row] = 0, limits[chunk]
            beams.letters[row] = LETTER_OF[glyphs[start + row]] if row < length else 0
        for field in range(6):
            beams.state[0, 0, field] = _BETWEEN_WORDS if field in (_NODE, _FROM) else 0
        beams.size[0], beams.cost[0, 0], beams.ahead[0, 0] = 1, 0.0, 0.0
        for row in range(length + 1):
            if beams.size[row]:
                count = _match(moves, glyphs, start, start + row, end, fitting)
                _fill_row(words, moves, beams, row, fitting, count)
        for slot in range(beams.size[length]):
            node, key = beams.state[length, slot, _NODE], beams.state[length, slot, _KEY]
            cost = beams.cost[length, slot] - beams.ahead[length, slot] + _close(words, node)
            if node >= 0 or node <= _IN_UNKNOWN:
                key = key * 1000003 + 1
            if cost < beams.bound[last]:
                new = _admit(beams, last, length, key, cost, is_final=length >= 0)
                if new >= 0:
                    beams.state[last, new, _FROM] = slot
        for new in range(beams.size[last]):
            if beams.cost[last, new] > beams.bound[last]:
                continue
            row, slot, place = length, beams.state[last, new, _FROM], 0
            while beams.state[row, slot, _FROM] >= 0 and place < found.shape[2]:
                found[chunk, new, place] = beams.state[row, slot, _CONFUSION]
                origin = beams.state[row, slot, _FROM]
                row, slot, place = origin >> 16, origin & 0xFFFF, place + 1
