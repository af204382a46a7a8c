"""Find a book's table of contents, and read from it how deep its headings lie."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import islice
from typing import NamedTuple

from rapidfuzz import fuzz, process

from ocr_fix.blocks import Block
from ocr_fix.folding import fold
from ocr_fix.languages.pack import Cues
from ocr_fix.shape.openings import is_in_capitals
from ocr_fix.shape.tables import cells_by_line
from ocr_fix.stretches import Stretches, trimmed

_PARAGRAPH = re.compile(r"\S[^\n\f]*(?:\n[^\S\n\f]*\S[^\n\f]*)*")
_PAGE = re.compile(r"(?:[\s.,|]+(?:\d+|[ivxlc]+|[Ii]b(?:id)?)\b)+[\s.|]*$")
_NUMBER = re.compile(r"(?:\d+|[IVXLC]+)[.)]\W*")
_GAP = re.compile(r" {3,}|\t|\|")
_FEWEST_ENTRIES = 3
_MOST_LISTS = 20
_LEAST_ALIKE = 86

Listing = tuple[bool, int]
"""Whether an entry is in small letters, and its indent. The least is the highest."""


class Entry(NamedTuple):
    key: str
    style: Listing


def find_contents(text: str, cues: Cues, known: Sequence[Block]) -> list[Block]:
    """The list under each heading that announces one, unless the file marks it as such."""
    heading = re.compile(rf"(?im)^[^\w\n]*(?:{cues.contents})[^\w\n]*$")
    marked = Stretches(block for block in known if block.kind == "contents")
    headings = sorted(block.start for block in known if block.kind == "heading")
    found: list[Block] = []
    for title in islice(heading.finditer(text), _MOST_LISTS):
        if found and title.start() < found[-1].end:
            continue
        limit = next((at for at in headings if at >= title.end()), len(text))
        below = min(
            (x for x in known if x.start >= title.end()), key=lambda x: x.start, default=None
        )
        if below and below.kind == "table" and not text[title.end() : below.start].strip():
            found.append(replace(below, kind="contents"))
            continue
        start, end = trimmed(text, title.end(), _end_of_list(text, title.end(), limit))
        block = Block("contents", start, end, cells=cells_by_line(text, start, end))
        if not marked.touch(block) and block.cells and block.cells[-1].row + 1 >= _FEWEST_ENTRIES:
            found.append(block)
    return found


def _end_of_list(text: str, start: int, limit: int) -> int:
    """It stops before the first prose, and before the headings of that."""
    ends: list[tuple[int, bool]] = []
    for paragraph in _PARAGRAPH.finditer(text, start, limit):
        lines = paragraph[0].split("\n")
        paged = sum(bool(_PAGE.search(line[-30:])) for line in lines)
        small = sum(word.islower() for word in paragraph[0].split())
        if small > 7 * len(lines) - 4 and small > 7 and 4 * paged <= len(lines):
            break
        ends.append((paragraph.end(), bool(paged) or len(lines) > 2))
    else:
        return limit
    if any(is_list for _, is_list in ends):
        return max(end for end, is_list in ends if is_list)
    return ends[-2][0] if ends[1:] else start


def key_of(title: str, cues: Cues) -> str:
    """What a heading and its entry have in common."""
    title = re.sub(rf"^(?:{cues.chapter})\W+\w+\W+(?=\w)", "", fold(title).strip("_ "))
    words = re.findall(r"[a-z]+", re.sub(r"\[\w*\]", "", title))
    return "".join(word for word in words if word not in cues.frame) or "".join(words)


def entries_of(text: str, contents: Block, cues: Cues) -> Iterator[Entry]:
    start = text.rfind("\n", 0, contents.start) + 1
    for line in text[start : contents.end].split("\n"):
        indent = len(line) - len(line.lstrip())
        titles = _GAP.split(_PAGE.sub("", line.strip()[:300]))
        for title in (_NUMBER.sub("", title.strip(), count=1) for title in titles):
            if key := key_of(title, cues):
                is_small = not is_in_capitals(title) and not title.isupper()
                yield Entry(key, (is_small, 0 if _NUMBER.match(line.strip()) else indent))


def listed_styles(keys: Sequence[str], entries: Sequence[Entry]) -> dict[int, Listing]:
    """The style of each heading's entry, by the heading's place. An index tells nothing."""
    listed = [entry.key for entry in entries]
    choices = dict.fromkeys(listed)
    nearest = {key: key if key in choices else _nearest(key, list(choices)) for key in set(keys)}
    keys = [nearest[key] for key in keys]
    matcher = SequenceMatcher(None, keys, listed, autojunk=False)
    in_order = {
        a + n: entries[b + n].style
        for a, b, size in matcher.get_matching_blocks()
        for n in range(size)
    }
    shared = [entry for entry in entries if entry.key in nearest.values()]
    if len(shared) < _FEWEST_ENTRIES:
        return {}
    if len(in_order) >= 0.6 * len(shared):
        return in_order
    styles = {entry.style for entry in shared}
    return {n: min(styles) for n, key in enumerate(keys) if key in choices and len(styles) == 1}


def _nearest(key: str, choices: list[str]) -> str:
    found = process.extractOne(key, choices, scorer=fuzz.ratio, score_cutoff=_LEAST_ALIKE)
    # The contents may cut a heading short.
    opening = (choice for choice in choices if len(choice) > 6 and key.startswith(choice))
    return found[0] if found else max(opening, key=len, default=key)
