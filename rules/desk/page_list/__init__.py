"""A source's pages as a list, and their numbers."""

from typing import Any

from flask import Blueprint, abort, request
from werkzeug import Response

from rules.desk.asked import Asked, Changes
from rules.desk.inspection import Inspector
from rules.desk.open_edition import OpenEdition
from rules.desk.page_list import listing, numbering
from rules.desk.page_list.thumbnails import thumbnail_of
from rules.desk.workspace import Change, Workspace
from rules.edition.facsimile import open_facsimile


def _number_pages(desk: Workspace, _code: Inspector, asked: Asked) -> Change:
    first = asked.get("first", int)
    return numbering.number_pages(
        desk,
        asked["source"],
        range(first, asked.get("last", int, first) + 1),
        was=asked["was"],
        value=asked["value"],
        printed=asked.get("printed", str, "none"),
        left_out=asked.get("leftOut", str, ""),
    )


def _number_clauses(desk: Workspace, _code: Inspector, asked: Asked) -> Change:
    name, is_printed = asked["clause"], asked.flag("printed")
    return numbering.number_clauses(desk, name, asked["was"], asked["value"], printed=is_printed)


CHANGES: Changes = {"number-pages": _number_pages, "number-clauses": _number_clauses}


def routes(desk: OpenEdition) -> Blueprint:
    blueprint = Blueprint("page_list", __name__)

    @blueprint.get("/page-list")
    def page_list() -> dict[str, Any]:
        with desk.current() as workspace:
            source = listing.source_called(workspace, request.args["source"])
        return listing.listed(source)

    @blueprint.get("/thumbnail")
    def thumbnail() -> Response:
        with desk.current() as workspace:
            source = workspace.sources.get(request.args["source"]) or abort(404)
        facsimile, number = open_facsimile(source), request.args.get("number", 0, int)
        if not facsimile or not 1 <= number <= len(facsimile):
            abort(404)
        return thumbnail_of(facsimile.page(number), workspace.root)

    return blueprint
