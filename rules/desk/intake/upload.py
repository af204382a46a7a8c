"""The folder where dropped files wait, inside the edition, until they have been read."""

import shutil
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from rules.desk.errors import Refused
from rules.desk.intake.manifest import Listed, common_folder
from rules.edition.file_stamps import WORK_FOLDER

FOLDER = WORK_FOLDER / "upload"


class Upload:
    """An edition has one at a time. Make it under the edition's lock, which checks `WORK_FOLDER`.

    Loose files are put in a folder of this `name`. The paths are the same each time, so an import
    that was stopped finds the pages that it has read already.
    """

    def __init__(self, root: Path, files: list[Listed], name: str) -> None:
        self._folder, self._files = root / FOLDER, files
        self.size = sum(file.size for file in files)
        self._held = [0] * len(files)
        if self.size > shutil.disk_usage(root).free:
            raise Refused("The disk has no room for those files.")
        try:
            self._lock = _claim(root)
        except Timeout:
            raise Refused("Another desk is taking files into this edition. Wait for it.") from None
        self.scratch = self._folder / "scratch"
        common = common_folder(files)
        book = self._folder / "files" / (common.name or name)
        self._paths = [book / file.place.relative_to(common) for file in files]
        self.path = book if files[1:] else self._paths[0]
        """What to import: the one file, or the folder of them all."""
        try:
            self._folder.mkdir(0o700)
            self.scratch.mkdir()
            for path in self._paths:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.touch(exist_ok=False)
        except OSError:
            self.clear()
            raise

    @property
    def received(self) -> int:
        return sum(self._held)

    def add(self, number: int, at: int, piece: bytes) -> None:
        """Each file comes in order, and in pieces, so that no request need be large."""
        is_next = 0 <= number < len(self._files) and at == self._held[number]
        if not is_next or at + len(piece) > self._files[number].size:
            raise Refused("That is not the next piece of a file that was announced.")
        with self._paths[number].open("ab") as file:
            file.write(piece)
        self._held[number] += len(piece)

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._lock.release()


def clear_leftovers(root: Path) -> None:
    """Those of a desk that crashed."""
    if (root / FOLDER).exists() and not (root / WORK_FOLDER).is_symlink():
        with suppress(OSError):  # or `Timeout`, which is one: another desk is using them
            _claim(root).release()


def _claim(root: Path) -> BaseFileLock:
    lock = FileLock(root / FOLDER.with_suffix(".lock"), timeout=0, thread_local=False)
    lock.acquire()
    shutil.rmtree(root / FOLDER, ignore_errors=True)
    return lock
