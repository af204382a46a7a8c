"""The values in an example: cards as the editor writes them, and results as they are compared."""

import re
from collections.abc import Iterator, Mapping
from collections.abc import Set as AbstractSet
from fractions import Fraction
from typing import Any, NamedTuple

from rules.table import Item, Piece
from rules.table.pieces.piece import BY_NOTATION

_PART = re.compile(r"\[([^\[\]]*)\]|([^\s\[\]]+)\[([^\s\[\]]+)\]|([^\s\[\]]+)")


class BadExample(Exception):
    """The example itself is wrongly written. The message is for its editor."""


class Named(NamedTuple):
    """A card of an example. `ours` is what of it the editor has supplied: ``card`` or ``suit``."""

    piece: Piece
    ours: str = ""


def pieces_in(value: object) -> list[Named]:
    """The cards in a text that holds nothing else. What the editor supplies is in square brackets.

    >>> pieces_in("7H 8[S] [KD QD]"), pieces_in("hearts")
    ([Named(piece=7H, ours=''), Named(piece=8S, ours='suit'), Named(piece=KD, ours='card'), \
Named(piece=QD, ours='card')], [])
    """
    if not isinstance(value, str):
        return []
    words: list[tuple[str, str]] = []
    for supplied, rank, suit, plain in _PART.findall(value.replace("(", " ").replace(")", " ")):
        words += [(word, "card") for word in supplied.split()]
        words += [(rank + suit, "suit")] * bool(rank) + [(plain, "")] * bool(plain)
    found = [(BY_NOTATION.get(word.lower()), word, ours) for word, ours in words]
    # The case counts, or the word "as" would be the ace of spades.
    if all(piece and sorted(str(piece)) == sorted(word) for piece, word, _ in found):
        return [Named(piece, ours) for piece, _, ours in found if piece]
    return []


def named_in(value: Any) -> Iterator[Named]:
    """The cards in any text of some data."""
    yield from pieces_in(value)
    if isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from named_in(part)


def as_written(value: Any) -> str:
    """What an example gives, in words. Cards keep their order and the editor's brackets.

    >>> as_written({"dice": 2}), as_written(["7H [8S]", True]), as_written({"reading": "trumps"})
    ('every throw of 2 dice', '7H [8S], yes', 'as the reading trumps has it')
    """
    match value:
        case {"reading": name}:
            return f"as the reading {name} has it"
        case {"dice": number}:
            faces = f" of {value['faces']} faces" if "faces" in value else ""
            return f"every throw of {number} {'die' if number == 1 else 'dice'}{faces}"
        case {"draw": number}:
            more = (f" {word} {value[word]}" for word in ("from", "without") if word in value)
            return f"any {number} cards{''.join(more)}"
        case list():
            parts = (f"({as_written(v)})" if type(v) is list else as_written(v) for v in value)
            return ", ".join(parts) or "nothing"
        case dict():
            return "; ".join(f"{key}: {as_written(one)}" for key, one in value.items())
    return in_words(value)


def unmarked(value: Any) -> Any:
    """The same data, less the brackets round what the editor has supplied."""
    if isinstance(value, dict):
        return {key: unmarked(one) for key, one in value.items()}
    if isinstance(value, list):
        return [*map(unmarked, value)]
    return re.sub(r"[\[\]]", "", value) if isinstance(value, str) else value


def as_argument(value: Any) -> Any:
    """One card is a card, several are a tuple, and a list is a tuple of its items."""
    if pieces := [named.piece for named in pieces_in(value)]:
        return pieces[0] if len(pieces) == 1 else tuple(pieces)
    if isinstance(value, dict):
        return {as_argument(key): as_argument(one) for key, one in value.items()}
    return tuple(map(as_argument, value)) if isinstance(value, list) else value


def readings_in(given: Mapping[str, Any]) -> Iterator[str]:
    for value in given.values():
        if isinstance(value, dict) and "reading" in value:
            yield str(value["reading"])


def comparable(value: Any) -> Any:
    """Cards may be in any order, and a list of items stands for their points."""
    if isinstance(value, Mapping):
        return {str(key): comparable(one) for key, one in value.items()}
    if hasattr(value, "verb") or isinstance(value, Fraction):
        return int(value) if isinstance(value, Fraction) and value.denominator == 1 else str(value)
    if isinstance(value, list | tuple | AbstractSet | range):
        if points := [one.points for one in value if isinstance(one, Item)]:
            return sum(points)
        is_cards = value and all(isinstance(one, Piece) for one in value)
        if is_cards:
            return " ".join(map(str, sorted(value)))
        items = [*map(comparable, value)]
        return sorted(items, key=str) if isinstance(value, AbstractSet) else items
    return value


def is_same(printed: Any, given: Any) -> bool:
    """A number may be typed in quotes, and an empty list of items is no points.

    >>> is_same("29", 29), is_same(0, []), is_same("28", 29)
    (True, True, False)
    """
    ours, theirs = comparable(as_argument(printed)), comparable(given)
    if isinstance(ours, str) and ours.isdecimal() and not isinstance(theirs, str):
        ours = int(ours)
    return bool(ours == theirs or (ours == 0 and theirs == []))


def in_words(value: Any) -> str:
    """
    >>> in_words(True), in_words([20, 0]), in_words(None), in_words({"pot": 3})
    ('yes', '20, 0', 'nothing', 'pot: 3')
    """
    value = comparable(value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return "; ".join(f"{key}: {in_words(one)}" for key, one in value.items()) or "nothing"
    if isinstance(value, list):
        parts = (f"({in_words(v)})" if isinstance(v, list) else in_words(v) for v in value)
        return ", ".join(parts) or "nothing"
    return "nothing" if value is None else str(value)
