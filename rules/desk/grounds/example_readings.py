"""The readings and options that the book's examples name."""

from collections.abc import Callable, Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from rules.desk.errors import Refused
from rules.desk.grounds.records import Record, Records

_Use = tuple[str, str | None]
"""A reading's name or id, and any option of it."""


def require_offered(records: Records, example: Record) -> None:
    def checked(name: str, option: str | None) -> _Use:
        if not (reading := _reading(records, example, name)):
            raise Refused(f"There is no reading called {name}.")
        options = [str(part.get("name")) for part in reading.parts]
        if option not in (None, *options):
            raise Refused(f"The options of {name} are {', '.join(options)}, and not {option}.")
        return name, option

    _with_uses(example, checked)


def following(
    records: Records, old: Record, names: Mapping[str, str], new: str
) -> Iterator[Record]:
    """The examples that change when a reading is called `new`, and its options by these `names`.

    An option with no name is being removed, and so is a reading.
    """

    def renamed(example: Record, name: str, option: str | None) -> _Use:
        if _reading(records, example, name) is not old:
            return name, option
        if not new or names.get(str(option)) == "":
            what = f"The option {option}" if new else old.id
            raise Refused(f"{what} must stay, since it is used by {example.title}.")
        return f"{old.section}.{new}" if "." in name else new, names.get(str(option), option)

    for example in records.of("example"):
        if (changed := _with_uses(example, partial(renamed, example))) != example:
            yield changed


def _reading(records: Records, example: Record, name: str) -> Record | None:
    """By its id, or by its name; that of the example's own section comes first."""
    readings = records.of("reading")
    known = {x.id.partition(".")[2]: x for x in readings} | {x.id: x for x in readings}
    return known.get(f"{example.section}.{name}") or known.get(name)


def _with_uses(example: Record, new: Callable[[str, str | None], _Use]) -> Record:
    values, parts = deepcopy((example.values, example.parts))
    for case in (values, *parts):
        for value in _table(case, "given").values():
            if isinstance(value, dict) and "reading" in value:
                value["reading"], option = new(str(value["reading"]), value.get("is"))
                value.update({"is": option} if option else {})
    if fixed := _table(_table(values, "start"), "readings"):
        values["start"]["readings"] = dict(new(name, str(x)) for name, x in fixed.items())
    if isinstance(values.get("bears_on"), list):
        values["bears_on"] = [new(str(name), None)[0] for name in values["bears_on"]]
    return replace(example, values=values, parts=parts)


def _table(values: Mapping[str, Any], key: str) -> dict[str, Any]:
    return table if isinstance(table := values.get(key), dict) else {}
