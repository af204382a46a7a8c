"""Sensible play at Mouche. Our texts give no advice on it."""

from collections import Counter

from rules.games.mouche.book import RANKS
from rules.table import Action, Card, Move, Shortlist, View
from rules.table.moves import FOLD, KEEP
from rules.table.pack import ACE, JACK, KING, QUEEN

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
    trump, trick = view.facts["trumps"], view.piles["trick"]

    def power(card: Card) -> tuple[bool, bool, int]:
        return card is top, card.suit == trump, height(card)

    if view.facts["phase"] == "trumps":
        shortlist.prefer(lambda move: sum(height(c) for c in view.hand if c.suit == move.suit))
    elif view.facts["phase"] == "exchanges":
        shortlist.settle_on(_exchange(view, trump, top))
    elif trick:
        shortlist.prefer(lambda card: RANKS.best((*trick, card), trump, top) is card)
        shortlist.settle_on(min((c for c in view.hand if c in shortlist.moves), key=power))
    else:
        shortlist.prefer(power)


def _exchange(view: View, trump: str, top: Card | None) -> Move:
    def chance(card: Card) -> float:
        if card is top:
            return 1.0
        return (
            _TRUMPS.get(card.rank, _LOW_TRUMP) if card.suit == trump else _PLAIN.get(card.rank, 0)
        )

    suit, length = Counter(card.suit for card in view.hand).most_common(1)[0]
    if length == 5:
        return KEEP
    weak = sorted((card for card in view.hand if not chance(card)), key=height)
    if length == 4 and all(card in weak for card in view.hand if card.suit != suit):
        weak = [card for card in view.hand if card.suit != suit]
    weak = weak[: view.stock_size]
    hope = sum(map(chance, view.hand)) + _DRAWN * len(weak)
    if hope < 0.55 + 0.15 * sum(view.facts["still in"]):
        return FOLD
    return Action("exchange", tuple(sorted(weak))) if weak else KEEP
