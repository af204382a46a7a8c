"""Serve a folder on loopback."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from pathlib import Path
from typing import Any, BinaryIO

LOOPBACK = "127.0.0.1"
_BUILD = "/.build"
_RELOAD = """<script>
setInterval(async () => {
  const build = await fetch("%s").then((answer) => answer.text(), () => "");
  if (build && build !== "%s") location.reload();
}, 1000);
</script>"""


class _Handler(SimpleHTTPRequestHandler):
    # Browsers refuse a module or WebAssembly of another type, and systems' tables differ.
    extensions_map = {  # noqa: RUF012
        ".js": "text/javascript",
        ".mjs": "text/javascript",
        ".wasm": "application/wasm",
        ".woff2": "font/woff2",
    }

    def __init__(self, *arguments: Any, build: Callable[[], str] | None, directory: str) -> None:
        self._build = build
        super().__init__(*arguments, directory=directory)

    def send_head(self) -> BytesIO | BinaryIO | None:
        if self._build and self.path == _BUILD:
            return self._answer(self._build().encode(), "text/plain")
        asked = Path(self.translate_path(self.path))
        if "\0" in str(asked) or _is_private(asked, Path(self.directory)):
            self.send_error(HTTPStatus.NOT_FOUND)
            return None
        page = asked / "index.html" if self.path.partition("?")[0].endswith("/") else asked
        if self._build and page.suffix == ".html":
            script = (_RELOAD % (_BUILD, self._build())).encode()
            with suppress(OSError):
                return self._answer(page.read_bytes() + script, "text/html")
        return super().send_head()

    def send_error(self, code: int, message: str | None = None, explain: str | None = None) -> None:
        """A wrong address gets the site's own page for it, as a static host would give."""
        page = Path(self.directory, "404.html")
        if code != HTTPStatus.NOT_FOUND or not page.is_file():
            return super().send_error(code, message, explain)
        # The first base counts, so its links lead here and not to the published site.
        content = page.read_bytes().replace(b"<head>", b'<head><base href="/">', 1)
        body = self._answer(content, "text/html", HTTPStatus.NOT_FOUND)
        return None if self.command == "HEAD" else self.copyfile(body, self.wfile)

    def _answer(self, content: bytes, kind: str, status: HTTPStatus = HTTPStatus.OK) -> BytesIO:
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return BytesIO(content)

    def list_directory(self, path: object) -> None:
        self.send_error(HTTPStatus.NOT_FOUND)  # as a static host would

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")  # the site may be rebuilt while it is served
        super().end_headers()

    def log_message(self, format: str, *args: Any) -> None:
        """Say nothing of each request."""


def _is_private(path: Path, site: Path) -> bool:
    """Hidden files, such as .git, and backups are no part of the site, under any of their names."""
    real, real_site = Path(os.path.realpath(path)), site.resolve()
    names = path.relative_to(site).parts
    names += real.relative_to(real_site).parts if real.is_relative_to(real_site) else ()
    return any(name.startswith(".") or name.endswith("~") for name in names)


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a table asks for all its cards at once

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a reader may leave in mid-page
            super().handle_error(request, client_address)


def server_for(
    folder: Path, port: int = 0, build: Callable[[], str] | None = None
) -> ThreadingHTTPServer:
    """A server that is listening, and answers once `serve_forever` is called.

    If `build` is given, a page reloads whenever the name that it returns has changed.
    """
    return _Server((LOOPBACK, port), partial(_Handler, build=build, directory=str(folder)))
