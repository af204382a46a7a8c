"""The pictures that stand with a clause: files in its source's folder, or addresses."""

import re
from pathlib import Path
from typing import NamedTuple

from rules.edition.toml_reader import Table

FOLDER = "figures"
MISSING = "missing"
"""Stands for a picture that the book has, and the file that was imported did not."""
_FILE = re.compile(rf"{FOLDER}/[^/\\.][^/\\]*\.(?:png|jpe?g)", re.IGNORECASE)
ADDRESS = re.compile(r"https?://[^\s\"'<>\\\x00-\x1f\x7f]+")


class Figure(NamedTuple):
    """With neither a file nor an address, the picture is missing."""

    file: Path | None = None
    address: str = ""


def read_figures(table: Table, folder: Path) -> tuple[Figure, ...]:
    figures = []
    for name in table.texts("figures"):
        if name == MISSING or ADDRESS.fullmatch(name):
            figures.append(Figure(address="" if name == MISSING else name))
        elif not _FILE.fullmatch(name):
            wanted = f"a PNG or JPEG file in {FOLDER}/, an address, or {MISSING!r}"
            table.fault("bad-value", f"the figure {name!r} must be {wanted}", "figures")
        elif (folder / name).is_file() and not (folder / name).is_symlink():
            figures.append(Figure(folder / name))
        else:
            table.fault("bad-value", f"there is no file {name!r} beside this one", "figures")
    return tuple(figures)


def figure_name(figure: Figure) -> str:
    """As it is written in clauses.toml."""
    return f"{FOLDER}/{figure.file.name}" if figure.file else figure.address or MISSING
