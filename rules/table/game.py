"""A game in progress: an edition, a game's rules, and a table."""

import os
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, Self
from weakref import ref

from rules.edition import Citation, Edition, Reading
from rules.edition.load import edition_at
from rules.table import flow, setup
from rules.table.accounts import DealAccount, accounts_of
from rules.table.admitting import admit
from rules.table.copying import copy_of
from rules.table.dealing import Deal, GivenCards, read_deal
from rules.table.errors import SetupError
from rules.table.events import Event
from rules.table.game_rules import GameRules
from rules.table.grounds import By, citation_of
from rules.table.moves import Move, Selections
from rules.table.pack import Card, Cards, Hand
from rules.table.settings import COUNTS, Agreement, whole_number
from rules.table.table import Table
from rules.table.view import View

GivenDeal = tuple[Sequence[GivenCards], GivenCards | None]


def _of_table(name: str, doc: str = "") -> Any:
    """An attribute that the table keeps."""
    read = attrgetter(f"_table.{name}")
    return property(read, lambda game, value: setattr(game._table, name, value), doc=doc)


def _of_kind(name: str) -> Any:
    return property(attrgetter(f"kind.{name}"), doc="")


@dataclass(frozen=True)
class GameKind:
    """One game of an edition, as `rules.game_class` gives it. Call it to start a game."""

    rules: type[GameRules]
    root: Path
    """The folder of the edition that it cites."""

    @property
    def name(self) -> str:
        return self.rules.name

    @cached_property
    def title(self) -> str:
        return setup.title_of(self.rules, self.root)

    def table_sizes(self) -> Sequence[int]:
        """How many may play."""
        return setup.table_sizes(self.rules)

    def offered_readings(self) -> tuple[Reading, ...]:
        """The choices that the texts leave open. The first option of each is its default."""
        return setup.offered_readings(self.rules, self.root)

    def offered_agreements(self, players: int) -> tuple[Agreement, ...]:
        """The settings that are left to the players."""
        return tuple(self.rules().agreements_for(players))

    def __call__(self, players: int | None = None, **settings: Any) -> "Game":
        return Game(self, players, **settings)


class Game:
    """A game in progress. Start one with `rules.new_game`.

    It is not for subclassing: a new game is a `GameRules`.
    """

    rules: type[GameRules] = _of_kind("rules")
    root: Path = _of_kind("root")
    name: str = _of_kind("name")
    title: str = _of_kind("title")
    players: int = _of_table("players")
    seed: int = _of_table("_seed")
    deals: int | None = _of_table("_deals", "How many deals were named, if any were.")
    readings: dict[str, str] = _of_table("readings", "The option in force for each reading.")
    agreements: dict[str, Any] = _of_table("agreements", "The value in force for each agreement.")
    pack: Cards = _of_table("pack")
    deal: int = _of_table("deal", "The number of this deal, from 1.")
    dealer: int = _of_table("dealer")
    eldest: int = _of_table("eldest", "The seat after the dealer's.")
    is_over: bool = _of_table("is_over")
    current_player: int | None = _of_table("current_player", "None once the game is over.")
    hands: list[list[Card]] = _of_table("hands", "The referee's knowledge: a player has `view`.")
    stock: Hand = _of_table("stock", "The referee's knowledge, like `hands`.")
    balances: list[int] = _of_table("balances", "Each seat's net gain since the start.")
    pools: dict[str, int] = _of_table("pools", "The counters that belong to no seat.")

    def __init__(
        self,
        kind: GameKind,
        players: int | None = None,
        *,
        seed: int | None = None,
        deals: int | None = None,
        readings: Mapping[str, str] | None = None,
        agreements: Mapping[str, Any] | None = None,
        dealer: int | None = None,
        hands: Sequence[GivenCards] | None = None,
        stock: GivenCards | None = None,
        later_deals: Sequence[GivenDeal] = (),
        cuts: Sequence[GivenCards] = (),
        rolls: Sequence[int] = (),
        throws: bool = True,
    ) -> None:
        """See `rules.new_game`. Without `throws`, a die beyond `rolls` raises `RollNeeded`."""
        self.kind = kind
        if hands is None and (stock is not None or later_deals):
            raise SetupError("stock and later_deals need hands for the first deal.")
        given = [] if hands is None else [read_deal(*d) for d in [(hands, stock), *later_deals]]
        if given and players is None:
            players = len(given[0][0])
        named = set(chain(*given[0][0], given[0][1] or ())) if given else set()
        chosen = setup.choose(self.rules, self.root, players, readings, agreements, named)
        whole_number("seed", seed)
        whole_number("deals", deals, COUNTS)
        whole_number("dealer", dealer, range(chosen.players))
        if rolls and not all(type(roll) is int for roll in rolls):
            raise SetupError("rolls must be whole numbers.")
        seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        t = Table(chosen, seed, deals)
        t._cuts += map(chosen.given_cut, cuts)
        t._dealt += [chosen.given_deal(*deal, seed, n) for n, deal in enumerate(given, 1)]
        t._rolls, t._throws = list(rolls), throws
        t._named_dealer = chosen.players - 1 if given and dealer is None and not cuts else dealer
        self._table = t
        self._views: list[ref[View]] = []
        flow.begin(t)

    def table_sizes(self) -> Sequence[int]:
        return self.kind.table_sizes()

    def offered_readings(self) -> tuple[Reading, ...]:
        return self.kind.offered_readings()

    def offered_agreements(self, players: int) -> tuple[Agreement, ...]:
        return self.kind.offered_agreements(players)

    @property
    def edition(self) -> Edition:
        return edition_at(self.root)

    def legal_moves(self) -> Sequence[Move]:
        """What the current player may do. `str(move)` is its notation."""
        return self._table._legal

    def play(self, move: Move | str) -> list[Event]:
        """Make a move for the current player, and return what followed from it.

        Raises `IllegalMove`, and changes nothing, unless the move is among `legal_moves`.
        """
        t = self._table
        legal = t._legal
        # A move is mostly the very object that was offered, and `is` is far quicker than `in`.
        for offered in legal.last_made if type(legal) is Selections else legal:
            if offered is move:
                break
        else:
            offered = self._admitted(move)
        if self._views:
            self._leave_views()
        events, then = t._events, t._then
        before = len(events)
        t._moves.append(offered)
        t._then = None
        then(t, t.current_player, offered)  # type: ignore[misc, arg-type]  # it has a legal move
        if t._then is None:
            flow.go_on(t)
        return events[before:]

    def _admitted(self, move: Move | str) -> Move:
        if isinstance(move, str) or move not in self._table._legal:
            from rules.table.catalog import verbs_of  # late, since the catalog makes games

            return admit(self._table, move, verbs_of(self.root, self.rules))
        return move

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves made so far. Like `hands`, they may tell more than a seat can know."""
        return tuple(self._table._moves)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, in order."""
        return tuple(self._table._events)

    @property
    def dealt(self) -> tuple[Deal, ...]:
        """The cards of each deal so far, as they were dealt. The referee's knowledge."""
        return tuple(self._table._dealt[: self._table.deal])

    @property
    def accounts(self) -> list[DealAccount]:
        """How each finished deal came out."""
        return accounts_of(self._table)

    @property
    def turn_citation(self) -> Citation:
        """The rule for what the current player is being asked, or for the end of the game."""
        return citation_of(self._table._turn)

    def cite(self, rule: By) -> Citation:
        """What a rule function rests on, under this game's readings."""
        return self._table._cite(rule).citation

    def view(self, seat: int) -> View:
        """All that this seat may know."""
        if type(seat) is not int or not 0 <= seat < self._table.players:
            whole_number("seat", "None" if seat is None else seat, range(self.players))
        view = object.__new__(View)
        view.__dict__.update(seat=seat, _source=self)
        self._views.append(ref(view))
        return view

    def _leave_views(self) -> None:
        """Views read from the game, so those still in use are given a copy that stands still."""
        frozen = None
        for lent in self._views:
            if (view := lent()) is not None:
                frozen = view.__dict__["_source"] = frozen or self.copy()
        self._views.clear()

    def copy(self) -> Self:
        """An independent game in the same state, with the same deals to come."""
        return self._with(copy_of(self._table))

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def _with(self, table: Table) -> Self:
        game = object.__new__(type(self))
        game.kind, game._table, game._views = self.kind, table, []
        return game

    def with_rolls(self, rolls: Sequence[int], *, only: bool = False) -> Self:
        """A copy whose next dice fall so. With `only`, a die beyond them raises `RollNeeded`."""
        game = self.copy()
        game._table._throws &= not only
        game._table._rolls[self._table._rolled :] = rolls
        return game

    def again(self, seed: int) -> Self:
        """A new game with the same settings and first dealer, if one was named. It is quick."""
        old = self._table
        t = Table(old._setup, seed, old._deals)
        t._named_dealer = old._named_dealer
        flow.begin(t)
        return self._with(t)

    def rewound(self, moves: int) -> Self:
        """This game as it was after its first so many moves."""
        old = self._table
        whole_number("moves", moves, range(len(old._moves) + 1))
        t = Table(old._setup, old._seed, old._deals)
        t._named_dealer, t._cuts, t._dealt = old._named_dealer, old._cuts.copy(), old._dealt.copy()
        t._rolls = old._rolls.copy()
        flow.begin(t)
        game = self._with(t)
        for move in old._moves[:moves]:
            game.play(move)
        del t._rolls[t._rolled :]  # another move may call for other dice
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        from rules.table.catalog import replayed, unstarted
        from rules.table.saving import to_json

        home = sys.modules.get(self.rules.__module__)
        if getattr(home, self.rules.__name__, None) is not self.rules:
            # Another edition has since taken its modules' names, by which pickle finds code.
            return replayed, (self.root, to_json(self))
        return unstarted, (self.root, self.name), {"_table": self._table, "_views": []}

    def _repr_html_(self) -> str:
        from rules.table.notebook import game_html

        return game_html(self)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.current_player} to move"
        return f"<{self.title} for {self.players}, deal {self.deal}, {state}>"
