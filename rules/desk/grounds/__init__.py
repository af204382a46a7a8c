"""Witnesses, conjectures, readings and the book's examples."""

from flask import Blueprint

from rules.desk.asked import Changes
from rules.desk.open_edition import OpenEdition

CHANGES: Changes = {}


def routes(desk: OpenEdition) -> Blueprint:
    return Blueprint("grounds", __name__)
