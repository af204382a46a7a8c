"""The options of ``ocr-fix``, and what it does with them."""

import sys
from collections.abc import Sequence
from importlib import metadata
from pathlib import Path
from typing import Annotated

import typer

from ocr_fix.cli.batch import STANDARD_INPUT, Failure, Messages, fix_all
from ocr_fix.cli.output import Form, Output
from ocr_fix.formats import InputError
from ocr_fix.formats.encoding import known_encoding
from ocr_fix.languages import AUTO
from ocr_fix.review.book_steps import Book, Settings
from ocr_fix.review.log import edit_log
from ocr_fix.review.report import html_report
from ocr_fix.review.user_files import read_decisions, read_language, read_words
from ocr_fix.saving import Saver, WrongKind
from ocr_fix.sights import ReaderName

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _option(panel: str, text: str, *names: str, metavar: str | None = None) -> object:
    return typer.Option(*names, help=text, metavar=metavar, rich_help_panel=panel)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        try:
            typer.echo(f"ocr-fix {metadata.version('historical-rulebook')}")
        except metadata.PackageNotFoundError:
            typer.echo("ocr-fix, not installed")
        raise typer.Exit


_WRITE, _CORRECT, _RUN = "What to write", "How to correct", "How to run"


@app.command(no_args_is_help=True)
def ocr_fix(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="Text, ALTO, hOCR, PAGE, TEI, DjVu or ABBYY XML, HTML, EPUB, .docx, PDF, "
            "a page image, or a folder or ZIP of pages. - reads standard input.",
        ),
    ],
    out: Annotated[
        str | None,
        _option(_WRITE, "A file, or a folder for several books.", "--out", "-o", metavar="PATH"),
    ] = None,
    as_json: Annotated[bool, _option(_WRITE, "The edit log instead of text.", "--json")] = False,
    diff: Annotated[bool, _option(_WRITE, "A unified diff instead of text.", "--diff")] = False,
    write_back: Annotated[
        bool, _option(_WRITE, "The ALTO, hOCR or PAGE itself, corrected.", "--write-back")
    ] = False,
    log: Annotated[Path | None, _option(_WRITE, "Also save the edit log.", metavar="FILE")] = None,
    report: Annotated[
        Path | None, _option(_WRITE, "Also save an HTML page for review.", metavar="FILE")
    ] = None,
    overwrite: Annotated[
        bool, _option(_WRITE, "Replace an input, or a file of another kind.", "--overwrite")
    ] = False,
    language: Annotated[
        str, _option(_CORRECT, "fr or en. With auto, each book shows its own.", metavar="CODE")
    ] = AUTO,
    decisions: Annotated[
        list[Path] | None, _option(_CORRECT, "Decisions saved from a report.", metavar="FILE")
    ] = None,
    words: Annotated[
        list[Path] | None, _option(_CORRECT, "A list of words that are right.", metavar="FILE")
    ] = None,
    watch: Annotated[
        list[Path] | None, _option(_CORRECT, "A list of words whose edits to flag.", metavar="FILE")
    ] = None,
    threshold: Annotated[
        float | None,
        _option(_CORRECT, "Only suggest edits less sure than this.", metavar="0..1"),
    ] = None,
    keep_layout: Annotated[
        bool, _option(_CORRECT, "Keep running heads and broken words.", "--keep-layout")
    ] = False,
    modernize: Annotated[
        bool, _option(_CORRECT, "Then modernize the spelling.", "--modernize")
    ] = False,
    no_correct: Annotated[
        bool, _option(_CORRECT, "Only read, or only modernize.", "--no-correct")
    ] = False,
    encoding: Annotated[
        str | None, _option(_RUN, "The input's, if the guess is wrong.", metavar="NAME")
    ] = None,
    reader: Annotated[
        ReaderName | None,
        _option(_RUN, "Who reads page images. By default, ours reads French and English."),
    ] = None,
    jobs: Annotated[
        int, _option(_RUN, "Books at once; 0 for one per core.", "--jobs", "-j", metavar="N")
    ] = 1,
    quiet: Annotated[bool, _option(_RUN, "Show no progress or summary.", "--quiet", "-q")] = False,
    version: Annotated[
        bool,
        typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True),
    ] = False,
) -> None:
    """Correct the OCR of old French or English print, keeping its period spelling."""
    faults = {
        "choose one of --json, --diff and --write-back": as_json + diff + write_back > 1,
        "--write-back records one step at a time: correct first, then run it again with "
        "--modernize --no-correct": write_back and modernize and not no_correct,
        "--threshold must be from 0 to 1": not 0 <= (threshold or 0) <= 1,
        "--jobs must be 0 or more": jobs < 0,
        f"--encoding: {encoding!r} is not known": encoding and not known_encoding(encoding),
        "a file's name is empty": "" in (*files, out),
        "standard input is closed": STANDARD_INPUT in files and sys.stdin is None,
        "standard input can be read only once": files.count(STANDARD_INPUT) > 1,
    }
    form: Form = "json" if as_json else "diff" if diff else "source" if write_back else "text"
    messages = Messages(files, is_quiet=quiet)
    try:
        if fault := next((fault for fault, is_found in faults.items() if is_found), None):
            raise InputError(fault)
        settings = Settings(
            corrects=not no_correct,
            modernizes=modernize,
            keep_layout=keep_layout or write_back,
            threshold=threshold,
            words=read_words(words or []),
            watch=read_words(watch or []),
            decisions=read_decisions(decisions or []),
            encoding=encoding,
            language=read_language(language),
            reader=reader,
            keeps_pictures=bool(report),
        )
        output = Output(files, form, out, Saver(messages.warn, overwrite=overwrite))
        lists = [*(words or []), *(watch or []), *(decisions or [])]
        output.check(lists, log=log, report=report)
    except (InputError, WrongKind) as error:
        messages.error(str(error))
        raise typer.Exit(2) from None
    _run(files, settings, output, messages, jobs=jobs, log=log, report=report)
    raise typer.Exit(1 if messages.errors else 0)


def _run(
    files: Sequence[str],
    settings: Settings,
    output: Output,
    messages: Messages,
    *,
    jobs: int,
    log: Path | None,
    report: Path | None,
) -> None:
    books: list[Book] = []
    unused = {one[1:4]: one for one in settings.decisions if one.everywhere}
    with messages:
        for name, book in zip(files, fix_all(files, settings, jobs, messages), strict=True):
            if isinstance(book, Failure):
                messages.error(book.message)
                continue
            messages.describe(book)
            for edit, _, _ in (one for step in book.steps.values() for one in step.proposals):
                unused.pop((edit.kind, edit.before, edit.after), None)
            output.write(name, book, messages)
            if log or report or output.is_one_log:
                books.append(book)
    for one in unused.values():
        messages.warn(
            f"the decision to {one.verdict} {one.before!r} → {one.after!r} changed nothing"
        )
    if output.is_one_log:
        output.save(output.file, edit_log(books, messages.errors), messages)
    if log:
        output.save(log, edit_log(books, messages.errors), messages)
    if report and books:
        output.save(report, html_report(books, settings.decisions, messages.errors), messages)
