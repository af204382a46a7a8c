"""Old spellings that take more than one word to see: signs, elisions and look-alikes."""

import re
from collections.abc import Iterator

_NUMBERS = "deux|trois|quatre|cinq|six|sept|huit|neuf|onze|douze|treize|quatorze|quinze|seize"
_PRONOUNS = r"(?:(?:ne|me|te|le|la|les|lui|leur|vous|en|y) |[nmtl]['’]){0,3}"
_TO_BE = "sont|furent|seront|so[iy]ent|(?:é|es)to[iy]ent|seroient|(?:é|es)té|(?:ê|es)tre"
_STEM = r"(?P<stem>[^\W\d_]{2,25})"

PHRASES = [
    (re.compile(pattern, re.IGNORECASE), modern)
    for pattern, modern in [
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
]


def old_phrases(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and modern lower-case form of each old phrase.

    >>> list(old_phrases("deux cens jetons, &c."))
    [(18, 21, 'etc.'), (5, 9, 'cents')]
    """
    apostrophe = "’" if text.count("’") > text.count("'") else "'"
    for pattern, modern in PHRASES:
        for match in pattern.finditer(text):
            yield *match.span("old"), match.expand(modern).lower().replace("'", apostrophe)
