"""The variants that may change a game: a number, a negation or a term, in a clause that runs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from rules.edition.collation.clause_variants import ClauseVariant, collations_of
from rules.edition.links import Rule
from rules.edition.model import Choice, Clause, Edition
from rules.edition.rule_modules import links_of
from rules.edition.spans import squeeze


@dataclass(frozen=True)
class Bearing:
    """`choices` are the options that rest on this variant, if the editor has written any."""

    clause: Clause
    variant: ClauseVariant
    functions: tuple[Rule, ...]
    choices: tuple[Choice, ...]

    @property
    def what(self) -> str:
        """Such as "a number and a term"."""
        return " and ".join(f"a {name}" for name in self.variant.touches)

    def as_dict(self) -> dict[str, Any]:
        return self.variant.as_dict() | {
            "clause": self.clause.id,
            "functions": [rule.path for rule in self.functions],
            "readings": [str(choice) for choice in self.choices],
        }

    def __str__(self) -> str:
        names = ", ".join(rule.name for rule in self.functions)
        taken_up = ", ".join(map(str, self.choices))
        return (
            f"{self.clause.id}: {self.variant} changes {self.what}, and may bear on {names}; "
            + (f"see the reading {taken_up}" if taken_up else "no reading rests on it")
        )


def bearings(edition: Edition, clause: Clause) -> Iterator[Bearing]:
    functions = tuple(links_of(edition).by_ground.get(clause.id, ()))
    for variant in collations_of(edition).variants(clause) if functions else ():
        if variant.touches:
            yield Bearing(clause, variant, functions, _choices(edition, variant))


def _choices(edition: Edition, variant: ClauseVariant) -> tuple[Choice, ...]:
    reading = squeeze(variant.reading)
    return tuple(
        choice
        for section in edition.sections.values()
        for ground in section.supplements
        if (ground.printing, ground.near) == (variant.siglum, variant.clause)
        and (reading in squeeze(ground.reads) or squeeze(ground.reads) in reading)
        for choice in edition.choices_for(ground)
    )
