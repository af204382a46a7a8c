"""Edits that need no model: furniture, ligatures, and space around punctuation."""

import re
from collections.abc import Iterator, Sequence

from ocr_fix.corrector.chunks import HYPHENS, LIGATURES, Chunk
from ocr_fix.edits import Edit
from ocr_fix.furniture import Furniture, runs_on
from ocr_fix.languages import Language

CERTAIN = 0.99

_LIGATURE = re.compile(f"[{''.join(LIGATURES)}]")
_WORD = re.compile(r"(?:[^\W\d_]|[\u0300-\u036f])+")
_LETTER = r"[^\W\d_]"
_WORD_END = r"(?<=[^\W_]|[\u0300-\u036f])"
_STRAY_SPACE = (
    rf"(?:{_WORD_END}|(?<=[)\]»])) {{1,3}}(?=[,.](?!\S))"
    rf"|(?:{_WORD_END}|(?<=[.!?])) {{1,3}}(?=\)(?!\w))"
    rf"|(?<=\()(?<!\w\() {{1,3}}(?=\w)"
)
_COMMA_SET_CLOSE = re.compile(rf"(?:(?<={_LETTER}{_LETTER})|(?<=[\u0300-\u036f])) ?,(?={_LETTER})")


def spacing_edits(text: str, language: Language) -> Iterator[Edit]:
    """Close up ``mot ,`` and ``( mot )``, and open ``mot,mot``."""
    for match in re.finditer(f"{_STRAY_SPACE}|{language.typography.stray_space}", text):
        if text[match.end() : match.end() + 3] != ". .":
            yield Edit(*match.span(), match[0], "", CERTAIN, "spacing")
    for match in _COMMA_SET_CLOSE.finditer(text):
        yield Edit(*match.span(), match[0], ", ", CERTAIN, "spacing")


def ligature_edits(text: str) -> Iterator[Edit]:
    """Spell out the type-founder's ligatures, which no search for the word would find."""
    if not _LIGATURE.search(text):
        return
    for word in _WORD.finditer(text):
        after = _LIGATURE.sub(lambda ligature: LIGATURES[ligature[0]], word[0])
        if after != word[0]:
            yield Edit(*word.span(), word[0], after, CERTAIN)


def furniture_edits(
    text: str, furniture: Sequence[Furniture], chunks: Sequence[Chunk]
) -> Iterator[Edit]:
    """Take out furniture, with as much white space as rejoins what it interrupts."""
    broken_words = {start + 1 for chunk in chunks for start, _ in chunk.breaks}
    for first, last, confidence in _neighbours(text, furniture):
        start, end = first, last
        while start and text[start - 1].isspace():
            start -= 1
        while end < len(text) and text[end].isspace():
            end += 1
        before = text[max(start - 3, 0) : start]
        above, below = text[start:first], text[last:end]
        if start in broken_words:
            after = ""
        elif (start and not above.strip(" ")) or (end < len(text) and not below.strip(" ")):
            # A transcriber's page number, within a line.
            start, end = (start, last) if above == " " and below else (first, end)
            after = ""
        elif runs_on(before, text[end : end + 1]) and before[-1] not in HYPHENS:
            after = " "
        elif end == len(text) and start:
            end, after = last, ""
        else:
            start, after = first, ""
        yield Edit(start, end, text[start:end], after, confidence, "furniture")


def _neighbours(text: str, furniture: Sequence[Furniture]) -> list[tuple[int, int, float]]:
    """Lines of furniture that follow one another go out together."""
    groups: list[tuple[int, int, float]] = []
    for item in furniture:
        if groups and text[groups[-1][1] : item.start].isspace():
            start, _, confidence = groups.pop()
            groups.append((start, item.end, min(confidence, item.confidence)))
        else:
            groups.append((item.start, item.end, item.confidence))
    return groups
