"""Tell which views can show a clause's words, so that retyping it rewrites only their pages.

A view that is not known here is taken to show every clause.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import fields

from rules.edition import Clause, Edition, Gap

_WORDING = ("text", "translation", "notes", "markdown", "draft", "settled")


def wording_of(clauses: Iterable[Clause]) -> str:
    """A digest of what an editor types into these clauses."""
    return _digest([clause.id, *(getattr(clause, x) for x in _WORDING)] for clause in clauses)


def layout_of(edition: Edition) -> str:
    """A digest of the rest of each clauses.toml: where the clauses lie, and what they are."""

    def values(record: Clause | Gap) -> list[object]:
        return [getattr(record, x.name) for x in fields(record) if x.name not in left_out]

    def parts() -> Iterator[object]:
        yield any(clause.translation for clause in edition.clauses)  # any page has a switch for it
        for source in edition.sources.values():
            yield from map(values, source.clauses)
            yield from map(values, source.gaps)
            yield source.furniture, source.emphasis, source.withheld
        if edition.printings:  # a clause's variants depend on how its neighbours line up
            yield wording_of((edition.whole or edition).clauses)

    left_out = (*_WORDING, "place")
    return _digest(parts())


def clauses_shown(
    edition: Edition, kind: str, name: str, targets: Iterable[tuple[str, str]]
) -> list[Clause] | None:
    """The clauses whose words a view can show, or None if it can show any."""
    if kind in ("texts", "summary"):
        return []
    held = set(targets)
    if kind == "source":
        return [x for x in edition.sources[name].clauses if ("scan", x.id) in held]
    if kind == "text":
        return [x for x in edition.sections[name].clauses if ("sentence", x.id) in held]
    if kind == "section":
        section = edition.sections[name]
        is_part = any(what == "part" for what, _ in held)
        shown = [x for x in section.clauses if not is_part or ("ground", x.id) in held]
        # A verdict on an example, there or at a reading, may quote whichever clause it turns on.
        has_verdict = any(clause.id in edition.examples_by_clause for clause in shown)
        if not (has_verdict or (section.readings and edition.examples)):
            return shown
    return None


def _digest(values: Iterable[object]) -> str:
    return hashlib.sha256(ascii(list(values)).encode()).hexdigest()[:16]
