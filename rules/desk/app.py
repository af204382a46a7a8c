"""The desk's routes."""

import hashlib
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request, send_file, send_from_directory
from werkzeug.exceptions import HTTPException

from ocr_fix import review
from rules import style
from rules.desk import details, progress
from rules.desk.access import guard
from rules.desk.actions import change_for
from rules.desk.asked import Asked
from rules.desk.clauses import like_cases
from rules.desk.errors import Conflict, Question, Refused
from rules.desk.open_edition import OpenEdition
from rules.desk.own_files import is_own_file
from rules.desk.pages import Json, Leaves, found_place, page_view
from rules.desk.parts import ROUTES
from rules.edition import EditionError

MOST_REQUEST_BYTES = 4 * 2**20
LEAST_DOUBT = 0.1
_CONTEXT = 45
_ASSETS = {
    "desk": Path(__file__).with_name("static"),
    "proof": Path(review.__file__).parent,
    "style": style.FOLDER,
}
# Systems' own tables of types differ, and a browser refuses a module of the wrong one.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".woff2": "font/woff2"}
_TYPES |= {".svg": "image/svg+xml"}


class Desk(OpenEdition):
    """Each public method answers the route of its name."""

    def page(self) -> Json:
        """That of a `clause`, or the `number`th of a `source`, or else where work is to do."""
        with self.current() as desk:
            name, source = request.args.get("clause"), request.args.get("source", "")
            number = request.args.get("number", type=int)
            if source and source not in desk.sources:
                self._refuse_if_unreadable()
            if number is not None:
                name = f"page/{source}/{max(number, 1)}"
            elif name and not desk.has_clause(name) and source in desk.sources:
                # It was joined or renamed, so the reader stays at the same spot in the text.
                at = request.args.get("at", 0, int)
                name = next((c.id for c in desk.sources[source].clauses if c.end > at), None)
            return self._view(name, source)

    def change(self) -> Json:
        asked = Asked(request.get_json())
        tab, action = asked.get("tab", str, ""), asked["action"]
        here = asked.get("place", str, "") or asked.get("clause", str, "")
        with self.changing() as desk:
            if here and not found_place(desk, here):
                self._refuse_if_unreadable()
            if action == "undo":
                change = desk.undo(tab, confirmed=asked.flag("confirmed"))
            elif action == "redo":
                change = desk.redo()
            else:
                desk.commit(change := change_for(desk, self.inspector, asked), tab)
            if action in ("read", "teach", "define", "undo", "redo"):
                self.corrector.lessons += 1
            places = (change.origin if action == "undo" else "", change.clause, here)
            name = next((place for place in places if found_place(desk, place)), None)
            if action not in ("undo", "redo"):
                change.origin = here
            warning = "" if action == "undo" else change.warning
            return self._view(name) | {"did": change.label, "warning": warning}

    def state(self) -> Json:
        with self.current():
            return self._state(request.args.get("source", "")) | {"code": self.inspector.version()}

    def seek(self) -> Json:
        """The next clause, after `clause`, that has some `words`, or else a doubt."""
        name, words = request.args["clause"], request.args.get("words")
        with self.current() as desk:
            if words:
                return {"clause": progress.next_with_words(desk, name, words)}
            back = "backwards" in request.args
            found = progress.next_with_doubt(desk, name, self.advisers, _least(), backwards=back)
            return {"clause": found}

    def alike(self) -> Json:
        with self.current() as desk:
            cases = like_cases(desk.locate(request.args["clause"])[0], request.args["word"])
            places = [
                {
                    "clause": clause.id,
                    "at": found.start(),
                    "read": not clause.draft,
                    "left": clause.text[max(found.start() - _CONTEXT, 0) : found.start()],
                    "right": clause.text[found.end() : found.end() + _CONTEXT],
                }
                for clause, found in cases
            ]
            return {"places": places}

    def standing(self) -> Json:
        with self.current() as desk:
            return progress.standing(desk)

    def records(self) -> Json:
        with self.current() as desk:
            return {"records": details.listed(desk, request.args["table"])}

    def check(self) -> Json:
        with self.current():
            pass  # the edition's code may be slow, and editing goes on meanwhile
        return self.inspector.report()

    def confirm(self) -> Json:
        with self.current() as desk:
            name = desk.clause(Asked(request.get_json())["clause"]).id
            return self.inspector.report(confirming=name)

    def image(self) -> Response:
        with self.current() as desk:
            source = desk.sources.get(request.args["source"]) or abort(404)
            facsimile, number = Leaves(source).facsimile, request.args.get("number", 0, int)
            if not facsimile or not 1 <= number <= len(facsimile):
                abort(404)
            path = facsimile.page(number).image
            if not path or not is_own_file(desk, path):
                abort(404)
            return send_file(path)

    def _refuse_if_unreadable(self) -> None:
        """What seems to be gone may be in a broken file, so the editor must not be moved on."""
        if self.workspace.unreadable:
            raise Conflict(f"Mend this first: {self.workspace.unreadable[0]}")

    def _view(self, place: str | None, source: str = "") -> Json:
        """Its `clause` is the place at which the editor stands, which may be a page's address."""
        desk = self.workspace
        place = found_place(desk, place or "")
        place = place or progress.first_clause(desk, source) or progress.first_clause(desk)
        page = page_view(desk, place, self.advisers, _least()) if place else None
        return self._state(page["source"] if page else "") | {"clause": place, "page": page}

    def _state(self, name: str) -> Json:
        desk, settings = self.workspace, self.workspace.settings.values
        source = desk.sources.get(name)
        return {
            "revision": desk.revision,
            "edition": hashlib.sha256(bytes(desk.root)).hexdigest()[:16],
            "title": str(settings.get("title", "")),
            "language": source.language if source else "",
            "translates": any(c.needs_translation or c.translation for c in source.clauses)
            if source
            else False,
            "sources": [{"id": one.id, "title": one.title} for one in desk.sources.values()],
            "unreadable": desk.unreadable,
            "corrector": self.corrector.keep_up(source) if source else "",
            "clauses": len(source.clauses) if source else 0,
            "unread": sum([clause.draft for clause in source.clauses]) if source else 0,
        }


def _least() -> float:
    return request.args.get("least", LEAST_DOUBT, float)


def create_app(desk: Desk, token: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MOST_REQUEST_BYTES
    guard(app, token)
    reading = (desk.page, desk.state, desk.seek, desk.alike, desk.standing, desk.records)
    for route in (*reading, desk.check, desk.image):
        app.get(f"/api/{route.__name__}")(route)
    for route in (desk.change, desk.confirm):
        app.post(f"/api/{route.__name__}")(route)
    for routes in ROUTES:
        app.register_blueprint(routes(desk), url_prefix="/api")

    @app.get("/")
    def index() -> Response:
        return send_from_directory(_ASSETS["desk"], "index.html")

    @app.get("/static/<folder>/<path:name>")
    def asset(folder: str, name: str) -> Response:
        if folder not in _ASSETS or Path(name).suffix not in _TYPES:
            abort(404)
        return send_from_directory(_ASSETS[folder], name, mimetype=_TYPES[Path(name).suffix])

    @app.errorhandler(Refused)
    @app.errorhandler(EditionError)
    @app.errorhandler(OSError)
    def refused(error: Exception) -> tuple[dict[str, Any], int]:
        if isinstance(error, Conflict):
            return {"error": str(error), "conflict": True, "theirs": error.theirs}, 409
        return {"error": str(error), "question": isinstance(error, Question)}, 422

    @app.errorhandler(HTTPException)
    def failed(error: HTTPException) -> tuple[dict[str, Any], int]:
        return {"error": error.description}, error.code or 500

    return app
