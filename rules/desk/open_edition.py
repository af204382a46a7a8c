"""What all the desk's routes share."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from rules.desk.corrector_doubts import Corrector
from rules.desk.doubts import Adviser, Specks
from rules.desk.inspection import Inspector
from rules.desk.workspace import Workspace


class OpenEdition:
    """One edition, open for editing. Requests come on several threads, and take turns at it."""

    def __init__(self, root: Path) -> None:
        self.workspace = Workspace(root)
        self.inspector = Inspector(self.workspace)
        self.corrector = Corrector(self.workspace.root)
        self.advisers: list[Adviser] = [self.corrector, Specks()]
        self.closing = ExitStack()
        """It stops what runs in the background, when the desk stops."""
        self.closing.callback(self.corrector.stop)
        self.closing.callback(self.inspector.stop)
        self._lock = threading.Lock()

    @contextmanager
    def current(self) -> Iterator[Workspace]:
        """To read the edition as it now stands on the disk."""
        with self._lock:
            self.workspace.refresh()
            yield self.workspace

    @contextmanager
    def changing(self) -> Iterator[Workspace]:
        """Likewise, with other writers kept out."""
        with self._lock, self.workspace.locked():
            yield self.workspace
