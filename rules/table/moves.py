"""Moves and their notation. To play a card, the move is the card itself."""

from typing import NamedTuple

from rules.table.pack import (
    RANK_WORDS,
    SUIT_NAMES,
    SUIT_WORDS,
    Card,
    Hand,
    cards,
    plain,
    written,
)


class Action(NamedTuple):
    """Any move but a plain card. `cards` come from the hand, and `taken` from the table."""

    verb: str
    cards: Hand = ()
    taken: Hand = ()
    number: int | None = None
    suit: str = ""

    def __repr__(self) -> str:
        if self.taken:
            return f"{written(self.cards)} {self.verb} {written(self.taken)}"
        number = "" if self.number is None else str(self.number)
        return f"{self.verb} {written(self.cards) or SUIT_NAMES.get(self.suit) or number}".strip()


Move = Card | Action

PASS, SPREAD, HOLD, FOLD, KEEP = map(Action, ["pass", "spread", "hold", "fold", "keep"])

_BARE = {move.verb: move for move in (PASS, SPREAD, HOLD, FOLD, KEEP)} | {"passe": PASS}
_TAKES = ("takes", "take", "prend")
_LONGEST_NUMBER = 12


def read_move(text: str) -> Move:
    """Read the notation, whatever the game. Raises ValueError if it means nothing.

    A move may be incomplete, as ``poque`` is without a number; a bare rank has the verb ``rank``.

    >>> read_move("dix de trèfle takes 5d, 4♥, AS")
    10C takes AS 4H 5D
    >>> read_move("Raise 2"), read_move("trumps cœur")
    (raise 2, trumps hearts)
    """
    words = plain(text).split()
    if not words:
        raise ValueError("no move was given")
    verb, rest = words[0], " ".join(words[1:])
    if not rest and verb in _BARE:
        return _BARE[verb]
    if verb in ("poque", "raise"):
        if rest and not (rest.isdecimal() and len(rest) <= _LONGEST_NUMBER):
            raise ValueError(f"{verb} takes a number of counters, as in {verb} 2")
        return Action(verb, number=int(rest) if rest else None)
    if verb in ("trumps", "trump"):
        if rest and rest not in SUIT_WORDS:
            raise ValueError("trumps takes a suit, as in trumps hearts")
        return Action("trumps", suit=SUIT_WORDS.get(rest, ""))
    if verb == "exchange":
        return Action(verb, _sorted_cards(words[1:]))
    for at, word in enumerate(words):
        if word in _TAKES:
            played, taken = _sorted_cards(words[:at]), _sorted_cards(words[at + 1 :])
            if not played or not taken:
                raise ValueError("name the card and what it takes, as in 10C takes AS 4H 5D")
            return Action("takes", played, taken)
    # In French « as » is any ace, but in the notation it is the ace of spades.
    if not rest and verb in RANK_WORDS and verb != "as":
        return Action("rank", number=RANK_WORDS[verb])
    played = _sorted_cards(words)
    return played[0] if len(played) == 1 else Action("play", played)


def _sorted_cards(words: list[str]) -> Hand:
    return tuple(sorted(cards(" ".join(words))))


def cards_of(move: Move) -> Hand:
    """The cards that a move names from the hand."""
    return (move,) if isinstance(move, Card) else move.cards


def completes(move: Move, partial: Move) -> bool:
    """Whether `move` is one of the things that an incomplete move could mean.

    >>> completes(read_move("8S takes 8H"), read_move("8"))
    True
    """
    if isinstance(partial, Card):
        return isinstance(move, Action) and move.verb == "takes" and move.cards == (partial,)
    if partial.verb == "rank":
        plays = isinstance(move, Card) or move.verb == "takes"
        return plays and cards_of(move)[0].rank == partial.number
    return isinstance(move, Action) and partial == Action(move.verb)
