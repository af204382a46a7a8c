"""`rulebook games`, `play` and `replay`."""

import textwrap
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import rules
from ocr_fix.saving import Saver
from rules.cli import saved_games
from rules.cli.common import EditionOption, JsonOption, OverwriteOption, Refusal, fall_back
from rules.cli.settings import (
    AgreementsOption,
    PlayersOption,
    ReadingsOption,
    agreements_from,
    edition_for,
    readings_from,
)
from rules.cli.streams import print_json, tell
from rules.edition import EditionError, cite
from rules.edition.load import edition_at
from rules.edition.plurals import plural
from rules.table import RulesError, SavedGameError, author_faults, listed
from rules.table.catalog import canonical_name

if TYPE_CHECKING:
    from rules.study.bots import Bot
    from rules.table import Game, GameKind

_SomeGame = Annotated[
    str | None,
    typer.Argument(metavar="[GAME]", help="`rulebook games` lists them.", show_default=False),
]


def games(
    name: _SomeGame = None, as_json: JsonOption = False, folder: EditionOption = None
) -> None:
    """List the games, with their table sizes, readings and agreements."""
    edition = edition_for(name, folder)
    names = [name] if name else rules.game_names(edition)
    described = [_described(rules.game_class(one, edition)) for one in names]
    if as_json:
        print_json({"format": 1, "games": described})
        return
    for game in described:
        print(f"{game['name']}: {game['title']}, for {_sizes(game['players'])}")
        for reading in game["readings"]:
            print(f"  --reading {reading['name']}={'|'.join(reading['options'])}")
            _explain(reading["question"], reading["near"])
        for agreement in game["agreements"]:
            default = "N" if agreement["default"] is None else agreement["default"]
            print(f"  --agree {agreement['name']}={default}  ({agreement['allowed']})")
            _explain(agreement["meaning"], agreement["ground"])
        print()
    if not described:
        print("This edition lists no games in its edition.toml.")
    elif any(game["readings"] for game in described):
        print("A reading's first option is its default.")


def _sizes(sizes: list[int]) -> str:
    """
    >>> _sizes([1]), _sizes([2, 4]), _sizes([3, 4, 5])
    ('1 player', '2 or 4 players', '3 to 5 players')
    """
    is_run = len(sizes) > 1 and sizes == list(range(sizes[0], sizes[-1] + 1))
    numbers = f"{sizes[0]} to {sizes[-1]}" if is_run else listed(sizes)
    return f"{numbers} {plural(max(sizes), 'player')}"


def _explain(text: str, ground: str) -> None:
    print(textwrap.indent(textwrap.fill(f"{text} [{ground}]", 82), " " * 6))


def _described(kind: "GameKind") -> dict[str, Any]:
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
    folder: EditionOption = None,
) -> None:
    """Play in the terminal. At any turn, `why` quotes the source for the last event."""
    from rules.cli.terminal import Terminal

    who = [word.strip().lower() for word in seats.split(",")] if seats else []
    if resume:
        if reading or agree or (players, seed, deals) != (None, None, None):
            raise Refusal("a saved game brings its own settings; with --resume, give only --seats")
        game = _opened(resume, folder)
        if name and canonical_name(name) != game.name:
            raise Refusal(f"{resume} is a game of {game.name}, not of {name}")
    elif name is None:
        names = ", ".join(rules.game_names(edition_for(None, folder))) or "this edition lists none"
        raise Refusal(f"name a game ({names}), or give --resume FILE")
    else:
        game = _started(
            rules.game_class(name, edition_for(name, folder)),
            players=(len(who) or None) if players is None else players,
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
    terminal = Terminal(game, bots, save, saver)
    if not as_json:
        terminal.run()
        return
    if len(bots) < game.players:
        raise Refusal("--json needs --auto")
    terminal.run_silently()
    print_json(_record(game))


def _started(kind: "GameKind", **settings: Any) -> "Game":
    try:
        return kind(**settings)
    except RulesError as error:
        raise Refusal(author_faults.described(error, edition_at(kind.root), kind.rules)) from None


def _opened(file: Path, folder: Path | None) -> "Game":
    try:
        edition = edition_for(None, folder)
        game = rules.load_game(file, edition)
    except (EditionError, Refusal):
        # A fault in the edition around us is no reason to refuse a game of the bundled one.
        if folder is None:
            with suppress(SavedGameError):
                game = rules.load_game(file)
                fall_back("this edition has faults")
                return game
        raise
    if game.root != edition.root:
        fall_back(f"{file} was not saved from this edition")
    return game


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
    folder: EditionOption = None,
) -> None:
    """Print a saved game, event by event, and then the sources that it cites."""
    from rules.cli.display import Display

    game = _opened(file, folder)
    if as_json:
        print_json(_record(game))
        return
    display = Display(game.players)
    display.heading(game)
    events, told = list(enumerate(game.events, 1)), 0
    for account in [*game.accounts, None]:
        for number, event in events[told : account.end if account else None]:
            display.event(number, event)
        if account:
            display.account(game, account, in_full=False)
            told = account.end
    display.result(game)
    if not game.is_over:
        display.quote(f"The game is not over: seat {game.current_player} is to move.")
    display.quote("\nSources")
    cited = {(e.ground, *e.readings.items()): e.citation for e in game.events}
    for citation in cited.values():
        display.quote("\n" + citation.describe(full=False))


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
        "citations": {name: cite(name, edition=game.edition).as_dict() for name in grounds},
    }
