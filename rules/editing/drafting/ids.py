"""Propose ids, which an editor may keep or change."""

import re
from collections.abc import Iterable

from ocr_fix.folding import fold
from ocr_fix.languages.pack import Cues

_LONGEST = 40


def slug(text: str) -> str:
    """
    >>> slug("Bête ombrée (2)")
    'bete-ombree-2'
    """
    return "-".join(re.findall(r"[a-z0-9]+", fold(text)))[:_LONGEST].strip("-")


def section_name(heading: str, cues: Cues) -> str:
    """The game that a heading in capitals names; empty if it only heads a part of one.

    >>> from ocr_fix.languages.fr.cues import CUES
    >>> section_name("CHAPITRE IV. LE JEU DU NAIN JAUNE.", CUES), section_name("LOIS DU JEU", CUES)
    ('nain-jaune', '')
    """
    title = fold(heading).partition("(")[0]
    if division := re.match(rf"(?:{cues.chapter})\W+\w+\W*", title):
        title = title[division.end() :] or title
    if re.match(rf"(?:{cues.subdivision})\b", title):
        return ""
    words = [word for word in re.findall(r"[a-z0-9]+", title) if word not in cues.frame]
    return slug(" ".join(words[:4]))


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
