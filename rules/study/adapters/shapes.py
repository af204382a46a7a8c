"""Turn a fact or a secret into numbers, always as many, whatever kind of value it is."""

import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from functools import cache, partial
from typing import Any

from rules.table import SUITS, Card, Hand

Shape = Callable[[Any], list[float]]


def shape_of(name: str, values: Iterable[Any], faces: Hand, choices: Sequence[Any] = ()) -> Shape:
    """A shape that fits these values, which are examples of something that has this name.

    A number stays as it is. Cards are a count for each of `faces`. A word is a flag for each of
    `choices`, or else for each word among the examples.
    A tuple is its items in a row, as long as the longest.
    """
    known = [value for value in values if value is not None and value != ""]
    if rows := [_items(value) for value in known if _is_row(value)]:
        items = [item for row in rows for item in row]
        if items and all(isinstance(item, Card) for item in items):
            return partial(_cards, faces)
        each = shape_of(name, [*items, *(v for v in known if not _is_row(v))], faces, choices)
        return partial(_row, name, each, max(map(len, rows)))
    if choices:
        return partial(_word, name, choices)
    if known and all(isinstance(value, Card) for value in known):
        return partial(_cards, faces)
    if all(isinstance(value, int | float) for value in known):
        return partial(_number, name)
    words = set(map(str, known))
    return partial(_word, name, SUITS if words <= {*SUITS} else sorted(words))


def counts(faces: Hand, pieces: Iterable[Card | None]) -> list[float]:
    """How many there are of each face. With one pack, each is a flag."""
    found, numbers = [0.0] * len(faces), _numbers(faces)
    for piece in pieces:
        if piece in numbers:
            found[numbers[piece]] += 1
    return found


@cache
def _numbers(faces: Hand) -> dict[Card | None, int]:
    return {face: number for number, face in enumerate(faces)}


def one_of(choices: Sequence[Any], chosen: object) -> list[float]:
    return [float(choice == chosen) for choice in choices]


def _cards(faces: Hand, value: Any) -> list[float]:
    return counts(faces, (item for item in _items(value) if isinstance(item, Card)))


def _number(name: str, value: Any) -> list[float]:
    if value and not isinstance(value, int | float):
        return _left_out(name, [0.0])
    return [float(value or 0)]


def _word(name: str, choices: Sequence[Any], value: Any) -> list[float]:
    found = one_of(choices, value if value in choices else str(value))
    return found if any(found) or value in (None, "") else _left_out(name, found)


def _row(name: str, each: Shape, length: int, value: Any) -> list[float]:
    items = _items(value)
    found = [number for item in [*items, *[None] * length][:length] for number in each(item)]
    return found if len(items) <= length else _left_out(name, found)


def _is_row(value: Any) -> bool:
    return isinstance(value, tuple | list | AbstractSet | Mapping) and not hasattr(value, "verb")


def _items(value: Any) -> Sequence[Any]:
    if not _is_row(value):
        return () if value is None else (value,)
    if isinstance(value, AbstractSet):
        return sorted(value)
    return list(value.values() if isinstance(value, Mapping) else value)


def _left_out(name: str, found: list[float]) -> list[float]:
    warnings.warn(
        f"{name!r} has a value that the observation has no place for; if it is a word, list all"
        " its words in the game's `choices`",
        stacklevel=1,
    )
    return found
