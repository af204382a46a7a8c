"""Sensible play at Papillon."""

from rules.games.papillon import book
from rules.table import Action, Card, Cards, Shortlist, View
from rules.table.moves import SPREAD
from rules.table.pack import JACK

TAKE_MANY = "papillon.take-many"


def narrow(view: View, shortlist: Shortlist) -> None:
    """Take many cards.

    In the last round, where going out wins the corbillon, two things come before that advice:
    to be able to take again, and to leave the others unable to.
    """

    def able_after(move: Action, cards: Cards) -> int:
        table = [card for card in view.piles["table"] if card not in move.taken]
        return sum(_can_take(card, table) for card in cards if card not in move.cards)

    spreads = SPREAD in view.legal_moves and _spreading_pays(view)
    shortlist.prefer(lambda move: (move == SPREAD) == spreads)
    if view.facts["last round"]:
        theirs = view.unseen
        shortlist.prefer(lambda move: able_after(move, view.hand))
        shortlist.prefer(lambda move: -able_after(move, theirs))
    shortlist.prefer(lambda move: len(move.cards) + len(move.taken), TAKE_MANY)
    shortlist.prefer(lambda move: able_after(move, view.hand))


def _spreading_pays(view: View) -> bool:
    each = book.due_for_aces_spread(view.hand, view.readings["single-ace"] == "paid")
    earned = each * (view.players - 1) - book.due_for_spreading(view.hand)
    return earned > 0 and not view.facts["last round"]


def _can_take(card: Card, table: Cards) -> bool:
    """A quick guess, which leaves the rarer readings aside."""
    if card.rank >= JACK:
        return any(other.rank == card.rank for other in table)
    sums = 1  # bit n is set if some of the cards add up to n
    for other in table:
        sums |= sums << other.rank
    return bool(sums >> card.rank & 1)
