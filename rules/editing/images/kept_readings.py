"""Where the pages that have been read wait, so that an import that was stopped can resume."""

import hashlib
import os
import shutil
from pathlib import Path

from rules.apparatus.corrections import cache_folder


def kept_readings(book: Path) -> Path:
    name = hashlib.sha256(os.fsencode(book.resolve())).hexdigest()[:32]
    return cache_folder().with_name("readings") / name


def forget_readings(book: Path) -> None:
    shutil.rmtree(kept_readings(book), ignore_errors=True)
