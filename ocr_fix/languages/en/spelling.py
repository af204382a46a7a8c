"""How English was spelt from 1600 on. Old grammar ("hath", "'tis") is no spelling."""

import re
from dataclasses import replace

from ocr_fix.languages.pack import Phrase, Spelling, listed

_CHANGES = [
    # Habits of the whole 18th century.
    (r"(?<=[ia])ck(?=s?$|al|ly$)", "c", 2),  # publick
    (r"(?<=..)our", "or", 3),  # errour
    (r"^i(?=[nm]....)", "e", 4),  # intire
    (r"^e(?=[nm])", "i", 5),  # encrease
    (r"(?<=[iyuao])z(?=[eia])", "s", 3),  # surprize
    (r"(?<=n)c(?=e|iv)", "s", 4),  # expence
    (r"(?<=[psxkh])t$", "ed", 4),  # stopt
    (r"(?<=..)e(?=abl|ing|ous|ful|ly$|ment|som)", "", 4),  # loveing
    (r"(?<=es)t$", "sed", 4),  # prest
    (r"(?<=[tdp])(?=[rn](?:ed|ing)$)", "e", 4),  # entred
    (r"x(?=ion)", "ct", 3),  # connexion
    (r"^(?:oe|æ|ae)|(?<=.)(?:æ|oe)", "e", 4),  # œconomy
    (r"æ", "ae", 2),
    # Single words and their kin.
    (r"(?<=^sh)e(?=w)", "o", 1),
    (r"(?<=^ch)u(?=s[ei])", "oo", 1),
    (r"(?<=pl)ea(?=t[ei])", "e", 1),  # compleated
    (r"(?<=pl)eat", "ete", 1),
    (r"(?<=[tp]r)eam", "eme", 2),  # extream
    (r"oak(?=s?$)", "oke", 3),  # smoak
    (r"oa(?=k[eiy]|th)", "o", 3),  # cloaths
    (r"(?<=^cl)oath(?=s?$)", "othe", 1),
    (r"(?<=an)t(?=ient)", "c", 2),
    (r"(?<=le)d(?=g)", "", 3),  # alledge
    (r"(?<=[rh]o)u(?=l)", "", 3),  # controul
    (r"(?<=^m)eer", "ere", 2),
    (r"(?<=^[pls]a)yed$", "id", 2),
    (r"(?<=^cro)u(?=d)", "w", 2),
    (r"ph", "f", 6),  # gulph
    (r"(?<=^ris)que", "k", 2),
    (r"(?<=^a)t(?=chie)", "", 2),  # atchieve
    (r"(?<=[ln]d|st)an(?=t|c[ey])", "en", 6),  # independant
    # The 17th century's.
    (r"ie(?=$|ly$)", "y", 4),  # citie
    (r"(?<=[lnmrpkfsdt][^aeiouy])e$|(?<=[aeo][aeiou][^aeiouy])e$", "", 6),  # selfe, meane
    (r"(?<=[^aeiou])ei(?=[vfnlc])", "ie", 6),  # beleive
    (r"(?<=c)ie(?=[vtp])", "ei", 5),  # recieve
    (r"ee(?=[rvs])", "ea", 7),  # neer
    (r"ea(?=[lrc])", "ee", 8),  # chearful
    (r"^vv|(?<=.)vv(?=[^y])", "w", 3),
    (r"(?<=[aeiolr])u(?=[aeio])", "v", 7),  # haue
    (r"^v(?=[nstp])", "u", 4),  # vpon
    (r"^i(?=[ou])", "j", 6),  # iudge
]

# Before the Restoration these were the rule. In a later book they would make words of names.
# One that OCR makes too, such as i for j, costs 3 or more.
_EARLY_CHANGES = [
    (r"(?<=[^aeiouv][^aeiou])e(?=s?$)|(?<=[aeiou][aeiouw][^aeiouv])e(?=s?$)", "", 1),  # selfe
    (r"(?<=[aeo][wy])e(?=s?$)|(?<=x)e$", "", 1),  # dayes, sixe
    (r"(?<=^[bhmwy]e)e$|(?<=^she)e$|(?<=[dgsnlh]o)e$", "", 1),  # hee, goe
    (r"(?<=[aeiou]([bdgmnprt]))\1e(?=s?$)", "", 2),  # warre
    (r"(?<=..[^aeiou])e(?=s?$)", "", 3),  # Romane, seldome
    (r"(?<=.[^aeiou])e(?=ly$|ne?ss|less|ful|ment|man|ward|wh|th$|ty$|abl)", "", 2),  # onely
    (r"(?<=[eo])e(?=ing)", "", 2),  # beeing
    (r"(?<=.)ie(?=$|ly$|ne?ss|th$)", "y", 1),  # citie
    (r"vv", "w", 3),
    (r"(?<=[aeiolrdnb])u(?=[aeioy])", "v", 1),  # haue
    (r"^v(?=[^aeiouyv])", "u", 1),  # vpon
    (r"(?<=[^aeiouv])v(?=[^aeiouy])|(?<=[oq])v(?=[^aeiouy]|$)|(?<=q)v", "u", 3),  # OVR
    (r"(?:^|(?<=[aeobdnr]))i(?=[aeou])", "j", 3),  # iudge, subiect
    (r"(?<=[ao]y)(?=d$)", "e", 3),  # playd
    (r"(?<=[ao])ie(?=s?$)", "y", 1),  # waies
    (r"(?<=^[tw]her)(?=[^e])|(?<=^som)(?=[tw])|(?<=at)(?=ly$)", "e", 2),  # therfore
    (r"(?<=^v)e(?=rtu)", "i", 1),
    (r"(?<=[rs]s)w(?=a)", "u", 1),  # perswade
    (r"(?<=on)y$", "ey", 3),  # mony
    (r"ee", "ie", 3),  # beleeve
    (r"e[ei]", "ea", 4),  # neere, streight
    (r"ea", "ei", 4),  # receave
    (r"(?<=[^e])e(?=st$|d$)", "ea", 5),  # brest
    (r"(?<=[^aeiou])ea(?=[^aeiou]$)", "ee", 5),
    (r"(?<=[^aeiou])o[ou](?=[^aeiou])", "o", 4),  # prooue, affoord
    (r"ou(?=d)", "oo", 3),  # bloud
    (r"(?<=a)u(?=n[cdgt])", "", 3),  # daunce
    (r"(?<=[aeiou])ck(?=s?$)|(?<=n)ck", "k", 4),  # ranck
    (r"(?<=i)(?:k|que)(?=s?$)", "c", 3),  # publique
    (r"c(?=io[nu])", "t", 4),  # condicion
    (r"t(?=i[oa][ul])", "c", 4),  # pretious
    (r"(?<=[^aeiou][^aeiou])$", "e", 6),  # els
]

_NOT_VERBS = "he|she|it|we|ye|you|they|who|that|there|where|what|how|why|one|[cw]ou|shou"
_PHRASES = [
    Phrase(r"(?<![\w&])(?P<old>& ?c\.|&c\b(?!['’;]))", "etc."),
    Phrase(r"(?<![\w&])(?P<old>&)(?![\w&#]| Co\b)", "and"),
    Phrase(r"\b(?P<old>(?P<stem>[cw]ou|[sſ]hou)['’]d)\b", r"\g<stem>ld"),
    Phrase(
        rf"\b(?!(?:{_NOT_VERBS})['’])(?P<old>(?P<stem>[^\W\d_]+?)e?['’]d)\b", r"\g<stem>ed", True
    ),
    Phrase(r"\b(?P<old>(?P<stem>(?:al)?tho|thro)['’])(?!\w)", r"\g<stem>ugh"),
    Phrase(r"\b(?P<old>(?P<stem>my|thy|it|him|your) [sſ]elf)\b(?!-)", r"\g<stem>self"),
    Phrase(r"\b(?P<old>(?P<stem>our|your|them) [sſ]elves)\b", r"\g<stem>selves"),
]

_RIVALS = [
    (r"(?<=\w{3})our", "or"),
    (r"(?<=\w{3}i)ck(?=s?$)", "c"),
    (r"(?<=\w\w)'d$", "ed"),
    (r"(?<=\w{3})is(?=e|ing)", "iz"),
    (r"(?<=\w{4})(l|s)\1", r"\1"),
    (r"(?<=\w{3})(?:ie|y)(?=s?$)", "y"),
    (r"^in(?=tire|title|quir|clos)", "en"),
]


def _one_form(word: str, rivals: list[tuple[str, str]] = _RIVALS) -> str:
    for old, new in rivals:
        word = re.sub(old, new, word)
    return word


def _may_stand_for(old: str, modern: str) -> bool:
    """An accent marks a foreign word, which is left as its author has it."""
    return old.isascii() == modern.isascii()


SPELLING = Spelling(
    changes=_CHANGES,
    phrases=_PHRASES,
    shortest=4,
    least_commonness=2,
    titles=r"(Mrs?|Messrs|Miss|Dr|St|Sir|Lord|Lady|Captain|Colonel|Major|General)\.? ",
    articles="[Tt]he|a|an|his|their",
    never_joined=r"^(?:re|co|a)-|-(?:s|ed|ing)$",
    may_stand_for=_may_stand_for,
    are_alike=lambda one, other: _one_form(one) == _one_form(other),
)

_ONE_SOUND = [
    (r"vv", "w"),
    (r"(?<=..)(?:eth|e?s|e?d|t)$", "s"),
    (r"(?<=.)e(?=s?$)", ""),
    (r"ck|que?|k|(?<=..)t(?=i[ao])|z", "c"),
    (r"(?<=.)[aeiouwy]+|(?<=.)[vj](?=[aeiouy])", ""),
    (r"^[uv]", "v"),
    (r"^[ijy]|^e(?=[mn])", "i"),
    (r"(.)\1", r"\1"),
]
"""Before spelling was fixed, words that this makes alike may be one."""

EARLY_SPELLING = replace(
    SPELLING,
    changes=[*_EARLY_CHANGES, *_CHANGES],
    shortest=2,
    least_commonness=0,
    dearest=8,
    false_friends=listed("bee doe wee vs moue forme lye crosse sett"),
    old_ending="eth",
    current_endings=("es", "s", "ing"),
    are_alike=lambda one, other: _one_form(one, _ONE_SOUND) == _one_form(other, _ONE_SOUND),
    habits={
        **{(letter, f"{letter}e"): 0.08 for letter in "dfklmnprwy"},
        **{(letter, f"{letter}e"): 0.02 for letter in "behostx"},
        **{(letter, letter * 2 + "e"): 0.01 for letter in "dglmnprt"},
        ("", "e"): 0.02,
        **{("v", "u"): 0.5, ("u", "v"): 0.1, ("j", "i"): 0.5, ("w", "vv"): 0.01},
        **{("U", "V"): 0.5, ("J", "I"): 0.5, ("W", "VV"): 0.1, ("W", "Vv"): 0.01},
        **{("y", "ie"): 0.1, ("i", "y"): 0.02, ("l", "ll"): 0.08, ("ie", "ee"): 0.05},
    },
)
