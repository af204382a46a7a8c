"""Sensible play at Impériale. Our text gives no advice on it."""

from rules.games.imperiale import book
from rules.games.imperiale.before_scoring import RANKS
from rules.table import Card, Shortlist, View

height = RANKS.height


def narrow(view: View, shortlist: Shortlist) -> None:
    """Lead sure trumps, then long plain suits. Win with an honour, and do not lose one."""
    trump, trick = view.facts["trumps"], view.piles["trick"]

    def is_honour(card: Card) -> bool:
        return card.suit == trump and book.is_honour(card, view.pack_size)

    def wins(card: Card) -> bool:
        return RANKS.best((*trick, card), trump) is card

    if trick:
        last = len(trick) == view.players - 1
        shortlist.prefer(lambda card: is_honour(card) == (last and wins(card)))
        shortlist.prefer(lambda card: -height(card))
        return

    theirs = [*view.unseen, *(c for shown in view.shown for c in shown if c not in view.hand)]
    best_trump = max((height(card) for card in theirs if card.suit == trump), default=0)
    if best_trump:
        shortlist.prefer(lambda card: card.suit == trump and height(card) > best_trump)
    shortlist.prefer(lambda card: card.suit != trump)
    shortlist.prefer(lambda card: sum(other.suit == card.suit for other in view.hand))
    shortlist.prefer(height)
