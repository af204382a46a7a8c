"""Have another process write the site's page for a clause, since it runs the edition's code."""

import json
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from rules.desk.inspection import Inspector
from rules.edition.load import PACKAGE

MOST_SECONDS = 600
"""The first page may have to wait for the corrector to read the whole book."""
MOST_PAGES = 30
"""Then the process is replaced, since it keeps something of each edition that it has read."""
_WORKER = "rules.site.builder.page_worker"


class Preview:
    """Its pages are in `folder`, which only this user can read, until it is closed."""

    def __init__(self, root: Path, code: Inspector) -> None:
        self._root, self._code = root, code
        self._scratch = TemporaryDirectory(prefix="rulebook-preview-", ignore_cleanup_errors=True)
        self.folder = Path(self._scratch.name, "html")
        self._lock, self._reader = threading.Lock(), ThreadPoolExecutor(1)
        self._start()

    def page_for(self, clause: str) -> dict[str, Any]:
        """Its `path` in the folder and the `grounds` that it shows, or else the `trouble`."""
        with self._lock:
            if self._process.poll() is not None or self._version != self._code.version():
                self._restart()
            answer = self._ask(clause)
            self._pages += 1
            if self._pages == MOST_PAGES:
                self._restart()
            return answer

    def close(self) -> None:
        self._stop()
        self._reader.shutdown()
        self._scratch.cleanup()

    def _ask(self, clause: str) -> dict[str, Any]:
        assert self._process.stdin
        assert self._process.stdout
        with suppress(OSError, ValueError):
            self._process.stdin.write(f"{clause}\n".encode())
            self._process.stdin.flush()
            line = self._reader.submit(self._process.stdout.readline)
            end = time.monotonic() + MOST_SECONDS
            while not wait([line], 0.5).done:
                # Code that hangs is given up as soon as it is edited.
                if time.monotonic() > end or self._version != self._code.version():
                    self._stop()
                    return {"trouble": "The page took too long to make."}
            return dict(json.loads(line.result()))
        self._stop()
        return {"trouble": "The page could not be made: the process that makes it has ended."}

    def _start(self) -> None:
        self._version, self._pages = self._code.version(), 0
        self._process = subprocess.Popen(
            [sys.executable, "-m", _WORKER, self._root, self._scratch.name],
            cwd=PACKAGE.parent,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def _stop(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()

    def _restart(self) -> None:
        self._stop()
        self._start()
