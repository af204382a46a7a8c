"""Add a text as a source with drafted clauses. Nothing is overwritten."""

from dataclasses import dataclass
from pathlib import Path

from ocr_fix.formats import InputError
from ocr_fix.formats.document import Progress
from ocr_fix.review.decisions import Step
from rules.editing.drafting.clauses_toml import clauses_toml
from rules.editing.drafting.draft import Draft
from rules.editing.drafting.ids import Ids
from rules.editing.images.add import put_images
from rules.editing.importing.destination import Destination, draft_paths
from rules.editing.importing.drafter import Drafter, pages_of, warnings_of
from rules.editing.importing.intake import Intake
from rules.editing.transaction import Transaction
from rules.edition.facsimile.store import FOLDER, has_facsimile
from rules.edition.faults import shown
from rules.edition.toml_reader import MAX_FILE_BYTES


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
        return drafter.draft(into.edition, intake, pages_of(intake), name, taken, progress)

    step, made = drafted()
    images = [] if has_facsimile(folder) else intake.images()
    with into.changing() as change:
        if _ids_in(made) & into.ids_taken(but=name):
            step, made = drafted()
        clauses = clauses_toml(made)
        if len(clauses.encode()) > MAX_FILE_BYTES:
            raise InputError(f"{path}: too long for one source; split it up")
        into.keep(change, intake, name, work)
        written = _write_draft(change, folder, clauses)
        images = [] if has_facsimile(folder) else images
        backup = put_images(change, folder, raw, images) if images else None
    moved = [f"the folder {FOLDER}/ of {name} as it was is in {shown(backup)}"] if backup else []
    into.ids.setdefault(name, set()).update(_ids_in(made))
    text = " ".join(clause.text for clause in made.clauses)
    resembles = tuple(other for other in into.known.like(text) if other != name)
    into.known.add(name, text)
    return Imported(
        source=name,
        clauses=len(made.clauses),
        corrections=sum(edit.kind in ("word", "join") for edit in step.edits),
        sections=tuple(dict.fromkeys(c.id.partition(".")[0] for c in made.clauses)),
        written=written,
        warnings=(*warnings_of(intake, step, made, folder), *moved),
        pages=len(images),
        resembles=() if name in into.sigla.of_source else resembles,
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
