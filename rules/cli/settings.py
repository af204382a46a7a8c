"""The options that set up a game, for every command that plays one."""

from typing import Annotated

import typer

from rules.cli.common import Refusal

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
