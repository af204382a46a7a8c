"""Take in files that are dropped on the desk."""

from flask import Blueprint

from rules.desk.asked import Changes
from rules.desk.open_edition import OpenEdition

CHANGES: Changes = {}


def routes(desk: OpenEdition) -> Blueprint:
    return Blueprint("intake", __name__)
