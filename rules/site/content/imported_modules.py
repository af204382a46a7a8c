"""Find the modules of an edition's folder that its code imports."""

import ast
import doctest
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rules.edition import Edition, links_of
from rules.edition.load import BUNDLED_ROOT


def imported_files(edition: Edition) -> list[Path]:
    """Those that were loaded with the edition, and those that a function or an example names."""
    if (root := edition.root) == BUNDLED_ROOT:
        return []  # its code is the toolkit's own
    found: set[Path] = set()
    waiting = [path for name in links_of(edition).imported for path in _files_of(root, name)]
    while waiting:
        if (path := waiting.pop()) not in found:
            found.add(path)
            for name in _names_in(path.read_bytes(), path.relative_to(root).parts[:-1]):
                waiting += _files_of(root, name)
    return sorted(found)


def _files_of(root: Path, name: str) -> Iterator[Path]:
    """A module's file, and those of the packages that hold it."""
    place = root
    for part in filter(None, name.split(".")):
        place /= part
        yield from [p for p in (place / "__init__.py", place.with_suffix(".py")) if p.is_file()][:1]


def _names_in(code: str | bytes, package: tuple[str, ...]) -> Iterator[str]:
    """Each name that may be a module's. Code that cannot be read imports nothing."""
    with suppress(SyntaxError, ValueError):
        for node in ast.walk(ast.parse(code)):
            match node:
                case ast.Import():
                    yield from (alias.name for alias in node.names)
                case ast.ImportFrom():
                    base = package[: len(package) + 1 - node.level] if node.level else ()
                    yield from (".".join([*base, node.module or "", x.name]) for x in node.names)
                case ast.Constant(value=str(text)) if ">>>" in text:
                    with suppress(ValueError):
                        for example in doctest.DocTestParser().get_examples(text):
                            yield from _names_in(example.source, package)
