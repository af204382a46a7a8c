"""An annotated edition that runs: play its games, and cite the source for all that they do.

>>> import rules
>>> game = rules.new_game("papillon", players=3, seed=1, deals=1)
>>> while not game.is_over:
...     events = game.play(game.legal_moves()[0])
>>> game.events[1].citation.basis
'text'
"""

from importlib import import_module
from typing import TYPE_CHECKING

from rules.edition import Citation, UnknownCitation, cite, rule

__all__ = [
    "Agreement",
    "AmbiguousMove",
    "Card",
    "Citation",
    "Event",
    "ForbiddenMove",
    "Game",
    "GameRules",
    "Grid",
    "IllegalMove",
    "Item",
    "Look",
    "Man",
    "Mistake",
    "Move",
    "Pack",
    "Place",
    "Runs",
    "SavedGameError",
    "SetupError",
    "Table",
    "Track",
    "Tricks",
    "UnknownCitation",
    "UnreadableMove",
    "Verb",
    "View",
    "card",
    "cards",
    "cite",
    "citing",
    "dominoes",
    "dumps",
    "game_class",
    "game_names",
    "in_packets",
    "load_game",
    "loads",
    "new_game",
    "rule",
    "save_game",
]

if TYPE_CHECKING:
    from rules.games import dumps, game_class, game_names, load_game, loads, new_game, save_game
    from rules.table import (
        Agreement,
        AmbiguousMove,
        Card,
        Event,
        ForbiddenMove,
        Game,
        GameRules,
        Grid,
        IllegalMove,
        Item,
        Look,
        Man,
        Mistake,
        Move,
        Pack,
        Place,
        Runs,
        SavedGameError,
        SetupError,
        Table,
        Track,
        Tricks,
        UnreadableMove,
        Verb,
        View,
        card,
        cards,
        citing,
        dominoes,
        in_packets,
    )
else:

    def __getattr__(name):
        # Late, so that another edition's `from rules import rule` does not load our games.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        table = import_module("rules.table")
        home = table if name in table.__all__ else import_module("rules.games")
        globals()[name] = getattr(home, name)
        return globals()[name]

    def __dir__():
        return sorted({*globals(), *__all__})
