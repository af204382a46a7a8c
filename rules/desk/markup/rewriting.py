"""Write a source whose notes have been changed in memory, and prove that it loads the same."""

from dataclasses import replace
from itertools import pairwise, zip_longest
from operator import attrgetter

from rules.desk.clauses import block_of
from rules.desk.cutting import recut
from rules.desk.errors import Refused
from rules.desk.furniture_and_gaps import with_all_furniture, words_before
from rules.desk.markup.quotations import with_insets
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import Block, TomlFile
from rules.editing.toml_writer import Value
from rules.edition import Clause, Source
from rules.edition.sources import as_cut_by, last_end

_KEYS = ("kind", "page", "page_inferred", "inset", "sign", "text", "draft", "pending")


def with_clauses(source: Source, *clauses: Clause) -> Source:
    """Each takes the place of the one with its id, or is added."""
    by_id = {clause.id: clause for clause in (*source.clauses, *clauses)}
    return replace(source, clauses=tuple(sorted(by_id.values(), key=attrgetter("start"))))


def rewritten(desk: Workspace, change: Change, new: Source) -> Change:
    old = desk.sources[new.id]
    if not new.running:
        raise Refused("A source needs at least one clause that is not set apart.")
    file = _with_furniture(old, new, with_all_furniture(desk, old))
    before = {clause.id: clause for clause in old.clauses}
    for name in before.keys() - {clause.id for clause in new.clauses}:
        file = file.without(block_of(file, "clause", name))
    changed = [clause for clause in new.clauses if clause is not before.get(clause.id)]
    for clause in changed:
        file = _with_clause(new, file, clause, before.get(clause.id))
    path = new.folder / "clauses.toml"
    # A running clause's closing quotation depends on how the next one opens.
    neighbours = {(id(a), id(b)) for a, b in zip_longest(old.running, old.running[1:])}
    for clause, following in zip_longest(new.running, new.running[1:]):
        if (id(clause), id(following)) not in neighbours:
            written = recut(Change(""), new, file, [clause], [clause]).files[path]
            assert isinstance(written, TomlFile)
            file = written
    file = with_insets(new, file)  # `keep_quoted` sees to the emphasis, as after any change
    if _bounds(as_cut_by(new, file.text)) != _bounds(new):
        raise Refused("No quotation would settle these bounds. Select a word more, or a word less.")
    change.files[path], change.sources[new.id] = file, new
    return change


def _bounds(source: Source) -> object:
    clauses = sorted((x.start, x.end, x.id, x.called_at) for x in source.clauses)
    return clauses, [(piece.start, piece.end, piece.note) for piece in source.furniture]


def _with_furniture(old: Source, new: Source, file: TomlFile) -> TomlFile:
    starts = {piece.start for piece in new.furniture}
    for number in reversed(range(len(old.furniture))):
        if old.furniture[number].start not in starts:
            file = file.without(file.tables("furniture")[number])
    held = {piece.start: piece for piece in old.furniture}
    followed = {b.start: a for a, b in pairwise(old.furniture)}
    for number, piece in enumerate(new.furniture):
        previous = new.furniture[number - 1] if number else None
        if piece.start not in held:
            raw, after = " ".join(piece.raw.split()), words_before(new, number)
            block = Block.of("furniture", label=piece.label, raw=raw, after=after, note=piece.note)
            above = file.tables("furniture")[number - 1] if number else file.top
            file = file.added(block, after=above)
        elif piece != held[piece.start] or previous != followed.get(piece.start):
            block = file.tables("furniture")[number]
            after = words_before(new, number, block.values.get("after", ""))
            file = file.replaced(block, block.changed(after=after, note=piece.note))
    return file


def _with_clause(source: Source, file: TomlFile, clause: Clause, old: Clause | None) -> TomlFile:
    values: dict[str, Value] = {key: getattr(clause, key) for key in _KEYS}
    values["settled"] = list(clause.settled)
    values["called_after"] = _called_after(source, clause)
    if not clause.inset:
        values["after"] = ""
    if old is None:
        return _in_order(source, file, clause, Block.of("clause", id=clause.id, **values))
    block = block_of(file, "clause", clause.id)
    if old.inset == clause.inset:
        return file.replaced(block, block.changed(**values))
    rest = TomlFile(tuple(other for other in file.blocks if other is not block))
    return _in_order(source, rest, clause, block.changed(**values))


def _in_order(source: Source, file: TomlFile, clause: Clause, block: Block) -> TomlFile:
    """The running clauses must stand in their order, and the insets in theirs."""
    blocks, index = file.blocks, source.clauses.index(clause)
    before, after = source.clauses[:index], source.clauses[index + 1 :]

    def place(clauses: tuple[Clause, ...], *, alike: bool) -> int | None:
        found = (file.find("clause", x.id) for x in clauses if not alike or x.inset == clause.inset)
        return next((blocks.index(one) for one in found if one), None)

    least, most = place(before[::-1], alike=True) or 0, place(after, alike=True) or len(blocks)
    wanted = place(before[::-1], alike=False) or (place(after, alike=False) or len(blocks)) - 1
    return file.added(block, after=blocks[max(least, min(wanted, most - 1))])


def _called_after(source: Source, note: Clause) -> str:
    """As few of the words before a lost mark as it takes to find the place again."""
    if (at := note.called_at) is None:
        return ""
    words = source.raw[max(at - 3000, 0) : at].split()
    for count in (4, 16, 64, 256):
        if last_end(source.raw, quoted := " ".join(words[-count:]), note.start) == at:
            return quoted
    raise Refused("A sign that the scan has lost can only call a note that stands after it.")
