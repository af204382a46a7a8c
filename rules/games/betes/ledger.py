"""A ledger of bêtes, for a table that plays with real cards."""

from collections.abc import Collection, Mapping

from rules.edition import bundled_edition
from rules.games.betes import book
from rules.table import Event, ForbiddenMove, SetupError
from rules.table.settings import COUNTS, choose_readings, whole_number


class Betes:
    """The bêtes that are waiting, and the one being played for. Each entry cites its clause.

    >>> ledger = Betes(players=3)
    >>> ledger.make_two(0, 14, 28)
    >>> ledger.play_next()
    28
    >>> ledger.make_upon(1, 42, consenting=[2])
    Traceback (most recent call last):
    rules.table.errors.ForbiddenMove: Too few consent to join the bêtes. [betes.one-upon-another]
    >>> ledger.make_upon(1, 42, consenting=[0, 2])
    >>> ledger.in_play, ledger.waiting
    (70, [14])
    """

    def __init__(self, players: int = 3, *, readings: Mapping[str, str] | None = None) -> None:
        whole_number("players", players, range(2, 13))
        self.players = players
        offered = bundled_edition().sections["betes"].readings
        self.readings = choose_readings("The ledger of bêtes", offered, readings or {})
        self.waiting: list[int] = []
        """In the order in which they will be played for."""
        self.in_play: int | None = None
        self.events: list[Event] = []

    def make(self, seat: int, counters: int) -> None:
        """Write down a bête, to be played for by itself."""
        self._check([seat], [counters])
        self._add(
            [counters],
            "betes.largest-first",
            "{0:seat} makes a bête of {1}, which takes its place by size.",
            seat,
            counters,
        )

    def make_two(self, seat: int, first: int, second: int, *, together: bool = False) -> None:
        """Write down two bêtes made at once, as one if their maker wishes."""
        self._check([seat], [first, second])
        template = "{0:seat} makes bêtes of {1} and {2}, which go {3}."
        how = "together" if together else "apart"
        made = book.made_at_once(first, second, together)
        self._add(made, "betes.two-at-once", template, seat, first, second, how)

    def make_upon(self, seat: int, counters: int, *, consenting: Collection[int]) -> None:
        """Join a new bête to the one being played for, which needs the others' consent."""
        self._check([seat, *consenting], [counters])
        ground = "betes.one-upon-another"
        if self.in_play is None:
            raise ForbiddenMove("No bête is being played for.", ground)
        two_thirds = self.readings["deux-tiers"] == "two-thirds"
        if not book.may_join(seat, consenting, self.players, two_thirds):
            raise ForbiddenMove("Too few consent to join the bêtes.", ground)
        self._add(
            [], ground, "{0:seat} joins {1} to the bête of {2}.", seat, counters, self.in_play
        )
        self.in_play += counters

    def play_next(self) -> int | None:
        """Strike out the bête in play, as won, and bring in the largest of those that wait."""
        self.in_play = self.waiting.pop(0) if self.waiting else None
        if self.in_play:
            self._add([], "betes.largest-first", "The bête of {0} is played for.", self.in_play)
        return self.in_play

    def _check(self, seats: list[int], amounts: list[int]) -> None:
        if None in (*seats, *amounts):
            raise SetupError("A seat and a bête are whole numbers, not None.")
        for seat in seats:
            whole_number("A seat", seat, range(self.players))
        for amount in amounts:
            whole_number("A bête", amount, COUNTS)

    def _add(self, betes: list[int], *event: object) -> None:
        self.waiting = book.order_of_play([*self.waiting, *betes])
        self.events.append(Event(event))
