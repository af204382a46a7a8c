"""Copy a table, as it is or with other things in the places that a seat cannot see."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

from rules.table.moves import Action
from rules.table.pack import Card, Cards
from rules.table.table import Secret, Table

_FIXED = frozenset({int, bool, str, float, type(None), tuple, frozenset, range, Card, Action})


def copy_of(t: Table) -> Table:
    twin = object.__new__(Table)
    for name in Table.__slots__:
        value = getattr(t, name)
        setattr(twin, name, value.copy() if type(value) in (list, dict) else value)
    twin.hands = [hand.copy() for hand in t.hands]
    twin.state = _copy_of_object(t.state)
    twin.progress = {kind: _copy_of_object(play) for kind, play in t.progress.items()}
    return twin


def _copy_of_object(state: Any) -> Any:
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
    return value if callable(value) else deepcopy(value)


def imagined(
    t: Table, seat: int, unseen: Cards, pick: Callable[[Sequence[Any]], Any], seed: int
) -> Table:
    """A copy that keeps nothing hidden from a seat, and stops at the end of the deal.

    The hidden places are filled with `unseen`, in order, and each secret is what `pick` chooses.
    """
    twin, supply = copy_of(t), iter(unseen)
    twin._seed, twin._deals, twin._throws = seed, t.deal, True
    twin._moves, twin._dealt, twin._cuts, twin._rolls = [], [], [], []
    twin._rolled = twin._rolled_before = 0
    twin._notes = [note for note in t._notes if note[0] == seat]
    twin._peeked = {seat: t._peeked.get(seat, ())}
    known = {*t._shown, *twin._peeked[seat]}

    def filled(cards: Cards) -> list[Card]:
        return [card if card in known else next(supply) for card in cards]

    for other in t.others(seat):
        # In an order of their own, since where a card lies in a hand tells when it came.
        twin.hands[other] = filled(sorted(t.hands[other], key=lambda c: (c not in known, c.index)))
        if other in t._discards:
            twin._discards[other] = tuple(filled(t._discards[other]))
    twin.stock = tuple(filled(t.stock))
    for (owner, name), (value, among) in t._secrets.items():
        if owner != seat:
            guess = tuple(pick(among) for _ in value) if isinstance(value, tuple) else pick(among)
            twin._secrets[owner, name] = Secret(guess, among)
    return twin
