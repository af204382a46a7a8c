"""What one seat may know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter, itemgetter
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.table.copying import imagined
from rules.table.events import Event
from rules.table.game_rules import GameRules
from rules.table.moves import Move
from rules.table.pack import Cards, Hand, by_index, pack_of
from rules.table.table import Table
from rules.table.tricks import TrickPlay

if TYPE_CHECKING:
    from rules.table.game import Game


class Note(NamedTuple):
    """Something told to one seat alone, after so many of the game's events."""

    after: int
    event: Event


@dataclass(frozen=True, kw_only=True)
class View:
    """One seat's knowledge of the present deal. Bots, adapters and displays use nothing else.

    It never changes, though a game works out each field only when it is first read.
    """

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
    pack: Cards = field(default=(), repr=False)
    peeked: Hand = ()
    """The cards that this seat alone has been let see, and that still lie hidden elsewhere."""
    secrets: Mapping[str, Any] = field(default_factory=dict)
    """What this seat is hiding, other than cards."""
    hiding: tuple[tuple[str, ...], ...] = field(default=(), repr=False)
    """For each seat, the names of what it is hiding."""
    notes: tuple[Note, ...] = field(default=(), repr=False)
    """What this seat alone has been told, in the whole game."""
    sides: tuple[tuple[int, ...], ...] = ()
    """The partnerships, if there are any."""
    trick: tuple[tuple[int, Any], ...] = field(default=(), repr=False)
    """The seats and cards of the present trick; or of the last, until a card is led."""
    rules: type[GameRules] = field(default=GameRules, compare=False, repr=False)

    @property
    def unseen(self) -> Hand:
        """The cards of the pack that this seat cannot place."""
        known = {*self.hand, *self.discards, *self.peeked, *self.seen}.union(*self.shown)
        pack = self.pack or (pack_of(self.pack_size) if self.pack_size else ())
        return tuple([card for card in pack if card not in known])

    def partners_of(self, seat: int) -> tuple[int, ...]:
        """The other seats of a seat's side."""
        return tuple(s for side in self.sides if seat in side for s in side if s != seat)

    def sample(self, random: Random) -> "Game":
        """A game that agrees with this view, with all that is hidden drawn at random.

        It stops at the end of this deal. It takes no account of what the bidding or play has
        implied about a hand. It can be had only on this seat's turn.
        """
        source: Game | None = vars(self).get("_source")
        if source is None or source.current_player != self.seat:
            raise ValueError(f"Seat {self.seat} can sample the game only on its own turn.")
        unseen = self.unseen
        shuffled, seed = random.sample(unseen, len(unseen)), random.getrandbits(32)
        return source._with(imagined(source._table, self.seat, shuffled, random.choice, seed))

    def _repr_html_(self) -> str:
        from rules.table.notebook import view_html

        return view_html(self)

    def __getstate__(self) -> dict[str, Any]:
        """A view that is copied or sent elsewhere takes nothing hidden with it."""
        state = {name: getattr(self, name) for name in _FIELDS}
        source: Game | None = vars(self).get("_source")
        if source and self.legal_moves:
            blind = imagined(source._table, self.seat, self.unseen, itemgetter(0), 0)
            state["_source"] = source._with(blind)
        return state


def _trick(t: Table, seat: int) -> tuple[tuple[int, Any], ...]:
    play: TrickPlay | None = t.progress.get(TrickPlay)
    if play is None:
        return ()
    seats, cards = (play.order, play.cards) if play.cards else (play.last_order, play.last)
    return tuple(zip(seats, cards, strict=False))


def _peeked(t: Table, seat: int) -> Hand:
    if not (known := t._peeked.get(seat)):
        return ()
    return tuple(card for card in known if card not in t._seen and card not in t.hands[seat])


def _hiding(t: Table, seat: int) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(n for owner, n in t._secrets if owner == s) for s in range(t.players))


_READERS: dict[str, Callable[[Table, int], Any]] = {
    "game": lambda t, seat: t._setup.rules.name,
    "players": lambda t, seat: t.players,
    "dealer": lambda t, seat: t.dealer,
    "deal": lambda t, seat: t.deal,
    "is_over": lambda t, seat: t.is_over,
    "readings": lambda t, seat: t.readings.copy(),
    "agreements": lambda t, seat: t.agreements.copy(),
    "pack_size": lambda t, seat: len(t.pack),
    "hand": lambda t, seat: tuple(sorted(t.hands[seat], key=by_index)),
    "discards": lambda t, seat: t._discards.get(seat, ()),
    "legal_moves": lambda t, seat: tuple(t._legal) if seat == t.current_player else (),
    "hand_sizes": lambda t, seat: tuple(map(len, t.hands)),
    "stock_size": lambda t, seat: len(t.stock),
    "balances": lambda t, seat: tuple(t.balances),
    "pools": lambda t, seat: t.pools,
    "piles": lambda t, seat: t._setup.rules.piles(t),
    "facts": lambda t, seat: t._setup.rules.facts(t),
    "seen": lambda t, seat: tuple(t._seen),
    "shown": lambda t, seat: tuple([tuple(filter({*h}.__contains__, t._shown)) for h in t.hands]),
    "events": lambda t, seat: tuple(t._events[t._deal_starts_at :]),
    "pack": lambda t, seat: t.pack,
    "secrets": lambda t, seat: {n: s.value for (who, n), s in t._secrets.items() if who == seat},
    "peeked": _peeked,
    "hiding": _hiding,
    "notes": lambda t, seat: tuple(Note(*note[1:]) for note in t._notes if note[0] == seat),
    "sides": lambda t, seat: tuple(map(tuple, t._setup.rules.sides(t))),
    "trick": _trick,
    "rules": lambda t, seat: type(t._setup.rules),
}
_FIELDS: Sequence[str] = list(map(attrgetter("name"), fields(View)))


class _OnDemand:
    """Reads a field from the game the first time, and is then hidden by the view's own value."""

    def __init__(self, name: str) -> None:
        self.name, self.read = name, _READERS[name]

    def __get__(self, view: View | None, kind: type) -> Any:
        if view is None:
            return self
        known = view.__dict__
        value = known[self.name] = self.read(known["_source"]._table, known["seat"])
        return value


for _name in _READERS:
    setattr(View, _name, _OnDemand(_name))
