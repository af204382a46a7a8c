"""Mark the edits that could change the sense, however sure the corrector is of them."""

import re
from collections.abc import Iterable
from dataclasses import replace

from ocr_fix.corrector.chunks import HYPHENS, plain
from ocr_fix.edits import Edit, Flag

_NUMBER = re.compile(
    r"\d+|z[eé]ro|une?|deux|trois|quatre|cinq|six|sept|huit|neuf|dix|onze|douze|treize|quatorze"
    r"|quinze|seize|vingts?|trente|quarante|cinquante|soixante|septante|octante|nonante|cents?"
    r"|mil|milles?|milli(?:on|er|ard)s?|demie?s?|moiti[eé]|tiers|quarts?|doubles?|triples?"
    r"|premi[eè]re?s?|seconde?s?|\w+i[eèé]mes?|(?:di|dou|quin)zaines?|(?:vingt|trent|cent)aines?"
)
_ROMAN = re.compile(r"\b(?:[IVXLCDM]{2,}|[IVX])\b(?!')")
_NEGATION = re.compile(
    r"ne|n'|ni|ny|non|pas|point|plus|jamais|rien|gu[eè]res?|aucune?s?|aucunement|nul(?:le)?s?"
    r"|nullement|personne|sans|sauf|hormis"
)
_WORD = re.compile(r"\bn'|\d+|[^\W\d_]+")
_BROKEN = re.compile(rf"[{HYPHENS}]\s*")


def words_of(text: str) -> list[str]:
    return _WORD.findall(plain(text).lower())


def watch_list(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word for entry in words for word in words_of(entry))


def flagged(edit: Edit, watch: frozenset[str], whole: tuple[str, str] | None = None) -> Edit:
    """The edit with its flags. `whole` is the word before and after, if the edit is to a part.

    >>> flagged(Edit(0, 4, "huil", "huit", 0.99), frozenset()).flags
    ('number',)
    """
    before, after = whole or (edit.before, edit.after)
    old, new = words_of(before), words_of(after)
    if edit.kind == "join" and words_of(_BROKEN.sub("", before)) == new:
        return edit
    changed = {word for word in old + new if old.count(word) != new.count(word)}
    flags: list[Flag] = []
    if any(map(_NUMBER.fullmatch, changed)) or _ROMAN.findall(before) != _ROMAN.findall(after):
        flags.append("number")
    if any(map(_NEGATION.fullmatch, changed)):
        flags.append("negation")
    if changed & watch:
        flags.append("watched")
    return replace(edit, flags=tuple(flags)) if flags else edit
