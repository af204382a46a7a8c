"""Options and helpers that the commands share."""

from pathlib import Path
from typing import Annotated

import typer

from rules.cli.streams import tell
from rules.edition import Edition, open_edition
from rules.edition.unread import unread_files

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


def opened_edition(folder: Path | None) -> Edition:
    """The edition to work on, after a warning for each of its files that is passed over."""
    edition = open_edition(folder)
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


def plural(number: int, noun: str) -> str:
    """
    >>> plural(1, "fault"), plural(1200, "deal")
    ('1 fault', '1,200 deals')
    """
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
