"""What the table shows and teaches."""

from dominoes_rules import book
from rules import Look, View
from rules.table import Line


class DominoesLook(Look):
    emblem = "6-6 6-3 3-1"

    def aim(self, view: View) -> Line:
        return book.for_domino, "Play all your bones first, to score the pips that are left."

    def prompt(self, view: View) -> str:
        if not view.places["line"]:
            return "Begin the line with any bone."
        if view.legal_moves[0].verb == "draw":
            return "No bone of yours matches, so draw one."
        return "Add a bone that matches either end."

    def table_facts(self, view: View) -> list[str]:
        return [f"{view.agreements['target']} points win"]
