"""Find what an editor or a program added to the text, which is not the OCR's and stays as it is."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ocr_fix.corrector.chunks import HYPHENS
from ocr_fix.languages import Language

_TAG = (
    r"""</?[A-Za-z][\w:.-]{0,40}(?:\s+[\w:.-]{1,40}(?:=(?:"[^"<]*"|'[^'<]*'|[\w.-]+))?){0,20}\s*/?>"""
    r"|<!--[^<]{0,2000}?-->|<\?[^<>]{1,200}\?>"
)
_ENTITY = r"&(?:[A-Za-z]{2,8}|#\d{2,7}|#x[\dA-Fa-f]{2,6});"
_ADDRESS = r"\b(?:https?://|www\.)[^\s<>]+"
# "[)" and "])" are a broken p.
_NOTE = r"\[(?![)>])[^\[\]]{1,80}\](?![)>]\w)|⟨[^⟨⟩]{1,80}⟩|⟦[^⟦⟧]{1,80}⟧|\{\{[^{}]{1,200}\}\}"
_PIECE = re.compile(f"(?P<tag>{_TAG})|{_ENTITY}|{_ADDRESS}|{_NOTE}")
_PAIR = re.compile(
    r"(\[)(?=\w)[^\[\]]{81,2000}(\])(?![)>]\w)"
    r"|(?<![\w*])([_*]{1,2})(?=[^\W_])[^_*\n]{1,200}(?<=\S)(\3)(?![\w*])"
)
_LETTER = r"(?:[^\W_]|[\u0300-\u036f])"
_HEAD = re.compile(rf"(?:{_LETTER}+(?:[{HYPHENS}]\s{{0,4}})?)?\Z")
_TAIL = re.compile(rf"{_LETTER}*")
_LATER_TAIL = re.compile(rf"\s{{0,4}}{_LETTER}*")
_REACH = 40


class Kept(NamedTuple):
    """``text[start:end]`` is not the decoder's to change. As context, it reads as `words`."""

    start: int
    end: int
    words: str = ""


def _runs(text: str) -> Iterator[tuple[int, int, bool]]:
    """Pieces of markup that touch, and whether they are all tags."""
    run = None
    for piece in _PIECE.finditer(text):
        if run and run[1] == piece.start():
            run = run[0], piece.end(), run[2] and bool(piece["tag"])
            continue
        if run:
            yield run
        run = piece.start(), piece.end(), bool(piece["tag"])
    if run:
        yield run


def _with_its_word(text: str, start: int, end: int, are_tags: bool) -> tuple[int, int]:
    """The word that markup cuts through is kept with it, or its parts would be made into words."""
    head = _HEAD.search(text, max(start - _REACH, 0), start)
    assert head
    is_broken = bool(head[0]) and head[0].rstrip()[-1] in HYPHENS
    tail = (_LATER_TAIL if is_broken else _TAIL).match(text, end, end + _REACH)
    assert tail
    return (start, end) if are_tags and not (head[0] and tail[0]) else (head.start(), tail.end())


def find_markup(text: str) -> list[Kept]:
    """Tags, entities, addresses, marks of emphasis and an editor's brackets, in order.

    Of a long passage in brackets, only the brackets are kept.

    >>> [(start, end) for start, end, _ in find_markup("<i>Du jeu</i> joueu[r]")]
    [(0, 3), (9, 13), (14, 22)]
    """
    spans = [_with_its_word(text, *run) for run in _runs(text)]
    for pair in _PAIR.finditer(text):
        spans += [pair.span(group) for group in (1, 2, 3, 4) if pair[group]]
    merged: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if merged and start < merged[-1][1]:
            merged[-1] = merged[-1][0], max(end, merged[-1][1])
        else:
            merged.append((start, end))
    return [Kept(start, end, _words_in(text[start:end])) for start, end in merged]


def hanging_hyphens(text: str, language: Language) -> Iterator[Kept]:
    """Words whose hyphen waits for the end of a later one: ``two-, three- or four-handed``."""
    conjunction = "|".join(sorted(language.typography.conjunctions | language.notation.links))
    waits = rf"-(?=(?:,|,?\s{{1,9}}(?:{conjunction}))\s{{1,9}}[^\W_]+-)"
    for hyphen in re.finditer(waits, text):
        head = _HEAD.search(text, max(hyphen.start() - _REACH, 0), hyphen.start())
        if head and head[0]:
            yield Kept(head.start(), hyphen.end(), head[0])


def _words_in(markup: str) -> str:
    return re.sub(f"{_TAG}|{_ENTITY}|{_ADDRESS}|[][⟨⟩⟦⟧{{}}_*]", "", markup)
