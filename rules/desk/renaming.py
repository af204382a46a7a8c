"""Change ids, and with them everything in the edition that names one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path

from rules.desk.clauses import amend, typed
from rules.desk.errors import Question, Refused
from rules.desk.inspection import Inspector
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import TomlFile
from rules.edition import Source
from rules.edition.file_stamps import KEPT_BY_CHECK
from rules.edition.sources import NAME


def free_id(desk: Workspace, wanted: str, taken: Mapping[str, str] | None = None) -> str:
    """This id if nothing has it, or else the first that is free of ``wanted-2``, ``wanted-3``…"""
    names = (wanted if n == 1 else f"{wanted}-{n}" for n in count(1))
    return next(x for x in names if not desk.has_id(x) and x not in (taken or {}).values())


def rename(desk: Workspace, code: Inspector, name: str, new: str, *, confirmed: bool) -> Change:
    new = typed(new)
    new = new if "." in new else f"{desk.clause(name).section}.{new}"
    if not re.fullmatch(rf"{NAME}\.{NAME}", new):
        raise Refused("An id reads section.name, in small letters, digits and hyphens.")
    if new not in (name, *desk.clause(name).formerly) and desk.has_id(new):
        raise Refused(f"The id {new} is already used.")
    change = Change(f"renamed {name} to {new}", clause=new)
    names = {name: new} if new != name else {}
    return _keep_old_ids(desk, redirect(desk, code, change, names, confirmed=confirmed), names)


def move_to_section(
    desk: Workspace, code: Inspector, name: str, section: str, *, confirmed: bool
) -> Change:
    """Start a section here: it takes this clause, and those after it that shared its section."""
    source, index = desk.locate(name)
    old, section = source.clauses[index].section, typed(section)
    if not re.fullmatch(NAME, section):
        raise Refused("A section's name is in small letters, digits and hyphens.")
    names: dict[str, str] = {}
    for clause in takewhile(
        lambda clause: clause.section == old != section, source.clauses[index:]
    ):
        wanted = section + clause.id.removeprefix(old)
        names[clause.id] = wanted if wanted in clause.formerly else free_id(desk, wanted, names)
    change = Change(f"moved {len(names)} clauses to {section}", clause=names.get(name, name))
    return _keep_old_ids(desk, redirect(desk, code, change, names, confirmed=confirmed), names)


def _keep_old_ids(desk: Workspace, change: Change, names: Mapping[str, str]) -> Change:
    """Let each renamed clause answer to its old id, which may have been cited."""
    for old, new in names.items():
        formerly = [name for name in (*desk.clause(old).formerly, old) if name != new]
        amend(desk, change, old, formerly=formerly)
    return change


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
    any_id = "|".join(map(re.escape, names))
    pattern = re.compile(rf"""(?<=["'])(?:{any_id})(?=["'])|(?<=\]\(#)(?:{any_id})(?=\))""")

    def renamed(text: str) -> str:
        return pattern.sub(lambda found: names[found[0]], text)

    for path, stored in desk.toml_files():
        file = change.files.get(path) or stored
        assert isinstance(file, TomlFile)
        held = {block for name in names for block in file.holding(name)}
        if new := {b: replace(b, text=renamed(b.text)) for b in held if pattern.search(b.text)}:
            change.files[path] = TomlFile(tuple(new.get(block, block) for block in file.blocks))
            if source := desk.sources.get(path.parent.name):
                source = change.sources.get(source.id, source)
                change.sources[source.id] = _with_ids(source, names, renamed)
    citing: dict[Path, str] = {}
    for path in code.files():
        text = path.read_bytes().decode(errors="replace") if path.is_file() else ""
        if pattern.search(text):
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
