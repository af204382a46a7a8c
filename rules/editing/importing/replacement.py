"""Put another scan under a source's clauses."""

from dataclasses import dataclass, replace
from pathlib import Path

from ocr_fix.corrector.reading_order import interrupting
from ocr_fix.formats import InputError
from ocr_fix.formats.document import Progress, listed
from ocr_fix.review.decisions import Step
from rules.editing.drafting.corrected_text import Corrected
from rules.editing.drafting.draft import Draft
from rules.editing.drafting.ids import Ids
from rules.editing.drafting.merge import merge
from rules.editing.drafting.pages import Pages
from rules.editing.drafting.relocation import place_furniture
from rules.editing.importing.destination import Destination
from rules.editing.importing.drafter import Drafter, warnings_of
from rules.editing.importing.folder_swap import swap_in
from rules.editing.importing.intake import Intake
from rules.edition.faults import EditionError
from rules.edition.model import Edition, Source


@dataclass(frozen=True, kw_only=True)
class Replaced:
    """What became of a source's clauses, by id, under another scan.

    `differing` were placed, but the new scan reads otherwise. `added` are drafts of what only the
    new scan has. `unplaced` are now in the source `unplaced_in`. `backup` is the folder as it was.
    """

    source: str
    placed: int
    differing: tuple[str, ...]
    added: tuple[str, ...]
    unplaced: tuple[str, ...]
    unplaced_in: str
    backup: Path
    pages: int
    warnings: tuple[str, ...]


def replace_scan(
    into: Destination, drafter: Drafter, old: Source, intake: Intake, progress: Progress | None
) -> Replaced:
    if intake.checksum == old.sha256:
        raise EditionError(
            f"{intake.path}: {old.id} has this very text; for its images alone, "
            "use `rulebook add-images`"
        )
    pages, step, made = _draft_under(into, drafter, old, intake, progress)
    with into.changing() as change:
        drafted_for, old = old, source_to_replace(into.edition, old.id)
        if (old.raw, old.furniture) != (drafted_for.raw, drafted_for.furniture):
            pages, step, made = _draft_under(into, drafter, old, intake, progress)
        text = Corrected(intake.raw, step.edits, pages.furniture)
        merged = merge(old, made, text, pages, Ids(into.ids_taken()))
        if len(merged.unplaced) == len(old.clauses):
            raise InputError(
                f"{intake.path}: no clause of {old.id} was found in it, so nothing changed"
            )
        backup, unplaced_in, images = swap_in(change, old, intake, merged)
    return Replaced(
        source=old.id,
        placed=len(old.clauses) - len(merged.unplaced),
        differing=tuple(merged.differing),
        added=tuple(merged.added),
        unplaced=tuple(clause.id for clause in merged.unplaced),
        unplaced_in=unplaced_in,
        backup=backup,
        pages=images,
        warnings=warnings_of(intake, step, made, old.folder),
    )


def source_to_replace(edition: Edition, name: str) -> Source:
    sources = edition.sources
    if name not in sources:
        raise EditionError(
            f"there is no source {name!r} to replace; give --name one of: {listed([*sources])}"
        )
    faults = [f for f in edition.faults if f.place.path.parent == sources[name].folder]
    if faults:
        raise EditionError("\n".join([*map(str, faults), f"mend these before replacing {name}"]))
    return sources[name]


def _draft_under(
    into: Destination, drafter: Drafter, old: Source, intake: Intake, progress: Progress | None
) -> tuple[Pages, Step, Draft]:
    if not old.insets:  # its notes, if it has any, are cut as the running text is
        apart = set(interrupting(intake.shape.blocks))
        intake.shape = replace(
            intake.shape, blocks=[x for x in intake.shape.blocks if x not in apart]
        )
    pages = intake.pages()
    pages.furniture = place_furniture(old, intake.raw, pages.furniture)
    return pages, *drafter.draft(into.edition, intake, pages, old.id, Ids(()), progress)
