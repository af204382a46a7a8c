"""Narrow the legal moves by one preference after another, and note whose preference decided."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from rules.table.moves import Mistake, Move
from rules.table.view import View


class Shortlist:
    """The moves still in question. `advice` is the last of the book's that ruled any out."""

    __slots__ = "_ignored", "advice", "moves"

    def __init__(self, moves: Sequence[Move], ignored: Collection[str] = ()) -> None:
        self.moves = moves
        self.advice: str | None = None
        self._ignored = ignored

    def prefer(self, merit: Callable[[Any], Any], advice: str | None = None) -> None:
        """Keep the moves of most merit. Without `advice`, the preference is ours."""
        moves = self.moves
        if len(moves) == 1 or advice in self._ignored:
            return
        merits = [*map(merit, moves)]
        best = max(merits)
        if (equals := merits.count(best)) == len(moves):
            return
        self.advice = advice or self.advice
        if equals == 1:
            self.moves = [moves[merits.index(best)]]
        else:
            self.moves = [moves[at] for at, its in enumerate(merits) if its == best]

    def settle_on(self, move: Move) -> None:
        self.moves = [move]


def careful_moves(view: View) -> Sequence[Move]:
    """What a bot chooses among. It makes no mistake, and calls only those that it sees."""
    if not view.irregular_moves and not any(isinstance(m, Mistake) for m in view.legal_moves[-1:]):
        return view.legal_moves
    calls = [move for move in view.legal_moves if isinstance(move, Mistake)]
    seen = [call for call in calls if not call.hidden]
    return seen or [m for m in view.legal_moves if m not in (*calls, *view.irregular_moves)]
