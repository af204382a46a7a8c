"""Who has how many counters."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from rules.table.events import Account, Event, Transfer

BANK = "bank"


class Ledger:
    """`accounts` has the seats in order, and then the pools."""

    __slots__ = "accounts", "fell_short", "purse"

    def __init__(self, accounts: dict[Account, int], purse: int | None) -> None:
        self.accounts, self.purse = accounts.copy(), purse
        self.fell_short: tuple[int, ...] = ()

    def copy(self) -> Self:
        twin = type(self)(self.accounts, self.purse)
        twin.fell_short = self.fell_short
        return twin

    def left(self, seat: int) -> int:
        """What a seat has in its purse."""
        return (self.purse or 0) + self.accounts[seat]

    def short_of(self, due: int, payers: Sequence[Account]) -> list[int]:
        return [payer for payer in payers if isinstance(payer, int) and self.left(payer) < due]


def refunds(events: Iterable[Event]) -> Iterator[Transfer]:
    """The payments that would leave every account as it was before these events."""
    gained: Counter[Account] = Counter()
    for event in events:
        for payer, payee, amount in event.transfers:
            gained.update({payer: -amount})
            gained.update({payee: amount})
    for payer in gained:
        for payee in gained:
            if (amount := min(gained[payer], -gained[payee])) > 0:
                gained.update({payer: -amount, payee: amount})
                yield Transfer(payer, payee, amount)
