"""Tell whether the files that a site is made from have changed."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

import ocr_fix


def files_under(folder: Path, skip: str = "") -> list[Path]:
    """The files in a folder, at any depth, other than hidden ones, backups and Python's caches."""
    found = []
    for path in sorted(folder.iterdir()) if folder.is_dir() else ():
        if path.name[0] != "." and path.name[-1] != "~" and path.name not in ("__pycache__", skip):
            found += files_under(path, skip) if path.is_dir() else [path] * path.is_file()
    return found


def modernizing_files() -> list[Path]:
    """The modernizer and the language packs, less the corrector's models."""
    package = Path(ocr_fix.__file__).parent
    found = [*files_under(package / "modern"), *files_under(package / "languages", skip="model")]
    return [path for path in found if path.suffix in (".py", ".gz") or path.name == "LICENSE.txt"]


def digest(files: Iterable[Path]) -> str:
    total = hashlib.sha256()
    for path in files:
        if path.is_file():
            total.update(hashlib.sha256(path.read_bytes()).digest())
            total.update("/".join(path.parts[-2:]).encode(errors="replace"))
    return total.hexdigest()[:16]
