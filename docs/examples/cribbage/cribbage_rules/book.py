"""The rules of Cribbage. A series is the cards of the present count, in the order of play."""

from collections.abc import Sequence
from itertools import combinations

from rules import Item, card, cards, in_packets, rule
from rules.table import (
    JACK,
    Card,
    Cards,
    Hand,
    card_of,
    is_flush,
    is_sequence,
    lowest_cut,
    pairs,
    pips,
    sequences,
    sums_to,
    total_pips,
)

LIMIT = 31
COUNTS = range(30)  # No hand is worth more than 29.


@rule("cribbage.cut")
def dealer_by_cut(cut: Cards) -> int | None:
    """
    >>> dealer_by_cut(cards("2S AH")), dealer_by_cut(cards("9S 9H"))
    (1, None)
    """
    return lowest_cut(cut)


@rule("cribbage.deal")
def deal(pack: Cards, players: int) -> Sequence[Cards]:
    """
    >>> [*deal(cards("AS AH 2S 2H 3S 3H 4S 4H 5S 5H 6S 6H 7S"), 2)[0]]
    [AS, 2S, 3S, 4S, 5S, 6S]
    """
    return in_packets(pack, players, (1,) * 6)


@rule("cribbage.crib")
def for_the_crib(hand: Cards) -> list[Hand]:
    """
    >>> for_the_crib(cards("AS 2S 3S"))
    [(AS, 2S), (AS, 3S), (2S, 3S)]
    """
    return list(combinations(hand, 2))


@rule("cribbage.starter")
def for_heels(starter: Card) -> int:
    """
    >>> for_heels(card("JD")), for_heels(card("QD"))
    (2, 0)
    """
    return 2 if starter.rank == JACK else 0


@rule("cribbage.play")
def playable(hand: Cards, series: Cards) -> list[Card]:
    """
    >>> playable(cards("AS 6S 7S"), cards("KH QH 5D"))
    [AS, 6S]
    """
    return [one for one in hand if total_pips(series) + pips(one) <= LIMIT]


@rule("cribbage.play-fifteen")
def for_fifteen(series: Cards) -> int:
    """
    >>> for_fifteen(cards("KS 5H")), for_fifteen(cards("2D KS 5H"))
    (2, 0)
    """
    return 2 if total_pips(series) == 15 else 0


@rule("cribbage.play-pairs")
def for_pairing(series: Cards) -> int:
    """
    >>> [for_pairing(cards(one)) for one in ("4S 4H", "4S 4H 4D", "4S 4H 4D 4C", "4S 9H 4D")]
    [2, 6, 12, 0]
    """
    for length, points in (4, 12), (3, 6), (2, 2):
        if len(series) >= length and len({one.rank for one in series[-length:]}) == 1:
            return points
    return 0


@rule("cribbage.play-run")
def for_run(series: Cards) -> int:
    """
    >>> [for_run(cards(one)) for one in ("9S 4H 2D 3C", "2S 5H 3D 4C", "2S 3H 3D 4C", "QS KS AS")]
    [3, 4, 0, 0]
    """
    return max((n for n in range(3, len(series) + 1) if is_sequence(series[-n:])), default=0)


@rule("cribbage.thirty-one")
def for_thirty_one(series: Cards) -> int:
    """
    >>> for_thirty_one(cards("KS QS JS AH")), for_thirty_one(cards("KS QS JS"))
    (2, 0)
    """
    return 2 if total_pips(series) == LIMIT else 0


def pegged(series: Cards) -> list[Item]:
    """What the last card of a series scores. Some of the items may be of no points."""
    pairing, run = for_pairing(series), for_run(series)
    alike = {6: "three of a rank", 12: "four of a rank"}.get(pairing, "a pair")
    return [
        Item(for_fifteen, for_fifteen(series), "fifteen"),
        Item(for_pairing, pairing, alike),
        Item(for_run, run, "a run", series[len(series) - run :]),
        Item(for_thirty_one, for_thirty_one(series), "thirty-one"),
    ]


@rule("cribbage.go")
def for_go(series: Cards) -> int:
    """For the last card, when neither player can go on.

    >>> for_go(cards("KS QS JS")), for_go(cards("KS QS JS AH"))
    (1, 0)
    """
    return 0 if total_pips(series) == LIMIT else 1


@rule("cribbage.show")
def order_of_counting(dealer: int) -> list[tuple[int, bool]]:
    """Who counts, and whether it is the crib that he counts.

    >>> order_of_counting(dealer=1)
    [(0, False), (1, False), (1, True)]
    """
    return [(1 - dealer, False), (dealer, False), (dealer, True)]


@rule("cribbage.fifteens")
def fifteens(five: Cards) -> list[Item]:
    """
    >>> [item.points for item in fifteens(cards("5H KS QS 2D 8C"))]
    [2, 2, 2]
    """
    return [Item(fifteens, 2, "fifteen", group) for group in sums_to(five, 15)]


@rule("cribbage.pairs")
def all_pairs(five: Cards) -> list[Item]:
    """
    >>> [item.points for item in all_pairs(cards("9S 9H 9D KS QS"))]
    [2, 2, 2]
    """
    return [Item(all_pairs, 2, "a pair", pair) for pair in pairs(five)]


@rule("cribbage.runs")
def runs(five: Cards) -> list[Item]:
    """
    >>> [item.points for item in runs(cards("AS 2H 3D 4S 4C"))]
    [4, 4]
    """
    return [Item(runs, len(run), "a run", run) for run in sequences(five)]


@rule("cribbage.flush")
def for_flush(hand: Cards, starter: Card, is_crib: bool) -> int:
    """
    >>> hearts = cards("2H 4H 8H QH")
    >>> [for_flush(hearts, card(one), is_crib=False) for one in ("KH", "KS")]
    [5, 4]
    >>> [for_flush(hearts, card(one), is_crib=True) for one in ("KH", "KS")]
    [5, 0]
    """
    if len(hand) < 4 or not is_flush(hand):
        return 0
    return 5 if starter.suit == hand[0].suit else 0 if is_crib else 4


@rule("cribbage.nob")
def for_nob(hand: Cards, starter: Card) -> int:
    """
    >>> for_nob(cards("JH 2S"), card("5H")), for_nob(cards("JS 2H"), card("5H"))
    (1, 0)
    """
    return 1 if card_of(JACK, starter.suit) in hand else 0


@rule("cribbage.show")
def count(hand: Cards, starter: Card, is_crib: bool = False) -> list[Item]:
    """All that a hand or a crib scores.

    >>> total(count(cards("5S 5H 5D JC"), card("5C")))  # Eight fifteens, six pairs and his nob.
    29
    >>> count(cards("2S 4H 8D QC"), card("KS"))
    []
    """
    five = (*hand, starter)
    flush = Item(for_flush, for_flush(hand, starter, is_crib), "a flush")
    nob = Item(for_nob, for_nob(hand, starter), "his nob")
    items = (*fifteens(five), *all_pairs(five), *runs(five), flush, nob)
    return [item for item in items if item.points]


def total(items: Sequence[Item]) -> int:
    return sum(item.points for item in items)


@rule("cribbage.false-count")
def excess(stated: int, true: int) -> int:
    """
    >>> excess(stated=8, true=6), excess(stated=4, true=6)
    (2, 0)
    """
    return max(stated - true, 0)


@rule("cribbage.game")
def has_won(score: int) -> bool:
    """
    >>> has_won(120), has_won(121)
    (False, True)
    """
    return score >= 121
