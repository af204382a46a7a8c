"""Find an edition and read it whole."""

import os
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Protocol, TypeVar

from ocr_fix.languages import DEFAULT
from rules.edition.editorial_files import read_glossary, read_section, read_works
from rules.edition.faults import EditionError, Fault, Place, suggestion
from rules.edition.file_stamps import stamps_of, unfinished_change
from rules.edition.model import Clause, Edition, Gap, Ground, Printing, Section, Source
from rules.edition.notes import references
from rules.edition.printings import TEXT_FILE, by_siglum, printing_faults, with_works_of_printings
from rules.edition.sources import SOURCE_FILES, read_language, read_source
from rules.edition.toml_reader import Table, read_table

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries corpus/ and docs/ inside the package; a checkout has them beside it.
BUNDLED_ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

_SIGNS = ("[Ee]dition.[Tt][Oo][Mm][Ll]*", "works.toml", "*/clauses.toml", "*/source.toml")


DEFAULT_RULES = Path(__file__).with_name("table.toml")
_loaded: dict[Path, Edition] = {}


class _Named(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def place(self) -> Place: ...


_N = TypeVar("_N", bound=_Named)


def find_root(start: Path) -> Path | None:
    """The edition that holds this file or folder, if one does, even if it is not whole."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if _is_meant_for_an_edition(folder):
            return folder
    return None


def _is_meant_for_an_edition(folder: Path) -> bool:
    """Whether it has an edition's files. Many a folder called corpus is something else."""
    corpus = folder / "corpus"
    if not corpus.is_dir():
        return False
    has_functions = (folder / "functions" / "__init__.py").is_file()
    return has_functions or any(any(corpus.glob(sign)) for sign in _SIGNS)


def bundled_edition() -> Edition:
    """The edition that comes with the package, read once."""
    return edition_at(BUNDLED_ROOT)


def edition_at(root: Path) -> Edition:
    """The edition as it was last read."""
    return _loaded.get(root) or load_edition(root)


def edition_to_add_to(root: Path) -> Edition:
    """A source that lacks a file is not in the way: importing it again is how to get one back."""
    edition = load_edition(root)
    if broken := [f for f in edition.faults if f.kind == "unreadable" and f.place.path.exists()]:
        raise EditionError("\n".join(map(str, broken)))
    return edition


def load_edition(folder: str | os.PathLike[str]) -> Edition:
    """Read an edition afresh. Only a bad edition.toml raises; other faults are in `.faults`."""
    root = Path(folder).resolve()
    corpus = root / "corpus"
    if not (corpus / "edition.toml").exists():
        advice = (
            "Restore the file; or, if `rulebook new` was cut short, run it again."
            if _is_meant_for_an_edition(root)
            else "`rulebook new` makes one."
        )
        raise EditionError(f"{folder} is not an edition: it has no corpus/edition.toml. {advice}")
    stamps = stamps_of(root)  # first, so that a file which changes while it is read counts
    faults: list[Fault] = []
    head = read_table(corpus / "edition.toml", faults)
    if head is None:
        raise EditionError(str(faults[0]))

    folders = [p for p in corpus.iterdir() if any((p / name).exists() for name in SOURCE_FILES)]
    folders = _in_order(folders, head.texts("sources"))
    for name in head.texts("sources"):
        if corpus / name not in folders:
            head.fault("unknown-id", f"there is no source in corpus/{name}", "sources")
    printings: list[Printing] = []
    language = read_language(head, DEFAULT)
    sources = [one for path in folders if (one := read_source(path, faults, printings, language))]
    section_files = _section_files(corpus / "sections")
    described = [section for path in section_files if (section := read_section(path, faults))]
    described = [with_works_of_printings(section, printings) for section in described]
    games, publish = _games(head), head.texts("publish")
    if games:
        described = _with_default_rules(described, sources)
    sections = _sections(sources, described, head.texts("sections"))
    works_file, glossary_file = corpus / "works.toml", corpus / "glossary.toml"
    works = read_works(works_file, faults) if works_file.exists() else []
    terms = read_glossary(glossary_file, faults) if glossary_file.exists() else []

    named: list[Ground | Gap] = [clause for source in sources for clause in source.clauses]
    named += [gap for source in sources for gap in source.gaps]
    named += [ground for section in described for ground in section.supplements]
    known = _by_id(named, faults)
    faults += _reused_ids(known)
    _by_id([reading for section in described for reading in section.readings], faults)
    files = [corpus / "edition.toml", works_file, glossary_file, *section_files]
    files += [path / name for path in folders for name in SOURCE_FILES]
    files += [p.folder / TEXT_FILE for p in printings]
    edition = Edition(
        root=root,
        title=head.text("title"),
        version=head.text("version"),
        editor=head.text("editor", ""),
        provenance=head.text("provenance", ""),
        language=language,
        url=head.text("url", ""),
        modules=head.texts("modules"),
        watch=head.texts("watch"),
        sources={source.id: source for source in sources},
        sections=sections,
        grounds={key: item for key, item in known.items() if isinstance(item, Ground)},
        works=_by_id(works, faults),
        glossary=tuple(_by_id(terms, faults).values()),
        files=tuple(path for path in files if path.exists()),
        faults=(),
        games=games,
        words=head.texts("words"),
        year=head.number("year"),
        printings=by_siglum(printings, faults),
        data=_data_files(head, root),
        stamps=stamps,
        publish=publish if head.has("publish") else None,
    )
    head.finish()
    faults += unfinished_change(root)
    # What an unreadable file defines would be reported as unknown everywhere, burying the cause.
    if not any(fault.kind == "unreadable" for fault in faults):
        faults += [*_unknown_ids(edition, known), *printing_faults(edition)]
        faults += unknown_ids(head.place_of("publish"), edition.publish or (), sections, "section")
    _loaded[root] = replace(edition, faults=tuple(sorted(set(faults))))
    return _loaded[root]


def _section_files(folder: Path) -> list[Path]:
    """With a suffix in either case, as on Windows. Of twins, the one in small letters is read."""
    by_id = {path.stem: path for path in sorted(folder.glob("[!.]*.[Tt][Oo][Mm][Ll]"))}
    return list(by_id.values())


def _data_files(head: Table, root: Path) -> tuple[Path, ...]:
    """Each is named in full, so that no pattern or folder takes in a private file later."""
    found = []
    for name in head.texts("data"):
        if Path(name).anchor or ".." in Path(name).parts:
            head.fault("bad-value", f"{name!r} must be a path from the edition's folder", "data")
        elif os.path.isfile(root / name):  # noqa: PTH113 (Path's may raise)
            found.append(root / name)
        else:
            head.fault("bad-value", f"there is no file {name!r}; name each data file", "data")
    return tuple(found)


def listed_games(root: Path) -> tuple[str, ...]:
    """An edition's `games`, without the cost of reading its sources."""
    head = None if root in _loaded else read_table(root / "corpus" / "edition.toml", [])
    return _games(head) if head else edition_at(root).games


def section_at(root: Path, name: str) -> Section | None:
    """A section's title and readings, without the cost of reading the edition's sources."""
    file = root / "corpus" / "sections" / f"{name}.toml"
    if root not in _loaded and file.is_file():
        return read_section(file, [])
    return edition_at(root).sections.get(name)


def _games(head: Table) -> tuple[str, ...]:
    games = head.texts("games")
    for game in games:
        if not re.fullmatch(r"\w+(\.\w+)*:\w+", game):
            message = f"{game!r} must be a module and a class, as in 'functions.put:Put'"
            head.fault("bad-value", message, "games")
            return ()
    # Before there was a list, to name our games' modules was to have our games.
    if not games and any(name.startswith("rules.games") for name in head.texts("modules")):
        return listed_games(BUNDLED_ROOT)
    return games


def _with_default_rules(described: list[Section], sources: list[Source]) -> list[Section]:
    """Add the conjectures that the engine falls back on. An edition may reword any of them."""
    default = read_section(DEFAULT_RULES, [])
    assert default is not None
    own = next((s for s in described if s.id == default.id), replace(default, supplements=()))
    clauses = {clause.id for source in sources for clause in source.clauses}
    grounds = {g.id: g for g in (*default.supplements, *own.supplements) if g.id not in clauses}
    merged = replace(own, supplements=tuple(grounds.values()))
    return [*(section for section in described if section is not own), merged]


def _in_order(folders: list[Path], listed: tuple[str, ...]) -> list[Path]:
    rank = {name: number for number, name in enumerate(listed)}
    return sorted(folders, key=lambda path: (rank.get(path.name, len(listed)), path.name))


def _sections(
    sources: list[Source], described: list[Section], listed: tuple[str, ...]
) -> dict[str, Section]:
    """Those that edition.toml lists, in its order; then the rest as the sources bring them."""
    clauses: dict[str, list[Clause]] = {}
    for source in sources:
        for clause in source.clauses:
            clauses.setdefault(clause.section, []).append(clause)
    files = {section.id: section for section in described}
    return {
        name: replace(
            files.get(name) or Section(id=name, title=_title(name, clauses[name])),
            clauses=tuple(clauses.get(name, ())),
        )
        for name in dict.fromkeys([*listed, *clauses, *files])
        if name in clauses or name in files
    }


def _title(name: str, clauses: list[Clause]) -> str:
    return next((one.title for one in clauses if one.title), name.replace("-", " ").capitalize())


def _by_id(items: Iterable[_N], faults: list[Fault]) -> dict[str, _N]:
    found: dict[str, _N] = {}
    for item in items:
        first = found.setdefault(item.id, item)
        if first is not item:
            message = f"the id {item.id!r} is already used at {first.place}"
            faults.append(Fault(item.place, "duplicate-id", message))
    return found


def _reused_ids(known: Mapping[str, Ground | Gap]) -> Iterator[Fault]:
    """A former id may lead to only one thing, or an old citation would change its meaning."""
    owners = dict(known)
    for ground in known.values():
        for old in ground.formerly if isinstance(ground, Ground) else ():
            if old in owners:
                message = f"the former id {old!r} is also used at {owners[old].place}"
                yield Fault(ground.place, "duplicate-id", message)
            owners.setdefault(old, ground)


def unknown_ids(place: Place, ids: Iterable[str], known: Collection[str], what: str) -> list[Fault]:
    """A fault for each id that is not known."""
    return [
        Fault(place, "unknown-id", f"there is no {what} {name!r}{_advice(name, known)}")
        for name in ids
        if name and name not in known
    ]


def _advice(name: str, known: Collection[str]) -> str:
    for item in known.values() if isinstance(known, Mapping) else ():
        if isinstance(item, Ground) and name in item.formerly:
            return f"; it is now called {item.id!r}"
    return suggestion(name, known)


def _unknown_ids(edition: Edition, known: Collection[str]) -> Iterator[Fault]:
    any_ground = "clause, witness or conjecture"
    for source in edition.sources.values():
        place = Place(source.folder / "source.toml")
        yield from unknown_ids(place, [source.work], edition.works, "work in works.toml called")
        for clause in source.clauses:
            yield from unknown_ids(clause.place, references(clause), known, any_ground)
        own = {clause.id: clause for clause in source.clauses}
        called = (piece.note for piece in source.furniture)
        cuts = Place(source.folder / "clauses.toml")
        yield from unknown_ids(cuts, called, own, "note in this source called")
        for gap in source.gaps:
            yield from unknown_ids(gap.place, [gap.clause], own, "clause in this source called")
    for section in edition.sections.values():
        for ground in section.supplements:
            yield from unknown_ids(ground.place, ground.works, edition.works, "work")
            yield from unknown_ids(ground.place, [ground.near], known, "clause or gap")
        own = {clause.id: clause for clause in section.clauses}
        for example in section.examples:
            name = edition.present_id(example.clause)
            yield from unknown_ids(example.place, [name], own, "clause in this section called")
        for reading in section.readings:
            named = (name for o in reading.options for name in (o.ground, *(o.brings or ())))
            ids = dict.fromkeys([reading.near, *named])
            yield from unknown_ids(reading.place, ids, edition.grounds, any_ground)
    for term in edition.glossary:
        yield from unknown_ids(term.place, term.grounds, edition.grounds, any_ground)
