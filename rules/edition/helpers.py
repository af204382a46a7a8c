"""The code that a rule function uses and that is no rule function: its helpers and constants."""

import ast
import hashlib
import inspect
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from types import ModuleType
from weakref import WeakKeyDictionary

from rules.edition.links import Rule, rule_of
from rules.edition.load import BUNDLED_ROOT, PACKAGE
from rules.edition.model import Edition
from rules.edition.rule_modules import links_of

_TOOLKIT = "rules.table.pieces.combinations"
"""The toolkit's own functions that count cards, which decide a rule as much as the edition's."""


@dataclass(frozen=True)
class Helper:
    """A function, a class or a constant. `uses` are the paths of those that it names itself."""

    module: str
    name: str
    source: str
    uses: tuple[str, ...]
    digest: str
    """Of its code, without its comments, docstrings and layout."""

    @property
    def path(self) -> str:
        return f"{self.module}.{self.name}"

    @property
    def is_toolkits(self) -> bool:
        return self.module == _TOOLKIT


class Helpers:
    """Those of one edition, by path. Each is found when a function that uses it is asked about."""

    def __init__(self, edition: Edition) -> None:
        self.by_path: dict[str, Helper] = {}
        self._home = PACKAGE / "games" if edition.root == BUNDLED_ROOT else edition.root
        self._modules = {**sys.modules, **links_of(edition).modules}
        self._rules = links_of(edition).rules
        self._parsed: dict[str, tuple[list[str], list[ast.stmt]]] = {}
        self._direct: dict[Rule, tuple[str, ...]] = {}

    def named_by(self, rule: Rule) -> list[Helper]:
        """Those in the function's own code."""
        if rule not in self._direct:
            module = self._modules.get(rule.function.__module__)
            try:
                (function,) = ast.parse(rule.source).body
            except (SyntaxError, OSError, ValueError):  # as a method that cannot be dedented
                module = None
            self._direct[rule] = self._used_in(function, module) if module else ()
        return [self.by_path[path] for path in self._direct[rule]]

    def behind(self, rule: Rule) -> list[Helper]:
        """Those, and all that they use in turn."""
        found = self.named_by(rule)
        for helper in found:
            found += [h for h in map(self.by_path.__getitem__, helper.uses) if h not in found]
        return found

    @cached_property
    def users(self) -> dict[Helper, list[Rule]]:
        """Every helper, with the rule functions that it decides, in the edition's order."""
        users: dict[Helper, list[Rule]] = {}
        for rule in self._rules:
            for helper in self.behind(rule):
                users.setdefault(helper, []).append(rule)
        return users

    def _used_in(self, node: ast.AST, module: ModuleType) -> tuple[str, ...]:
        homes = (self._home_of(module, *names) for names in _names_in(node))
        return tuple(dict.fromkeys(self._add(*home) for home in homes if home))

    def _home_of(
        self, module: ModuleType, name: str, attribute: str = ""
    ) -> tuple[ModuleType, str] | None:
        """Where a name is defined, if that is in the edition and it is no rule function."""
        value = vars(module).get(name)
        if isinstance(value, ModuleType):
            return self._home_of(value, attribute) if attribute else None
        if value is None or rule_of(value):
            return None
        if self._is_shown(module, value) and self._defining(module, name):
            return module, name
        # It was imported, perhaps under another name and through another module.
        homes = [getattr(value, "__module__", None), *self._imported_from(module)]
        for home in filter(None, map(self._modules.get, filter(None, homes))):
            for its_name, its_value in vars(home).items() if self._is_shown(home, value) else ():
                is_it = its_value is value and (
                    its_name == name or not isinstance(value, int | str)
                )
                if is_it and self._defining(home, its_name):
                    return home, its_name
        return None

    def _is_shown(self, module: ModuleType, value: object) -> bool:
        if module.__name__ == _TOOLKIT:
            return inspect.isfunction(value)
        file = Path(getattr(module, "__file__", None) or "/").resolve()
        own = file.relative_to(self._home).parts if file.is_relative_to(self._home) else ()
        return bool(own) and "site-packages" not in own

    def _add(self, module: ModuleType, name: str) -> str:
        if (path := f"{module.__name__}.{name}") not in self.by_path:
            lines, statements = self._parse(module)[0], self._defining(module, name)
            source = "\n".join(line for one in statements for line in _lines_of(one, lines))
            code = "\n".join(map(_bare, statements))
            digest = hashlib.sha256(code.encode()).hexdigest()[:12]
            self.by_path[path] = Helper(module.__name__, name, source, (), digest)  # it may recur
            used = (used for one in statements for used in self._used_in(one, module))
            uses = tuple(dict.fromkeys(one for one in used if one != path))
            self.by_path[path] = Helper(module.__name__, name, source, uses, digest)
        return path

    def _parse(self, module: ModuleType) -> tuple[list[str], list[ast.stmt]]:
        if module.__name__ not in self._parsed:
            try:
                text = inspect.getsource(module)
            except (OSError, TypeError):
                text = ""
            self._parsed[module.__name__] = text.split("\n"), ast.parse(text).body
        return self._parsed[module.__name__]

    def _defining(self, module: ModuleType, name: str) -> list[ast.stmt]:
        return [one for one in self._parse(module)[1] if name in _defined_by(one)]

    def _imported_from(self, module: ModuleType) -> Iterator[str]:
        for statement in self._parse(module)[1]:
            if isinstance(statement, ast.ImportFrom):
                package = (module.__package__ or "").split(".")
                base = package[: len(package) + 1 - statement.level] if statement.level else []
                yield ".".join(filter(None, [*base, statement.module]))


_helpers: WeakKeyDictionary[Edition, Helpers] = WeakKeyDictionary()


def helpers_of(edition: Edition) -> Helpers:
    if edition not in _helpers:
        _helpers[edition] = Helpers(edition)
    return _helpers[edition]


def _names_in(node: ast.AST) -> Iterator[tuple[str, str]]:
    """Each name that comes from the module, with any attribute of it."""
    nodes = [*ast.walk(node)]
    own = {n.arg for n in nodes if isinstance(n, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    # Neither annotations nor the arguments of @rule decide anything.
    notes = [getattr(n, field, None) for n in nodes for field in ("annotation", "returns")]
    notes += [d for d in getattr(node, "decorator_list", ()) if "rule(" in ast.unparse(d)]
    skipped = {inner for note in notes if note for inner in ast.walk(note)}
    attributes = {n.value: n.attr for n in nodes if isinstance(n, ast.Attribute)}
    names = [n for n in nodes if isinstance(n, ast.Name) and n not in skipped and n.id not in own]
    for name in sorted(names, key=lambda n: (n.lineno, n.col_offset)):
        yield name.id, attributes.get(name, "")


def _defined_by(statement: ast.stmt) -> set[str]:
    """The names that a statement at the top of a module makes or changes."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    found = set()
    for node in ast.walk(statement):
        match node:
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign():
                targets = node.targets if isinstance(node, ast.Assign) else [node.target]
                heads = (t.value if isinstance(t, ast.Subscript) else t for t in targets)
                found |= {n.id for head in heads for n in ast.walk(head) if isinstance(n, ast.Name)}
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(name)))):  # such as TABLE.update(...)
                found.add(name)
    return found


def _lines_of(statement: ast.stmt, lines: list[str]) -> list[str]:
    first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])
    return lines[first - 1 : statement.end_lineno]


def _bare(statement: ast.stmt) -> str:
    tree = ast.parse(ast.unparse(statement))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
            node.body = node.body[1:] or [ast.Pass()]
    return ast.unparse(tree)
