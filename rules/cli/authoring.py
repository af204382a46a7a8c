"""`rulebook new` and `import`."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocr_fix.saving import Saver
from rules.cli.common import EditionOption, JsonOption, OverwriteOption, Refusal, plural
from rules.cli.streams import console, print_json, tell
from rules.edition import EditionError, load_edition, starter
from rules.edition.faults import shown
from rules.edition.load import find_root

if TYPE_CHECKING:
    from rules.edition.importing import Imported


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", show_default=False)],
    title: Annotated[str, typer.Option(help="The folder's name by default.")] = "",
    empty: Annotated[bool, typer.Option("--empty", help="Leave out the made-up sample.")] = False,
    overwrite: OverwriteOption = False,
) -> None:
    """Start an edition of your own."""
    starter.create(folder, title=title, sample=not empty, saver=Saver(tell, overwrite=overwrite))
    print(f"Made an edition in {folder}. Next:")
    print(f"  cd {shlex.quote(str(folder))}\n  rulebook import FILE\n  rulebook build")


def import_(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...", help="Whatever ocr-fix reads: text, XML, PDF, an image, a folder."
        ),
    ],
    name: Annotated[
        str | None, typer.Option(help="The source's name; the file's by default.")
    ] = None,
    work: Annotated[
        str | None, typer.Option(metavar="ID", help="Its book in works.toml, added if need be.")
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="Guessed by default.")] = None,
    folder: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Correct a scanned text, and draft its clauses. An editor's work is never overwritten."""
    root = folder or find_root(Path.cwd())
    if root is None:
        raise Refusal("there is no edition here: make one with `rulebook new DIR`, and go into it")
    if name and len(files) > 1:
        raise Refusal("--name names one source, so give one file or folder with it")
    edition = load_edition(root)
    # A source that lacks a file is not in the way: importing it again is how to get one back.
    if unreadable := [
        f for f in edition.faults if f.kind == "unreadable" and f.place.path.exists()
    ]:
        raise Refusal("\n".join(map(str, unreadable)))

    from ocr_fix.formats import InputError  # late, since spaCy takes seconds to load
    from rules.edition.importing import Importer

    importer = Importer(edition)
    done, errors = [], []
    for path in files:
        try:
            with _progress(path.name) as progress:
                one = importer.add(path, name=name, work=work, encoding=encoding, progress=progress)
        except (InputError, EditionError) as error:
            errors.append(str(error))
            tell(str(error))
            continue
        done.append(asdict(one) | {"written": one.written and str(one.written)})
        if not as_json:
            _report(one)
    if as_json:
        print_json({"format": 1, "imported": done, "errors": errors})
    raise typer.Exit(2 if errors else 0)


def _report(one: "Imported") -> None:
    for warning in one.warnings:
        print(f"warning: {warning}", file=sys.stderr)
    if one.written is None:
        print(f"{one.source} is already imported, and there is no new draft of it.")
    elif one.written.name != "clauses.toml":
        print(f"{one.source} keeps its clauses. A new draft is in {shown(one.written)}.")
    else:
        print(
            f"Drafted {plural(one.clauses, 'clause')} in {plural(len(one.sections), 'section')}, "
            f"with {plural(one.corrections, 'correction')}: {shown(one.written)}"
        )


@contextmanager
def _progress(label: str) -> Iterator[Callable[[float], None]]:
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(
        console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(escape(label), total=1)
        yield lambda fraction: bar.update(task, completed=fraction)
