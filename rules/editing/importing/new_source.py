"""Add a text as a source with drafted clauses. Nothing is overwritten."""

from dataclasses import dataclass, replace
from pathlib import Path

from ocr_fix.formats import InputError
from ocr_fix.formats.document import Progress
from ocr_fix.review.decisions import Step
from rules.editing.drafting.clause_writer import DraftClause
from rules.editing.drafting.clauses_toml import clauses_toml
from rules.editing.drafting.draft import Draft
from rules.editing.drafting.ids import Ids
from rules.editing.drafting.outline import Part
from rules.editing.images.add import put_images
from rules.editing.images.figures import Figures
from rules.editing.importing.destination import Destination, draft_paths
from rules.editing.importing.drafter import Drafter, warnings_of
from rules.editing.importing.intake import Intake
from rules.editing.transaction import Transaction
from rules.edition.facsimile.store import FOLDER, has_facsimile
from rules.edition.faults import shown
from rules.edition.plurals import counted
from rules.edition.toml_reader import MAX_FILE_BYTES


@dataclass(frozen=True, kw_only=True)
class Outlined:
    """A section of a draft."""

    id: str
    title: str
    is_game: bool
    clauses: int
    pages: str


@dataclass(frozen=True, kw_only=True)
class Imported:
    """What an import did. `written` is the file that holds the draft, if there was need of one."""

    source: str
    clauses: int
    corrections: int
    sections: tuple[str, ...]
    written: Path | None
    warnings: tuple[str, ...]
    pages: int = 0
    """How many page images it kept."""
    siglum: str = ""
    """If it is another printing. `written` is then its corrected text."""
    resembles: tuple[str, ...] = ()
    """The sources that it may be another printing of."""
    outline: tuple[Outlined, ...] = ()

    @property
    def summary(self) -> str:
        if self.siglum:
            text = f" Its corrected text is in {shown(self.written)}." if self.written else ""
            return f"{self.source} is the printing {self.siglum}.{text}"
        if self.written is None:
            return f"{self.source} is already imported, and there is no new draft of it."
        if self.written.name != "clauses.toml":
            return f"{self.source} keeps its clauses. A new draft is in {shown(self.written)}."
        return (
            f"Drafted {counted(self.clauses, 'clause')} "
            f"in {counted(len(self.sections), 'section')}, "
            f"with {counted(self.corrections, 'correction')}: {shown(self.written)}"
        )


def add_source(
    into: Destination,
    drafter: Drafter,
    intake: Intake,
    name: str,
    work: str,
    progress: Progress | None,
) -> Imported:
    path, raw, folder = intake.path, intake.raw, into.edition.corpus / name

    def drafted() -> tuple[Step, Draft]:
        taken = Ids(into.ids_taken(but=name))
        return drafter.draft(into.edition, intake, intake.pages(), name, taken, progress)

    step, made = drafted()
    images = intake.images
    with into.changing() as change:
        if _ids_in(made) & into.ids_taken(but=name):
            step, made = drafted()
        figures = Figures(path, intake.document.pictures, images)
        for clause in made.clauses:
            clause.figures = figures.names_for(clause)
        clauses = clauses_toml(made)
        if len(clauses.encode()) > MAX_FILE_BYTES:
            raise InputError(f"{path}: too long for one source; split it up")
        into.keep(change, intake, name, work)
        written = _write_draft(change, folder, clauses)
        for file, picture in figures.files.items():
            if not (folder / file).exists():
                change.write(folder / file, picture)
        images = [] if has_facsimile(folder) else images
        backup = put_images(change, folder, raw, images) if images else None
    moved = [f"the folder {FOLDER}/ of {name} as it was is in {shown(backup)}"] if backup else []
    into.ids.setdefault(name, set()).update(_ids_in(made))
    text = " ".join(clause.text for clause in made.clauses)
    resembles = tuple(other for other in into.known.like(text) if other != name)
    into.known.add(name, text)
    return replace(
        outlined(name, made),
        corrections=sum(edit.kind in ("word", "join") for edit in step.edits),
        written=written,
        warnings=(*warnings_of(intake, step, made, folder), *moved),
        pages=len(images),
        resembles=() if name in into.sigla.of_source else resembles,
    )


def outlined(name: str, made: Draft) -> Imported:
    """What is known of an import before anything is written."""
    sections: dict[str, list[DraftClause]] = {}
    for clause in made.clauses:
        sections.setdefault(clause.id.partition(".")[0], []).append(clause)
    outline = []
    for section, clauses in sections.items():
        part = next((clause.opens for clause in clauses if clause.opens), Part("", "", True))
        pages = "-".join(x.page for x in clauses if x.page and x.kind != "note").split("-")
        outline.append(
            Outlined(
                id=section,
                title=part.title,
                is_game=part.is_game,
                clauses=len(clauses),
                pages="-".join(dict.fromkeys([pages[0], pages[-1]])),
            )
        )
    return Imported(
        source=name,
        clauses=len(made.clauses),
        corrections=0,
        sections=tuple(sections),
        written=None,
        warnings=(),
        outline=tuple(outline),
    )


def _ids_in(made: Draft) -> set[str]:
    return {clause.id for clause in made.clauses} | {gap.id for gap in made.gaps}


def _write_draft(change: Transaction, folder: Path, text: str) -> Path | None:
    """Into the first file that is free, unless one already holds this very draft."""
    data = text.encode()
    path = next(p for p in draft_paths(folder) if not p.exists() or p.read_bytes() == data)
    if path.exists():
        return None
    change.write(path, text)
    return path
