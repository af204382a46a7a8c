"""How Pamphile differs from Mouche, in the book's order."""

from rules import rule
from rules.games.mouche.book import RANKS
from rules.table import SUITS, Card, Cards, Hand, card, cards

PAMPHILE = card("JC")


@rule("pamphile.top-trump")
def winning_card(trick: Cards, trump: str) -> Card:
    """Pamphile, the jack of clubs, is the best trump in every suit, and takes the king.

    >>> winning_card(cards("KH JC"), trump="H"), winning_card(cards("KC JC"), trump="C")
    (JC, JC)
    """
    return RANKS.best(trick, trump, PAMPHILE)


@rule("pamphile.follows-trumps")
def playable(hand: Cards, trick: Cards, trump: str) -> Hand:
    """In play Pamphile is of the trump suit, and is not a club.

    >>> playable(cards("JC 8S"), trick=cards("KH"), trump="H")
    (JC,)
    >>> playable(cards("JC 8C"), trick=cards("9C"), trump="H")
    (8C,)
    """
    return RANKS.answers(hand, trick, trump, PAMPHILE)


@rule("pamphile.payment", "pamphile.when-paid")
def earns_the_payment(held: Cards) -> bool:
    """Whoever has Pamphile in his hand is paid by each player.

    >>> earns_the_payment(cards("8S JC")), earns_the_payment(cards("8S JS"))
    (True, False)
    """
    return PAMPHILE in {*held}


@rule("pamphile.dealer-advances")
def dealers_advance(players: int, each: int = 1) -> int:
    """Each dealer in his turn puts up the counter of every player but the one who will be paid.

    >>> dealers_advance(players=4), dealers_advance(players=4, each=5)
    (3, 15)
    """
    return (players - 1) * each


@rule("pamphile.turned-up", "pamphile.free-choice")
def trumps_to_choose(dealers_hand: Cards, any_suit: bool = False) -> list[str]:
    """A dealer who turns Pamphile may leave it a club, or put it in the suit that he has most of.

    >>> trumps_to_choose(cards("8H 9H KH 8S 8D"))
    ['H', 'C']
    >>> trumps_to_choose(cards("8H 9H KH 8S 8D"), any_suit=True)
    ['S', 'H', 'D', 'C']
    """
    suits = [card.suit for card in dealers_hand]
    most = max(map(suits.count, SUITS))
    return [s for s in SUITS if any_suit or s == PAMPHILE.suit or suits.count(s) == most]


@rule("pamphile.no-flush", "pamphile.still-a-club", "pamphile.never-in-flush")
def completes_mouche(four: Cards, trump: str, wild: str, counts_as_club: bool = True) -> bool:
    """Pamphile and four of a suit, even of trumps, are no mouche, unless that was agreed.

    `wild` is the agreement: ``no``, ``trumps`` or ``any-suit``.

    >>> hearts, spades = cards("8H 9H QH KH"), cards("8S 9S QS KS")
    >>> completes_mouche(hearts, "H", wild="no"), completes_mouche(spades, "S", wild="no")
    (False, False)
    >>> completes_mouche(hearts, "H", wild="trumps"), completes_mouche(spades, "H", wild="trumps")
    (True, False)
    >>> completes_mouche(cards("8C 9C QC KC"), "H", wild="no")
    True
    """
    suits = {card.suit for card in four}
    if len(four) != 4 or len(suits) > 1:
        return False
    agreed = wild == "any-suit" or (wild == "trumps" and trump in suits)
    return agreed or (counts_as_club and PAMPHILE.suit in suits)
