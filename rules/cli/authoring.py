"""`rulebook new`, `import` and `add-images`."""

import shlex
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocr_fix.saving import Saver
from rules.cli.common import EditionOption, JsonOption, OverwriteOption, Refusal, plural
from rules.cli.streams import console, print_json, tell
from rules.edition import Edition, EditionError, load_edition, starter
from rules.edition.facsimile.iiif import Pattern
from rules.edition.facsimile.store import has_facsimile
from rules.edition.faults import shown, suggestion
from rules.edition.load import find_root

if TYPE_CHECKING:
    from rules.edition.importing import Imported

IiifOption = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Keep no images, but where a library serves them: the first page's IIIF address, "
        "with its number in braces, as in https://example.org/iiif/book/f{13}",
    ),
]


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
    iiif: IiifOption = None,
    folder: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Correct a scanned text, and draft its clauses. An editor's work is never overwritten."""
    edition = _own_edition(folder)
    for option, given in {"--name": name, "--iiif": iiif}.items():
        if given and len(files) > 1:
            raise Refusal(f"{option} is for one source, so give one file or folder with it")
    pattern = Pattern(iiif) if iiif else None

    from ocr_fix.formats import InputError  # late, since spaCy takes seconds to load
    from rules.edition.importing import Importer

    importer = Importer(edition)
    done, errors = [], []
    for path in files:
        try:
            with _progress(path.name) as progress:
                one = importer.add(
                    path, name=name, work=work, encoding=encoding, iiif=pattern, progress=progress
                )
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


def add_images(
    source: Annotated[str, typer.Argument(metavar="SOURCE", help="Its folder's name in corpus/.")],
    pages: Annotated[
        Path,
        typer.Argument(
            metavar="PAGES", help="A PDF, or a folder of images, with their OCR or not."
        ),
    ],
    iiif: IiifOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="In place of the images that it has.")
    ] = False,
    folder: EditionOption = None,
) -> None:
    """Put page images under a source that has none. Its text and clauses stay as they are."""
    edition = _own_edition(folder)
    found = edition.sources.get(Path(source).name)
    if found is None:
        raise Refusal(f"there is no source {source!r}{suggestion(source, edition.sources)}")
    if has_facsimile(found.folder) and not replace:
        raise Refusal(f"{found.id} has images already; give --replace to put these in their place")
    pattern = Pattern(iiif) if iiif else None

    from ocr_fix.formats import InputError  # late, since it needs Pillow
    from rules.edition.facsimile import adding

    try:
        with _progress(pages.name) as progress:
            kept, warnings = adding.add_images(found, pages, iiif=pattern, progress=progress)
    except InputError as error:
        raise Refusal(str(error)) from None
    _warn(warnings)
    print(f"Kept {plural(kept, 'page image')} for {found.id}.")


def _own_edition(folder: Path | None) -> Edition:
    root = folder or find_root(Path.cwd())
    if root is None:
        raise Refusal("there is no edition here: make one with `rulebook new DIR`, and go into it")
    edition = load_edition(root)
    # A source that lacks a file is not in the way: importing it again is how to get one back.
    if unreadable := [
        f for f in edition.faults if f.kind == "unreadable" and f.place.path.exists()
    ]:
        raise Refusal("\n".join(map(str, unreadable)))
    return edition


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def _report(one: "Imported") -> None:
    _warn(one.warnings)
    if one.written is None:
        print(f"{one.source} is already imported, and there is no new draft of it.")
    elif one.written.name != "clauses.toml":
        print(f"{one.source} keeps its clauses. A new draft is in {shown(one.written)}.")
    else:
        print(
            f"Drafted {plural(one.clauses, 'clause')} in {plural(len(one.sections), 'section')}, "
            f"with {plural(one.corrections, 'correction')}: {shown(one.written)}"
        )
    if one.pages:
        print(f"Kept {plural(one.pages, 'page image')}.")


@contextmanager
def _progress(label: str) -> Iterator[Callable[[float], None]]:
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(
        console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task(escape(label), total=1)
        yield lambda fraction: bar.update(task, completed=fraction)
