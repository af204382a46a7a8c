"""Let a tab that is open carry on when the desk is started again.

The token is new at each start, since anything may listen on the port meanwhile and be sent the
old one. A tab that has been let in holds the edition's secret, in memory only, and never sends
it. With that it tells the true desk from another program, and works out the new token.
"""

import hashlib
import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path

from flask import Blueprint, abort, request

from rules.apparatus.corrections import cache_folder

_SECRET_LENGTH = 64


class Resumption:
    """static/token.js is the tab's side of it."""

    def __init__(self, root: Path) -> None:
        self._secret, self._salt = _secret_of(root), secrets.token_hex(16)
        self.token = self._signed("token", self._salt)

    def routes(self) -> Blueprint:
        routes = Blueprint("resumption", __name__)

        @routes.get("/secret")
        def secret() -> dict[str, str]:
            return {"secret": self._secret}

        @routes.post("/resume")
        def resume() -> dict[str, str]:
            """The host is signed, so that no answer can be passed on from another port."""
            nonce, given = request.args.get("nonce", ""), request.args.get("proof", "")
            expected = self._signed("tab", request.host, nonce)
            if not secrets.compare_digest(given.encode(), expected.encode()):
                abort(403, "Open the address that `rulebook edit` printed, with its token.")
            proof = self._signed("desk", request.host, nonce, self._salt)
            return {"salt": self._salt, "proof": proof}

        return routes

    def _signed(self, *words: str) -> str:
        return hmac.new(self._secret.encode(), " ".join(words).encode(), "sha256").hexdigest()


def _secret_of(root: Path) -> str:
    """It is kept in the user's cache, since an edition's folder is copied and handed on.

    If it cannot be kept from other users, it lasts only as long as this desk.
    """
    name = hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:32]
    path = cache_folder().with_name("desks") / name
    with suppress(OSError, ValueError), path.open(encoding="ascii") as file:
        if _is_private(os.fstat(file.fileno())) and len(kept := file.read()) == _SECRET_LENGTH:
            return kept
    secret = secrets.token_hex(_SECRET_LENGTH // 2)
    with suppress(OSError):
        path.parent.mkdir(0o700, parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "w") as new:
            new.write(secret)
    return secret


def _is_private(status: os.stat_result) -> bool:
    """Windows has no such modes, and keeps each user's cache private."""
    return os.name == "nt" or (status.st_uid == os.getuid() and not status.st_mode & 0o077)
