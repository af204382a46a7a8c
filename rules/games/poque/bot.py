"""Sensible play at Poque."""

from rules.games.poque import book
from rules.table import ACE, FOLD, HOLD, PASS, QUEEN, Action, Card, Move, Shortlist, View

SHED_LOW_CARDS = "poque.shed-low-cards"
SHED_ACES = "poque.shed-aces"
PLAY_IN_SEQUENCE = "poque.play-in-sequence"


def narrow(view: View, shortlist: Shortlist) -> None:
    """Lead aces, then the lowest card; of equally low cards, the one with most in sequence."""
    if view.facts["phase"] == "betting":
        shortlist.settle_on(_bet(view))
        return

    def in_sequence(card: Card) -> int:
        length = 1
        while card.rank != ACE and (called := book.card_called(card)) and called in view.hand:
            card, length = called, length + 1
        return length

    shortlist.prefer(lambda card: card.rank == ACE, SHED_ACES)
    shortlist.prefer(lambda card: -book.value(card), SHED_LOW_CARDS)
    shortlist.prefer(in_sequence, PLAY_IN_SEQUENCE)


def _bet(view: View) -> Move:
    """The book gives no advice on betting. Bet by the strength of the poque, and never bluff."""
    poque = book.best_poque(view.hand, view.piles["turn-up"][0])
    price, limit = view.facts["price"], view.agreements["limit"]
    if poque is None:
        return FOLD if price else PASS
    number, _, value = book.strength(poque)
    if number > 2:
        offer, most = 6, limit
    elif value >= QUEEN:
        offer, most = 2, 2 * (value - 10)
    else:
        offer, most = 1, max(1, value - 8)
    offer = min(offer, limit)
    if price < offer:
        return Action("raise" if price else "poque", number=offer - price)
    return HOLD if price - view.facts["bets"][view.seat] <= most else FOLD
