"""The rules of Dominoes. A line is its bones, from left to right."""

from collections.abc import Sequence

from rules import cards, dominoes, in_packets, rule
from rules.table import Card, Cards, Hand, end_to_end


@rule("dominoes.set")
def players() -> range:
    """
    >>> list(players())
    [2, 3, 4]
    """
    return range(2, 5)


@rule("dominoes.set")
def bones() -> Cards:
    """
    >>> len(bones())
    28
    """
    return dominoes()


@rule("dominoes.deal")
def deal(pack: Cards, players: int) -> list[Hand]:
    """
    >>> [[len(hand) for hand in deal(bones(), players)] for players in (2, 3)]
    [[7, 7], [5, 5, 5]]
    """
    return in_packets(pack, players, (7 if players == 2 else 5,))


@rule("dominoes.first-bone")
def openings(hand: Cards) -> Hand:
    """
    >>> openings(cards("6-6 2-0"))
    (6-6, 2-0)
    """
    return tuple(hand)


def open_ends(line: Cards) -> dict[str, int]:
    """The number that shows at each end of a line."""
    turned = end_to_end(line)
    return {"left": turned[0][0], "right": turned[-1][1]}


@rule("dominoes.matching")
def ends_for(bone: Card, line: Cards) -> list[str]:
    """The ends at which a bone may be added.

    >>> [ends_for(bone, cards("6-4 4-1")) for bone in cards("6-2 1-1 6-1 4-4")]
    [['left'], ['right'], ['left', 'right'], []]
    """
    return [end for end, number in open_ends(line).items() if number in bone.ends]


@rule("dominoes.drawing")
def may_draw(in_stock: int) -> bool:
    """For a player who cannot match.

    >>> may_draw(in_stock=3), may_draw(in_stock=2)
    (True, False)
    """
    return in_stock > 2


@rule("dominoes.passing")
def must_pass(hand: Cards, line: Cards, in_stock: int) -> bool:
    """
    >>> must_pass(cards("3-2"), cards("6-4"), 2), must_pass(cards("3-2"), cards("6-4"), 3)
    (True, False)
    """
    return not may_draw(in_stock) and not any(ends_for(bone, line) for bone in hand)


def weight(hand: Cards) -> int:
    return sum(bone.rank for bone in hand)


@rule("dominoes.domino")
def for_domino(hands: Sequence[Cards]) -> int:
    """
    >>> for_domino([(), cards("6-4 1-0"), cards("2-2")])
    15
    """
    return sum(map(weight, hands))


@rule("dominoes.block")
def is_blocked(hands: Sequence[Cards], line: Cards, in_stock: int) -> bool:
    """
    >>> is_blocked([cards("3-2"), cards("1-1")], cards("6-4"), in_stock=2)
    True
    >>> is_blocked([cards("3-2"), cards("4-1")], cards("6-4"), in_stock=2)
    False
    """
    return all(must_pass(hand, line, in_stock) for hand in hands)


@rule("dominoes.lightest")
def for_block(hands: Sequence[Cards]) -> tuple[int, int] | None:
    """The seat that scores, and its points.

    >>> for_block([cards("6-4"), cards("2-1"), cards("5-0")])
    (1, 12)
    >>> for_block([cards("6-4"), cards("2-1"), cards("3-0")]) is None
    True
    """
    weights = [weight(hand) for hand in hands]
    fewest, *others = sorted(weights)
    return None if fewest in others else (weights.index(fewest), sum(others) - fewest)


@rule("dominoes.game")
def has_won(points: int, target: int = 50) -> bool:
    """
    >>> has_won(49), has_won(50), has_won(50, target=100)
    (False, True, False)
    """
    return points >= target
