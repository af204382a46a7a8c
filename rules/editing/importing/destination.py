"""The edition that an import adds to: what it has already, and the files that every text gets."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import count
from pathlib import Path

from rules.editing import placeholders
from rules.editing.importing.intake import Intake
from rules.editing.importing.sigla import Sigla
from rules.editing.importing.similar_texts import KnownTexts
from rules.editing.toml_file import TomlFile
from rules.editing.toml_writer import pairs
from rules.editing.transaction import Transaction
from rules.editing.writer import Changing
from rules.edition.dates import read_date
from rules.edition.faults import EditionError
from rules.edition.file_stamps import stamps_of
from rules.edition.load import edition_to_add_to
from rules.edition.model import Edition
from rules.edition.toml_reader import FORMAT

REDRAFT = "redraft.toml"


class Destination:
    """It reads the edition again only if another writer changes it."""

    def __init__(self, edition: Edition, changing: Changing) -> None:
        self._changing = changing
        self._take(edition)

    def _take(self, edition: Edition) -> None:
        self.edition, self._stamps = edition, edition.stamps
        self._works = set(edition.works)
        self.names = {source.sha256: source.id for source in edition.sources.values()}
        self.names |= {printing.sha256: printing.id for printing in edition.printings.values()}
        self.sigla = Sigla(edition)
        self.ids = {
            source.id: {named.id for named in source.clauses} | {gap.id for gap in source.gaps}
            for source in edition.sources.values()
        }
        self.ids[""] = {key for key, ground in edition.grounds.items() if ground.basis != "text"}

    @contextmanager
    def changing(self) -> Iterator[Transaction]:
        with self._changing() as change:
            if stamps_of(self.edition.root) != self._stamps:
                self._take(edition_to_add_to(self.edition.root))
            self._stamps = {}  # if it fails, what was noted of the change is not to be trusted
            yield change
            change.commit()
            self._stamps = stamps_of(self.edition.root)

    @cached_property
    def known(self) -> KnownTexts:
        known = KnownTexts()
        for name, source in self.edition.sources.items():
            if name not in self.sigla.of_source:
                known.add(name, " ".join(clause.text for clause in source.clauses))
        return known

    def ids_taken(self, but: str | None = None) -> set[str]:
        return {key for source, ids in self.ids.items() if source != but for key in ids}

    def keep(self, change: Transaction, intake: Intake, name: str, work: str) -> None:
        """Write the raw text and its description, and enter its work."""
        folder = self.edition.corpus / name
        refuse_another_text(intake, folder)
        if not (folder / "source.toml").exists():
            self._add_work(change, work, intake)
        _write_if_missing(change, folder / "raw.txt", intake.raw)
        description = pairs(
            format=FORMAT,
            title=intake.path.resolve().stem.strip() or name,
            work=work,
            sha256=intake.checksum,
            credit=intake.credit(),
        )
        _write_if_missing(change, folder / "source.toml", description)
        self.names[intake.checksum] = name
        self._note_language(change, folder / "source.toml", intake.language)

    def _note_language(self, change: Transaction, path: Path, language: str) -> None:
        """A source names its language only if that is not the edition's."""
        file = TomlFile.parse((change.read(path) or b"").decode())
        if (file.top.values.get("language") or self.edition.language) != language:
            change.write(path, file.replaced(file.top, file.top.changed(language=language)).text)

    def _add_work(self, change: Transaction, work: str, intake: Intake) -> None:
        if work in self._works:
            return
        file = self.edition.corpus / "works.toml"
        before = change.read(file) or pairs(format=FORMAT).encode()
        about, name = intake.shape.about, intake.path.resolve().name
        year = about.date if read_date(about.date) else ""
        entry = pairs(
            id=work,
            title=about.title or placeholders.title_for(name),
            short=re.split(r"[:;]|,? or,? ", about.title)[0] if len(about.title) > 60 else "",
            authors=about.authors,
            publisher=about.publisher,
            city=about.city,
            year=int(year) if year.isdecimal() else year,
            note=f"As {name} describes it." if about.title else placeholders.NOTE,
        )
        change.write(file, before + f"\n[[work]]\n{entry}".encode())
        self._works.add(work)


def refuse_another_text(intake: Intake, folder: Path) -> None:
    path, raw, name = intake.path, intake.raw, folder.name
    if (folder / "raw.txt").exists() and (folder / "raw.txt").read_bytes() != raw.encode():
        raise EditionError(
            f"{path}: the source {name!r} already holds another text, which was left as it "
            "is; import this one under another name, with --name, or put it under the same "
            "clauses, with --replace"
        )


def _write_if_missing(change: Transaction, path: Path, text: str) -> None:
    if not path.exists():
        change.write(path, text)


def draft_paths(folder: Path) -> Iterator[Path]:
    yield from (folder / "clauses.toml", folder / REDRAFT)
    yield from (folder / REDRAFT.replace(".", f"-{number}.") for number in count(2))
