"""Find the passages that are not modern French, before anything is learnt from them."""

import re
from collections.abc import Sequence

import numpy as np

from ocr_fix.corrector.alphabet import Array
from ocr_fix.corrector.chunks import BREAK, Chunk
from ocr_fix.corrector.model import Model
from ocr_fix.corrector.readings import Readings, as_they_stand
from ocr_fix.corrector.search import LONGEST_CHUNK

_FRENCH = """
    le les des du une est qui ils elle pas pour dans par sur au aux ce cette sa ses je vous nous
    avec plus mais à été sont fait tout leur ou où cet ces il un &
"""
_SHARED = "de la que et en se si a on me ne non son lui y entre"
_FOREIGN = """
    the of and to is that with which it for be by was this from have shall you his they are not
    he she were their there when who will would has had been each if any than then them we my at
    der die das und ist nicht mit von den dem ein eine zu sich auf auch für wird ich sie daß dass
    als aber oder wie nach bei nur noch wenn einen einer werden sind durch über hat zum zur
    che di della gli per una sono nel alla questo più anche delle degli nella dei è io suo sua
    los las del por con para como pero sus más muy cuando había hay este esta
    não uma com os em ao seu het een van zijn niet dat voor
    ad ut cum quod sed sunt quae quæ atque enim esse in ex ab nec quam autem etiam hoc erat quia
    ejus eius vel aut sicut quibus omnia omnes nobis mihi tibi ergo quid inter super pro
"""
_MEDIEVAL = """
    li ki ke fu moult molt mout mult ert ains ainz cil cele cest ceste ot onques oncques unques
    ainc mès quar avoec jou çou lor tuit tot toz touz nule fet puet cuer biau bele sanz
    dist fist chascun dou aus ens iert jor jors seignor honor amor dex diex ço ad
    voz noz mielz miex ausi einsi issi ensi cist icel icelle celi riens grant grans
"""
_LEANING = {
    word: leaning
    for words, leaning in ((_FRENCH, -2.0), (_SHARED, -0.3), (_FOREIGN, 3.0))
    for word in words.split()
}
_IS_MEDIEVAL = frozenset(_MEDIEVAL.split())
_WORD = re.compile(r"[^\W\d_]+|&")
_ELISION = re.compile(r"\W*(?:[cjmnsld]|qu)'\w")
SWITCH, SWITCH_AT_PAUSE = 7.0, 4.0
"""The evidence that it takes to change language, inside a sentence and between two."""
MEDIEVAL_WINDOW, MEDIEVAL_SHARE, MEDIEVAL_KINDS = 120, 0.05, 4


def _leaning(form: str, words: list[str], is_french_word: bool) -> float:
    """How much a chunk speaks for another language."""
    if len(words) == 1 and words[0] in _LEANING:
        return _LEANING[words[0]]
    if not words:
        return 0
    if min(words[0]) > "ɏ":
        return 3
    if is_french_word:
        return -1.5 if _ELISION.match(form) else -0.8 if len(words[0]) > 3 else 0
    return 0.45 if len(words) == 1 and len(words[0]) > 3 and words[0] in form else 0.05


def _likeliest(leanings: list[float], switches: list[float]) -> Array:
    """Viterbi over two states, of which only the difference in score needs keeping."""
    leads, lead = [], -2.5
    for leaning, switch in zip(leanings, [SWITCH, *switches[1:]], strict=True):
        lead = min(max(lead, -switch), switch) + leaning
        leads.append(lead)
    states, state = [], lead > 1
    for lead, switch in zip(leads[::-1], [np.inf, *switches[:0:-1]], strict=True):
        state = lead > switch or (state and lead >= -switch)
        states.append(state)
    return np.array(states[::-1], bool)


def _medieval(signs: list[str]) -> Array:
    """Old French shares its little words with French, so it is told by how thick its own lie."""
    found = np.zeros(len(signs), bool)
    places = [place for place, sign in enumerate(signs) if sign]
    enough = round(MEDIEVAL_WINDOW * MEDIEVAL_SHARE)
    for first in range(len(places) - enough + 1):
        run = places[first : first + enough]
        if run[-1] - run[0] < MEDIEVAL_WINDOW and len({signs[p] for p in run}) >= MEDIEVAL_KINDS:
            found[max(run[0] - 15, 0) : run[-1] + 15] = True
    return found


def find_foreign(model: Model, chunks: Sequence[Chunk]) -> Array:
    """Whether each chunk stands in a passage of another language."""
    forms = [chunk.plain[:LONGEST_CHUNK].replace(BREAK, "") for chunk in chunks]
    distinct = list(dict.fromkeys(forms))
    plain = Readings(model, distinct, as_they_stand(model, distinct))
    is_listed = (plain.tokens.word >= 0) & (model.words.standing[plain.tokens.word] >= 2)
    is_french = plain.over_tokens(plain.is_word & ~is_listed) == 0
    leanings, signs = {}, {}
    for form, is_french_word in zip(distinct, is_french.tolist(), strict=True):
        words = _WORD.findall(form.lower())
        leanings[form] = _leaning(form, words, is_french_word)
        signs[form] = words[-1] if words and words[-1] in _IS_MEDIEVAL else ""
    switches = [
        SWITCH_AT_PAUSE if chunk.gap == "\f" or last[-1:] in '.:;!?«»"' else SWITCH
        for last, chunk in zip(["", *forms], chunks, strict=False)
    ]
    is_other = _likeliest([leanings[form] for form in forms], switches)
    is_foreign: Array = is_other | _medieval([signs[form] for form in forms])
    return is_foreign
