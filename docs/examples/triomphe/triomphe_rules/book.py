"""The rules of Triomphe."""

from rules import Pack, cards, in_packets, rule
from rules.table import Card, Cards, Hand

PACK = Pack("K Q J A 10 9 8 7")


@rule("triomphe.deal")
def deal(pack: Cards, players: int) -> list[Hand]:
    """Five cards each.

    >>> [len(hand) for hand in deal(PACK, 2)]
    [5, 5]
    """
    return in_packets(pack, players, (2, 3))


@rule("triomphe.offer")
def for_offer() -> int:
    """An offer that is accepted is worth a point.

    >>> for_offer()
    1
    """
    return 1


@rule("triomphe.refusal")
def for_refusal(dealers_tricks: int) -> tuple[int, int]:
    """The points of the dealer who refused, and of his opponent.

    >>> for_refusal(5), for_refusal(4)
    ((2, 0), (0, 2))
    """
    return (2, 0) if dealers_tricks == 5 else (0, 2)


@rule("triomphe.duties")
def playable(hand: Cards, trick: Cards, trump: str) -> Hand:
    """Follow or trump, and win if you can.

    >>> playable(cards("KH 8H 7S"), cards("JH"), "S")
    (KH,)
    """
    return PACK.answers(hand, trick, trump)


@rule("triomphe.trick")
def winning_card(trick: Cards, trump: str) -> Card:
    """The ace is below the jack.

    >>> winning_card(cards("AH JH"), "S"), winning_card(cards("KH 7S"), "S")
    (JH, 7S)
    """
    return PACK.best(trick, trump)


@rule("triomphe.points")
def for_tricks(tricks: int) -> int:
    """One point for most of the tricks, and two for all.

    >>> [for_tricks(n) for n in (2, 3, 4, 5)]
    [0, 1, 1, 2]
    """
    return (tricks >= 3) + (tricks == 5)


@rule("triomphe.game")
def has_won(points: int) -> bool:
    """The game is five.

    >>> has_won(4), has_won(5)
    (False, True)
    """
    return points >= 5
