"""The edition's details: its settings, sources, works, sections and glossary."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from ocr_fix.folding import folded_words
from rules.desk.clauses import typed
from rules.desk.errors import Conflict, Refused, expect
from rules.desk.workspace import Change, Workspace
from rules.editing import placeholders
from rules.editing.drafting.ids import slug
from rules.editing.toml_file import Block, TomlFile
from rules.editing.toml_writer import Value
from rules.edition.dates import EXAMPLES, read_date
from rules.edition.editorial_files import WORK_TYPES

# Those with a star are required. `modules` and `games` name code, so the browser cannot set them.
FIELDS = {
    "edition": "title* version* language editor url provenance watch words",
    "source": "title* work* language credit",
    "work": "title* short authors year type publisher city container volume language url note",
    "section": "title* summary",
    "term": "term* forms grounds meaning*",
}
_LISTS = ("watch", "words", "authors", "forms", "grounds")
_PATTERNS = {
    "year": (r"[0-9]{1,4}", "a year, in figures"),
    "url": (r"https?://\S+", "an address that starts with http:// or https://"),
    "language": (r"[a-z]{2,3}(?:-[A-Za-z0-9]{1,8})*", "a language's code, such as en"),
    "type": ("|".join(WORK_TYPES), f"one of: {', '.join(WORK_TYPES)}"),
}


@dataclass(frozen=True)
class _Record:
    table: str
    key: str
    path: Path
    file: TomlFile
    block: Block

    def shown(self, field: str) -> str:
        value = self.block.values.get(field, "")
        if isinstance(value, list):
            return "; ".join(map(str, value))
        return (
            "" if self.table == "work" and placeholders.is_placeholder(str(value)) else str(value)
        )


def _records(desk: Workspace, table: str) -> Iterator[_Record]:
    if table in ("work", "term"):
        path = desk.corpus / ("works.toml" if table == "work" else "glossary.toml")
        file = desk.file(path, table)
        for block in file.tables(table):
            key = block.values.get("id" if table == "work" else "term", "")
            yield _Record(table, str(key), path, file, block)
        return
    paths = {"": desk.corpus / "edition.toml"}
    if table == "source":
        paths = {name: source.folder / "source.toml" for name, source in desk.sources.items()}
    elif table == "section":
        paths = section_paths(desk)
    for key, path in paths.items():
        file = desk.file(path)
        yield _Record(table, key, path, file, file.top)


def section_paths(desk: Workspace) -> dict[str, Path]:
    """Each section's file, which need not exist yet."""
    names = (clause.section for source in desk.sources.values() for clause in source.clauses)
    paths = {name: desk.corpus / "sections" / f"{name}.toml" for name in dict.fromkeys(names)}
    return paths | {p.stem: p for p, _ in desk.toml_files() if p.parent.name == "sections"}


def section_title(desk: Workspace, name: str) -> str:
    """For a section whose file gives none."""
    section = desk.as_read.sections.get(name)
    return (section and section.title) or name.replace("-", " ").capitalize()


def works(desk: Workspace) -> dict[str, dict[str, Any]]:
    return {record.key: record.block.values for record in _records(desk, "work")}


def _fields(table: str) -> dict[str, bool]:
    """Each field, and whether it is required."""
    if table not in FIELDS:
        raise Refused(f"An edition has no {table!r}.")
    return {name.rstrip("*"): name.endswith("*") for name in FIELDS[table].split()}


def listed(desk: Workspace, table: str) -> list[dict[str, Any]]:
    fields = _fields(table)
    return [
        {"key": record.key, "fields": [[field, record.shown(field)] for field in fields]}
        for record in _records(desk, table)
    ]


def _find(desk: Workspace, table: str, key: str) -> _Record:
    for record in _records(desk, table):
        if record.key == key:
            return record
    raise Conflict(f"The {table} « {key} » is gone: it was changed in another tab, or outside.")


def set_field(desk: Workspace, table: str, key: str, field: str, was: str, text: str) -> Change:
    if field not in _fields(table):
        raise Refused(f"The desk does not set the {field!r} of a {table}.")
    record = _find(desk, table, key)
    if record.shown(field) != typed(text):
        expect(record.shown(field), was, f"The {field} of this {table}")
    values = {field: _value(desk, table, field, text, key)}
    if table == "section" and not record.block.values.get("title"):
        values = {"title": section_title(desk, key), **values}
    if (table, field) == ("work", "title") and not record.shown("note"):
        values["note"] = ""  # it said that no title was entered
    file = record.file.replaced(record.block, record.block.changed(**values))
    label = f"set the {field} of {key or 'the edition'}"
    return Change(label, {record.path: file}, rereads=table == "source")


def add_term(desk: Workspace, term: str, meaning: str, grounds: str) -> Change:
    typed_in = {"term": term, "meaning": meaning, "grounds": grounds}
    values = {field: _value(desk, "term", field, text) for field, text in typed_in.items()}
    path = desk.corpus / "glossary.toml"
    file = desk.file(path, "term").added(Block.of("term", **values))
    return Change(f"defined « {typed(term)} »", {path: file})


def remove_term(desk: Workspace, term: str) -> Change:
    record = _find(desk, "term", term)
    return Change(f"removed « {term} »", {record.path: record.file.without(record.block)})


def add_work(desk: Workspace, change: Change, typed_in: Mapping[str, str]) -> str:
    """Add a work to a change. Its id is made of its author or its title, and its year."""
    values = {key: _value(desk, "work", key, typed_in.get(key, "")) for key in _fields("work")}
    author = re.split("[;,]", typed_in.get("authors", ""))[0].split()[-1:]
    words = [*(author or typed_in["title"].split()[:3]), str(values["year"])]
    stem, taken = slug(" ".join(words)) or "work", works(desk)
    name = next(x for n in count(1) if (x := f"{stem}-{n}" if n > 1 else stem) not in taken)
    path = desk.corpus / "works.toml"
    change.files[path] = desk.file(path, "work").added(Block.of("work", id=name, **values))
    return name


def remove_work(desk: Workspace, name: str) -> Change:
    record = _find(desk, "work", name)
    for path, file in desk.toml_files():
        tables = (t for b in file.holding(name) for t in (b.values, *b.values.get("witness", ())))
        if any(name == table.get("work") or name in table.get("works", ()) for table in tables):
            raise Refused(f"{desk.name(path)} cites {name}, so it must stay.")
    return Change(f"removed {name}", {record.path: record.file.without(record.block)}, rereads=True)


def taught(desk: Workspace) -> set[str]:
    """The words that are in no doubt, in small letters."""
    words = desk.settings.values.get("words")
    return {str(word).lower() for word in words} if isinstance(words, list) else set()


def teach(desk: Workspace, word: str) -> Change:
    if not (word := typed(word)):
        raise Refused("There is no word here to teach.")
    path, settings = desk.corpus / "edition.toml", desk.settings
    words = [*settings.values.get("words", []), *[word] * (word.lower() not in taught(desk))]
    file = desk.file(path).replaced(settings, settings.changed(words=words))
    return Change(f"taught « {word} » as right", {path: file})


def _value(desk: Workspace, table: str, field: str, text: str, key: str = "") -> Value:
    text = typed(text)
    if not text:
        if _fields(table)[field]:
            raise Refused(f"The {field} cannot be empty.")
        return ""
    if (table, field) == ("work", "year") and not re.fullmatch(_PATTERNS[field][0], text):
        if not read_date(text):
            raise Refused(f"The year must be a date, {EXAMPLES}.")
        return text
    if field in _PATTERNS and not re.fullmatch(_PATTERNS[field][0], text):
        raise Refused(f"The {field} must be {_PATTERNS[field][1]}.")
    if field == "work" and text not in works(desk):
        raise Refused(f"There is no work called {text!r}.")
    if field == "term":
        others = (one.key for one in _records(desk, "term") if one.key != key)
        if folded_words(text) in map(folded_words, others):
            raise Refused(f"The glossary already has « {text} ».")
    if field not in _LISTS:
        return int(text) if field == "year" else text
    parts = re.split(";" if field == "authors" else "[;,]", text)
    items = [part.strip() for part in parts if part.strip()]
    if field == "grounds" and (unknown := [name for name in items if not desk.has_id(name)]):
        raise Refused(f"Nothing has the id {unknown[0]}.")
    return items
