"""How a deal came out."""

from typing import NamedTuple

from rules.table.events import Event
from rules.table.table import Table


class DealAccount(NamedTuple):
    """A deal that is over. `start` and `end` are the places of its events among the game's."""

    number: int
    dealer: int
    winners: tuple[int, ...]
    """Empty if nobody won it."""
    start: int
    end: int
    events: tuple[Event, ...]
    gains: tuple[int, ...]
    """What this deal alone brought each seat."""
    pools: dict[str, int]
    """What stayed on the table after it."""

    @property
    def has_payments(self) -> bool:
        """Whether anything was paid or scored. If not, only `winners` tells how it came out."""
        return any(event.transfers for event in self.events)


def accounts_of(t: Table) -> list[DealAccount]:
    accounts, before = [], tuple(t.setup.accounts.values())[: t.players]
    for number, (start, end, dealer, winners, standing, _) in enumerate(t.record.closed, 1):
        gains = tuple([now - then for then, now in zip(before, standing, strict=False)])
        pools = dict(zip(t.setup.pools, standing[t.players :], strict=True))
        events = tuple(t.record.events[start:end])
        accounts.append(DealAccount(number, dealer, winners, start, end, events, gains, pools))
        before = standing[: t.players]
    return accounts
