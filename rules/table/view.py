"""What one seat may know."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any

from rules.table.events import Event
from rules.table.moves import Move
from rules.table.pack import Hand, pack_of

if TYPE_CHECKING:
    from rules.table.game import Game


@dataclass(frozen=True, kw_only=True)
class View:
    """One seat's knowledge of the present deal. Bots, adapters and displays use nothing else."""

    game: str
    seat: int
    players: int
    dealer: int
    deal: int
    """The number of this deal, from 1."""
    is_over: bool
    readings: Mapping[str, str]
    agreements: Mapping[str, Any]
    pack_size: int
    hand: Hand
    discards: Hand
    """The cards that this seat has put aside face down."""
    legal_moves: tuple[Move, ...]
    """Empty unless it is this seat's turn."""
    hand_sizes: tuple[int, ...]
    stock_size: int
    balances: tuple[int, ...]
    pools: Mapping[str, int]
    piles: Mapping[str, Hand]
    """The cards that lie face up, by where they lie."""
    facts: Mapping[str, Any]
    """What else the game keeps track of. A tuple has one entry for each seat."""
    seen: Hand
    """Every card turned up or played in this deal, in order."""
    shown: tuple[Hand, ...]
    """For each seat, the cards that it has shown and still holds."""
    events: tuple[Event, ...] = field(repr=False)
    """The events of this deal. Those of earlier deals, in `Game.events`, are as public."""
    _blind: "Game | None" = field(default=None, compare=False, repr=False)

    @property
    def unseen(self) -> Hand:
        """The cards of the pack that this seat cannot place."""
        known = {*self.hand, *self.discards, *self.seen}.union(*self.shown)
        return tuple(card for card in pack_of(self.pack_size) if card not in known)

    def sample(self, random: Random) -> "Game":
        """A game that agrees with this view, with the unseen cards dealt at random.

        It stops at the end of this deal. It takes no account of what the bidding or play has
        implied about a hand. It can be had only on this seat's turn.
        """
        if self._blind is None:
            raise ValueError(f"Seat {self.seat} can sample the game only on its own turn.")
        unseen = self.unseen
        return self._blind._with_hidden(self.seat, random.sample(unseen, len(unseen)))
