"""Read what the book's own examples assert: each ``[[example]]`` of a section's file.

They are data, and never code. `rules.study.book_examples` runs them.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rules.edition.faults import Place, suggestion
from rules.edition.toml_reader import Table

_START = "players dealer hands stock places rolls balances pools readings agreements deals"
OUTCOMES = {
    **dict.fromkeys(("balances", "winners", "allowed", "forbidden", "pays", "cites"), list),
    **{"pools": dict, "facts": dict, "to_move": int},
}
_SHAPES = {dict: "a table", int: "a seat", list: "a list"}


@dataclass(frozen=True, kw_only=True, eq=False)
class Case:
    """One thing that the book asserts. `words` are its own, and `slip` is the editor's note."""

    words: str
    given: Mapping[str, Any] = field(default_factory=dict)
    prints: Any
    """A function's value, or the outcome of a line of moves; None for odds."""
    odds: str = ""
    when: Any = True
    """The value that the odds are of, or else `at_least` is the least of them."""
    at_least: int | None = None
    slip: str
    place: Place


class Step(NamedTuple):
    """A move, and any words of the book on it."""

    move: str
    comment: str = ""


@dataclass(frozen=True, kw_only=True, eq=False)
class BookExample:
    """It has either a `function` to call for each case, or a `game` to play from `start`."""

    clause: str
    cases: tuple[Case, ...]
    function: str = ""
    game: str = ""
    start: Mapping[str, Any] = field(default_factory=dict)
    steps: tuple[Step, ...] = ()
    bears_on: tuple[str, ...] = ()
    note: str = ""
    place: Place

    @property
    def quotations(self) -> list[tuple[str, Place]]:
        """All that is given as the book's words."""
        comments = [(step.comment, self.place) for step in self.steps]
        return [one for one in [*((c.words, c.place) for c in self.cases), *comments] if one[0]]


def read_example(table: Table, section: str) -> BookExample:
    clause, note, place = table.text("clause"), table.text("note", ""), table.place
    if not table.has("function"):
        case = _read_outcome(table)
        start, game = _only(table, "start", _START), table.text("game", section)
        steps, bears_on = tuple(_read_steps(table)), table.texts("bears_on")
        if not isinstance(start.get("readings", {}), dict):
            table.fault("bad-value", 'write the readings as { name = "option" }', "start")
            del start["readings"]
        if not (steps or case.prints):
            table.fault("bad-value", "an example needs a 'function', or 'moves' or an 'outcome'")
        return BookExample(
            clause=clause,
            cases=(case,),
            game=game,
            start=start,
            steps=steps,
            bears_on=bears_on,
            note=note,
            place=place,
        )
    shared = _read_case(table, None, needs_value=not table.has("row"))
    rows = tuple(_read_case(row, shared, needs_value=True) for row in table.tables("row"))
    if rows and (shared.slip or shared.odds or shared.prints is not None):
        table.fault("bad-value", "in a table, each row has its own 'prints' or 'odds', and 'slip'")
    function = table.text("function")
    return BookExample(
        clause=clause, cases=rows or (shared,), function=function, note=note, place=place
    )


def _read_case(table: Table, shared: Case | None, *, needs_value: bool) -> Case:
    prints, odds, when = _data(table, "prints"), table.text("odds", ""), _data(table, "when")
    if needs_value and (prints is None) == (not odds):
        table.fault("bad-value", "give either the value that the book 'prints', or its 'odds'")
    at_least = table.number("at_least")
    return Case(
        words=table.text("words", ""),
        given={**(shared.given if shared else {}), **_only(table, "given")},
        prints=prints,
        odds=odds,
        when=(shared.when if shared else True) if when is None else when,
        at_least=shared.at_least if shared and at_least is None else at_least,
        slip=table.text("slip", ""),
        place=table.place,
    )


def _read_outcome(table: Table) -> Case:
    outcome = {}
    for kind, printed in _only(table, "outcome", " ".join(OUTCOMES)).items():
        if type(printed) is not OUTCOMES[kind]:
            table.fault("bad-value", f"{kind!r} must be {_SHAPES[OUTCOMES[kind]]}", "outcome")
        elif kind == "pays" and not _are_payments(printed):
            table.fault("bad-value", "each of 'pays' is [payer, payee, amount]", "outcome")
        else:
            outcome[kind] = printed
    return Case(
        words=table.text("words", ""),
        prints=outcome,
        slip=table.text("slip", ""),
        place=table.place,
    )


def _are_payments(printed: Any) -> bool:
    return all(isinstance(one, list) and len(one) == 3 for one in printed)


def _read_steps(table: Table) -> list[Step]:
    steps, moves = [], _data(table, "moves") or []
    for move in moves if isinstance(moves, list) else [None]:
        parts = [move] if isinstance(move, str) else move
        if not (
            isinstance(parts, list) and len(parts) in (1, 2) and all(type(p) is str for p in parts)
        ):
            wanted = """a list in which each is "move" or ["move", "the book's comment"]"""
            table.fault("bad-value", f"'moves' must be {wanted}", "moves")
            return []
        steps.append(Step(*parts))
    return steps


def _only(table: Table, key: str, allowed: str = "") -> dict[str, Any]:
    """An inline table, with no keys but those allowed, if any are named."""
    values = _data(table, key)
    if values is not None and not isinstance(values, dict):
        table.fault("bad-value", f"{key!r} must be a table, as in {key} = {{ name = 1 }}", key)
        return {}
    unknown = [name for name in values or () if allowed and name not in allowed.split()]
    for name in unknown:
        hint = suggestion(name, allowed.split()) or f"; it may have {', '.join(allowed.split())}"
        table.fault("bad-value", f"{key!r} has an unknown key {name!r}{hint}", key)
    return {name: value for name, value in (values or {}).items() if name not in unknown}


def _data(table: Table, key: str) -> Any:
    try:
        return json.loads(json.dumps(table.anything(key), allow_nan=False))
    except (TypeError, ValueError):
        table.fault("bad-value", f"{key!r} may hold only texts, numbers, true and false", key)
        return None
