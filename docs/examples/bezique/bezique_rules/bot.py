"""A sensible bot, which saves cards for melds and takes the brisques that it can."""

from bezique_rules import book
from rules import View
from rules.table import PASS, Card, Shortlist, without


def narrow(view: View, shortlist: Shortlist) -> None:
    trump = str(view.facts["trumps"])
    melds, led = book.all_melds(trump), view.piles["trick"]

    def use(card: Card) -> float:
        """What a card may yet bring, by how near each of its melds is."""
        return sum(
            meld.points * (min(held(meld), meld.size) / meld.size) ** 3
            for meld in melds.values()
            if card in meld.among
        )

    def held(meld: book.Meld) -> int:
        return len(meld.among) - len(without(meld.among, view.hand))

    def merit(card: Card) -> float:
        wins = bool(led) and book.winning_card((*led, card), trump) != led[0]
        at_stake = 10 * len(book.brisques((*led, card))) + 5
        cost = (use(card) / 4 if view.stock_size else 0) + 8 * (card.suit == trump)
        return (at_stake if wins else -at_stake) - cost - book.PACK.height(card) / 10

    if any(move.verb == "meld" for move in view.legal_moves):
        shortlist.prefer(lambda move: move != PASS and melds[move.word].points)
    else:
        shortlist.prefer(lambda move: 0 if move.verb else merit(move))
