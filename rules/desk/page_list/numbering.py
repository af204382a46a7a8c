"""Give pages their numbers, in the furniture that opens them and in the clauses on them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from rules.desk.clauses import shown_fields, typed
from rules.desk.errors import Conflict, Refused, expect
from rules.desk.furniture_and_gaps import with_all_furniture
from rules.desk.page_list.listing import pages_of, source_called
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import Block, TomlFile
from rules.edition import Clause, Furniture, Source
from rules.edition.book_pages import HEADS, BookPage, pages_of_clauses
from rules.edition.model import NOTE_MARK, WRAPPER
from rules.edition.page_numbers import PageNumber, counted_on, steps_between
from rules.edition.plurals import counted

PRINTED = ("none", "first", "all")
"""On which of the pages the editor has seen the number."""
_MOST_PAGES_TO_A_HEAD = 4  # as when drafting: a longer jump is lost leaves, or a misread number
_OPEN_NO_PAGE = (NOTE_MARK, WRAPPER, "site header", "site footer")


def number_pages(
    desk: Workspace, name: str, places: range, was: str, value: str, printed: str, left_out: str
) -> Change:
    """Count on from `value` over some pages, whose `places` in the source start at 1."""
    source = source_called(desk, name)
    pages = pages_of(source)
    if not places or not 1 <= places[0] <= places[-1] <= len(pages):
        raise Conflict(f"{name} has {counted(len(pages), 'page')}, and these are not among them.")
    if printed not in PRINTED:
        raise Refused(f"{printed!r} is not one of: {', '.join(PRINTED)}.")
    first, given = pages[places[0] - 1], _typed_number(value)
    expect(str(first.number), was, "The number of this page")
    skipped = _places_in(left_out, places[1:])
    numbered = [pages[place - 1] for place in places if place not in skipped]
    for place in skipped:
        pages[place - 1].number = PageNumber()
    for steps, page in enumerate(numbered):
        text = counted_on(given.text, steps) if steps else given.text
        if given.text and not text:
            raise Refused(f"The desk cannot count on from « {given.text} ». Use 12, xii or XII.")
        is_seen = (printed == "all" if steps else printed != "none") and not given.is_inferred
        if steps or not given.is_inferred:
            scanned = _as_scanned(page, text)
            is_known = bool(steps) and page.number == PageNumber(text)
            text, is_seen = (
                scanned if steps and scanned else text,
                is_seen or is_known or bool(scanned),
            )
        page.number = PageNumber(text, not is_seen)
    changed = pages[places[0] - 1 : places[-1]]
    furniture = dict(pair for page in changed for pair in _openers(page))
    clauses = dict(_clause_pages(source, pages, changed))
    ends = dict.fromkeys(filter(None, (str(first.number), str(numbered[-1].number))))
    what = f"page #{places[0]}" if len(places) == 1 else f"pages #{places[0]} to #{places[-1]}"
    label = f"numbered {what} as {' to '.join(ends)}" if ends else f"left {what} unnumbered"
    change = _written(desk, Change(label), source, furniture, clauses)
    now = (page.number.text for page in pages_of(change.sources[name]) if page.start == first.start)
    if len(places) == 1 and next(now, given.text) != given.text:
        raise Refused(
            "No clause or furniture can keep that for this page alone, so its number follows "
            "from the pages on each side. Number it together with them."
        )
    return change


def number_clauses(desk: Workspace, name: str, was: str, value: str, *, printed: bool) -> Change:
    """For a text that marks no pages: this clause, and those after it that share its page."""
    source, index = desk.locate(name)
    expect(shown_fields(source.clauses[index])["page"], was, f"The page of {name}")
    given = _typed_number(value)
    number = PageNumber(given.text, given.is_inferred or not printed)
    run = takewhile(lambda x: x.page == source.clauses[index].page, source.clauses[index:])
    clauses = {clause.id: number for clause in run}
    label = f"set the page of {counted(len(clauses), 'clause')}, from {name}"
    return _written(desk, Change(label), source, {}, clauses)


def _typed_number(value: str) -> PageNumber:
    number = PageNumber.read(typed(value))
    if not re.fullmatch(r"[\w*]{0,12}", number.text):
        raise Refused("A page has one number, such as 12, xii or 12v.")
    return number


def _places_in(listed: str, allowed: range) -> Collection[int]:
    """
    >>> sorted(_places_in("#3, 5-6", range(2, 9)))
    [3, 5, 6]
    """
    places: set[int] = set()
    for item in re.findall(r"[^\s,;]+", listed.replace("#", "")):
        found = re.fullmatch(r"([0-9]{1,6})(?:[-–]([0-9]{1,6}))?", item)
        run = range(int(found[1]), int(found[2] or found[1]) + 1) if found else range(0)
        if not run or run[0] not in allowed or run[-1] not in allowed:
            raise Refused(
                f"« {item} » cannot be left out. Give the # of pages that are being numbered, "
                "after the first, as in 9, 14-15."
            )
        places.update(run)
    return places


def _as_scanned(page: BookPage, number: str) -> str:
    """The number as the page's head or foot has it, such as viij for viii, if it does."""
    heads = " ".join(piece.raw for piece in page.furniture if piece.label in HEADS)
    wanted = counted_on(number.lower(), 0)
    same = (word for word in re.findall(r"\w+", heads) if counted_on(word.lower(), 0) == wanted)
    word = next(same, "") if wanted else ""
    return word.upper() if number.isupper() else word.lower()


def _openers(page: BookPage) -> Iterator[tuple[int, str]]:
    """The `page` for each piece at its head, by the piece's start. Only one has it."""
    able = [piece for piece in page.heading if piece.page or piece.label not in _OPEN_NO_PAGE]
    able.sort(key=lambda piece: (not piece.page, piece.label not in HEADS))
    for piece in able:
        yield piece.start, str(page.number) if piece is able[0] else ""


def _clause_pages(
    source: Source, pages: list[BookPage], changed: Sequence[BookPage]
) -> Iterator[tuple[str, PageNumber]]:
    places, touched = pages_of_clauses(pages), pages_of_clauses(changed)
    runs = {page.start: _run(page, after) for page, after in pairwise([*pages, BookPage(0)])}
    # Transcribers move footnotes from their pages, and put their marks in brackets.
    marks = {x.note: page for page in pages for x in page.furniture if _is_moved_mark(x)}
    for clause in source.clauses:
        on, mark = places.get(clause.id, []), marks.get(clause.id)
        if mark and not any(page is mark for page in on):
            if changed[0].start <= mark.start <= changed[-1].start:
                yield clause.id, PageNumber(mark.number.text, is_inferred=True)
        elif clause.id in touched:
            yield clause.id, _page_of(clause, on, [n for page in on for n in runs[page.start]])


def _is_moved_mark(piece: Furniture) -> bool:
    return bool(piece.note) and piece.raw.startswith("[")


def _run(page: BookPage, following: BookPage) -> list[str]:
    """Its number, and those of any pages within it whose heads were lost."""
    number, steps = page.number.text, 0
    if not page.is_exact:
        steps = steps_between(number, following.number.text, _MOST_PAGES_TO_A_HEAD)
    return [number, *(counted_on(number, n) for n in range(1, steps))] if number else []


def _page_of(clause: Clause, on: list[BookPage], numbers: list[str]) -> PageNumber:
    has_lost_heads = len(numbers) > len(on)
    if has_lost_heads and set(clause.page.split("-")) <= set(numbers):
        return PageNumber(clause.page, clause.page_inferred)  # an editor may know better
    is_unsure = any(page.number.is_inferred or not page.number.text for page in (on[0], on[-1]))
    text = "-".join(dict.fromkeys([*numbers[:1], *numbers[-1:]]))
    return PageNumber(text, has_lost_heads or is_unsure)


def _written(
    desk: Workspace,
    change: Change,
    source: Source,
    furniture: dict[int, str],
    clauses: dict[str, PageNumber],
) -> Change:
    """In one pass over the file, since a whole book's clauses may change."""
    file = with_all_furniture(desk, source)
    pieces = [replace(x, page=furniture.get(x.start, x.page)) for x in source.furniture]
    blocks: dict[Block, Block] = {}
    for block, old, new in zip(file.tables("furniture"), source.furniture, pieces, strict=True):
        if new.page != old.page:
            blocks[block] = block.changed(page=new.page)
    tables, renumbered = {block.id: block for block in file.tables("clause")}, []
    for clause in source.clauses:
        old_number = PageNumber(clause.page, clause.page_inferred)
        number = clauses.get(clause.id, old_number)
        if str(number) != str(old_number):
            page, inferred = PageNumber.read(str(number))
            blocks[tables[clause.id]] = tables[clause.id].changed(page=page, page_inferred=inferred)
            clause = replace(clause, page=page, page_inferred=inferred)
        renumbered.append(clause)
    written = TomlFile(tuple(blocks.get(block, block) for block in file.blocks))
    change.files[source.folder / "clauses.toml"] = written
    change.sources[source.id] = replace(source, clauses=tuple(renumbered), furniture=tuple(pieces))
    return change
