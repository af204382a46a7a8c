"""Each key of a record, as the browser's form shows it and as its file stores it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules.desk.asked import Asked
from rules.desk.clauses import typed
from rules.desk.errors import Refused
from rules.desk.grounds import notation
from rules.edition.book_examples import OUTCOMES

Values = dict[str, Any]

_LISTS = {"hands", "balances", "rolls", *(key for key in OUTCOMES if OUTCOMES[key] is list)}
_OF_WORDS = ("hands", "stock", "readings", "allowed", "forbidden", "cites")


class _Field(NamedTuple):
    shown: Callable[[Any], Any]
    stored: Callable[[Asked, str], Any]
    """None stands for a key that is left out."""


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def _texts(values: list[Any]) -> list[str]:
    if not all(isinstance(value, str) for value in values):
        raise Refused("The request needs a list of texts.")
    return list(dict.fromkeys(map(typed, values)))


def _value(text: str) -> Any:
    value = notation.read(text) if text else None
    names_an_option = isinstance(value, dict) and "reading" in value  # which may be called "no"
    return notation.read(text, as_words=True) if names_an_option else value


def _of_a_game(key: str, text: str) -> Any:
    """One key of a position or of an outcome. Where a list is due, one item will do."""
    value = notation.read(text, as_words=key in _OF_WORDS)
    is_one_payment = key == "pays" and value and not isinstance(_listed(value)[0], list)
    return [value] if is_one_payment else _listed(value) if key in _LISTS else value


def _pairs(read: Callable[[str, str], Any]) -> _Field:
    def shown(table: Any) -> list[Values]:
        pairs = table.items() if isinstance(table, dict) else ()
        return [{"name": name, "value": notation.written(value)} for name, value in pairs]

    def stored(form: Asked, key: str) -> Values | None:
        pairs = ((typed(x["name"]), typed(x["value"])) for x in map(Asked, form.get(key, list)))
        return {name: read(name, text) for name, text in pairs if text} or None

    return _Field(shown, stored)


def _moves_shown(moves: Any) -> str:
    return "\n".join(" | ".join(map(str, _listed(move))) for move in _listed(moves))


def _moves_stored(form: Asked, key: str) -> list[Any] | None:
    lines = [line.partition("|") for line in typed(form[key]).splitlines() if line.strip()]
    steps = [(move.strip(), comment.strip()) for move, _, comment in lines]
    return [[move, comment] if comment else move for move, comment in steps] or None


_TEXT = _Field(lambda value: str(value or ""), lambda form, key: typed(form[key]) or None)
_IDS = _Field(
    lambda value: list(map(str, _listed(value))),
    lambda form, key: _texts(form.get(key, list)) or None,
)
_VALUE = _Field(
    lambda value: "" if value is None else notation.written(value),
    lambda form, key: _value(typed(form[key])),
)
# An option that lists nothing brings its own ground, and one with an empty list brings none.
_BRINGS = _Field(
    lambda value: {"listed": value is not None, "ids": _IDS.shown(value)},
    lambda form, key: (
        _texts(asked.get("ids", list))
        if (asked := Asked(form.get(key, dict))).flag("listed")
        else None
    ),
)
_CASE = {
    "given": _pairs(lambda _, text: _value(text)),
    **dict.fromkeys(("prints", "when", "at_least"), _VALUE),
    "odds": _TEXT,
}


def _text(keys: str) -> dict[str, _Field]:
    return dict.fromkeys(keys.split(), _TEXT)


# In the order in which they are written.
_FIELDS: dict[str, dict[str, _Field]] = {
    "witness": {**_text("id near"), "works": _IDS, **_text("printing reads fact")},
    "conjecture": _text("id near reason"),
    "reading": _text("name near question"),
    "reading.option": {**_text("name meaning argument ground"), "brings": _BRINGS},
    "example": {
        **_text("clause words function game"),
        **_CASE,
        "start": _pairs(_of_a_game),
        "moves": _Field(_moves_shown, _moves_stored),
        "outcome": _pairs(_of_a_game),
        "bears_on": _IDS,
        **_text("slip note"),
    },
    "example.row": {**_text("words"), **_CASE, **_text("slip")},
}


def shown(table: str, values: Mapping[str, Any]) -> Values:
    return {key: field.shown(values.get(key)) for key, field in _FIELDS[table].items()}


def stored(table: str, form: object, old: Mapping[str, Any]) -> Values:
    """What the form does not have, or has left as it was shown, stays exactly as it is."""
    was, values = shown(table, old), dict(old)
    for key, field in _FIELDS[table].items():
        if isinstance(form, dict) and form.get(key, was[key]) != was[key]:
            values[key] = field.stored(Asked(form), key)
    return {key: value for key, value in values.items() if value is not None}
