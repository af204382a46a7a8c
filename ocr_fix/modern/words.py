"""Find today's spelling of one word: the cheapest run of known changes that ends in the lexicon."""

import heapq
import re
from collections.abc import Iterator
from typing import NamedTuple

from ocr_fix.modern.lexicon import Lexicon, skeleton, unaccented

VOWEL = "[aeiouyàâéèêëîïôùûüœ]"

CHANGES = [
    (re.compile(pattern), modern, cost)
    for pattern, modern, cost in [
        # The reforms of 1835 and 1740.
        (r"o[iîy](?=(s|t|ent|ses?)$)", "ai", 2),  # étoit, anglois
        (r"(?<=f)o[iy](?=bl)|(?<=nn|on|ar)o[iîy](?=[ste])", "ai", 2),  # foible, paroître
        (r"(?<=[aeéè]n)s$", "ts", 2),  # enfans
        (r"(?<=[io]n)s$", "ts", 6),  # poins
        (r"(?<=[aeo][nr])s$", "ds", 5),  # prens
        (r"(?<=em)(?=s$)", "p", 2),  # tems
        (r"[eé]z$", "és", 4),  # bontez
        (r"[eéè]z$", "ès", 5),  # procez
        (r"[éè]s$", "ez", 8),  # assés
        (r"(?<=[iu])[xz]$", "s", 4),  # loix
        (r"(?<=[aeo]u)[sz]$", "x", 6),  # genous
        (r"sç|^sc(?=[aeuû])", "s", 2),  # sçavoir
        (rf"(?<={VOWEL})s(?=[bcçdfgjlmnpqtv])", "", 6),  # mesme
        (r"(?<=[^aeiou])[eë](?=[uûü])", "", 6),  # veu
        (r"(?<=[îûiu])(?=ments?$|r(ai|as?|ons|ez|ont|oi[st])$)", "e", 6),  # dénoûment
        # Before u and v, i and j were told apart.
        (rf"(?<=[a-zé])u(?={VOWEL}|r)", "v", 6),  # auoir
        (r"^v(?=[nstlm])", "u", 4),  # vne
        (r"(?:^|(?<=[aeéoubdns]))i(?=[aeéou])", "j", 6),  # iour
        # Letters kept for the sake of Latin and Greek.
        (r"(?<=a)d(?=[vj])|(?<=[oue])b(?=[jmvt])|(?<=[in])c(?=t)", "", 6),  # adjouter, faict
        (r"(?<=[aeo]u)l(?=[txd])|(?<=[ie])p(?=[tv])|c(?=qu)", "", 6),  # aultre, recepvoir
        (r"(?<=o)gn(?=o)", "nn", 4),  # cognoistre
        (
            r"(?<=t)h(?=..)|(?<=^r)h(?=yt)|(?<=.c)h(?=[aor])|^h(?=erm|uis|ab)",
            "",
            6,
        ),  # autheur, méchanique
        (r"(?<=.t)(?=r?o|ou|e..)", "h", 8),  # misantrope
        (r"(?<=[eo])mn", "nn", 5),  # solemnel
        (r"(?<=^un)g$|(?<=oin)g(?=s?$)|(?<=[ao])i(?=gn)|(?<=au)x(?=b)", "", 6),  # ung, montaigne
        (r"ph", "f", 7),  # phantôme
        (r"(?<=[uû])d(?=e?s?$)", "", 7),  # nud
        (r"(?<=er)d(?=e?s?$)", "t", 7),  # verd
        # Other ways to write the same sound.
        (rf"(?<={VOWEL})z(?={VOWEL})", "s", 5),  # hazard
        (rf"(?<={VOWEL})s(?={VOWEL})", "z", 7),  # bisarre
        (r"a(?=n[cdgst]|m[bp])", "e", 7),  # avanture
        (r"e(?=n[cdgst]|m[bp])", "a", 7),  # garentir
        (r"e(?=in)", "a", 7),  # terrein
        (r"(?<=o)[eëê](?=[ftl])", "i", 6),  # coëffe
        (r"(?<=s)e(?=oi(s|t|ent)$)", "", 3),  # asseoit
        (r"(?<=v)u(?=id)", "", 3),  # vuide
        (r"(?<=u)[eë](?=ment$)", "", 4),  # ingénuement
        (r"(?<=[ao]y)i(?=ez$|ons$)", "", 6),  # soyiez
        (r"(?<=f)e(?=s(ai|oi|an|on|eu))", "ai", 3),  # fesoit
        (r"(?<=^pi)é(?=s?$)", "ed", 3),  # pié
        (r"(?<=^au)s(?=quel)", "x", 3),  # ausquels
        (r"(?:(?<=^parce)|(?<=^[de][eun])|(?<=^au))(?=\w{4})", " ", 5),  # parceque, envain
        (r"(?<=n)[cç](?=[eéèao])", "s", 7),  # offence
        (r"qu(?=[ao].)", "c", 7),  # quarré
        (r"(?<=g)u(?=[ao])", "", 7),  # fatiguable
        (r"(?<=[aou])[iy]$", "is", 7),  # je sai, je voy
        (r"(?:(?<=gu[eè]re)|(?<=gu[eé]re))s$", "", 3),  # guères
        (r"(?<=^ave)c?ques?$", "c", 3),  # avecque
        (r"(?<=^encor)(s|es)?$", "e", 3),  # encor
    ]
]
"""Each has a cost: low for a change that was general, high for one that touched a few words."""

ACCENT_COST = 1
Y_COST = 2
DOUBLING_COST = 4
MAX_COST = 14
LONGEST_WORD = 30
GENERAL_COST = 4
SHORTEST_RESPELT = 5

_LETTER_RUN = re.compile(r"([bcdfglmnprstz])\1|.")
_FINAL_E = re.compile(r"é(?=s?$)")
_IMPERFECT = re.compile(rf"(?<=\w{{3}})(?<!{VOWEL}o)o(?=i(t|ent)$)")


class Respelling(NamedTuple):
    """Today's spelling of a word, how far it is from the old one, and how common it is."""

    word: str
    cost: int
    commonness: int

    @property
    def doubt(self) -> float:
        """Lower is likelier: a common word is worth a longer way."""
        return self.cost - 0.6 * self.commonness


def respell(word: str, lexicon: Lexicon) -> Respelling | None:
    """The likeliest other word of the lexicon that this lower-case word is an old spelling of.

    >>> from ocr_fix.modern.lexicon import shipped_lexicon
    >>> respell("sçavoit", shipped_lexicon()).word
    'savait'
    """
    if len(word) > LONGEST_WORD:
        return None
    plain = word.replace("œ", "oe")
    found = [
        Respelling(modern, cost + rest, commonness)
        for changed, cost in _changed_forms(plain)
        for modern, commonness in lexicon.spellings(changed).items()
        if modern != plain and (rest := _cost_of_letters(changed, modern)) is not None
    ]
    # A short word is within reach of too many others to be changed much.
    allowed = min(len(word) + 1, 7)
    best = min(
        (option for option in found if option.doubt <= allowed),
        key=lambda option: (option.doubt, option.word),
        default=None,
    )
    if best is None and _IMPERFECT.search(word):
        return Respelling(_IMPERFECT.sub("a", word), allowed, 0)  # a verb that the lexicon lacks
    if best and "œ" in word:
        return best._replace(word=best.word.replace("oe", "œ"))
    return best


def is_old_spelling(old: str, word: str) -> bool:
    """Whether one general change at most leads to `word`, though `old` may be a word today.

    >>> is_old_spelling("engagez", "engagés"), is_old_spelling("mois", "mais")
    (True, False)
    """
    changed = [
        old[: match.start()] + modern + old[match.end() :]
        for pattern, modern, cost in CHANGES
        if cost <= GENERAL_COST
        for match in pattern.finditer(old)
    ]
    return len(old) >= SHORTEST_RESPELT and skeleton(word) in map(skeleton, [old, *changed])


def _changed_forms(word: str) -> Iterator[tuple[str, int]]:
    queue = [(0, word)]
    seen = set()
    while queue:
        cost, form = heapq.heappop(queue)
        if form in seen:
            continue
        seen.add(form)
        yield form, cost
        for pattern, modern, step in CHANGES:
            if cost + step <= MAX_COST:
                for match in pattern.finditer(form):
                    changed = form[: match.start()] + modern + form[match.end() :]
                    heapq.heappush(queue, (cost + step, changed))


def _cost_of_letters(old: str, modern: str) -> int | None:
    """The cost between two words of one skeleton, or None if one never stood for the other."""
    # Printers have always marked a final é, so "leve" is "lève" and never "levé".
    if bool(_FINAL_E.search(old)) != bool(_FINAL_E.search(modern)) and not (
        old.endswith("és") and modern.endswith("ès")
    ):
        return None
    cost = 0
    for was, now in zip(_LETTER_RUN.finditer(old), _LETTER_RUN.finditer(modern), strict=False):
        if len(was[0]) != len(now[0]):
            cost += DOUBLING_COST * (2 if was[1] == "s" or now[1] == "s" else 1)  # it is heard
        elif unaccented(was[0]) != unaccented(now[0]):
            cost += Y_COST if was[0] in "yÿï" else 2 * Y_COST
        elif was[0] != now[0]:
            cost += ACCENT_COST * (3 if now[0] == "ï" else 1)
    return cost
