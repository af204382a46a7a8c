"""A game that does nothing, so that a test can use its table directly."""

from rules import GameRules, Pack, Verb
from rules.edition.load import BUNDLED_ROOT
from rules.table import GameKind, default_rules

RULE, WAIT = default_rules.shares, Verb("wait")


class Scratch(GameRules):
    name, players, verbs, agreements = "scratch", (2, 3), (WAIT,), ()
    pack = Pack("K Q J 10", copies=2)

    def start(self, t):
        t.ask(t.eldest, (WAIT,), RULE, self.waited)

    def waited(self, t, seat, move):
        t.end_deal()


def scratch(players=2, given=None, **members):
    """A game whose class has these members, started with the `given` arguments."""
    kind = GameKind(type("Scratch", (Scratch,), members), BUNDLED_ROOT)
    return kind(players, **{"seed": 1, "dealer": players - 1} | (given or {}))
