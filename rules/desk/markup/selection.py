"""The words that the editor has selected in a clause."""

from rules.desk.aligned_words import Word, words_of
from rules.desk.errors import Refused
from rules.edition import Clause, Source


def selected(source: Source, clause: Clause, words: range) -> list[Word]:
    every = words_of(source, clause)
    if not 0 <= words.start < words.stop <= len(every):
        raise Refused("Select some words of the clause first.")
    return every[words.start : words.stop]


def cut_out(text: str, start: int, end: int) -> str:
    """
    >>> cut_out("five * cards", 5, 6), cut_out("five cards*.", 10, 11)
    ('five cards', 'five cards.')
    """
    before, after = text[:start], text[end:]
    return (before.rstrip(" ") + after if after[:1].isspace() else before + after).strip()
