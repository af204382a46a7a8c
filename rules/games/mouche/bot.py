"""Sensible play at Mouche. Our texts give no advice on it."""

from rules.games.mouche.book import RANKS
from rules.table import (
    ACE,
    FOLD,
    JACK,
    KEEP,
    KING,
    QUEEN,
    Action,
    Card,
    Move,
    Shortlist,
    View,
    by_index,
)

height = RANKS.height

# Rough chances that a card takes a trick.
_TRUMPS = {KING: 1.0, QUEEN: 0.85, JACK: 0.7, ACE: 0.6}
_LOW_TRUMP = 0.45
_PLAIN = {KING: 0.45, QUEEN: 0.2}
_DRAWN = 0.18


def narrow(view: View, shortlist: Shortlist, top: Card | None = None) -> None:
    """Keep trumps and high cards, drop out with too few, lead the best and answer cheaply.

    `top` is the best trump, in a game that has one.
    """
    trump, phase = view.facts["trumps"], view.facts["phase"]

    def power(card: Card) -> tuple[bool, bool, int]:
        return card is top, card.suit == trump, height(card)

    def cheapness(card: Card) -> tuple[bool, bool, int, int]:
        return card is not top, card.suit != trump, -height(card), -card.index

    if phase == "trumps":
        shortlist.prefer(lambda move: sum(height(c) for c in view.hand if c.suit == move.suit))
    elif phase == "exchanges":
        shortlist.settle_on(_exchange(view, trump, top))
    elif trick := view.piles["trick"]:
        shortlist.prefer(lambda card: RANKS.best((*trick, card), trump, top) is card)
        shortlist.prefer(cheapness)
    else:
        shortlist.prefer(power)


def _exchange(view: View, trump: str, top: Card | None) -> Move:
    def chance(card: Card) -> float:
        if card is top:
            return 1.0
        return (
            _TRUMPS.get(card.rank, _LOW_TRUMP) if card.suit == trump else _PLAIN.get(card.rank, 0)
        )

    hand = view.hand
    suits, chances = [card.suit for card in hand], {card: chance(card) for card in hand}
    suit = max(suits, key=suits.count)
    if suits.count(suit) == 5:
        return KEEP
    weak = sorted([card for card in hand if not chances[card]], key=height)
    if suits.count(suit) == 4 and all(card in weak for card in hand if card.suit != suit):
        weak = [card for card in hand if card.suit != suit]
    weak = weak[: view.stock_size]
    hope = sum(chances.values()) + _DRAWN * len(weak)
    if hope < 0.55 + 0.15 * sum(view.facts["still in"]):
        return FOLD
    return Action("exchange", tuple(sorted(weak, key=by_index))) if weak else KEEP
