"""Show the site's pages from a port of their own, where their scripts cannot reach the desk."""

import secrets
from pathlib import Path
from threading import Thread

from flask import Flask, Response, send_from_directory
from werkzeug.exceptions import NotFound
from werkzeug.serving import WSGIRequestHandler, make_server

_LOOPBACK = "127.0.0.1"
# Systems' own tables of types differ, and a browser refuses a module of the wrong one.
_TYPES = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}
_HEADERS = {
    "Referrer-Policy": "no-referrer",  # or a library's server of images would learn the address
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_MISSING = """\
<!doctype html><html lang="en"><meta name="color-scheme" content="light dark">
<title>There is no such page here</title>
<p>There is no such page here. A preview has only the page of the clause in hand. To see the others,
build the site from the desk's Outline."""


class _Silent(WSGIRequestHandler):
    def log(self, *_: object) -> None:
        """Each address holds the secret."""


class SiteServer:
    """Its pages may be unpublished, so each address starts with a secret."""

    def __init__(self) -> None:
        self._folders: dict[str, Path] = {}
        app = Flask(__name__, static_folder=None)
        app.get("/<secret>/<path:name>")(self._file)
        app.errorhandler(404)(lambda _: (_MISSING, 404))
        app.after_request(_restricted)
        self._server = make_server(_LOOPBACK, 0, app, threaded=True, request_handler=_Silent)
        Thread(target=self._server.serve_forever, args=[0.1], daemon=True).start()

    def address_of(self, folder: Path) -> str:
        """Start to serve this folder."""
        known = (secret for secret, one in self._folders.items() if one == folder)
        secret = next(known, None) or secrets.token_urlsafe(24)
        self._folders = self._folders | {secret: folder}
        return f"http://{_LOOPBACK}:{self._server.port}/{secret}/"

    def close(self) -> None:
        self._server.shutdown()

    def _file(self, secret: str, name: str) -> Response:
        for known, folder in self._folders.items():
            if secrets.compare_digest(secret.encode(), known.encode()) and _is_shown(folder, name):
                return send_from_directory(folder, name, mimetype=_TYPES.get(Path(name).suffix))
        raise NotFound


def _is_shown(folder: Path, name: str) -> bool:
    """Hidden files, such as .git, are no part of a site. Nor is what a link leads to outside it."""
    if "\0" in name or any(part.startswith(".") for part in Path(name).parts):
        return False
    return (folder / name).resolve().is_relative_to(folder.resolve())


def _restricted(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
