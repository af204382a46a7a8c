"""A sensible bot."""

from patience_rules.book import FOUNDATIONS, WASTE
from rules import View
from rules.table import STOCK, Action, Shortlist


def narrow(view: View, shortlist: Shortlist) -> None:
    """Build, then dig where most cards are hidden, then use the waste, and only then the stock."""

    def hidden_under(move: Action) -> int:
        return view.places[move.places[0]].count(None)

    shortlist.prefer(lambda move: STOCK not in move.places)
    shortlist.prefer(lambda move: move.places[-1] in FOUNDATIONS.cells)
    shortlist.prefer(lambda move: WASTE not in move.places)
    shortlist.prefer(lambda move: STOCK in move.places or hidden_under(move))
