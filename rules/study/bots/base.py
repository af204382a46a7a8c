"""What every bot does, and the bot that plays at random."""

from abc import ABC, abstractmethod
from random import Random

from rules.table import Game, Move, View


class Bot(ABC):
    """A player. The same seed and the same views give the same moves."""

    advice: str | None = None
    """The id of the book's advice that decided the last choice, if any did."""

    def __init__(self, seed: int | str | None = None) -> None:
        self.reseed(seed)

    def reseed(self, seed: int | str | None) -> None:
        """Choose from now on as a new bot with this seed would."""
        self._seed = seed
        self._generator: Random | None = None

    def choose(self, view: View) -> Move:
        """One of the view's legal moves. Raises ValueError if it is not that seat's turn."""
        self.advice = None
        if not view.legal_moves:
            raise ValueError(f"Seat {view.seat} has no move to make.")
        return view.legal_moves[0] if len(view.legal_moves) == 1 else self._decide(view)

    def move_in(self, game: Game) -> Move:
        """As `choose`, for the seat on turn, without the cost of a view where none is needed."""
        moves = game.legal_moves()
        if len(moves) == 1:
            self.advice = None
            return moves[0]
        return self.choose(game.view(game.current_player or 0))

    @property
    def _random(self) -> Random:
        """Seeding takes as long as a move, so it waits until a lot is drawn."""
        if self._generator is None:
            self._generator = Random(self._seed)
        return self._generator

    @abstractmethod
    def _decide(self, view: View) -> Move:
        """Choose among two moves or more."""


class RandomBot(Bot):
    """Takes each legal move with the same chance."""

    def move_in(self, game: Game) -> Move:
        moves = game.legal_moves()
        return self._random.choice(moves) if len(moves) > 1 else super().move_in(game)

    def _decide(self, view: View) -> Move:
        return self._random.choice(view.legal_moves)
