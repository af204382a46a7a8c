"""`rulebook build` and `serve`."""

import subprocess
import sys
from contextlib import nullcontext, suppress
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Annotated
from uuid import uuid4

import typer

from ocr_fix.saving import Saver
from rules.cli.common import EditionOption, OverwriteOption, Refusal, opened_edition, writer_for
from rules.cli.streams import tell
from rules.editing.confirmation import check_and_record
from rules.edition import Edition, EditionError, links_of
from rules.edition.faults import shown
from rules.edition.load import PACKAGE
from rules.edition.plurals import counted
from rules.site.builder import site_folder

if TYPE_CHECKING:
    from rules.site.content.site_data import BookFile, SiteData

MOST_CLAUSES_FOR_BOOKS = 1000
"""A longer edition's books take three times as long as the rest of a later build."""

OutOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The site's folder; site/ by default.", show_default=False),
]


def build(
    out: OutOption = None,
    folder: EditionOption = None,
    jobs: Annotated[int, typer.Option("--jobs", "-j", min=1, help="Processes to use.")] = 1,
    cache: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Keep the last build here, and not in the usual cache."),
    ] = None,
    books: Annotated[
        bool | None,
        typer.Option(
            help="Offer the PDF, the EPUB and each game's booklet. By default they are offered "
            f"if the site has no more than {MOST_CLAUSES_FOR_BOOKS:,} clauses.",
            show_default=False,
        ),
    ] = None,
    preview: Annotated[bool, typer.Option("--preview", help="Make no downloads.")] = False,
    overwrite: OverwriteOption = False,
) -> None:
    """Correct the scans, check the edition, run its examples and write its site."""
    if books and preview:
        raise Refusal("a preview has no downloads: give --books or --preview, and not both")
    edition, saver = opened_edition(folder), Saver(tell, overwrite=overwrite)
    out = out or _usual_folder(edition)
    _build(edition, out, saver, jobs=jobs, cache=cache, books=books, preview=preview)


def serve(
    out: OutOption = None,
    folder: EditionOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Serve the site to this machine alone, and build it again whenever a file changes."""
    from rules.site.builder.server import LOOPBACK, server_for
    from rules.site.builder.sphinx_run import fingerprint
    from rules.site.builder.watching import Watcher
    from rules.site.content.site_data import SiteData

    edition = opened_edition(folder)
    out = out or _usual_folder(edition)
    watcher, last_build = Watcher(edition), uuid4().hex
    try:
        server = server_for(out.absolute(), port, lambda: last_build)
    except OSError as error:
        raise Refusal(
            f"cannot use port {port}: {error.strerror}. Give another with --port"
        ) from None
    with server, suppress(KeyboardInterrupt):
        if site_folder.fingerprint_of(out) != fingerprint(SiteData(edition)):
            _build(edition, out, Saver(tell))
        address = f"http://{LOOPBACK}:{server.server_port}/"
        print(f"Serving {shown(out)} at {address} (Ctrl-C stops it).", flush=True)
        Thread(target=server.serve_forever, daemon=True).start()
        # In a process of its own, since the edition's modules must be imported afresh.
        command = [sys.executable, "-P", "-m", "rules", "build", "--preview"]
        command += [f"--edition={edition.root}", f"--out={out}"]
        try:
            while True:
                watcher.wait()
                print("A file has changed.", flush=True)
                if subprocess.run(command).returncode == 0:
                    last_build = uuid4().hex
        finally:
            server.shutdown()


def _usual_folder(edition: Edition) -> Path:
    """Beside the corpus, unless that is inside an installed package."""
    return Path("site") if edition.root.is_relative_to(PACKAGE) else edition.root / "site"


def _build(
    edition: Edition,
    out: Path,
    saver: Saver,
    *,
    jobs: int = 1,
    cache: Path | None = None,
    books: bool | None = None,
    preview: bool = False,
) -> None:
    from rules.site.browser.assets import pyodide_notice  # late, since Sphinx is slow to import
    from rules.site.browser.bundle import left_out
    from rules.site.builder.build_cache import remembering_in, usual_cache
    from rules.site.builder.sphinx_run import BuildFailed, build_site
    from rules.site.content.site_data import SiteData

    site_folder.refuse_unless_free(out, edition, overwrite=saver.overwrite)
    site_data = SiteData(edition)
    site_data.is_preview = preview
    site_data.fingerprint  # noqa: B018 (now, while the modules are still as they were imported)
    writer = writer_for(edition.root, "build")
    faults = check_and_record(edition, writer) or site_data.faults_in_play()
    if faults:
        _fail("\n".join(map(str, faults)), f"The edition has {counted(len(faults), 'fault')}")
    functions = counted(len(links_of(edition).rules), "rule function")
    print(f"Checked {counted(len(edition.clauses), 'clause')} and {functions}.", flush=True)
    with nullcontext(cache) if cache else usual_cache(edition, out) as kept, remembering_in(kept):
        _count_corrections(site_data)
        if books is not False and not preview:
            site_data.books = _books(site_data, kept, were_asked_for=bool(books))
        try:
            pages = build_site(site_data, out, cache=kept, jobs=jobs, saver=saver)
        except BuildFailed as error:
            _fail(str(error), "Warnings are errors")
    if private := left_out(site_data):
        print("Not published, since neither imported nor listed under `data` in edition.toml:")
        print(*(f"  {shown(path)}" for path in private), sep="\n")
    if notice := pyodide_notice(out):
        print(notice)
    print(f"Wrote {counted(pages, 'page')} to {shown(out / 'index.html')}.")


def _count_corrections(site_data: "SiteData") -> None:
    for source in site_data.edition.sources.values():
        credits = [fix.by for clause in source.clauses for fix in site_data.corrections(clause)]
        print(
            f"Corrected {source.id}: {credits.count('pipeline'):,} by the corrector, "
            f"{credits.count('editor'):,} by the editor.",
            flush=True,
        )


def _books(site_data: "SiteData", cache: Path | None, *, were_asked_for: bool) -> "list[BookFile]":
    """Unless they were asked for, a site does without them sooner than wait long or fail."""
    if not were_asked_for and len(site_data.edition.clauses) > MOST_CLAUSES_FOR_BOOKS:
        print("So long an edition's PDF and EPUB are slow to make. Add --books to offer them.")
        return []
    from rules.site.book.downloads import books_of

    try:
        return books_of(site_data, cache, tell) if site_data.edition.clauses else []
    except EditionError as error:
        if were_asked_for:
            raise
        tell(f"warning: the site offers no PDF or EPUB, since {error}")
        return []


def _fail(details: str, cause: str) -> None:
    print(f"{details}\n{cause}, so the site was not written.", file=sys.stderr)
    raise typer.Exit(1)
