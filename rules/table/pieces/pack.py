"""A pack whose ranks are in a game's own order, and what follows from that order in a trick."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Literal, Self

from rules.table.pieces.cards import (
    LATIN_SUITS,
    RANK_WORDS,
    SUIT_NAMES,
    SUITS,
    card_of,
    cards,
    normalize_input,
)
from rules.table.pieces.piece import Card, Cards, Hand, written

Duty = Literal["follow", "beat", "trump", "overtrump"]
_Powers = tuple[dict[Card, str], dict[Card, dict[Card, int]]]
_NO_CARDS: Hand = ()


class Pack(tuple[Card, ...]):
    """The cards of some ranks, best first, in all its `suits`, and so many `copies` of them all.

    `without` takes single cards out, and `plus` adds some, such as jokers. `orders` gives the ranks
    of any suit that has an order of its own. In the methods for tricks, `top` is a card that is the
    best trump whatever its suit.

    >>> pack = Pack("3 2 A K", without="KD")
    >>> len(pack), pack.best(cards("KH 3H AS"), trump=""), pack.above(cards("KH")[0])
    (15, 3H, AH)
    >>> Pack("K N", suits=["cups"], copies=2, plus="Joker")
    (K-cups, K-cups, N-cups, N-cups, Joker)
    """

    ranks: tuple[int, ...]
    _remake: Any
    _heights: dict[Card, int]
    _powers: dict[tuple[str, Card | None], _Powers]

    def __new__(
        cls,
        ranks: str,
        *,
        without: str = "",
        suits: Sequence[str] = SUITS,
        copies: int = 1,
        plus: str | Iterable[Card] = "",
        orders: Mapping[str, str] | None = None,
    ) -> Self:
        every_suit, orders = (*SUITS, *LATIN_SUITS), dict(orders or {})
        if unknown := {*suits, *orders}.difference(every_suit):
            raise ValueError(f"{min(unknown)!r} is not a suit: they are {', '.join(every_suit)}")
        plus = plus if isinstance(plus, str) else written(plus)
        heights = {
            card_of(rank, suit): height
            for suit in every_suit
            for height, rank in enumerate(reversed(_read_ranks(orders.get(suit, ranks))), 1)
        }
        left_out, added = cards(without), cards(plus)
        suited = [card for card in heights if card.suit in suits and card not in left_out]
        pack = super().__new__(cls, sorted([*suited * copies, *added]))
        pack.ranks, pack._powers = _read_ranks(ranks), {}
        pack._heights = {card: card.rank or 1 for card in added} | heights
        pack._remake = partial(
            cls, ranks, without=without, suits=suits, copies=copies, plus=plus, orders=orders
        )
        return pack

    def __reduce__(self) -> tuple[Any, ...]:
        return self._remake, ()

    def height(self, card: Card) -> int:
        """A card's place in its suit, from 1 for the lowest."""
        return self._heights[card]

    def above(self, card: Card) -> Card | None:
        """The card of the next higher rank in the suit; None if the pack has no such card."""
        wanted = card.suit, self._heights[card] + 1
        return next((other for other in self if (other.suit, self._heights[other]) == wanted), None)

    def best(self, trick: Cards, trump: str, top: Card | None = None) -> Card:
        """The highest trump, or else the highest card of the suit led; of two alike, the first."""
        _, powers = self._powers.get((trump, top)) or self._weigh(trump, top)
        best, most = trick[0], 0
        power = powers[best]
        for card in trick:  # twice as quick as `max`
            if (its := power[card]) > most:
                best, most = card, its
        return best

    def answers(self, hand: Cards, trick: Cards, trump: str, top: Card | None = None) -> Hand:
        """The cards that follow suit, or else trump; and of those, the winners if there are any."""
        if len(hand) == 1 or not trick:
            return tuple(hand)
        suit_of, powers = self._powers.get((trump, top)) or self._weigh(trump, top)
        led, power = suit_of[trick[0]], powers[trick[0]]
        best = 0
        for card in trick:
            if (its := power[card]) > best:
                best = its
        due = winners = trumps = _NO_CARDS
        for card in hand:
            if its := power[card]:  # only the suit led and the trumps have any
                if suit_of[card] != led:
                    trumps += (card,)
                else:
                    due += (card,)
                    if its > best:
                        winners += (card,)
        if not due:
            for card in trumps:
                if power[card] > best:
                    winners += (card,)
        return winners or due or trumps or tuple(hand)

    def broken_duty(
        self, card: Card, allowed: Cards, trick: Cards, trump: str, top: Card | None = None
    ) -> tuple[Duty, str]:
        """Why a card is not among those that `answers` allows, and a sentence that says so."""
        suit_of, _ = self._weigh(trump, top)
        led, due, best = suit_of[trick[0]], suit_of[allowed[0]], self.best(trick, trump, top)
        if suit_of[card] == due:
            return "beat" if due == led else "overtrump", f"You can beat {best}, so you must."
        if due == led:
            return "follow", f"You hold {SUIT_NAMES[led]}, so you must follow suit."
        return "trump", f"You have no {SUIT_NAMES[led]}, so you must trump."

    def _weigh(self, trump: str, top: Card | None) -> _Powers:
        """Each card's suit in play; and, for each card led, the power of every card."""
        suit_of = {card: trump if card is top else card.suit for card in self}

        def power(card: Card, led: str) -> int:
            if suit_of[card] == trump:
                return 200 if card is top else 100 + self.height(card)
            return self.height(card) if card.suit == led else 0

        by_suit = {led: {card: power(card, led) for card in self} for led in {*suit_of.values()}}
        self._powers[trump, top] = suit_of, {led: by_suit[suit_of[led]] for led in self}
        return self._powers[trump, top]


def _read_ranks(ranks: str) -> tuple[int, ...]:
    words = normalize_input(ranks).split()
    for word in words:
        if word not in RANK_WORDS:
            raise ValueError(f"{word!r} is not a rank: write them as in 'K Q J A 10 9 8 7'")
    order = tuple(RANK_WORDS[word] for word in words)
    if len(set(order)) < len(order):
        raise ValueError(f"{ranks!r} has a rank twice: for two packs, give copies=2")
    return order
