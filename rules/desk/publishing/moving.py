"""Move clauses to another section, with their ids and all that belongs to them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from rules.desk.errors import Question, Refused
from rules.desk.inspection import Inspector
from rules.desk.publishing.outline import Move
from rules.desk.publishing.section_files import move_tables, tables_that_follow
from rules.desk.publishing.selection import is_published, listed, set_list
from rules.desk.renaming import former_ids, redirect
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import TomlFile
from rules.edition.plurals import counted


def moved(
    desk: Workspace, code: Inspector, change: Change, move: Move, *, confirmed: bool
) -> Change:
    """The same clauses are published afterwards, unless the editor has agreed otherwise."""
    tables = tables_that_follow(desk, move).values()
    if move.is_whole or any(block.name == "reading" for block in tables):
        _refuse_if_named(desk, code, move.origin.name)
    formerly = {clause.id: clause.formerly for clause in move.clauses}
    formerly |= {x.values["id"]: x.values.get("formerly", ()) for x in tables if "id" in x.values}
    names = _new_ids(desk, move.target.name, formerly)
    questions = [*_warnings(desk, move)]
    try:
        redirect(desk, code, change, names, confirmed=confirmed)
    except Question as question:
        questions.append(str(question))
    if questions and not confirmed:
        raise Question(" ".join(questions))
    _amend_clauses(desk, change, move, names)
    move_tables(desk, change, move, names)
    _relist(desk, change, move)
    change.clause = names[move.clauses[0].id] if move.clauses else ""
    return change


def _refuse_if_named(desk: Workspace, code: Inspector, name: str) -> None:
    """A game or a page that is left under the old name would break, or no longer be withheld."""

    def has(path: Path, pattern: str) -> bool:
        return path.is_file() and bool(re.search(pattern.encode(), path.read_bytes()))

    quoted = re.escape(name)
    games = (x for x in code.files() if has(x, rf"""(?m)^\s+name\b[^=\n]*=\s*["']{quoted}["']"""))
    docs = (x for x in (desk.root / "docs").rglob("*") if x.suffix in (".md", ".rst"))
    pages = (x for x in docs if x.stem == name or has(x, rf"rulebook:\w+\W+{quoted}[\s`>]"))
    if path := next(games, None) or next(pages, None):
        raise Refused(
            f"{desk.name(path)} depends on the name {name}, and the desk cannot change it there. "
            "You can still change the section's title."
        )


def _new_ids(desk: Workspace, section: str, formerly: dict[str, tuple[str, ...]]) -> dict[str, str]:
    """Each keeps its name. If that is taken, one that returns takes the id that it had there."""
    prefix, names, taken = f"{section}.", {}, _ids_in_use(desk)
    for old, others in formerly.items():
        wanted = prefix + old.partition(".")[2]
        earlier = (x for x in reversed(others) if x.startswith(prefix))
        fresh = (x for n in count(2) if (x := f"{wanted}-{n}") not in taken)
        is_free = wanted in others or wanted not in taken
        names[old] = wanted if is_free else next(earlier, "") or next(fresh)
        taken.add(names[old])
    return names


def _ids_in_use(desk: Workspace) -> set[str]:
    """All at once, since to ask `has_id` for each clause of a long section takes seconds."""
    sources = desk.sources.values()
    grounds = [one for one in desk.as_read.grounds.values() if one.basis != "text"]
    grounds += [clause for source in sources for clause in source.clauses]
    ids = {name for ground in grounds for name in (ground.id, *ground.formerly)}
    return ids | {gap.id for source in sources for gap in source.gaps}


def _warnings(desk: Workspace, move: Move) -> Iterator[str]:
    origin, target = move.origin, move.target
    if move.is_merge and is_published(desk, origin.name) != is_published(desk, target.name):
        clauses = f"the {counted(len(move.clauses), 'clause')} of « {origin.title} »"
        if is_published(desk, target.name):
            yield f"« {target.title} » is published, so {clauses} will be published too."
        else:
            yield f"« {target.title} » is withheld, so {clauses} will be withheld too."


def _amend_clauses(desk: Workspace, change: Change, move: Move, names: dict[str, str]) -> None:
    """Each answers to its old id. They change together, since a section may have thousands."""
    values: dict[str, dict[str, Any]] = {}
    depth, title = 0, move.title
    if move.is_whole and move.origin.described is not None:
        title = ""  # the section's file has it
    if move.is_merge:
        depth = int(any(clause.level == 1 for clause in move.clauses))
    elif not move.is_whole:
        depth = 1 - (move.clauses[0].level or 1)
    for number, clause in enumerate(move.clauses):
        new, opens = names[clause.id], number == 0 and not move.is_merge
        values[new] = {
            "formerly": tuple(former_ids(clause.formerly, clause.id, new)),
            "title": title * opens,
            "no_game": opens and move.is_whole and not move.origin.is_game,
            "level": clause.level and max(clause.level + depth, 2 if depth and not opens else 1),
        }
    for source in (change.sources[name] for name in {clause.source for clause in move.clauses}):
        path = source.folder / "clauses.toml"
        file = change.files[path]
        assert isinstance(file, TomlFile)
        blocks = file.spelt_out("gap", "clause", "furniture").blocks
        change.files[path] = TomlFile(
            tuple(x.changed(**values[str(x.id)]) if x.id in values else x for x in blocks)
        )
        clauses = (replace(x, **values[x.id]) if x.id in values else x for x in source.clauses)
        change.sources[source.id] = replace(source, clauses=tuple(clauses))


def _relist(desk: Workspace, change: Change, move: Move) -> None:
    """In edition.toml, a new section is listed only if its origin was, and next to that."""
    origin, target = move.origin.name, move.target.name
    successors = [origin] * (not move.is_whole) + [target] * (not move.is_merge)
    for key in ("publish", "sections"):
        old = listed(desk, key) or []
        kept = (name for name in old if move.is_merge or name != target)
        new = [one for name in kept for one in (successors if name == origin else [name])]
        if new != old:
            set_list(desk, change, new, key)
