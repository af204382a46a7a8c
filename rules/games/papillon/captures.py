"""Find the captures that a hand can make. This proposes them, and the rule functions decide."""

from rules.games.papillon import book, lost
from rules.table.memo import remembered
from rules.table.moves import Action
from rules.table.pack import Card, Cards, Hand


def captures(hand: Cards, table: Cards, courts_count_ten: bool, with_lost: bool) -> list[Action]:
    """Every legal capture. The table is in order of rank."""
    found: list[Action] = []
    for card in hand:
        # Only a card's like, and cards lower than it and than ten, can have a part in a capture.
        rank = card.rank
        if rank > 10 and not courts_count_ten:
            near = tuple([c for c in table if c.rank == rank])
        else:
            near = tuple([c for c in table if c.rank == rank or c.rank < min(rank, 10)])
        if near:
            found += _captures_by(card, near, courts_count_ten)
    if with_lost:
        for card in hand:
            like = tuple(c for c in table if c.rank == card.rank)
            if lost.is_hanneton((card,), like):
                found.append(Action("takes", (card,), like))
        like = tuple(c for c in table if c.rank == hand[0].rank)
        if lost.is_three_in_hand(hand, like):
            found.append(Action("takes", tuple(sorted(hand)), like))
    return found


@remembered
def _captures_by(card: Card, near: Hand, courts_count_ten: bool) -> list[Action]:
    number = min(card.rank, 10)
    groups: list[tuple[int, Hand]] = [(0, ())]
    proposed: list[Hand] = []
    for other in near:
        if other.rank == card.rank:
            proposed.append((other,))
        else:
            room = number - other.rank
            groups += [(n + other.rank, (*group, other)) for n, group in groups if n <= room]
    proposed += [group for total, group in groups if total == number]
    return [move for taken in proposed if (move := _capture(card, taken, courts_count_ten))]


@remembered
def _capture(card: Card, taken: Hand, courts_count_ten: bool) -> Action | None:
    allowed = book.is_one_turn((card,)) and book.takes(card, taken, courts_count_ten)
    return Action("takes", (card,), taken) if allowed else None
