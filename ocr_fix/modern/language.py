"""Tell French from its neighbours by their commonest words."""

import re
from collections.abc import Iterator

_FRENCH = (
    "le la les de des du un une et est que qui qu il ils elle on ne pas pour dans par sur au aux "
    "ce cette se sa son ses en ou je vous nous avec plus mais lui l d n à"
)
_FOREIGN = (
    "the of and to is that with which it for be by was this from have shall you his they are "
    "der die das und ist nicht mit von den dem ein eine zu sich auf auch für wird "
    "che di della gli per una sono nel alla questo "
    "el los las del por con para como pero "
    "ad ut cum quod sed sunt quae atque enim esse in "
    "het een van zijn niet"
)
_IS_FRENCH = dict.fromkeys(_FOREIGN.split(), False) | dict.fromkeys(_FRENCH.split(), True)
_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*+")
_WORD = re.compile(r"[^\W\d_]+")
ENOUGH = 3


def foreign_paragraphs(text: str) -> Iterator[tuple[int, int]]:
    r"""The spans of paragraphs in another language. One that gives no sign goes with the whole.

    >>> list(foreign_paragraphs("Le jeu & la mise.\n\nThe stake & the pool of the game."))
    [(19, 52)]
    """
    paragraphs = [(found.span(), _count(found[0])) for found in _PARAGRAPH.finditer(text)]
    lead = sum(foreign - french for _, (french, foreign) in paragraphs)
    for span, (french, foreign) in paragraphs:
        if foreign - french >= ENOUGH or (lead >= ENOUGH and french - foreign < ENOUGH):
            yield span


def is_french(text: str) -> bool:
    """A text that gives no sign is taken for French."""
    french, foreign = _count(text)
    return french >= foreign


def _count(paragraph: str) -> tuple[int, int]:
    signs = [_IS_FRENCH.get(word) for word in _WORD.findall(paragraph.lower())]
    return signs.count(True), signs.count(False)
