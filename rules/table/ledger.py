"""The record of a game: its events, and the counters that they move."""

from typing import Any

from rules.table import customs
from rules.table.events import Account, Event, Payment


class Ledger:
    """Counters move only through `_pay`, so the accounts always add up to nothing."""

    def __init__(self, players: int, pools: tuple[str, ...], purse: int | None) -> None:
        self.players = players
        self._pool_names = pools
        self._accounts: dict[Account, int] = dict.fromkeys((*range(players), *pools), 0)
        self._events: list[Event] = []
        self._purse = purse
        self._fell_short: list[int] = []

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, in order."""
        return tuple(self._events)

    @property
    def balances(self) -> list[int]:
        """Each seat's net gain since the start."""
        return [self._accounts[seat] for seat in range(self.players)]

    @property
    def pools(self) -> dict[str, int]:
        """The counters that belong to no seat, by where they lie."""
        return {name: self._accounts[name] for name in self._pool_names}

    def _tell(self, *event: Any) -> None:
        """Record a ground's id, a template and its values."""
        self._events.append(Event(event))

    def _pay(
        self,
        ground: str,
        template: str,
        payers: tuple[Account, ...],
        payees: tuple[Account, ...],
        amount: int,
        *values: Any,
    ) -> None:
        """Each payer gives `amount` to each payee. These three are the template's 0, 1 and 2."""
        accounts, due = self._accounts, amount * len(payees)
        if self._purse is not None and (short := self._short_of(due, payers)):
            if others := tuple(payer for payer in payers if payer not in short):
                self._pay(ground, template, others, payees, amount, *values)
            else:
                self._tell(ground, template, payers, payees, amount, *values)
            self._pay_what_is_left(short, payees, amount)
            return
        for payer in payers:
            accounts[payer] -= due
        received = amount * len(payers)
        for payee in payees:
            accounts[payee] += received
        self._events.append(Payment((ground, template, payers, payees, amount, *values)))

    def _take(self, ground: str, template: str, pool: str, seat: Account, *values: Any) -> None:
        """All that is in a pool goes to one account."""
        self._pay(ground, template, (pool,), (seat,), self._accounts[pool], *values)

    def _left(self, seat: int) -> int:
        return (self._purse or 0) + self._accounts[seat]

    def _short_of(self, due: int, payers: tuple[Account, ...]) -> list[int]:
        return [payer for payer in payers if isinstance(payer, int) and self._left(payer) < due]

    def _pay_what_is_left(self, seats: list[int], payees: tuple[Account, ...], due: int) -> None:
        template = "{0:seat} cannot pay in full, and gives {2:#counter} of the {3} due to {1:seat}."
        for seat in seats:
            self._fell_short.append(seat)
            for payee in payees:
                given = customs.able_to_pay(due, self._left(seat))
                self._pay("table.purse", template, (seat,), (payee,), given, due)
