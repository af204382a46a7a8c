"""What the table shows and teaches."""

from patience_rules import book
from rules import Look, View
from rules.table import Line


class PatienceLook(Look):
    emblem = "9S 8H 7C 6D"

    def aim(self, view: View) -> Line:
        return book.builds_on, "Build all eight foundations in suit, from the ace to the king."

    def prompt(self, view: View) -> str:
        return "Move from the waste or a column, or turn the stock."

    def table_facts(self, view: View) -> list[str]:
        return ["last pass" if view.facts["renewed"] else "first pass of two"]
