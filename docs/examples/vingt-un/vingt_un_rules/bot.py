"""A sensible bot."""

from rules import View
from rules.table import Shortlist
from vingt_un_rules import book


def count_of(view: View) -> int:
    drawn = view.places[book.DRAWN.of(view.seat)]
    return book.count([*view.hand, *filter(None, drawn)])


def narrow(view: View, shortlist: Shortlist) -> None:
    """Stake most on a nine or better, and least on the rest. Stand on sixteen."""
    count = count_of(view)
    if len(view.hand) == 1:
        shortlist.prefer(lambda move: move.number if count >= 9 else -move.number)
    else:
        shortlist.prefer(lambda move: move.verb == ("stand" if count >= 16 else "draw"))
