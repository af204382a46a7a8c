"""Copy what a game keeps of its own."""

from copy import deepcopy
from typing import Any

from rules.table.moves import Action
from rules.table.pieces.piece import Piece

_FIXED = frozenset({int, bool, str, float, type(None), tuple, frozenset, range, Piece, Action})


def copy_of(state: Any) -> Any:
    """Many times quicker than `deepcopy`, for numbers, cards, tuples, lists and dictionaries."""
    if not hasattr(state, "__dict__") or isinstance(state, list | dict | set):
        return deepcopy(state)
    twin = state.__class__.__new__(state.__class__)
    vars(twin).update(_copied(vars(state)))
    return twin


def _copied(value: Any) -> Any:
    if type(value) is list:
        return [item if type(item) in _FIXED else _copied(item) for item in value]
    if type(value) is dict:
        return {k: item if type(item) in _FIXED else _copied(item) for k, item in value.items()}
    return value if callable(value) or isinstance(value, Piece | str) else deepcopy(value)
