"""The rules of Vingt-un. A payment is what the punter gains, so it is negative if he loses."""

from rules import Place, cards, rule
from rules.table import ACE, Cards, total_pips

DRAWN = Place("drawn", "fan", each_seat=True)


@rule("vingt-un.players")
def players() -> range:
    """
    >>> list(players())
    [2, 3, 4, 5, 6]
    """
    return range(2, 7)


@rule("vingt-un.players")
def next_dealer(dealer: int, players: int) -> int:
    """
    >>> next_dealer(dealer=2, players=3)
    0
    """
    return (dealer + 1) % players


@rule("vingt-un.count")
def count(hand: Cards) -> int:
    """
    >>> count(cards("KS 7D")), count(cards("AS AH 5D")), count(cards("AS 9H 5D"))
    (17, 17, 15)
    """
    low = total_pips(hand)
    has_ace = any(one.rank == ACE for one in hand)
    return low + 10 if has_ace and low + 10 <= 21 else low


@rule("vingt-un.deal")
def order(dealer: int, players: int) -> list[int]:
    """The seats, as each round of cards comes to them.

    >>> order(dealer=1, players=3)
    [2, 0, 1]
    """
    return [(dealer + step) % players for step in range(1, players + 1)]


@rule("vingt-un.stake")
def stakes() -> range:
    """
    >>> list(stakes())
    [1, 2, 3]
    """
    return range(1, 4)


def is_natural(hand: Cards) -> bool:
    return len(hand) == 2 and count(hand) == 21


@rule("vingt-un.natural")
def for_natural(stake: int) -> int:
    """
    >>> for_natural(stake=3)
    6
    """
    return 2 * stake


@rule("vingt-un.dealers-natural")
def for_dealers_natural(stake: int, hand: Cards) -> int:
    """
    >>> for_dealers_natural(3, cards("KS QS")), for_dealers_natural(3, cards("KS AS"))
    (-6, 0)
    """
    return 0 if is_natural(hand) else -2 * stake


@rule("vingt-un.drawing")
def may_draw(hand: Cards) -> bool:
    """
    >>> may_draw(cards("KS 5H 6D")), may_draw(cards("KS 5H 7D"))
    (True, False)
    """
    return count(hand) <= 21


@rule("vingt-un.over")
def for_going_over(stake: int, by_dealer: bool) -> int:
    """
    >>> for_going_over(2, by_dealer=False), for_going_over(2, by_dealer=True)
    (-2, 2)
    """
    return stake if by_dealer else -stake


@rule("vingt-un.showing")
def for_showing(stake: int, hand: Cards, dealers: Cards) -> int:
    """
    >>> [for_showing(2, cards(hand), cards("KS 8S")) for hand in ("QH 9H", "QH 8H", "QH 7H")]
    [2, -2, -2]
    """
    return stake if count(hand) > count(dealers) else -stake


@rule("vingt-un.stock")
def goes_on(deal: int) -> bool:
    """Whether a deal is made from the stock that the last one left.

    >>> goes_on(deal=1), goes_on(deal=2)
    (False, True)
    """
    return deal > 1


@rule("vingt-un.new-stock")
def must_shuffle(stock: Cards) -> bool:
    """For when a card is wanted.

    >>> must_shuffle(cards("7D")), must_shuffle(())
    (False, True)
    """
    return not stock


@rule("vingt-un.length")
def is_last(deal: int, players: int, fewest: int = 15) -> bool:
    """
    >>> is_last(12, players=3), is_last(15, players=3), is_last(15, players=2)
    (False, True, False)
    """
    return deal >= fewest and deal % players == 0
