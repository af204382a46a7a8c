"""What an event or a refusal cites: a rule function's ground, under the readings in force."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules.edition import Choice, Citation, Edition, Ground, Reading, cite, rule_of
from rules.edition.faults import suggestion
from rules.edition.links import rule_replaced_by
from rules.edition.load import edition_at


@dataclass(frozen=True, eq=False)
class Citing:
    """One of a rule function's grounds, and the readings on which its use depends."""

    id: str
    readings: tuple[str, ...] | None = None
    others: tuple[str, ...] = ()
    """The function's other grounds."""


By = Callable[..., Any] | Citing
"""A rule function, which cites its first ground; or what `citing` gives."""


def citing(
    function: Callable[..., Any], ground: str = "", *, reading: str | tuple[str, ...] | None = None
) -> Citing:
    """Cite another of a rule function's grounds than its first, or say that a reading applies.

    `ground` is an id, with or without its section. One that the function does not rest on is
    refused here, so that a constant made with this is checked when its module is imported.
    Without `reading`, a ground that is in force only under some option names that reading.

    >>> from rules.table import default_rules
    >>> citing(default_rules.shares, "leftovers").id
    'table.leftovers'
    """
    readings = (reading,) if isinstance(reading, str) else reading
    if (rule := rule_of(function) or rule_replaced_by(function)) is None:
        raise TypeError(f"{function!r} cannot be cited: give a function marked with @rule")
    for found in rule.grounds:
        if not ground or ground in (found, found.partition(".")[2]):
            return Citing(found, readings, tuple(one for one in rule.grounds if one != found))
    rests_on = ", ".join(rule.grounds)
    raise ValueError(f"{rule.name} does not rest on {ground!r}, but on {rests_on}")


class Cited(str):
    """A ground's id, which also knows its edition and the readings that it was cited under."""

    root: Path
    named: tuple[str, ...] | None = None
    in_force: tuple[Choice, ...] = ()
    others: tuple[str, ...] = ()

    @classmethod
    def at(cls, root: Path, ground: str) -> "Cited":
        cited = cls(ground)
        cited.root = root
        return cited

    @property
    def citation(self) -> Citation:
        plain = cite(str(self), edition=edition_at(self.root))
        named = self.named
        if named is None:
            usual = set(map(str, plain.readings))
            named = tuple(choice.reading.name for choice in self.in_force if str(choice) in usual)
        under = tuple(choice for choice in self.in_force if choice.reading.name in named)
        beside = tuple(self._not_the_books(plain.edition)) if plain.basis == "text" else ()
        return Citation(plain.edition, plain.ground, under, beside)

    def _not_the_books(self, edition: Edition) -> Iterator[Ground]:
        """The function's witnesses and conjectures, less any that the readings leave out."""
        in_force = set(map(str, self.in_force))
        for name in self.others:
            ground = edition.grounds.get(edition.present_id(name))
            if ground and ground.basis != "text":
                needs = set(map(str, edition.choices_for(ground)))
                if not needs or needs & in_force:
                    yield ground


class Citations(dict[By, Cited]):
    """What each rule function cites, in one edition and under one choice of readings."""

    def __init__(self, root: Path, offered: tuple[Reading, ...], chosen: Mapping[str, str]) -> None:
        self._root = root
        self._in_force = tuple(
            Choice(r, option)
            for r in offered
            for option in r.options
            if option.name == chosen[r.name]
        )

    def __missing__(self, by: By) -> Cited:
        ground = by if isinstance(by, Citing) else citing(by)
        known = [choice.reading.name for choice in self._in_force]
        for name in ground.readings or ():
            if name not in known:
                raise ValueError(f"this game has no reading {name!r}{suggestion(name, known)}")
        cited = self[by] = Cited.at(self._root, ground.id)
        cited.named, cited.in_force, cited.others = ground.readings, self._in_force, ground.others
        return cited

    def __reduce__(self) -> tuple[Any, ...]:
        offered = tuple(choice.reading for choice in self._in_force)
        chosen = {choice.reading.name: choice.option.name for choice in self._in_force}
        return Citations, (self._root, offered, chosen)


def citation_of(ground: str) -> Citation:
    """A plain id is looked up in the bundled edition."""
    return ground.citation if isinstance(ground, Cited) else cite(ground)


def labelled(citation: Citation) -> str:
    """Its id, and any readings that it rests on."""
    return "; ".join([citation.id, *(f"reading {choice}" for choice in citation.readings)])
