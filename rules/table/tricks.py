"""Tricks with trumps, where the ace ranks between the jack and the ten.

`top` is a card that is the best trump whatever its suit, as Pamphile is.
"""

from abc import abstractmethod
from functools import cache
from typing import Any, ClassVar, Literal

from rules.table.dealing import Deal
from rules.table.errors import SetupError
from rules.table.game import Game
from rules.table.pack import ACE, PACK, SUIT_NAMES, SUITS, Card, Cards, Hand

Duty = Literal["follow", "beat", "trump", "overtrump"]


def height(card: Card) -> int:
    """A card's place in its suit: king, queen, jack, ace, ten and so on down."""
    return 21 if card.rank == ACE else 2 * card.rank


@cache
def _tables(trump: str, top: Card | None) -> tuple[dict[Card, str], dict[Card, dict[Card, int]]]:
    """Each card's suit in play; and, for each card led, the power of every card."""
    suit_of = {card: trump if card is top else card.suit for card in PACK}

    def power(card: Card, led: str) -> int:
        if suit_of[card] == trump:
            return 200 if card is top else 100 + height(card)
        return height(card) if card.suit == led else 0

    by_suit = {led: {card: power(card, led) for card in PACK} for led in SUITS}
    return suit_of, {led: by_suit[suit_of[led]] for led in PACK}


def best_card(trick: Cards, trump: str, top: Card | None = None) -> Card:
    """The highest trump, or else the highest card of the suit led."""
    return max(trick, key=_tables(trump, top)[1][trick[0]].__getitem__)


def answers(hand: Cards, trick: Cards, trump: str, top: Card | None = None) -> Hand:
    """The cards that follow suit, or else trump; and of those, the winners if there are any."""
    if len(hand) == 1:
        return tuple(hand)
    suit_of, powers = _tables(trump, top)
    led, power = suit_of[trick[0]], powers[trick[0]]
    due = [c for c in hand if suit_of[c] == led] or [c for c in hand if suit_of[c] == trump]
    if len(due) < 2:
        return tuple(due or hand)
    best = power[trick[0]] if len(trick) == 1 else max(map(power.__getitem__, trick))
    return tuple([card for card in due if power[card] > best] or due)


def broken_duty(
    card: Card, allowed: Cards, trick: Cards, trump: str, top: Card | None = None
) -> tuple[Duty, str]:
    """Why a card is not among those allowed, and a sentence that says so."""
    suit_of, _ = _tables(trump, top)
    led, due, best = suit_of[trick[0]], suit_of[allowed[0]], best_card(trick, trump, top)
    if suit_of[card] == due:
        return "beat" if due == led else "overtrump", f"You can beat {best}, so you must."
    if due == led:
        return "follow", f"You hold {SUIT_NAMES[led]}, so you must follow suit."
    return "trump", f"You have no {SUIT_NAMES[led]}, so you must trump."


class TricksGame(Game):
    """The turn-taking of tricks. The rules, and their citations, are each game's own."""

    _duties_ground: ClassVar[str]
    _top: ClassVar[Card | None] = None
    _trump: str
    _turned: Hand
    _trick: list[Card]
    _order: tuple[int, ...]
    """The seats that play to the present trick, from its leader."""
    _tricks_won: list[int]

    @abstractmethod
    def _playable(self, hand: Cards, trick: Cards, trump: str) -> Hand: ...

    @abstractmethod
    def _close_trick(self) -> None: ...

    def _clear_tricks(self) -> None:
        self._trump, self._turned, self._trick, self._order = "", (), [], ()
        self._tricks_won = [0] * self.players

    def _play_card(self, seat: int, card: Card) -> None:
        trick = self._trick
        self.hands[seat].remove(card)
        self._seen.append(card)
        self._tell(self._turn_ground, "{0:seat} plays {1}.", seat, card)
        if card is self._top:
            self._top_played(seat)
        trick.append(card)
        if len(trick) < len(self._order):
            following = self._order[len(trick)]
            allowed = self._playable(self.hands[following], trick, self._trump)
            self._ask(following, allowed, self._duties_ground)
        else:
            self._close_trick()

    def _top_played(self, seat: int) -> None:
        """Do what follows from playing the top trump, in a game that has one."""

    def _check_deal(self, deal: Deal) -> None:
        if len(set(map(len, deal.hands))) > 1:
            raise SetupError("Every hand must have the same number of cards.", self._deal_ground)

    def _piles(self) -> dict[str, Hand]:
        return {"turn-up": self._turned, "trick": tuple(self._trick)}

    def _facts(self) -> dict[str, Any]:
        leader = self._order[0] if self._order else None
        return {"trumps": self._trump, "leader": leader, "tricks": tuple(self._tricks_won)}
