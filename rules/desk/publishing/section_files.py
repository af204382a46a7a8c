"""Carry witnesses, conjectures, readings and examples from one section's file to another's."""

from collections.abc import Mapping

from rules.desk.errors import Refused
from rules.desk.publishing.outline import Entry, Move
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import Block, TomlFile

_TABLES = ("witness", "conjecture", "reading", "example")


def tables_that_follow(desk: Workspace, move: Move) -> dict[int, Block]:
    """By place in their file, those that hang on the moving clauses, with their rows or options."""
    near = {name for clause in move.clauses for name in (clause.id, *clause.formerly)}
    found, follows = {}, False
    for place, block in enumerate(desk.file(move.origin.path, *_TABLES).blocks):
        if block.name in _TABLES:
            follows = move.is_whole or block.values.get("near", block.values.get("clause")) in near
        if follows:
            found[place] = block
            if "id" in block.values:
                near.add(block.values["id"])
    return found


def move_tables(desk: Workspace, change: Change, move: Move, names: Mapping[str, str]) -> None:
    """The new `names` must be in the files of `change` already."""
    origin, target, places = move.origin, move.target, tables_that_follow(desk, move)
    if origin.described is None or not (places or move.is_whole):
        return
    old, new = _file(desk, change, origin), _file(desk, change, target)
    top = new.top.changed(title=move.title or target.title)
    if move.is_whole and not move.is_merge:
        top = old.top.changed(title=move.title or origin.title)
    elif move.is_whole:
        summaries = (str(file.top.values.get("summary", "")) for file in (new, old))
        top = top.changed(summary=" ".join(summaries).strip())
    new = new.replaced(new.top, top)
    readings = {block.values.get("name") for block in new.tables("reading")}
    remarks = old.top.comments if move.is_whole and move.is_merge else []
    for place, stored in places.items():
        block = old.blocks[place]
        if block.name == "reading" and (name := block.values.get("name")) in readings:
            raise Refused(f"Both sections have a reading called {name}. Rename one of them first.")
        if (was := stored.values.get("id", "")) in names:
            formerly = (*stored.values.get("formerly", ()), was)
            block = block.changed(formerly=[name for name in formerly if name != names[was]])
        new, remarks = new.added(block.under(remarks)), []
    change.files[target.path] = new.text + "".join(f"{remark}\n" for remark in remarks)
    kept = tuple(block for place, block in enumerate(old.blocks) if place not in places)
    change.files[origin.path] = None if move.is_whole else TomlFile(kept)
    change.rereads = True


def _file(desk: Workspace, change: Change, entry: Entry) -> TomlFile:
    file = change.files.get(entry.path) or desk.file(entry.path)
    assert isinstance(file, TomlFile)
    return file.spelt_out(*_TABLES)
