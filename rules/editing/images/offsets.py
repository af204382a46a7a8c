"""Move the offsets of pages from one reading of their text to another."""

from collections.abc import Iterable
from dataclasses import replace

from rules.editing.alignment import Alignment
from rules.edition.facsimile.page import Line, Page, Word

_FEWEST_LETTERS = 20


def fitted(pages: Iterable[tuple[Page, int]], alignment: Alignment) -> tuple[list[Page], list[int]]:
    """The pages that the other text has, and the numbers of the rest.

    A page with next to no text, such as a plate, is kept if it lies between two that are kept.
    With each page comes the place in the first text from which its offsets count.
    """
    kept: list[Page] = []
    strays: list[int] = []
    plates: list[Page] = []
    for page, shift in pages:
        found = alignment.count(shift + page.start, shift + page.end)
        lines = moved(page.lines, alignment, shift, 0)
        if lines and found >= min((page.end - page.start) / 2, _FEWEST_LETTERS):
            page = replace(page, sight=page.sight and page.sight._replace(is_source=False))
            at = kept[-1].end if kept else 0
            kept += [replace(plate, start=at, end=at, lines=(), sight=None) for plate in plates]
            kept.append(replace(page, start=lines[0].start, end=lines[-1].end, lines=lines))
            plates = []
        elif kept and page.end - page.start < _FEWEST_LETTERS:
            plates.append(page)
        else:
            strays.append(page.number)
    return numbered(kept), sorted([*strays, *(plate.number for plate in plates)])


def moved(lines: tuple[Line, ...], alignment: Alignment, shift: int, to: int) -> tuple[Line, ...]:
    """The lines that the other text has. `shift` and `to` are where each text's offsets start."""

    def span(part: Line | Word) -> tuple[int, int] | None:
        found = alignment.span(shift + part.start, shift + part.end)
        return found and (to + found[0], to + found[1])

    return tuple(
        Line(*whole, line.box, tuple(Word(*at, x.box) for x in line.words if (at := span(x))))
        for line in lines
        if (whole := span(line))
    )


def numbered(pages: list[Page]) -> list[Page]:
    return [replace(page, number=number) for number, page in enumerate(pages, 1)]
