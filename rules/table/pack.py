"""Playing cards. There is one object for each, so they compare and hash by identity."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from operator import attrgetter
from typing import Any

from ocr_fix.folding import folded_phrase
from ocr_fix.languages import packs

ACE, JACK, QUEEN, KING = 1, 11, 12, 13
SUITS = ("S", "H", "D", "C")
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK_LETTERS = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K"], 1))
_ENGLISH = "ace two three four five six seven eight nine ten jack queen king"
RANK_NAMES = dict(enumerate(_ENGLISH.split(), 1))


class Card:
    """A card, written ``AS``, ``10H``, ``QD``, ``7C``. Get one from `card`.

    `rank` runs from 1, the ace, to 13, the king; each game ranks and values cards in its own way.
    `index` runs from 0 to 51, by rank and then by suit.
    """

    __slots__ = ("index", "rank", "suit")
    index: int
    rank: int
    suit: str
    verb = ""
    """A card is also the move that plays it, which has no verb."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a card cannot be changed")

    def __repr__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit

    def __lt__(self, other: "Card") -> bool:
        return self.index < other.index

    def __reduce__(self) -> tuple[Any, ...]:
        return card, (repr(self),)

    @property
    def name(self) -> str:
        """
        >>> card("QD").name
        'queen of diamonds'
        """
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"


Cards = Sequence[Card]
Hand = tuple[Card, ...]


def _make(index: int) -> Card:
    made = Card()
    for name, value in ("index", index), ("rank", index // 4 + 1), ("suit", SUITS[index % 4]):
        object.__setattr__(made, name, value)
    return made


PACK: Hand = tuple(_make(index) for index in range(52))
_BY_SUIT = {suit: PACK[place::4] for place, suit in enumerate(SUITS)}
by_index = attrgetter("index")

_NAMES = [language.cards for language in packs()]
RANK_WORDS = {letter.lower(): rank for rank, letter in RANK_LETTERS.items()} | {"1": ACE, "t": 10}
RANK_WORDS |= {word: rank for names in _NAMES for word, rank in names.ranks.items()}
_MARKS = {"S": "s ♠ ♤", "H": "h ♥ ♡", "D": "d ♦ ♢", "C": "c ♣ ♧"}
SUIT_WORDS = {
    word: suit
    for suits in (_MARKS, *(names.suits for names in _NAMES))
    for suit, words in suits.items()
    for word in words.split()
}
_OF = "|".join(names.of for names in _NAMES)
# Longest first, or « as de pique » would be read as AS and two stray words.
_RANKS = "|".join(sorted(RANK_WORDS, key=len, reverse=True))
_ONE_CARD = re.compile(f"({_RANKS})(?: (?:{_OF}) | (?=[♠-♧])|)({'|'.join(SUIT_WORDS)})(?: |$)")
CARD_IN_TEXT = re.compile(r"\b(?:10|[2-9AJQK])[SHDC]\b")


def card_of(rank: int, suit: str) -> Card:
    """
    >>> card_of(QUEEN, "D")
    QD
    """
    return _BY_SUIT[suit][rank - 1]


def normalize_input(text: str) -> str:
    """What was typed, in lower case, without accents, commas or extra spaces."""
    return folded_phrase(text.replace(",", " "))


def cards(text: str) -> Hand:
    """Read any number of cards: in the notation, with suit signs, or by name in French or English.

    >>> cards("AS 10h 7♦, dame de cœur, two of clubs")
    (AS, 10H, 7D, QH, 2C)
    """
    words, found, at = normalize_input(text), [], 0
    while at < len(words):
        match = _ONE_CARD.match(words, at)
        if match is None:
            raise ValueError(
                f"{words[at:].split()[0][:40]!r} is not a card: "
                "write AS, 10H, QD, 7♣ or sept de carreau"
            )
        found.append(card_of(RANK_WORDS[match[1]], SUIT_WORDS[match[2]]))
        at = match.end()
    return tuple(found)


def card(text: str) -> Card:
    """Read one card.

    >>> card("sept de carreau")
    7D
    """
    found = cards(text)
    if len(found) != 1:
        raise ValueError(f"{text!r} is not one card")
    return found[0]


def place_of(card: object, some: Iterable[object]) -> int | None:
    """Where a card is among some. `in` and `index` are far slower, since `Card` has an order.

    >>> place_of(card("2S"), cards("AS 2S")), place_of(card("3S"), cards("AS 2S"))
    (1, None)
    """
    place = 0
    for other in some:
        if other is card:
            return place
        place += 1  # noqa: SIM113  (`enumerate` would double the time)
    return None


def written(some: Iterable[Card]) -> str:
    """Cards in the notation that `cards` reads."""
    return " ".join(map(repr, some))


@cache
def pack_of(size: int) -> Hand:
    """A pack with its low cards thrown out, from the twos upward. The aces stay.

    >>> pack_of(32)[:6]
    (AS, AH, AD, AC, 7S, 7H)
    """
    return PACK[:4] + PACK[56 - size :]


def pips(card: Card, ace: int = 1) -> int:
    """What a card counts, where a court card counts ten."""
    rank = card.rank
    return ace if rank == ACE else rank if rank < JACK else 10
