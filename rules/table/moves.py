"""Moves, and the verbs that make them. To play a card, the move is the card itself."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from operator import itemgetter
from typing import Any, NamedTuple, Self, overload

from rules.table.grounds import By
from rules.table.pieces.cards import SUIT_NAMES, normalize_input
from rules.table.pieces.piece import Card, Cards, Hand, by_index, written

_KINDS = "word", "number", "suit", "cards", "other cards", "place", "places"
"""What a verb may take, in the order in which it is said."""


class Action(NamedTuple):
    """Any move but a plain card. `cards` come from the hand, and `taken` from anywhere else."""

    verb: str
    cards: Hand = ()
    taken: Hand = ()
    number: int | None = None
    suit: str = ""
    places: tuple[str, ...] = ()
    word: str = ""

    def __repr__(self) -> str:
        if self.cards and self.taken:
            return f"{written(self.cards)} {self.verb} {written(self.taken)}"
        number = "" if self.number is None else str(self.number)
        pieces, path = written(self.cards or self.taken), " to ".join(self.places)
        way = "from" if self.taken and self.places[1:] else "to"
        said = self.verb, self.word, number, SUIT_NAMES.get(self.suit), pieces
        return " ".join(filter(None, [*said, pieces and path and way, path]))


Move = Card | Action
_NOTHING_ELSE = Action("")[2:]


class Verb(Action):
    """A word that a player may say. One that takes nothing is itself the move.

    Call any other with what it takes. `numbers` and `words` are all that it may ever be said with,
    `label` is for its button, and `also` are other words for it.

    >>> OFFER, BID = Verb("offer"), Verb("bid", "number and suit", numbers=range(5, 10))
    >>> OFFER, BID(6, "H"), Verb("raise", "number").each(range(1, 3))
    (offer, bid 6 hearts, (raise 1, raise 2))
    >>> Verb("move", "places")("15", "24", "31")
    move 15 to 24 to 31
    """

    takes: str
    kinds: tuple[str, ...]
    """What it takes, one by one."""
    numbers: Sequence[int]
    words: tuple[str, ...]
    label: str
    also: tuple[str, ...]

    def __new__(
        cls,
        word: str,
        takes: str = "",
        *,
        numbers: Sequence[int] = range(101),
        words: Sequence[str] = (),
        label: str = "",
        also: tuple[str, ...] = (),
    ) -> Self:
        for said in (word, *words):
            if not said or said != normalize_input(said) or " " in said:
                raise ValueError(
                    f"a verb is one word in small letters, as in 'play-on', not {said!r}"
                )
        verb = super().__new__(cls, word)
        verb.takes, verb.kinds = takes, _kinds_in(takes)
        if ("word" in verb.kinds) != bool(words):
            raise ValueError(f"{word} needs both or neither of the kind 'word' and words=[...]")
        verb.numbers, verb.words, verb.also = numbers, tuple(words), also
        verb.label = label or word.replace("-", " ").capitalize()
        return verb

    def __reduce__(self) -> tuple[Any, ...]:
        return tuple.__new__, (type(self), tuple(self)), vars(self)

    def __call__(self, *what: Any) -> Action:
        kinds = self.kinds
        if kinds[-1:] == ("places",):
            what = (*what[: len(kinds) - 1], what[len(kinds) - 1 :])
        if len(what) != len(kinds):
            raise TypeError(f"{self.verb} takes {self.takes or 'nothing'}, and was given {what}")
        said: dict[str, Any] = {}
        for kind, value in zip(kinds, what, strict=True):
            if kind.endswith("cards"):
                some = (value,) if isinstance(value, Card) else tuple(sorted(value, key=by_index))
                said["cards" if kind == "cards" else "taken"] = some
            elif kind.startswith("place"):
                said["places"] = tuple(map(str, value if kind == "places" else [value]))
            else:
                said[kind] = value
        return Action(self.verb, **said)

    def each(self, choices: Iterable[Any]) -> tuple[Action, ...]:
        """The moves that say it with each of these. Where it takes several things, give tuples."""
        if type(choices) is range and self.takes == "number":
            return _numbered(self.verb, choices)
        if len(self.kinds) > 1 or self.takes == "places":
            return tuple(self(*choice) for choice in choices)
        return tuple(self(choice) for choice in choices)

    def any_of(self, hand: Cards, most: int, *, after: tuple[Action, ...] = ()) -> "Selections":
        """The moves that say it with 1 to `most` cards of a hand, listed after some other moves."""
        in_order = sorted(hand, key=by_index)
        return Selections(self.verb, in_order, most, after, _choices(after, len(hand), most))


class Mistake(Verb):
    """A kind of irregularity, and the move that calls it. `rule` is the law that punishes it.

    A `hidden` one, such as a revoke, cannot be seen when it is made, and so may be called wrongly.
    One that `lapses` is forgiven when an opponent plays on; any other, at the end of the deal.

    >>> Mistake("huff", rule=print)
    call-huff
    """

    rule: By
    hidden: bool
    lapses: bool

    def __new__(cls, name: str, rule: By, *, hidden: bool = False, lapses: bool = True) -> Self:
        mistake = super().__new__(cls, f"call-{name}", also=(name,))
        mistake.rule, mistake.hidden, mistake.lapses = rule, hidden, lapses
        return mistake


def _kinds_in(takes: str) -> tuple[str, ...]:
    if takes in ("", "capture"):
        return ("cards", "other cards") if takes else ()
    kinds = tuple(takes.split(" and "))
    is_in_order = kinds == tuple(kind for kind in _KINDS if kind in kinds)
    if not is_in_order or {"cards", "other cards"} <= {*kinds} or {"place", "places"} <= {*kinds}:
        raise ValueError(
            f"a verb takes 'capture', or some of {_KINDS} in that order, joined by 'and': "
            f"not {takes!r}"
        )
    return kinds


@cache
def _numbered(verb: str, numbers: range) -> tuple[Action, ...]:
    return tuple(Action(verb, number=number) for number in numbers)


@dataclass(slots=True, repr=False)
class Selections(Sequence[Move]):
    """Some moves, and then one for every choice of up to `most` cards from a sorted hand.

    Five cards give 31, and to make them all would cost a sixth of a deal. Each is made on demand.
    """

    verb: str
    hand: Cards
    most: int
    first: tuple[Action, ...]
    each: list[Any]
    last_made: tuple[Action, ...] = field(default=(), compare=False)
    """The move that was last picked out, which need not be checked when it is played."""

    def __len__(self) -> int:
        return len(self.each)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Move, ...]: ...
    def __getitem__(self, index: int | slice) -> Move | tuple[Move, ...]:
        if type(index) is slice:
            return tuple(self)[index]
        move: Action | itemgetter[Any] = self.each[index]
        if isinstance(move, itemgetter):  # made as a tuple is, which is twice as quick
            move = tuple.__new__(Action, (self.verb, tuple(move(self.hand))) + _NOTHING_ELSE)  # noqa: RUF005
        self.last_made = (move,)
        return move

    def __contains__(self, move: object) -> bool:
        if not isinstance(move, Action) or not 0 < len(move.cards) <= self.most:
            return move in self.first
        held = tuple(filter(set(move.cards).__contains__, self.hand))
        return move == Action(self.verb, held)

    def __repr__(self) -> str:
        return repr(tuple(self))


@cache
def _choices(first: tuple[Action, ...], cards: int, most: int) -> list[Any]:
    """Each move in turn: itself, or what picks its cards out of the hand."""
    ones = [itemgetter(slice(at, at + 1)) for at in range(cards if most else 0)]
    groups = (some for size in range(2, most + 1) for some in combinations(range(cards), size))
    return [*first, *ones, *(itemgetter(*some) for some in groups)]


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
