"""The bot that follows the book's advice where there is any, and rules of thumb elsewhere."""

from collections.abc import Collection, Sequence

from rules.study.bots.base import Bot
from rules.table import Game, Move, SetupError, Shortlist, View, listed
from rules.table.catalog import EditionLike, games_of
from rules.table.shortlist import careful_moves


def advice_in(edition: EditionLike = None) -> tuple[str, ...]:
    """The ids of all the advice that an edition's sensible bots follow."""
    games = games_of(edition).values()
    return tuple(dict.fromkeys(name for game in games for name in game.rules.advice))


class SensibleBot(Bot):
    """Plays by the game's own `bot`, or at random in a game that has none.

    Of equal moves it takes the first. It is deterministic, so when two readings lead it to play
    differently, the readings are the cause. `ignores` names advice of the `edition` to leave out,
    which is how the worth of that advice is measured.
    """

    def __init__(
        self,
        seed: int | str | None = None,
        *,
        ignores: Collection[str] = (),
        edition: EditionLike = None,
    ) -> None:
        super().__init__(seed)
        for name in ignores:
            if name not in (advice := advice_in(edition)):
                there = listed(advice, "and") or "none"
                raise SetupError(f"{name!r} is not advice. There is {there}.")
        self.ignores = ignores

    def move_in(self, game: Game) -> Move:
        moves = game.legal_moves()
        if len(moves) == 1:
            self.advice = None
            return moves[0]
        if not moves or game.table.setup.allows_mistakes:
            return super().move_in(game)
        return self._among(moves, game.view(game.current_player or 0))

    def _decide(self, view: View) -> Move:
        moves = careful_moves(view)
        return self._among(moves, view) if len(moves) > 1 else moves[0]

    def _among(self, moves: Sequence[Move], view: View) -> Move:
        if (narrow := view.rules.bot) is None:
            return self._random.choice(moves)
        shortlist = Shortlist(moves, self.ignores)
        narrow(view, shortlist)
        self.advice = shortlist.advice
        return shortlist.moves[0]
