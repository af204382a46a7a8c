"""Sensible play at Nain jaune."""

from rules.games.nain_jaune.book import BOARD
from rules.table import KING, PASS, Card, Shortlist, View

SHED_BOARD_CARDS = "nain-jaune.shed-board-cards"


def narrow(view: View, shortlist: Shortlist) -> None:
    """Never hold back. Lead a run that reaches a board card, or else one that keeps the lead."""
    shortlist.prefer(lambda move: move != PASS)
    if not view.piles["run"]:
        _choose_a_run(view, shortlist)
    shortlist.prefer(lambda card: card in BOARD, SHED_BOARD_CARDS)


def _choose_a_run(view: View, shortlist: Shortlist) -> None:
    hand = set(view.hand)
    held = {card.rank for card in hand}
    played = [card.rank for card in view.seen]
    stakes = {card.rank: view.pools[str(card)] for card in BOARD if card in hand}

    def run(card: Card) -> range:
        stop = card.rank
        while stop in held:
            stop += 1
        return range(card.rank, stop)

    def merit(card: Card) -> tuple[bool, int, int]:
        ranks = run(card)
        return ranks.stop > KING or played.count(ranks.stop) == 4, len(ranks), -card.rank

    def stakes_reached(card: Card) -> int:
        return sum([stakes.get(rank, 0) for rank in run(card)])

    if stakes:
        shortlist.prefer(stakes_reached, SHED_BOARD_CARDS)
    shortlist.prefer(merit)
