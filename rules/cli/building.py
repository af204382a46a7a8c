"""`rulebook build` and `serve`."""

import sys
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from ocr_fix.saving import Saver
from rules.cli.common import EditionOption, OverwriteOption, Refusal, opened_edition, writer_for
from rules.cli.streams import tell
from rules.editing.confirmation import check_and_record
from rules.edition import Edition, links_of
from rules.edition.faults import shown
from rules.edition.load import PACKAGE
from rules.edition.plurals import counted
from rules.site.builder import site_folder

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
        typer.Option(metavar="DIR", help="Keep the Sphinx project here, and build incrementally."),
    ] = None,
    overwrite: OverwriteOption = False,
) -> None:
    """Correct the scans, check the edition, run its examples and write its site."""
    edition = opened_edition(folder)
    _build(edition, out or _usual_folder(edition), Saver(tell, overwrite=overwrite), jobs, cache)


def serve(
    out: OutOption = None,
    folder: EditionOption = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
) -> None:
    """Build the site if it is stale, and serve it to this machine alone."""
    from rules.site.builder.server import LOOPBACK, server_for
    from rules.site.builder.sphinx_run import fingerprint
    from rules.site.content.site_data import SiteData

    edition = opened_edition(folder)
    out = out or _usual_folder(edition)
    try:
        server = server_for(out.absolute(), port)
    except OSError as error:
        raise Refusal(
            f"cannot use port {port}: {error.strerror}. Give another with --port"
        ) from None
    with server, suppress(KeyboardInterrupt):
        if site_folder.fingerprint_of(out) != fingerprint(SiteData(edition)):
            _build(edition, out, Saver(tell))
        address = f"http://{LOOPBACK}:{server.server_port}/"
        print(f"Serving {shown(out)} at {address} (Ctrl-C stops it).", flush=True)
        server.serve_forever()


def _usual_folder(edition: Edition) -> Path:
    """Beside the corpus, unless that is inside an installed package."""
    return Path("site") if edition.root.is_relative_to(PACKAGE) else edition.root / "site"


def _build(
    edition: Edition, out: Path, saver: Saver, jobs: int = 1, cache: Path | None = None
) -> None:
    from rules.site.browser.assets import pyodide_notice  # late, since Sphinx is slow to import
    from rules.site.browser.bundle import left_out
    from rules.site.builder.sphinx_run import BuildFailed, build_site
    from rules.site.content.site_data import SiteData

    site_folder.refuse_unless_free(out, edition, overwrite=saver.overwrite)
    site_data = SiteData(edition)
    writer = writer_for(edition.root, "build")
    faults = check_and_record(edition, writer) or site_data.faults_in_play()
    if faults:
        _fail("\n".join(map(str, faults)), f"The edition has {counted(len(faults), 'fault')}")
    functions = counted(len(links_of(edition).rules), "rule function")
    print(f"Checked {counted(len(edition.clauses), 'clause')} and {functions}.", flush=True)
    for source in site_data.edition.sources.values():
        credits = [fix.by for clause in source.clauses for fix in site_data.corrections(clause)]
        print(
            f"Corrected {source.id}: {credits.count('pipeline'):,} by the corrector, "
            f"{credits.count('editor'):,} by the editor.",
            flush=True,
        )
    try:
        pages = build_site(site_data, out, cache=cache, jobs=jobs, saver=saver)
    except BuildFailed as error:
        _fail(str(error), "Warnings are errors")
    if private := left_out(site_data):
        print("Not published, since neither imported nor listed under `data` in edition.toml:")
        print(*(f"  {shown(path)}" for path in private), sep="\n")
    if notice := pyodide_notice(out):
        print(notice)
    print(f"Wrote {counted(pages, 'page')} to {shown(out / 'index.html')}.")


def _fail(details: str, cause: str) -> None:
    print(f"{details}\n{cause}, so the site was not written.", file=sys.stderr)
    raise typer.Exit(1)
