"""What every table needs where its book is silent. All of it is conjecture."""

from collections.abc import Sequence

from rules.edition import rule
from rules.table.pieces.cards import cards  # noqa: F401  (for the examples)
from rules.table.pieces.piece import Cards


@rule("table.length")
def deals_in(tours: int, players: int) -> int:
    """A game lasts an agreed number of tours, in each of which everyone deals once.

    >>> deals_in(tours=2, players=5)
    10
    """
    return tours * players


@rule("table.stop")
def breaks_off(played: int, named: int | None) -> bool:
    """Players who have named a number of deals stop after that many.

    >>> breaks_off(played=1, named=2), breaks_off(played=2, named=2), breaks_off(9, None)
    (False, True, False)
    """
    return played == named


@rule("table.deal-passes")
def next_dealer(dealer: int, players: int) -> int:
    """The deal passes to the next seat in order of play.

    >>> next_dealer(0, players=4), next_dealer(3, players=4)
    (1, 0)
    """
    return (dealer + 1) % players


@rule("table.first-dealer")
def dealer_by_lot(lots: Cards) -> int:
    """Each seat draws a card. The lowest deals, and suits settle a tie.

    >>> dealer_by_lot(cards("9S 4C 4H"))
    2
    """
    order = [lot.index for lot in lots]
    return order.index(min(order))


@rule("table.purse")
def able_to_pay(due: int, left: int) -> int:
    """With a purse, a player gives what he has and owes no more.

    >>> able_to_pay(due=12, left=30), able_to_pay(due=12, left=5)
    (12, 5)
    """
    return min(due, left)


@rule("table.purse")
def is_ruined(left: int, fell_short: bool) -> bool:
    """The game ends after a deal in which a player fell short or was left with nothing.

    >>> is_ruined(1, fell_short=False), is_ruined(0, fell_short=False), is_ruined(9, True)
    (False, True, True)
    """
    return fell_short or left == 0


@rule("table.leftovers")
def shares(counters: int, players: int) -> Sequence[int]:
    """Unclaimed stakes are shared equally. The shares run from the eldest.

    >>> shares(11, players=3)
    [4, 4, 3]
    """
    each, odd = divmod(counters, players)
    return [each + (place < odd) for place in range(players)]


@rule("table.forced-passes")
def passes_unasked(agreed: str) -> bool:
    """A player who can only pass is not asked, unless the players agree that he must be.

    >>> passes_unasked("automatic"), passes_unasked("asked")
    (True, False)
    """
    return agreed == "automatic"


@rule("table.mistakes")
def allows_mistakes(agreed: str) -> bool:
    """Nothing goes amiss, unless the players agree to play with the laws on mistakes.

    >>> allows_mistakes("prevented"), allows_mistakes("punished")
    (False, True)
    """
    return agreed == "punished"
