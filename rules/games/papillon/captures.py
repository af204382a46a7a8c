"""Find the captures that a hand can make, by asking the rule functions.

A table may hold twenty cards, too many to ask about every group of them. So `takes` is first asked
which ranks a card could take together, and then about each such group that is on the table.
A set of cards is here a number, with one bit for each card's index.
"""

from collections.abc import Iterator
from itertools import combinations, combinations_with_replacement, product

from rules.games.papillon import book, lost
from rules.table import (
    KING,
    PACK,
    SUITS,
    TAKES,
    Action,
    Card,
    Cards,
    Hand,
    by_index,
    card_of,
    remembered,
)

Ranks = tuple[int, ...]
"""From the highest down."""

# Any group of so few cards is asked about; a larger one, if its ranks come to no more than this.
_FEW, _LARGEST_SUM = 3, KING
_BIT = {card: 1 << card.index for card in PACK}
_BEFORE = [(1 << card.index) - 1 for card in PACK]


class Laid:
    """The cards on the table, in order of index, and the same as a set."""

    def __init__(self, cards: Cards = ()) -> None:
        self.cards: list[Card] = []
        self.bits = 0
        self.add(cards)

    def add(self, cards: Cards) -> None:
        self.cards += cards
        self.cards.sort(key=by_index)
        for card in cards:
            self.bits |= _BIT[card]

    def remove(self, cards: Cards) -> None:
        for card in cards:
            del self.cards[(self.bits & _BEFORE[card.index]).bit_count()]
            self.bits ^= _BIT[card]

    def __deepcopy__(self, memo: object) -> "Laid":
        twin = Laid()
        twin.cards, twin.bits = self.cards.copy(), self.bits
        return twin


class _Shapes:
    """Some groups of ranks, by their highest. `reach` is the cards that they could use.

    `before` is the cards under all of those, and `through` the cards up to the last of them.
    `below` gives, for each highest rank, the rest of its groups.
    """

    def __init__(self, groups: frozenset[Ranks]) -> None:
        self.may_end = () in groups
        self.reach = sum(15 << 4 * (rank - 1) for rank in set().union(*groups))
        self.before = (self.reach & -self.reach) - 1
        self.through = (1 << self.reach.bit_length()) - 1
        highest = {group[0] for group in groups if group}
        self.below: list[_Shapes | None] = [
            _shapes(frozenset(group[1:] for group in groups if group[:1] == (rank,)))
            if rank in highest
            else None
            for rank in range(KING + 1)
        ]


_shapes = remembered(_Shapes)


def captures(
    hand: Cards, table: Laid, courts_count_ten: bool, one_is_enough: bool = False
) -> list[Action]:
    """Every capture that our text allows. Each card of the table is tried as a group's highest."""
    found: list[Action] = []
    takeable = _takeable_by_each(courts_count_ten)
    for card in hand:
        shapes = takeable[card]
        if not table.bits & shapes.reach:
            continue
        below, lower = shapes.below, 0
        # The cards are in order, so those within reach lie together.
        first = (table.bits & shapes.before).bit_count()
        for highest in table.cards[first : (table.bits & shapes.through).bit_count()]:
            rest = below[highest.rank]
            if rest and (rest.may_end or lower & rest.reach):
                for group in _groups(rest, lower & rest.reach):
                    if move := _capture(card, group, highest, courts_count_ten):
                        found.append(move)
                if one_is_enough and found:
                    return found
            lower |= _BIT[highest]
    if len(hand) > 1 and _may_play_several():
        found += _several_at_once(hand, found)
    return found


def lost_captures(hand: Cards, table: Cards) -> list[Action]:
    """The captures that only the lost payments would allow."""
    found = []
    for card in hand:
        like = tuple(other for other in table if other.rank == card.rank)
        if like and lost.is_hanneton((card,), like):
            found.append(TAKES(card, like))
        if like and card is hand[0] and lost.is_three_in_hand(hand, like):
            found.append(TAKES(hand, like))
    return found


@remembered
def _capture(card: Card, lower: Hand, highest: Card, courts_count_ten: bool) -> Action | None:
    taken = (*lower, highest)
    allowed = book.is_one_turn((card,)) and book.takes(card, taken, courts_count_ten)
    return Action(TAKES.verb, (card,), taken) if allowed else None


@remembered
def _groups(shapes: _Shapes, among: int) -> list[Hand]:
    """The groups of these cards that have one of the shapes."""
    if not among:
        return [()] * shapes.may_end
    highest = PACK[among.bit_length() - 1]
    others, rest = among ^ (1 << highest.index), shapes.below[highest.rank]
    with_it = _groups(rest, others & rest.reach) if rest else []
    return _groups(shapes, others) + [(*group, highest) for group in with_it]


@remembered
def _takeable_by_each(courts_count_ten: bool) -> dict[Card, _Shapes]:
    by_rank = {c.rank: _takeable(c, courts_count_ten) for c in PACK if c.suit == SUITS[0]}
    return {card: by_rank[card.rank] for card in PACK}


def _takeable(card: Card, courts_count_ten: bool) -> _Shapes:
    asked = _groups_to_ask_about().items()
    return _shapes(frozenset(r for r, group in asked if book.takes(card, group, courts_count_ten)))


@remembered
def _groups_to_ask_about() -> dict[Ranks, Hand]:
    ranks = range(KING, 0, -1)
    few = [g for size in range(_FEW) for g in combinations_with_replacement(ranks, size + 1)]
    return {
        group: tuple(card_of(rank, SUITS[-1 - at % 4]) for at, rank in enumerate(reversed(group)))
        for group in (*few, *_small_groups(_LARGEST_SUM, KING))
    }


def _small_groups(most: int, highest: int) -> Iterator[Ranks]:
    for rank in range(min(most, highest), 0, -1):
        yield (rank,)
        yield from ((rank, *rest) for rest in _small_groups(most - rank, rank))


@remembered
def _may_play_several() -> bool:
    return any(book.is_one_turn(PACK[:size]) for size in (2, 3))


def _several_at_once(hand: Cards, singly: list[Action]) -> list[Action]:
    """Each card makes a capture of its own, if `is_one_turn` is changed to let them."""
    found = []
    for played in (some for size in range(2, len(hand) + 1) for some in combinations(hand, size)):
        if book.is_one_turn(played):
            for moves in product(*([m for m in singly if m.cards == (c,)] for c in played)):
                taken = [card for move in moves for card in move.taken]
                if len(set(taken)) == len(taken):
                    found.append(TAKES(played, taken))
    return list(dict.fromkeys(found))
