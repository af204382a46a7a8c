"""Which files the desk may show."""

from pathlib import Path

from rules.desk.workspace import Workspace


def is_own_file(desk: Workspace, path: Path) -> bool:
    """A link that leads out of the edition is never followed."""
    return path.is_file() and path.resolve().is_relative_to(desk.root)
