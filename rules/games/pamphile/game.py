"""Pamphile, as overrides of Mouche."""

from rules.games.mouche.game import Mouche
from rules.games.pamphile import book
from rules.games.pamphile.book import PAMPHILE
from rules.table.game import Refusal
from rules.table.moves import Action, Move
from rules.table.pack import Card, Cards, Hand
from rules.table.settings import Agreement

_PAYMENT = Agreement(
    name="pamphile",
    ground="pamphile.payment",
    meaning="What the holder of Pamphile has from each player.",
    default=1,
)
_WILD = Agreement(
    name="wild",
    ground="pamphile.no-flush",
    meaning="Whether Pamphile may complete a mouche: no, in trumps only, or in any suit.",
    default="no",
    allowed=("no", "trumps", "any-suit"),
)


class Pamphile(Mouche):
    """Moves: those of Mouche, and ``trumps hearts`` when Pamphile is turned up."""

    name = "pamphile"
    title = "Pamphile"
    _sections = ("mouche", "pamphile")
    _pools = (*Mouche._pools, "pamphile")
    _top = PAMPHILE

    @classmethod
    def offered_agreements(cls, players: int) -> tuple[Agreement, ...]:
        return *super().offered_agreements(players), _PAYMENT, _WILD

    def _stake(self) -> None:
        super()._stake()
        due = book.dealers_advance(self.players, self.agreements["pamphile"])
        template = "{0:seat} puts up {2:#counter} for Pamphile."
        self._pay("pamphile.dealer-advances", template, (self.dealer,), ("pamphile",), due)

    def _name_trumps(self, turned: Card) -> None:
        if turned is not PAMPHILE:
            super()._name_trumps(turned)
            return
        any_suit = self.readings["turned-up"] == "any-suit"
        suits = book.trumps_to_choose(self.hands[self.dealer], any_suit)
        moves = tuple(Action("trumps", suit=suit) for suit in suits)
        self._ask(self.dealer, moves, "pamphile.free-choice" if any_suit else "pamphile.turned-up")

    def _speak(self, seat: int, move: Action) -> None:
        if self._trump:
            super()._speak(seat, move)
            return
        self._trump = move.suit
        self._tell(self._turn_ground, "{0:seat} makes {1:suit} trumps.", seat, move.suit)
        self._next_speaker()

    def _is_mouche(self, hand: Cards) -> bool:
        if PAMPHILE not in hand:
            return super()._is_mouche(hand)
        four = [card for card in hand if card is not PAMPHILE]
        counts_as_club = self.readings["club-flush"] == "counts"
        return book.completes_mouche(four, self._trump, self.agreements["wild"], counts_as_club)

    def _mouche_ground(self, hand: Cards) -> str:
        if PAMPHILE not in hand:
            return super()._mouche_ground(hand)
        all_clubs = all(card.suit == PAMPHILE.suit for card in hand)
        by_nature = all_clubs and self.readings["club-flush"] == "counts"
        return "pamphile.still-a-club" if by_nature else "pamphile.no-flush"

    def _playable(self, hand: Cards, trick: Cards, trump: str) -> Hand:
        return book.playable(hand, trick, trump)

    def _top_played(self, seat: int) -> None:
        self._pay_holder(seat)

    def _pay_holder(self, seat: int) -> None:
        due = book.dealers_advance(self.players, self.agreements["pamphile"])
        template = "{1:seat} takes {2:#counter} for Pamphile."
        there = self._accounts["pamphile"]
        self._pay("pamphile.payment", template, ("pamphile",), (seat,), min(due, there))
        if there > due:
            template = "{1:seat} also takes the {2:#counter} left from earlier deals."
            self._take("pamphile.when-paid", template, "pamphile", seat)

    def _winning_card(self) -> tuple[Card, str]:
        winning = book.winning_card(self._trick, self._trump)
        return winning, "pamphile.top-trump" if winning is PAMPHILE else "mouche.ranks"

    def _close_deal(self) -> None:
        for seat, hand in enumerate(self.hands):
            if book.earns_the_payment(hand):
                if PAMPHILE not in self._shown:
                    self._shown.append(PAMPHILE)
                self._tell("pamphile.when-paid", "{0:seat} still holds Pamphile.", seat)
                self._pay_holder(seat)
        if left := self._accounts["pamphile"]:
            template = "Nobody has claimed the {0:#counter} for Pamphile, which stay."
            self._tell("pamphile.when-paid", template, left)
        super()._close_deal()

    def _refusal(self, seat: int, move: Move) -> Refusal | None:
        if not self._trump and isinstance(move, Action) and move.verb == "trumps":
            return "pamphile.turned-up", "Name clubs, or a suit in which you hold most cards."
        refusal = super()._refusal(seat, move)
        if refusal is None or not self._trick or self._trump == PAMPHILE.suit:
            return refusal
        if PAMPHILE in (move, self._trick[0]) or self._legal == (PAMPHILE,):
            return "pamphile.follows-trumps", f"{refusal[1]} Pamphile counts as a trump."
        return refusal
