"""The witnesses, conjectures, readings and examples in the sections' files."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from rules.desk.details import section_paths, section_title
from rules.desk.errors import Refused
from rules.desk.grounds import forms
from rules.desk.grounds.forms import Values
from rules.desk.workspace import Change, Workspace
from rules.editing.toml_file import Block, TomlFile
from rules.edition.load import DEFAULT_RULES

KINDS = ("witness", "conjecture", "reading", "example")
SUPPLEMENTS = ("witness", "conjecture")
_PARTS = {"reading": "option", "example": "row"}


@dataclass(frozen=True)
class Record:
    """One table, with its parts: a reading's options, or an example's rows."""

    kind: str
    section: str
    values: Values = field(default_factory=dict)
    parts: tuple[Values, ...] = ()
    origins: tuple[int, ...] = ()
    """For each part, its place among those that are stored, or -1 if it is new."""
    blocks: tuple[Block, ...] = ()
    """As it is stored. One that is new has none, and nor has a conjecture of the engine's."""

    @property
    def part(self) -> str:
        return f"{self.kind}.{_PARTS.get(self.kind)}"

    @property
    def id(self) -> str:
        """An example has none."""
        name = self.values.get("name")
        return f"{self.section}.{name}" if name else str(self.values.get("id", ""))

    @property
    def title(self) -> str:
        name = self.id or f"at {self.values.get('clause')}"
        return f"the {self.kind} {name}"

    @property
    def form(self) -> Values:
        parts = [forms.shown(self.part, x) | {"origin": n} for n, x in enumerate(self.parts)]
        return forms.shown(self.kind, self.values) | {"parts": parts}

    def filled(self, form: Mapping[str, Any]) -> "Record":
        """As the editor's form has it."""
        parts = form.get("parts", self.form["parts"]) if self.kind in _PARTS else []
        if not isinstance(parts, list) or not all(isinstance(part, dict) for part in parts):
            raise Refused("The request needs 'parts', as a list of tables.")
        old, origins, new = dict(enumerate(self.parts)), [], []
        for part in parts:
            origin = part.get("origin")
            origins.append(origin if type(origin) is int and origin in old else -1)
            new.append(forms.stored(self.part, part, old.pop(origins[-1], {})))
        values = forms.stored(self.kind, form, self.values)
        return Record(self.kind, self.section, values, tuple(new), tuple(origins), self.blocks)

    def written(self) -> list[Block]:
        """Its blocks, each changed no more than its values have."""
        head, *old = self.blocks or (Block.of(self.kind),)
        blocks = [(head, self.values)]
        for origin, values in zip(self.origins, self.parts, strict=True):
            blocks.append((old[origin] if 0 <= origin < len(old) else Block.of(self.part), values))
        return [block.with_values(dict.fromkeys(block.values) | new) for block, new in blocks]


def _records_in(file: TomlFile, section: str) -> Iterator[Record]:
    groups: list[list[Block]] = []
    last: dict[str, list[Block]] = {}
    for block in file.blocks:
        if block.name in KINDS:
            groups.append([block])
            last[f"{block.name}.{_PARTS.get(block.name)}"] = groups[-1]
        elif block.name in last:
            last[block.name].append(block)
    for head, *blocks in groups:
        key, values = _PARTS.get(head.name, ""), dict(head.values)
        inline = values.pop(key) if isinstance(values.get(key), list) else []
        parts = tuple(x for x in (*inline, *(b.values for b in blocks)) if isinstance(x, dict))
        yield Record(head.name, section, values, parts, tuple(range(len(parts))), (head, *blocks))


@cache
def _engine_conjectures() -> dict[str, Record]:
    """An edition that has a game has these too, unless it words them in its own way."""
    found = _records_in(TomlFile.parse(DEFAULT_RULES.read_text("utf-8")), DEFAULT_RULES.stem)
    return {one.id: Record(one.kind, one.section, one.values) for one in found}


class Records:
    """All the records of an edition, as its files now stand."""

    def __init__(self, desk: Workspace) -> None:
        self.desk, self.paths = desk, section_paths(desk)
        self.of_engine = _engine_conjectures() if desk.as_read.games else {}
        if self.of_engine:
            self.paths.setdefault(DEFAULT_RULES.stem, desk.corpus / "sections" / DEFAULT_RULES.name)
        files = ((path, file) for path, file in desk.toml_files() if path.stem in self.paths)
        self._files = {p: f.spelt_out(*KINDS) for p, f in files if p == self.paths[p.stem]}
        self.all = [x for path, file in self._files.items() for x in _records_in(file, path.stem)]
        own = {record.id for record in self.of(*SUPPLEMENTS)}
        self.all += [record for name, record in self.of_engine.items() if name not in own]

    def of(self, *kinds: str) -> list[Record]:
        return [record for record in self.all if record.kind in kinds]

    def path(self, section: str) -> Path:
        if section not in self.paths:
            raise Refused(f"There is no section called {section!r}.")
        return self.paths[section]

    def title(self, section: str) -> str:
        file = self._files.get(self.paths[section])
        return str((file and file.top.values.get("title")) or section_title(self.desk, section))

    def put(self, change: Change, record: Record) -> None:
        """Add to a change a record, in its old place or else after the last of its kind."""
        file = self._file(change, record.section)
        if record.blocks:
            file = file.regrouped(record.blocks, record.written())
        else:
            rank = KINDS[: KINDS.index(record.kind) + 1]
            above = [block for block in file.blocks if block.name.partition(".")[0] in rank]
            after = above[-1] if above else file.top
            file = file.replaced(after, after, *record.written())
        change.files[self.path(record.section)] = file

    def take_out(self, change: Change, record: Record) -> None:
        file = self._file(change, record.section)
        for place in sorted(map(file.blocks.index, record.blocks), reverse=True):
            file = file.without(file.blocks[place])
        change.files[self.path(record.section)] = file

    def _file(self, change: Change, section: str) -> TomlFile:
        path = self.path(section)
        file = change.files.get(path) or self._files.get(path) or self.desk.file(path)
        assert isinstance(file, TomlFile)
        if file.top.values.get("title"):
            return file
        return file.replaced(file.top, file.top.changed(title=self.title(section)))
