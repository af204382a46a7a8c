"""Playing cards, and how they are typed: French and Latin suits, tarots and the joker."""

import re
from functools import cache
from itertools import count

from ocr_fix.folding import folded_phrase
from ocr_fix.languages import packs
from rules.table.pieces.piece import BY_NOTATION, Card, Hand

ACE, JACK, QUEEN, KING, KNIGHT = 1, 11, 12, 13, 14
SUITS = ("S", "H", "D", "C")
LATIN_SUITS = ("coins", "cups", "swords", "batons")
TAROTS = "tarots"
"""The suit of the 21 trumps of a tarot pack."""
NO_SUIT = "none"
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SUIT_NAMES |= {suit: suit for suit in (*LATIN_SUITS, TAROTS)} | {NO_SUIT: "no suit"}
SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
RANK_LETTERS = dict(enumerate(["A", *map(str, range(2, 11)), "J", "Q", "K", "N"], 1))
_ENGLISH = "ace two three four five six seven eight nine ten jack queen king knight"
RANK_NAMES = dict(enumerate(_ENGLISH.split(), 1))

_indexes = count()


def _suited(rank: int, suit: str) -> Card:
    notation = RANK_LETTERS[rank] + ("" if suit in SUITS else "-") + suit
    name = f"{RANK_NAMES[rank]} of {SUIT_NAMES[suit]}"
    return Card.define(notation, name, next(_indexes), rank=rank, suit=suit)


SUITED: Hand = tuple(
    _suited(rank, suit) for suits in (SUITS, LATIN_SUITS) for rank in RANK_NAMES for suit in suits
)
PACK = SUITED[:52]
TAROT_TRUMPS: Hand = tuple(
    Card.define(f"T{n}", f"tarot {n}", next(_indexes), rank=n, suit=TAROTS) for n in range(1, 22)
)
FOOL = Card.define("Fool", "fool", next(_indexes), suit=NO_SUIT)
JOKER = Card.define("Joker", "joker", next(_indexes), suit=NO_SUIT)
EVERY_CARD = (*SUITED, *TAROT_TRUMPS, FOOL, JOKER)
_BY_SUIT = {suit: [one for one in EVERY_CARD if one.suit == suit] for suit in SUIT_NAMES}

_NAMES = [language.cards for language in packs()]
RANK_WORDS = {letter.lower(): rank for rank, letter in RANK_LETTERS.items()} | {"1": ACE, "t": 10}
RANK_WORDS |= {word: rank for names in _NAMES for word, rank in names.ranks.items()}
RANK_WORDS |= {"knight": KNIGHT, "cavalier": KNIGHT}
_MARKS = {"S": "s ♠ ♤", "H": "h ♥ ♡", "D": "d ♦ ♢", "C": "c ♣ ♧"}
SUIT_WORDS = {
    word: suit
    for suits in (_MARKS, *(names.suits for names in _NAMES))
    for suit, words in suits.items()
    for word in words.split()
} | {suit: suit for suit in (*LATIN_SUITS, TAROTS)}
_OF = "|".join(names.of for names in _NAMES)
# Longest first, or « as de pique » would be read as AS and two stray words.
_RANKS = "|".join(sorted(RANK_WORDS, key=len, reverse=True))
_SUITS = "|".join(word for word in SUIT_WORDS if word != TAROTS)
_BY_NAME = re.compile(f"({_RANKS})(?: (?:{_OF}) | (?=[♠-♧])|)({_SUITS})(?: |$)")
FRENCH_CARD = re.compile(r"\b((?:10|[2-9AJQKN])[SHDC])\b")


def card_of(rank: int, suit: str) -> Card:
    """
    >>> card_of(QUEEN, "D"), card_of(KNIGHT, "cups")
    (QD, N-cups)
    """
    return _BY_SUIT[suit][rank - 1]


def normalize_input(text: str) -> str:
    """What was typed, in lower case, without accents, commas or extra spaces."""
    return folded_phrase(text.replace(",", " "))


def cards(text: str) -> Hand:
    """Read any number of cards: in the notation, with suit signs, or by name in French or English.

    It reads the notation of any other piece too.

    >>> cards("AS 10h 7♦, dame de cœur, two of clubs")
    (AS, 10H, 7D, QH, 2C)
    >>> cards("knight of cups 7-coins T21 joker 4-6")
    (N-cups, 7-coins, T21, Joker, 6-4)
    """
    words, found, at = normalize_input(text), [], 0
    while at < len(words):
        if match := _BY_NAME.match(words, at):
            found.append(card_of(RANK_WORDS[match[1]], SUIT_WORDS[match[2]]))
            at = match.end()
            continue
        end = words.find(" ", at)
        word = words[at:] if end < 0 else words[at:end]
        if word not in BY_NOTATION:
            raise ValueError(
                f"{word[:40]!r} is not a card: write AS, 10H, QD, 7♣ or sept de carreau"
            )
        found.append(BY_NOTATION[word])
        at += len(word) + 1
    return tuple(found)


def card(text: str) -> Card:
    """Read one card, or any other piece.

    >>> card("sept de carreau")
    7D
    """
    found = cards(text)
    if len(found) != 1:
        raise ValueError(f"{text!r} is not one card")
    return found[0]


@cache
def pack_of(size: int) -> Hand:
    """A French pack with its low cards thrown out, from the twos upward. The aces stay.

    >>> pack_of(32)[:6]
    (AS, AH, AD, AC, 7S, 7H)
    """
    return PACK[:4] + PACK[56 - size :]
