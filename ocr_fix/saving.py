"""The one rule for every command that writes. Standard library only.

A file that is plainly of another kind is refused before any work is done, unless the user has
given ``--overwrite``. Whatever is replaced by something different is kept as ``NAME~``.
"""

import errno
import filecmp
import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path

from ocr_fix.file_kinds import Kind
from ocr_fix.files import copy_atomically, drafts_in, write_atomically

Write = Callable[[Path, str | bytes], object]
"""Such as `Saver.write`, or `write_atomically`."""


class WrongKind(ValueError):
    """Writing there would replace a file that no earlier run can have written."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}; give another name, or add --overwrite to replace it")
        self.cause = cause


class Saver:
    """Writes the files of one run of a command, and tells the user of each one that it keeps."""

    def __init__(self, tell: Callable[[str], object], *, overwrite: bool = False) -> None:
        self._tell, self.overwrite = tell, overwrite
        self._own: dict[Path, str] = {}
        self._drafts_in = cache(drafts_in)

    def check(self, path: Path, kind: Kind) -> None:
        """Call it before the work, for each file that will be written. Raises `WrongKind`."""
        if os.path.isdir(path):  # noqa: PTH112 (Path's may raise)
            raise IsADirectoryError(errno.EISDIR, "this is a folder; name a file", str(path))
        if not self.overwrite:
            check_kind(path, kind)

    def adopt(self, path: Path, checksum: str | None = None) -> None:
        """Take a file for our own work, which needs no backup while it has this `checksum`."""
        self._own[path.resolve()] = checksum or checksum_of(path)

    def write(self, path: Path, data: str | bytes, put: Write = write_atomically) -> Path | None:
        """Replace the file all at once, by `put`. Returns the backup, if one was needed."""
        self._clear_drafts(path)
        content = data.encode() if isinstance(data, str) else data
        checksum = hashlib.sha256(content).hexdigest()
        backup = self._keep(path, unless=checksum)
        put(path, content)
        self.adopt(path, checksum)
        if backup:
            self._tell(f"{path} was replaced, and the old one is kept as {backup}")
        return backup

    def remove(self, path: Path) -> None:
        backup = self._keep(path)
        path.unlink(missing_ok=True)
        if backup:
            self._tell(f"{path} was removed, and is kept as {backup}")

    def _clear_drafts(self, path: Path) -> None:
        """Only those of this file and its backup: another command may be writing beside it."""
        with suppress(OSError):  # the writing reports a bad name or folder better
            real = path.resolve()
            for draft, name in self._drafts_in(real.parent).items():
                if name in (real.name[:40], f"{real.name}~"):
                    draft.unlink(missing_ok=True)

    def _keep(self, path: Path, unless: str = "") -> Path | None:
        if not path.is_file() or not path.stat().st_size:
            return None
        if checksum_of(path) in (unless, self._own.get(path.resolve())):
            return None
        return _back_up(path.resolve() if path.is_symlink() else path)


def check_kind(path: Path, kind: Kind) -> None:
    # Path's own test raises for a name that is too long, which the writing reports better.
    if os.path.isfile(path) and (found := kind.mismatch(path)):  # noqa: PTH113
        raise WrongKind(f"{path} is not {kind.name}, but {found}")


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _back_up(path: Path) -> Path:
    """Copy it to NAME~. An older backup may be the only copy of something, and moves aside."""
    backup = path.with_name(f"{path.name}~")
    if backup.is_file() and filecmp.cmp(path, backup, shallow=False):
        return backup
    numbered = (path.with_name(f"{path.name}.~{number}~") for number in count(1))
    free = (name for name in numbered if not os.path.lexists(name))
    copy_atomically(path, backup, aside=next(free) if os.path.lexists(backup) else None)
    return backup
