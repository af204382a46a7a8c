"""The table that a game's rules are handed: its cards, counters, dice and record."""
# ruff: noqa: RUF005  (to add tuples is quicker than to unpack them, and every event is made so)

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import filterfalse
from typing import TYPE_CHECKING, Any, NamedTuple

from rules.table import default_rules
from rules.table.dealing import Deal, thrown
from rules.table.errors import RulesError, SetupError
from rules.table.events import Account, Event, Payment
from rules.table.grounds import By
from rules.table.moves import Action, Move, Selections
from rules.table.pack import Card, Cards, Hand, place_of
from rules.table.parts import Part

if TYPE_CHECKING:
    from rules.table.setup import Setup

Accounts = Account | Sequence[Account]
_ACCOUNT = int, str


class Secret(NamedTuple):
    """What a seat is hiding, and what it might be. Of a tuple, `among` is for each item."""

    value: Any
    among: Sequence[Any]


class RollNeeded(Exception):  # a signal between the table and an adapter, and no error
    """A die must be thrown, at a table that may use only the throws that it was given."""

    def __init__(self, faces: int) -> None:
        super().__init__(faces)
        self.faces = faces


class Table:
    """Cards and counters move only through its methods, which keep what each seat may know.

    Wherever a method takes a `rule`, that is a rule function, or what `citing` gives. A `template`
    is a sentence for `str.format`, with the formats ``seat``, ``name``, ``suit``,
    ``rank`` and ``#noun``.
    """

    __slots__ = (
        *("players", "readings", "agreements", "pack", "parts", "state", "progress"),
        *("deal", "dealer", "hands", "stock", "turned", "current_player", "is_over"),
        "passes_unasked",
        *("_setup", "_cite", "_rounds", "_purse", "_seed", "_deals", "_named_dealer"),
        *("_cuts", "_dealt", "_rolls", "_rolled", "_rolled_before", "_throws", "_moves"),
        *("_events", "_notes", "_accounts", "_fell_short", "_closed", "_deal_starts_at"),
        *(
            "_seen",
            "_shown",
            "_discards",
            "_peeked",
            "_secrets",
            "_legal",
            "_turn",
            "_then",
            "_winners",
        ),
    )
    deal: int
    """The number of this deal, from 1."""
    dealer: int
    hands: list[list[Card]]
    """Each seat's cards. Read them, and leave it to the table to change them."""
    stock: Hand
    """The cards not dealt, top card first."""
    turned: Hand
    """The cards that have been turned up in this deal."""
    progress: dict[type, Any]
    """What the game's parts keep, for this deal."""
    _seen: list[Card]
    _shown: list[Card]
    _discards: dict[int, Hand]
    _peeked: dict[int, Hand]
    _secrets: dict[tuple[int, str], Secret]
    _deal_starts_at: int
    _turn: str

    def __init__(self, setup: "Setup", seed: int, deals: int | None) -> None:
        self.players = setup.players
        self.readings = setup.readings.copy()
        """The option in force for each reading."""
        self.agreements = setup.agreements.copy()
        """The value in force for each agreement."""
        forced = self.agreements.get("forced-passes", "automatic")
        self.passes_unasked = default_rules.passes_unasked(forced)
        """Whether a seat that can only pass may do so without being asked. See `FORCED_PASSES`."""
        self.pack = setup.pack
        self.parts: tuple[Part, ...] = setup.parts
        self.state: Any = type(setup.rules).state()
        """The game's own, for all that changes. It lasts from deal to deal."""
        self.current_player: int | None = None
        self.is_over = False
        self.deal = 0
        self._setup, self._cite, self._rounds = (
            setup,
            setup.citations.__getitem__,
            _rounds(setup.players),
        )
        self._purse: int | None = setup.agreements.get("purse")
        self._seed, self._deals = seed, deals
        self._named_dealer: int | None = None
        self._cuts: list[Hand] = []
        self._dealt: list[Deal] = []
        self._rolls: list[int] = []
        self._rolled, self._rolled_before, self._throws = 0, 0, True
        self._moves: list[Move] = []
        self._events: list[Event] = []
        self._notes: list[tuple[int, int, Event]] = []
        self._accounts = setup.accounts.copy()
        self._fell_short: list[int] = []
        # For each finished deal: its events' bounds, dealer, winners, accounts, and moves so far.
        self._closed: list[tuple[int, int, int, tuple[int, ...], tuple[int, ...], int]] = []
        self._legal: Sequence[Move] = ()
        self._then: Callable[[Table, int, Any], None] | None = None
        self._winners: tuple[int, ...] | None = None

    # Seats

    @property
    def eldest(self) -> int:
        """The seat after the dealer's. Seats are numbered in order of play."""
        return (self.dealer + 1) % self.players

    def around(self, seat: int) -> tuple[int, ...]:
        """All the seats in order of play, starting at this one."""
        return self._rounds[seat]

    def others(self, seat: int) -> tuple[int, ...]:
        """The other seats in order of play, starting after this one."""
        return self._rounds[seat][1:]

    def side(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners."""
        return next((tuple(s) for s in self._setup.rules.sides(self) if seat in s), (seat,))

    # Turns

    def ask(
        self, seat: int, moves: Iterable[Move], rule: By, then: Callable[["Table", int, Any], None]
    ) -> None:
        """Wait for one of these moves, and then call `then(t, seat, move)`. Do this last."""
        if self._then is not None or self._winners is not None:
            raise RulesError("after t.ask, t.end_deal or t.finish, nothing more may be asked")
        if type(moves) is not tuple and type(moves) is not Selections:
            moves = (moves,) if isinstance(moves, (Action, Card)) else tuple(moves)
        if not moves:
            raise RulesError(f"seat {seat} is asked to move, and is offered no move")
        self.current_player = seat
        self._legal = moves
        self._turn = self._cite(rule)
        self._then = then

    @property
    def legal_moves(self) -> Sequence[Move]:
        """What was last asked for."""
        return self._legal

    def end_deal(self, *winners: int) -> None:
        """End the deal, which these seats have won. The table deals again, or ends the game."""
        if self._then is not None:
            raise RulesError("the deal cannot end while a player is being asked to move")
        if self._winners is None:
            self._winners = winners

    def finish(self, rule: By, template: str, *values: Any, winners: Sequence[int] = ()) -> None:
        """End the whole game, at once, with a last event."""
        self.log(rule, template, *values)
        self.is_over, self.current_player, self._legal, self._then = True, None, (), None
        self._turn = self._cite(rule)
        self._winners = self._winners or tuple(winners)

    @property
    def deal_is_over(self) -> bool:
        """Whether `end_deal` or `finish` has been called in this deal."""
        return self._winners is not None

    # The record

    def log(self, rule: By, template: str, *values: Any) -> None:
        """Record an event, which the whole table sees."""
        self._events.append(Event((self._cite(rule), template) + values))

    def tell(self, seat: int, rule: By, template: str, *values: Any) -> None:
        """Say something to one seat alone."""
        self._notes.append((seat, len(self._events), Event((self._cite(rule), template, *values))))

    # Counters

    def counters(self, account: Account) -> int:
        """What is in a pool; or a seat's net gain since the start."""
        return self._accounts[account]

    @property
    def balances(self) -> list[int]:
        """Each seat's net gain since the start."""
        return list(self._accounts.values())[: self.players]

    @property
    def pools(self) -> dict[str, int]:
        """The counters that belong to no seat, by where they lie."""
        return {name: self._accounts[name] for name in self._setup.pools}

    def pay(
        self, rule: By, template: str, payers: Accounts, payees: Accounts, amount: int, *values: Any
    ) -> None:
        """Each payer gives `amount` to each payee. These three are the template's 0, 1 and 2."""
        if type(payers) is not tuple:
            payers = (payers,) if isinstance(payers, _ACCOUNT) else tuple(payers)
        if type(payees) is not tuple:
            payees = (payees,) if isinstance(payees, _ACCOUNT) else tuple(payees)
        accounts, due = self._accounts, amount * len(payees)
        if self._purse is not None and (short := self._short_of(due, payers)):
            if others := tuple(payer for payer in payers if payer not in short):
                self.pay(rule, template, others, payees, amount, *values)
            else:
                self.log(rule, template, payers, payees, amount, *values)
            self._pay_what_is_left(short, payees, amount)
            return
        received = amount * len(payers)
        try:
            for payer in payers:
                accounts[payer] -= due
            for payee in payees:
                accounts[payee] += received
        except KeyError as unknown:
            raise RulesError(f"{unknown} is neither a seat nor one of the game's pools") from None
        self._events.append(Payment((self._cite(rule), template, payers, payees, amount) + values))

    def take(self, rule: By, template: str, pool: str, payee: Account, *values: Any) -> None:
        """All that is in a pool goes to one account. The template is as for `pay`."""
        self.pay(rule, template, (pool,), (payee,), self._accounts.get(pool, 0), *values)

    def score(self, rule: By, template: str, seats: Accounts, points: int, *values: Any) -> None:
        """Each of these seats scores from the bank. The template's 1 and 2 are they and the sum."""
        self.pay(rule, template, ("bank",), seats, points, *values)

    def share_pools(self, rule: By) -> None:
        """Share all the pools equally, as one sum, and pay the shares out of each in turn."""
        pools = [name for name in self._setup.pools if name != "bank" and self._accounts[name]]
        shares = default_rules.shares(sum(map(self.counters, pools)), self.players)
        template = "{1:seat} takes {2:#" + self._setup.rules.unit + "} left in {0:seat}."
        for seat, share in zip(self.around(self.eldest), shares, strict=True):
            for pool in pools:
                if part := min(share, self._accounts[pool]):
                    self.pay(rule, template, pool, seat, part)
                    share -= part

    def _left(self, seat: int) -> int:
        return (self._purse or 0) + self._accounts[seat]

    def _short_of(self, due: int, payers: Sequence[Account]) -> list[int]:
        return [payer for payer in payers if isinstance(payer, int) and self._left(payer) < due]

    def _pay_what_is_left(self, seats: list[int], payees: Sequence[Account], due: int) -> None:
        template = "{0:seat} cannot pay in full, and gives {2:#counter} of the {3} due to {1:seat}."
        for seat in seats:
            self._fell_short.append(seat)
            for payee in payees:
                given = default_rules.able_to_pay(due, self._left(seat))
                self.pay(default_rules.able_to_pay, template, seat, payee, given, due)

    # Cards

    def turn_up(self) -> Card:
        """Turn the top card of the stock face up."""
        if not self.stock:
            raise SetupError("The stock needs a card to turn up.")
        card, self.stock = self.stock[0], self.stock[1:]
        self.turned += (card,)
        self._seen.append(card)
        return card

    def lay_out(self, number: int) -> Hand:
        """Turn up so many cards, as far as the stock lasts."""
        cards, self.stock = self.stock[:number], self.stock[number:]
        self.turned += cards
        self._seen += cards
        return cards

    def lay(self, seat: int, card: Card, template: str = "") -> None:
        """Play a card face up. A `template`, of the seat and the card, cites the turn’s rule."""
        hand, place = self.hands[seat], 0
        try:
            while hand[place] is not card:  # several times quicker than `remove`
                place += 1
        except IndexError:
            raise RulesError(f"seat {seat} does not hold {card!r}") from None
        del hand[place]
        self._seen.append(card)
        if template:
            self._events.append(Event((self._turn, template, seat, card)))

    def show(self, seat: int, cards: Iterable[Card]) -> None:
        """Let everyone see those of these cards that the seat holds. It keeps them."""
        unshown = {*self.hands[seat]}.difference(self._shown)
        self._shown += filter(unshown.__contains__, cards)

    def peek(self, seat: int, cards: Iterable[Card]) -> None:
        """Let one seat see cards that lie hidden, in the stock or another hand. They stay there."""
        self._peeked[seat] = tuple(dict.fromkeys((*self._peeked.get(seat, ()), *cards)))

    def draw(self, seat: int, number: int = 1) -> Hand:
        """Take cards from the top of the stock, unseen by the others, as far as it lasts."""
        drawn, self.stock = self.stock[:number], self.stock[number:]
        self.hands[seat] += drawn
        return drawn

    def discard(self, seat: int, cards: Iterable[Card]) -> None:
        """Put cards aside, face down."""
        self._discards[seat] = self._discards.get(seat, ()) + self._taken_from(seat, cards)

    def give(self, seat: int, other: int, cards: Iterable[Card]) -> None:
        """Hand cards to another seat, face down."""
        self.hands[other] += self._taken_from(seat, cards)

    def pick_up(self, seat: int, card: Card) -> None:
        """Take a card that lies face up into the hand, where everyone knows it to be."""
        if card not in self._seen:
            raise RulesError(f"{card!r} does not lie face up")
        self._seen.remove(card)
        self.turned = tuple(other for other in self.turned if other is not card)
        self.hands[seat].append(card)
        self.show(seat, (card,))

    def turn_discards(self, seat: int) -> Hand:
        """Turn face up the cards that a seat has put aside."""
        self._seen += (cards := self._discards.pop(seat, ()))
        return cards

    def deal_more(self, hands: Sequence[Cards], first: int) -> None:
        """Add these cards from the top of the stock to the hands, starting at a seat."""
        for seat, hand in zip(self._rounds[first], hands, strict=True):
            self.hands[seat] += hand
        self.stock = without(self.stock, hands)

    def _taken_from(self, seat: int, cards: Iterable[Card]) -> Hand:
        taken, hand = tuple(cards), self.hands[seat]
        for card in taken:
            if (place := place_of(card, hand)) is None:
                raise RulesError(f"seat {seat} does not hold {card!r}")
            del hand[place]
        if self._shown:  # nobody can now be sure which of the cards it showed are still there
            self._shown = [c for c in self._shown if c not in hand and c not in taken]
        for other, known in self._peeked.items():
            if other != seat:
                self._peeked[other] = tuple(c for c in known if c not in hand and c not in taken)
        return taken

    # Dice, and other hidden things

    def roll(self, dice: int = 1, faces: int = 6) -> tuple[int, ...]:
        """Throw dice, or draw any other lot. Nobody sees the result until it is logged."""
        start, self._rolled = self._rolled, self._rolled + dice
        for number in range(start, self._rolled):
            if number == len(self._rolls):
                if not self._throws:
                    raise RollNeeded(faces)
                # By its place in the deal, so that earlier deals do not change a deal's luck.
                occasion = f"roll {self.deal} {number - self._rolled_before}"
                self._rolls.append(thrown(faces, self._seed, occasion))
            elif not 1 <= self._rolls[number] <= faces:
                raise SetupError(
                    f"Roll {number + 1} is from 1 to {faces}, not {self._rolls[number]}."
                )
        return tuple(self._rolls[start : self._rolled])

    def hide(self, seat: int, name: str, value: Any, among: Sequence[Any]) -> None:
        """Keep something that only this seat knows, such as the counters in a fist, for this deal.

        `among` is all that the others could take it to be; for a tuple, each of its items.
        """
        items = value if isinstance(value, tuple) else (value,)
        if not all(item in among for item in items):
            raise RulesError(f"the hidden {name}, {value!r}, is not among {among!r}")
        self._secrets[seat, name] = Secret(value, among)

    def hidden(self, seat: int, name: str) -> Any:
        """Look at what a seat is hiding. Do not keep it in `t.state`, where a bot would find it."""
        if (seat, name) not in self._secrets:
            raise RulesError(f"seat {seat} is hiding nothing called {name!r}")
        return self._secrets[seat, name].value

    def reveal(self, seat: int, name: str) -> Any:
        """Stop hiding something, and return it to be logged."""
        value = self.hidden(seat, name)
        del self._secrets[seat, name]
        return value


def without(pack: Hand, hands: Sequence[Cards]) -> Hand:
    """What is left of a pack when these hands have been dealt from it."""
    dealt = set().union(*hands)
    if dealt.issuperset(pack[: len(dealt)]):
        return pack[len(dealt) :]
    return tuple(filterfalse(dealt.__contains__, pack))


@cache
def _rounds(players: int) -> tuple[tuple[int, ...], ...]:
    return tuple((*range(first, players), *range(first)) for first in range(players))
