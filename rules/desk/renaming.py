"""Change ids, and with them everything in the edition that names one."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path

from rules.desk.clauses import amend, typed
from rules.desk.errors import Question, Refused
from rules.desk.inspection import Inspector
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import TomlFile
from rules.edition import Source
from rules.edition.file_stamps import KEPT_BY_CHECK
from rules.edition.sources import NAME

_ID = rf"{NAME}\.{NAME}"


def free_id(desk: Workspace, wanted: str, taken: Mapping[str, str] | None = None) -> str:
    """This id if nothing has it, or else the first that is free of ``wanted-2``, ``wanted-3``…"""
    names = (wanted if n == 1 else f"{wanted}-{n}" for n in count(1))
    return next(x for x in names if not desk.has_id(x) and x not in (taken or {}).values())


def rename(desk: Workspace, code: Inspector, name: str, new: str, *, confirmed: bool) -> Change:
    new = typed(new)
    new = new if "." in new else f"{desk.clause(name).section}.{new}"
    if not re.fullmatch(_ID, new):
        raise Refused("An id reads section.name, in small letters, digits and hyphens.")
    if new not in (name, *desk.clause(name).formerly) and desk.has_id(new):
        raise Refused(f"The id {new} is already used.")
    change = Change(f"renamed {name} to {new}", clause=new)
    if new == name:
        return change
    redirect(desk, code, change, {name: new}, confirmed=confirmed)
    return amend(desk, change, name, formerly=former_ids(desk.clause(name).formerly, name, new))


def former_ids(earlier: Iterable[str], old: str, new: str) -> list[str]:
    """Those that a ground answers to once it is renamed, since any may have been cited."""
    return [name for name in (*earlier, old) if name != new]


def _with_ids(source: Source, names: Mapping[str, str], renamed: Callable[[str], str]) -> Source:
    """The source as it will be read from its changed file."""
    clauses = [
        replace(one, id=names.get(one.id, one.id), notes=tuple(map(renamed, one.notes)))
        if one.notes or one.id in names
        else one
        for one in source.clauses
    ]
    gaps = [replace(gap, clause=names.get(gap.clause, gap.clause)) for gap in source.gaps]
    furniture = [replace(x, note=names[x.note]) if x.note in names else x for x in source.furniture]
    return replace(source, clauses=tuple(clauses), gaps=tuple(gaps), furniture=tuple(furniture))


def redirect(
    desk: Workspace, code: Inspector, change: Change, names: Mapping[str, str], *, confirmed: bool
) -> Change:
    """Add to a change the new id for each old one, wherever it is quoted or referred to."""
    if not names:
        return change
    pattern = re.compile(rf"""(?<=["']){_ID}(?=["'])|(?<=\]\(#){_ID}(?=\))""")
    sought = names if len(names) == 1 else {f"{name.partition('.')[0]}." for name in names}

    def renamed(text: str) -> str:
        return pattern.sub(lambda found: names.get(found[0], found[0]), text)

    for path, stored in desk.toml_files():
        file = change.files.get(path) or stored
        assert isinstance(file, TomlFile)
        held = {block for words in sought for block in file.holding(words)}
        if new := {b: replace(b, text=text) for b in held if (text := renamed(b.text)) != b.text}:
            change.files[path] = TomlFile(tuple(new.get(block, block) for block in file.blocks))
            if source := desk.sources.get(path.parent.name):
                source = change.sources.get(source.id, source)
                change.sources[source.id] = _with_ids(source, names, renamed)
    citing: dict[Path, str] = {}
    for path in code.files():
        text = path.read_bytes().decode(errors="replace") if path.is_file() else ""
        if renamed(text) != text:
            if "\ufffd" in text:
                raise Refused(f"{desk.name(path)} cites this id, but is not UTF-8. Mend it first.")
            citing[path] = renamed(text)
    files = list(map(desk.name, citing))
    if files and not confirmed:
        functions = code.report()["functions"]
        cited = {one["name"] for name in names for one in functions.get(name, ())}
        raise Question(
            f"{', '.join(sorted(cited)) or 'Code'} cites {', '.join(list(names)[:3])}"
            f"{'…' * (len(names) > 3)}. Change the id in {', '.join(files)} too?"
        )
    change.files.update(citing)
    if citing and (reviewed := desk.corpus / KEPT_BY_CHECK).is_file():
        text = reviewed.read_bytes().decode(errors="replace")
        change.files[reviewed] = re.sub(r'clause = "[^"]*"', lambda found: renamed(found[0]), text)
    return change
