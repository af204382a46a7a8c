"""What an editor marks by drawing a box on the page."""

from flask import Blueprint

from rules.desk.asked import Changes
from rules.desk.open_edition import OpenEdition

CHANGES: Changes = {}


def routes(desk: OpenEdition) -> Blueprint:
    return Blueprint("boxes", __name__)
