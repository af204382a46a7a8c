"""Find the captures that a hand can make. This proposes them, and the rule functions decide.

A set of cards is here a number, with one bit for each card's index.
"""

from rules.games.papillon import book, lost
from rules.table.memo import remembered
from rules.table.moves import Action
from rules.table.pack import PACK, Card, Cards, Hand

_UP_TO_RANK = [(1 << 4 * rank) - 1 for rank in range(11)]


def captures(hand: Cards, table: Cards, courts_count_ten: bool) -> list[Action]:
    """Every capture that our text allows. The table is in order of index."""
    found: list[Action] = []
    for card in hand:
        rank, lower = card.rank, 0
        number = rank if rank <= 10 else 10 if courts_count_ten else 0
        for highest in table:
            rest = number - highest.rank
            if rest > 0:
                if within_reach := lower & _UP_TO_RANK[rest]:
                    for group in _groups(rest, within_reach):
                        found += _capture(card, (*group, highest), courts_count_ten)
                lower |= 1 << highest.index
            elif highest.rank == rank:
                found += _capture(card, (highest,), courts_count_ten)
            elif highest.rank > rank:
                break
    return found


def lost_captures(hand: Cards, table: Cards) -> list[Action]:
    """The captures that only the lost payments would allow."""
    found = []
    for card in hand:
        like = tuple(other for other in table if other.rank == card.rank)
        if lost.is_hanneton((card,), like):
            found.append(Action("takes", (card,), like))
        if card is hand[0] and lost.is_three_in_hand(hand, like):
            found.append(Action("takes", tuple(sorted(hand)), like))
    return found


@remembered
def _groups(total: int, among: int) -> list[Hand]:
    """The groups of these cards whose ranks add up to a total."""
    if not among:
        return []
    highest = PACK[among.bit_length() - 1]
    others, rest = among ^ (1 << highest.index), total - highest.rank
    with_it = _groups(rest, others & _UP_TO_RANK[rest]) if rest else [()]
    return _groups(total, others) + [(*group, highest) for group in with_it]


@remembered
def _capture(card: Card, taken: Hand, courts_count_ten: bool) -> tuple[Action, ...]:
    allowed = book.is_one_turn((card,)) and book.takes(card, taken, courts_count_ten)
    return (Action("takes", (card,), taken),) if allowed else ()
