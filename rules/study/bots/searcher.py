"""A bot that knows no game: it samples the unseen cards, and tries its moves on them."""

from math import ceil, log2
from random import Random

from rules.study.bots.base import Bot
from rules.table import Game, Move, View


class Searcher(Bot):
    """Flat Monte Carlo search, with successive halving.

    Every move is tried on the same samples, each played at random to the end of the deal. The
    worse half of the moves is dropped, and so on until one is left. A choice takes about
    `playouts` such trials.
    """

    def __init__(self, seed: int | str | None = None, *, playouts: int = 200) -> None:
        super().__init__(seed)
        self.playouts = playouts

    def _decide(self, view: View) -> Move:
        moves = self._random.sample(view.legal_moves, len(view.legal_moves))
        totals = dict.fromkeys(moves, 0)
        each_round = self.playouts // ceil(log2(len(moves)))
        while len(moves) > 1:
            for _ in range(max(1, each_round // len(moves))):
                world = view.sample(self._random)
                for move in moves:
                    totals[move] += _lead_after(world.copy(), view.seat, move, self._random)
            moves = sorted(moves, key=totals.__getitem__, reverse=True)[: ceil(len(moves) / 2)]
        return moves[0]


def _lead_after(game: Game, seat: int, move: Move, random: Random) -> int:
    """How far the seat ends ahead of the others, all together."""
    game.play(move)
    while moves := game.legal_moves():
        game.play(random.choice(moves))
    balances = game.balances
    return game.players * balances[seat] - sum(balances)
