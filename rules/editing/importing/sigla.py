"""Declare an imported text another printing of a base text."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from string import ascii_uppercase

from rules.editing.toml_writer import pairs
from rules.editing.transaction import Transaction
from rules.edition.faults import EditionError, shown, suggestion
from rules.edition.model import Edition
from rules.edition.printings import SIGLUM, SIGLUM_FORM


@dataclass(frozen=True)
class Declaration:
    """`siglum` may be left empty, for the next free letter."""

    bases: Sequence[str]
    siglum: str = ""


class Sigla:
    """The sigla of an edition, with those declared since it was read."""

    def __init__(self, edition: Edition) -> None:
        self._edition = edition
        self.of_source = {printing.id: siglum for siglum, printing in edition.printings.items()}

    def checked(self, name: str, asked: Declaration) -> Declaration:
        """The declaration with its siglum, if the source `name` can take it."""
        bases = [source for source in self._edition.sources if source not in self.of_source]
        for base in asked.bases:
            if base == name:
                raise EditionError(f"{name} cannot be another printing of itself")
            if base in self.of_source:
                raise EditionError(f"{base} is itself another printing; name its base text")
            if base not in bases:
                raise EditionError(f"there is no source {base!r}{suggestion(base, bases)}")
        for printing in self._edition.printings.values():
            if name in printing.bases:
                raise EditionError(f"{name} is the base text of the printing {printing.siglum}")
            is_same = set(asked.bases) == set(printing.bases)
            if printing.id == name and not (is_same and asked.siglum in ("", printing.siglum)):
                file = shown(printing.place.path)
                raise EditionError(f"{name} is already the printing {printing.siglum}; edit {file}")
        taken = {siglum: source for source, siglum in self.of_source.items() if source != name}
        free = (s for s in chain(ascii_uppercase[1:], map(str, count(1))) if s not in taken)
        siglum = asked.siglum or self.of_source.get(name) or next(free)
        if not SIGLUM.fullmatch(siglum):
            raise EditionError(f"{siglum!r} will not do: {SIGLUM_FORM}")
        if siglum in taken:
            raise EditionError(f"the siglum {siglum} is already that of {taken[siglum]}")
        return Declaration(list(dict.fromkeys(asked.bases)), siglum)

    def declare(self, change: Transaction, folder: Path, declared: Declaration) -> None:
        """source.toml has no tables, so the keys can go at its end."""
        if folder.name not in self.of_source:
            keys = pairs(printing_of=list(declared.bases), siglum=declared.siglum)
            file = folder / "source.toml"
            change.write(file, (change.read(file) or b"").rstrip() + f"\n{keys}".encode())
            self.of_source[folder.name] = declared.siglum
