"""Import an edition's modules and index the rule functions in them."""

import importlib
import pkgutil
import sys
import traceback
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from weakref import WeakKeyDictionary

from rules.edition.faults import Fault, Place
from rules.edition.links import Rule, rule_of
from rules.edition.model import Edition
from rules.edition.toml_reader import decode, read_bytes


@dataclass
class Links:
    """An edition's rule functions, in the order of its modules, and those on each ground.

    `skeletons` have no example yet, and only pending clauses. They implement nothing.
    """

    rules: list[Rule] = field(default_factory=list)
    by_ground: dict[str, list[Rule]] = field(default_factory=dict)
    faults: list[Fault] = field(default_factory=list)
    modules: dict[str, ModuleType] = field(default_factory=dict, repr=False)
    skeletons: list[Rule] = field(default_factory=list)
    imported: set[str] = field(default_factory=set, repr=False)
    """The names of `modules`, and of all that was loaded with them."""


_links: WeakKeyDictionary[Edition, Links] = WeakKeyDictionary()
_imported_from_editions: set[str] = set()


def links_of(edition: Edition) -> Links:
    """Import the modules that edition.toml names, which runs them as code, and find their rules."""
    if edition not in _links and edition.whole:
        _links[edition] = _published(links_of(edition.whole), edition)
    if edition not in _links:
        links, before = Links(), dict(sys.modules)
        links.modules = {module.__name__: module for module in _import_all(edition, links.faults)}
        loaded = dict(sys.modules).items()
        links.imported = {*links.modules, *(k for k, new in loaded if new is not before.get(k))}
        found = {id(rule): rule for module in links.modules.values() for rule in _rules_in(module)}
        pending = {clause.id for clause in edition.clauses if clause.pending}
        for rule in found.values():
            is_skeleton = ">>>" not in rule.doc and pending.issuperset(rule.grounds)
            (links.skeletons if is_skeleton else links.rules).append(rule)
        for rule in links.rules:
            for ground in rule.grounds:
                links.by_ground.setdefault(ground, []).append(rule)
        _links[edition] = links
    return _links[edition]


def _published(links: Links, edition: Edition) -> Links:
    """Less the modules that hold only the functions and games of other sections."""
    assert edition.whole
    rules = [rule for rule in links.rules if rule.section in edition.sections]

    def homes(rules: list[Rule], games: tuple[str, ...]) -> set[str]:
        return {*(rule.function.__module__ for rule in rules), *(x.split(":")[0] for x in games)}

    others = homes(links.rules + links.skeletons, edition.whole.games) - homes(rules, edition.games)
    packages = {name.rpartition(".")[0] for name in links.modules}
    modules = {name: one for name, one in links.modules.items() if name not in others - packages}
    by_ground = {
        name: [rule for rule in linked if rule.section in edition.sections]
        for name, linked in links.by_ground.items()
        if name in edition.grounds
    }
    return Links(rules, by_ground, links.faults, modules, imported=set(modules))


def _rules_in(module: ModuleType) -> list[Rule]:
    values = list(vars(module).values())
    for kind in [v for v in values if isinstance(v, type) and v.__module__ == module.__name__]:
        values += [getattr(member, "__func__", member) for member in vars(kind).values()]
    rules = [rule for value in values if (rule := rule_of(value))]
    own = [rule for rule in rules if rule.function.__module__ == module.__name__]
    return sorted(own, key=lambda rule: rule.place)


def _import_all(edition: Edition, faults: list[Fault]) -> list[ModuleType]:
    names = dict.fromkeys([*edition.modules, *_outside_modules(edition)])
    own = {name.partition(".")[0] for name in names} - {"rules"}
    if not own:
        return [module for name in names for module in _import(edition, name, faults)]
    # Another edition, or this one before an edit, may have left modules of the same names.
    helpers = {path.stem for path in edition.root.glob("*.py")}
    helpers |= {path.parent.name for path in edition.root.glob("*/__init__.py")}
    stale = (own | helpers) & _imported_from_editions
    for name in [name for name in sys.modules if name.partition(".")[0] in stale]:
        del sys.modules[name]
    _imported_from_editions.update((own | helpers) - set(sys.modules))
    folder = str(edition.root)
    sys.path[:] = [folder, *(entry for entry in sys.path if entry != folder)]
    importlib.invalidate_caches()
    # Cached bytecode would hide an edit that keeps a file's size within the same second.
    wrote_bytecode, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        return [module for name in names for module in _import(edition, name, faults)]
    finally:
        sys.dont_write_bytecode = wrote_bytecode


def _outside_modules(edition: Edition) -> list[str]:
    """The modules of games that no entry of `modules` covers."""
    within = tuple(f"{name}." for name in edition.modules)
    homes = [game.partition(":")[0] for game in edition.games]
    return [name for name in homes if not f"{name}.".startswith(within)]


def _import(edition: Edition, name: str, faults: list[Fault]) -> Iterator[ModuleType]:
    """The module and, if it is a package, all those inside it."""
    try:
        module = importlib.import_module(name)
    except (Exception, SystemExit) as error:
        message = f"cannot import {name}: {type(error).__name__}: {error}"
        causes = _badly_encoded(error, edition)
        causes = causes or [Fault(place_of(error, edition), "unreadable", message)]
        faults += [fault for fault in causes if fault not in faults]
        return
    found = Path(getattr(module, "__file__", None) or "").resolve()
    for meant in (edition.root / f"{name}.py", edition.root / name / "__init__.py"):
        if meant.exists() and found != meant.resolve():
            message = f"Python already has a module called {name!r}; give this one another name"
            faults.append(Fault(Place(meant), "unreadable", message))
            return
    yield module
    for inner in pkgutil.iter_modules(getattr(module, "__path__", [])):
        if inner.name != "__main__":
            yield from _import(edition, f"{name}.{inner.name}", faults)


def _badly_encoded(error: BaseException, edition: Edition) -> list[Fault]:
    """The modules that are not UTF-8, if that is the error. Python names no file for UTF-16."""
    suspects = []
    if "null bytes" in str(error):
        packages = (edition.root / name.partition(".")[0] for name in edition.modules)
        files = [
            *edition.root.glob("[!.]*.py"),
            *(p for f in packages for p in f.rglob("[!.]*.py")),
        ]
        suspects = [path for path in files if 0 in (read_bytes(path, []) or b"")]
    elif isinstance(error, SyntaxError) and error.filename and "utf-8" in str(error).lower():
        suspects = [Path(error.filename)]
    faults: list[Fault] = []
    for path in sorted(suspects):
        decode(read_bytes(path, []) or b"", path, faults)
    return faults


def place_of(error: BaseException, edition: Edition) -> Place:
    """The last line of the edition's own code that an error passed through."""
    if isinstance(error, SyntaxError) and error.filename:
        return Place(Path(error.filename), error.lineno or 1)
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        path = Path(frame.filename)
        is_own = path.is_relative_to(edition.root) and "site-packages" not in path.parts
        if is_own and not path.is_relative_to(Path(__file__).parent):
            return Place(path, frame.lineno or 1)
    return Place(edition.corpus / "edition.toml")
