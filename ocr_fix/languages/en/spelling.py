"""How English was spelt from the Restoration on. Old grammar ("hath", "'tis") is no spelling."""

import re

from ocr_fix.languages.pack import Phrase, Spelling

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


def _one_form(word: str) -> str:
    for old, new in _RIVALS:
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
