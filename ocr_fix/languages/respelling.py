"""Find today's spelling of one word: the cheapest run of known changes that ends in the lexicon."""

import heapq
import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from ocr_fix.languages.lexicon import Lexicon, skeleton, unaccented
from ocr_fix.languages.pack import Spelling

ACCENT_COST = 1
Y_COST = 2
DOUBLING_COST = 4
LONGEST_WORD = 30
GENERAL_COST, COMMON_COST = 4, 2
SHORTEST_RESPELT = 5

_LETTER_RUN = re.compile(r"([bcdfglmnprstz])\1|.")


class Respelling(NamedTuple):
    """Today's spelling of a word, how far it is from the old one, and how common it is."""

    word: str
    cost: int
    commonness: int

    @property
    def doubt(self) -> float:
        """Lower is likelier: a common word is worth a longer way."""
        return self.cost - 0.6 * self.commonness


def respell(word: str, lexicon: Lexicon, spelling: Spelling) -> Respelling | None:
    """The likeliest other word of the lexicon that this lower-case word is an old spelling of.

    >>> from ocr_fix.languages.fr import LANGUAGE as FRENCH
    >>> from ocr_fix.languages.lexicon import lexicon_of
    >>> respell("sçavoit", lexicon_of(FRENCH), FRENCH.spelling).word
    'savait'
    """
    if not spelling.shortest <= len(word) <= LONGEST_WORD:
        return None
    if spelling.old_ending and word.endswith(spelling.old_ending) and len(word) > 4:
        return _respell_stem(word, lexicon, spelling)
    plain = word.replace("œ", "oe")
    found = [
        Respelling(modern, cost + _cost_of_letters(changed, modern), commonness)
        for changed, cost in _changed_forms(plain, spelling)
        for modern, commonness in lexicon.spellings(changed).items()
        if modern != plain
        and commonness >= spelling.least_commonness
        and spelling.may_stand_for(changed, modern)
    ]
    # A short word is within reach of too many others to be changed much.
    allowed = min(len(word) + 1, 7)
    best = min(
        (option for option in found if option.doubt <= allowed),
        key=lambda option: (option.doubt, option.word),
        default=None,
    )
    if best is None and (unlisted := spelling.unlisted(word)):
        return Respelling(unlisted, allowed, 0)
    if best and "œ" in word:
        return best._replace(word=best.word.replace("oe", "œ"))
    return best


def current_forms(word: str, spelling: Spelling) -> list[str]:
    """The word, and then what today's grammar makes of its stem if it has the old ending."""
    stem = word.removesuffix(spelling.old_ending)
    return [word, *(stem + ending for ending in spelling.current_endings if stem != word)]


def _respell_stem(word: str, lexicon: Lexicon, spelling: Spelling) -> Respelling | None:
    """Old grammar stays: "giueth" becomes "giveth", and "filleth" is right as it is."""
    found = []
    for form, ending in zip(
        current_forms(word, spelling)[1:], spelling.current_endings, strict=True
    ):
        if form in lexicon:
            return Respelling(word, 0, lexicon.commonness(form))
        if (modern := respell(form, lexicon, spelling)) and modern.word.endswith(ending):
            verb = modern.word.removesuffix(ending).removesuffix("e") + spelling.old_ending
            found.append(modern._replace(word=verb))
    return min(found, key=lambda option: option.cost, default=None)


def is_respelt_as(old: str, word: str, spelling: Spelling) -> bool:
    """Whether the commonest changes lead from `old` to `word`."""
    forms = takewhile(lambda form: form[1] <= COMMON_COST, _changed_forms(old, spelling))
    return len(old) <= LONGEST_WORD and any(form == word for form, _ in forms)


def is_old_spelling(old: str, word: str, spelling: Spelling) -> bool:
    """Whether one general change at most leads to `word`, though `old` may be a word today.

    >>> from ocr_fix.languages.fr.spelling import SPELLING
    >>> is_old_spelling("engagez", "engagés", SPELLING), is_old_spelling("mois", "mais", SPELLING)
    (True, False)
    """
    changed = [
        old[: match.start()] + modern + old[match.end() :]
        for pattern, modern, cost in _changes(spelling)
        if cost <= GENERAL_COST
        for match in pattern.finditer(old)
    ]
    return len(old) >= SHORTEST_RESPELT and skeleton(word) in map(skeleton, [old, *changed])


@cache
def _changes(spelling: Spelling) -> list[tuple[re.Pattern[str], str, int]]:
    return [(re.compile(pattern), modern, cost) for pattern, modern, cost in spelling.changes]


def _changed_forms(word: str, spelling: Spelling) -> Iterator[tuple[str, int]]:
    queue = [(0, word)]
    seen = set()
    while queue:
        cost, form = heapq.heappop(queue)
        if form in seen:
            continue
        seen.add(form)
        yield form, cost
        for pattern, modern, step in _changes(spelling):
            if cost + step <= spelling.dearest:
                for match in pattern.finditer(form):
                    changed = form[: match.start()] + modern + form[match.end() :]
                    heapq.heappush(queue, (cost + step, changed))


def _cost_of_letters(old: str, modern: str) -> int:
    """The cost between two words of one skeleton."""
    cost = 0
    for was, now in zip(_LETTER_RUN.finditer(old), _LETTER_RUN.finditer(modern), strict=False):
        if len(was[0]) != len(now[0]):
            cost += DOUBLING_COST * (2 if was[1] == "s" or now[1] == "s" else 1)  # it is heard
        elif unaccented(was[0]) != unaccented(now[0]):
            cost += Y_COST if was[0] in "yÿï" else 2 * Y_COST
        elif was[0] != now[0]:
            cost += ACCENT_COST * (3 if now[0] == "ï" else 1)
    return cost
