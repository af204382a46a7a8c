"""The files that the browser says it will send: their limits, and safe places for them."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from ocr_fix.formats.document import MAX_FILE_BYTES
from ocr_fix.formats.page_files import stem_of
from rules.desk.asked import Asked
from rules.desk.errors import Refused

MOST_FILES = 5_000
MOST_BYTES_EACH = MAX_FILE_BYTES
MOST_BYTES = 10_000_000_000
LIMITS = (
    f"{MOST_FILES:,} files at a time, of {MOST_BYTES_EACH / 1e9:g} GB each "
    f"and {MOST_BYTES / 1e9:g} GB in all"
)
_MOST_DEPTH = 8
_LONGEST_NAME = 255
# What some system would take for more than a name. Windows drops a final dot or space.
_UNSAFE = re.compile(r'[<>:"\\|?*]|[. ]$|^(?=(?:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$))', re.I)


@dataclass(frozen=True)
class Listed:
    """`place` is relative, and leads only downwards."""

    place: Path
    size: int


def listed_files(asked: Asked) -> list[Listed]:
    entries = [Asked(entry) for entry in asked.get("files", list)]
    if not entries:
        raise Refused("There is no file in that.")
    if len(entries) > MOST_FILES:
        raise Refused(f"Those are {len(entries):,} files. The desk takes {LIMITS}.")
    files = [Listed(_place(entry["name"]), entry.get("size", int)) for entry in entries]
    for file in files:
        if not 0 <= file.size <= MOST_BYTES_EACH:
            raise Refused(f"{file.place} is too large. The desk takes {LIMITS}.")
    if sum(file.size for file in files) > MOST_BYTES:
        raise Refused(f"Those files are too large together. The desk takes {LIMITS}.")
    _refuse_namesakes(files)
    return files


def common_folder(files: list[Listed]) -> Path:
    return Path(os.path.commonpath([file.place.parent for file in files]))


def title_of(files: list[Listed]) -> str:
    """What the files' own names suggest for the book. Pages such as p001.png suggest nothing."""
    if files[1:] and (folder := common_folder(files).name):
        return folder
    stems = {stem_of(file.place) for file in files}
    if len(stems) == 1:
        return stems.pop()
    shared = os.path.commonprefix([*stems])  # noqa: RUF071 (they are words, not paths)
    return re.sub(r"(?i)(?:(?:\b|_)(?:p|page|img|scan))?[\W\d_]*$", "", shared)


def _place(name: str) -> Path:
    steps = name.split("/")
    is_plain = all(step and not step.startswith(".") for step in steps)
    steps = [_UNSAFE.sub("_", "".join(c if c.isprintable() else "_" for c in s)) for s in steps]
    is_short = len(steps) <= _MOST_DEPTH and all(len(s.encode()) <= _LONGEST_NAME for s in steps)
    if not (is_plain and is_short):
        raise Refused(f"The desk cannot take a file that is named {name[:200]!r}.")
    return Path(*steps)


def _refuse_namesakes(files: list[Listed]) -> None:
    """Some systems do not tell capitals from small letters."""
    taken = {str(folder).casefold() for file in files for folder in file.place.parents}
    for file in files:
        if (name := str(file.place).casefold()) in taken:
            raise Refused(f"Two of those are named {file.place}. Rename one of them.")
        taken.add(name)
