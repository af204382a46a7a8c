"""What has been said and done at a table."""

from typing import Self

from rules.table.events import Event
from rules.table.moves import Move

ClosedDeal = tuple[int, int, int, tuple[int, ...], tuple[int, ...], int]
"""The bounds of its events, its dealer, its winners, and the accounts and moves made by its end."""


class Record:
    __slots__ = "closed", "deal_starts_at", "events", "moves", "notes", "shuffled_at"

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.notes: list[tuple[int, int, Event]] = []
        """Each with its seat, and how many events came before it."""
        self.moves: list[Move] = []
        self.closed: list[ClosedDeal] = []
        self.deal_starts_at = 0
        self.shuffled_at = 0
        """An event before this one may name a card that has since been shuffled away."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.events, twin.notes = self.events.copy(), self.notes.copy()
        twin.moves, twin.closed = self.moves.copy(), self.closed.copy()
        twin.deal_starts_at, twin.shuffled_at = self.deal_starts_at, self.shuffled_at
        return twin
