"""Mark furniture and gaps, and take the marks off again."""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace

from rules.desk.aligned_words import furniture_in, words_of
from rules.desk.clauses import block_of, typed
from rules.desk.cutting import fresh, recut, running, trimmed
from rules.desk.errors import Conflict, Refused, expect
from rules.desk.inspection import Inspector
from rules.desk.renaming import free_id, redirect
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import Block, TomlFile
from rules.edition import Clause, Furniture, Gap, Source, spans


def mark_furniture(
    desk: Workspace, code: Inspector, name: str, was: str, words: range, label: str
) -> Change:
    """Take some words out of a clause, as not the author's. If that is all of them, it goes."""
    source, index = desk.locate(name)
    clause, file = running(source.clauses[index]), with_all_furniture(desk, source)
    expect(clause.text, was, f"The text of {name}")
    every = words_of(source, clause)
    if not (label := typed(label)) or not words or not 0 <= words.start < words.stop <= len(every):
        raise Refused("Furniture needs some words, and a label.")
    first, last = every[words[0]], every[words[-1]]
    start = first.start if words.start else clause.start
    end = last.end if words.stop < len(every) else clause.end
    inner = [bound for old in source.apart_in(start, end) for bound in (old.start, old.end)]
    bounds = [start, *inner, end]
    found = [trimmed(source, a, b) for a, b in zip(bounds[::2], bounds[1::2], strict=True)]
    if not any(found):
        raise Refused("These words are not in the scan. Retype the clause without them.")
    for a, b in filter(None, found):
        piece = Furniture(label=label, raw=source.raw[a:b], start=a, end=b)
        source, file = _with_piece(source, file, piece)
    text = f"{clause.text[: first.at].strip()} {clause.text[last.at + len(last.text) :].strip()}"
    rest = trimmed(source, clause.start, clause.end)
    change = Change(f"marked « {first.text}… » as furniture", clause=name)
    if rest and text.strip():
        kept = replace(clause, start=rest[0], end=rest[1], text=text.strip())
        return recut(change, source, file, [clause], [kept])
    recut(change, source, file, [clause], [])
    left = change.sources[source.id].clauses
    change.clause = left[min(index, len(left) - 1)].id
    named = redirect(
        desk,
        code,
        replace(change, files={**change.files}, sources={**change.sources}),
        {name: "_"},
        confirmed=True,
    )
    if text.strip() or clause.translation or clause.notes or named.files != change.files:
        raise Refused(f"Nothing would be left of {name}, but it is annotated or referred to.")
    return _with_title_handed_on(change, clause)


def _with_title_handed_on(change: Change, gone: Clause) -> Change:
    """A plate's caption often opens its section, whose title is kept in the first clause."""
    source = change.sources[gone.source]
    heir = next((clause for clause in source.clauses if clause.section == gone.section), None)
    if heir and (gone.title or gone.no_game):
        titled = replace(heir, title=heir.title or gone.title, no_game=heir.no_game or gone.no_game)
        file = change.files[path := source.folder / "clauses.toml"]
        assert isinstance(file, TomlFile)
        block = block_of(file, "clause", heir.id)
        new = block.changed(title=titled.title, no_game=titled.no_game)
        change.files[path] = file.replaced(block, new)
        clauses = tuple(titled if clause is heir else clause for clause in source.clauses)
        change.sources[source.id] = replace(source, clauses=clauses)
    return change


def unmark_furniture(desk: Workspace, name: str, start: int) -> Change:
    """Give a piece back to the clause around it, or make it a clause. `name` is one near it."""
    source, _ = desk.locate(name)
    file = with_all_furniture(desk, source)
    number = bisect_left(source.furniture, start, key=lambda piece: piece.start)
    if not furniture_in(source, start, start + 1):
        raise Conflict("That furniture was changed in another tab, or outside the desk.")
    piece, marked = source.furniture[number], source
    file = file.without(file.tables("furniture")[number])
    source = replace(source, furniture=source.furniture[:number] + source.furniture[number + 1 :])
    if number < len(source.furniture):  # its search now starts sooner
        block = file.tables("furniture")[number]
        after = words_before(source, number, block.values.get("after", ""))
        file = file.replaced(block, block.changed(after=after))
    change = Change(f"unmarked the {piece.label}")
    for inset in (x for x in source.clauses if x.inset and x.start <= start < x.end):
        running(inset)
    index = bisect_left(source.running, start, key=lambda clause: clause.end)
    if index == len(source.running) or start < source.running[index].start:
        return _claimed(desk, change, source, file, name, (piece.start, piece.end))
    clause = source.running[index]
    at = next((w.at for w in words_of(marked, clause) if w.start > start), len(clause.text))
    parts = (clause.text[:at].strip(), *piece.raw.split(), clause.text[at:])
    change.clause = clause.id
    whole = replace(clause, text=typed(" ".join(parts)))
    return recut(change, source, file, [clause], [whole])


def unclaimed_after(source: Source, index: int) -> tuple[int, int] | None:
    """The text between a running clause (-1 for the top) and the next that belongs to nothing."""
    clauses = source.running
    if any(clause.start == clause.end for clause in clauses[max(index, 0) : index + 2]):
        return None
    start = clauses[index].end if index >= 0 else 0
    is_last = index + 1 == len(clauses)
    return trimmed(source, start, len(source.raw) if is_last else clauses[index + 1].start)


def claim(desk: Workspace, name: str, start: int) -> Change:
    """Make a clause of text that belongs to none."""
    source, _ = desk.locate(name)
    span = unclaimed_after(source, bisect_left(source.running, start, key=lambda c: c.start) - 1)
    if span is None or span[0] != start:
        raise Conflict("That text was claimed in another tab, or outside the desk.")
    return _claimed(desk, Change("made a clause"), source, desk.cuts(source), name, span)


def _claimed(
    desk: Workspace,
    change: Change,
    source: Source,
    file: TomlFile,
    near: str,
    span: tuple[int, int],
) -> Change:
    model = desk.clause(near)
    clause: Clause = replace(
        fresh(model, free_id(desk, f"{model.section}.clause")),
        start=span[0],
        end=span[1],
        text=typed(" ".join(source.body(*span).split())),
        draft=True,
        settled=(),
    )
    change.clause = clause.id
    return recut(change, source, file, [], [clause])


def with_all_furniture(desk: Workspace, source: Source) -> TomlFile:
    file = desk.cuts(source)
    if len(file.tables("furniture")) != len(source.furniture):
        raise Refused("Some furniture is not found in the raw text: see the edition's faults.")
    return file


def _with_piece(source: Source, file: TomlFile, piece: Furniture) -> tuple[Source, TomlFile]:
    number = bisect_left(source.furniture, piece.start, key=lambda other: other.start)
    pieces = (*source.furniture[:number], piece, *source.furniture[number:])
    source, tables = replace(source, furniture=pieces), file.tables("furniture")
    raw = " ".join(piece.raw.split())
    block = Block.of("furniture", label=piece.label, raw=raw, after=words_before(source, number))
    return source, file.added(block, after=tables[number - 1] if number else file.top)


def words_before(source: Source, number: int, stored: str = "") -> str:
    """As few of the words before a piece as it takes for loading to find that very piece."""
    piece, raw = source.furniture[number], source.raw
    done = source.furniture[number - 1].end if number else 0
    before = (" ".join(raw[max(0, piece.start - n) : piece.start].split()) for n in (30, 300, 3000))
    for after in (stored, "", *before):
        begin = max(0, done - 4 * len(after) - 1)
        stretch = spans.strip_accents(raw[begin : piece.end + 200])
        with suppress(spans.NotFound):
            if (
                spans.find_furniture(stretch, piece.raw, after, done - begin)[0] + begin
                == piece.start
            ):
                return after
    raise Refused("Furniture that opens the text must be a whole line.")


def add_gap(desk: Workspace, name: str, note: str, *, is_before: bool) -> Change:
    source, index = desk.locate(name)
    clause, file = source.clauses[index], desk.cuts(source)
    gap = Gap(
        id=free_id(desk, f"{clause.section}.gap"),
        note=_gap_note(note),
        clause=name,
        side="before" if is_before else "after",
        place=clause.place,
    )
    block = Block.of("gap", id=gap.id, **{gap.side: name}, note=gap.note)
    file = file.added(block, after=block_of(file, "clause", name))
    return _with_gaps(Change(f"marked a gap {gap.side} {name}"), source, file, [*source.gaps, gap])


def change_gap(desk: Workspace, name: str, gap_id: str, was: str, note: str | None) -> Change:
    """Reword a gap's note or, without one, take the gap out."""
    source, _ = desk.locate(name)
    gap = next((gap for gap in source.gaps if gap.id == gap_id), None)
    expect(gap and gap.note, was, f"The gap {gap_id}")
    file = desk.cuts(source)
    block = block_of(file, "gap", gap_id)
    if note is not None:
        gaps = [replace(g, note=_gap_note(note)) if g is gap else g for g in source.gaps]
        file = file.replaced(block, block.changed(note=_gap_note(note)))
        return _with_gaps(Change(f"reworded {gap_id}"), source, file, gaps)
    for path, other in desk.toml_files():
        forms = (f'"{gap_id}"', f"'{gap_id}'", f"](#{gap_id})")
        if any(b.text != block.text for form in forms for b in other.holding(form)):
            raise Refused(f"{desk.name(path)} refers to {gap_id}, so it must stay.")
    gaps = [other for other in source.gaps if other is not gap]
    return _with_gaps(Change(f"took out {gap_id}"), source, file.without(block), gaps)


def _gap_note(note: str) -> str:
    if not typed(note):
        raise Refused("A gap needs a note, which says what is lost.")
    return typed(note)


def _with_gaps(change: Change, source: Source, file: TomlFile, gaps: list[Gap]) -> Change:
    change.files[source.folder / "clauses.toml"] = file
    change.sources[source.id] = replace(source, gaps=tuple(gaps))
    return change
