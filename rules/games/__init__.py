"""Start, save and open games: those of the first edition, which lie here, or any other's."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ocr_fix.files import write_atomically
from rules.table import Game, GameKind, SavedGameError, SetupError, saving
from rules.table.catalog import EditionLike, game_named, games_of
from rules.table.dealing import GivenCards
from rules.table.game import GivenDeal

_LARGEST_FILE = 64 * 2**20


def game_names(edition: EditionLike = None) -> list[str]:
    """The games of an edition, or of its folder. By default, those of the bundled one.

    >>> game_names()
    ['imperiale', 'mouche', 'nain-jaune', 'pamphile', 'papillon', 'poque']
    """
    return list(games_of(edition))


def game_class(name: str, edition: EditionLike = None) -> GameKind:
    """A kind of game, which knows its table sizes, readings and agreements.

    >>> game_class("Nain jaune").table_sizes()
    range(3, 9)
    """
    return game_named(name, edition)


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
    rolls: Sequence[int] = (),
    edition: EditionLike = None,
    places: Mapping[str, GivenCards] | None = None,
    balances: Sequence[int] | None = None,
    pools: Mapping[str, int] | None = None,
) -> Game:
    """Start a game, and run it to its first move. Raises `SetupError` for what is not allowed.

    `players` defaults to the number of hands, or else the fewest allowed. `deals` stops the game
    after so many, with unclaimed stakes left where they lie. The players cut for deal unless
    `dealer` is named; with `hands`, the last seat deals. `stock` is what remains after the hands,
    top card first, and defaults to the rest of the pack, shuffled. `later_deals` gives the hands
    and stock of the deals that follow, and `rolls` the first throws of the dice. Any others come
    from `seed`. `places` gives what lies in the game's own places, in which case the last seat
    deals too. `balances` and `pools` give the score to start from.

    >>> game = new_game("papillon", hands=["8S", "10H", "KC"], stock="8H 8D 4C", deals=1)
    >>> game.legal_moves()
    (8S takes 8H, 8S takes 8D)
    >>> game.play("8S takes 8H")[0]
    <Seat 0 takes 8H with 8S. [papillon.capture-number]>
    """
    return game_class(name, edition)(
        players,
        seed=seed,
        deals=deals,
        readings=readings,
        agreements=agreements,
        dealer=dealer,
        hands=hands,
        stock=stock,
        later_deals=later_deals,
        rolls=rolls,
        places=places,
        balances=balances,
        pools=pools,
    )


def dumps(game: Game) -> str:
    """A game, finished or not, as JSON."""
    return saving.to_json(game.table)


def loads(text: str | bytes, edition: EditionLike = None) -> Game:
    """Replay what `dumps` wrote. Raises `SavedGameError` if it is damaged or too new."""
    saved = saving.from_json(text)
    try:
        kind = _saved_class(edition, saved["game"], "edition" in saved)
    except SetupError as error:
        raise SavedGameError(f"the game cannot be set up: {error}{saving.whose(saved)}") from None
    return kind.replay(saved)


def save_game(game: Game, path: str | os.PathLike[str]) -> None:
    """Write a game to a file, all at once."""
    write_atomically(path, dumps(game))


def load_game(path: str | os.PathLike[str], edition: EditionLike = None) -> Game:
    """Replay a saved file. Raises `SavedGameError` if it is damaged or too new."""
    with Path(path).open("rb") as file:
        data = file.read(_LARGEST_FILE + 1)
    try:
        if len(data) > _LARGEST_FILE:
            raise SavedGameError(f"it is over the limit of {_LARGEST_FILE // 2**20} MB")
        return loads(data, edition)
    except SavedGameError as error:
        raise SavedGameError(f"{path}: {error}") from None


def _saved_class(edition: EditionLike, name: str, names_an_edition: bool) -> GameKind:
    """A file that names no edition was saved from the bundled one, wherever it is opened."""
    is_ours = not names_an_edition and name in games_of(None)
    if is_ours and name in (theirs := games_of(edition)):
        # An edition that plays by our rules may have corrected the text that they cite.
        is_ours = theirs[name].rules is not games_of(None)[name].rules
    return game_named(name, None if is_ours else edition)
