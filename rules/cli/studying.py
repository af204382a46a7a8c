"""The commands that play many deals: simulate, compare and findings."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ocr_fix.saving import Saver
from rules.cli.common import EditionOption, JsonOption, OverwriteOption, Refusal, writer_for
from rules.cli.settings import (
    AgreementsOption,
    GameArgument,
    PlayersOption,
    ReadingsOption,
    agreements_from,
    edition_for,
    readings_from,
)
from rules.cli.streams import console, print_json, tell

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
Deals = Annotated[
    int | None, typer.Option("--deals", help="How many deals to play; 2000 by default.")
]
Games = Annotated[
    int | None,
    typer.Option("--games", help="Play so many whole games, and give the share of games won."),
]
Length = Annotated[
    int | None,
    typer.Option(
        "--length",
        help="Deals played in a row, with stakes and marks carried on; by default 1 for simulate"
        " and 4 for compare.",
    ),
]
Seed = Annotated[int, typer.Option("--seed", help="Fixes the cards and the bots' choices.")]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", help="The most processes to use; by default every core. The result is the same."
    ),
]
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
    deals: Deals = None,
    games: Games = None,
    length: Length = None,
    seed: Seed = 1,
    readings: ReadingsOption = None,
    agreements: AgreementsOption = None,
    jobs: Jobs = None,
    as_json: JsonOption = False,
    as_csv: Csv = False,
    plot: Plot = None,
    overwrite: OverwriteOption = False,
    edition: EditionOption = None,
) -> None:
    """Play many deals or whole games: who gains or wins, and how often each clause fires."""
    from rules.study import reports, simulation

    length = _length(length, deals, games, usual=1)
    table = _sitting(game, players, bots, length, readings, agreements, edition)
    saver = Saver(tell, overwrite=overwrite)
    with _working(saver, as_json, as_csv, plot) as show:
        result = simulation.simulate(
            table,
            deals=deals,
            seed=seed,
            rotate=rotate,
            games=games,
            jobs=_jobs(jobs),
            progress=lambda done, total: show(table.game, done, total),
        )
    if not _print_data(result, as_json, as_csv):
        print(reports.simulation_text(result))
    if plot:
        reports.plot_simulation(result, plot, saver.write)


def compare(
    game: GameArgument,
    reading: Annotated[
        str, typer.Argument(metavar="READING", help="The reading to vary.", show_default=False)
    ],
    players: PlayersOption = None,
    bots: Bots = "sensible",
    deals: Deals = None,
    games: Games = None,
    length: Length = None,
    seed: Seed = 1,
    readings: ReadingsOption = None,
    agreements: AgreementsOption = None,
    jobs: Jobs = None,
    as_json: JsonOption = False,
    as_csv: Csv = False,
    plot: Plot = None,
    overwrite: OverwriteOption = False,
    edition: EditionOption = None,
) -> None:
    """Play the same deals or games under each option of a reading, and show what differs."""
    from rules.study import comparison, reports

    length = _length(length, deals, games, usual=4)
    table = _sitting(game, players, bots, length, readings, agreements, edition)
    saver = Saver(tell, overwrite=overwrite)
    with _working(saver, as_json, as_csv, plot) as show:
        result = comparison.compare(
            table,
            reading,
            deals=deals,
            seed=seed,
            games=games,
            jobs=_jobs(jobs),
            progress=lambda done, total: show(table.game, done, total),
        )
    if not _print_data(result, as_json, as_csv):
        print(reports.comparison_text(result))
    if plot:
        reports.plot_comparison(result, plot, saver.write)


def findings(
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="DIR", help="Where to write; the edition's docs by default."),
    ] = None,
    only: Annotated[
        list[str] | None,
        typer.Option("--only", metavar="PART", help="Run only this part: seats, advice, bots..."),
    ] = None,
    stale: Annotated[
        bool, typer.Option("--stale", help="Run only what has changed since the stored figures.")
    ] = False,
    scale: Annotated[float, typer.Option("--scale", help="Multiplies the numbers of deals.")] = 1.0,
    seed: Seed = 1,
    jobs: Jobs = None,
    redraw: Annotated[
        bool, typer.Option("--redraw", help="Play nothing: write the page from the stored figures.")
    ] = False,
    check: Annotated[
        bool, typer.Option("--check", help="Only tell whether the play has changed since the run.")
    ] = False,
    overwrite: OverwriteOption = False,
    edition: EditionOption = None,
) -> None:
    """Test the text's claims and rank the readings: write the figures, plots and page.

    It takes some minutes. Each game's share of a part is saved as it ends.
    """
    from rules.edition.load import PACKAGE, find_root
    from rules.study.extras import install_command, is_installed
    from rules.study.findings import experiments, figures, page, plan
    from rules.table import listed
    from rules.table.catalog import games_of

    chosen = edition_for(None, edition)
    if not (games := games_of(chosen)):
        raise Refusal(f"{chosen.root}: this edition's edition.toml lists no games")
    if out is None and not check and chosen.root.is_relative_to(PACKAGE):
        raise Refusal("the installed findings are not to be overwritten; name a folder with --out")
    if not 0 < scale <= 1000:
        raise Refusal(f"--scale must be above 0 and at most 1000, not {scale}")
    docs = out or chosen.root / "docs"
    home = docs.resolve()
    writer = writer_for(find_root(home) or home, "findings")
    writer.recover()
    file = docs / figures.FILE
    try:
        parts = figures.read_figures(file)
    except figures.FiguresError as error:
        raise Refusal(f"{error}; delete the file to start afresh") from None
    if redraw and not parts:
        raise Refusal(f"{file}: there are no figures to draw")
    planned = plan.plan_for(games.values())
    for name in only or ():
        if name not in planned:
            raise Refusal(f"there is no part {name!r}; there are {listed([*planned], 'and')}")
    due = plan.stale_in(parts if stale or check else {}, planned)
    if check:
        again = f"To be run again: {listed([*due], 'and')}."
        print(again if due else "No change in play was found.")
        raise typer.Exit(bool(due))
    saver = Saver(tell, overwrite=overwrite)
    saver.check(docs / page.PAGE, page.KIND)
    has_plots = is_installed("matplotlib")
    with _working(saver) as show:
        file.parent.mkdir(parents=True, exist_ok=True)
        effort = experiments.Effort(seed=seed, scale=scale, jobs=_jobs(jobs), show=show)
        for name in () if redraw else only or due:
            for game in due.get(name, ()):
                runs = experiments.measure(name, games[game], effort)
                with writer.saving(saver) as write:
                    parts = figures.read_figures(file)  # another run may have saved its share
                    part = parts.get(name, figures.Part())
                    parts[name] = part.updated(game, planned[name][game], runs)
                    figures.write_figures(home / figures.FILE, parts, write)
        with writer.saving(saver) as write:
            page.write_page(home, figures.read_figures(file), write, chosen, has_plots)
    beside = "figures and plots" if has_plots else "figures"
    print(f"Wrote {docs / page.PAGE}, with its {beside} in {file.parent}.")
    if not has_plots:
        tell(
            "The page has no plots, because matplotlib is not installed. To add them, run"
            f" `{install_command('plot')}` and then `rulebook findings --redraw`."
        )


def _length(length: int | None, deals: int | None, games: int | None, usual: int) -> int:
    if games is None:
        return usual if length is None else length
    for option, value in ("--deals", deals), ("--length", length):
        if value is not None:
            raise Refusal(f"--games plays each game to its own end, so it cannot go with {option}")
    return 1


def _jobs(jobs: int | None) -> int:
    from rules.study.batches import cores

    return cores() if jobs is None else jobs


def _sitting(
    game: str,
    players: int | None,
    bots: str,
    length: int,
    readings: list[str] | None,
    agreements: list[str] | None,
    edition: Path | None,
) -> "Sitting":
    from rules.study.sittings import sitting

    return sitting(
        game,
        players,
        bots=[name.strip() for name in bots.split(",")],
        length=length,
        readings=readings_from(readings),
        agreements=agreements_from(agreements),
        edition=edition_for(game, edition),
    )


@contextmanager
def _working(
    saver: Saver, as_json: bool = False, as_csv: bool = False, plot: Path | None = None
) -> Iterator[Callable[[str, int, int], None]]:
    """Check what is to be written, then show progress on standard error.

    A terminal gets a bar. Anything else gets a line every few seconds.
    """
    from time import monotonic

    from rich.progress import Progress

    from rules.study.extras import MissingExtra
    from rules.study.plots import PLOT, check_plot

    if as_json and as_csv:
        raise Refusal("choose --json or --csv, not both")
    screen, last_line = console(stderr=True), monotonic()
    bar = Progress(console=screen, transient=True, redirect_stdout=False)
    task = bar.add_task("", total=None)

    def show(what: str, done: int, total: int) -> None:
        nonlocal last_line
        if screen.is_terminal:
            bar.start()
            bar.update(task, description=what, completed=done, total=total)
        elif monotonic() - last_line >= SECONDS_BETWEEN_LINES:
            print(f"{what}: {done / total:.0%}", file=sys.stderr)
            last_line = monotonic()

    try:
        if plot:
            check_plot(plot)
            saver.check(plot, PLOT)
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
