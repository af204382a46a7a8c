"""The turn-taking of Mouche, with the few hooks that Pamphile overrides."""

from typing import Any, ClassVar

from rules.games.mouche import book
from rules.games.mouche.choices import Choices
from rules.table.dealing import Deal
from rules.table.errors import SetupError
from rules.table.game import Refusal
from rules.table.moves import FOLD, KEEP, PASS, Action, Move
from rules.table.pack import Card, Cards, Hand, by_index, pack_of
from rules.table.settings import PURSE, TOURS, Agreement
from rules.table.tricks import TricksGame, broken_duty

_STAKE = Agreement(
    name="stake",
    ground="mouche.stake",
    meaning="The counters that the dealer puts up for each player.",
    default=5,
)
_POT, _PENALTIES = ("pot",), ("penalties",)


class Mouche(TricksGame):
    """A reconstruction. Moves: ``keep``, ``exchange 8S 9H``, ``fold``, then a card."""

    name = "mouche"
    title = "Mouche (a reconstruction)"
    _sections: ClassVar[tuple[str, ...]] = ("mouche",)
    _pools: ClassVar[tuple[str, ...]] = (*_POT, *_PENALTIES)
    _players_ground = "mouche.players"
    _deal_ground = "mouche.deal"
    _duties_ground = "mouche.duties"

    @classmethod
    def table_sizes(cls) -> range:
        return book.table_sizes()

    @classmethod
    def offered_agreements(cls, players: int) -> tuple[Agreement, ...]:
        return TOURS, _STAKE, PURSE

    def _pack_size(self) -> int:
        return book.pack_size(self.players, self.readings["pack"])

    def _pack_ground(self) -> str:
        (reading,) = [reading for reading in self.offered_readings() if reading.name == "pack"]
        return next(o.ground for o in reading.options if o.name == self.readings["pack"])

    def _deal_hands(self, pack: Cards) -> list[Hand]:
        return book.deal(pack, self.players)

    def _check_deal(self, deal: Deal) -> None:
        super()._check_deal(deal)
        if not deal.stock:
            raise SetupError("The stock needs a card to turn up.", "mouche.deal")

    def _suit_defaults_to(self, players: int, given: set[Card]) -> None:
        fitting = [w for w in book.PACKS if given.issubset(pack_of(book.pack_size(players, w)))]
        self.readings["pack"] = fitting[0] if fitting else self.readings["pack"]

    def _open(self) -> None:
        self._waiting: list[int] = []
        self._tell("mouche.stake", "The stake is {0:#counter} a head.", self.agreements["stake"])

    def _start_deal(self) -> None:
        self._clear_tricks()
        self._still_in = list(self._from(self.eldest))
        self._to_speak = self._still_in.copy()
        self._stake()
        self._pot = self._accounts["pot"]
        self._turned = self._turn_up()
        self._tell("mouche.deal", "{0:seat} deals, and turns up {1}.", self.dealer, self._turned)
        self._name_trumps(self._turned[0])

    def _stake(self) -> None:
        due = book.ante(self.players, self.agreements["stake"])
        self._pay(
            "mouche.ante", "{0:seat} puts {2:#counter} in the pot.", (self.dealer,), _POT, due
        )
        in_turn = self.readings["penalties"] == "one-at-a-time"
        ground = "mouche.penalties-in-turn" if in_turn else "mouche.penalties-together"
        for penalty in book.penalties_staked(self._waiting, in_turn):
            self._waiting.remove(penalty)
            self._pay(ground, "A penalty of {2} goes into the pot.", _PENALTIES, _POT, penalty)
        if self._waiting:
            template = "Penalties of {0:#counter} wait their turn."
            self._tell("mouche.penalties-held", template, sum(self._waiting))

    def _name_trumps(self, turned: Card) -> None:
        self._trump = turned.suit
        self._next_speaker()

    def _next_speaker(self) -> None:
        last = book.wins_without_play(self._still_in)
        if last is not None:
            template = "Only {1:seat} is left, and takes the pot of {2:#counter}."
            self._take("mouche.last-player", template, "pot", last)
            self._close_deal()
        elif self._to_speak:
            seat = self._to_speak.pop(0)
            hand = tuple(sorted(self.hands[seat], key=by_index))
            choices = Choices(hand, book.most_to_exchange(hand, self.stock))
            self._ask(seat, choices, "mouche.exchange")
        elif holders := [seat for seat in self._still_in if self._is_mouche(self.hands[seat])]:
            self._pay_for_mouche(holders)
        else:
            self._lead(book.first_leader(self._still_in, self.dealer, self.players), "mouche.lead")

    def _apply(self, seat: int, move: Move) -> None:
        if isinstance(move, Card):
            self._play_card(seat, move)
        else:
            self._speak(seat, move)

    def _speak(self, seat: int, move: Action) -> None:
        if move.verb == "fold":
            self._still_in.remove(seat)
            self._tell("mouche.fold", "{0:seat} drops out.", seat)
        elif number := len(move.cards):
            kept = [card for card in self.hands[seat] if card not in move.cards]
            self.hands[seat], self.stock = [*kept, *self.stock[:number]], self.stock[number:]
            self._discards[seat] = move.cards
            self._tell("mouche.exchange", "{0:seat} exchanges {1:#card}.", seat, number)
        else:
            self._tell("mouche.exchange", "{0:seat} keeps the hand.", seat)
        self._next_speaker()

    def _is_mouche(self, hand: Cards) -> bool:
        return book.is_mouche(hand)

    def _mouche_ground(self, hand: Cards) -> str:
        return "mouche.flush"

    def _pay_for_mouche(self, holders: list[int]) -> None:
        mouches = {seat: tuple(self.hands[seat]) for seat in holders}
        self._tell("mouche.flush-time", "The exchanges are over, and a mouche is shown.")
        for seat, hand in mouches.items():
            self._shown += hand
            self._tell(self._mouche_ground(hand), "{0:seat} has the mouche: {1}.", seat, hand)
        winner = book.best_mouche(mouches, self._trump)
        if len(holders) > 1:
            self._tell("mouche.rival-flushes", "{0:seat}’s mouche is the best.", winner)
        self._take("mouche.flush", "{1:seat} takes the pot of {2:#counter}.", "pot", winner)
        if self._waiting:
            self._waiting = []
            template = "{1:seat} takes the waiting penalties, {2:#counter}."
            self._take("mouche.flush-penalty", template, "penalties", winner)
        for seat in book.caught_by_mouche(self._still_in, holders):
            self._penalize("mouche.flush-penalty", seat, self._pot, "is caught by the mouche")
        self._close_deal()

    def _penalize(self, ground: str, seat: int, due: int, why: str) -> None:
        before = self._accounts["penalties"]
        template = "{0:seat} {3}, and pays a penalty of {2:#counter}."
        self._pay(ground, template, (seat,), _PENALTIES, due, why)
        if paid := self._accounts["penalties"] - before:  # less than is due, if a purse ran out
            self._waiting.append(paid)

    def _lead(self, seat: int, ground: str) -> None:
        at = self._still_in.index(seat)
        self._order = (*self._still_in[at:], *self._still_in[:at])
        self._ask(seat, tuple(self.hands[seat]), ground)

    def _playable(self, hand: Cards, trick: Cards, trump: str) -> Hand:
        return book.playable(hand, trick, trump)

    def _winning_card(self) -> tuple[Card, str]:
        """The card that wins the trick, and by what rule."""
        return book.winning_card(self._trick, self._trump), "mouche.ranks"

    def _close_trick(self) -> None:
        winning, ground = self._winning_card()
        winner = self._order[self._trick.index(winning)]
        self._trick = []
        self._tricks_won[winner] += 1
        self._tell(ground, "{0:seat} wins the trick with {1}.", winner, winning)
        template = "{1:seat} takes {2:#counter} from the pot."
        self._pay("mouche.trick-share", template, _POT, (winner,), book.trick_share(self._pot))
        if self.hands[winner]:
            self._lead(winner, "mouche.duties")
            return
        for seat in self._still_in:
            if due := book.penalty(self._tricks_won[seat], self._pot):
                self._penalize("mouche.penalty", seat, due, "has taken no trick")
        self._close_deal()

    def _close_deal(self) -> None:
        self._end_deal()

    def _meanings(self, move: Move) -> list[Move]:
        if move == PASS and KEEP in self._legal:
            return [KEEP, FOLD]
        return super()._meanings(move)

    def _refusal(self, seat: int, move: Move) -> Refusal | None:
        if isinstance(move, Card) and self._trick:
            allowed = self._playable(self.hands[seat], self._trick, self._trump)
            return "mouche.duties", broken_duty(move, allowed, self._trick, self._trump, self._top)[
                1
            ]
        if isinstance(move, Action) and move.verb == "exchange" and KEEP in self._legal:
            return "mouche.exchange", f"The talon is down to {len(self.stock)}."
        return None

    def _facts(self) -> dict[str, Any]:
        return {
            "phase": "tricks" if self._order else "exchanges" if self._trump else "trumps",
            **super()._facts(),
            "played for": self._pot,
            "still in": tuple(seat in self._still_in for seat in range(self.players)),
        }
