"""The one lock that every writer of an edition takes. The system frees it if its holder dies."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rules.edition.faults import EditionError, shown
from rules.edition.file_stamps import WORK_FOLDER

MOST_SECONDS = 10.0


class Busy(EditionError):
    """Another writer has the lock."""


@contextmanager
def lock(root: Path, holder: str, *, wait: bool = True) -> Iterator[None]:
    """`holder` is the name that a writer who is kept waiting will be given."""
    from filelock import FileLock, Timeout  # late, since most commands only read

    folder = root / WORK_FOLDER
    if folder.is_symlink():
        raise EditionError(f"{shown(folder)} is a link; delete it, and a folder will be made")
    folder.mkdir(parents=True, exist_ok=True)
    # The folder hides itself from Git, whatever the edition's own .gitignore says.
    ignore = folder / ".gitignore"
    if not (ignore.exists() and ignore.stat().st_size):
        ignore.write_text("*\n")
    try:
        held = FileLock(folder / "lock").acquire(timeout=MOST_SECONDS if wait else 0)
    except Timeout:
        other = "another command"
        with suppress(OSError):
            other = (folder / "holder").read_text("utf-8", "replace") or other
        raise Busy(
            f"The edition is being changed by {other}, so nothing was written. "
            "Try again when that has finished."
        ) from None
    with held:
        with suppress(OSError):  # a full disk must not stop a change from being undone
            (folder / "holder").write_text(f"{holder} (process {os.getpid()})", "utf-8")
        yield
