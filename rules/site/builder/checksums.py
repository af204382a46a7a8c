"""The checksums of a site's thousands of files. One is read again only if it has been written."""

import os
from pathlib import Path

from ocr_fix.saving import checksum_of
from rules.edition.file_stamps import stamp
from rules.edition.remembering import remembered


def checksums_under(folder: Path) -> dict[str, str]:
    """By each file's path from the folder, in order."""
    found: dict[str, str] = {}
    for home, _, names in os.walk(folder):
        inner = "".join(f"{part}/" for part in Path(home).relative_to(folder).parts)
        found |= {inner + name: checksum_at(f"{home}/{name}") for name in names}
    return dict(sorted(found.items()))


def checksum_at(path: str) -> str:
    """Empty if there is no such file."""
    return _checksum(path, stamp(path))


@remembered
def _checksum(path: str, _stamp: tuple[int, ...]) -> str:
    return checksum_of(Path(path)) if Path(path).is_file() else ""
