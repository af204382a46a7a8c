"""Moves, and the verbs that make them. To play a card, the move is the card itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Any, Literal, NamedTuple, Self, get_args, overload

from rules.table.pack import SUIT_NAMES, Card, Cards, Hand, by_index, normalize_input, written

Takes = Literal["", "number", "suit", "number and suit", "cards", "other cards", "capture"]


class Action(NamedTuple):
    """Any move but a plain card. `cards` come from the hand, and `taken` from anywhere else."""

    verb: str
    cards: Hand = ()
    taken: Hand = ()
    number: int | None = None
    suit: str = ""

    def __repr__(self) -> str:
        if self.cards and self.taken:
            return f"{written(self.cards)} {self.verb} {written(self.taken)}"
        number = "" if self.number is None else str(self.number)
        said = self.verb, written(self.cards or self.taken), number, SUIT_NAMES.get(self.suit)
        return " ".join(filter(None, said))


Move = Card | Action


class Verb(Action):
    """A word that a player may say. One that takes nothing is itself the move.

    Call any other with what it takes. `numbers` are all that it may ever be said with, `label` is
    for its button, and `also` are other words for it.

    >>> OFFER, BID = Verb("offer"), Verb("bid", "number and suit", numbers=range(5, 10))
    >>> OFFER, BID(6, "H"), Verb("raise", "number").each(range(1, 3))
    (offer, bid 6 hearts, (raise 1, raise 2))
    """

    takes: Takes
    numbers: Sequence[int]
    label: str
    also: tuple[str, ...]

    def __new__(
        cls,
        word: str,
        takes: Takes = "",
        *,
        numbers: Sequence[int] = range(101),
        label: str = "",
        also: tuple[str, ...] = (),
    ) -> Self:
        if not word or word != normalize_input(word) or " " in word:
            raise ValueError(f"a verb is one word in small letters, as in 'play-on', not {word!r}")
        if takes not in get_args(Takes):
            raise ValueError(f"a verb takes one of {get_args(Takes)[1:]}, not {takes!r}")
        verb = super().__new__(cls, word)
        verb.takes, verb.numbers, verb.also = takes, numbers, also
        verb.label = label or word.replace("-", " ").capitalize()
        return verb

    def __getnewargs__(self) -> tuple[Any, ...]:
        return (self.verb,)

    def __call__(self, *what: Any) -> Action:
        if self.takes in ("cards", "other cards", "capture"):
            groups = [(some,) if isinstance(some, Card) else tuple(sorted(some)) for some in what]
            return Action(self.verb, *([()] * (self.takes == "other cards")), *groups)  # type: ignore[arg-type]
        return Action(self.verb, **dict(zip(self.takes.split(" and "), what, strict=True)))

    def each(self, choices: Iterable[Any]) -> tuple[Action, ...]:
        """The moves that say it with each of these numbers, suits or cards."""
        return (
            _numbered(self.verb, choices)
            if type(choices) is range
            else tuple(self(c) for c in choices)
        )

    def any_of(self, hand: Cards, most: int, *, after: tuple[Action, ...] = ()) -> "Selections":
        """The moves that say it with 1 to `most` cards of a hand, listed after some other moves."""
        in_order = tuple(sorted(hand, key=by_index))
        return Selections(self.verb, in_order, most, after, _places(after, len(hand), most))


@cache
def _numbered(verb: str, numbers: range) -> tuple[Action, ...]:
    return tuple(Action(verb, number=number) for number in numbers)


@dataclass(slots=True, repr=False)
class Selections(Sequence[Move]):
    """Some moves, and then one for every choice of up to `most` cards from a sorted hand.

    Five cards give 31, and to make them all would cost a sixth of a deal. Each is made on demand.
    """

    verb: str
    hand: Hand
    most: int
    first: tuple[Action, ...]
    each: list[Action | tuple[int, ...]]
    last_made: tuple[Action, ...] = field(default=(), compare=False)
    """The move that was last picked out, which need not be checked when it is played."""

    def __len__(self) -> int:
        return len(self.each)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        if isinstance(index, slice):
            return tuple(self)[index]
        move = self.each[index]
        if not isinstance(move, Action):
            move = Action(self.verb, tuple(map(self.hand.__getitem__, move)))
        self.last_made = (move,)
        return move

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Action) or not 0 < len(move.cards) <= self.most:
            return move in self.first
        held = tuple(filter(set(move.cards).__contains__, self.hand))
        return move == (self.verb, held, (), None, "")

    def __repr__(self) -> str:
        return repr(tuple(self))


@cache
def _places(first: tuple[Action, ...], cards: int, most: int) -> list[Action | tuple[int, ...]]:
    """Each move in turn: itself, or the places of its cards in the hand."""
    sizes = range(1, most + 1)
    return [*first, *(some for size in sizes for some in combinations(range(cards), size))]


# Words that many games share.
PASS = Verb("pass", also=("passe",))
SPREAD = Verb("spread")
HOLD = Verb("hold")
FOLD = Verb("fold", label="Drop out")
KEEP = Verb("keep", label="Keep my hand")
RAISE = Verb("raise", "number", label="Raise by")
TRUMPS = Verb("trumps", "suit", also=("trump",))
EXCHANGE = Verb("exchange", "cards")
TAKES = Verb("takes", "capture", label="Take", also=("take", "prend"))


def cards_of(move: Move) -> Hand:
    """The cards that a move names from the hand."""
    return (move,) if isinstance(move, Card) else move.cards
