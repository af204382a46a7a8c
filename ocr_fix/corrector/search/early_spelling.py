"""Tell the author's own spelling from a misreading: that of an early book, and elisions."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from ocr_fix.corrector.chunks import BREAK
from ocr_fix.corrector.model.confusions import SPELLING
from ocr_fix.corrector.model.trained import Model, Words
from ocr_fix.corrector.model.trie import STEPS_PER_NAT, find_word
from ocr_fix.corrector.search.readings import Readings, as_they_stand
from ocr_fix.languages import Language
from ocr_fix.languages.lexicon import lexicon_of
from ocr_fix.languages.pack import Spelling
from ocr_fix.languages.respelling import current_forms, is_respelt_as, respell

PER_STEP, LEAST_COST = 0.6, 0.5
"""In nats: what each step of a respelling's cost adds to a word's, and what any adds."""
_WORD = re.compile(r"[^\W\d_]+")


def _todays_word(model: Model, word: str, spelling: Spelling) -> tuple[int, float] | None:
    """The number of the word that this is an early spelling of, and what that costs."""
    own = find_word(model.trie, word, model.alphabet)
    if own >= 0 and model.words.standing[own] > 1 and word not in spelling.false_friends:
        return None
    lexicon = lexicon_of(model.language)
    found = None if own >= 0 and model.word_cost[own] < 11 else respell(word, lexicon, spelling)
    for form in current_forms(found.word, spelling) if found else ():
        if found and (number := find_word(model.trie, form, model.alphabet)) >= 0:
            return number, LEAST_COST + PER_STEP * found.cost
    return None


def knowing_early_spelling(model: Model, forms: Sequence[str], share: float) -> Model:
    """A model to which the early spellings among `forms` are words, and so are others like them.

    `share` is how much of the document is spelt so.
    """
    spelling = model.language.early_spelling
    if not spelling:
        return model
    written = sorted(set(_WORD.findall(" ".join(forms).lower().replace(BREAK, ""))))
    found = {word: today for word in written if (today := _todays_word(model, word, spelling))}
    rates = {pair: rate * max(share, 0.1) for pair, rate in spelling.habits.items()}
    model = replace(model, confusions=model.confusions.with_source(rates, SPELLING))
    if not found:
        return model
    numbers, costs = map(np.array, zip(*found.values(), strict=True))
    steps = np.rint(costs * STEPS_PER_NAT).astype(np.uint8)
    rows = Words(*(column[numbers] for column in model.words))._replace(
        in_old=steps, in_new=steps, family=np.zeros_like(steps), standing=np.full_like(steps, 2)
    )
    keys = Readings(model, list(found), as_they_stand(model, list(found))).tokens.key
    order = np.argsort(keys)
    return replace(
        model,
        words=Words(*map(np.concatenate, zip(model.words, rows, strict=True))),
        word_cost=np.append(model.word_cost, model.word_cost[numbers] + costs.astype(np.float32)),
        spellings=(keys[order], order + len(model.word_cost)),
    )


@lru_cache(maxsize=1 << 14)
def is_spelling(before: str, after: str, language: Language, is_early: bool) -> bool:
    """Whether a change would only spell out an elision, or modernize an early spelling.

    >>> from ocr_fix.languages import language_of
    >>> is_spelling("v'nez", "venez", language_of("fr"), False)
    True
    >>> is_spelling("Vpon", "Upon", language_of("en"), False)
    True
    """
    before, after = before.lower().replace(BREAK, ""), after.lower()
    if before.count("'") > after.count("'"):
        parts = map(re.escape, before.replace("-", "").split("'"))
        elided = f"(?:'|{language.typography.elided_letters})".join(parts)
        if re.fullmatch(elided, after.replace("-", "")):
            return True
    spelling = language.early_spelling
    old, new = _WORD.findall(before), _WORD.findall(after)
    if not spelling or old == new or _WORD.sub("", before) != _WORD.sub("", after):
        return False
    if len(old) != len(new):
        return False
    pairs = zip(old, new, strict=True)
    if is_early:
        return all(spelling.are_alike(one, other) for one, other in pairs)
    return all(one == other or is_respelt_as(one, other, spelling) for one, other in pairs)
