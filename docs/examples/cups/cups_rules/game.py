"""Cups: hidden dice, and bids on them."""

from typing import Any

from rules import GameRules, Table, Verb, rule
from rules.table import Action

BID, DOUBT = Verb("bid", "number", numbers=range(1, 61)), Verb("doubt")


@rule("cups.throw")
def stake() -> int:
    """A counter each.

    >>> stake()
    1
    """
    return 1


@rule("cups.bid")
def bids(last: int, players: int) -> range:
    """Any higher number that the dice could make.

    >>> bids(last=21, players=2)
    range(22, 25)
    """
    return range(last + 1, 12 * players + 1)


@rule("cups.doubt")
def is_made(bid: int, pips: int) -> bool:
    """The pips must reach the bid.

    >>> is_made(14, pips=14), is_made(15, pips=14)
    (True, False)
    """
    return pips >= bid


class Cups(GameRules):
    name, players, verbs, pools = "cups", range(2, 6), (BID, DOUBT), ("pot",)

    def start(self, t: Table) -> None:
        t.pay(stake, "Each player stakes {2:#counter}, and throws.", t.around(0), "pot", stake())
        for seat in range(t.players):
            t.hide(seat, "dice", t.roll(2), among=range(1, 7))
        t.state.bid = 0
        t.ask(t.eldest, BID.each(bids(0, t.players)), bids, self.spoke)

    def spoke(self, t: Table, seat: int, move: Action) -> None:
        if move == DOUBT:
            self.lift_the_cups(t, seat, t.others(seat)[-1])
            return
        t.state.bid = move.number
        t.log(bids, "{0:seat} bids {1}.", seat, move.number)
        t.ask(t.others(seat)[0], (DOUBT, *BID.each(bids(t.state.bid, t.players))), bids, self.spoke)

    def lift_the_cups(self, t: Table, doubter: int, bidder: int) -> None:
        t.log(is_made, "{0:seat} doubts.", doubter)
        throws = [t.reveal(seat, "dice") for seat in range(t.players)]
        for seat, dice in enumerate(throws):
            t.log(is_made, "{0:seat} has {1} and {2}.", seat, *dice)
        winner = bidder if is_made(t.state.bid, sum(map(sum, throws))) else doubter
        t.take(is_made, "{1:seat} takes the pot, {2:#counter}.", "pot", winner)
        t.end_deal(winner)

    def facts(self, t: Table) -> dict[str, Any]:
        return {"bid": t.state.bid}
