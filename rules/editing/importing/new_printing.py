"""Add a text as another printing of a source."""

from ocr_fix.formats.document import Progress
from rules.editing.importing.corrected_printing import corrected_transcript
from rules.editing.importing.destination import Destination, draft_paths
from rules.editing.importing.drafter import Drafter
from rules.editing.importing.intake import Intake
from rules.editing.importing.new_source import Imported
from rules.editing.importing.sigla import Declaration
from rules.edition.faults import EditionError, shown
from rules.edition.printings import TEXT_FILE


def add_printing(
    into: Destination,
    drafter: Drafter,
    intake: Intake,
    name: str,
    work: str,
    asked: Declaration | None,
    progress: Progress | None,
) -> Imported:
    """A draft that no editor has read is set aside. Clauses that one has are kept."""
    if asked:
        into.sigla.checked(name, asked)  # to refuse it before the slow work
    text = corrected_transcript(
        intake.raw, intake.document, progress, drafter.words, intake.language
    ).text
    warnings = [f"{intake.path}: {warning}" for warning in intake.warnings]
    with into.changing() as change:
        declared = asked and into.sigla.checked(name, asked)
        if not declared and name not in into.sigla.of_source:
            raise EditionError(f"{name} was changed meanwhile; import {intake.path} again")
        folder, source = into.edition.corpus / name, into.edition.sources.get(name)
        kept = source.clauses if source and not all(c.draft for c in source.clauses) else ()
        into.keep(change, intake, name, work)
        written = None if kept or (folder / TEXT_FILE).exists() else folder / TEXT_FILE
        if written:
            change.write(written, text.strip() + "\n")
        if declared:
            into.sigla.declare(change, folder, declared)
        if source and not kept:
            aside = next(path for path in draft_paths(folder) if not path.exists())
            change.move(folder / "clauses.toml", aside)
            warnings.append(f"the drafted clauses of {name} are set aside in {shown(aside)}")
    return Imported(
        source=name,
        clauses=len(kept),
        corrections=0,
        sections=(),
        written=written,
        warnings=tuple(warnings),
        siglum=into.sigla.of_source[name],
    )
