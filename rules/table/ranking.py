"""A pack whose ranks are in a game's own order, and what follows from that order in a trick."""

from typing import Any, Literal, Self

from rules.table.pack import (
    PACK,
    RANK_WORDS,
    SUIT_NAMES,
    SUITS,
    Card,
    Cards,
    Hand,
    card_of,
    cards,
    normalize_input,
)

Duty = Literal["follow", "beat", "trump", "overtrump"]
_Powers = tuple[dict[Card, str], dict[Card, dict[Card, int]]]
_NO_CARDS: Hand = ()


class Pack(tuple[Card, ...]):
    """The cards of some ranks, best first, in all four suits. `without` takes single cards out.

    In the methods for tricks, `top` is a card that is the best trump whatever its suit.

    >>> pack = Pack("3 2 A K", without="KD")
    >>> len(pack), pack.best(cards("KH 3H AS"), trump=""), pack.above(cards("KH")[0])
    (15, 3H, AH)
    """

    ranks: tuple[int, ...]
    _written: tuple[str, str]
    _heights: dict[int, int]
    _powers: dict[tuple[str, Card | None], _Powers]

    def __new__(cls, ranks: str, *, without: str = "") -> Self:
        words = normalize_input(ranks).split()
        for word in words:
            if word not in RANK_WORDS:
                raise ValueError(f"{word!r} is not a rank: write them as in 'K Q J A 10 9 8 7'")
        order = tuple(RANK_WORDS[word] for word in words)
        if len(set(order)) < len(order):
            raise ValueError(f"{ranks!r} has a rank twice, and a pack has one of each card")
        left_out = cards(without)
        pack = super().__new__(cls, [c for c in PACK if c.rank in order and c not in left_out])
        pack.ranks, pack._written, pack._powers = order, (ranks, without), {}
        pack._heights = {rank: height for height, rank in enumerate(reversed(order), 1)}
        return pack

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, self._written

    def height(self, card: Card) -> int:
        """A card's place in its suit, from 1 for the lowest."""
        return self._heights[card.rank]

    def above(self, card: Card) -> Card | None:
        """The card of the next higher rank in the suit; None if the pack has no such card."""
        place = self.ranks.index(card.rank)
        higher = card_of(self.ranks[place - 1], card.suit)
        return higher if place and higher in self else None

    def best(self, trick: Cards, trump: str, top: Card | None = None) -> Card:
        """The highest trump, or else the highest card of the suit led."""
        _, powers = self._powers.get((trump, top)) or self._weigh(trump, top)
        best = trick[0]
        power = powers[best]
        for card in trick:  # twice as quick as `max`
            if power[card] > power[best]:
                best = card
        return best

    def answers(self, hand: Cards, trick: Cards, trump: str, top: Card | None = None) -> Hand:
        """The cards that follow suit, or else trump; and of those, the winners if there are any."""
        if len(hand) == 1 or not trick:
            return tuple(hand)
        suit_of, powers = self._powers.get((trump, top)) or self._weigh(trump, top)
        led, power = suit_of[trick[0]], powers[trick[0]]
        best = 0
        for card in trick:
            if power[card] > best:
                best = power[card]
        for suit in led, trump:
            due = winners = _NO_CARDS
            for card in hand:
                if suit_of[card] == suit:
                    due += (card,)
                    if power[card] > best:
                        winners += (card,)
            if due:
                return winners or due
        return tuple(hand)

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

        by_suit = {led: {card: power(card, led) for card in self} for led in (*SUITS, trump)}
        self._powers[trump, top] = suit_of, {led: by_suit[suit_of[led]] for led in self}
        return self._powers[trump, top]


def _restore(ranks: str, without: str) -> Pack:
    return Pack(ranks, without=without)
