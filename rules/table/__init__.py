"""The engine, and what a game's author writes against. Standard library only."""

from rules.table.accounts import DealAccount
from rules.table.admitting import you_may_play
from rules.table.dealing import Deal, in_packets
from rules.table.errors import (
    AmbiguousMove,
    ForbiddenMove,
    IllegalMove,
    RulesError,
    SavedGameError,
    SetupError,
    UnreadableMove,
)
from rules.table.events import Event, Transfer
from rules.table.game import Game, GameKind
from rules.table.game_rules import GameRules, Refusal
from rules.table.grounds import By, citing
from rules.table.look import Line, Look
from rules.table.memo import remembered
from rules.table.moves import (
    EXCHANGE,
    FOLD,
    HOLD,
    KEEP,
    PASS,
    RAISE,
    SPREAD,
    TAKES,
    TRUMPS,
    Action,
    Move,
    Verb,
)
from rules.table.notation import read_move
from rules.table.pack import Card, Cards, Hand, card, cards
from rules.table.ranking import Pack
from rules.table.runs import Runs
from rules.table.settings import FORCED_PASSES, PURSE, TOURS, Agreement
from rules.table.shortlist import Shortlist
from rules.table.table import Table
from rules.table.tricks import Tricks
from rules.table.view import View

__all__ = [
    "EXCHANGE",
    "FOLD",
    "FORCED_PASSES",
    "HOLD",
    "KEEP",
    "PASS",
    "PURSE",
    "RAISE",
    "SPREAD",
    "TAKES",
    "TOURS",
    "TRUMPS",
    "Action",
    "Agreement",
    "AmbiguousMove",
    "By",
    "Card",
    "Cards",
    "Deal",
    "DealAccount",
    "Event",
    "ForbiddenMove",
    "Game",
    "GameKind",
    "GameRules",
    "Hand",
    "IllegalMove",
    "Line",
    "Look",
    "Move",
    "Pack",
    "Refusal",
    "RulesError",
    "Runs",
    "SavedGameError",
    "SetupError",
    "Shortlist",
    "Table",
    "Transfer",
    "Tricks",
    "UnreadableMove",
    "Verb",
    "View",
    "card",
    "cards",
    "citing",
    "in_packets",
    "read_move",
    "remembered",
    "you_may_play",
]
