"""The engine, and what a game's author writes against. Standard library only."""

from rules.edition.plurals import counted
from rules.table.accounts import DealAccount
from rules.table.dealing import Deal, in_packets
from rules.table.default_rules import dealer_by_lot
from rules.table.errors import (
    AmbiguousMove,
    ForbiddenMove,
    IllegalMove,
    RulesError,
    SavedGameError,
    SetupError,
    UnreadableMove,
)
from rules.table.events import Event, Item, Transfer
from rules.table.game import Game, GameKind
from rules.table.game_rules import GameRules, Refusal
from rules.table.grounds import By, citing
from rules.table.look import Line, Look, by_suit, trick_prompt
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
    Mistake,
    Move,
    Verb,
)
from rules.table.notation import read_move
from rules.table.pieces.cards import (
    ACE,
    JACK,
    KING,
    KNIGHT,
    LATIN_SUITS,
    PACK,
    QUEEN,
    RANK_NAMES,
    SUIT_NAMES,
    SUITS,
    TAROT_TRUMPS,
    card,
    card_of,
    cards,
    pack_of,
)
from rules.table.pieces.combinations import (
    captures,
    eldest_of,
    highest_cut,
    is_flush,
    is_sequence,
    lowest_cut,
    majority,
    of_a_rank,
    pairs,
    pips,
    sequences,
    sums_to,
    total_pips,
)
from rules.table.pieces.dominoes import Domino, dominoes, end_to_end
from rules.table.pieces.men import Man
from rules.table.pieces.pack import Pack
from rules.table.pieces.piece import Card, Cards, Hand, Piece, by_index, without, written
from rules.table.places import BOX, FACE_UP, HAND, SPENT, STOCK, Grid, Place, Track, squares
from rules.table.runs import Runs
from rules.table.settings import FORCED_PASSES, MISTAKES, PURSE, TOURS, Agreement
from rules.table.shortlist import Shortlist
from rules.table.state.turn import Irregularity
from rules.table.table import Table
from rules.table.tricks import Tricks
from rules.table.view import View
from rules.table.wording import listed, you_may_play

__all__ = [
    "ACE",
    "BOX",
    "EXCHANGE",
    "FACE_UP",
    "FOLD",
    "FORCED_PASSES",
    "HAND",
    "HOLD",
    "JACK",
    "KEEP",
    "KING",
    "KNIGHT",
    "LATIN_SUITS",
    "MISTAKES",
    "PACK",
    "PASS",
    "PURSE",
    "QUEEN",
    "RAISE",
    "RANK_NAMES",
    "SPENT",
    "SPREAD",
    "STOCK",
    "SUITS",
    "SUIT_NAMES",
    "TAKES",
    "TAROT_TRUMPS",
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
    "Domino",
    "Event",
    "ForbiddenMove",
    "Game",
    "GameKind",
    "GameRules",
    "Grid",
    "Hand",
    "IllegalMove",
    "Irregularity",
    "Item",
    "Line",
    "Look",
    "Man",
    "Mistake",
    "Move",
    "Pack",
    "Piece",
    "Place",
    "Refusal",
    "RulesError",
    "Runs",
    "SavedGameError",
    "SetupError",
    "Shortlist",
    "Table",
    "Track",
    "Transfer",
    "Tricks",
    "UnreadableMove",
    "Verb",
    "View",
    "by_index",
    "by_suit",
    "captures",
    "card",
    "card_of",
    "cards",
    "citing",
    "counted",
    "dealer_by_lot",
    "dominoes",
    "eldest_of",
    "end_to_end",
    "highest_cut",
    "in_packets",
    "is_flush",
    "is_sequence",
    "listed",
    "lowest_cut",
    "majority",
    "of_a_rank",
    "pack_of",
    "pairs",
    "pips",
    "read_move",
    "remembered",
    "sequences",
    "squares",
    "sums_to",
    "total_pips",
    "trick_prompt",
    "without",
    "written",
    "you_may_play",
]
