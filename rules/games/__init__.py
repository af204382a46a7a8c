"""The games of the first edition. Each has its rule functions, and the turn-taking apart."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ocr_fix.files import write_atomically
from rules.edition.faults import suggestion
from rules.games.imperiale import Imperiale
from rules.games.mouche import Mouche
from rules.games.nain_jaune import NainJaune
from rules.games.pamphile import Pamphile
from rules.games.papillon import Papillon
from rules.games.poque import Poque
from rules.table import Game, SavedGameError, SetupError, saving
from rules.table.course import GivenDeal
from rules.table.dealing import GivenCards
from rules.table.events import listed
from rules.table.pack import plain

_CLASSES: tuple[type[Game], ...] = (Imperiale, Mouche, NainJaune, Pamphile, Papillon, Poque)
_GAMES = {game.name: game for game in _CLASSES}
_LARGEST_FILE = 64 * 2**20


def game_names() -> list[str]:
    """The games that can be played.

    >>> game_names()
    ['imperiale', 'mouche', 'nain-jaune', 'pamphile', 'papillon', 'poque']
    """
    return list(_GAMES)


def game_class(name: str) -> type[Game]:
    """A game's class, which knows its table sizes, readings and agreements.

    >>> game_class("Nain jaune").table_sizes()
    range(3, 9)
    """
    key = str(name)
    if key not in _GAMES:
        key = plain(key.replace("_", " ")).replace(" ", "-")
    if key not in _GAMES:
        hint = suggestion(key, _GAMES) or "."
        raise SetupError(
            f"There is no game {name!r}. The games are {listed([*_GAMES], 'and')}{hint}"
        )
    return _GAMES[key]


def new_game(
    name: str,
    players: int | None = None,
    *,
    seed: int | None = None,
    deals: int | None = None,
    readings: Mapping[str, str] | None = None,
    agreements: Mapping[str, Any] | None = None,
    dealer: int | None = None,
    hands: Sequence[GivenCards] | None = None,
    stock: GivenCards | None = None,
    later_deals: Sequence[GivenDeal] = (),
) -> Game:
    """Start a game, and run it to its first move. Raises `SetupError` for what is not allowed.

    `players` defaults to the number of hands, or else the fewest allowed. `deals` stops the game
    after so many, with unclaimed stakes left where they lie. The players cut for deal unless
    `dealer` is named; with `hands`, the last seat deals. `stock` is what remains after the hands,
    top card first, and defaults to the rest of the pack, shuffled. `later_deals` gives the hands
    and stock of the deals that follow. Any others come from `seed`.

    >>> game = new_game("papillon", hands=["8S", "10H", "KC"], stock="8H 8D 4C", deals=1)
    >>> game.legal_moves()
    (8S takes 8H, 8S takes 8D)
    >>> game.play("8S takes 8H")[0]
    <Seat 0 takes 8H with 8S. [papillon.capture-number]>
    """
    return game_class(name)(
        players,
        seed=seed,
        deals=deals,
        readings=readings,
        agreements=agreements,
        dealer=dealer,
        hands=hands,
        stock=stock,
        later_deals=later_deals,
    )


def dumps(game: Game) -> str:
    """A game, finished or not, as JSON."""
    return saving.to_json(game)


def loads(text: str | bytes) -> Game:
    """Replay what `dumps` wrote. Raises `SavedGameError` if it is damaged or too new."""
    return saving.from_json(text, game_class)


def save_game(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game to a file, all at once."""
    write_atomically(path, dumps(game))


def load_game(path: str | os.PathLike[str]) -> Game:
    """Replay a saved file. Raises `SavedGameError` if it is damaged or too new."""
    with Path(path).open("rb") as file:
        data = file.read(_LARGEST_FILE + 1)
    try:
        if len(data) > _LARGEST_FILE:
            raise SavedGameError(f"it is over the limit of {_LARGEST_FILE // 2**20} MB")
        return loads(data)
    except SavedGameError as error:
        raise SavedGameError(f"{path}: {error}") from None
