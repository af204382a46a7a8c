"""Tell that an edition's files have changed, or that a change to them was cut short."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rules.edition.faults import Fault, Place

WORK_FOLDER = Path(".rulebook")
"""In the edition's folder. It holds the lock, and the change that is being made."""
STAGING = WORK_FOLDER / "change"
JOURNAL = STAGING / "journal.json"
KEPT_BY_CHECK = "reviewed.toml"
_WATCHED = ("raw.txt", "text.txt", "facsimile")

Stamps = dict[str, tuple[int, ...]]


def stamp(path: str | Path) -> tuple[int, ...]:
    """It differs once the file has been written, replaced or removed."""
    with suppress(OSError):
        status = os.stat(path)  # noqa: PTH116 (a Path for each file would slow every request)
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return ()


def stamps_of(root: Path) -> Stamps:
    """Those of the corpus, by path, but for the file that `check` itself keeps."""
    entries = list(_entries(root / "corpus"))
    entries += [inner for entry in entries if entry.is_dir() for inner in _entries(entry.path)]
    return {
        entry.path: stamp(entry.path)
        for entry in entries
        if entry.name in _WATCHED
        or (entry.name.lower().endswith(".toml") and entry.name != KEPT_BY_CHECK)
    }


def _entries(folder: str | Path) -> Iterator[os.DirEntry[str]]:
    with suppress(OSError), os.scandir(folder) as entries:
        yield from entries


def unfinished_change(root: Path) -> list[Fault]:
    message = (
        "a change to several files was cut short, so they may not agree; "
        "`rulebook check` puts them back as they were"
    )
    return [Fault(Place(root / JOURNAL), "unfinished", message)] * (root / JOURNAL).exists()
