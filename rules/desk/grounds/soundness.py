"""Refuse a record that `check` would find fault with. Its code is not run here."""

import tomllib
from collections.abc import Collection
from dataclasses import replace

from rules.desk import details
from rules.desk.errors import Refused
from rules.desk.grounds.example_readings import require_offered
from rules.desk.grounds.records import SUPPLEMENTS, Record, Records
from rules.editing.toml_writer import pairs
from rules.edition import Fault, Ground, Section
from rules.edition.editorial_files import section_in
from rules.edition.load import DEFAULT_RULES
from rules.edition.printings import printing_faults
from rules.edition.toml_reader import File, Table
from rules.edition.verdicts import quotation_faults

# `check` speaks of keys, and the form has labels.
_PLAINER = {
    "this reading.option": "each option",
    "a 'fact'": "what it tells",
    "a 'reason'": "what you suppose, and why",
    "a 'near'": "the clause that it bears on",
    "a 'meaning'": "what it means",
    "a 'argument'": "what speaks for it",
    "a 'question'": "its question",
    "a 'clause'": "its clause",
    "'works'": "a book or a printing",
    "in 'note'": "in the note",
    "a 'function', or 'moves' or an 'outcome'": "a rule function, or moves, or an outcome",
    "'prints', or its 'odds'": "prints, or its odds",
}


def require_sound(records: Records, record: Record, new_work: str = "") -> None:
    """`new_work` is the id of a work that is being added with it."""
    desk, path = records.desk, records.path(record.section)
    text = pairs(title="A section") + "".join(x.text for x in record.written())
    faults: list[Fault] = []
    section = section_in(Table(File(path, text, faults), "", tomllib.loads(text), 1), faults)
    clauses = {x.id: x for source in desk.sources.values() for x in source.clauses}
    own = tuple(clause for clause in clauses.values() if clause.section == section.id)
    grounds: dict[str, Ground] = {**clauses, **{x.id: x for x in section.supplements}}
    edition = replace(
        desk.as_read,
        sources=desk.sources,
        sections={section.id: replace(section, clauses=own)},
        grounds=grounds,
    )
    if not faults:
        _require_known(records, section, clauses, new_work)
        for example in section.examples:
            if edition.present_id(example.clause) not in [clause.id for clause in own]:
                raise Refused(f"This section has no clause {example.clause}.")
        faults += [x for x in printing_faults(edition) if x.place.path == path]
        faults += quotation_faults(edition)
    if faults:
        raise Refused(_as_on_the_form(faults[0].message))
    require_offered(records, record)


def _as_on_the_form(message: str) -> str:
    for key, words in _PLAINER.items():
        message = message.replace(key, words)
    return f"{message[0].upper()}{message[1:]}."


def _require_known(records: Records, new: Section, clauses: Collection[str], work: str) -> None:
    desk = records.desk
    grounds = {*clauses, *(one.id for one in records.of(*SUPPLEMENTS))}
    gaps = {gap.id for source in desk.sources.values() for gap in source.gaps}
    used = [one.near for one in new.supplements if one.near and one.near not in gaps]
    for reading in new.readings:
        used += [reading.near, *(x for o in reading.options for x in (o.ground, *(o.brings or ())))]
    if unknown := [name for name in used if name not in grounds]:
        raise Refused(f"There is no clause, witness or conjecture called {unknown[0]}.")
    works = {work, *details.works(desk)}
    if unknown := [name for one in new.supplements for name in one.works if name not in works]:
        raise Refused(f"There is no work called {unknown[0]}.")
    published = desk.settings.values.get("publish")
    if isinstance(published, list) and new.id in (public := [*published, DEFAULT_RULES.stem]):
        for name in (name for name in used if name.partition(".")[0] not in public):
            raise Refused(f"This section is published, and {name} is not. Publish that first.")
