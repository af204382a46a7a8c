"""Let in only the editor's own browser."""

import secrets

from flask import Flask, Response, abort, request

_LOOPBACK_NAMES = ("127.0.0.1", "localhost")
# The package's own scripts, styles and fonts, and a route that asks for a proof of its own.
_WITHOUT_TOKEN = ("asset", "resumption.resume")
# The hash of the import map in static/index.html, since a browser takes one only inline.
_IMPORT_MAP = "sha256-uglcKdjcxkZRZbGVThHM+KQGvrwfjywHRMmfMNuFLGI="
_HEADERS = {
    # Images may come from a library's IIIF server, and the site's preview from another port.
    "Content-Security-Policy": "default-src 'self'; img-src 'self' https: http:; "
    f"script-src 'self' '{_IMPORT_MAP}'; "
    "frame-src http://127.0.0.1:* http://localhost:*; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def guard(app: Flask, token: str) -> None:
    """The token is no cookie, since a browser sends those to every port of this machine."""

    @app.before_request
    def admit() -> None:
        host, port = request.headers.get("Host", ""), request.environ["SERVER_PORT"]
        if host not in (f"{name}:{port}".removesuffix(":80") for name in _LOOPBACK_NAMES):
            abort(403, "The desk answers only at the address that `rulebook edit` printed.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, "The desk takes no requests from other sites.")
        given = request.headers.get("X-Desk-Token") or request.args.get("token", "")
        is_public = request.endpoint in _WITHOUT_TOKEN
        if not is_public and not secrets.compare_digest(given.encode(), token.encode()):
            abort(403, "Open the address that `rulebook edit` printed, with its token.")

    @app.after_request
    def restrict(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
