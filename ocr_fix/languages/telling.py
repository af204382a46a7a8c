"""The one test of language: which a text is in, and which of its passages are in another."""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from ocr_fix.languages import AUTO, DEFAULT, known, language_of
from ocr_fix.languages.pack import Language

OWN, SHARED, FOREIGN = -2.0, -0.3, 3.0
"""How much each kind of little word speaks for another language."""
SWITCH, SWITCH_AT_PAUSE = 7.0, 4.0
"""The evidence that it takes to change language, inside a sentence and between two."""
ARCHAIC_WINDOW, ARCHAIC_SHARE, ARCHAIC_KINDS = 120, 0.05, 4
SAMPLE = 200_000
"""In characters. A text's language is chosen by so many."""
_WORD = re.compile(r"[^\W\d_]+|&")


@cache
def _leanings(language: Language) -> Mapping[str, float]:
    signs = language.signs
    foreign = {word for other in known() for word in other.signs.own} - signs.lookalikes
    kinds = (foreign, FOREIGN), (signs.shared, SHARED), (signs.own, OWN)
    return {word: leaning for words, leaning in kinds for word in words}


def choose(text: str, unsure: Language | None = None) -> Language:
    """The language whose little words are commonest.

    A text that gives no sign is taken to be in `unsure`, or else in the default.

    >>> choose("The dealer turns up the last card.").code, choose("Whist.").code
    ('en', 'fr')
    """
    counts = Counter(_WORD.findall(text[:SAMPLE].lower()))
    counts.pop("&", None)

    def score(language: Language) -> float:
        # A pack has more to go by, so one stray word does not outvote it.
        own = sum(counts[word] for word in language.signs.own)
        shared = sum(counts[word] for word in language.signs.shared) * SHARED / OWN
        return own + min(shared, own) if language.has_pack else own - 1

    return max([unsure or language_of(DEFAULT), *known()], key=score)


def meant(code: str, text: str) -> Language:
    """The language that a user names for a text, which may be ``auto``."""
    return choose(text) if code == AUTO else language_of(code)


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
