"""The ways of reading each distinct chunk, held in columns so that all are priced at once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.model.alphabet import Array, owners_of, spread, starts_of
from ocr_fix.corrector.model.confusions import JUNK, Confusions
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.model.trie import Trie, pack_trie, unpack_trie
from ocr_fix.corrector.search import beam
from ocr_fix.corrector.search.beam import LONGEST_CHUNK, MOST_READINGS, Effort, Vocabulary
from ocr_fix.corrector.search.tokens import MARK, parse

LONGEST_SPECK = 5
_MOST_MOVES = LONGEST_CHUNK + 8


class Paths(NamedTuple):
    """For each reading, the text that it reads and the confusions that lead there."""

    text: Array
    length: Array
    moves: Array


def joined(*paths: Paths) -> Paths:
    return Paths(*map(np.concatenate, zip(*paths, strict=True)))


def chosen(paths: Paths, is_chosen: Array) -> Paths:
    moves = paths.moves[np.repeat(is_chosen, paths.length)]
    return Paths(paths.text[is_chosen], paths.length[is_chosen], moves)


def as_they_stand(model: Model, texts: Sequence[str]) -> Paths:
    glyphs, starts = model.alphabet.encode(texts)
    return Paths(np.arange(len(texts)), np.diff(starts), model.confusions.same[glyphs])


def as_specks(numbers: Array) -> Paths:
    return Paths(numbers, np.ones_like(numbers), np.full_like(numbers, JUNK))


class Searcher:
    """Searches under one set of costs, in the lexicon and among the document's own words."""

    def __init__(self, model: Model, costs: Array, own_words: dict[str, float]) -> None:
        self._alphabet = model.alphabet
        self.use(model.confusions, costs)
        trie, word_cost, own_root = model.trie, model.word_cost, 0
        if own_words:
            own_cost = np.array(list(own_words.values()), np.float32)
            packed, order = pack_trie(list(own_words), own_cost, model.alphabet)
            own_root = len(trie.word)
            own = unpack_trie(packed, own_root, len(word_cost))
            trie = Trie(*map(np.concatenate, zip(trie, own, strict=True)))
            word_cost = np.concatenate([word_cost, own_cost[order]])
        self._words = Vocabulary(
            trie, word_cost, model.letter_cost, model.mark_cost, own_root, model.apostrophe
        )

    def use(self, table: Confusions, costs: Array) -> None:
        self._table, self._moves = table, beam.moves_of(table, costs)

    def paths(self, texts: Sequence[str], numbers: Array, limits: Array, effort: Effort) -> Paths:
        """Other readings of the texts with these numbers, each cheaper than its text's limit."""
        glyphs, starts = self._alphabet.encode([texts[number] for number in numbers.tolist()])
        found = np.zeros((len(numbers) * MOST_READINGS, _MOST_MOVES), np.int32)
        owner, beams = np.zeros(len(found), np.int64), beam.new_beams(effort)
        count = beam.search(self._words, self._moves, beams, glyphs, starts, limits, found, owner)
        rows, owner = found[:count], owner[:count]
        is_other = self._table.is_other[rows].any(axis=1) & (rows[:, -1] == 0)
        rows = rows[is_other, ::-1]
        return Paths(numbers[owner[is_other]], (rows > 0).sum(axis=1), rows[rows > 0])


class Readings:
    """Paths with the words that they spell."""

    def __init__(self, model: Model, texts: Sequence[str], paths: Paths) -> None:
        table = self._table = model.confusions
        self._texts = texts
        self.text, self.moves = paths.text, paths.moves
        self.count = len(paths.text)
        self.move_start = starts_of(paths.length)
        self.move_owner = owners_of(self.move_start)
        meant = table.meant_glyphs[paths.moves]
        self.glyphs = meant[meant > 0]
        self.glyph_start = starts_of(table.meant_length[paths.moves])[self.move_start]
        self.tokens, self.form = parse(model, self.glyphs, self.glyph_start)
        self.token_start = starts_of(np.bincount(self.tokens.owner, minlength=self.count))
        self.is_speck = self.over_moves(paths.moves == JUNK) > 0
        speck_length = [len(texts[text]) for text in paths.text[self.is_speck].tolist()]
        self.form[self.is_speck] = 3.5 * np.array(speck_length) - 1.5
        self.misreadings = self.over_moves(table.is_misreading[paths.moves])
        self.is_changed = self.misreadings > 0
        self.is_word = self.tokens.shape != MARK
        self.is_unknown = self.is_word & (self.tokens.word < 0)
        self.token_cost = np.where(
            self.is_unknown,
            beam.UNKNOWN_COST + self.tokens.spelling,
            np.where(self.is_word, model.word_cost[self.tokens.word], beam.TOKEN_COST),
        )
        """Out of context, as the search sees it."""
        self.rough = self.form + self.over_tokens(self.token_cost)

    def over_moves(self, values: Array) -> Array:
        return np.bincount(self.move_owner, values, self.count)

    def channel(self, costs: Array) -> Array:
        """What the confusions of each reading cost."""
        in_burst, is_rare = self._table.bursts(costs)
        follows = np.append(False, is_rare[self.moves[:-1]] & (np.diff(self.move_owner) == 0))
        return self.over_moves(np.where(follows, in_burst[self.moves], costs[self.moves]))

    def over_tokens(self, values: Array) -> Array:
        return np.bincount(self.tokens.owner, values, self.count)

    def signatures(self) -> Array:
        """A hash of each reading's text and words."""
        found = self.text.astype(np.int64) * 7919
        np.add.at(found, self.tokens.owner, self.tokens.key * self.is_word * 1000003)
        return found

    def glyphs_of(self, readings: Array) -> Array:
        lengths = np.diff(self.glyph_start)[readings]
        glyphs: Array = self.glyphs[spread(self.glyph_start[readings], lengths)]
        return glyphs

    def printed(self, reading: int) -> str:
        """The text that a reading stands for."""
        table, read = self._table, self._texts[self.text[reading]]
        pieces, done = [], 0
        for move in self.moves[self.move_start[reading] : self.move_start[reading + 1]].tolist():
            end = done + len(table.read[move])
            replacement = table.replacement[move]
            pieces.append(read[done:end] if replacement is None else replacement)
            done = end
        return "".join(pieces)
