"""A seat's view as numbers and as text. Nothing here has the game, so nothing can leak from it."""

from collections.abc import Iterable, Sequence
from typing import Any

from rules.study.adapters.actions import Spelling
from rules.table import Card, View
from rules.table.pack import PACK, SUITS, written

_CHOICES: dict[str, Sequence[str]] = {
    "phase": ("trumps", "exchanges", "tricks", "betting", "runs"),
    "trumps": SUITS,
}


def features(view: View, so_far: Spelling = ()) -> dict[str, list[float]]:
    """Named runs of numbers, whose lengths depend only on the game and the size of the table.

    Cards are 52 flags, by `index`. Counters and counts are given as they are, unscaled.
    """
    seats = range(view.players)
    found = {
        "seat": _one_of(seats, view.seat),
        "dealer": _one_of(seats, view.dealer),
        "on turn": [float(bool(view.legal_moves))],
        "hand": _flags(view.hand),
        "discards": _flags(view.discards),
        "chosen": _flags(PACK[action] for action in so_far),
        "seen": _flags(view.seen),
        "shown": [flag for cards in view.shown for flag in _flags(cards)],
        "hand sizes": [*map(float, view.hand_sizes)],
        "stock size": [float(view.stock_size)],
        "balances": [*map(float, view.balances)],
        "pools": [*map(float, view.pools.values())],
    }
    for name, pile in view.piles.items():
        found[name] = _flags(pile)
        if name in ("trick", "run"):
            found[f"{name} ends"] = _flags(pile[:1]) + _flags(pile[-1:])
    for name, fact in view.facts.items():
        choices: Sequence[Any] | None = seats if name == "leader" else _CHOICES.get(name)
        if choices:
            found[name] = _one_of(choices, fact)
        else:
            found[name] = [*map(float, fact)] if isinstance(fact, tuple) else [float(fact or 0)]
    return found


def present_text(view: View, so_far: Spelling = ()) -> str:
    """How things stand."""
    lines = {
        "seat": view.seat,
        "dealer": view.dealer,
        "on turn": bool(view.legal_moves),
        "hand": written(view.hand),
        "discards": written(view.discards),
        "chosen": written(PACK[action] for action in so_far),
        "seen": written(view.seen),
        "shown": [written(cards) for cards in view.shown],
        "hand sizes": view.hand_sizes,
        "stock size": view.stock_size,
        "balances": view.balances,
        "pools": dict(view.pools),
        **{name: written(pile) for name, pile in view.piles.items()},
        **view.facts,
    }
    return "\n".join(f"{name}: {value}" for name, value in lines.items())


def recalled_text(view: View, so_far: Spelling = ()) -> str:
    """How things stand, and all that led there in this deal."""
    return "\n".join([present_text(view, so_far), *map(str, view.events)])


def _flags(cards: Iterable[Card]) -> list[float]:
    flags = [0.0] * len(PACK)
    for card in cards:
        flags[card.index] = 1.0
    return flags


def _one_of(choices: Sequence[Any], chosen: object) -> list[float]:
    return [float(choice == chosen) for choice in choices]
