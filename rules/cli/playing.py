"""`rulebook games`, `play` and `replay`."""

import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import rules
from ocr_fix.saving import Saver
from rules.cli import saved_games
from rules.cli.common import JsonOption, OverwriteOption, Refusal
from rules.cli.settings import (
    AgreementsOption,
    PlayersOption,
    ReadingsOption,
    agreements_from,
    readings_from,
)
from rules.cli.streams import print_json, tell

if TYPE_CHECKING:
    from rules.study.bots import Bot
    from rules.table import Game

_SomeGame = Annotated[
    str | None,
    typer.Argument(metavar="[GAME]", help="`rulebook games` lists them.", show_default=False),
]


def games(name: _SomeGame = None, as_json: JsonOption = False) -> None:
    """List the games, with their table sizes, readings and agreements."""
    described = [_described(rules.game_class(n)) for n in ([name] if name else rules.game_names())]
    if as_json:
        print_json({"format": 1, "games": described})
        return
    for game in described:
        sizes = game["players"]
        print(f"{game['name']}: {game['title']}, for {sizes[0]} to {sizes[-1]} players")
        for reading in game["readings"]:
            print(f"  --reading {reading['name']}={'|'.join(reading['options'])}")
            _explain(reading["question"], reading["near"])
        for agreement in game["agreements"]:
            default = "N" if agreement["default"] is None else agreement["default"]
            print(f"  --agree {agreement['name']}={default}  ({agreement['allowed']})")
            _explain(agreement["meaning"], agreement["ground"])
        print()
    print("A reading's first option is its default.")


def _explain(text: str, ground: str) -> None:
    print(textwrap.indent(textwrap.fill(f"{text} [{ground}]", 82), " " * 6))


def _described(kind: "type[Game]") -> dict[str, Any]:
    return {
        "name": kind.name,
        "title": kind.title,
        "players": list(kind.table_sizes()),
        "readings": [
            {
                "name": reading.name,
                "question": reading.question,
                "near": reading.near,
                "options": {option.name: option.meaning for option in reading.options},
            }
            for reading in kind.offered_readings()
        ],
        "agreements": [
            {
                "name": agreement.name,
                "meaning": agreement.meaning,
                "ground": agreement.ground,
                "default": agreement.default,
                "allowed": agreement.choices,
            }
            for agreement in kind.offered_agreements(kind.table_sizes()[0])
        ],
    }


def play(
    name: _SomeGame = None,
    players: PlayersOption = None,
    seed: Annotated[int | None, typer.Option(help="Fixes the deals and the bots.")] = None,
    deals: Annotated[int | None, typer.Option(help="Stop after so many deals.")] = None,
    reading: ReadingsOption = None,
    agree: AgreementsOption = None,
    seats: Annotated[
        str | None,
        typer.Option(
            metavar="WHO,WHO,...",
            help="Who has each seat: person, sensible, random or searcher. "
            "By default you have seat 0, against sensible bots.",
        ),
    ] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Let bots play every seat.")] = False,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game in this file as it goes.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="With --auto, print JSON.")] = False,
    overwrite: OverwriteOption = False,
) -> None:
    """Play in the terminal. At any turn, `why` quotes the source for the last event."""
    from rules.cli.sitting import Sitting

    who = [word.strip().lower() for word in seats.split(",")] if seats else []
    if resume:
        if reading or agree or (players, seed, deals) != (None, None, None):
            raise Refusal("a saved game brings its own settings; with --resume, give only --seats")
        game = rules.load_game(resume)
        if name and rules.game_class(name) is not type(game):
            raise Refusal(f"{resume} is a game of {game.name}, not of {name}")
    elif name is None:
        raise Refusal(f"name a game ({', '.join(rules.game_names())}), or give --resume FILE")
    else:
        game = rules.new_game(
            name,
            (len(who) or None) if players is None else players,
            seed=seed,
            deals=deals,
            readings=readings_from(reading),
            agreements=agreements_from(agree),
        )
    saver = Saver(tell, overwrite=overwrite)
    if save:
        saver.check(save, saved_games.SAVED_GAME)
        if resume and resume.resolve() == save.resolve():
            saver.adopt(save)
    bots = _bots(game, who or ["person", *["sensible"] * (game.players - 1)], auto)
    if not as_json:
        Sitting(game, bots, save, saver).run()
        return
    if len(bots) < game.players:
        raise Refusal("--json needs --auto")
    while (seat := game.current_player) is not None:
        game.play(bots[seat].choose(game.view(seat)))
    if save:
        saved_games.save(game, save, saver)
    print_json(_record(game))


def _bots(game: "Game", who: list[str], auto: bool) -> "dict[int, Bot]":
    from rules.study.bots import BOT_KINDS, make_bot

    if len(who) != game.players:
        raise Refusal(f"--seats names {len(who)} seats, and the game has {game.players}")
    bots = {}
    for seat, kind in enumerate(who):
        is_person = kind in ("person", "human", "you", "me")
        if not is_person and kind not in BOT_KINDS:
            raise Refusal(f"--seats: {kind!r} is not one of person, {', '.join(BOT_KINDS)}")
        if auto or not is_person:
            bots[seat] = make_bot("sensible" if is_person else kind, game.seed * 10 + seat)
    return bots


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A saved game.")],
    as_json: JsonOption = False,
) -> None:
    """Print a saved game, event by event, and then the sources that it cites."""
    from rules.cli.display import Display

    game = rules.load_game(file)
    if as_json:
        print_json(_record(game))
        return
    display = Display([f"seat {seat}" for seat in range(game.players)])
    display.heading(game)
    for number, event in enumerate(game.events, 1):
        display.event(number, event)
    display.result(game)
    if not game.is_over:
        display.quote(f"The game is not over: seat {game.current_player} is to move.")
    display.quote("\nSources")
    for ground in dict.fromkeys(event.ground for event in game.events):
        display.quote("\n" + rules.cite(ground).describe(full=False))


def _record(game: "Game") -> dict[str, Any]:
    grounds = dict.fromkeys(event.ground for event in game.events)
    return {
        "format": 1,
        "game": game.name,
        "players": game.players,
        "seed": game.seed,
        "readings": game.readings,
        "agreements": game.agreements,
        "is_over": game.is_over,
        "balances": game.balances,
        "pools": game.pools,
        "moves": [str(move) for move in game.moves],
        "events": [event.as_dict() for event in game.events],
        "citations": {ground: rules.cite(ground).as_dict() for ground in grounds},
    }
