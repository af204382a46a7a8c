"""A way of playing cards that many games share. A game holds one as an attribute of its class."""

from typing import Any

from rules.table.grounds import By
from rules.table.moves import Move
from rules.table.pieces.piece import Hand
from rules.table.table import Table


class Part:
    """It keeps its progress on the table, in `t.progress`, which is cleared for each deal."""

    def piles(self, t: Table) -> dict[str, Hand]:
        """What it adds to a view's piles."""
        return {}

    def refusal(self, t: Table, move: Move) -> tuple[By, str] | None:
        """Why it does not take a card that the player holds."""
        return None

    def facts(self, t: Table) -> dict[str, Any]:
        """What it adds to a view's facts."""
        return {}
