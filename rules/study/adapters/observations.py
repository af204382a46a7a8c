"""A seat's view as numbers and as text. Nothing here has the game, so nothing can leak from it."""

from functools import partial
from typing import Any

from rules.study.adapters.actions import Spelling
from rules.study.adapters.encoding import Encoding
from rules.study.adapters.shapes import counts, one_of
from rules.table import Card, View, written


def features(view: View, so_far: Spelling, encoding: Encoding) -> dict[str, list[float]]:
    """Named runs of numbers, whose lengths depend only on the game and its settings.

    Pieces are a count for each face. Counters and counts are given as they are, unscaled.
    """
    seats, actions = range(view.players), encoding.actions
    flags, chosen = partial(counts, actions.faces), actions.chosen(so_far)
    found = {
        "seat": one_of(seats, view.seat),
        "dealer": one_of(seats, view.dealer),
        "on turn": [float(bool(view.legal_moves))],
    }
    if view.pack:
        found |= {
            "hand": flags(view.hand),
            "discards": flags(view.discards),
            "chosen": flags(piece for piece in chosen if isinstance(piece, Card)),
            "seen": flags(view.seen),
            "shown": [flag for cards in view.shown for flag in flags(cards)],
            "hand sizes": [*map(float, view.hand_sizes)],
            "stock size": [float(view.stock_size)],
        }
    found["balances"] = [*map(float, view.balances)]
    found["pools"] = [*map(float, view.pools.values())]
    for name, pile in view.piles.items():
        _add(found, name, flags(pile))
        if name in ("trick", "run"):
            _add(found, f"{name} ends", flags(pile[:1]) + flags(pile[-1:]))
    for name, seen in view.places.items():
        _add(found, f"place {name}", [*flags(seen), *flags(seen[-1:]), float(seen.count(None))])
    for name, path in ("places chosen", chosen), ("last chosen", chosen[-1:]):
        _add(found, name, [float(place in path) for place in actions.places])
    _add(
        found,
        "open dice",
        [*map(float, (*view.dice, *[0] * encoding.most_dice)[: encoding.most_dice])],
    )
    for name, shape in encoding.facts.items():
        _add(found, name, shape(view.facts.get(name)))
    for name, shape in encoding.secrets.items():
        _add(found, f"hiding {name}", [float(name in names) for names in view.hiding])
        _add(found, f"own {name}", shape(view.secrets.get(name)))
    if encoding.has_sides:
        ours = [seat for side in view.sides if view.seat in side for seat in side]
        _add(found, "partners", [float(seat in ours) for seat in seats])
    if openers := encoding.actions.openers:
        _add(found, "verb chosen", [float(opener in so_far) for opener in openers])
    return {name: numbers for name, numbers in found.items() if numbers}


def present_text(view: View, so_far: Spelling, encoding: Encoding) -> str:
    """How things stand."""
    lines: dict[str, Any] = {
        "seat": view.seat,
        "dealer": view.dealer,
        "on turn": bool(view.legal_moves),
    }
    if view.pack:
        lines |= {
            "hand": written(view.hand),
            "discards": written(view.discards),
            "chosen": " ".join(encoding.actions.names[action] for action in so_far),
            "seen": written(view.seen),
            "shown": [written(cards) for cards in view.shown],
            "hand sizes": view.hand_sizes,
            "stock size": view.stock_size,
        }
    lines |= {"balances": view.balances, "pools": dict(view.pools)}
    more = [*((name, written(pile)) for name, pile in view.piles.items()), *view.facts.items()]
    more += [(f"place {name}", seen) for name, seen in view.places.items() if seen]
    if not view.pack and so_far:
        more.append(("chosen", " ".join(encoding.actions.names[action] for action in so_far)))
    if view.dice:
        more.append(("open dice", view.dice))
    if any(view.hiding):
        more += [("hiding", view.hiding), ("secrets", dict(view.secrets))]
    if view.sides:
        more.append(("sides", view.sides))
    return "\n".join(f"{name}: {value}" for name, value in [*lines.items(), *more])


def history(view: View) -> list[str]:
    """All that has happened in this deal, and all that the seat alone has been told."""
    return [*map(str, view.events), *(f"told, after {at}: {note}" for at, note in view.notes)]


def _add(found: dict[str, list[float]], name: str, numbers: list[float]) -> None:
    """A game may give one of its piles or facts a name that is taken."""
    found[name] = found.get(name, []) + numbers
