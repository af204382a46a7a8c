"""What the browser is shown: the records, and the lists from which a form's ids are chosen."""

from typing import Any

from rules.desk import details
from rules.desk.grounds import forms
from rules.desk.grounds.records import KINDS, SUPPLEMENTS, Record, Records
from rules.desk.workspace import Workspace

_MOST_LETTERS = 70


def clause_of(desk: Workspace, name: object) -> str:
    """The clause that has or had this id, or that stands beside this gap."""
    if desk.has_clause(str(name)):
        return str(name)
    for source in desk.sources.values():
        found = [gap.clause for gap in source.gaps if gap.id == name]
        if found := found or [one.id for one in source.clauses if name in one.formerly]:
            return found[0]
    return ""


def listing(records: Records) -> dict[str, Any]:
    desk = records.desk
    clauses = [clause for source in desk.sources.values() for clause in source.clauses]
    first = {clause.section: clause.id for clause in reversed(clauses)}
    near = {one.id: str(one.values.get("near", "")) for one in records.of(*SUPPLEMENTS)}

    def listed(record: Record) -> dict[str, Any]:
        place = str(record.values.get("near") or record.values.get("clause") or "")
        place = near.get(place, place)
        return {
            "kind": record.kind,
            "section": record.section,
            "id": record.id,
            "clause": clause_of(desk, place) if place else "",
            "form": record.form,
            "isStored": bool(record.blocks),
        }

    return {
        "revision": desk.revision,
        "sections": [
            {"id": name, "title": records.title(name), "first": first.get(name, "")}
            for name in records.paths
        ],
        "records": list(map(listed, records.all)),
    }


def choices(records: Records) -> dict[str, Any]:
    """Each choice has an id, and a few words by which to know it."""
    desk = records.desk
    sources = desk.sources.values()
    grounds = [(x.id, "clause", x.text) for source in sources for x in source.clauses]
    grounds += [(gap.id, "gap", gap.note) for source in sources for gap in source.gaps]
    for one in records.of(*SUPPLEMENTS):
        grounds.append((one.id, one.kind, str(one.values.get("fact", one.values.get("reason")))))
    blanks = {kind: Record(kind, "").form for kind in KINDS}
    return {
        "grounds": [{"id": name, "kind": kind, "words": _cut(x)} for name, kind, x in grounds],
        "works": [
            {"id": name, "words": _cut(str(work.get("short") or work.get("title")))}
            for name, work in details.works(desk).items()
        ],
        "printings": [{"id": x.siglum, "words": x.title} for x in desk.as_read.printings.values()],
        "blanks": blanks | {x: forms.shown(x, {}) for x in ("reading.option", "example.row")},
    }


def _cut(text: str) -> str:
    return text if len(text) <= _MOST_LETTERS else f"{text[:_MOST_LETTERS].rstrip()}…"
