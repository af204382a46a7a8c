"""`rulebook edit`."""

import signal
import webbrowser
from contextlib import suppress
from typing import Annotated

import typer

from rules.cli.common import EditionOption, Refusal, opened_edition, own_root


def edit(
    folder: EditionOption = None,
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="8001 if it is free; 0 takes any.", show_default=False),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
) -> None:
    """Import, proofread, cut and annotate the edition in a browser."""
    root = own_root(folder)

    from rules.desk.server import Server  # late, since no other command needs Flask

    try:
        server = Server(root, port)
    except OSError as error:
        raise Refusal(
            f"cannot use port {port}: {error.strerror}. Give another with --port"
        ) from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the corrector stops too
    with server, suppress(KeyboardInterrupt):
        print(server.address, flush=True)
        title = opened_edition(root).title
        print(f"The desk of {title!r} is at that address (Ctrl-C stops it).", flush=True)
        if not no_browser:
            webbrowser.open(server.address)
        server.run()
