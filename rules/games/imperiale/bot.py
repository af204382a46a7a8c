"""Sensible play at Impériale. Our text gives no advice on it."""

from rules.games.imperiale import book
from rules.games.imperiale.before_scoring import RANKS
from rules.table import Card, Hand, Shortlist, View

height = RANKS.height


def narrow(view: View, shortlist: Shortlist) -> None:
    """Lead sure trumps, then long plain suits. Win with an honour, and do not lose one."""
    trump, trick = view.facts["trumps"], view.piles["trick"]
    if trick:
        _answer(view, shortlist, trump, trick)
    else:
        _lead(view, shortlist, trump)


def _answer(view: View, shortlist: Shortlist, trump: str, trick: Hand) -> None:
    last = len(trick) == view.players - 1

    def suits_its_worth(card: Card) -> bool:
        is_honour = card.suit == trump and book.is_honour(card, view.pack_size)
        return is_honour == (last and RANKS.best((*trick, card), trump) is card)

    shortlist.prefer(suits_its_worth)
    shortlist.prefer(lambda card: -height(card))


def _lead(view: View, shortlist: Shortlist, trump: str) -> None:
    hand = view.hand
    suits = [card.suit for card in hand]
    if trump in suits:
        gone = {*hand, *view.seen}
        if theirs := [card for card in view.pack if card.suit == trump and card not in gone]:
            best = max(map(height, theirs))
            shortlist.prefer(lambda card: card.suit == trump and height(card) > best)
    shortlist.prefer(lambda card: (card.suit != trump, suits.count(card.suit), height(card)))
