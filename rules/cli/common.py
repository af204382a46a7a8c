"""Options and helpers that the commands share."""

from pathlib import Path
from typing import Annotated

import typer

from rules.cli.streams import tell
from rules.editing.writer import Writer
from rules.edition import Edition, load_edition
from rules.edition.load import BUNDLED_ROOT, find_root
from rules.edition.unread_files import unread_files

EditionOption = Annotated[
    Path | None,
    typer.Option("--edition", metavar="DIR", help="The edition's folder.", show_default=False),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
OverwriteOption = Annotated[
    bool, typer.Option("--overwrite", help="Replace even a file of another kind, keeping NAME~.")
]


class Refusal(Exception):
    """Bad input. The message is printed without a traceback."""


def writer_for(root: Path, command: str = "") -> Writer:
    return Writer(root, f"`rulebook {command}`" if command else "another command", tell)


def root_of(folder: Path | None) -> Path | None:
    """The edition named, or the one around the current folder, rid of any half-made change."""
    if root := folder or find_root(Path.cwd()):
        writer_for(root).recover()
    return root


def own_root(folder: Path | None) -> Path:
    """The same, for a command that never works on the bundled edition unasked."""
    if root := root_of(folder):
        return root
    raise Refusal("there is no edition here: make one with `rulebook new DIR`, and go into it")


def fall_back(why: str = "there is no edition here") -> Path:
    """The bundled edition's folder. No command takes it unasked without saying so."""
    tell(f"{why}, so the bundled one is used")
    return BUNDLED_ROOT


def opened_edition(folder: Path | None) -> Edition:
    """The edition to work on, after a warning for each of its files that is passed over."""
    edition = load_edition(root_of(folder) or fall_back())
    for warning in unread_files(edition):
        tell(f"warning: {warning}")
    return edition


def readable_edition(folder: Path | None) -> Edition:
    """The edition to work on, provided that all its files could be read."""
    edition = opened_edition(folder)
    unreadable = [str(fault) for fault in edition.faults if fault.kind == "unreadable"]
    if unreadable:
        raise Refusal("\n".join(unreadable))
    return edition
