"""Give a record and its options their names, as typed or else from their words."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from rules.desk.errors import Refused
from rules.desk.grounds.records import SUPPLEMENTS, Record, Records
from rules.editing.drafting.ids import slug
from rules.edition.sources import NAME

_SMALL_WORDS = """a an and any are as at be been but by can do does each for from has have he her
his how if in is it its may much must of on or s shall she should so than that the their them then
there they this to was were what when where whether which who whom will with would"""
_MOST_WORDS = 3


def proposed(words: str) -> str:
    """
    >>> proposed("The stake is three counters, as at Hoc."), proposed("He may.")
    ('stake-three-counters', 'he-may')
    """
    every = [word for word in map(slug, re.findall(r"\w+", words[:500])) if word]
    telling = [word for word in every if word not in _SMALL_WORDS.split()]
    return "-".join((telling or every)[:_MOST_WORDS])


def named(records: Records, old: Record, new: Record) -> Record:
    """Refuses a name that is ill formed or taken."""
    values, section = new.values, new.section
    if new.kind in SUPPLEMENTS:
        own = (old.id, *old.values.get("formerly", ()))
        name = _name(
            new.id.removeprefix(f"{section}."),
            values.get("fact") or values.get("reason") or "",
            lambda name: (
                f"{section}.{name}" not in own and records.desk.has_id(f"{section}.{name}")
            ),
        )
        return replace(new, values=_first("id", f"{section}.{name}", values))
    if new.kind != "reading":
        return new
    others = [x.id for x in records.of("reading") if x is not old]
    name = _name(
        values.get("name"), values.get("question", ""), lambda name: f"{section}.{name}" in others
    )
    options = list(new.parts)
    for number, option in enumerate(options):
        taken = [x.get("name") for x in options if x is not option]
        chosen = _name(option.get("name"), option.get("meaning", ""), taken.__contains__)
        options[number] = _first("name", chosen, option)
    return replace(new, values=_first("name", name, values), parts=tuple(options))


def _first(key: str, name: str, values: dict[str, object]) -> dict[str, object]:
    return {key: name} | values | {key: name}


def _name(typed: object, words: object, is_taken: Callable[[str], bool]) -> str:
    if not typed:
        stem = proposed(str(words)) or "unnamed"
        return next(x for n in count(1) if not is_taken(x := f"{stem}-{n}" if n > 1 else stem))
    if not re.fullmatch(NAME, str(typed)):
        raise Refused(f"The name « {typed} » must be in small letters, digits and hyphens.")
    if is_taken(str(typed)):
        raise Refused(f"The name « {typed} » is already used.")
    return str(typed)
