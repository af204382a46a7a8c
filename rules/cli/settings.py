"""The options that set up a game, for every command that plays one."""

from pathlib import Path
from typing import Annotated

import typer

from rules.cli.common import Refusal, fall_back, readable_edition, root_of
from rules.edition import Edition, EditionError
from rules.edition.load import BUNDLED_ROOT, edition_at, listed_games

GameArgument = Annotated[
    str, typer.Argument(metavar="GAME", help="`rulebook games` lists them.", show_default=False)
]
PlayersOption = Annotated[
    int | None, typer.Option("--players", help="How many play; the fewest allowed by default.")
]
ReadingsOption = Annotated[
    list[str] | None,
    typer.Option("--reading", metavar="NAME=OPTION", help="Choose a reading. May be repeated."),
]
AgreementsOption = Annotated[
    list[str] | None,
    typer.Option("--agree", metavar="NAME=VALUE", help="Make an agreement. May be repeated."),
]


def edition_for(game: str | None, folder: Path | None) -> Edition:
    """The edition to play from: the one named, or the one around the current folder.

    The bundled edition stands in when that one has no games, or not this one of ours.
    """
    from rules.table.catalog import canonical_name, games_of

    if folder is not None:
        return readable_edition(folder)
    try:
        root = root_of(None) or fall_back()
        if root == BUNDLED_ROOT:
            return edition_at(root)
        if not listed_games(root):
            return edition_at(fall_back("this edition lists no games"))
        edition = readable_edition(root)
        if game is None or canonical_name(game) in games_of(edition):
            return edition
    except (EditionError, Refusal):
        # A fault in the edition around us is no reason to refuse one of our own games.
        if game is None or canonical_name(game) not in games_of(None):
            raise
        return edition_at(fall_back("this edition has faults"))
    if canonical_name(game) in games_of(None):
        return edition_at(fall_back(f"this edition has no game {game!r}"))
    return edition


def readings_from(given: list[str] | None) -> dict[str, str]:
    """
    >>> readings_from(["taking=optional"])
    {'taking': 'optional'}
    """
    return _pairs("--reading", given)


def agreements_from(given: list[str] | None) -> dict[str, int | str]:
    """
    >>> agreements_from(["tours=2", "unwon=play-on"])
    {'tours': 2, 'unwon': 'play-on'}
    """
    return {
        name: int(value) if value.isdecimal() and len(value) < 20 else value
        for name, value in _pairs("--agree", given).items()
    }


def _pairs(option: str, given: list[str] | None) -> dict[str, str]:
    pairs = {}
    for item in given or ():
        name, equals, value = item.partition("=")
        if not equals:
            raise Refusal(f"{option} takes NAME=VALUE, not {item!r}; `rulebook games` lists them")
        pairs[name.strip()] = value.strip()
    return pairs
