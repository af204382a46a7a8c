"""Watch one game after another, and turn what goes wrong into faults."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from traceback import walk_stack
from types import FrameType
from typing import Any

from rules.edition import Edition, EditionError, Fault, Place
from rules.edition.load import edition_at
from rules.edition.rule_modules import place_of
from rules.table import memo
from rules.table.author_faults import cause_of, definition_of
from rules.table.catalog import games_of
from rules.table.game import GameKind
from rules.table.referee import invariants, leaks, replays
from rules.table.referee.invariants import Foul
from rules.table.referee.trials import MOST_MOVES, Trial, any_move, trials
from rules.table.table import Table

_SEEDS = range(3)
_CLOSELY_WATCHED = 60  # moves, in the first deals of a game; later ones have the quick checks
_ENGINE = Path(__file__).parents[1]


def game_faults(edition: Edition) -> list[Fault]:
    """The first fault of each kind in each game, with a seed that shows it."""
    try:
        kinds = games_of(edition)
    except EditionError as error:
        settings = Place(edition.corpus / "edition.toml")
        return [Fault(settings, "bad-game", str(error).removeprefix(f"{settings}: "))]
    memo.forget()
    found: dict[tuple[str, str], Fault] = {}
    for name, kind in kinds.items():
        for fault in _faults_of(kind):
            found.setdefault((name, fault.kind), fault)
            if fault.kind == "endless":
                break
    return sorted(found.values())


def _faults_of(kind: GameKind) -> Iterator[Fault]:
    edition, rules = edition_at(kind.root), kind.rules
    for name in (*(rules.sections or [rules.name]), *rules.advice):
        if name not in edition.sections and name not in edition.grounds:
            message = f"{kind.name}: the edition has no section or clause called {name!r}"
            yield Fault(definition_of(rules), "unknown-id", message)
            return
    try:
        planned = list(trials(kind, _SEEDS))
    except Exception as error:
        yield Fault(place_of(error, edition), "game-fails", f"{kind.name}: {cause_of(error)}")
        return
    for trial in planned:
        if fault := judge(trial):
            yield fault


def judge(trial: Trial) -> Fault | None:
    """Play one game at random, with every check."""
    moves: list[Any] = []
    try:
        _watch(trial, moves)
    except Foul as foul:
        kind, message = foul.kind, str(foul)
        place = definition_of(foul.culprit) if foul.culprit else _line_of(trial, moves, foul.entry)
    except Exception as error:
        kind, message = "game-fails", cause_of(error)
        place = place_of(error, edition_at(trial.kind.root))
        if place.path.suffix != ".py" or place.path.is_relative_to(_ENGINE):
            place = _line_of(trial, moves, None)
    else:
        return None
    last = ", ".join(map(str, moves[-3:]))
    after = (
        f"after move {len(moves)} ({'…, ' * (len(moves) > 3)}{last})" if moves else "at the start"
    )
    return Fault(place, kind, f"{trial}, {after}: {message}")


def _watch(trial: Trial, moves: list[Any]) -> None:
    game, random = trial.start(), Random(trial.seed)
    record, twins = invariants.Record(game), replays.Twins()
    while True:
        invariants.check_moment(game)
        record.check(game)
        if len(moves) <= _CLOSELY_WATCHED:
            invariants.check_views(game)
            leaks.check_events(game, record.fresh)
            if len(moves) < 3 or random.random() < 0.15:
                leaks.check_views(game, random)
                replays.check_moment(game, random)
                invariants.check_look(game)
            leaks.check_secrets(game, random)
        twins.check(game)
        if game.is_over:
            break
        if len(moves) == MOST_MOVES:
            raise Foul("endless", "the game has not ended: call t.finish, or agree on TOURS")
        moves.append(any_move(game, random))
        twins.play(game, moves[-1])
    record.check_unchanged(game)
    replays.check_saved(game)


def _entries(table: Table, kind: str) -> Sequence[Any]:
    """A table that is still being made has no record."""
    return getattr(getattr(table, "record", None), kind, ())


def _line_of(trial: Trial, moves: list[Any], entry: tuple[str, int] | None) -> Place:
    """Play again, to find the author's line that made an entry, or else the last one to run."""
    lines, watcher = [definition_of(trial.kind.rules)], sys.getprofile()

    def watch(frame: FrameType, what: str, _: object) -> None:
        if entry:
            table = frame.f_locals.get("self")
            is_made = isinstance(table, Table) and len(_entries(table, entry[0])) > entry[1]
            if len(lines) > 1 or not (what == "return" and is_made):
                return
        for caller, line in walk_stack(frame):
            path = Path(caller.f_code.co_filename)
            # The turn-taking is what holds the table: a rule function does not.
            holds_table = any(isinstance(value, Table) for value in caller.f_locals.values())
            if holds_table and not path.is_relative_to(_ENGINE):
                lines[1:] = [Place(path, line)]
                return

    with suppress(Exception):  # the fault itself, met again
        try:
            sys.setprofile(watch)
            game = trial.start()
            for number, move in enumerate(moves, 1):
                sys.setprofile(watch if entry or number == len(moves) else watcher)
                game.play(move)
        finally:
            sys.setprofile(watcher)
    return lines[-1]
