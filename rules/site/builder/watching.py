"""Notice that a file from which the site is made has changed."""

import os
import time
from collections.abc import Iterator
from pathlib import Path

from rules.edition import Edition
from rules.edition.file_stamps import Stamps, stamp
from rules.site.builder.site_folder import RECORD

_PAUSE = 0.3  # seconds
_SKIPPED = ("__pycache__", "node_modules", "_build")


class Watcher:
    """It looks at corpus/ and docs/, at the edition's data, and at any module or style sheet."""

    def __init__(self, edition: Edition) -> None:
        self._root, self._data = edition.root, edition.data
        self._seen = self._stamps()

    def wait(self) -> None:
        """Return when something has changed since the last call, and has stopped changing."""
        before = self._seen
        while (now := self._stamps()) == self._seen or now != before:
            before = now
            time.sleep(_PAUSE)
        self._seen = now

    def _stamps(self) -> Stamps:
        return {path: stamp(path) for path in (*self._files(), *map(str, self._data))}

    def _files(self) -> Iterator[str]:
        for folder, inner, names in os.walk(self._root):
            if RECORD in names or "pyvenv.cfg" in names:  # a site, or a virtual environment
                inner.clear()
                continue
            inner[:] = (name for name in inner if name[0] != "." and name not in _SKIPPED)
            is_text = Path(folder).relative_to(self._root).parts[:1] in [("corpus",), ("docs",)]
            for name in names:
                if (
                    name[0] != "."
                    and name[-1] != "~"
                    and (is_text or name.endswith((".py", ".css")))
                ):
                    yield f"{folder}{os.sep}{name}"
