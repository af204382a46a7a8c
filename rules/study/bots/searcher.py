"""A bot that knows no game: it guesses at all that is hidden, and tries its moves on that."""

from collections.abc import Sequence
from math import ceil, log2
from random import Random

from rules.study.bots.base import Bot
from rules.table import Game, Move, View
from rules.table.shortlist import careful_moves


class Searcher(Bot):
    """Flat Monte Carlo search, with successive halving.

    Every move is tried on the same samples, each played at random to the end of the deal. The
    worse half of the moves is dropped, and so on until one is left. A choice takes about
    `playouts` such trials. It plays for its side's score, or to win the deal where none is kept.
    """

    def __init__(self, seed: int | str | None = None, *, playouts: int = 200) -> None:
        super().__init__(seed)
        self.playouts = playouts

    def _decide(self, view: View) -> Move:
        careful = careful_moves(view)
        moves = self._random.sample(careful, len(careful))
        if len(moves) == 1:
            return moves[0]
        side = next((side for side in view.sides if view.seat in side), (view.seat,))
        totals = dict.fromkeys(moves, 0)
        each_round = self.playouts // ceil(log2(len(moves)))
        while len(moves) > 1:
            for _ in range(max(1, each_round // len(moves))):
                world = view.sample(self._random)
                for move in moves:
                    totals[move] += _lead_after(world.copy(), side, move, self._random)
            moves = sorted(moves, key=totals.__getitem__, reverse=True)[: ceil(len(moves) / 2)]
        return moves[0]


def _lead_after(game: Game, side: Sequence[int], move: Move, random: Random) -> int:
    """How far these seats end ahead of the others, all together."""
    game.play(move)
    while moves := game.legal_moves():
        game.play(random.choice(moves))
    scores = game.balances
    if not any(scores) and not (last := game.accounts[-1]).has_payments:
        scores = [seat in last.winners for seat in range(game.players)]
    if len(side) == game.players:  # as at patience, where nobody is against them
        return sum(scores)
    return game.players * sum([scores[seat] for seat in side]) - len(side) * sum(scores)
