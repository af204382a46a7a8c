"""A source's pages as a list, and their numbers."""

from flask import Blueprint

from rules.desk.asked import Changes
from rules.desk.open_edition import OpenEdition

CHANGES: Changes = {}


def routes(desk: OpenEdition) -> Blueprint:
    return Blueprint("page_list", __name__)
