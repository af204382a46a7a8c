"""Shuffle a pack and deal it, or read a deal that was given."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, partial
from hashlib import shake_128
from itertools import repeat
from operator import call, itemgetter
from struct import unpack
from typing import Any, NamedTuple

from rules.table.errors import SetupError
from rules.table.pieces.cards import cards
from rules.table.pieces.men import Man
from rules.table.pieces.piece import Card, Cards, Hand, written

GivenCards = str | Iterable[Card | str]


class Deal(NamedTuple):
    """The hands, by seat, and what remains after them, top card first."""

    hands: tuple[Hand, ...]
    stock: Hand

    def lots(self) -> list[tuple[str, Hand]]:
        """Its cards, with words for where they lie."""
        hands = [(f"the hand of seat {seat}", hand) for seat, hand in enumerate(self.hands)]
        return [*hands, ("the stock", self.stock)]


def shuffled(pack: Cards, seed: int, occasion: str) -> Hand:
    """The pack in an order fixed by a game's seed and an occasion, such as its third deal.

    A hash stands in for a generator with a state. So a seed gives the same deals on any Python,
    and whatever was played before, which lets two readings be compared on the same cards.
    """
    keys = unpack(f"<{len(pack)}I", _noise(seed, occasion, 4 * len(pack)))
    return tuple(sorted(pack, key=partial(next, map(float, keys))))  # floats sort quickest


def drawn(pack: Cards, number: int, seed: int, occasion: str) -> Hand:
    """A few cards at random, which is quicker than shuffling them all."""
    lot, left, taken = int.from_bytes(_noise(seed, occasion, 16)), list(pack), []
    for _ in range(number):
        lot, place = divmod(lot, len(left))
        taken.append(left.pop(place))
    return tuple(taken)


def thrown(faces: int, seed: int, occasion: str) -> int:
    """A number from 1 to `faces`."""
    return 1 + int.from_bytes(_noise(seed, occasion, 16)) % faces


def _noise(seed: int, occasion: str, size: int) -> bytes:
    return shake_128(f"{seed} {occasion}".encode()).digest(size)


def in_packets(pack: Cards, players: int, packets: Sequence[int]) -> list[Hand]:
    """The hands, from the eldest, when cards go round in packets of these sizes.

    >>> in_packets(cards("AS 2S 3S 4S 5S 6S 7S"), players=2, packets=(1, 2))
    [(AS, 3S, 4S), (2S, 5S, 6S)]
    >>> in_packets(cards("AS 2S 3S"), players=2, packets=(1,))
    [(AS,), (2S,)]
    >>> in_packets(cards("AS 2S 3S"), players=1, packets=(0,))
    [()]
    """
    if not (pickers := _pickers(players, tuple(packets))):
        return [()] * players
    try:
        hands = [*map(call, pickers, repeat(pack))]
    except IndexError:
        needed = players * sum(packets)
        raise ValueError(f"this deal needs {needed} cards, and there are {len(pack)}") from None
    return [*zip(hands)] if isinstance(hands[0], Card) else hands


@cache
def _pickers(players: int, packets: tuple[int, ...]) -> list[Any]:
    order = [seat for size in packets for seat in range(players) for _ in range(size)]
    places = [[at for at, owner in enumerate(order) if owner == seat] for seat in range(players)]
    return [itemgetter(*hand) for hand in places if hand]


def read_cards(what: str, given: object) -> Hand:
    """Cards as text, or as any sequence of cards or their names."""
    if isinstance(given, Card):
        return (given,)
    if not isinstance(given, Iterable):
        raise SetupError(f"{what} must be cards, as in 'AS 10H', not {given!r}.")
    try:
        return cards(given if isinstance(given, str) else " ".join(map(str, given)))
    except ValueError as error:
        raise SetupError(f"{what}: {error}.") from None


def read_deal(hands: object, stock: object) -> tuple[tuple[Hand, ...], Hand | None]:
    """The hands, and the stock if one is given. Each is read once, since it may be an iterator."""
    if isinstance(hands, str) or not isinstance(hands, Sequence):
        raise SetupError("hands must be a list with one hand for each seat, as in ['AS', '10H'].")
    held = tuple(read_cards(f"The hand of seat {seat}", hand) for seat, hand in enumerate(hands))
    return held, None if stock is None else read_cards("The stock", stock)


def check_against_pack(lots: Iterable[tuple[str, Cards]], pack: Cards, ground: str) -> None:
    """Refuse a card that is dealt too often, or that this pack does not have.

    Each of the `lots` is some cards, and words that say where they lie.
    """
    copies, found = Counter(pack), defaultdict[Card, list[str]](list)
    for place, held in lots:
        for card in held:
            found[card].append(place)
            if card not in copies:
                message = f"{card}, in {place}, is not in this pack of {len(pack)}"
                ranks = written(c for c in copies if c.suit == card.suit != "")
                raise SetupError(
                    f"{message}{f', which has {ranks} in that suit' * bool(ranks)}.", ground
                )
            if len(found[card]) > copies[card]:
                times = "twice" if copies[card] == 1 else f"{len(found[card])} times"
                has = "one of each card" if len(copies) == len(pack) else str(copies[card])
                verb, whole = ("placed", "game") if isinstance(card, Man) else ("dealt", "pack")
                where = " and in ".join(dict.fromkeys(found[card]))
                raise SetupError(
                    f"{card} is {verb} {times}, in {where}; the {whole} has {has}.", ground
                )
