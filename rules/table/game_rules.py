"""What the author of a game writes: one class, which is handed a table."""

from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace
from typing import Any, ClassVar

from rules.table import default_rules
from rules.table.claims import Claim
from rules.table.dealing import Deal
from rules.table.errors import RulesError
from rules.table.grounds import By
from rules.table.look import Look
from rules.table.moves import Action, Mistake, Move, Verb
from rules.table.pieces.piece import Card, Cards, Hand
from rules.table.places import Place
from rules.table.settings import TOURS, Agreement
from rules.table.shortlist import Shortlist
from rules.table.state.turn import Irregularity
from rules.table.table import Table
from rules.table.view import View

Refusal = tuple[By, str]
"""The rule that a move breaks, and a sentence for the player."""


class GameRules:
    """The turn-taking of a game. Declare `name` and `players`, and write `start`.

    Everything else has a default. One object serves every game that is played, so all that
    changes belongs in `t.state`.
    """

    name: ClassVar[str]
    """The game's name in commands, which is also the id of its section."""
    title: ClassVar[str] = ""
    """By default, that of its section."""
    players: ClassVar[Sequence[int] | Callable[[], Sequence[int]]]
    """How many may play, or a rule function that says so."""
    pack: ClassVar[Cards | Callable[[], Cards]] = ()
    """All that is shuffled: a `Pack` or `dominoes`, or a rule function that gives one."""
    men: ClassVar[Cards | Callable[[], Cards]] = ()
    """The pieces that are not shuffled, and start in the `BOX`; or a rule function."""
    places: ClassVar[Sequence[Place]] = ()
    """Where pieces may lie, besides the hands and the stock. They are drawn in this order."""
    lasting: ClassVar[Sequence[Place]] = ()
    """The places whose pieces stay there from one deal to the next. `STOCK` may be one."""
    deal: ClassVar[Callable[[Cards, int], Sequence[Cards]] | None] = None
    """The rule function that makes the hands, from the eldest, out of a shuffled pack."""
    state: ClassVar[Callable[[], Any]] = SimpleNamespace
    """What makes `t.state`, once for a whole game."""
    verbs: ClassVar[Sequence[Verb]] = ()
    unit: ClassVar[str] = "counter"
    """What balances count. With any other unit than counters, there is a bank to score from."""
    pools: ClassVar[Sequence[str]] = ()
    """The names of the heaps of counters that lie on the table."""
    agreements: ClassVar[Sequence[Agreement]] = (TOURS,)
    sections: ClassVar[Sequence[str]] = ()
    """The sections whose readings apply; by default, the game's own."""
    direction: ClassVar[str] = "right"
    """The way that play goes round: ``right`` or ``left``."""
    choices: ClassVar[Mapping[str, Sequence[Any]]] = {}
    """For each fact that is a word, the words that it can be."""
    bot: ClassVar[Callable[[View, Shortlist], None] | None] = None
    """How the sensible bot narrows its moves."""
    advice: ClassVar[Sequence[str]] = ()
    """The ids of the book's advice that the bot follows."""
    look: ClassVar[type[Look]] = Look
    """How the table shows this game, and what it says to a player."""
    claims: ClassVar[Sequence[Claim]] = ()
    """What the book says will happen in play, for `rulebook findings` to test."""
    positions: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """What random play seldom meets, as arguments of `new_game`, for `rulebook check` to play."""

    def __setattr__(self, name: str, value: object) -> None:
        raise RulesError(f"self.{name} would be shared by every game: use t.state.{name}")

    def start(self, t: Table) -> None:
        """Take a deal from the hands being dealt to its first question."""
        raise RulesError(f"{type(self).__name__} needs a method start(self, t)")

    def set_out(self, t: Table) -> None:
        """Before `start`, put the pieces in their places. It is left out if `places` were given."""

    def after_score(self, t: Table, seat: int) -> None:
        """A seat has just scored. Call `t.finish` if that wins the game, even in mid-deal."""

    def punish(self, t: Table, irregularity: Irregularity, caller: int) -> None:
        """A mistake has been called. Unless this asks or ends the deal, the caller then plays."""
        raise RulesError(
            f"{type(self).__name__} needs a method punish(self, t, irregularity, caller)"
        )

    def false_call(self, t: Table, mistake: Mistake, caller: int) -> None:
        """A hidden mistake has been called, and there was none. By default that costs nothing."""

    def agreements_for(self, players: int) -> Sequence[Agreement]:
        """The agreements, where they depend on the size of the table."""
        return self.agreements

    def pack_for(
        self, players: int, readings: Mapping[str, str], agreements: Mapping[str, Any]
    ) -> tuple[Cards, By | None]:
        """The pack, where it depends on the settings, and the rule that gives it."""
        pack = type(self).pack
        return (pack(), pack) if callable(pack) else (pack, None)

    def readings_for(self, players: int, given: set[Card]) -> Mapping[str, str]:
        """Other defaults, where the usual ones would rule out the cards of a given position."""
        return {}

    def check_deal(self, deal: Deal) -> Refusal | None:
        """Why this game cannot be played from a deal that was given, if it cannot."""
        return None

    def open(self, t: Table) -> None:
        """Do what is done once, before the cut."""

    def first_dealer(self, t: Table, cut: Cards) -> int | None:
        """Who deals, given a card cut by each seat; or None, if all must cut again.

        It is not called when the dealer is named, as in a simulation or a given position.
        """
        if t.players == 1:
            return 0
        dealer = default_rules.dealer_by_lot(cut)
        if _has_deals(t):
            t.log(default_rules.dealer_by_lot, "{0:seat} is drawn by lot to deal.", dealer)
        else:
            t.log(default_rules.dealer_by_lot, "By lot, {0:seat} is first.", t.others(dealer)[0])
        return dealer

    def next_dealer(self, t: Table) -> int:
        """Who deals after a deal that did not end the game."""
        dealer = default_rules.next_dealer(t.dealer, t.players)
        if t.players > 1 and _has_deals(t):
            t.log(default_rules.next_dealer, "The deal passes to {0:seat}.", dealer)
        elif t.players > 1:
            t.log(
                default_rules.next_dealer,
                "In the next game {0:seat} is first.",
                t.others(dealer)[0],
            )
        return dealer

    def end_if_due(self, t: Table) -> None:
        """After a deal, call `t.finish` if the game has run its length: by default, its tours."""
        tours = t.agreements.get(TOURS.name)
        if tours and t.deal >= default_rules.deals_in(tours, t.players):
            t.share_pools(default_rules.shares)
            t.finish(default_rules.deals_in, "The game is over, after {0:#tour}.", tours)

    def sides(self, t: Table) -> Sequence[Sequence[int]]:
        """The partnerships, as far as the whole table knows them. By default there are none."""
        return ()

    def piles(self, t: Table) -> dict[str, Hand]:
        """The cards that lie face up, by where they lie. The names must always be the same."""
        piles = {"turn-up": t.position.turned} if t.pack else {}
        for part in t.setup.parts:
            piles |= part.piles(t)
        return piles

    def facts(self, t: Table) -> dict[str, Any]:
        """What else everyone knows. The names must always be the same; a tuple is by seat."""
        return {name: fact for part in t.setup.parts for name, fact in part.facts(t).items()}

    def refusal(self, t: Table, seat: int, move: Move) -> Refusal | None:
        """Which rule a move breaks. It only explains: `t.ask` alone decides what is legal."""
        return next(filter(None, (part.refusal(t, move) for part in t.setup.parts)), None)

    def shared_actions(self, agreements: Mapping[str, Any]) -> Mapping[str, Sequence[Action]]:
        """For the adapters: names for moves that are never offered together, to share a number.

        A verb under ``done`` takes cards, and is never offered beside a plain card.
        """
        return {}

    def meanings(self, t: Table, move: Move) -> Sequence[Move]:
        """The legal moves that a vague word could stand for, beyond those that it begins."""
        return ()


def _has_deals(t: Table) -> bool:
    return not t.setup.men or bool(t.pack)
