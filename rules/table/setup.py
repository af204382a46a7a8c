"""All about a game that is fixed before it starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rules.table.events import Account
from rules.table.grounds import By, Cited
from rules.table.pieces.cards import PACK
from rules.table.pieces.piece import Cards, Hand
from rules.table.state.layout import Layout

Lying = Mapping[str, tuple[Hand, Sequence[int]]]
"""The pieces in some places, and their marks."""


@dataclass(frozen=True, eq=False, kw_only=True, slots=True)
class Setup:
    """The settings, checked, with all that follows from them. Many games may share one."""

    rules: Any
    """The one object of the author's `GameRules`, which is written in terms of this."""
    parts: tuple[Any, ...]
    """Each `Part` that its class holds."""
    root: Path
    players: int
    readings: dict[str, str]
    agreements: dict[str, Any]
    pack: Cards
    pack_rule: By | None
    men: Hand
    deal: Callable[[Cards, int], Sequence[Cards]] | None
    layout: Layout
    lasting: tuple[str, ...]
    pools: tuple[str, ...]
    accounts: dict[Account, int]
    """As they stand at the start."""
    cite: Callable[[By], Cited]
    rounds: tuple[tuple[int, ...], ...]
    """For each seat, all the seats in order from it."""
    passes_unasked: bool
    allows_mistakes: bool
    is_plain: bool
    """Whether there are no two pieces alike, and no mistakes: moves are then offered as given."""
    dealer: int | None = None
    """The first, if one was named."""
    placed: Lying = field(default_factory=dict)
    """The position that the first deal was given."""

    def ground(self, by: By | None) -> str:
        return self.cite(by) if by else ""

    @property
    def lots(self) -> Cards:
        """What is cut for the first deal."""
        return self.pack or PACK
