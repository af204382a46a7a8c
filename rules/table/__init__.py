"""Cards, counters, events, and the protocol that every game follows. Standard library only."""

from rules.table.errors import (
    AmbiguousMove,
    ForbiddenMove,
    IllegalMove,
    SavedGameError,
    SetupError,
    UnreadableMove,
)
from rules.table.events import Event, Transfer
from rules.table.game import Game
from rules.table.moves import Action, Move, read_move
from rules.table.pack import Card, Cards, Hand, card, cards
from rules.table.settings import Agreement
from rules.table.view import View

__all__ = [
    "Action",
    "Agreement",
    "AmbiguousMove",
    "Card",
    "Cards",
    "Event",
    "ForbiddenMove",
    "Game",
    "Hand",
    "IllegalMove",
    "Move",
    "SavedGameError",
    "SetupError",
    "Transfer",
    "UnreadableMove",
    "View",
    "card",
    "cards",
    "read_move",
]
