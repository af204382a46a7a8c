"""Serve a folder on loopback."""

import sys
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

LOOPBACK = "127.0.0.1"


class _Handler(SimpleHTTPRequestHandler):
    # Browsers refuse a module or WebAssembly of another type, and systems' tables differ.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".woff2": "font/woff2",
    }

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # the site may be rebuilt while it is served
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing of each request."""


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a table asks for all its cards at once

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a reader may leave in mid-page
            super().handle_error(request, client_address)


def server_for(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    """A server that is listening, and answers once `serve_forever` is called."""
    return _Server((LOOPBACK, port), partial(_Handler, directory=str(folder)))
