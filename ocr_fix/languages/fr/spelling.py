"""How French was spelt before the reforms of 1740, 1835 and 1878."""

import re
from dataclasses import replace

from ocr_fix.languages.pack import Phrase, Spelling

VOWEL = "[aeiouyàâéèêëîïôùûüœ]"
CLITIC = r"-(je|tu|ils?|elles?|on|[nv]ous|ce|l[ea]|les|lui|leur|[mt]oi|en|y|ci|là|t)$"
_IMPERFECT = rf"(?<=\w{{3}})(?<!{VOWEL}o)o(?=i(t|ent)$)"

# Before u and v, i and j were told apart.
_U_AND_I = [
    (rf"(?<=[a-zé])u(?={VOWEL}|r)", "v", 6),  # auoir
    (r"^v(?=[nstlm])", "u", 4),  # vne
    (r"(?:^|(?<=[aeéoubdns]))i(?=[aeéou])", "j", 6),  # iour
]
_CHANGES = [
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
    *_U_AND_I,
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

_NUMBERS = "deux|trois|quatre|cinq|six|sept|huit|neuf|onze|douze|treize|quatorze|quinze|seize"
_PRONOUNS = r"(?:(?:ne|me|te|le|la|les|lui|leur|vous|en|y) |[nmtl]['’]){0,3}"
_TO_BE = "sont|furent|seront|so[iy]ent|(?:é|es)to[iy]ent|seroient|(?:é|es)té|(?:ê|es)tre"
_STEM = r"(?P<stem>[^\W\d_]{2,25})"
_PHRASES = [
    (r"(?<![\w&])(?P<old>& ?c\.|&c\b(?!['’;]))", "etc."),
    (r"(?<![\w&])(?P<old>&)(?![\w&#])", "et"),
    (r"\b(?P<old>ju[sſ]ques? +)(?=(?:à|aux?|en|ici|où|alors)\b)", "jusqu'"),
    (r"\b(?P<old>jusques)(?=[ -]+(?:là|dans|sur|chez|vers|sous)\b)", "jusque"),
    (r"\b(?P<old>entr['’])(?=(?:eux|elles|autres?)\b)", "entre "),
    (r"\b(?P<old>contr['’])(?=(?:eux|elles?|une?)\b)", "contre "),
    (r"\b(?P<old>presqu['’])(?![iî]s?les?\b)(?=\w)", "presque "),
    (r"\b(?P<old>quelqu['’])(?!une?s?\b)(?=\w)", "quelque "),
    (r"\b(?P<old>grand['’])(?=[b-df-hj-np-tv-z])", "grand-"),
    (r"\b(?P<old>i)(?=['’][aeéèêiouyh])(?<![^\s(«\"]i)", "j"),
    (r"\b(?P<old>non-)(?=[sſ]eulement\b|plus\b|pas\b)", "non "),
    (r"\b(?P<old>parcequ)(?=['’])", "parce qu"),
    # Words that are still right in another sense.
    (rf"\b(?:{_NUMBERS})[ -](?P<old>cens)\b", "cents"),
    (rf"\b(?:je|tu) {_PRONOUNS}(?P<old>parois)\b", "parais"),
    (r"\b(?P<old>crû)(?= (?:que|qu['’]|devoir|pouvoir|être|voir)\b)", "cru"),
    (rf"\b(?:si|que|lorsque|quand|où) vous {_PRONOUNS}(?P<old>{_STEM}és)\b", r"\g<stem>ez"),
    (rf"\b(?P<old>{_STEM}és)(?=-vous\b)", r"\g<stem>ez"),
    (rf"\b(?:{_TO_BE}) (?:pas |point )?(?!assez|chez)(?P<old>{_STEM}ez)\b(?!-)", r"\g<stem>és"),
]


def _may_stand_for(old: str, modern: str) -> bool:
    """Printers have always marked a final é, so "leve" is "lève" and never "levé"."""
    is_marked_alike = old.endswith(("é", "és")) == modern.endswith(("é", "és"))
    return is_marked_alike or (old.endswith("és") and modern.endswith("ès"))


def _unlisted_verb(old: str) -> str | None:
    modern = re.sub(_IMPERFECT, "a", old)
    return None if modern == old else modern


def _are_alike(one: str, other: str) -> bool:
    from ocr_fix.languages.respelling import (
        is_old_spelling,  # late, since that package imports this one
    )

    return is_old_spelling(one, other, SPELLING) or is_old_spelling(other, one, SPELLING)


SPELLING = Spelling(
    changes=_CHANGES,
    phrases=[Phrase(pattern, modern) for pattern, modern in _PHRASES],
    titles=r"(M|MM|Mr|Mme|Mlle|[Mm]onsieur|[Mm]adame|[Mm]ademoiselle)\.? (d[e'’] ?)?",
    articles="le|du|au|un|[Ll]es|des|aux|ces|nos",
    never_joined=CLITIC,
    loose_prefix="très",
    may_stand_for=_may_stand_for,
    unlisted=_unlisted_verb,
    are_alike=_are_alike,
)
EARLY_SPELLING = replace(
    SPELLING,
    changes=[*_CHANGES, *((pattern, modern, cost // 2) for pattern, modern, cost in _U_AND_I)],
    habits={("v", "u"): 0.5, ("u", "v"): 0.1, ("j", "i"): 0.5, ("U", "V"): 0.5, ("J", "I"): 0.5},
)
