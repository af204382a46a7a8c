"""The bot that follows the book's advice where there is any, and rules of thumb elsewhere."""

from collections.abc import Collection

from rules.study.bots.base import Bot
from rules.table import Move, Shortlist, View


class SensibleBot(Bot):
    """Plays by the game's own `bot`, or at random in a game that has none.

    Of equal moves it takes the first. It is deterministic, so when two readings lead it to play
    differently, the readings are the cause. `ignores` names advice to leave out, which is how the
    worth of that advice is measured.
    """

    def __init__(self, seed: int | str | None = None, *, ignores: Collection[str] = ()) -> None:
        super().__init__(seed)
        self.ignores = ignores

    def _decide(self, view: View) -> Move:
        if (narrow := view.rules.bot) is None:
            return self._random.choice(view.legal_moves)
        shortlist = Shortlist(view.legal_moves, self.ignores)
        narrow(view, shortlist)
        self.advice = shortlist.advice
        return shortlist.moves[0]
