"""The outline of games, what is published, and the preview of the site."""

from flask import Blueprint

from rules.desk.asked import Changes
from rules.desk.open_edition import OpenEdition

CHANGES: Changes = {}


def routes(desk: OpenEdition) -> Blueprint:
    return Blueprint("publishing", __name__)
