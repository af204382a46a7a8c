"""The one test of language: which a text is in, and which of its passages are in another."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from ocr_fix.languages import AUTO, DEFAULT, known, language_of, packs
from ocr_fix.languages.lexicon import lexicon_of
from ocr_fix.languages.pack import Language
from ocr_fix.languages.respelling import GENERAL_COST, respell
from ocr_fix.result import Result

OWN, SHARED, FOREIGN = -2.0, -0.3, 3.0
"""How much each kind of little word speaks for another language."""
SWITCH, SWITCH_AT_PAUSE = 7.0, 4.0
"""The evidence that it takes to change language, inside a sentence and between two."""
ARCHAIC_WINDOW, ARCHAIC_SHARE, ARCHAIC_KINDS = 120, 0.05, 4
EARLY_REACH, EARLY_SIGNS = 150, 3
"""A word is in early spelling if so many different signs of it lie within so many words."""
PLAIN_SIGNS, PLAIN_SHARE = 3, 0.1
"""So many little words, if they are this share of a text, settle its language."""
LOOKED_UP, LEAST_KNOWN, LEAST_LEAD = 400, 0.5, 0.15
"""Otherwise a lexicon must know this share of the first words, and this share more than others."""
SAMPLE = 200_000
"""In characters. A text's language is chosen by so many."""
_WORD = re.compile(r"[^\W\d_]+|&")


@cache
def _leanings(language: Language) -> Mapping[str, float]:
    signs = language.signs
    foreign = {word for other in known() for word in other.signs.own} - signs.lookalikes
    kinds = (foreign, FOREIGN), (signs.shared, SHARED), (signs.own, OWN)
    return {word: leaning for words, leaning in kinds for word in words}


def shown_by(text: str, expected: Language | None = None) -> Language | None:
    """The language that a text is in, or None if that is a toss-up.

    In a text of two languages, the `expected` one wins, which is the default if none is given.

    >>> shown_by("The dealer turns up the last card.").code, shown_by("Cbaque joueur.").code
    ('en', 'fr')
    >>> shown_by("Whist, piquet, point.") is None
    True
    """
    counts = Counter(_WORD.findall(unicodedata.normalize("NFC", text[:SAMPLE]).lower()))
    counts.pop("&", None)
    expected = expected or language_of(DEFAULT)

    def score(language: Language) -> float:
        # Any one little word may be another language's too: "to" is Polish.
        seen = [counts[word] for word in language.signs.own if word in counts]
        own = sum(seen) if len(seen) > 1 else 0
        shared = sum(counts[word] for word in language.signs.shared) * SHARED / OWN
        return own + min(shared, own) if language.has_pack else own - 1

    best, second, *_ = sorted(known(), key=score, reverse=True)
    if score(best) >= max(PLAIN_SIGNS, PLAIN_SHARE * counts.total()):
        return expected if score(expected) >= max(score(best) / 3, PLAIN_SIGNS) else best
    words = [word for word, _ in counts.most_common(LOOKED_UP) if len(word) > 1]
    if 0 < len(words) <= 2 and all(_fit(word, expected) for word in words):
        return expected  # "foible" alone is no more English than French
    shares = {pack: sum(_fit(word, pack) for word in words) / (len(words) or 1) for pack in packs()}
    first, *others = sorted(shares, key=shares.__getitem__, reverse=True)
    if shares[first] >= max([LEAST_KNOWN, *(shares[other] + LEAST_LEAD for other in others)]):
        return first
    is_ahead = score(best) >= max(2 * score(second), 1)
    return best if is_ahead and (best is first or not best.has_pack) else None


def _fit(word: str, language: Language) -> float:
    """How well a word speaks for a language, from 0 to 1."""
    lexicon, word = lexicon_of(language), word.replace("ſ", "s")
    if word in lexicon:
        return 1 if lexicon.commonness(word) else 0.6
    modern = respell(word, lexicon, language.spelling)
    return 0 if not modern else 0.6 if modern.cost <= GENERAL_COST else 0.3


def choose(text: str, unsure: Language | None = None) -> Language:
    """The language that a text shows, or else `unsure`, or else the default."""
    return shown_by(text, unsure) or unsure or language_of(DEFAULT)


def meant(code: str, text: str) -> Language:
    """The language that a user names for a text, which may be ``auto``."""
    return choose(text) if code == AUTO else language_of(code)


def in_its_language(text: str, code: str, step: Callable[[Language], Result]) -> Result:
    """Correct or modernize a text. In a language that is only guessed, no word may change."""
    language = shown_by(text) if code == AUTO else language_of(code)
    if language and not language.has_pack:
        warning = f"There is no pack for {language.name}, so the text was left alone."
        return Result(text, (), warnings=(warning,))
    result = step(language or language_of(DEFAULT))
    if language or not any(edit.kind in ("word", "spelling") for edit in result.edits):
        return result
    options = " or ".join(f"--language {pack.code}" for pack in packs())
    warning = f"The text does not show its language, so it was left alone. Give {options}."
    return Result(text, (), warnings=(warning,))


def advice(text: str, language: Language) -> str:
    """What to add to a warning that a text is not in this language."""
    other = choose(text)
    if other is language or not other.has_pack:
        return ""
    return f" For {other.name}, give --language {other.code}."


def are_foreign(
    language: Language,
    forms: Sequence[str],
    opens_paragraph: Sequence[bool],
    is_listed: Callable[[str], bool],
) -> list[bool]:
    """Whether each run between spaces stands in a passage of another language.

    `is_listed` says whether the language's lexicon has all the words of a run.
    """
    leanings = {form: _leaning(language, form, is_listed) for form in set(forms)}
    switches = [
        SWITCH_AT_PAUSE if opens or last[-1:] in '.:;!?«»"' else SWITCH
        for last, opens in zip(["", *forms], opens_paragraph, strict=False)
    ]
    return _likeliest([leanings[form] for form in forms], switches) if forms else []


def _leaning(language: Language, form: str, is_listed: Callable[[str], bool]) -> float:
    words, leanings = _WORD.findall(form.lower()), _leanings(language)
    if len(words) == 1 and words[0] in leanings:
        return leanings[words[0]]
    if not words:
        return 0
    if min(words[0]) > "ɏ":
        return FOREIGN
    if is_listed(form):
        return -1.5 if re.match(language.signs.elision, form) else -0.8 if len(words[0]) > 3 else 0
    return 0.45 if len(words) == 1 and len(words[0]) > 3 and words[0] in form else 0.05


def _likeliest(leanings: list[float], switches: list[float]) -> list[bool]:
    """Viterbi over two states, of which only the difference in score needs keeping."""
    leads, lead = [], -2.5
    for leaning, switch in zip(leanings, [SWITCH, *switches[1:]], strict=True):
        lead = min(max(lead, -switch), switch) + leaning
        leads.append(lead)
    states, state = [], lead > 1
    for lead, switch in zip(leads[::-1], [float("inf"), *switches[:0:-1]], strict=True):
        state = lead > switch or (state and lead >= -switch)
        states.append(state)
    return states[::-1]


def are_archaic(language: Language, forms: Sequence[str]) -> list[bool]:
    """An old stage shares its little words with today's, so it is told by how thick its own lie."""
    last_words = {form: "".join(_WORD.findall(form.lower())[-1:]) for form in set(forms)}
    places = [n for n, form in enumerate(forms) if last_words[form] in language.signs.archaic]
    found, enough = [False] * len(forms), round(ARCHAIC_WINDOW * ARCHAIC_SHARE)
    for first in range(len(places) - enough + 1):
        run = places[first : first + enough]
        kinds = {last_words[forms[place]] for place in run}
        if run[-1] - run[0] < ARCHAIC_WINDOW and len(kinds) >= ARCHAIC_KINDS:
            for place in range(max(run[0] - 15, 0), min(run[-1] + 15, len(forms))):
                found[place] = True
    return found


def are_early(language: Language, forms: Sequence[str]) -> list[bool]:
    """Whether each run between spaces stands in a passage that has the earliest spelling.

    >>> are_early(language_of("en"), "as hee hath beene told".split())[0]
    True
    """
    sign = re.compile(rf"\W*({language.signs.early})\W*", re.IGNORECASE)
    signs = {form: found[1].lower() for form in set(forms) if (found := sign.fullmatch(form))}
    places = [place for place, form in enumerate(forms) if form in signs]
    is_early, enough = [False] * len(forms), min(EARLY_SIGNS, 1 + len(forms) // 25)
    for first, place in enumerate(places):
        run = places[first : bisect_right(places, place + EARLY_REACH)]
        if len({signs[forms[at]] for at in run}) >= enough:
            start, end = max(place - EARLY_REACH, 0), min(run[-1] + EARLY_REACH, len(forms))
            is_early[start:end] = [True] * (end - start)
    return [True] * len(forms) if 2 * sum(is_early) > len(forms) else is_early
