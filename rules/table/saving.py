"""Saved games: settings, deals and moves, which replay without the generator."""

import json
from collections.abc import Callable
from typing import Any

from rules.edition.load import BUNDLED_ROOT
from rules.table.errors import IllegalMove, SavedGameError, SetupError
from rules.table.game import Game, GameKind
from rules.table.pack import written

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


def to_json(game: Game) -> str:
    """The game as text. It holds every hand, so it is not for a player's eyes during play."""
    table = game._table
    saved = {
        "kind": KIND,
        "format": FORMAT,
        "game": game.name,
        "players": game.players,
        "seed": game.seed,
        "deals": game.deals,
        "dealer": table._named_dealer,
        "readings": game.readings,
        "agreements": game.agreements,
        "cuts": [written(cut) for cut in table._cuts],
        "dealt": [
            {"hands": [written(hand) for hand in deal.hands], "stock": written(deal.stock)}
            for deal in table._dealt
        ],
        "moves": [str(move) for move in game.moves],
    }
    if table._rolls:
        saved["rolls"] = table._rolls
    if game.root != BUNDLED_ROOT:
        saved["edition"] = {"title": game.edition.title, "version": game.edition.version}
    return json.dumps(saved, indent=1) + "\n"


def from_json(text: str | bytes, game_class: Callable[[str, bool], GameKind]) -> Game:
    """Replay a saved game. Raises SavedGameError, with the place and the cause.

    `game_class` is given the game's name, and whether the file names an edition. The file says
    which edition only in words for its reader, and never where any code is.
    """
    saved = _checked(_parsed(text))
    dealt = [(deal["hands"], deal["stock"]) for deal in saved["dealt"]]
    hands, stock = dealt[0] if dealt else (None, None)
    try:
        kind = game_class(saved["game"], "edition" in saved)
    except SetupError as error:
        raise SavedGameError(f"the game cannot be set up: {error}{_whose(saved)}") from None
    if kind.rules.deal and not dealt:
        raise SavedGameError('"dealt" must hold at least one deal')
    try:
        game = kind(
            **{k: saved[k] for k in ("players", "seed", "deals", "dealer", "cuts")},
            readings=saved["readings"],
            agreements=saved["agreements"],
            hands=hands,
            stock=stock,
            later_deals=dealt[1:],
            rolls=saved.get("rolls", ()),
        )
    except SetupError as error:
        raise SavedGameError(f"the game cannot be set up: {error}") from None
    for number, move in enumerate(saved["moves"], 1):
        try:
            game.play(move)
        except (IllegalMove, SetupError) as error:
            raise SavedGameError(f"move {number}, {move!r:.60}, is refused: {error}") from None
    return game


def _whose(saved: dict[str, Any]) -> str:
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
    if type(saved.get("rolls", [])) is not list:
        raise SavedGameError('"rolls" must be a list')
    for number, deal in enumerate(saved["dealt"], 1):
        if not isinstance(deal, dict) or "hands" not in deal or type(deal.get("stock")) is not str:
            raise SavedGameError(f'deal {number} must have "hands" and a "stock"')
    return saved
