"""`rulebook new`, `import` and `add-images`."""

import shlex
import sys
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocr_fix.languages import DEFAULT, check_code, language_of
from ocr_fix.saving import Saver
from ocr_fix.sights import ReaderName
from rules.cli.common import (
    EditionOption,
    JsonOption,
    OverwriteOption,
    Refusal,
    own_root,
    writer_for,
)
from rules.cli.streams import print_json, progress_bar, tell
from rules.editing import new_edition
from rules.editing.images.iiif import addresses
from rules.editing.importing.sigla import Declaration
from rules.edition import EditionError
from rules.edition.faults import shown, suggestion
from rules.edition.load import edition_to_add_to
from rules.edition.plurals import counted

if TYPE_CHECKING:
    from rules.editing.importing.new_source import Imported
    from rules.editing.importing.replacement import Replaced

ReaderOption = Annotated[
    ReaderName | None,
    typer.Option(help="Who reads page images. By default, ours reads French and English."),
]
IiifOption = Annotated[
    str | None,
    typer.Option(
        metavar="ADDRESS",
        help="Link to a library's images, and keep no copies. Give a IIIF manifest that you have "
        "saved, or the first page's IIIF address with its number in braces, as in "
        "https://example.org/iiif/book/f{13}",
    ),
]


def new(
    folder: Annotated[Path, typer.Argument(metavar="DIR", show_default=False)],
    title: Annotated[str, typer.Option(help="The folder's name by default.")] = "",
    language: Annotated[
        str,
        typer.Option(
            metavar="CODE", help=f"That of its books: {DEFAULT} by default, en or another."
        ),
    ] = "",
    empty: Annotated[bool, typer.Option("--empty", help="Leave out the made-up sample.")] = False,
    example: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help=f"Start from a made-up game in English: {', '.join(new_edition.example_names())}.",
        ),
    ] = "",
    overwrite: OverwriteOption = False,
) -> None:
    """Start an edition of your own."""
    if example and (empty or language not in ("", "en")):
        raise Refusal("--example brings its own text, in English: leave out --empty and --language")
    try:
        language = check_code(language or DEFAULT)
    except ValueError as error:
        raise Refusal(f"--language: {error}") from None
    writer = writer_for(folder, "new")
    writer.recover()
    saving = writer.saving(Saver(tell))
    new_edition.create(
        folder,
        title=title,
        sample=not empty,
        language=language,
        example=example,
        overwrite=overwrite,
        saving=saving,
    )
    if not (chosen := language_of(language)).has_pack:
        _warn([f"there is no pack for {chosen.name}: its books will be drafted, but not corrected"])
    is_here = folder.resolve() == Path.cwd()
    print(f"Made an edition in {'this folder' if is_here else folder}. Next:")
    steps = [] if is_here else [f"cd {shlex.quote(str(folder))}"]
    if empty:
        steps += ["rulebook edit"]
    else:
        steps += [f"rulebook play {example or 'sample'}", "rulebook import FILE", "rulebook build"]
    print(*(f"  {step}" for step in steps), sep="\n")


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
        str | None,
        typer.Option(metavar="ID", help="The id of its book in works.toml. A new id adds a book."),
    ] = None,
    encoding: Annotated[str | None, typer.Option(help="Guessed by default.")] = None,
    language: Annotated[
        str, typer.Option(metavar="CODE", help="By default, the one that the text shows.")
    ] = "",
    iiif: IiifOption = None,
    reader: ReaderOption = None,
    decisions: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Decisions saved from a report of ocr-fix."),
    ] = None,
    words: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A list of words that are right.")
    ] = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Put a better scan under the clauses of the source --name."),
    ] = False,
    printing_of: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SOURCE", help="Add it as another printing of this source. May be repeated."
        ),
    ] = None,
    siglum: Annotated[
        str,
        typer.Option(
            help="The letter that marks this printing's variants. By default, the next free one."
        ),
    ] = "",
    headings: Annotated[
        str, typer.Option(metavar="PATTERN", help="A regular expression for the games' headings.")
    ] = "",
    pages: Annotated[
        list[str] | None,
        typer.Option(
            metavar="[GAME=]FIRST-LAST",
            help="The pages on which the games stand, or one named game. May be repeated.",
        ),
    ] = None,
    outline: Annotated[
        bool, typer.Option("--outline", help="Only show the sections that would be made.")
    ] = False,
    folder: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Correct a scanned text, and draft its clauses. An editor's work is never overwritten."""
    edition = edition_to_add_to(own_root(folder))
    for_one = {"--name": name, "--iiif": iiif, "--replace": replace, "--siglum": siglum}
    for option, given in for_one.items():
        if given and len(files) > 1:
            raise Refusal(f"{option} is for one source, so give one file or folder with it")
    for kept, given in {"work": work, "language": language}.items():
        if replace and given:
            raise Refusal(f"--replace keeps the source's {kept}, so leave out --{kept}")
    pattern = addresses(iiif) if iiif else None
    if siglum and not printing_of:
        raise Refusal("--siglum is for another printing, so give --printing-of SOURCE with it")
    if printing_of and (iiif or replace or decisions):
        raise Refusal("--printing-of does not go with --iiif, --replace or --decisions")
    if (replace or printing_of) and (headings or pages or outline):
        raise Refusal("--headings, --pages and --outline are only for a new draft")
    printing = Declaration([Path(n).name for n in printing_of], siglum) if printing_of else None

    from ocr_fix.formats import InputError  # late, since spaCy takes seconds to load
    from ocr_fix.review.user_files import read_decisions, read_language, read_words
    from rules.editing.importing.hints import Directions
    from rules.editing.importing.importer import Importer
    from rules.editing.importing.new_source import Imported

    try:
        right, decided = read_words(words or []), read_decisions(decisions or [])
        language = language and read_language(language)
    except InputError as error:
        raise Refusal(str(error)) from None
    changing = writer_for(edition.root, "import").changing
    importer = Importer(
        edition,
        changing,
        words=right,
        decisions=decided,
        language=language,
        directions=Directions(headings, pages or ()),
        reader=reader,
    )
    take = (
        importer.replace
        if replace
        else partial(importer.add, work=work, printing=printing, outline_only=outline)
    )
    done, errors = [], []
    for path in files:
        try:
            with progress_bar(path.name) as progress:
                one = take(path, name=name, encoding=encoding, iiif=pattern, progress=progress)
        except (InputError, EditionError) as error:
            errors.append(str(error))
            tell(str(error))
            continue
        done.append({k: str(v) if isinstance(v, Path) else v for k, v in asdict(one).items()})
        if not as_json:
            _warn(one.warnings)
            if not outline:
                print(one.summary if isinstance(one, Imported) else "\n".join(_replaced(one)))
            if one.pages:
                print(f"Kept {counted(one.pages, 'page image')}.")
            for line in _outline(one, path) if isinstance(one, Imported) else ():
                print(line)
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
    reader: ReaderOption = None,
    replace: Annotated[
        bool,
        typer.Option(
            "--replace", help="Replace the source's images. The old ones are moved to replaced/."
        ),
    ] = False,
    folder: EditionOption = None,
) -> None:
    """Put page images under a source that has none. Its text and clauses stay as they are."""
    edition = edition_to_add_to(own_root(folder))
    found = edition.sources.get(Path(source).name)
    if found is None:
        raise Refusal(f"there is no source {source!r}{suggestion(source, edition.sources)}")
    pattern = addresses(iiif) if iiif else None
    changing = writer_for(edition.root, "add-images").changing

    from ocr_fix.formats import InputError  # late, since it needs Pillow
    from rules.editing.images import add

    try:
        with progress_bar(pages.name) as progress:
            kept, backup, warnings = add.add_images(
                found,
                pages,
                changing,
                replace=replace,
                iiif=pattern,
                reader=reader,
                progress=progress,
            )
    except InputError as error:
        raise Refusal(str(error)) from None
    _warn(warnings)
    print(f"Kept {counted(kept, 'page image')} for {found.id}.")
    if backup:
        print(f"The images as they were are in {shown(backup)}.")


def _warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        print(f"warning: {warning}", file=sys.stderr)


def _outline(one: "Imported", path: Path) -> Iterator[str]:
    width = max((len(section.id) for section in one.outline), default=0)
    for section in one.outline:
        pages = f", p{'p' * ('-' in section.pages)}. {section.pages}" * bool(section.pages)
        facts = f"{counted(section.clauses, 'clause')}{pages}{', no game' * (not section.is_game)}"
        yield f"  {section.id:{width}}  {section.title}{' ' * bool(section.title)}({facts})"
    if one.resembles and one.written and one.written.name == "clauses.toml":
        bases = [word for base in one.resembles for word in ("--printing-of", base)]
        yield (
            f"Much of it is already in {', '.join(one.resembles)}. If it is another printing, have "
            f"it collated instead:\n  rulebook import {shlex.join([str(path), *bases])}"
        )


def _replaced(one: "Replaced") -> Iterator[str]:
    yield f"Placed {counted(one.placed, 'clause')} of {one.source} on the new scan."
    listed = {
        "The new scan reads otherwise than these, which keep their text:": one.differing,
        "Drafted from what only the new scan has:": one.added,
        f"Not found in the new scan, and now in the source {one.unplaced_in}:": one.unplaced,
    }
    for heading, names in listed.items():
        if names:
            yield "\n  ".join([heading, *names])
    yield f"The source as it was is in {shown(one.backup)}."
