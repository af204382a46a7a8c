"""Propose ids, which an editor may keep or change."""

import re
from collections.abc import Iterable

from ocr_fix.folding import fold

_LONGEST = 40


def slug(text: str) -> str:
    """
    >>> slug("Bête ombrée (2)")
    'bete-ombree-2'
    """
    return "-".join(re.findall(r"[a-z0-9]+", fold(text)))[:_LONGEST].strip("-")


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
