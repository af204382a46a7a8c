"""Runs and stops: players lay cards in sequence until one of them has none left."""

from abc import abstractmethod

from rules.table.game import Game
from rules.table.pack import Card


class RunsGame(Game):
    """The turn-taking of runs. What follows a card, and who leads next, is each game's own."""

    _run: list[Card]
    _opener: int
    """The seat that led to the present run."""
    _last_player: int

    @abstractmethod
    def _after_laying(self, seat: int, card: Card) -> None:
        """Settle the deal if the seat is out, and otherwise find who plays next."""

    def _lead(self, seat: int, ground: str) -> None:
        self._run = []
        self._opener = seat
        self._ask(seat, tuple(self.hands[seat]), ground)

    def _lay(self, seat: int, card: Card) -> None:
        self.hands[seat].remove(card)
        self._seen.append(card)
        template = "{0:seat} plays {1}." if self._run else "{0:seat} leads {1}."
        self._tell(self._turn_ground, template, seat, card)
        self._run.append(card)
        self._last_player = seat
        self._after_laying(seat, card)
