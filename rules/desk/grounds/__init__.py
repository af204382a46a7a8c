"""Witnesses, conjectures, readings and the book's examples."""

from typing import Any

from flask import Blueprint, request

from rules.desk import details
from rules.desk.asked import Changes
from rules.desk.grounds import changes, choices, names
from rules.desk.grounds.records import Records
from rules.desk.open_edition import OpenEdition

CHANGES: Changes = {
    "save-record": changes.save,
    "remove-record": changes.remove,
    "add-work": changes.add_work,
    "remove-work": lambda desk, _code, asked: details.remove_work(desk, asked["work"]),
}


def routes(desk: OpenEdition) -> Blueprint:
    blueprint = Blueprint("grounds", __name__)

    @blueprint.get("/grounds")
    def listing() -> dict[str, Any]:
        with desk.current() as workspace:
            return choices.listing(Records(workspace))

    @blueprint.get("/grounds/choices")
    def lists() -> dict[str, Any]:
        with desk.current() as workspace:
            return choices.choices(Records(workspace))

    @blueprint.get("/grounds/name")
    def name() -> dict[str, str]:
        return {"name": names.proposed(request.args.get("words", ""))}

    return blueprint
