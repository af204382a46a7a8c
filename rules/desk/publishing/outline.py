"""The edition's sections in their order, as the desk now holds them."""

from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten
from typing import Any

from rules.desk.errors import Conflict
from rules.desk.workspace import Workspace
from rules.edition import Clause

_FIRST_WORDS = 110


@dataclass
class Entry:
    """A section. `described` is the top of its file in corpus/sections/, if it has one."""

    name: str
    path: Path
    clauses: list[Clause] = field(default_factory=list)
    described: dict[str, Any] | None = None

    @property
    def title(self) -> str:
        if self.described is not None:
            return str(self.described.get("title", ""))
        titles = (clause.title for clause in self.clauses if clause.title)
        return next(titles, self.name.replace("-", " ").capitalize())

    @property
    def is_game(self) -> bool:
        return not any(clause.no_game for clause in self.clauses)


@dataclass(frozen=True)
class Move:
    """Some clauses of `origin` go to `target`. If that is new, it takes the `title`."""

    origin: Entry
    clauses: list[Clause]
    target: Entry
    title: str = ""

    @property
    def is_whole(self) -> bool:
        return len(self.clauses) == len(self.origin.clauses)

    @property
    def is_merge(self) -> bool:
        return bool(self.target.clauses) or self.target.described is not None


def outline_of(desk: Workspace) -> dict[str, Entry]:
    """In the order of the text. Those with only witnesses and conjectures come last."""
    folder = desk.corpus / "sections"
    entries: dict[str, Entry] = {}
    for clause in (clause for source in desk.sources.values() for clause in source.clauses):
        if (name := clause.section) not in entries:
            entries[name] = Entry(name, folder / f"{name}.toml")
        entries[name].clauses.append(clause)
    for path, file in desk.toml_files():
        if path.parent == folder:
            entry = entries.setdefault(path.stem, Entry(path.stem, path))
            entry.path, entry.described = path, file.top.values
    return entries


def section_called(desk: Workspace, name: str) -> Entry:
    if entry := outline_of(desk).get(name):
        return entry
    raise Conflict(f"The section {name} is gone: it was changed in another tab, or outside.")


def row_of(entry: Entry) -> dict[str, Any]:
    clauses = entry.clauses
    pages = [page for clause in clauses for page in clause.page.split("-") if page]
    prose = next((clause.text for clause in clauses if clause.kind != "heading"), "")
    return {
        "name": entry.name,
        "title": entry.title,
        "isGame": entry.is_game,
        "first": clauses[0].id if clauses else "",
        "pages": "–".join(dict.fromkeys([*pages[:1], *pages[-1:]])),
        "clauses": len(clauses),
        "unread": sum(clause.draft for clause in clauses),
        "words": shorten(prose[: 2 * _FIRST_WORDS], _FIRST_WORDS, placeholder="…"),
        "headings": sum(clause.kind == "heading" for clause in clauses[1:]),
    }


def headings_in(entry: Entry) -> list[dict[str, Any]]:
    """Those at which a new section could start."""
    return [
        {"id": clause.id, "text": clause.text, "level": clause.level, "page": clause.page}
        for clause in entry.clauses[1:]
        if clause.kind == "heading"
    ]
