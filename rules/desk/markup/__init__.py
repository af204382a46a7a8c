"""Tables, notes, emphasis and unclear words, and other printings' false variants."""

from typing import Any

from flask import Blueprint, request

from rules.desk.asked import Asked, Changes
from rules.desk.clauses import seen
from rules.desk.errors import Refused
from rules.desk.markup import false_variants, insets, note_calls, shown, styles, tables
from rules.desk.open_edition import OpenEdition
from rules.desk.workspace import Workspace
from rules.edition import Clause


def _clause(desk: Workspace, asked: Asked) -> Clause:
    return seen(desk, asked["clause"], asked["was"])


def _words(asked: Asked) -> range:
    return range(asked.get("word", int), asked.get("end", int))


def _rows(asked: Asked) -> list[list[str]]:
    rows = asked.get("rows", list)
    if not all(isinstance(row, list) and all(type(cell) is str for cell in row) for row in rows):
        raise Refused("The request needs 'rows', each a list of texts.")
    return rows


CHANGES: Changes = {
    "table": lambda desk, _, asked: tables.set_cells(
        desk, asked["clause"], asked["was"], _rows(asked)
    ),
    "style": lambda desk, _, asked: styles.toggle(
        desk, _clause(desk, asked), _words(asked), asked["value"]
    ),
    "tie-note": lambda desk, _, asked: note_calls.tie(
        desk, _clause(desk, asked), _words(asked), asked["note"], asked["sign"], asked["stray"]
    ),
    "untie-note": lambda desk, _, asked: note_calls.untie(desk, desk.clause(asked["note"])),
    "set-apart": lambda desk, _, asked: insets.set_apart(desk, _clause(desk, asked), _words(asked)),
    "add-to-note": lambda desk, code, asked: insets.add_to_note(
        desk, code, _clause(desk, asked), _words(asked), confirmed=asked.flag("confirmed")
    ),
    "give-back": lambda desk, code, asked: insets.give_back(
        desk, code, _clause(desk, asked), _words(asked), confirmed=asked.flag("confirmed")
    ),
    "mend-printing": lambda desk, _, asked: false_variants.mend(
        desk, asked["siglum"], asked.get("start", int), asked["was"], asked["value"]
    ),
}


def routes(desk: OpenEdition) -> Blueprint:
    blueprint = Blueprint("markup", __name__)

    @blueprint.get("/markup")
    def markup() -> dict[str, Any]:
        """That of the clauses from the `first` to the `last`."""
        with desk.current() as workspace:
            source, first = workspace.locate(request.args["first"])
            clauses = source.clauses[first : workspace.locate(request.args["last"])[1] + 1]
            return {clause.id: shown.markup_of(source, clause) for clause in clauses}

    @blueprint.get("/cells")
    def cells() -> dict[str, Any]:
        with desk.current() as workspace:
            source, index = workspace.locate(request.args["clause"])
            clause = source.clauses[index]
            return {"rows": tables.cells_of(source, clause), "was": clause.text}

    @blueprint.get("/notes-near")
    def notes_near() -> dict[str, Any]:
        with desk.current() as workspace:
            return {"notes": shown.notes_near(*workspace.locate(request.args["clause"]))}

    return blueprint
