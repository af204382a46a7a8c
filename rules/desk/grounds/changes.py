"""Add, change and remove a witness, a conjecture, a reading or an example."""

from dataclasses import replace

from rules.desk import details
from rules.desk.asked import Asked
from rules.desk.clauses import amend
from rules.desk.errors import Conflict, Refused
from rules.desk.grounds import users
from rules.desk.grounds.choices import clause_of
from rules.desk.grounds.example_readings import following
from rules.desk.grounds.names import named
from rules.desk.grounds.records import KINDS, SUPPLEMENTS, Record, Records
from rules.desk.grounds.soundness import require_sound
from rules.desk.inspection import Inspector
from rules.desk.renaming import former_ids, redirect
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import TomlFile


def save(desk: Workspace, code: Inspector, asked: Asked) -> Change:
    """`form` is the record as it is to be. `was` is how it was shown, unless it is new."""
    records, form = Records(desk), dict(asked.get("form", dict))
    old, change = _stored(records, asked), Change("")
    work = ""
    if old.kind == "witness" and (typed_in := _work(asked)):
        work = details.add_work(desk, change, typed_in)
        form["works"] = [*Asked(form).get("works", list, []), work]
    new = old.filled(form)
    if old.values and new == old:
        return Change(f"left {old.title} as it was")
    new = named(records, old, new)
    require_sound(records, new, work)
    change.label = f"{'changed' if old.values else 'added'} {new.title}"
    records.put(change, new)
    confirmed = asked.flag("confirmed")
    if new.kind in SUPPLEMENTS and old.values and old.id != new.id:
        users.require_renamable(records, code, old)
        redirect(desk, code, change, {old.id: new.id}, confirmed=confirmed)
        _keep_old_id(records, change, old, new)
    elif new.kind == "reading" and old.values:
        _follow_reading(records, code, change, old, new, confirmed=confirmed)
    elif new.kind == "example":
        _settle_pending(records, code, change, old, new)
    return replace(change, clause="", rereads=bool(work) or old.id != new.id)


def remove(desk: Workspace, code: Inspector, asked: Asked) -> Change:
    records = Records(desk)
    old = _stored(records, asked)
    if not old.blocks:
        raise Refused("This is not in the edition's files, and cannot be removed.")
    change = Change(f"removed {old.title}")
    if old.kind in SUPPLEMENTS:
        users.require_unused(records, code, old)
    elif old.kind == "reading":
        _follow_reading(records, code, change, old, None, confirmed=asked.flag("confirmed"))
    else:
        _settle_pending(records, code, change, old, None)
    records.take_out(change, old)
    return replace(change, clause="", rereads=bool(old.id))


def add_work(desk: Workspace, _code: Inspector, asked: Asked) -> Change:
    change = Change("", rereads=True)
    return replace(change, label=f"added the work {details.add_work(desk, change, _work(asked))}")


def _work(asked: Asked) -> dict[str, str]:
    """Nothing, if no field of it is filled in."""
    fields = asked.get("work", dict, {})
    return {key: text for key in fields if (text := Asked(fields)[key].strip())}


def _stored(records: Records, asked: Asked) -> Record:
    """An example has no id, so every record is found by how it was shown."""
    kind, section, was = asked["kind"], asked["section"], asked.get("was", dict, {})
    if kind not in KINDS:
        raise Refused(f"A section has no {kind!r}.")
    records.desk.file(records.path(section))  # it refuses a broken one
    if not was:
        return Record(kind, section)
    forms = [(one, one.form) for one in records.of(kind) if one.section == section]
    if found := next((one for one, form in forms if form == was), None):
        return found
    key = "name" if kind == "reading" else "id"
    theirs = next((form for _, form in forms if key in form and form[key] == was.get(key)), None)
    what = "changed" if theirs else "changed or removed"
    raise Conflict(f"This {kind} was {what} in another tab, or outside the desk.", theirs)


def _keep_old_id(records: Records, change: Change, old: Record, new: Record) -> None:
    """It may have been cited. This comes last, or it too would be changed to the new id."""
    path = records.path(new.section)
    file = change.files[path]
    assert isinstance(file, TomlFile)
    block = next(x for x in file.tables(new.kind) if x.values.get("id") == new.id)
    formerly = former_ids(old.values.get("formerly", ()), old.id, new.id)
    change.files[path] = file.replaced(block, block.changed(formerly=formerly))


def _follow_reading(
    records: Records,
    code: Inspector,
    change: Change,
    old: Record,
    new: Record | None,
    *,
    confirmed: bool,
) -> None:
    """Examples follow a new name. Code cannot, since the desk cannot tell what it means."""
    was, name = str(old.values.get("name")), new.values["name"] if new else ""
    kept = {x: part["name"] for x, part in zip(new.origins, new.parts, strict=True)} if new else {}
    names = {str(part.get("name")): kept.get(x, "") for x, part in enumerate(old.parts)}
    gone = [was] if name != was else [option for option in names if option not in kept.values()]
    if gone:
        users.require_free_of_code(records.desk, code, was, gone, confirmed=confirmed)
    for example in following(records, old, names, name):
        records.put(change, example)


def _settle_pending(
    records: Records, code: Inspector, change: Change, old: Record, new: Record | None
) -> None:
    """A clause of the kind `example` is pending only while it has no example and no function."""
    desk = records.desk

    def clauses(*examples: Record | None) -> set[str]:
        return {clause_of(desk, x.values.get("clause")) for x in examples if x and x.values} - {""}

    tested = clauses(new, *(one for one in records.of("example") if one is not old))
    for name in clauses(old, new):
        if desk.clause(name).kind == "example":
            amend(desk, change, name, pending=name not in tested and not code.cites(name))
