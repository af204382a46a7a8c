"""Propose ids, which an editor may keep or change."""

import re
from collections.abc import Iterable

from rules.edition.editorial import fold

_FRAME = frozenset("le la les l du de des d au aux et jeu jeux regle regles s m f".split())  # noqa: SIM905
_DIVISION = re.compile(r"(?:chap|chapitre|livre|titre|partie)\W+\w+\W*")
_SUBDIVISION = re.compile(r"(?:art|article|section|loi|lois|loix|fin|remarques?|nota)\b")
_LONGEST = 40


def slug(text: str) -> str:
    """
    >>> slug("Bête ombrée (2)")
    'bete-ombree-2'
    """
    return "-".join(re.findall(r"[a-z0-9]+", fold(text)))[:_LONGEST].strip("-")


def section_name(heading: str) -> str:
    """The game that a heading in capitals names; empty if it only heads a part of one.

    >>> section_name("CHAPITRE IV. LE JEU DU NAIN JAUNE."), section_name("RÈGLES DU JEU.")
    ('nain-jaune', '')
    """
    title = fold(heading).partition("(")[0]
    if division := _DIVISION.match(title):
        title = title[division.end() :] or title
    if _SUBDIVISION.match(title):
        return ""
    return slug(" ".join([w for w in re.findall(r"[a-z0-9]+", title) if w not in _FRAME][:4]))


class Ids:
    """Gives out ids that nothing in the edition has."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(taken)
        self._last_suffix: dict[str, int] = {}

    def propose(self, section: str, keywords: Iterable[str]) -> str:
        words = [word for word in dict.fromkeys(map(slug, keywords)) if word] or ["clause"]
        stem, longer = (f"{section}.{'-'.join(words[:count])}" for count in (2, 3))
        name = longer if stem in self._taken else stem
        while name in self._taken:
            self._last_suffix[stem] = self._last_suffix.get(stem, 1) + 1
            name = f"{stem}-{self._last_suffix[stem]}"
        self._taken.add(name)
        return name
