"""Narrow the legal moves by one preference after another, and note whose preference decided."""

from collections.abc import Callable, Collection, Iterable
from typing import Any

from rules.table.moves import Move


class Shortlist:
    """The moves still in question. `advice` is the last of the book's that ruled any out."""

    def __init__(self, moves: Iterable[Move], ignored: Collection[str] = ()) -> None:
        self.moves = list(moves)
        self.advice: str | None = None
        self._ignored = ignored

    def prefer(self, merit: Callable[[Any], Any], advice: str | None = None) -> None:
        """Keep the moves of most merit. Without `advice`, the preference is ours."""
        if len(self.moves) == 1 or advice in self._ignored:
            return
        merits = [merit(move) for move in self.moves]
        best = max(merits)
        kept = [move for move, its in zip(self.moves, merits, strict=True) if its == best]
        if advice and len(kept) < len(self.moves):
            self.advice = advice
        self.moves = kept

    def settle_on(self, move: Move) -> None:
        self.moves = [move]
