"""Compare words whatever their case and accents. The browser's scripts fold in the same way."""

import re
import unicodedata


def fold(text: str) -> str:
    """
    >>> fold("Bête de Cœur")
    'bete de coeur'
    """
    spelt = unicodedata.normalize("NFKD", text.casefold().replace("œ", "oe").replace("æ", "ae"))
    return "".join(char for char in spelt if unicodedata.category(char) != "Mn")


def folded_phrase(text: str) -> str:
    """With its punctuation, as it would be typed.

    >>> folded_phrase(" L’as,  ÔTÉ")
    "l'as, ote"
    """
    return " ".join(fold(text).replace("’", "'").split())


def folded_words(text: str) -> list[str]:
    """
    >>> folded_words("l'Écarté de cœur, sums_to")
    ['l', 'ecarte', 'de', 'coeur', 'sums', 'to']
    """
    return re.findall(r"[^\W_]+", fold(text))


def with_round_s(text: str) -> str:
    """As long as the text, so that what is found in it has the same offsets."""
    return text.replace("ſ", "s")
