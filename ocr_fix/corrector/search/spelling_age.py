"""Judge how old a document's spelling is, so that it is neither taken for noise nor imposed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ocr_fix.corrector.model.alphabet import Array
from ocr_fix.corrector.model.trained import Model, Words
from ocr_fix.corrector.model.trie import STEPS_PER_NAT
from ocr_fix.corrector.search.readings import Readings


class Period(NamedTuple):
    """Each is a share, from 0 for today's habit to 1 for the old one."""

    age: float
    dating: float
    lingering: float
    """The two families of old spellings."""

    def knowing(self, long_s: float) -> "Period":
        """A book set with the long s is old, whatever its verbs."""
        return self._replace(age=max(self.age, min(1, 8 * long_s) ** 2))

    def spelling_cost(self, words: Words, word: Array) -> Array:
        old = np.array(self)[words.family[word]]
        in_old, in_new = (
            np.exp(cost[word] / -STEPS_PER_NAT) for cost in (words.in_old, words.in_new)
        )
        cost: Array = -np.log(old * in_old + (1 - old) * in_new)
        return cost


def judge_period(model: Model, plain: Readings, uses: Array, forms: Sequence[str]) -> Period:
    """From the words that have two spellings, and from the use of ``&``."""
    word, words = plain.tokens.word, model.words
    weight = uses[plain.tokens.owner] * (word >= 0)
    is_old = words.in_old[word] < words.in_new[word]
    old, both = (np.bincount(words.family[word], w, 3).tolist() for w in (weight * is_old, weight))
    ampersands = max(forms.count("&") - 1, 0)
    spelt_out = forms.count(model.language.vocabulary.ampersand)
    guess = (ampersands + 0.1) / (ampersands + spelt_out + 2)
    dating = (old[1] + guess) / (both[1] + 1)
    age = max(dating, guess)
    return Period(age, dating, (old[2] + age + 0.1) / (both[2] + 1.2))
