"""Serve the desk on loopback."""

import logging
import socket
from contextlib import suppress
from pathlib import Path
from typing import Self

from waitress.server import create_server

from rules.desk.app import MOST_REQUEST_BYTES, Desk, create_app
from rules.desk.resumption import Resumption

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8001
"""Open tabs and unsaved typing belong to a port, so it is best to come back to the same one."""


class Server:
    """It is listening once it is made, and answers once `run` is called."""

    def __init__(self, root: Path, port: int | None = None) -> None:
        self.desk, resumption = Desk(root), Resumption(root)
        app = create_app(self.desk, resumption.token)
        app.register_blueprint(resumption.routes(), url_prefix="/api")
        listener = _listener(port)
        self.address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/?token={resumption.token}"
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a page asks for much at once
        self._server = create_server(
            app,
            sockets=[listener],
            threads=8,
            max_request_body_size=2 * MOST_REQUEST_BYTES,
            inbuf_overflow=MOST_REQUEST_BYTES,  # so that no upload waits outside the edition
        )

    def run(self) -> None:
        self._server.run()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.desk.closing.close()
        self._server.close()


def _listener(port: int | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    return socket.create_server((LOOPBACK, port or 0))
