"""Split and join clauses. The desk writes the quotations of the raw text that bound them."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from heapq import merge
from itertools import takewhile

from rules.desk import seams
from rules.desk.aligned_words import words_of
from rules.desk.clauses import amend, block_of
from rules.desk.errors import Refused, expect
from rules.desk.inspection import Inspector
from rules.desk.renaming import free_id, redirect
from rules.desk.workspace import Change, Workspace
from rules.editing.bounds_quoting import closing, opening
from rules.editing.toml_file import Block, TomlFile
from rules.editing.toml_writer import Value
from rules.edition import Clause, Source, spans
from rules.edition.figures import figure_name
from rules.edition.model import KINDS_NEEDING_A_FUNCTION
from rules.edition.notes import as_markdown
from rules.edition.page_breaks import page_breaks

_KEYS = ("kind", "page", "page_inferred", "text", "translation", "draft", "pending", "markdown")


def split(desk: Workspace, name: str, was: str, word: int) -> Change:
    """Start a new clause at one of this clause's words."""
    source, index = desk.locate(name)
    expect(source.clauses[index].text, was, f"The text of {name}")
    whole = running(source.clauses[index])
    first, rest = _halves(source, whole, word)
    second = fresh(rest, free_id(desk, re.sub(r"(-[0-9]+)-[0-9]+$", r"\1", name)))
    file, first, second, warning = seams.parted(desk.cuts(source), source, first, second)
    gaps = list(source.gaps)
    for number, gap in enumerate(gaps):
        if (gap.clause, gap.side) == (name, "after"):
            block, gaps[number] = block_of(file, "gap", gap.id), replace(gap, clause=second.id)
            file = file.replaced(block, block.changed(after=second.id))
    change = Change(f"split {name}", clause=second.id, warning=warning)
    return recut(change, replace(source, gaps=tuple(gaps)), file, [whole], [first, second])


def join(desk: Workspace, code: Inspector, name: str, was: str, *, confirmed: bool) -> Change:
    """The next clause becomes part of this one, which whatever named it now names."""
    source, index = desk.locate(name)
    expect(source.clauses[index].text, was, f"The text of {name}")
    first, second = stored = _pair(source, source.clauses[index], 1)
    is_markdown = first.markdown or second.markdown
    if is_markdown:
        first, second = (replace(x, notes=tuple(as_markdown(x))) for x in (first, second))
    kind = first.kind if first.kind in KINDS_NEEDING_A_FUNCTION else second.kind
    kind = kind if kind in KINDS_NEEDING_A_FUNCTION else first.kind
    whole = replace(
        _joined(first, second),
        kind=kind,
        title=first.title or second.title * (first.section == second.section),
        figures=first.figures + second.figures,
        translation=f"{first.translation} {second.translation}".strip(),
        notes=first.notes + second.notes,
        markdown=is_markdown,
        pending=kind in KINDS_NEEDING_A_FUNCTION and not any(map(code.cites, (name, second.id))),
    )
    change = Change(f"joined {second.id} to {name}", clause=name)
    recut(change, source, desk.cuts(source), stored, [whole])
    redirect(desk, code, change, {second.id: name}, confirmed=confirmed)
    file = change.files[path := source.folder / "clauses.toml"]
    assert isinstance(file, TomlFile)
    change.files[path] = seams.with_seam(
        file, source, first, second, was_named=len(change.files) > 1
    )
    return amend(desk, change, name, formerly=[*first.formerly, *second.formerly, second.id])


def move_bound(desk: Workspace, name: str, was: str, word: int, *, is_start: bool) -> Change:
    """Make this word the clause's first, or its last. Its neighbour takes what is left over."""
    source, index = desk.locate(name)
    expect(source.clauses[index].text, was, f"The text of {name}")
    first, second = _pair(source, source.clauses[index], -1 if is_start else 1)
    word = word + len(first.text.split()) if is_start else word + 1
    halves = _halves(source, _joined(first, second), word)
    moved = [
        replace(
            old,
            start=new.start,
            end=new.end,
            text=new.text,
            page=new.page,
            page_inferred=new.page_inferred,
            settled=new.settled if old.draft else (),
        )
        for old, new in zip((first, second), halves, strict=True)
    ]
    change = Change(f"moved the {'start' if is_start else 'end'} of {name}", clause=name)
    if first.translation or second.translation:
        change.warning = f"The translations of {first.id} and {second.id} are as they were."
    return recut(change, source, desk.cuts(source), [first, second], moved)


def fresh(clause: Clause, name: str) -> Clause:
    """A new clause with the text of another, and none of its annotations."""
    pending = clause.kind in KINDS_NEEDING_A_FUNCTION
    bare = replace(clause, translation="", notes=(), markdown=False, formerly=(), figures=())
    bare = replace(bare, title="", no_game=False, inset=False, sign="", called_at=None)
    return replace(bare, id=name, pending=pending)


def running(clause: Clause) -> Clause:
    if clause.inset:
        raise Refused(f"{clause.id} is set within another clause. Press a to change its bounds.")
    return clause


def trimmed(source: Source, start: int, end: int) -> tuple[int, int] | None:
    """From the first letter of a raw span to its last, if it has any that are not furniture."""
    letters = spans.strip_accents(source.body(start, end))
    if not letters.strip():
        return None
    last = start + len(letters.rstrip())
    return end - len(letters.lstrip()), spans.past_accents(source.raw, last)


def _pair(source: Source, clause: Clause, side: int) -> tuple[Clause, Clause]:
    """A clause and its neighbour in the running text, in order."""
    index = source.running.index(running(clause)) - (side < 0)
    if not 0 <= index < len(source.running) - 1:
        raise Refused("There is no clause on that side of this one.")
    first, second = source.running[index : index + 2]
    if any((g.clause, g.side) in ((first.id, "after"), (second.id, "before")) for g in source.gaps):
        raise Refused("Text is lost between these two clauses. Take out the gap first.")
    if trimmed(source, first.end, second.start):
        raise Refused("The text between these two belongs to no clause. Make it one first.")
    return first, second


def _joined(first: Clause, second: Clause) -> Clause:
    ends = [first.page.partition("-")[0], second.page.rpartition("-")[2]]
    draft = first.draft or second.draft
    return replace(
        first,
        end=second.end,
        text=("\n" if first.kind == second.kind == "table" else " ").join(
            [first.text, second.text]
        ),
        page="-".join(dict.fromkeys(filter(None, ends))),
        page_inferred=first.page_inferred or second.page_inferred,
        draft=draft,
        settled=first.settled + second.settled if draft else (),
    )


def _halves(source: Source, clause: Clause, word: int) -> tuple[Clause, Clause]:
    words = words_of(source, clause)
    if not 0 < word < len(words):
        raise Refused("The clause is already cut there. Put the cursor on a word inside it.")
    at, raw_at = words[word].at, spans.past_accents(source.raw, words[word].start)
    before, after = trimmed(source, clause.start, raw_at), trimmed(source, raw_at, clause.end)
    if not before or not after:
        raise Refused("Each clause needs some words of the scan, and one side would have none.")
    pages = _pages(source, clause, before[1], after[0])
    first, second = (
        replace(
            clause,
            start=start,
            end=end,
            text=text.strip(),
            page=page,
            settled=tuple(w.key for w in part if w.key in clause.settled),
        )
        for (start, end), text, page, part in (
            (before, clause.text[:at], pages[0], words[:word]),
            (after, clause.text[at:], pages[1], words[word:]),
        )
    )
    return first, second


def _pages(source: Source, clause: Clause, end: int, start: int) -> tuple[str, str]:
    """The pages of each half of a clause that may run from one page to the next."""
    first, _, last = clause.page.partition("-")
    breaks = page_breaks(source) if last else ()

    def turns(a: int, b: int) -> bool:
        return any(a <= one.at < b for one in breaks)

    if not turns(clause.start, clause.end):
        return clause.page, clause.page
    return (
        first if not turns(clause.start, end) else clause.page,
        last if not turns(start, clause.end) else clause.page,
    )


def recut(
    change: Change, source: Source, file: TomlFile, old: Sequence[Clause], new: Sequence[Clause]
) -> Change:
    """Put clauses in the place of others, and quote afresh whichever bounds need it."""
    others, count = source.running, len(old)
    index = others.index(old[0]) if old else bisect_left(others, new[0].start, key=_start)
    before, after = others[max(index - 1, 0) : index], others[index + count : index + count + 1]
    if lost := [clause.id for clause in (*before, *old, *after) if clause.start == clause.end]:
        raise Refused(f"{lost[0]} is not found in the raw text: see the edition's faults.")
    window = [*before, *new, *after]
    if not window:
        raise Refused("A source needs at least one clause.")
    blocks = {clause.id: block_of(file, "clause", clause.id) for clause in (*before, *old, *after)}
    for name in [name for name in blocks if name not in (clause.id for clause in window)]:
        file = file.without(block_of(file, "clause", name))
    quotes = _quotes(source, window, [blocks.get(clause.id) for clause in window])
    previous = None
    for clause, (starts, ends) in zip(window, quotes, strict=True):
        values = {"starts": starts, "ends": ends} | (_values(clause) if clause in new else {})
        if (held := blocks.get(clause.id)) and values.items() <= held.values.items():
            pass  # a neighbour whose quotations still serve
        elif held:
            block = block_of(file, "clause", clause.id)
            file = file.replaced(block, block.changed(**values))
        else:
            first = {key: values.pop(key) for key in _KEYS[:3]}
            above = block_of(file, "clause", previous.id) if previous else _above_clauses(file)
            file = file.added(Block.of("clause", id=clause.id, **first, **values), after=above)
        previous = clause
    insets = (clause for clause in source.clauses if clause.inset)
    clauses = tuple(merge([*others[:index], *new, *others[index + count :]], insets, key=_start))
    change.files[source.folder / "clauses.toml"] = file
    change.sources[source.id] = replace(source, clauses=clauses)
    return change


def _start(clause: Clause) -> int:
    return clause.start


def _above_clauses(file: TomlFile) -> Block:
    return list(takewhile(lambda block: block.name != "clause", file.blocks))[-1]


def _values(clause: Clause) -> dict[str, Value]:
    values: dict[str, Value] = {key: getattr(clause, key) for key in _KEYS}
    values |= {"title": clause.title, "level": clause.level}
    values["figures"] = [figure_name(figure) for figure in clause.figures]
    return values | {key: list(getattr(clause, key)) for key in ("notes", "settled", "formerly")}


def _quotes(
    source: Source, clauses: list[Clause], blocks: list[Block | None]
) -> list[tuple[str, str]]:
    """`starts` and `ends` for each of a run of clauses. Those that still serve are kept."""
    scans = [source.body(clause.start, clause.end) for clause in clauses]
    stored = [block.values if block else {} for block in blocks]
    openings = [
        opening(scan, old.get("starts", "")) for scan, old in zip(scans, stored, strict=True)
    ]
    closings = [
        closing(scan, following, old.get("ends", ""))
        for scan, following, old in zip(scans, [*openings[1:], ""], stored, strict=True)
    ]
    quotes = list(zip(openings, closings, strict=True))
    _verify(source, clauses, quotes)
    return quotes


def _verify(source: Source, clauses: list[Clause], quotes: list[tuple[str, str]]) -> None:
    """Find the clauses as loading will, so that nothing is written which would read otherwise."""
    base, end = clauses[0].start, clauses[-1].end
    text = spans.Body(source.body(base, end), [])
    following = [*(starts for starts, _ in quotes[1:]), None]
    for clause, (starts, ends), after in zip(clauses, quotes, following, strict=True):
        try:
            found = text.take(starts, ends, after)
        except spans.NotFound:
            found = None
        if found != (clause.start - base, clause.end - base):
            raise Refused(f"No quotation would settle the bounds of {clause.id}; cut elsewhere.")
