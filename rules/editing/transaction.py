"""Change several files of an edition, whole or not at all."""

import shutil
from pathlib import Path
from types import TracebackType
from typing import Self

from ocr_fix.files import copy_atomically, write_atomically
from rules.editing import journal
from rules.editing.journal import Rename
from rules.edition.faults import EditionError, shown
from rules.edition.file_stamps import STAGING, stamps_of

_NEW, _OLD = STAGING / "new", STAGING / "old"


class Transaction:
    """Use it in a `with` block, while holding the lock. Nothing changes without `commit`.

    All that is new is first written aside, so a full disk stops a change before it has begun.
    """

    def __init__(self, root: Path) -> None:
        self._root = root
        self._found = stamps_of(root)
        self._steps: dict[tuple[Path, Path], None] = {}
        """Each rename's source and target, from the edition's folder, in order."""

    def read(self, path: Path) -> bytes | None:
        """A file as this change has written it, or else as it stands, if it does."""
        places = (self._root / _NEW / self._name(path), path)
        return next((place.read_bytes() for place in places if place.exists()), None)

    def write(self, path: Path, data: str | bytes) -> None:
        staged = self._staged(path)
        write_atomically(staged, data)
        if path.exists():
            shutil.copymode(path, staged)

    def new_folder(self, path: Path) -> Path:
        """An empty folder to fill, which is to take this place. Move away any that is there."""
        (staged := self._staged(path)).mkdir(parents=True)
        return staged

    def move(self, path: Path, target: Path) -> None:
        self._steps[self._name(path), self._name(target)] = None

    def remove(self, path: Path) -> None:
        self.move(path, self._root / _OLD / self._name(path))

    def commit(self) -> None:
        renames = [self._rename(source, target) for source, target in self._steps]
        # A text editor takes no lock.
        touched = [self._root / name for step in self._steps for name in step]
        for name, _ in sorted(self._found.items() ^ stamps_of(self._root).items()):
            if any(map(Path(name).is_relative_to, touched)):
                raise EditionError(
                    f"{shown(Path(name))} was changed meanwhile, so nothing was written. Try again."
                )
        if renames:
            journal.carry_out(self._root, renames)

    def _name(self, path: Path) -> Path:
        return path.relative_to(self._root)

    def _staged(self, path: Path) -> Path:
        name = self._name(path)
        self._steps[_NEW / name, name] = None
        return self._root / _NEW / name

    def _rename(self, source: Path, target: Path) -> Rename:
        if not source.is_relative_to(_NEW):
            return Rename(str(source), str(target))
        earlier = ""
        if (self._root / target).is_file():
            earlier = str(_OLD / target)
            copy_atomically(self._root / target, self._root / earlier)
        return Rename(
            str(source), str(target), journal.checksum_under(self._root / source), earlier
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self,
        _kind: type[BaseException] | None,
        error: BaseException | None,
        _: TracebackType | None,
    ) -> None:
        journal.clear(self._root)
        if isinstance(error, OSError):
            path = Path(error.filename2 or error.filename or self._root)
            homes = filter(path.is_relative_to, (self._root / _NEW, self._root / _OLD, self._root))
            path = next(map(path.relative_to, homes), path)
            raise EditionError(
                f"{path.as_posix()} could not be written: {error.strerror}."
            ) from error
