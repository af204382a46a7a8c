"""The way in for every command that changes an edition."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path

from ocr_fix.saving import Saver, Write
from rules.editing import journal
from rules.editing.lock import Busy, lock
from rules.editing.transaction import Transaction
from rules.edition.faults import EditionError
from rules.edition.file_stamps import JOURNAL, STAGING

Changing = Callable[[], AbstractContextManager[Transaction]]
"""`Writer.changing`: it takes the edition's lock, and begins a change."""


class Writer:
    """Other writers know it by `name`. It calls `tell` when it undoes a half-made change."""

    def __init__(self, root: Path, name: str, tell: Callable[[str], object] = print) -> None:
        self.root, self._name, self._tell = root, name, tell

    @contextmanager
    def locked(self, *, wait: bool = True) -> Iterator[None]:
        """Keep other writers out of an edition that is whole. Raises `Busy`."""
        with lock(self.root, self._name, wait=wait):
            for note in journal.clear(self.root):
                self._tell(note)
            yield

    @contextmanager
    def changing(self, *, wait: bool = True) -> Iterator[Transaction]:
        with self.locked(wait=wait), Transaction(self.root) as change:
            yield change

    @contextmanager
    def saving(self, saver: Saver) -> Iterator[Write]:
        """One change, made at the end of the block, which keeps what it replaces as NAME~."""
        with self.changing() as change:
            yield partial(saver.write, put=change.write)
            change.commit()

    def recover(self) -> None:
        """Before reading: wait for a change that is under way, or undo one that was cut short."""
        if (self.root / JOURNAL).exists():
            try:
                with self.locked():
                    pass
            except OSError as error:
                raise EditionError(
                    "a change to the edition was cut short, and cannot be undone: "
                    f"{error.filename}: {error.strerror}"
                ) from None
        elif (self.root / STAGING).exists():
            # The edition is whole, so it can be read even if these leftovers must stay.
            with suppress(Busy, OSError), self.locked(wait=False):
                pass
