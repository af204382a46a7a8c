"""Read which sources are other printings of a base text, and check what rests on them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.edition.faults import Fault, Place, suggestion
from rules.edition.model import Clause, Edition, Printing, Section
from rules.edition.spans import squeeze
from rules.edition.toml_reader import Table, decode, read_bytes

TEXT_FILE = "text.txt"
SIGLUM = re.compile(r"[^\W_]{1,12}")
SIGLUM_FORM = "a siglum is up to 12 letters or digits, such as B or 1806"


def read_printing(
    description: Table, raw: str, clauses: Sequence[Clause], faults: list[Fault]
) -> list[Printing]:
    """The printing that a source.toml declares, if it declares one."""
    if not description.has("printing_of"):
        description.one_or_more("printing_of")  # so that a misspelt key is given this name
        if description.text("siglum", ""):
            message = "a siglum is for another printing: name its base text in 'printing_of'"
            description.fault("bad-value", message, "siglum")
        return []
    bases, siglum = description.one_or_more("printing_of"), description.text("siglum")
    if not bases:
        description.fault("bad-value", "'printing_of' must name a source", "printing_of")
    if siglum and not SIGLUM.fullmatch(siglum):
        description.fault("bad-value", SIGLUM_FORM, "siglum")
    folder = description.place.path.parent
    text = "\n".join(clause.text for clause in clauses) or raw
    if not clauses and (path := folder / TEXT_FILE).exists():
        data = read_bytes(path, faults)
        text = (None if data is None else decode(data, path, faults)) or ""
        if data is not None and not data.strip():
            faults.append(Fault(Place(path), "unreadable", "the file is empty"))
    printing = Printing(
        id=folder.name,
        siglum=siglum,
        bases=tuple(dict.fromkeys(bases)),
        title=description.text("title"),
        work=description.text("work"),
        credit=description.text("credit", ""),
        sha256=description.text("sha256"),
        folder=folder,
        raw=raw,
        text=text,
        is_proofread=description.flag("proofread")
        or (bool(clauses) and not any(clause.draft for clause in clauses)),
        place=description.place_of("printing_of"),
    )
    return [printing] if siglum else []


def by_siglum(printings: Sequence[Printing], faults: list[Fault]) -> dict[str, Printing]:
    found: dict[str, Printing] = {}
    for printing in printings:
        if (first := found.setdefault(printing.siglum, printing)) is not printing:
            message = f"the siglum {printing.siglum!r} is already used at {first.place}"
            faults.append(Fault(printing.place, "duplicate-id", message))
    return found


def with_works_of_printings(section: Section, printings: Sequence[Printing]) -> Section:
    """A witness that names a printing cites that printing's book."""
    works = {printing.siglum: (printing.work,) for printing in printings}
    supplements = (
        replace(ground, works=tuple(dict.fromkeys(works[ground.printing] + ground.works)))
        if ground.printing in works
        else ground
        for ground in section.supplements
    )
    return replace(section, supplements=tuple(supplements))


def printing_faults(edition: Edition) -> Iterator[Fault]:
    others = {printing.id: printing for printing in edition.printings.values()}
    bases = [name for name in edition.sources if name not in others]
    for printing in others.values():
        if printing.id not in edition.sources and printing.work not in edition.works:
            message = f"there is no work in works.toml called {printing.work!r}"
            yield Fault(printing.place, "unknown-id", message)
        for name in printing.bases:
            if name in others:
                message = f"{name} is itself another printing; name a base text"
                yield Fault(printing.place, "bad-value", message)
            elif name not in bases:
                message = f"there is no source {name!r}{suggestion(name, bases)}"
                yield Fault(printing.place, "unknown-id", message)
    yield from _witness_faults(edition)
    for reading in edition.readings:
        for option in reading.options:
            ground = edition.grounds.get(option.ground)
            if isinstance(ground, Clause) and ground.source in others and ground.id != reading.near:
                message = (
                    f"{ground.id} is in another printing, and would pass for the base text's word: "
                    f"rest the option on a [[witness]] with a `printing`"
                )
                yield Fault(reading.place, "bad-value", message)


def _witness_faults(edition: Edition) -> Iterator[Fault]:
    for ground in edition.grounds.values():
        if not ground.printing:
            continue
        if not (printing := edition.printings.get(ground.printing)):
            known = ", ".join(edition.printings) or "none"
            message = f"no printing has the siglum {ground.printing!r} (the edition has {known})"
            yield Fault(ground.place, "unknown-id", message)
        elif squeeze(ground.reads) not in squeeze(printing.text):
            message = f"the text of {printing.siglum} ({printing.id}) has no {ground.reads!r}"
            yield Fault(ground.place, "not-found", message)
