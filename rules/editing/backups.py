"""Keep a folder of the corpus that is replaced, and carry over the editor's own files in it."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from ocr_fix.files import copy_atomically

_KEPT_IN = "replaced"
"""Beside corpus/, where nothing reads it."""


def backup_for(source_folder: Path) -> Path:
    return free_name(source_folder.parents[1] / _KEPT_IN / source_folder.name)


def free_name(path: Path) -> Path:
    numbered = (path.with_name(f"{path.name}-{number}") for number in count(2))
    return next(x for x in numbered if not x.exists()) if path.exists() else path


def carry_over(folder: Path, new: Path, but: Callable[[str], object] = lambda _: False) -> None:
    """Copy what a folder holds. Unlike `shutil.copytree`, it stops at the first error."""
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if but(path.name):
            continue
        new.mkdir(exist_ok=True)
        if path.is_symlink() and not path.is_file():
            (new / path.name).symlink_to(path.readlink())
        elif path.is_dir():
            carry_over(path, new / path.name)
        elif path.is_file():
            copy_atomically(path, new / path.name)
