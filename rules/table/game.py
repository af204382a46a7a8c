"""A game in progress: an edition, a game's rules, and a table."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from operator import attrgetter
from pathlib import Path
from typing import Any, Self
from weakref import ref

from rules.edition import Citation, Edition, Reading
from rules.edition.load import edition_at
from rules.table import flow, saving, starting
from rules.table.accounts import DealAccount, accounts_of
from rules.table.dealing import Deal, GivenCards, read_deal
from rules.table.errors import IllegalMove, SavedGameError, SetupError
from rules.table.events import Event
from rules.table.game_rules import GameRules
from rules.table.grounds import By, citation_of
from rules.table.legality import admit
from rules.table.listing import classes_of, verbs_of
from rules.table.moves import Move, Selections
from rules.table.pieces.piece import Card, Cards, Hand
from rules.table.settings import COUNTS, Agreement, whole_number
from rules.table.state.chance import Chance
from rules.table.state.turn import Halt
from rules.table.table import Table
from rules.table.view import View

GivenDeal = tuple[Sequence[GivenCards], GivenCards | None]


def _read_only(path: str, doc: str = "") -> Any:
    return property(attrgetter(path), doc=doc)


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
        return starting.title_of(self.rules, self.root)

    def table_sizes(self) -> Sequence[int]:
        """How many may play."""
        return starting.table_sizes(self.rules)

    def offered_readings(self) -> tuple[Reading, ...]:
        """The choices that the texts leave open. The first option of each is its default."""
        return starting.offered_readings(self.rules, self.root)

    def offered_agreements(self, players: int) -> tuple[Agreement, ...]:
        """The settings that are left to the players."""
        return tuple(self.rules().agreements_for(players))

    def __call__(self, players: int | None = None, **settings: Any) -> "Game":
        return Game(self, players, **settings)

    def replay(self, saved: dict[str, Any]) -> "Game":
        """The game in the fields of a saved one. Raises `SavedGameError`."""
        if self.rules.deal and not saved["dealt"]:
            raise SavedGameError('"dealt" must hold at least one deal')
        try:
            game = self(**saving.settings_in(saved))
        except SetupError as error:
            raise SavedGameError(f"the game cannot be set up: {error}") from None
        for number, move in enumerate(saved["moves"], 1):
            try:
                game.play(move)
            except (IllegalMove, SetupError) as error:
                raise SavedGameError(f"move {number}, {move!r:.60}, is refused: {error}") from None
        return game


class Game:
    """A game in progress. Start one with `rules.new_game`.

    It changes only by `play`. It is not for subclassing: a new game is a `GameRules`.
    """

    __slots__ = "__weakref__", "_kind", "_table", "_turn", "_views"
    kind: GameKind = _read_only("_kind")
    table: Table = _read_only("_table", "What the game's rules are handed. It knows everything.")
    rules: type[GameRules] = _read_only("_kind.rules")
    root: Path = _read_only("_kind.root")
    name: str = _read_only("_kind.name")
    title: str = _read_only("_kind.title")
    players: int = _read_only("_table.players")
    seed: int = _read_only("_table.chance.seed")
    deals: int | None = _read_only("_table.deals", "How many deals were named, if any were.")
    pack: Cards = _read_only("_table.pack")
    deal: int = _read_only("_table.deal", "The number of this deal, from 1.")
    dealer: int = _read_only("_table.dealer")
    eldest: int = _read_only("_table.eldest", "The seat after the dealer's.")
    is_over: bool = _read_only("_turn.is_over")
    current_player: int | None = _read_only("_turn.seat", "None once the game is over.")
    stock: Hand = _read_only("_table.stock", "The referee's knowledge, like `hands`.")
    balances: list[int] = _read_only("_table.balances", "Each seat's net gain since the start.")
    pools: dict[str, int] = _read_only("_table.pools", "The counters that belong to no seat.")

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
        places: Mapping[str, GivenCards] | None = None,
        balances: Sequence[int] | None = None,
        pools: Mapping[str, int] | None = None,
    ) -> None:
        """See `rules.new_game`. Without `throws`, a die beyond `rolls` raises `RollNeeded`."""
        if hands is None and stock is not None and not kind.rules.deal:
            hands = [""] * (players if type(players) is int else kind.table_sizes()[0])
        if hands is None and (stock is not None or later_deals):
            raise SetupError("stock and later_deals need hands for the first deal.")
        given = [] if hands is None else [read_deal(*d) for d in [(hands, stock), *later_deals]]
        if given and players is None:
            players = len(given[0][0])
        named = set(chain(*given[0][0], given[0][1] or ())) if given else set()
        setup = starting.choose(kind.rules, kind.root, players, readings, agreements, named)
        if (given or places) and dealer is None and not cuts:
            dealer = setup.players - 1
        setup = starting.with_start(setup, dealer, balances, pools, places)
        whole_number("seed", seed)
        whole_number("deals", deals, COUNTS)
        if rolls and not all(type(roll) is int for roll in rolls):
            raise SetupError("rolls must be whole numbers.")
        seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        t = Table(setup, seed, deals)
        if cuts or given or rolls or not throws:
            drawn = [starting.given_cut(setup, cut) for cut in cuts]
            dealt = [starting.given_deal(setup, *d, seed, n) for n, d in enumerate(given, 1)]
            t.chance = Chance(seed, drawn, dealt, rolls, throws)
        flow.begin(t)
        self.__setstate__((kind, t))

    def __setstate__(self, state: tuple[GameKind, Table]) -> None:
        self._kind, self._table = state
        self._turn = self._table.turn
        self._views: list[ref[View]] = []

    @property
    def readings(self) -> dict[str, str]:
        """The option in force for each reading."""
        return self._table.readings.copy()

    @property
    def agreements(self) -> dict[str, Any]:
        """The value in force for each agreement."""
        return self._table.agreements.copy()

    @property
    def hands(self) -> list[list[Card]]:
        """The referee's knowledge: a player has `view`."""
        return [*map(list, self._table.hands)]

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
        return self._turn.legal

    def play(self, move: Move | str) -> list[Event]:
        """Make a move for the current player, and return what followed from it.

        Raises `IllegalMove`, and changes nothing, unless the move is among `legal_moves`.
        """
        t, turn = self._table, self._turn
        legal = turn.legal
        # A move is mostly the very object that was offered, and `is` is far quicker than `in`.
        for offered in legal.last_made if type(legal) is Selections else legal:
            if offered is move:
                break
        else:
            offered = self._admitted(move)
        if self._views:
            self._leave_views()
        record, then = t.record, turn.then
        before = len(record.events)
        record.moves.append(offered)
        turn.then = None
        try:  # noqa: SIM105  (`suppress` would cost a twentieth of a move)
            then(t, turn.seat, offered)  # type: ignore[misc, arg-type]  # it has a legal move
        except Halt:
            pass
        if turn.then is None:
            flow.go_on(t)
        return record.events[before:]

    def _admitted(self, move: Move | str) -> Move:
        if isinstance(move, str) or move not in self._turn.legal:
            return admit(self._table, move, verbs_of(self.root, self.rules))
        return move

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves made so far. Like `hands`, they may tell more than a seat can know."""
        return tuple(self._table.record.moves)

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened, in order."""
        return tuple(self._table.record.events)

    @property
    def dealt(self) -> tuple[Deal, ...]:
        """The cards of each deal so far that began with a shuffle. The referee's knowledge."""
        return tuple(self._table.chance.dealt[: self._table.deal])

    @property
    def accounts(self) -> list[DealAccount]:
        """How each finished deal came out."""
        return accounts_of(self._table)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats that have won the whole game. It is empty until the end, and if nobody won.

        Unless the rules name them, they have the highest balance; or, if nothing was ever scored
        or paid, the most deals won. A lone player must have won the last deal.
        """
        turn = self._turn
        if not turn.is_over:
            return ()
        if turn.game_winners:
            return tuple(sorted(set(turn.game_winners)))
        if self.players == 1:
            return (0,) if turn.winners else ()
        scores = self.balances
        if len(set(scores)) == 1 and not any(e.transfers for e in self._table.record.events):
            deals = self.accounts
            scores = [sum(seat in deal.winners for deal in deals) for seat in range(self.players)]
        best = tuple(seat for seat, score in enumerate(scores) if score == max(scores))
        return best if len(best) < self.players else ()

    @property
    def turn_citation(self) -> Citation:
        """The rule for what the current player is being asked, or for the end of the game."""
        return citation_of(self._turn.ground)

    def cite(self, rule: By) -> Citation:
        """What a rule function rests on, under this game's readings."""
        return self._table.setup.cite(rule).citation

    def view(self, seat: int) -> View:
        """All that this seat may know."""
        if type(seat) is not int or not 0 <= seat < self._table.players:
            whole_number("seat", "None" if seat is None else seat, range(self.players))
        view = View.reading(self, seat)
        self._views.append(ref(view))
        return view

    def _leave_views(self) -> None:
        """Views read from the game, so those still in use are given a copy that stands still."""
        frozen = None
        for lent in self._views:
            if (view := lent()) is not None:
                view.read_from(frozen := frozen or self.copy())
        self._views.clear()

    def copy(self) -> Self:
        """An independent game in the same state, with the same deals to come."""
        return self._with(copy(self._table))

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    def _with(self, table: Table) -> Self:
        game = object.__new__(type(self))
        game.__setstate__((self._kind, table))
        return game

    def imagined(
        self, seat: int, unseen: Cards, pick: Callable[[Sequence[Any]], Any], seed: int
    ) -> Self:
        """For `View.sample`: a copy that hides nothing from a seat, and ends with this deal.

        The hidden places are filled from `unseen`, and each secret is what `pick` chooses.
        """
        t = copy(self._table)
        t.deals, t.chance, t.record.moves = t.deal, Chance(seed), []
        t.setup = replace(t.setup, placed={}) if t.setup.placed else t.setup
        t.record.notes = [note for note in t.record.notes if note[0] == seat]
        t.position.imagine(seat, iter(unseen), pick)
        t.turn.forget_hidden_mistakes(seat)
        return self._with(t)

    def with_rolls(self, rolls: Sequence[int], *, only: bool = False) -> Self:
        """A copy whose next dice fall so. With `only`, a die beyond them raises `RollNeeded`."""
        game = self.copy()
        chance = game.table.chance
        chance.throws &= not only
        chance.rolls[chance.rolled :] = rolls
        return game

    def again(self, seed: int) -> Self:
        """A new game with the same settings and first dealer, if one was named. It is quick."""
        flow.begin(t := Table(self._table.setup, seed, self._table.deals))
        return self._with(t)

    def rewound(self, moves: int) -> Self:
        """This game as it was after its first so many moves."""
        whole_number("moves", moves, range(len(self._table.record.moves) + 1))
        return self._played_again(moves, self.deals)

    def with_deals(self, deals: int | None) -> Self:
        """This game as it would stand had so many deals been named. Later moves are left out."""
        whole_number("deals", deals, COUNTS)
        return self._played_again(len(self._table.record.moves), deals)

    def _played_again(self, moves: int, deals: int | None) -> Self:
        old = self._table
        t = Table(old.setup, old.chance.seed, deals)
        t.chance = chance = Chance(
            old.chance.seed, old.chance.cuts, old.chance.dealt, old.chance.rolls
        )
        flow.begin(t)
        game = self._with(t)
        for move in old.record.moves[:moves]:
            if game.is_over:
                break
            game.play(move)
        # Other moves may call for other dice, and leave other cards to be dealt.
        del chance.rolls[chance.rolled :]
        if t.setup.lasting:
            del chance.dealt[t.deal :]
        return game

    def __reduce__(self) -> tuple[Any, ...]:
        home = sys.modules.get(self.rules.__module__)
        if getattr(home, self.rules.__name__, None) is not self.rules:
            # Another edition has since taken its modules' names, by which pickle finds code.
            return _replayed, (self.root, saving.to_json(self._table))
        return _unstarted, (self.root,), (self._kind, self._table)

    def _repr_html_(self) -> str:
        from rules.table.notebook import game_html

        return game_html(self.title, self.view(0), self.current_player, self.events)

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.current_player} to move"
        return f"<{self.title} for {self.players}, deal {self.deal}, {state}>"


def _replayed(root: Path, text: str) -> Game:
    saved = saving.from_json(text)
    return GameKind(classes_of(root)[1][saved["game"]], root).replay(saved)


def _unstarted(root: Path) -> Game:
    """For pickle, which fills it in. By then the edition's modules have been imported."""
    classes_of(root)
    return object.__new__(Game)
