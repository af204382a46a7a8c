"""Tell which paragraphs are headings, and how deep each lies."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ocr_fix.blocks import Block
from ocr_fix.folding import fold
from ocr_fix.furniture import runs_on
from ocr_fix.languages import Language
from ocr_fix.notation import is_notation
from ocr_fix.shape.contents import Listing, entries_of, key_of, listed_styles
from ocr_fix.shape.openings import Openings, is_in_capitals
from ocr_fix.stretches import trimmed

HEADWORD = "headword"
"""The key of a heading that opens an article of a dictionary."""
_LONGEST = 150
_MOST_BLANK_LINES = 4
_PART, _CHAPTER, _PLAIN, _RUN_IN, _STRAY = range(5)


class _Style(NamedTuple):
    """The least is the highest."""

    rank: int
    space: int = 0
    """The blank lines above it, negated."""
    is_small: bool = False


def with_headings(
    text: str, whole: str, paragraphs: list[Block], apart: Sequence[Block], language: Language
) -> list[Block]:
    """The paragraphs, with each heading made one. A headword is cut from its article.

    `text` is the `whole` with all but its running text blanked.
    """
    cues = language.cues
    lists = [list(entries_of(whole, x, cues)) for x in apart if x.kind == "contents"]
    finder = _Finder(text, whole, paragraphs, language, {e.key for one in lists for e in one})
    blocks, styles = finder.find()
    places = [n for n in styles if not blocks[n].level]
    titles = (text[blocks[n].start : blocks[n].end] * (styles[n].rank < _RUN_IN) for n in places)
    keys = [key_of(title, cues) for title in titles]
    listed = max((listed_styles(keys, entries) for entries in lists), key=len, default={})
    ranks = _ranks([(styles[n], listed.get(index)) for index, n in enumerate(places)])
    headwords = sum(blocks[n].key == HEADWORD for n in places)
    deepest = max([2 * headwords > len(styles), *(block.level for block in blocks)])
    levels = {rank: level for level, rank in enumerate(sorted(set(ranks)), deepest + 1)}
    is_dictionary = headwords and 4 * headwords >= len(styles) - headwords
    for n, rank in zip(places, ranks, strict=True):
        if is_dictionary and styles[n].rank == _RUN_IN:
            blocks[n] = replace(blocks[n], level=1, key=HEADWORD)
        else:
            blocks[n] = replace(blocks[n], level=levels[rank], key="")
    return blocks


def _ranks(headings: list[tuple[_Style, Listing | None]]) -> list[tuple[int, ...]]:
    """A heading that the contents omit goes with those of its style, if most of them are listed."""
    votes: defaultdict[_Style, Counter[Listing | None]] = defaultdict(Counter)
    for style, entry in headings:
        votes[style][entry] += 1
    ranks: list[tuple[int, ...]] = []
    for style, own in headings:
        usual, count = votes[style].most_common(1)[0]
        entry = own or (usual if count >= 0.7 * votes[style].total() else None)
        # Room above one heading in a hundred is a typist's slip, and no level.
        is_slip = style.space < -1 and 100 * votes[style].total() < len(headings)
        style = style._replace(space=-1) if is_slip else style
        is_above = style.rank < _PLAIN
        ranks.append((0, style.rank) if is_above else (1, *entry) if entry else (2, *style))
    return ranks


class _Finder:
    def __init__(
        self, text: str, whole: str, paragraphs: list[Block], language: Language, listed: set[str]
    ) -> None:
        self._whole, self._paragraphs, self._listed = whole, paragraphs, listed
        self._text, self._openings, self._cues = text, Openings(language), language.cues
        self._words = [" ".join(text[x.start : x.end].split()) for x in paragraphs]
        prose = [x for x in paragraphs if x.end - x.start > _LONGEST]
        spaces = Counter(self._space_above(block) for block in prose)
        # OCR leaves any number of blank lines, but a typist means them.
        self._is_typed = "\f" not in whole and spaces[1] >= 0.85 * len(prose) > 0

    def find(self) -> tuple[list[Block], dict[int, _Style]]:
        """The blocks, and the style of each that is a heading, by its place."""
        blocks: list[Block] = []
        styles: dict[int, _Style] = {}
        lengths = [self._openings.headword_length(f"{words} ") for words in self._words]
        counts = Counter(w[:length] for w, length in zip(self._words, lengths, strict=True))
        for n, (block, words) in enumerate(zip(self._paragraphs, self._words, strict=True)):
            headword = words[: lengths[n]]
            is_article = bool(headword) and not is_in_capitals(
                headword.partition(",")[2] or "X" * 3
            )
            is_article |= "(" in headword or any(map(str.islower, headword))
            is_speaker = counts[headword] > 2 and not is_article
            if headword and block.kind == "paragraph" and (is_article or headword != words):
                if not is_speaker:
                    styles[len(blocks)] = _Style(_RUN_IN)
                    blocks += self._cut(block, headword, HEADWORD * is_article)
                    continue
            elif style := self._style(n, styles.get(len(blocks) - 1)):
                styles[len(blocks)] = style
                block = replace(block, kind="heading")
            blocks.append(block)
        return blocks, styles

    def _cut(self, block: Block, headword: str, key: str) -> list[Block]:
        pattern = re.compile(rf"(?:\s*\S){{{len(headword.replace(' ', ''))}}}")
        found = pattern.match(self._text, block.start)
        assert found
        rest = trimmed(self._text, found.end(), block.end)
        heading = Block("heading", block.start, found.end(), key=key)
        return [heading, *[Block("paragraph", *rest)] * (rest.start < rest.end)]

    def _space_above(self, block: Block) -> int:
        above = self._whole[max(block.start - 200, 0) : block.start]
        return min(above[len(above.rstrip()) :].count("\n") - 1, _MOST_BLANK_LINES)

    def _style(self, n: int, above: _Style | None) -> _Style | None:
        block, words = self._paragraphs[n], self._words[n].strip("_= ")
        is_marked = block.kind == "heading"
        if not is_marked and (block.kind != "paragraph" or not 0 < len(words) <= _LONGEST):
            return None
        division = self._openings.division(fold(words))
        if division and (is_marked or (words[0].isupper() and len(words.split()) < 15)):
            return _Style(_PART if division["part"] else _CHAPTER)
        space = self._space_above(block) if self._is_typed else 1
        is_small = not is_in_capitals(words) and not (words.isupper() and space > 1)
        if is_marked:
            return _Style(_PLAIN, -_MOST_BLANK_LINES - 1)
        if (
            is_notation(words)
            or not any(map(str.isalpha, words))
            or words[-1] in ",;"
            or words[0] == "["
        ):
            return None
        before = self._openings.division(fold(self._words[n - 1])) if n and above else None
        is_short = len(words.split()) <= 12 and not self._openings.law_number.match(words)
        is_title = (
            not is_small
            or self._openings.is_title(words)
            or (is_short and words[0].isupper() and before and not before["title"])
            or (is_short and key_of(words, self._cues) in self._listed)
            or (is_short and space > 1 and _is_in_title_case(words))
        )
        if not is_title:
            return None
        following = self._words[n + 1] if n + 1 < len(self._words) else ""
        if n and following[:1].islower() and runs_on(self._words[n - 1], following):
            return _Style(_STRAY)  # most likely a running head
        return _Style(_PLAIN, -space, is_small)


def _is_in_title_case(words: str) -> bool:
    return words[0].isupper() and all(word[0].isupper() for word in words.split() if len(word) > 4)
