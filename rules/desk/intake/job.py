"""One import at the desk, from its first byte to its last news."""

import json
import os
import secrets
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rules.desk.errors import Refused
from rules.desk.intake.order import Order
from rules.desk.intake.upload import Upload
from rules.edition.load import PACKAGE

News = dict[str, Any]
MOST_SILENT_SECONDS = 30
"""An upload is given up after so long without a piece, since its tab has been closed."""
_ENDS = ("done", "failed", "cancelled")
_CRASHED = "The import stopped unexpectedly. The terminal that runs the desk may say why."


class Job:
    """Its stage is `sending`, `reading`, `correcting` or `writing`, and at last one of `_ENDS`."""

    def __init__(self, root: Path, order: Order, upload: Upload) -> None:
        self.id = secrets.token_hex(8)
        self._root, self._order, self._upload = root, order, upload
        self._news: News = {"stage": "sending", "fraction": 0}
        self._lock = threading.Lock()
        self._work: tuple[subprocess.Popen[bytes], threading.Thread] | None = None
        self._is_cancelled = False
        self._heard = time.monotonic()

    @property
    def is_over(self) -> bool:
        return self.news()["stage"] in _ENDS

    def news(self) -> News:
        with self._lock:
            is_silent = time.monotonic() - self._heard > MOST_SILENT_SECONDS
            if self._news["stage"] == "sending" and is_silent:
                self._end({"stage": "failed", "message": "Its files stopped coming."})
            return {"id": self.id, "name": self._order.name, **self._news}

    def add(self, number: int, at: int, piece: bytes) -> None:
        with self._lock:
            if self._news["stage"] == "sending":
                self._upload.add(number, at, piece)
                self._heard = time.monotonic()
                self._news["fraction"] = self._upload.received / (self._upload.size or 1)

    def start(self) -> None:
        with self._lock:
            if self._news["stage"] != "sending":
                return
            if self._upload.received != self._upload.size:
                raise Refused("Some of the files have not arrived.")
            arguments = (self._root, self._upload.path, json.dumps(asdict(self._order)))
            process = subprocess.Popen(
                [sys.executable, "-m", f"{__package__}.worker", *arguments],
                cwd=PACKAGE.parent,
                env=os.environ | {"TMPDIR": str(self._upload.scratch)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
            self._work = process, threading.Thread(target=self._follow, args=[process], daemon=True)
            self._news = {"stage": "reading"}
            self._work[1].start()

    def cancel(self) -> None:
        """It returns once the job is over. One that has begun to write is left to finish."""
        with self._lock:
            if self._news["stage"] == "sending":
                self._end({"stage": "cancelled"})
            elif self._work and self._news["stage"] not in ("writing", *_ENDS):
                self._is_cancelled = True
                kill(self._work[0].pid)
        if self._work:
            self._work[1].join()

    def _follow(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin
        assert process.stdout
        last: News = {"stage": "failed", "message": _CRASHED}
        with process:
            for line in process.stdout:
                # A library may print a line of its own, and the process may die at any time.
                with self._lock, suppress(ValueError, TypeError, OSError):
                    news = json.loads(line)
                    if news["stage"] in _ENDS:
                        last = news
                        break
                    if not self._is_cancelled:
                        self._news = news
                        process.stdin.write(b"\n" * (news["stage"] == "writing"))
            with self._lock:
                kill(process.pid)
                process.wait()
                self._end({"stage": "cancelled"} if self._is_cancelled else last)

    def _end(self, news: News) -> None:
        self._upload.clear()
        self._news = news


def kill(worker: int) -> None:
    """With the programs that it has started, where the system can do that."""
    with suppress(OSError):
        if sys.platform == "win32":
            os.kill(worker, signal.SIGTERM)
        else:
            os.killpg(worker, signal.SIGKILL)
