"""Sensible play at Papillon."""

from rules.games.papillon import book
from rules.table import JACK, SPREAD, Action, Cards, Shortlist, View

TAKE_MANY = "papillon.take-many"


def narrow(view: View, shortlist: Shortlist) -> None:
    """Take many cards.

    In the last round, where going out wins the corbillon, two things come before that advice:
    to be able to take again, and to leave the others unable to.
    """

    def able_after(move: Action, cards: Cards) -> int:
        taken = set(move.taken)
        ranks = _ranks_that_take([card.rank for card in view.piles["table"] if card not in taken])
        played = set(move.cards)
        return sum([ranks >> card.rank & 1 for card in cards if card not in played])

    if SPREAD in shortlist.moves:
        spreads = _spreading_pays(view)
        shortlist.prefer(lambda move: (move == SPREAD) == spreads)
    if view.facts["last round"]:
        shortlist.prefer(lambda move: able_after(move, view.hand))
        shortlist.prefer(lambda move: -able_after(move, view.unseen))
    shortlist.prefer(lambda move: len(move.cards) + len(move.taken), TAKE_MANY)
    shortlist.prefer(lambda move: able_after(move, view.hand))


def _spreading_pays(view: View) -> bool:
    each = book.due_for_aces_spread(view.hand, view.readings["single-ace"] == "paid")
    earned = each * (view.players - 1) - book.due_for_spreading(view.hand)
    return earned > 0 and not view.facts["last round"]


def _ranks_that_take(table: list[int]) -> int:
    """Bit n is set if rank n can take from these ranks: a guess, which ignores rarer readings."""
    sums, likes = 1, 0
    for rank in table:
        sums |= sums << rank
        likes |= 1 << rank
    return likes | sums % (1 << JACK)
