"""The protocol that every game follows."""

from abc import abstractmethod
from collections.abc import Sequence
from itertools import islice
from typing import Any, NoReturn, Self

from rules.edition import Citation, cite
from rules.table.course import Course
from rules.table.errors import AmbiguousMove, ForbiddenMove, UnreadableMove
from rules.table.events import Event, listed
from rules.table.moves import Move, cards_of, completes, read_move
from rules.table.pack import Cards, Hand, by_index
from rules.table.settings import whole_number
from rules.table.view import View

Refusal = tuple[str, str]
"""A ground's id, and a sentence."""

_MOST_LISTED = 6


class Game(Course):
    """A game in progress. Start one with `rules.new_game`.

    A game keeps its state in numbers, tuples, and flat lists and dictionaries, which is what lets
    `copy` be quick.
    """

    def legal_moves(self) -> Sequence[Move]:
        """What the current player may do. `str(move)` is its notation."""
        return self._legal

    def play(self, move: Move | str) -> list[Event]:
        """Make a move for the current player, and return what followed from it.

        Raises `IllegalMove`, and changes nothing, unless the move is among `legal_moves`.
        """
        if isinstance(move, str) or move not in self._legal:
            move = self._admit(move)
        events = self._events
        before = len(events)
        self._moves.append(move)
        self._apply(self.current_player, move)  # type: ignore[arg-type]  # it has a legal move
        return events[before:]

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves made so far. Like `hands`, they may tell more than a seat can know."""
        return tuple(self._moves)

    @property
    def turn_citation(self) -> Citation:
        """The rule for what the current player is being asked, or for the end of the game."""
        return cite(self._turn_ground)

    def view(self, seat: int) -> View:
        """All that this seat may know."""
        whole_number("seat", seat if seat is not None else "None", range(self.players))
        on_turn = seat == self.current_player
        return View(
            game=self.name,
            seat=seat,
            players=self.players,
            dealer=self.dealer,
            deal=self.deal,
            is_over=self.is_over,
            readings=dict(self.readings),
            agreements=dict(self.agreements),
            pack_size=len(self.pack),
            hand=tuple(sorted(self.hands[seat], key=by_index)),
            discards=self._discards.get(seat, ()),
            legal_moves=tuple(self._legal) if on_turn else (),
            hand_sizes=tuple(map(len, self.hands)),
            stock_size=len(self.stock),
            balances=tuple(self.balances),
            pools=self.pools,
            piles=self._piles(),
            facts=self._facts(),
            seen=tuple(self._seen),
            shown=tuple(tuple(c for c in self._shown if c in hand) for hand in self.hands),
            events=tuple(self._events[self._deal_starts_at :]),
            _blind=self._blinded(seat) if on_turn else None,
        )

    def copy(self) -> Self:
        """An independent game in the same state, with the same deals to come."""
        twin = object.__new__(type(self))
        vars(twin).update(
            {k: v.copy() if type(v) in (list, dict) else v for k, v in vars(self).items()}
        )
        twin.hands = [hand.copy() for hand in self.hands]
        return twin

    __copy__ = copy

    def rewound(self, moves: int) -> Self:
        """This game as it was after its first so many moves."""
        whole_number("moves", moves, range(len(self._moves) + 1))
        first, *later = self._dealt
        game = type(self)(
            self.players,
            seed=self.seed,
            deals=self.deals,
            readings=self.readings,
            agreements=self.agreements,
            dealer=self._named_dealer,
            cuts=self._cuts,
            hands=first.hands,
            stock=first.stock,
            later_deals=later,
        )
        for move in self._moves[:moves]:
            game.play(move)
        return game

    def __repr__(self) -> str:
        state = "over" if self.is_over else f"seat {self.current_player} to move"
        return f"<{self.title} for {self.players}, deal {self.deal}, {state}>"

    @abstractmethod
    def _apply(self, seat: int, move: Move) -> None:
        """Carry out a legal move, and go on until a move is needed or the game is over."""

    @abstractmethod
    def _refusal(self, seat: int, move: Move) -> Refusal | None:
        """Which rule a move breaks, when the seat holds its cards; None if it is out of place.

        It only explains: `_ask` alone decides what is legal.
        """

    @abstractmethod
    def _piles(self) -> dict[str, Hand]: ...

    @abstractmethod
    def _facts(self) -> dict[str, Any]: ...

    def _meanings(self, move: Move) -> list[Move]:
        """The legal moves that an incomplete move could stand for."""
        return [legal for legal in self._legal if completes(legal, move)]

    def _admit(self, given: object) -> Move:
        """The legal move that was meant, or else a refusal."""
        if self.current_player is None:
            raise ForbiddenMove("The game is over.", self._turn_ground)
        try:
            move = read_move(str(given))
        except ValueError as error:
            message = f"Cannot read that move: {error}. {self._choices(self._legal)}"
            raise UnreadableMove(message, self._turn_ground) from None
        if move not in self._legal:
            self._refuse(self.current_player, move)
        return move

    def _refuse(self, seat: int, move: Move) -> NoReturn:
        if meanings := self._meanings(move):
            message = f"That leaves something out. {self._choices(meanings)}"
            raise AmbiguousMove(message, self._turn_ground, meanings)
        named = cards_of(move)
        for card in named:
            if card not in self.hands[seat]:
                raise ForbiddenMove(f"You do not hold {card}.", self._turn_ground)
            if named.count(card) > 1:
                raise ForbiddenMove(f"You hold {card} only once.", self._turn_ground)
        ground, reason = self._refusal(seat, move) or (
            self._turn_ground,
            f"That is not a move here. {self._choices(self._legal)}",
        )
        raise ForbiddenMove(reason, ground)

    @staticmethod
    def _choices(moves: Sequence[Move]) -> str:
        if len(moves) <= _MOST_LISTED:
            return f"You may play {listed(moves)}."
        some = ", ".join(map(str, moves[: _MOST_LISTED - 2]))
        return f"You may play {some}, … or {moves[-1]} ({len(moves)} moves)."

    def _blinded(self, seat: int) -> Self:
        """A copy that keeps only how many cards are hidden from a seat, and where."""
        twin = self.copy()
        twin.seed, twin.deals = 0, self.deal
        twin._moves, twin._dealt, twin._cuts = [], [], []
        # One of the seat's own cards stands in for each hidden one.
        blank, shown = self.hands[seat][0], self._shown
        for other in self._others(seat):
            known = [card for card in shown if card in self.hands[other]]
            twin.hands[other] = known + [blank] * (len(self.hands[other]) - len(known))
            if other in self._discards:
                twin._discards[other] = (blank,) * len(self._discards[other])
        twin.stock = (blank,) * len(self.stock)
        return twin

    def _with_hidden(self, seat: int, unseen: Cards) -> Self:
        """A copy of a blinded game, with these cards in the hidden places."""
        twin, supply, blank = self.copy(), iter(unseen), self.hands[seat][0]
        for other in self._others(seat):
            twin.hands[other] = [next(supply) if c is blank else c for c in self.hands[other]]
            if other in self._discards:
                twin._discards[other] = tuple(islice(supply, len(self._discards[other])))
        twin.stock = tuple(islice(supply, len(self.stock)))
        return twin
