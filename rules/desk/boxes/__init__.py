"""What an editor marks by drawing a box on the page."""

from typing import Any

from flask import Blueprint, Response, abort, request, send_file

from rules.desk.asked import Asked, Changes
from rules.desk.boxes import figures, missed_lines, tables
from rules.desk.boxes.drawn import drawn_box
from rules.desk.open_edition import OpenEdition
from rules.desk.own_files import is_own_file
from rules.edition.figures import figure_name

CHANGES: Changes = {
    "missed-words": lambda desk, _code, asked: missed_lines.put_words(
        desk,
        asked["clause"],
        asked["was"],
        range(asked.get("word", int), asked.get("end", int)),
        asked["value"],
    ),
    "box-figure": lambda desk, code, asked: figures.mark_figure(
        desk, code, drawn_box(desk, asked), asked["clause"], replaces=asked.flag("replaces")
    ),
    "remove-figure": lambda desk, _code, asked: figures.remove_figure(
        desk, asked["clause"], asked["figure"]
    ),
    "box-table": lambda desk, code, asked: tables.mark_table(desk, code, drawn_box(desk, asked)),
}


def routes(desk: OpenEdition) -> Blueprint:
    blueprint = Blueprint("boxes", __name__)

    @blueprint.post("/box-places")
    def places() -> dict[str, Any]:
        with desk.current() as workspace:
            drawn = drawn_box(workspace, Asked(request.get_json()))
        return {
            "words": missed_lines.places_for_words(drawn),
            "figure": figures.places_for_figure(drawn),
        }

    @blueprint.post("/box-reading")
    def reading() -> dict[str, Any]:
        with desk.current() as workspace:
            drawn = drawn_box(workspace, Asked(request.get_json()))
        return {"text": missed_lines.read(drawn)}

    @blueprint.get("/figure")
    def figure() -> Response:
        with desk.current() as workspace:
            shown = workspace.clause(request.args["clause"]).figures
            file = next((x.file for x in shown if figure_name(x) == request.args["name"]), None)
            if not file or not is_own_file(workspace, file):
                abort(404)
            return send_file(file)

    return blueprint
