"""Gather the commands, and turn bad input into a message."""

import os
import sys
from importlib.metadata import PackageNotFoundError, version
from typing import Annotated

import typer

from ocr_fix.saving import WrongKind
from rules.cli import authoring, building, checking, citing, collating, editing, playing, studying
from rules.cli.common import Refusal
from rules.cli.streams import guarded_streams, tell
from rules.edition import EditionError, UnknownCitation
from rules.table import SavedGameError, SetupError
from rules.table.author_faults import in_any_edition

app = typer.Typer(
    name="rulebook",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

app.command()(building.build)
app.command()(building.serve)
app.command()(playing.games)
app.command()(playing.play)
app.command()(playing.replay)
app.command()(studying.simulate)
app.command()(studying.compare)
app.command()(studying.findings)
app.command()(checking.check)
app.command()(checking.confirm)
app.command()(checking.examples)
app.command()(citing.cite)
app.command()(citing.export)
app.command()(authoring.new)
app.command("import")(authoring.import_)
app.command()(authoring.add_images)
app.command()(editing.edit)
app.command()(collating.collate)


def _show_version(asked: bool) -> None:
    if asked:
        try:
            print(f"rulebook {version('historical-rulebook')}")
        except PackageNotFoundError:
            print("rulebook (not installed)")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """An annotated edition that runs.

    Commands work on the edition around the current folder, or the one given by --edition, and
    otherwise on the bundled one.
    """


def run(arguments: list[str] | None = None) -> None:
    """Run a command and exit: 0 if all is well, 1 for faults found, 2 for bad input."""
    with guarded_streams():
        _run(arguments)


def _run(arguments: list[str] | None) -> None:
    try:
        app(arguments, prog_name="rulebook")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except (Refusal, WrongKind, EditionError, UnknownCitation, SetupError, SavedGameError) as error:
        _refuse(str(error))
    except Exception as error:
        if fault := in_any_edition(error):
            _refuse(fault)
        if not isinstance(error, OSError):
            raise
        _refuse(f"{error.filename}: {error.strerror}" if error.filename else str(error))


def _refuse(message: str) -> None:
    tell(message)
    sys.exit(2)
