"""The commands that play many deals: simulate, compare and findings."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rules.cli.common import JsonOption, Refusal, print_json
from rules.cli.settings import (
    AgreementsOption,
    GameArgument,
    PlayersOption,
    ReadingsOption,
    agreements_from,
    readings_from,
)

if TYPE_CHECKING:
    from rules.study.results import Result
    from rules.study.sittings import Sitting

SECONDS_BETWEEN_LINES = 5

Bots = Annotated[
    str,
    typer.Option(
        "--bots",
        metavar="KIND[,KIND...]",
        help="sensible, random, searcher, or without:ADVICE; by seat, the last filling the table.",
    ),
]
Deals = Annotated[int, typer.Option("--deals", help="How many deals to play.")]
Length = Annotated[
    int, typer.Option("--length", help="Deals played in a row, with stakes and marks carried on.")
]
Seed = Annotated[int, typer.Option("--seed", help="Fixes the cards and the bots' choices.")]
Jobs = Annotated[int, typer.Option("--jobs", help="Processes to use. The result is the same.")]
Csv = Annotated[bool, typer.Option("--csv", help="Print CSV, a row for each figure.")]
Plot = Annotated[
    Path | None, typer.Option("--plot", metavar="FILE", help="Also draw a .svg, .png or .pdf.")
]


def simulate(
    game: GameArgument,
    players: PlayersOption = None,
    bots: Bots = "sensible",
    rotate: Annotated[
        bool, typer.Option("--rotate", help="Play the same cards with the bots in each position.")
    ] = False,
    deals: Deals = 2000,
    length: Length = 1,
    seed: Seed = 1,
    readings: ReadingsOption = None,
    agreements: AgreementsOption = None,
    jobs: Jobs = 1,
    as_json: JsonOption = False,
    as_csv: Csv = False,
    plot: Plot = None,
) -> None:
    """Play many deals: each seat's gain, a deal's length, and how often each clause fires."""
    from rules.study import reports, simulation

    table = _sitting(game, players, bots, length, readings, agreements)
    with _working(as_json, as_csv, plot) as show:
        result = simulation.simulate(
            table,
            deals=deals,
            seed=seed,
            rotate=rotate,
            jobs=jobs,
            progress=lambda done, total: show(table.game, done, total),
        )
    if not _print_data(result, as_json, as_csv):
        print(reports.simulation_text(result))
    if plot:
        reports.plot_simulation(result, plot)


def compare(
    game: GameArgument,
    reading: Annotated[
        str, typer.Argument(metavar="READING", help="The reading to vary.", show_default=False)
    ],
    players: PlayersOption = None,
    bots: Bots = "sensible",
    deals: Deals = 2000,
    length: Length = 4,
    seed: Seed = 1,
    readings: ReadingsOption = None,
    agreements: AgreementsOption = None,
    jobs: Jobs = 1,
    as_json: JsonOption = False,
    as_csv: Csv = False,
    plot: Plot = None,
) -> None:
    """Play the same deals under each option of a reading, and show what differs."""
    from rules.study import comparison, reports

    table = _sitting(game, players, bots, length, readings, agreements)
    with _working(as_json, as_csv, plot) as show:
        result = comparison.compare(
            table,
            reading,
            deals=deals,
            seed=seed,
            jobs=jobs,
            progress=lambda done, total: show(table.game, done, total),
        )
    if not _print_data(result, as_json, as_csv):
        print(reports.comparison_text(result))
    if plot:
        reports.plot_comparison(result, plot)


def _sitting(
    game: str,
    players: int | None,
    bots: str,
    length: int,
    readings: list[str] | None,
    agreements: list[str] | None,
) -> "Sitting":
    from rules.study.sittings import sitting

    return sitting(
        game,
        players,
        bots=[name.strip() for name in bots.split(",")],
        length=length,
        readings=readings_from(readings),
        agreements=agreements_from(agreements),
    )


@contextmanager
def _working(
    as_json: bool = False, as_csv: bool = False, plot: Path | None = None
) -> Iterator[Callable[[str, int, int], None]]:
    """Check what is to be written, then show progress on standard error.

    A terminal gets a bar. Anything else gets a line every few seconds.
    """
    from time import monotonic

    from rich.console import Console
    from rich.progress import Progress

    from rules.study.extras import MissingExtra
    from rules.study.plots import check_plot

    if as_json and as_csv:
        raise Refusal("choose --json or --csv, not both")
    console, last_line = Console(stderr=True), monotonic()
    bar = Progress(console=console, transient=True, redirect_stdout=False)
    task = bar.add_task("", total=None)

    def show(what: str, done: int, total: int) -> None:
        nonlocal last_line
        if console.is_terminal:
            bar.start()
            bar.update(task, description=what, completed=done, total=total)
        elif monotonic() - last_line >= SECONDS_BETWEEN_LINES:
            print(f"{what}: {done / total:.0%}", file=sys.stderr)
            last_line = monotonic()

    try:
        if plot:
            check_plot(plot)
        yield show
    except MissingExtra as error:
        raise Refusal(str(error)) from None
    except BrokenExecutor:
        raise Refusal("a worker process was stopped; try fewer --jobs") from None
    finally:
        if bar.live.is_started:
            bar.stop()


def _print_data(result: "Result", as_json: bool, as_csv: bool) -> bool:
    if as_json:
        print_json(result.as_dict())
    elif as_csv:
        print(result.as_csv(), end="")
    return as_json or as_csv
