"""Saved games: settings, deals and moves, which replay without the generator."""

import json
from typing import Any

from rules.edition.load import BUNDLED_ROOT, edition_at
from rules.table.errors import SavedGameError
from rules.table.pieces.piece import written
from rules.table.starting import written_position
from rules.table.state.ledger import BANK
from rules.table.table import Table

FORMAT = 1
KIND = "historical-rulebook game"

_FIELDS: dict[str, tuple[tuple[type, ...], str]] = {
    "game": ((str,), "a game's name"),
    "players": ((int,), "a whole number"),
    "seed": ((int,), "a whole number"),
    "deals": ((int, type(None)), "a whole number or null"),
    "dealer": ((int, type(None)), "a seat or null"),
    "readings": ((dict,), "an object"),
    "agreements": ((dict,), "an object"),
    "cuts": ((list,), "a list"),
    "dealt": ((list,), "a list"),
    "moves": ((list,), "a list"),
}
_ONLY_IF_USED = {"rolls": list, "balances": list, "pools": dict, "places": dict}


def to_json(t: Table) -> str:
    """The game as text. It holds every hand, so it is not for a player's eyes during play."""
    setup, chance, start = t.setup, t.chance, t.setup.accounts
    saved = {
        "kind": KIND,
        "format": FORMAT,
        "game": setup.rules.name,
        "players": t.players,
        "seed": chance.seed,
        "deals": t.deals,
        "dealer": setup.dealer,
        "readings": t.readings,
        "agreements": t.agreements,
        "cuts": [written(cut) for cut in chance.cuts],
        "dealt": [
            {"hands": [written(hand) for hand in deal.hands], "stock": written(deal.stock)}
            for deal in chance.dealt
        ],
        "moves": [str(move) for move in t.record.moves],
    }
    balances = [start[seat] for seat in range(t.players)]
    more = {
        "rolls": chance.rolls,
        "balances": balances if any(balances) else None,
        "pools": {pool: start[pool] for pool in setup.pools if start[pool] and pool != BANK},
        "places": written_position(setup.placed),
    }
    saved |= {name: value for name, value in more.items() if value}
    if setup.root != BUNDLED_ROOT:
        edition = edition_at(setup.root)
        saved["edition"] = {"title": edition.title, "version": edition.version}
    return json.dumps(saved, indent=1) + "\n"


def from_json(text: str | bytes) -> dict[str, Any]:
    """A saved game's fields. Raises SavedGameError, with the place and the cause.

    The file says which edition only in words for its reader, and never where any code is.
    """
    return _checked(_parsed(text))


def settings_in(saved: dict[str, Any]) -> dict[str, Any]:
    """The arguments that start it."""
    names = "players", "seed", "deals", "dealer", "cuts", "readings", "agreements", *_ONLY_IF_USED
    dealt = [(deal["hands"], deal["stock"]) for deal in saved["dealt"]]
    hands, stock = dealt[0] if dealt else (None, None)
    given = {"hands": hands, "stock": stock, "later_deals": dealt[1:]}
    return given | {name: saved[name] for name in names if name in saved}


def whose(saved: dict[str, Any]) -> str:
    """A sentence on the edition that it was saved with, for a refusal."""
    if not isinstance(edition := saved.get("edition"), dict):
        return ""
    return f" It was saved with the edition {edition.get('title')!r:.100}: open it with that one."


def _parsed(text: str | bytes) -> Any:
    if not text.strip():
        raise SavedGameError("it is empty")
    try:
        return json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise SavedGameError(f"{place}: not valid JSON ({error.msg})") from None
    except UnicodeDecodeError as error:
        raise SavedGameError(f"byte {error.start}: not UTF-8 text") from None
    except (RecursionError, ValueError):
        raise SavedGameError("it is nested too deeply, or holds too long a number") from None


def _checked(saved: Any) -> dict[str, Any]:
    if not isinstance(saved, dict) or saved.get("kind") != KIND:
        raise SavedGameError(f'not a saved game: it lacks "kind": "{KIND}"')
    version = saved.get("format")
    if type(version) is not int or version < 1:
        raise SavedGameError('"format" must be a whole number, from 1')
    if version > FORMAT:
        raise SavedGameError(
            f"it has format {version}, and this release reads up to format {FORMAT}; "
            "install a newer historical-rulebook"
        )
    for name, (types, wanted) in _FIELDS.items():
        if name not in saved or type(saved[name]) not in types:
            raise SavedGameError(f'"{name}" must be {wanted}')
    for name, kind in _ONLY_IF_USED.items():
        if type(saved.get(name, kind())) is not kind:
            raise SavedGameError(f'"{name}" must be {"a list" if kind is list else "an object"}')
    for number, deal in enumerate(saved["dealt"], 1):
        if not isinstance(deal, dict) or "hands" not in deal or type(deal.get("stock")) is not str:
            raise SavedGameError(f'deal {number} must have "hands" and a "stock"')
    return saved
