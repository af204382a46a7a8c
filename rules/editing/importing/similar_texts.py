"""Notice that a text is nearly one that is already known."""

from collections import Counter

from rules.edition.collation.shared_runs import PHRASE
from rules.edition.collation.transcript import rough_words

_LEAST_SHARE = 0.25
"""Of the shorter text's phrases. Two accounts of one game that are not copied share far fewer."""
_FEWEST_PHRASES = 8


class KnownTexts:
    def __init__(self) -> None:
        self._names: dict[str, list[str]] = {}
        self._sizes: dict[str, int] = {}

    def add(self, name: str, text: str) -> None:
        if name not in self._sizes:
            phrases = _phrases(text)
            self._sizes[name] = len(phrases)
            for phrase in phrases:
                self._names.setdefault(phrase, []).append(name)

    def like(self, text: str) -> list[str]:
        """The names of those that it has much in common with, the nearest first."""
        phrases = _phrases(text)
        shared = Counter(name for phrase in phrases for name in self._names.get(phrase, ()))
        return [
            name
            for name, count in shared.most_common()
            if count >= max(_FEWEST_PHRASES, _LEAST_SHARE * min(len(phrases), self._sizes[name]))
        ]


def _phrases(text: str) -> set[str]:
    words = rough_words(text)
    return {" ".join(words[at : at + PHRASE]) for at in range(len(words) - PHRASE + 1)}
