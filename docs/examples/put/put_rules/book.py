"""The rules of Put."""

from rules import Pack, cards, in_packets, rule
from rules.table import Card, Cards, Hand

PACK = Pack("3 2 A K Q J 10 9 8 7 6 5 4")


@rule("put.players")
def table_sizes() -> tuple[int, ...]:
    """Two play, or four.

    >>> table_sizes()
    (2, 4)
    """
    return 2, 4


@rule("put.players")
def sides(players: int) -> list[tuple[int, ...]]:
    """Partners face each other.

    >>> sides(2), sides(4)
    ([], [(0, 2), (1, 3)])
    """
    return [(0, 2), (1, 3)] if players == 4 else []


@rule("put.deal")
def deal(pack: Cards, players: int) -> list[Hand]:
    """Three each, singly.

    >>> deal(cards("AS 2S 3S 4S 5S 6S"), 2)
    [(AS, 3S, 5S), (2S, 4S, 6S)]
    """
    return in_packets(pack, players, (1, 1, 1))


@rule("put.cut")
def dealer_by_cut(cut: Cards) -> int | None:
    """The best card deals, and a tie is cut again.

    >>> dealer_by_cut(cards("KS 3H")), dealer_by_cut(cards("3S 3H"))
    (1, None)
    """
    best = winning_card(cut, "")
    return cut.index(best) if best else None


@rule("put.ranks")
def winning_card(trick: Cards, trump: str) -> Card | None:
    """The best rank wins, unless two cards share it.

    >>> winning_card(cards("AS 2H"), ""), winning_card(cards("KS KH"), "")
    (2H, None)
    """
    best, second, *_ = sorted(trick, key=PACK.height, reverse=True)
    return None if best.rank == second.rank else best


@rule("put.play")
def playable(hand: Cards, trick: Cards, trump: str) -> Hand:
    """Nobody need follow suit.

    >>> playable(cards("4S 5H"), cards("KH"), "")
    (4S, 5H)
    """
    return tuple(hand)


@rule("put.throw-up")
def for_throwing_up() -> int:
    """The other side gains a point.

    >>> for_throwing_up()
    1
    """
    return 1


@rule("put.put")
def stake(seen: bool) -> int:
    """A put that is seen is for five points. Any other deal is for one.

    >>> stake(seen=True), stake(seen=False)
    (5, 1)
    """
    return 5 if seen else 1


@rule("put.winning", "put.first-trick-decides")
def winner(tricks: list[int | None], first_decides: bool = False) -> int | None:
    """`tricks` has the winner of each, or None for a tie.

    >>> winner([0, 1, 1]), winner([0, 1, None]), winner([0, 1, None], first_decides=True)
    (1, None, 0)
    """
    won = [seat for seat in tricks if seat is not None]
    ahead = [seat for seat in won if 2 * won.count(seat) > len(won)]
    return next(iter(ahead or won * first_decides), None)


@rule("put.partners", "put.who-plays")
def best_cards(hand: Cards) -> list[Card]:
    """The cards that may go to a partner.

    >>> best_cards(cards("3S KH 3D"))
    [3S, 3D]
    """
    return [card for card in hand if PACK.height(card) == max(map(PACK.height, hand))]


@rule("put.game")
def has_won(points: int) -> bool:
    """The game is five.

    >>> has_won(4), has_won(5)
    (False, True)
    """
    return points >= 5
