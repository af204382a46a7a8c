"""Find the paragraphs of a text, which run on past whatever a page puts in their way."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import median

from ocr_fix.blocks import Block
from ocr_fix.furniture import is_page_edge, runs_on
from ocr_fix.languages import Language
from ocr_fix.shape.openings import Openings, is_in_capitals
from ocr_fix.stretches import Bounds, Stretches

_LINE = re.compile(r"\S(?:[^\n\f]*\S)?")
_LONGEST_PRINTED_LINE = 130
_LONGEST_HEADING = 150


def find_paragraphs(
    text: str, whole: str, marked: Sequence[Block], apart: Sequence[Block], language: Language
) -> list[Block]:
    """`text` is the `whole` with all but its running text blanked. Those `marked` keep their kind.

    It may have a line to a paragraph, or the printer's lines.
    """
    lines = list(_LINE.finditer(text))
    lengths = [len(line[0]) for line in lines]
    long_lines = sum(length for length in lengths if length > _LONGEST_PRINTED_LINE)
    is_wrapped = long_lines < sum(lengths) / 4
    judge = _Judge(Openings(language), short=0.7 * median(lengths or [0]))
    walls = Stretches(block for block in apart if block.kind in ("table", "contents"))
    given, starts = Stretches(marked), [block.start for block in marked]
    found: list[Block] = []
    before = None
    for line in _without_edges(lines):
        between = Bounds(before.end() if before else 0, line.start())
        first, last = (bisect_left(starts, at) for at in (between.start, line.end()))
        own = marked[first] if first < last else None
        is_cut = "\f" in whole[slice(*between)] or not whole[slice(*between)].isspace()
        if not before or walls.touch(between):
            opens = True
        elif own:
            is_prose = own.kind == "paragraph" and found[-1].kind != "heading"
            opens = not (is_prose and is_cut and runs_on(before[0], line[0]))
        elif given.touch(Bounds(*line.span())) or given.touch(Bounds(*before.span())):
            opens = not given.touch(Bounds(*line.span()))
        else:
            is_apart = not is_wrapped or text.count("\n", *between) > 1
            is_long = line.end() - found[-1].start > _LONGEST_HEADING
            opens = judge.opens(before[0], line[0], is_apart, is_cut, is_long)
        if opens:
            block = own or Block("paragraph", 0, 0)
            found.append(replace(block, start=line.start(), end=line.end()))
        else:
            found[-1] = replace(found[-1], end=line.end())
        before = line
    return found


class _Judge:
    def __init__(self, openings: Openings, short: float) -> None:
        self._openings, self._short = openings, short
        self._stops = (
            *".!?:;",
            ":-",
            ":--",
            ":—",
            ".--",
            ".—",
            *openings.language.typography.closing_quotes,
        )

    def opens(self, before: str, line: str, is_apart: bool, is_cut: bool, is_long: bool) -> bool:
        """`is_cut`: a page's edge, a note or a figure stands between the two lines."""
        follows_stop = before.rstrip("_)").endswith(self._stops)
        is_numbered = self._openings.law_number.match(line)
        if is_numbered or self._openings.headword_length(line):
            return is_apart or follows_stop or is_in_capitals(before)
        if is_in_capitals(before) and is_in_capitals(line):
            return is_apart or follows_stop or is_long
        if is_in_capitals(before) or is_in_capitals(line):
            # The last words of a sentence may be a name in capitals.
            is_ending = len(before) > self._short and before[-1].islower() and line[-1] in ".,;"
            return is_apart or not (is_ending or before[-1] in ",-")
        if is_apart:
            is_full = is_cut and len(before) > self._short and before[-1].isalnum()
            return follows_stop or not (is_full or runs_on(before, line.lstrip("|_ ")))
        return follows_stop and len(before) < self._short and line[0].isupper()


def _without_edges(lines: list[re.Match[str]]) -> Iterator[re.Match[str]]:
    for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
        if not (before and after and is_page_edge(before[0], line[0], after[0])):
            yield line
