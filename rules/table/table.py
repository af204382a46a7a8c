"""The table that a game's rules are handed."""
# ruff: noqa: RUF005  (to add tuples is quicker than to unpack them, and every event is made so)

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, NoReturn, Self

from rules.table import default_rules
from rules.table.copying import copy_of
from rules.table.errors import RulesError, SetupError
from rules.table.events import Account, Event, Item, Payment
from rules.table.grounds import By
from rules.table.moves import PASS, Action, Mistake, Move, Selections
from rules.table.pieces.piece import Card, Cards, Hand, written
from rules.table.places import FACE_UP, Place
from rules.table.setup import Setup
from rules.table.state.chance import Chance
from rules.table.state.layout import Face
from rules.table.state.ledger import BANK, Ledger, refunds
from rules.table.state.position import Position, Secret
from rules.table.state.record import Record
from rules.table.state.turn import Halt, Question, Turn

Accounts = Account | Sequence[Account]
_ACCOUNT = int, str


class Table:
    """Pieces and counters move only through its methods, which keep what each seat may know.

    Wherever a method takes a `rule`, that is a rule function, or what `citing` gives. A `template`
    is a sentence for `str.format`, with the formats ``seat``, ``name``, ``suit``,
    ``rank`` and ``#noun``.
    """

    __slots__ = (
        *("players", "readings", "agreements", "passes_unasked", "state", "progress"),
        *("pack", "deal", "dealer", "hands"),
        # The engine's own parts, which a game's rules leave alone.
        *("setup", "deals", "position", "ledger", "record", "turn", "chance"),
    )
    dealer: int
    hands: list[list[Card]]
    """Each seat's cards. Read them, and leave it to the table to change them."""
    progress: dict[type, Any]
    """What the game's parts keep, for this deal."""
    position: Position

    def __init__(self, setup: Setup, seed: int, deals: int | None) -> None:
        self.players, self.pack = setup.players, setup.pack
        self.readings = setup.readings.copy()
        """The option in force for each reading."""
        self.agreements = setup.agreements.copy()
        """The value in force for each agreement."""
        self.passes_unasked = setup.passes_unasked
        """Whether a seat that can only pass may do so without being asked. See `FORCED_PASSES`."""
        self.state: Any = type(setup.rules).state()
        """The game's own, for all that changes. It lasts from deal to deal."""
        self.deal = 0
        """The number of this deal, from 1."""
        self.setup, self.deals = setup, deals
        self.ledger = Ledger(setup.accounts, setup.agreements.get("purse"))
        self.record, self.turn, self.chance = Record(), Turn(), Chance(seed)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.players, twin.deal, twin.dealer = self.players, self.deal, self.dealer
        twin.readings, twin.agreements = self.readings, self.agreements
        twin.passes_unasked, twin.pack = self.passes_unasked, self.pack
        twin.setup, twin.deals, twin.state = self.setup, self.deals, copy_of(self.state)
        twin.progress = {kind: copy_of(play) for kind, play in self.progress.items()}
        twin.position, twin.ledger = self.position.copy(), self.ledger.copy()
        twin.record, twin.turn, twin.chance = (
            self.record.copy(),
            self.turn.copy(),
            self.chance.copy(),
        )
        twin.hands = twin.position.hands
        return twin

    # Seats

    @property
    def eldest(self) -> int:
        """The seat after the dealer's. Seats are numbered in order of play."""
        return (self.dealer + 1) % self.players

    def around(self, seat: int) -> tuple[int, ...]:
        """All the seats in order of play, starting at this one."""
        return self.setup.rounds[seat]

    def others(self, seat: int) -> tuple[int, ...]:
        """The other seats in order of play, starting after this one."""
        return self.setup.rounds[seat][1:]

    def side(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners."""
        return next((tuple(s) for s in self.setup.rules.sides(self) if seat in s), (seat,))

    # Turns

    def ask(
        self,
        seat: int,
        moves: Iterable[Move],
        rule: By,
        then: Callable[["Table", int, Any], None],
        mistakes: Mapping[Mistake, Iterable[Move]] | None = None,
    ) -> None:
        """Wait for one of these moves, and then call `then(t, seat, move)`. Do this last.

        `mistakes` gives moves that break a rule, by kind. They are offered only by agreement.
        """
        turn, setup = self.turn, self.setup
        if turn.then is not None or turn.winners is not None:
            raise RulesError("after t.ask or t.end_deal, nothing more may be asked")
        if type(moves) is not tuple and type(moves) is not Selections:
            moves = (moves,) if isinstance(moves, (Action, Card)) else tuple(moves)
        if not moves:
            raise RulesError(f"seat {seat} is asked to move, and is offered no move")
        turn.ground = setup.cite(rule)
        turn.seat, turn.legal, turn.then = seat, moves, then
        if setup.is_plain:
            return
        if setup.allows_mistakes:
            wrong = {kind: tuple(some) for kind, some in (mistakes or {}).items()}
            turn.question, turn.then = Question(seat, moves, rule, then, wrong), Table._answered
            moves = (*moves, *turn.irregular, *turn.calls_open_to(self.side(seat)))
        turn.legal = tuple(dict.fromkeys(moves))

    @property
    def current_player(self) -> int | None:
        return self.turn.seat

    @property
    def legal_moves(self) -> Sequence[Move]:
        """What was last asked for."""
        return self.turn.legal

    def end_deal(self, *winners: int) -> None:
        """End the deal, which these seats have won. The table deals again, or ends the game."""
        if self.turn.then is not None:
            raise RulesError("the deal cannot end while a player is being asked to move")
        if self.turn.winners is None:
            self.turn.winners = winners

    def finish(
        self, rule: By, template: str, *values: Any, winners: Sequence[int] = ()
    ) -> NoReturn:
        """End the whole game with a last event. It does not return, so nothing after it is run.

        `winners` have won the game, and this deal too unless `end_deal` has named others.
        """
        self.log(rule, template, *values)
        turn = self.turn
        turn.is_over, turn.seat, turn.legal, turn.then = True, None, (), None
        turn.ground, turn.game_winners = self.setup.cite(rule), tuple(winners)
        turn.winners = turn.winners or turn.game_winners
        raise Halt

    @property
    def deal_is_over(self) -> bool:
        """Whether `end_deal` or `finish` has been called in this deal."""
        return self.turn.winners is not None

    @property
    def is_over(self) -> bool:
        return self.turn.is_over

    # Mistakes

    @property
    def allows_mistakes(self) -> bool:
        """Whether the players have agreed to play with the laws on mistakes. See `MISTAKES`."""
        return self.setup.allows_mistakes

    def mishap(self, one_in: int) -> bool:
        """Whether an accident happens now, such as a misdeal. It can only do so by agreement."""
        return self.setup.allows_mistakes and self.roll(1, one_in) == (1,)

    def hear_calls(self, then: Callable[["Table"], None]) -> None:
        """Let each seat that could call a mistake do so, or pass. Then call `then(t)`."""
        self._hear(self.around(self.eldest), then)

    def _hear(self, seats: tuple[int, ...], then: Callable[["Table"], None]) -> None:
        for heard, seat in enumerate(seats, 1):
            if calls := self.turn.calls_open_to(self.side(seat)):
                self.ask(
                    seat,
                    (PASS,),
                    calls[0].rule,
                    partial(Table._heard, seats=seats[heard:], then=then),
                )
                return
        then(self)

    def _heard(self, *_: object, seats: tuple[int, ...], then: Callable[["Table"], None]) -> None:
        self._hear(seats, then)

    def _answered(self, seat: int, move: Move) -> None:
        turn, rules, side = self.turn, self.setup.rules, self.side(seat)
        question = turn.question
        assert question is not None
        called = next((call for call in turn.calls_open_to(side) if call == move), None)
        if called is None:
            turn.note_move(side, move)
            question.then(self, seat, move)
            return
        caught = turn.call(side, called)
        outcome = "" if caught else ", but there has been none"
        self.log(
            called.rule, "{0:seat} calls “{1}”{2}.", seat, called.also[0].replace("-", " "), outcome
        )
        if not caught:
            rules.false_call(self, called, seat)
        for irregularity in caught:
            if turn.then is None and turn.winners is None:
                rules.punish(self, irregularity, seat)
        if turn.then is None and turn.winners is None:
            self.ask(*question)
            if turn.legal == (PASS,):  # he has had his say
                turn.then = None
                question.then(self, seat, PASS)

    def void_deal(self, rule: By, template: str, *values: Any) -> NoReturn:
        """Undo this deal's payments, and have the same dealer deal it again. It does not return."""
        self.log(rule, template, *values)
        given_back = "{0:seat} gives back {2:#" + self.setup.rules.unit + "} to {1:seat}."
        for payer, payee, amount in refunds(self.record.events[self.record.deal_starts_at :]):
            self.pay(rule, given_back, payer, payee, amount)
        self.turn.is_void, self.turn.then = True, None
        raise Halt

    # The record

    def log(self, rule: By, template: str, *values: Any) -> None:
        """Record an event, which the whole table sees."""
        self.record.events.append(Event((self.setup.cite(rule), template) + values))

    def tell(self, seat: int, rule: By, template: str, *values: Any) -> None:
        """Say something to one seat alone."""
        note = Event((self.setup.cite(rule), template) + values)
        self.record.notes.append((seat, len(self.record.events), note))

    # Counters

    def counters(self, account: Account) -> int:
        """What is in a pool; or a seat's net gain since the start."""
        return self.ledger.accounts[account]

    @property
    def balances(self) -> list[int]:
        """Each seat's net gain since the start."""
        return [*self.ledger.accounts.values()][: self.players]

    @property
    def pools(self) -> dict[str, int]:
        """The counters that belong to no seat, by where they lie."""
        return {name: self.ledger.accounts[name] for name in self.setup.pools}

    def pay(
        self, rule: By, template: str, payers: Accounts, payees: Accounts, amount: int, *values: Any
    ) -> None:
        """Each payer gives `amount` to each payee. These three are the template's 0, 1 and 2."""
        if type(payers) is not tuple:
            payers = (payers,) if isinstance(payers, _ACCOUNT) else tuple(payers)
        if type(payees) is not tuple:
            payees = (payees,) if isinstance(payees, _ACCOUNT) else tuple(payees)
        ledger = self.ledger
        if ledger.purse is not None and (short := ledger.short_of(amount * len(payees), payers)):
            if others := tuple(payer for payer in payers if payer not in short):
                self.pay(rule, template, others, payees, amount, *values)
            else:
                self.log(rule, template, payers, payees, amount, *values)
            self._pay_what_is_left(short, payees, amount)
            return
        accounts = ledger.accounts
        try:
            if len(payers) == 1 == len(payees):  # the loops would take twice as long
                accounts[payers[0]] -= amount
                accounts[payees[0]] += amount
            else:
                due, received = amount * len(payees), amount * len(payers)
                for payer in payers:
                    accounts[payer] -= due
                for payee in payees:
                    accounts[payee] += received
        except KeyError as unknown:
            raise RulesError(f"{unknown} is neither a seat nor one of the game's pools") from None
        said = self.setup.cite(rule), template, payers, payees, amount
        self.record.events.append(Payment(said + values if values else said))

    def take(self, rule: By, template: str, pool: str, payee: Account, *values: Any) -> None:
        """All that is in a pool goes to one account. The template is as for `pay`."""
        self.pay(rule, template, (pool,), (payee,), self.ledger.accounts.get(pool, 0), *values)

    def score(self, rule: By, template: str, seats: Accounts, points: int, *values: Any) -> None:
        """Each of these seats scores from the bank. The template's 1 and 2 are they and the sum."""
        if type(seats) is not tuple:
            seats = (seats,) if isinstance(seats, _ACCOUNT) else tuple(seats)
        self.pay(rule, template, (BANK,), seats, points, *values)
        for seat in seats:
            self.setup.rules.after_score(self, seat)

    def score_items(self, seats: Accounts, items: Iterable[Item]) -> int:
        """Score one item after another, each under its own rule, and return their sum."""
        total = 0
        for rule, points, words, cards in items:
            if points:
                so_far = f", making {total + points}" if total else ""
                total, named = total + points, f" ({written(cards)})" if cards else ""
                self.score(
                    rule, "{1:seat} scores {2} for {3}{4}{5}.", seats, points, words, named, so_far
                )
        return total

    def share_pools(self, rule: By) -> None:
        """Share all the pools equally, as one sum, and pay the shares out of each in turn."""
        held = self.ledger.accounts
        pools = [name for name in self.setup.pools if name != BANK and held[name]]
        shares = default_rules.shares(sum([held[pool] for pool in pools]), self.players)
        template = "{1:seat} takes {2:#" + self.setup.rules.unit + "} left in {0:seat}."
        for seat, share in zip(self.around(self.eldest), shares, strict=True):
            while share and pools:
                part = min(share, held[pool := pools[0]])
                self.pay(rule, template, (pool,), (seat,), part)
                share -= part
                if not held[pool]:
                    del pools[0]

    def _pay_what_is_left(self, seats: list[int], payees: Sequence[Account], due: int) -> None:
        template = "{0:seat} cannot pay in full, and gives {2:#counter} of the {3} due to {1:seat}."
        for seat in seats:
            self.ledger.fell_short += (seat,)
            for payee in payees:
                given = default_rules.able_to_pay(due, self.ledger.left(seat))
                self.pay(default_rules.able_to_pay, template, seat, payee, given, due)

    # Pieces and places

    @property
    def is_from_position(self) -> bool:
        """Whether this deal began from `places` that were given, and not from `set_out`."""
        return self.deal <= 1 and bool(self.setup.placed)

    def at(self, place: str) -> Hand:
        """The pieces in a place or a cell, from the bottom up, whether or not they are hidden."""
        self.setup.layout[place]  # an unknown name is refused
        return tuple(self.position.lying[place])

    def cells(self, place: Place) -> dict[str, Hand]:
        """The same for every cell of a grid or a track, by name."""
        lying = self.position.lying
        return {name: tuple(lying[name]) for name in place.spots(self.players)}

    def face_up(self, place: str) -> Hand:
        """Those of a place's pieces that everyone can see."""
        self.setup.layout[place]  # an unknown name is refused
        return tuple(self.position.seen_by_all([place]))

    def move(
        self,
        source: str,
        target: str,
        pieces: Card | Iterable[Card] | int = 1,
        *,
        face: Face = "",
        under: bool = False,
    ) -> Hand:
        """Move some pieces, or so many from the top as far as they last, and return them.

        They are seen by those who see the target, unless `face` is ``up`` or ``down``. They go on
        top, or `under` what is there. They keep their order, but come off the stock one by one.
        """
        if isinstance(pieces, int) and pieces < 0:
            raise RulesError(f"{pieces} pieces cannot be moved")
        what = (pieces,) if isinstance(pieces, Card) else pieces
        return self.position.move(source, target, what, face, under)

    def turn_over(self, place: str, number: int | None = None) -> Hand:
        """Turn up a place's pieces, or so many of the top ones, and return them."""
        return self.position.turn_over(place, number)

    def shuffle(self, place: str) -> None:
        """Put a place's pieces in a new order, which is a recorded chance."""
        self.position.rearrange(place, self.chance.order(len(self.at(place)), self.deal))
        self.record.shuffled_at = len(self.record.events)

    def peek(self, seat: int, cards: Iterable[Card], place: str = "") -> None:
        """Let one seat see cards that lie hidden. They stay there. Of two alike, name the place."""
        self.position.peek(seat, cards, [place] if place else self.setup.layout)

    # Hands and the stock

    @property
    def stock(self) -> Hand:
        """The cards not dealt, top card first."""
        return tuple(self.position.lying["stock"][::-1])

    @property
    def turned(self) -> Hand:
        """A tuple of the cards that have been turned up in this deal, and still lie there."""
        return self.position.turned

    def turn_up(self) -> Card:
        """Turn the top card of the stock face up."""
        if not (cards := self.lay_out(1)):
            raise SetupError("The stock needs a card to turn up.")
        return cards[0]

    def lay_out(self, number: int) -> Hand:
        """Turn up so many cards, as far as the stock lasts."""
        cards = self.position.move("stock", "face-up", number)
        self.position.turned += cards
        return cards

    def lay(self, seat: int, card: Card, template: str = "") -> None:
        """Play a card face up. A `template`, of the seat and the card, cites the turn’s rule."""
        position, hand, at = self.position, self.hands[seat], 0
        try:
            while hand[at] is not card:  # several times quicker than `index`
                at += 1
        except IndexError:
            raise RulesError(f"seat {seat} does not hold {card!r}") from None
        if position.marks and (name := position.layout.hands[seat]) in position.marks:
            at = at if self.setup.is_plain else position.find(name, card)
            del position.marks[name][at]
        # Most moves come here, so this does without `move`, which takes four times as long.
        del hand[at]
        position.face_up.append(card)
        if template:
            self.record.events.append(Event((self.turn.ground, template, seat, card)))

    def show(self, seat: int, cards: Iterable[Card]) -> None:
        """Let everyone see those of these cards that the seat holds. It keeps them."""
        self.position.show(seat, cards)

    def draw(self, seat: int, number: int = 1) -> Hand:
        """Take cards from the top of the stock, unseen by the others, as far as it lasts."""
        return self.position.move("stock", self.setup.layout.hands[seat], number)

    def discard(self, seat: int, cards: Iterable[Card]) -> None:
        """Put cards aside, face down."""
        layout = self.setup.layout
        self.position.move(layout.hands[seat], layout.discards[seat], cards)

    def give(self, seat: int, other: int, cards: Iterable[Card]) -> None:
        """Hand cards to another seat, face down."""
        self.position.move(self.setup.layout.hands[seat], self.setup.layout.hands[other], cards)

    def pick_up(self, seat: int, card: Card) -> None:
        """Take a card that lies face up into the hand, where everyone knows it to be."""
        self.move(FACE_UP, self.setup.layout.hands[seat], card)

    def turn_discards(self, seat: int) -> Hand:
        """Turn face up the cards that a seat has put aside."""
        discards = self.setup.layout.discards[seat]
        return self.move(discards, FACE_UP, len(self.at(discards)))

    def deal_more(self, hands: Sequence[Cards] | None = None, first: int | None = None) -> None:
        """Add these cards from the stock to the hands, starting at a seat.

        By default the game's own `deal` is made again, from the eldest.
        """
        if hands is None:
            if self.setup.deal is None:
                raise RulesError("this game has no deal, so give t.deal_more the hands")
            hands = self.setup.deal(self.stock, self.players)
        seats = self.around(self.eldest if first is None else first)
        self.position.deal_out(seats, hands)

    # Dice, and other hidden things

    def roll(self, dice: int = 1, faces: int = 6) -> tuple[int, ...]:
        """Throw dice, or draw any other lot. Nobody sees the result until it is logged."""
        return tuple([self.chance.roll(faces, self.deal) for _ in range(dice)])

    @property
    def dice(self) -> tuple[int, ...]:
        """What `show_dice` has put on the table in this deal."""
        return self.position.dice

    def show_dice(self, numbers: Iterable[int]) -> None:
        """Put dice on the table for all to see, in place of any that are there."""
        self.position.dice = tuple(numbers)

    def hide(self, seat: int, name: str, value: Any, among: Sequence[Any]) -> None:
        """Keep something that only this seat knows, such as the counters in a fist, for this deal.

        `among` is all that the others could take it to be; for a tuple, each of its items.
        """
        items = value if isinstance(value, tuple) else (value,)
        if not all(item in among for item in items):
            raise RulesError(f"the hidden {name}, {value!r}, is not among {among!r}")
        self.position.secrets[seat, name] = Secret(value, among)

    def hidden(self, seat: int, name: str) -> Any:
        """Look at what a seat is hiding. Do not keep it in `t.state`, where a bot would find it."""
        if (seat, name) not in self.position.secrets:
            raise RulesError(f"seat {seat} is hiding nothing called {name!r}")
        return self.position.secrets[seat, name].value

    def reveal(self, seat: int, name: str) -> Any:
        """Stop hiding something, and return it to be logged."""
        value = self.hidden(seat, name)
        del self.position.secrets[seat, name]
        return value
