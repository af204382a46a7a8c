"""What is wrong with an edition, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path


@dataclass(frozen=True, order=True, slots=True)
class Place:
    """A line of a file."""

    path: Path
    line: int = 1

    def __str__(self) -> str:
        return f"{shown(self.path)}:{self.line}"


def shown(path: Path) -> Path:
    """A path as seen from the current folder, if it lies inside."""
    try:
        return path.relative_to(Path.cwd())
    except (ValueError, OSError):
        return path


@dataclass(frozen=True, order=True, slots=True)
class Fault:
    """One thing for the editor to mend. `kind` is a lasting name that programs may test."""

    place: Place
    kind: str
    message: str

    def __str__(self) -> str:
        return f"{self.place}: {self.message}"


class EditionError(Exception):
    """The edition cannot be used as it stands."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name, if a known one is near it.

    >>> suggestion("papilon", ["poque", "papillon"])
    "; did you mean 'papillon'?"
    """
    near = get_close_matches(name, list(known), n=1, cutoff=0.75)
    return f"; did you mean {near[0]!r}?" if near else ""
