"""What most card games count: pips, pairs, sequences, flushes, sums, cuts and majorities.

Where a function takes a `height` or a `value`, that is a function of a card, such as `Pack.height`.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product
from operator import attrgetter

from rules.table.pieces.cards import ACE, JACK, NO_SUIT, TAROTS, cards  # noqa: F401  (examples)
from rules.table.pieces.piece import Card, Cards, Hand, without

Measure = Callable[[Card], int]
_rank: Measure = attrgetter("rank")


def pips(card: Card, ace: int = 1) -> int:
    """What a card counts, where a court card counts ten. A domino counts its spots.

    >>> [pips(one) for one in cards("AS 7H KD 6-6")]
    [1, 7, 10, 12]
    """
    rank = card.rank
    if ACE < rank < JACK or card.suit in ("", TAROTS, NO_SUIT):
        return rank
    return ace if rank == ACE else 10


def total_pips(some: Iterable[Card], ace: int = 1) -> int:
    """
    >>> total_pips(cards("AS 7H KD"), ace=11)
    28
    """
    total = 0
    for card in some:
        total += pips(card, ace)
    return total


def of_a_rank(some: Iterable[Card], least: int = 2) -> list[Hand]:
    """All the cards of each rank that has at least so many.

    >>> of_a_rank(cards("7S KH 7D 7C 2S"))
    [(7S, 7D, 7C)]
    """
    by_rank: dict[int, Hand] = {}
    for card in some:
        by_rank[card.rank] = (*by_rank.get(card.rank, ()), card)
    return [same for same in by_rank.values() if len(same) >= least]


def pairs(some: Iterable[Card]) -> list[Hand]:
    """Every two cards of a rank.

    >>> pairs(cards("7S KH 7D 7C"))
    [(7S, 7D), (7S, 7C), (7D, 7C)]
    """
    return [pair for same in of_a_rank(some) for pair in combinations(same, 2)]


def is_flush(some: Iterable[Card]) -> bool:
    """Whether the cards are all of one suit."""
    suit = None
    for card in some:
        if suit is not None and card.suit != suit:
            return False
        suit = card.suit
    return suit is not None


def is_sequence(some: Iterable[Card], height: Measure = _rank) -> bool:
    """Whether the cards follow one another, in whatever order and suits they are given.

    >>> is_sequence(cards("5S 3H 4D")), is_sequence(cards("5S 4H 4D"))
    (True, False)
    """
    heights = sorted(map(height, some))
    return bool(heights) and heights == list(range(heights[0], heights[0] + len(heights)))


def sequences(
    some: Iterable[Card], least: int = 3, height: Measure = _rank, *, in_suit: bool = False
) -> list[Hand]:
    """Every sequence of at least so many cards that cannot be made longer, from its lowest card.

    >>> sequences(cards("4S 5H 6S 6C 9D"))
    [(4S, 5H, 6S), (4S, 5H, 6C)]
    >>> sequences(cards("4S 5H 5S 6C"), least=2, in_suit=True)
    [(4S, 5S)]
    """
    steps: dict[tuple[str, int], list[Card]] = {}
    for card in some:
        steps.setdefault((card.suit if in_suit else "", height(card)), []).append(card)
    found: list[Hand] = []
    for suit, low in steps:
        if (suit, low - 1) not in steps:
            high = low + 1
            while (suit, high) in steps:
                high += 1
            if high - low >= least:
                found += product(*(steps[suit, step] for step in range(low, high)))
    return found


def sums_to(some: Cards, total: int, value: Measure = pips) -> list[Hand]:
    """Every group of the cards whose values add up to a total. No value may be below 0.

    >>> sums_to(cards("KS 5H 9D 6C"), 15)
    [(KS, 5H), (9D, 6C)]
    """
    groups: list[tuple[Hand, int]] = [((), 0)]
    for card in some:
        its = value(card)
        groups += [((*group, card), n + its) for group, n in groups if n + its <= total]
    return [group for group, so_far in groups if so_far == total and group]


def captures(
    card: Card, table: Cards, value: Measure = _rank, *, several: bool = False
) -> list[Hand]:
    """What a card may take from the table: one of its rank, or cards that add up to it.

    A court card takes only its like, unless `value` makes it ten or less. With `several`, a card
    may take any number of such groups at once.

    >>> captures(cards("9S")[0], cards("9H 5D 4C KS"))
    [(9H,), (5D, 4C)]
    >>> captures(cards("9S")[0], cards("9H 5D 4C KS"), several=True)
    [(9H,), (5D, 4C), (9H, 5D, 4C)]
    """
    groups: list[Hand] = [(other,) for other in table if other.rank == card.rank]
    if value(card) < JACK:
        groups += [group for group in sums_to(table, value(card), value) if len(group) > 1]
    found = _unions(groups, table) if several else groups
    return list({tuple(sorted(group)): group for group in found}.values())


def _unions(groups: Sequence[Hand], table: Cards) -> Iterator[Hand]:
    left_by: dict[Hand, Hand] = {(): tuple(table)}
    for group in groups:
        for taken, left in list(left_by.items()):
            if len(rest := without(left, group)) == len(left) - len(group):
                left_by[without(table, rest) if taken else group] = rest
    return filter(None, left_by)


def majority(counts: Sequence[int]) -> int | None:
    """The seat that has more than any other, or None if two share the most.

    >>> majority([3, 7, 5]), majority([7, 7, 5])
    (1, None)
    """
    most = max(counts)
    return counts.index(most) if counts.count(most) == 1 else None


def highest_cut(cut: Cards, height: Measure = _rank) -> int | None:
    """The seat that has cut the highest card, or None if all must cut again."""
    return majority([*map(height, cut)])


def lowest_cut(cut: Cards, height: Measure = _rank) -> int | None:
    """
    >>> lowest_cut(cards("5S AH KD")), lowest_cut(cards("5S 5H"))
    (1, None)
    """
    return majority([-height(card) for card in cut])


def eldest_of(seats: Iterable[int], dealer: int) -> int:
    """Which of these seats comes first after the dealer.

    >>> eldest_of([0, 3], dealer=1)
    3
    """
    in_order = sorted(seats)
    for seat in in_order:
        if seat > dealer:
            return seat
    return in_order[0]
