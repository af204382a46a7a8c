"""Follow a line of moves from a given position, and set its outcome beside the book's."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.edition import Edition
from rules.edition.book_examples import BookExample
from rules.edition.verdicts import Finding
from rules.study.book_examples.data import (
    BadExample,
    as_written,
    comparable,
    in_words,
    is_same,
    unmarked,
)
from rules.table import AmbiguousMove, ForbiddenMove, Game, IllegalMove, SetupError
from rules.table.catalog import game_named

_OUTCOMES = {
    "balances": "the seats stand at {}",
    "pools": "the pools hold {}",
    "winners": "the deal is won by {}",
    "to_move": "{} is to move",
    "allowed": "one may go on with {}",
    "forbidden": "one may not go on with {}",
    "facts": "the table shows {}",
    "cites": "the game has applied {}",
}


def positions(edition: Edition, example: BookExample, options: Mapping[str, str]) -> Iterator[Game]:
    """The game at its start and after each move. Raises `ForbiddenMove` where the book errs."""
    start = {"deals": 1, "seed": 0} | unmarked(dict(example.start))
    try:
        kind = game_named(example.game, edition.whole or edition)
        game = kind(**start | {"readings": {**start.get("readings", {}), **options}})
    except SetupError as error:
        raise BadExample(error.reason) from None
    yield game
    for number, step in enumerate(example.steps, 1):
        try:
            _play(game, unmarked(step.move))
        except ForbiddenMove:
            raise
        except IllegalMove as error:
            if options:
                raise ForbiddenMove(error.reason, game.table.turn.ground) from None
            raise BadExample(f"move {number}, {step.move!r}: {error.reason}") from None
        yield game


def readings_bearing_on(edition: Edition, example: BookExample) -> list[str]:
    """Another reading might only ask for other moves on the way, which is no evidence."""
    clause = edition.present_id(example.clause)
    near = [reading.name for reading in edition.readings if reading.near == clause]
    fixed = example.start.get("readings", {})
    return [name for name in (*example.bears_on, *near) if name not in fixed]


def findings(edition: Edition, example: BookExample, options: Mapping[str, str]) -> list[Finding]:
    (case,), made = example.cases, -1
    try:
        for game in positions(edition, example, options):  # noqa: B007  (the last is wanted)
            made += 1
    except ForbiddenMove as error:
        move = example.steps[made].move
        said = f"The book’s move {made + 1} is {move}; its rules forbid it. {error.reason}"
        return [Finding(case, move, "no such move", agrees=False, contrast=said)]
    for kind, printed in unmarked(dict(case.prints)).items():
        if contrast := _contrast(game, kind, printed):
            said = "The book {}; its rules {}.".format(*contrast)
            return [Finding(case, *contrast, agrees=False, contrast=said)]
    outcome = in_words(dict(case.prints)) if case.prints else "these moves"
    return [Finding(case, outcome, outcome, agrees=True)]


def outcome_in_words(example: BookExample, names: Sequence[str] = ()) -> str:
    """What the book says comes of the moves. Seats with no `names` are counted from 0."""

    def who(party: Any) -> str:
        if type(party) is not int:
            return f"the {party}"
        return dict(enumerate(names)).get(party, f"seat {party}")

    said = []
    for kind, printed in example.cases[0].prints.items():
        if kind == "pays":
            said += [f"{who(payer)} pays {amount} to {who(to)}" for payer, to, amount in printed]
        elif kind in ("winners", "to_move"):
            seats = printed if kind == "winners" else [printed]
            said.append(_OUTCOMES[kind].format(" and ".join(map(who, seats)) or "nobody"))
        else:
            said.append(_OUTCOMES[kind].format(as_written(printed)))
    return f"{'After these moves' if example.steps else 'Here'}, {'; '.join(said)}."


def _play(game: Game, move: str) -> None:
    """A book may leave out what only one move could mean, such as the squares of a long leap."""
    try:
        game.play(move)
    except AmbiguousMove as vague:
        if len(vague.candidates) > 1:
            raise
        game.play(vague.candidates[0])


def _is_allowed(game: Game, move: str) -> bool:
    try:
        _play(game.copy(), move)
    except ForbiddenMove:
        return False
    except IllegalMove as error:
        raise BadExample(f"the outcome's move {move!r}: {error.reason}") from None
    return True


def _contrast(game: Game, kind: str, printed: Any) -> tuple[str, str] | None:
    """What the book says and what its rules do, if they differ."""
    if kind in ("allowed", "forbidden"):
        wrong = [move for move in printed if _is_allowed(game, str(move)) != (kind == "allowed")]
        verbs = ("allows", "forbid") if kind == "allowed" else ("forbids", "allow")
        return (f"{verbs[0]} {wrong[0]}", f"{verbs[1]} it") if wrong else None
    if kind == "pays":
        made = [[*transfer] for event in game.events for transfer in event.transfers]
        wrong = [payment for payment in printed if payment not in made]
        return (f"has the payment {in_words(wrong[0])}", "make no such payment") if wrong else None
    if kind == "cites":
        wrong = [name for name in printed if all(e.ground != name for e in game.events)]
        return (f"applies {wrong[0]} here", "do not") if wrong else None
    given: Any = {
        "balances": game.balances,
        "winners": [*game.accounts[-1].winners] if game.accounts else [],
        "to_move": game.current_player,
        "pools": game.pools,
        "facts": game.view(0).facts,
    }[kind]
    if kind in ("pools", "facts"):
        if unknown := printed.keys() - given.keys():
            raise BadExample(f"this game's {kind} are {', '.join(given)}, and not {min(unknown)!r}")
        given = {name: given[name] for name in printed}
    what = "the seat to move" if kind == "to_move" else f"the {kind}"
    if is_same(printed, given):
        return None
    return f"prints {in_words(printed)} for {what}", f"give {in_words(comparable(given))}"
