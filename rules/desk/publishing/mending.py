"""Mend the outline: describe a section, merge it into the one before, or start a new one."""

import re
from itertools import pairwise, takewhile

from rules.desk.asked import Asked
from rules.desk.clauses import amend, typed
from rules.desk.errors import Refused, expect
from rules.desk.inspection import Inspector
from rules.desk.publishing.moving import moved
from rules.desk.publishing.outline import Entry, Move, outline_of, section_called
from rules.desk.workspace import Change, Workspace
from rules.edition.load import DEFAULT_RULES
from rules.edition.plurals import counted
from rules.edition.sources import NAME


def rename_section(desk: Workspace, code: Inspector, asked: Asked) -> Change:
    """Set its title, and its name, with which its ids start."""
    entry, title = section_called(desk, asked["section"]), _title(asked)
    expect(entry.title, asked["was"], f"The title of {entry.name}")
    change = Change(f"renamed the section {entry.name}")
    if typed(asked["name"]) != entry.name:
        move = Move(entry, entry.clauses, _new_section(desk, asked["name"]), title)
        return moved(desk, code, change, move, confirmed=asked.flag("confirmed"))
    if entry.described is None:
        holder = next((clause for clause in entry.clauses if clause.title), entry.clauses[0])
        return amend(desk, change, holder.id, title=title)
    file = desk.file(entry.path)
    change.files[entry.path] = file.replaced(file.top, file.top.changed(title=title))
    return change


def mark_game(desk: Workspace, _code: Inspector, asked: Asked) -> Change:
    entry, is_game = section_called(desk, asked["section"]), asked.get("isGame", bool)
    change = Change(f"marked {entry.name} as {'a' if is_game else 'no'} game")
    for clause in [x for x in entry.clauses if x.no_game] if is_game else entry.clauses[:1]:
        amend(desk, change, clause.id, no_game=not is_game)
    return change


def merge_section(desk: Workspace, code: Inspector, asked: Asked) -> Change:
    entry, entries = section_called(desk, asked["section"]), outline_of(desk).values()
    before = next((one for one, after in pairwise(entries) if after.name == entry.name), None)
    if not before:
        raise Refused("No section comes before this one.")
    expect(before.name, asked["into"], f"The section before {entry.name}")
    change = Change(f"merged {entry.name} into {before.name}")
    move = Move(entry, entry.clauses, before)
    return moved(desk, code, change, move, confirmed=asked.flag("confirmed"))


def start_section(desk: Workspace, code: Inspector, asked: Asked) -> Change:
    name, confirmed = _new_section(desk, asked["name"]).name, asked.flag("confirmed")
    return move_rest(desk, code, asked["clause"], name, _title(asked), confirmed=confirmed)


def move_rest(
    desk: Workspace, code: Inspector, clause: str, name: str, title: str = "", *, confirmed: bool
) -> Change:
    """Move a clause, and those after it that share its section, to a new section or an old one."""
    source, index = desk.locate(clause)
    origin = section_called(desk, source.clauses[index].section)
    target = outline_of(desk).get(typed(name)) or _new_section(desk, name)
    if target.name == origin.name:
        raise Refused(f"{clause} is in the section {target.name} already.")
    rest = [*takewhile(lambda one: one.section == origin.name, source.clauses[index:])]
    change = Change(f"moved {counted(len(rest), 'clause')} to {target.name}")
    return moved(desk, code, change, Move(origin, rest, target, title), confirmed=confirmed)


def _title(asked: Asked) -> str:
    if title := " ".join(typed(asked["title"]).split()):
        return title
    raise Refused("A section needs a title.")


def _new_section(desk: Workspace, name: str) -> Entry:
    name = typed(name)
    if not re.fullmatch(NAME, name) or len(name) > 100:
        raise Refused("A section's name is in small letters, digits and hyphens, 100 at most.")
    if name == DEFAULT_RULES.stem:
        raise Refused(f"The name {name} is kept for the rules that all games share.")
    path = desk.corpus / "sections" / f"{name}.toml"
    if name in outline_of(desk) or path.exists():
        raise Refused(f"There is already a section called {name}.")
    return Entry(name, path)
