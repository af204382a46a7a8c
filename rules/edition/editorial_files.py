"""Read what the editor adds to the sources: sections, works and the glossary."""

import re
from pathlib import Path

from ocr_fix.folding import fold
from rules.edition.book_examples import read_example
from rules.edition.dates import EXAMPLES, read_date
from rules.edition.faults import Fault
from rules.edition.model import Ground, Option, Reading, Section, Term, Work
from rules.edition.sources import NAME, read_former_ids, read_id
from rules.edition.toml_reader import Table, read_table

WORK_TYPES = ("book", "chapter", "entry-encyclopedia", "article-journal", "manuscript", "webpage")


def read_section(path: Path, faults: list[Fault]) -> Section | None:
    """A section's title, witnesses, conjectures, readings and examples, but not its clauses."""
    file = read_table(path, faults)
    return section_in(file, faults) if file else None


def section_in(file: Table, faults: list[Fault]) -> Section:
    """The same, from a file's top table."""
    path = file.place.path
    supplements = [
        *(_read_witness(table) for table in file.tables("witness")),
        *(_read_conjecture(table) for table in file.tables("conjecture")),
    ]
    readings = [_read_reading(table, path.stem) for table in file.tables("reading")]
    section = Section(
        id=path.stem,
        title=file.text("title"),
        summary=file.text("summary", ""),
        supplements=tuple(sorted((g for g in supplements if g.id), key=lambda g: g.place)),
        readings=tuple(reading for reading in readings if reading.options),
        examples=tuple(read_example(table, path.stem) for table in file.tables("example")),
    )
    file.finish()
    for ground in section.supplements:
        if ground.section != section.id:
            message = f"the id {ground.id!r} must start with its file's name, '{section.id}.'"
            faults.append(Fault(ground.place, "bad-value", message))
    return section


def _read_witness(table: Table) -> Ground:
    works, printing = table.texts("works"), table.text("printing", "")
    if not works and not printing:
        table.fault("bad-value", "a witness needs 'works'; without one it is a conjecture")
    return Ground(
        id=read_id(table),
        formerly=read_former_ids(table),
        basis="witness",
        text=table.text("fact"),
        works=works,
        near=table.text("near", None if printing else ""),
        printing=printing,
        reads=table.text("reads", "") if printing else "",
        place=table.place_of("id"),
    )


def _read_conjecture(table: Table) -> Ground:
    return Ground(
        id=read_id(table),
        formerly=read_former_ids(table),
        basis="conjecture",
        text=table.text("reason"),
        near=table.text("near", ""),
        place=table.place_of("id"),
    )


def _read_name(table: Table, key: str) -> str:
    name = table.text(key)
    if name and not re.fullmatch(NAME, name):
        table.fault("bad-value", f"{name!r} must be small letters, digits and hyphens", key)
    return name


def _read_reading(table: Table, section: str) -> Reading:
    near = table.text("near")
    options = tuple(
        Option(
            name=_read_name(option, "name"),
            meaning=option.text("meaning"),
            argument=option.text("argument"),
            ground=option.text("ground", near),
            brings=option.texts("brings") if option.has("brings") else None,
        )
        for option in table.tables("option")
    )
    if len({option.name for option in options}) < max(2, len(options)):
        table.fault("bad-value", "a reading needs two or more options, each with its own name")
    return Reading(
        name=_read_name(table, "name"),
        section=section,
        question=table.text("question"),
        near=near,
        options=options,
        place=table.place_of("name"),
    )


def read_works(path: Path, faults: list[Fault]) -> list[Work]:
    file = read_table(path, faults)
    if file is None:
        return []
    works = [_read_work(table) for table in file.tables("work")]
    file.finish()
    return works


def _read_work(table: Table) -> Work:
    title, url = table.text("title"), table.text("url", "")
    if url and not url.startswith(("http://", "https://")):
        table.fault("bad-value", "a url must start with http:// or https://", "url")
        url = ""
    written = table.page("year").strip()
    date = read_date(written)
    if written and not date:
        table.fault("bad-value", f"'year' must be a date, {EXAMPLES}, or be left out", "year")
    return Work(
        id=_read_name(table, "id"),
        title=title,
        short=table.text("short", title),
        type=table.choice("type", WORK_TYPES, "book"),
        authors=table.texts("authors"),
        container=table.text("container", ""),
        volume=table.page("volume"),
        publisher=table.text("publisher", ""),
        city=table.text("city", ""),
        year=date.first if date else None,
        date=date if date and written != str(date.first) else None,
        url=url,
        language=table.text("language", ""),
        note=table.text("note", ""),
        place=table.place_of("id"),
    )


def read_glossary(path: Path, faults: list[Fault]) -> list[Term]:
    file = read_table(path, faults)
    if file is None:
        return []
    terms = [_read_term(table) for table in file.tables("term")]
    file.finish()
    return terms


def _read_term(table: Table) -> Term:
    term = table.text("term")
    return Term(
        id="-".join(re.findall(r"\w+", fold(term))),
        term=term,
        meaning=table.text("meaning"),
        forms=table.texts("forms"),
        grounds=table.texts("grounds"),
        place=table.place_of("term"),
    )
