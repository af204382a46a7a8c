"""What happens in a game. An event holds only what the whole table may know."""

from collections.abc import Sequence
from string import Formatter
from typing import Any, NamedTuple

from rules.edition import Citation
from rules.edition.plurals import plural
from rules.table.grounds import By, citation_of, labelled
from rules.table.pieces.cards import RANK_NAMES, SUIT_NAMES
from rules.table.pieces.piece import Cards
from rules.table.wording import listed

Account = int | str
"""A seat, or the name of a pool such as the pot."""


class Transfer(NamedTuple):
    """Counters that moved."""

    payer: Account
    payee: Account
    amount: int


class Item(NamedTuple):
    """One part of a score: its rule, how much it is, what it is for, and the cards that make it."""

    rule: By
    points: int
    words: str
    cards: Cards = ()


class Event(tuple[Any, ...]):
    """Something that happened, and its ground. `str(event)` is a sentence.

    It is a tuple of a ground's id, a template and its values, so that an event nobody reads costs
    almost nothing.
    """

    __slots__ = ()

    @property
    def ground(self) -> str:
        """The id of the citation."""
        return str(self[0])

    @property
    def citation(self) -> Citation:
        return citation_of(self[0])

    @property
    def readings(self) -> dict[str, str]:
        """The readings that it rests on, and the option in force for each."""
        return {choice.reading.name: choice.option.name for choice in self.citation.readings}

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        return ()

    def describe(self, names: Sequence[str] = ()) -> str:
        """The sentence, with these names for the seats."""
        sentence = _Wording(names).format(self[1], *self[2:])
        return sentence[:1].upper() + sentence[1:]

    def as_dict(self) -> dict[str, Any]:
        """Plain data, for JSON."""
        return {
            "text": self.describe(),
            "citation": self.ground,
            "basis": self.citation.basis,
            "readings": self.readings,
            "transfers": [transfer._asdict() for transfer in self.transfers],
        }

    def __str__(self) -> str:
        return self.describe()

    def __repr__(self) -> str:
        return f"<{self} [{labelled(self.citation)}]>"


class Payment(Event):
    """An event in which each of some accounts pays an amount to each of some others."""

    __slots__ = ()

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        payers, payees, amount, *_ = self[2:]
        return tuple(Transfer(a, b, amount) for a in payers for b in payees if amount)


class _Wording(Formatter):
    """Formats `seat`, `name`, `suit`, `rank`, and a count of any noun, as `{0:#trick}`."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec.startswith("#"):
            return f"{value} {plural(value, format_spec[1:])}"
        if not isinstance(value, tuple | list) or hasattr(value, "verb"):
            return self._one(value, format_spec)
        if not format_spec:
            return " ".join(map(str, value))
        return listed([self._one(item, format_spec) for item in value], "and") or "nobody"

    def _one(self, value: Any, kind: str) -> str:
        if kind == "seat" and isinstance(value, str):
            return f"the {value}"
        if kind == "seat" or (kind == "name" and isinstance(value, int)):
            return self.names[value] if self.names else f"seat {value}"
        if kind == "rank":
            return RANK_NAMES[value]
        return SUIT_NAMES[value] if kind == "suit" else str(value)
