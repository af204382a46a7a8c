"""A sensible bot, which looks no further than its own next score."""

from cribbage_rules import book
from rules import View
from rules.table import Action, Card, Shortlist, pips, total_pips, without


def narrow(view: View, shortlist: Shortlist) -> None:
    def kept(move: Action) -> int:
        """The hand with every starter that may come, and the crib's share, for or against."""
        hand, sign = without(view.hand, move.cards), 1 if view.seat == view.dealer else -1
        starters = {one.rank: one for one in view.unseen}.values()
        return sum(
            book.total(book.count(hand, one)) + sign * book.total(book.count(move.cards, one))
            for one in starters
        )

    def pegs(card: Card) -> tuple[int, bool, int]:
        """Score; then leave no count that a ten makes 15 or 31; then be rid of high cards."""
        series = (*view.piles["count"], card)
        return book.total(book.pegged(series)), total_pips(series) not in (5, 21), pips(card)

    verb = view.legal_moves[0].verb
    if verb == "discard":
        shortlist.prefer(kept)
    elif verb == "count":
        shortlist.prefer(lambda move: move.number)
    elif not verb:
        shortlist.prefer(pegs)
