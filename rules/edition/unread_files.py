"""Find the files that look like part of an edition, but that nothing reads."""

import re
from collections.abc import Iterator
from pathlib import Path

from rules.edition.faults import shown
from rules.edition.model import Edition

# An editor that hides suffixes may add .txt to any name.
_LIKE_TOML = re.compile(r".*\.to?ml(?:\.txt)?", re.IGNORECASE)
_LIKE_PYTHON = re.compile(r".*\.py(?:\.txt)?", re.IGNORECASE)
_KEPT_BY_COMMANDS = re.compile(r"reviewed\.toml|redraft(?:-\d+)?\.toml")


def unread_files(edition: Edition) -> list[str]:
    """A warning for each. They are not faults, since an editor may keep spare files."""
    return [f"{shown(path)} is not read: {why}" for path, why in _unread(edition)]


def _unread(edition: Edition) -> Iterator[tuple[Path, str]]:
    # By identity, since a system may find Glossary.toml under the name glossary.toml.
    read = set(map(_identity, edition.files))
    for path in _files_like(_LIKE_TOML, edition.corpus):
        if _identity(path) not in read and not _KEPT_BY_COMMANDS.fullmatch(path.name):
            yield (
                path,
                (
                    "corpus/ has edition.toml, works.toml, glossary.toml and sections/NAME.toml, "
                    "and a source's folder has source.toml and clauses.toml"
                ),
            )
    for package in (edition.root / name.replace(".", "/") for name in edition.modules):
        for path in _files_like(_LIKE_PYTHON, package):
            inner = (package / folder for folder in path.relative_to(package).parents[:-1])
            if path.suffix != ".py" or "." in path.stem:
                yield path, "a module's name must end in .py, and have no other dot"
            elif bare := next((f for f in inner if not (f / "__init__.py").exists()), None):
                yield path, f"{shown(bare)} needs an __init__.py, which may be empty"


def _files_like(name: re.Pattern[str], folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        is_hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if name.fullmatch(path.name) and path.is_file() and not is_hidden:
            yield path


def _identity(path: Path) -> tuple[int, int]:
    return path.stat().st_dev, path.stat().st_ino
