"""Old spellings that take more than one word to see: signs, elisions and look-alikes."""

import re
from collections.abc import Iterator

_NUMBERS = "deux|trois|quatre|cinq|six|sept|huit|neuf|onze|douze|treize|quatorze|quinze|seize"
_BEFORE_VERB = r"(?:(?:ne|me|te|le|la|les|lui|leur|vous|en|y) +|[nmtl]['’]){0,3}"

PHRASES = [
    (re.compile(pattern, re.IGNORECASE), modern)
    for pattern, modern in [
        (r"(?<![\w&])(?P<old>& ?c\.)", "etc."),
        (r"(?<![\w&])(?P<old>&c)\b(?!['’])", "etc."),
        (r"(?<![\w&])(?P<old>&)(?![\w&#])", "et"),
        (r"\b(?P<old>ju[sſ]ques? +)(?=(?:à|aux?|en|ici|où|alors)\b)", "jusqu'"),
        (r"\b(?P<old>jusques)(?=[ -]+(?:là|dans|sur|chez|vers|sous)\b)", "jusque"),
        (r"\b(?P<old>entr['’])(?=(?:eux|elles|autres?)\b)", "entre "),
        (r"\b(?P<old>contr['’])(?=(?:eux|elles?|une?)\b)", "contre "),
        (r"\b(?P<old>presqu['’])(?![iî]s?les?\b)(?=\w)", "presque "),
        (r"\b(?P<old>quelqu['’])(?!une?s?\b)(?=\w)", "quelque "),
        (r"\b(?P<old>grand['’])(?=[b-df-hj-np-tv-z])", "grand-"),
        (r"\b(?P<old>i)(?=['’][aeéèêiouyh])(?<![^\s(«\"]i)", "j"),
        # Words that are still right in another sense.
        (rf"\b(?:{_NUMBERS})[ -](?P<old>cens)\b", "cents"),
        (r"\b(?:les|des|aux|un|nos|ces) (?P<old>fran[çc]ois)\b(?! +(?:I|de\b))", "français"),
        (rf"\b(?:je|tu) +{_BEFORE_VERB}(?P<old>parois)\b", "parais"),
    ]
]


def old_phrases(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and modern lower-case form of each old phrase.

    >>> list(old_phrases("deux cens jetons, &c."))
    [(18, 21, 'etc.'), (18, 20, 'etc.'), (5, 9, 'cents')]
    """
    apostrophe = "’" if text.count("’") > text.count("'") else "'"
    for pattern, modern in PHRASES:
        for match in pattern.finditer(text):
            yield *match.span("old"), modern.replace("'", apostrophe)
