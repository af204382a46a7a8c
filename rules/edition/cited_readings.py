"""A reading, with its options and the evidence of the book's examples, for `cite` and exports."""

from typing import Any

from rules.edition.description import labelled_lines
from rules.edition.model import Edition, Reading
from rules.edition.verdicts import evidence_on


def readings_called(name: str, edition: Edition) -> list[Reading]:
    """By id, or by name alone."""
    return [reading for reading in edition.readings if name in (reading.id, reading.name)]


def reading_as_dict(edition: Edition, reading: Reading) -> dict[str, Any]:
    fields = "name", "meaning", "argument", "ground", "brings"
    evidence = [{"clause": clause, "shows": said} for clause, said in evidence_on(edition, reading)]
    return {
        **{name: getattr(reading, name) for name in ("id", "section", "question", "near")},
        "default": reading.default.name,
        "options": [{name: getattr(one, name) for name in fields} for one in reading.options],
        **({"evidence": evidence} if evidence else {}),
    }


def described(edition: Edition, reading: Reading) -> str:
    rows = [("Question", reading.question), ("On", reading.near)]
    for option in reading.options:
        label = "Adopted" if option is reading.default else "Option"
        rows.append((label, f"{option.name}: {option.meaning} {option.argument} [{option.ground}]"))
    rows += [("Example", f"{clause}: {said}") for clause, said in evidence_on(edition, reading)]
    rows.append(("Edition", f"{edition.title}, version {edition.version}"))
    head = f"{reading.id} [reading: a choice that the text leaves open; the words are ours]"
    return "\n".join([head, *labelled_lines(rows)])
