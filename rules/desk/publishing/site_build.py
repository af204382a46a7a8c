"""Run `rulebook build` for the desk."""

import subprocess
import sys
import threading
from pathlib import Path

from rules.desk.errors import Refused
from rules.edition.load import PACKAGE


class SiteBuild:
    """One build at a time, into the edition's site/."""

    def __init__(self, root: Path) -> None:
        self._root, self.folder = root, root / "site"
        self._lock = threading.Lock()
        self._process: subprocess.Popen[str] | None = None

    def run(self) -> tuple[bool, str]:
        """Whether the site was written, and all that the command said."""
        if not self.folder.resolve().is_relative_to(self._root):
            raise Refused("site/ leads outside the edition, so the desk does not write to it.")
        if not self._lock.acquire(blocking=False):
            raise Refused("The site is being built already. Try again when that has ended.")
        command = [sys.executable, "-X", "utf8", "-m", "rules", "build"]
        try:
            self._process = subprocess.Popen(
                [*command, f"--edition={self._root}", f"--out={self.folder}"],
                cwd=PACKAGE.parent,
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
            )
            said, _ = self._process.communicate()
            return self._process.returncode == 0, said.strip()
        finally:
            self._lock.release()

    def stop(self) -> None:
        if self._process:
            self._process.terminate()
