"""Ask the lexicon about one word at a time."""

from functools import cache

from ocr_fix.corrector.chunks import canonical_form
from ocr_fix.corrector.model.trained import Model
from ocr_fix.corrector.model.trie import find_word

COMMON = 10.5
"""A word that costs less is among the three thousand or so commonest."""


class WordLookup:
    def __init__(self, model: Model) -> None:
        self._model, self.language = model, model.language
        self._number = cache(
            lambda word: find_word(model.trie, canonical_form(word), model.alphabet)
        )

    def is_good(self, word: str) -> bool:
        numbers = map(self._number, (word, f"{word}'"))
        return any(number >= 0 and self._model.words.standing[number] > 1 for number in numbers)

    def is_common(self, word: str) -> bool:
        number = self._number(word)
        return word.isalpha() and number >= 0 and bool(self._model.word_cost[number] < COMMON)

    def is_sound(self, word: str) -> bool:
        """Whether dirt is unlikely to have spelt it."""
        return self.is_good(word) if len(word) > 3 else len(word) > 1 and self.is_common(word)
