"""Make a list of renames whole or not at all.

The list is written down before the first rename. Whoever finds it later, with the last rename
still to be made, undoes the others. Undoing needs no room on the disk, and may itself be cut short.
"""

import hashlib
import json
import os
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ocr_fix.files import write_atomically
from ocr_fix.saving import checksum_of
from rules.edition.faults import EditionError, shown
from rules.edition.file_stamps import JOURNAL, STAGING

_FORMAT = 1


class Rename(NamedTuple):
    """Paths are from the edition's folder."""

    source: str
    target: str
    checksum: str = ""
    """Of what is new, and is dropped on undoing. What is only moved has none."""
    earlier: str = ""
    """A copy of the file that it replaces, if there is one."""


def checksum_under(path: Path) -> str:
    """Of a file, or of all the files in a folder."""
    if not path.is_dir():
        return checksum_of(path) if path.is_file() else ""
    listed = [(inner.name, checksum_under(inner)) for inner in sorted(path.iterdir())]
    return hashlib.sha256(ascii(listed).encode()).hexdigest()


def carry_out(root: Path, renames: Sequence[Rename]) -> None:
    """Call `clear` afterwards, whatever happens."""
    folders = {folder for one in renames for folder in Path(one.target).parents}
    missing = sorted(str(folder) for folder in folders if not (root / folder).exists())
    if missing or renames[1:]:  # one rename is whole by itself
        journal = {"format": _FORMAT, "folders": missing, "renames": renames}
        write_atomically(root / JOURNAL, json.dumps(journal))
    for folder in missing:
        (root / folder).mkdir(exist_ok=True)  # the journal may have made its own
    for one in renames:
        (root / one.source).replace(_target(root, one))


def clear(root: Path) -> list[str]:
    """Undo a change that is not whole, and remove its leftovers. Returns what to tell the user."""
    notes = []
    if (root / JOURNAL).exists():
        folders, renames = _read(root)
        if os.path.lexists(root / renames[-1].source):
            notes.append("a change to the edition was cut short, and has been undone")
            notes += [note for one in reversed(renames) for note in _undo(root, one)]
            for folder in reversed(folders):
                with suppress(OSError):  # it was never made, or the user has put something there
                    (root / folder).rmdir()
        (root / JOURNAL).unlink()
    if (root / STAGING).exists():
        shutil.rmtree(root / STAGING)
    return notes


def _target(root: Path, one: Rename) -> Path:
    """New content goes through a link, as it would if the file were written."""
    return (root / one.target).resolve() if one.earlier else root / one.target


def _undo(root: Path, one: Rename) -> Iterator[str]:
    source, target = root / one.source, _target(root, one)
    was_restored = one.earlier and not (root / one.earlier).exists()
    if os.path.lexists(source) or not os.path.lexists(target) or was_restored:
        return
    if one.checksum and checksum_under(target) != one.checksum:
        yield f"{shown(target)} has been edited since, and is left as it is"
    elif one.earlier:
        (root / one.earlier).replace(target)
    else:
        target.rename(source)


def _read(root: Path) -> tuple[list[str], list[Rename]]:
    try:
        journal = json.loads((root / JOURNAL).read_bytes())
        folders, renames = journal["folders"], [Rename(*one) for one in journal["renames"]]
        names = [name for one in renames for name in (one.source, one.target, one.earlier)]
        leads_out = any(path.anchor or ".." in path.parts for path in map(Path, names + folders))
        if journal["format"] != _FORMAT or leads_out or not renames:
            raise ValueError
    except (ValueError, TypeError, KeyError, RecursionError):
        raise EditionError(
            f"{shown(root / JOURNAL)}: a change was cut short, and this record of it is damaged. "
            f"The files that it replaced are in {shown(root / STAGING)}: take back any that you "
            "need, delete that folder, and run `rulebook check`"
        ) from None
    return folders, renames
