"""The payments in the lost part of Papillon's list. All are conjecture, and off by default."""

from rules import rule
from rules.table import ACE, Card, Cards, card, cards


@rule("papillon.aces-taken")
def due_for_aces_taken(card: Card, taken: Cards) -> int:
    """A counter for each ace taken, or two when the card's number is made of aces alone.

    >>> due_for_aces_taken(card("6S"), cards("AH 5D"))
    1
    >>> due_for_aces_taken(card("2S"), cards("AH AD"))
    4
    """
    aces = [card.rank for card in taken].count(ACE)
    return 2 * aces if aces == card.rank else aces


@rule("papillon.hanneton", "papillon.feats")
def is_hanneton(played: Cards, taken: Cards) -> bool:
    """One card takes the other three of its rank.

    >>> is_hanneton(cards("8S"), cards("8H 8D 8C")), is_hanneton(cards("8S"), cards("8H 8D"))
    (True, False)
    """
    return len(played) == 1 and len(taken) == 3 and _alike(*played, *taken)


@rule("papillon.three-in-hand")
def is_three_in_hand(played: Cards, taken: Cards) -> bool:
    """Three of a rank take the fourth, all at once.

    >>> is_three_in_hand(cards("8S 8H 8D"), cards("8C"))
    True
    >>> is_three_in_hand(cards("8S 8H 9D"), cards("8C"))
    False
    """
    return len(played) == 3 and len(taken) == 1 and _alike(*played, *taken)


@rule("papillon.sauterelle", "papillon.feats")
def is_sauterelle(table_after_taking: Cards) -> bool:
    """A capture clears the table.

    >>> is_sauterelle(cards("")), is_sauterelle(cards("KS"))
    (True, False)
    """
    return not table_after_taking


@rule("papillon.petit-papillon")
def is_petit_papillon(left_after_taking: Cards, last_round: bool) -> bool:
    """A player takes with all the cards of a hand before the last.

    >>> is_petit_papillon(cards(""), last_round=False), is_petit_papillon(cards(""), True)
    (True, False)
    >>> is_petit_papillon(cards("KS"), last_round=False)
    False
    """
    return not left_after_taking and not last_round


@rule("papillon.cards-doubled")
def due_for_cards(agreed: int, tied_last_deal: bool) -> int:
    """After a tie, the cards are paid double.

    >>> due_for_cards(3, tied_last_deal=True), due_for_cards(3, tied_last_deal=False)
    (6, 3)
    """
    return 2 * agreed if tied_last_deal else agreed


def _alike(*some: Card) -> bool:
    return len({card.rank for card in some}) == 1
