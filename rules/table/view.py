"""What one seat may know."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from operator import attrgetter, itemgetter
from random import Random
from typing import Any, NamedTuple, Self

from rules.table.events import Event
from rules.table.moves import Move
from rules.table.pieces.cards import pack_of
from rules.table.pieces.piece import Card, Cards, Hand, by_index, without
from rules.table.places import HAND
from rules.table.table import Table
from rules.table.tricks import TrickPlay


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
    """Every card turned up or played in this deal, in order; then all others that lie face up."""
    shown: tuple[Hand, ...]
    """For each seat, the cards that it has shown and still holds."""
    events: tuple[Event, ...] = field(repr=False)
    """The events of this deal. Those of earlier deals, in `Game.events`, are as public."""
    pack: Cards = field(default=(), repr=False)
    peeked: Hand = ()
    """The cards that this seat knows, and that lie hidden outside its hand and its discards."""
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
    rules: Any = field(default=None, compare=False, repr=False)
    """The game's class."""
    places: Mapping[str, tuple[Card | None, ...]] = field(default_factory=dict)
    """What lies in each of the game's own places and cells, with None for each hidden piece."""
    irregular_moves: tuple[Move, ...] = ()
    """Those of the legal moves that are mistakes."""
    men: Hand = field(default=(), repr=False)
    dice: tuple[int, ...] = ()
    """Those that lie on the table for all to see."""

    @classmethod
    def reading(cls, game: Any, seat: int) -> Self:
        """One that reads from a game, which must call `read_from` before it changes."""
        view = object.__new__(cls)
        known = view.__dict__
        known["seat"], known["_source"] = seat, game
        return view

    def read_from(self, copy: Any) -> None:
        self.__dict__["_source"] = copy

    @property
    def unseen(self) -> Hand:
        """The pieces that this seat cannot place."""
        known = [*self.hand, *self.discards, *self.peeked, *self.seen]
        for seat, shown in enumerate(self.shown) if any(self.shown) else ():
            known += shown if seat != self.seat else ()
        pack = self.pack or (pack_of(self.pack_size) if self.pack_size else ())
        return without((*pack, *self.men) if self.men else pack, known)

    def partners_of(self, seat: int) -> tuple[int, ...]:
        """The other seats of a seat's side."""
        return tuple(s for side in self.sides if seat in side for s in side if s != seat)

    def as_typed(self, move: Move) -> str:
        """A move's notation, less the number of this seat on its own places."""
        if isinstance(move, Card) or not move.places:
            return str(move)
        own = {
            place.of(self.seat): place for place in (HAND, *self.rules.places) if place.each_seat
        }
        return str(move._replace(places=tuple(own.get(name, name) for name in move.places)))

    def sample(self, random: Random) -> Any:
        """A `Game` that agrees with this view, with all that is hidden drawn at random.

        It stops at the end of this deal. It takes no account of what the bidding or play has
        implied about a hand. It can be had only on this seat's turn.
        """
        source = vars(self).get("_source")
        if source is None or source.current_player != self.seat:
            raise ValueError(f"Seat {self.seat} can sample the game only on its own turn.")
        unseen = self.unseen
        shuffled, seed = random.sample(unseen, len(unseen)), random.getrandbits(32)
        return source.imagined(self.seat, shuffled, random.choice, seed)

    def _repr_html_(self) -> str:
        return str(self.rules.look().in_notebook(self))

    def __getstate__(self) -> dict[str, Any]:
        """A view that is copied or sent elsewhere takes nothing hidden with it."""
        state = {name: getattr(self, name) for name in _FIELDS}
        source = vars(self).get("_source")
        if source and self.legal_moves:
            state["_source"] = source.imagined(self.seat, self.unseen, itemgetter(0), 0)
        return state


def _trick(t: Table, seat: int) -> tuple[tuple[int, Any], ...]:
    play: TrickPlay | None = t.progress.get(TrickPlay)
    if play is None:
        return ()
    seats, cards = (play.order, play.cards) if play.cards else (play.last_order, play.last)
    return tuple(zip(seats, cards, strict=False))


def _seen(t: Table, seat: int) -> Hand:
    position = t.position
    seen = position.face_up
    if t.setup.layout.declared or t.setup.men or position.marks.keys() - t.setup.layout.hands:
        spots = t.setup.layout.items()
        elsewhere = (n for n, spot in spots if spot.place is not HAND and n != "face-up")
        return (*seen, *position.seen_by_all(elsewhere))
    return tuple(seen)


def _shown(t: Table, seat: int) -> tuple[Hand, ...]:
    if not t.position.marks:
        return ((),) * t.players
    return tuple(tuple(sorted(t.position.seen_by_all([hand]))) for hand in t.setup.layout.hands)


def _hiding(t: Table, seat: int) -> tuple[tuple[str, ...], ...]:
    secrets = t.position.secrets
    return tuple(tuple(n for owner, n in secrets if owner == s) for s in range(t.players))


def _secrets(t: Table, seat: int) -> dict[str, Any]:
    return {name: one.value for (owner, name), one in t.position.secrets.items() if owner == seat}


_READERS: dict[str, Callable[[Table, int], Any]] = {
    "game": lambda t, seat: t.setup.rules.name,
    "players": lambda t, seat: t.players,
    "dealer": lambda t, seat: t.dealer,
    "deal": lambda t, seat: t.deal,
    "is_over": lambda t, seat: t.is_over,
    "readings": lambda t, seat: t.readings.copy(),
    "agreements": lambda t, seat: t.agreements.copy(),
    "pack_size": lambda t, seat: len(t.pack),
    "hand": lambda t, seat: tuple(sorted(t.hands[seat], key=by_index)),
    "discards": lambda t, seat: tuple(t.position.lying[t.setup.layout.discards[seat]]),
    "legal_moves": lambda t, seat: tuple(t.turn.legal) if seat == t.turn.seat else (),
    "hand_sizes": lambda t, seat: tuple(map(len, t.hands)),
    "stock_size": lambda t, seat: len(t.position.lying["stock"]),
    "balances": lambda t, seat: tuple(t.balances),
    "pools": lambda t, seat: t.pools,
    "piles": lambda t, seat: t.setup.rules.piles(t),
    "facts": lambda t, seat: t.setup.rules.facts(t),
    "seen": _seen,
    "shown": _shown,
    "events": lambda t, seat: tuple(t.record.events[t.record.deal_starts_at :]),
    "pack": lambda t, seat: t.pack,
    "secrets": _secrets,
    "peeked": lambda t, seat: tuple(t.position.known_only_to(seat)),
    "hiding": _hiding,
    "notes": lambda t, seat: tuple(Note(*note[1:]) for note in t.record.notes if note[0] == seat),
    "sides": lambda t, seat: tuple(map(tuple, t.setup.rules.sides(t))),
    "trick": _trick,
    "rules": lambda t, seat: type(t.setup.rules),
    "places": lambda t, seat: {n: t.position.as_seen(n, seat) for n in t.setup.layout.declared},
    "irregular_moves": lambda t, seat: tuple(t.turn.irregular) if seat == t.turn.seat else (),
    "dice": lambda t, seat: t.dice,
    "men": lambda t, seat: t.setup.men,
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
        value = known[self.name] = self.read(known["_source"].table, known["seat"])
        return value


for _name in _READERS:
    setattr(View, _name, _OnDemand(_name))
