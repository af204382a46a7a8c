"""The rules of Impériale that our text keeps, in its order: the scoring and two laws."""

from collections.abc import Mapping, Sequence

from rules import rule
from rules.table import ACE, JACK, KING, QUEEN, Card, Cards, card, cards, eldest_of

USUAL_GAME = 5


@rule("imperiale.marking")
def points(counters: int) -> int:
    """A counter marks four points.

    >>> points(counters=5)
    20
    """
    return 4 * counters


@rule("imperiale.six-counters", "imperiale.surplus-lost")
def exchange(counters: int, surplus_lost: bool = False) -> tuple[int, int]:
    """Six counters are changed for a fiche. The result is the fiches made and the counters left.

    >>> exchange(5), exchange(6), exchange(7)
    ((0, 5), (1, 0), (1, 1))
    >>> exchange(7, surplus_lost=True)
    (1, 0)
    """
    return (1, 0) if surplus_lost and counters >= 6 else divmod(counters, 6)


@rule("imperiale.honour-turned")
def is_honour(card: Card, pack_size: int) -> bool:
    """The honours are king, queen, jack, ace and the lowest card. To turn one earns a counter.

    >>> [is_honour(c, pack_size=32) for c in cards("KS QS JS AS 10S 7S")]
    [True, True, True, True, False, True]
    >>> [is_honour(c, pack_size=36) for c in cards("7S 6S")]
    [False, True]
    """
    return card.rank in (KING, QUEEN, JACK, ACE, 7 if pack_size == 32 else 6)


@rule("imperiale.honour-takes-trick")
def honours_in(trick: Cards, trump: str, pack_size: int) -> list[Card]:
    """The winner of a trick marks a counter for each honour of trumps in it.

    >>> honours_in(cards("KH 7S"), trump="S", pack_size=32)
    [7S]
    """
    return [card for card in trick if card.suit == trump and is_honour(card, pack_size)]


@rule("imperiale.honour-overtaken")
def is_overtaken(honours: Cards, winning: Card) -> bool:
    """An honour is lost to a higher one, whose player marks for both.

    >>> is_overtaken(cards("JS KS"), winning=card("KS")), is_overtaken(cards("KS"), card("KS"))
    (True, False)
    """
    return winning in honours and len(honours) > 1


@rule("imperiale.low-honour-lost")
def is_lost_to_a_plain_trump(honours: Cards, winning: Card) -> bool:
    """The lowest honour is lost even to a trump that is no honour, whose player marks it.

    >>> is_lost_to_a_plain_trump(cards("7S"), winning=card("9S"))
    True
    >>> is_lost_to_a_plain_trump(cards("7S"), winning=card("7S"))
    False
    """
    return bool(honours) and winning not in honours


@rule("imperiale.tricks", "imperiale.difference", "imperiale.above-six")
def for_tricks(won: int, tricks: Sequence[int], above_share: bool = False) -> int:
    """A counter for each trick more than the opponent; or, by the witnesses, above one's share.

    >>> for_tricks(7, tricks=[7, 5]), for_tricks(5, tricks=[7, 5])
    (2, 0)
    >>> for_tricks(7, [7, 5], above_share=True), for_tricks(6, [6, 5, 1], above_share=True)
    (1, 2)
    """
    mark = sum(tricks) // len(tricks) if above_share else sum(tricks) - won
    return max(won - mark, 0)


@rule("imperiale.above-six")
def counts_above_share(players: int, read_so: bool = False) -> bool:
    """Three players have no one opponent, so they always count the tricks above their share.

    >>> counts_above_share(players=3), counts_above_share(2), counts_above_share(2, read_so=True)
    (True, False, True)
    """
    return read_so or players == 3


@rule("imperiale.point")
def best_points(points_by_seat: Mapping[int, int]) -> list[int]:
    """The seats with the best point, however many cards make it. It earns one counter.

    >>> best_points({0: 38, 1: 41}), best_points({0: 41, 1: 41})
    ([1], [0, 1])
    """
    best = max(points_by_seat.values())
    return [seat for seat, point in points_by_seat.items() if point == best]


@rule("imperiale.point-tie")
def by_primaute(tied: Sequence[int], dealer: int, players: int) -> int:
    """When the point is equal, the elder hand has it.

    >>> by_primaute([0, 1], dealer=1, players=2), by_primaute([0, 1], dealer=0, players=2)
    (0, 1)
    >>> by_primaute([0, 1, 2], dealer=1, players=3)
    2
    """
    return eldest_of(tied, dealer)


@rule("imperiale.erasable")
def erasable(marked: int) -> int:
    """Points can be erased while they are under twenty-four. A fiche is safe.

    >>> erasable(20), erasable(24), erasable(56)
    (20, 0, 8)
    """
    return marked % fiche()


@rule("imperiale.erasure-example", "imperiale.both-opponents")
def erased_by_hand(marked: Sequence[int], holder: int, spared: Sequence[int] = ()) -> list[int]:
    """An impériale in hand erases the opponent's points, and not its holder's.

    `spared` are each seat's points from this deal, where only earlier ones are read as erased.

    >>> erased_by_hand([20, 8], holder=1)
    [20, 0]
    >>> erased_by_hand([20, 8], holder=1, spared=[4, 0])
    [16, 0]
    """
    kept = spared or [0] * len(marked)
    return [
        0 if seat == holder else max(erasable(points) - kept[seat], 0)
        for seat, points in enumerate(marked)
    ]


@rule("imperiale.erasure-both")
def erase_each_other(holders: Sequence[int], first: int, second: int) -> bool:
    """If both have an impériale, each erases the other's points.

    >>> erase_each_other([0, 1], 0, 1), erase_each_other([1], 0, 1)
    (True, False)
    """
    return first in holders and second in holders


@rule("imperiale.fiche")
def fiche() -> int:
    """Each impériale is marked with a fiche, which stands for twenty-four points.

    >>> fiche() == points(counters=6)
    True
    """
    return 24


@rule("imperiale.erasure-by-counters")
def erased_by_counters(marked: Sequence[int], maker: int) -> list[int]:
    """An impériale made of six counters also erases the opponent's points, all of them.

    >>> erased_by_counters([28, 44], maker=0)
    [0, 20]
    """
    return erased_by_hand(marked, maker)


@rule("imperiale.game-end", "imperiale.game-of-five")
def has_won(marked: int, imperiales: int = USUAL_GAME) -> bool:
    """The game ends as soon as a player has the agreed number of impériales.

    >>> has_won(116), has_won(120), has_won(48, imperiales=2)
    (False, True, True)
    """
    return marked >= imperiales * fiche()


@rule("imperiale.order-of-counting", "imperiale.elder-shows-first")
def order_of_counting() -> list[str]:
    """The order decides who reaches six counters first, and so whose points are erased.

    >>> order_of_counting()
    ['tourne', 'impériales', 'point', 'honneurs', 'cartes']
    """
    return ["tourne", "impériales", "point", "honneurs", "cartes"]


@rule("imperiale.false-pack")
def deals_that_stand(found_false_in: int) -> list[int]:
    """The deal in which the pack is found false is void. The earlier ones stand.

    >>> deals_that_stand(found_false_in=3), deals_that_stand(found_false_in=1)
    ([1, 2], [])
    """
    return list(range(1, found_false_in))


@rule("imperiale.faced-card")
def must_redeal(faced: Cards) -> bool:
    """If any card is found face up, the cards are dealt again.

    >>> must_redeal(cards("")), must_redeal(cards("9H")), must_redeal(cards("9H KS"))
    (False, True, True)
    """
    return len(faced) > 0
