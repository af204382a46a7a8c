"""Correct a text that comes in, and draft its clauses."""

from collections.abc import Sequence
from pathlib import Path

from ocr_fix.corrector.reading_order import interrupting
from ocr_fix.formats import InputError
from ocr_fix.formats.document import Progress
from ocr_fix.languages import language_of
from ocr_fix.result import Result
from ocr_fix.review.decisions import Decision, Step
from rules.apparatus.corrections import corrected, glossary_words, proofread
from rules.editing.drafting.clause_kinds import Reader
from rules.editing.drafting.draft import Draft, draft
from rules.editing.drafting.ids import Ids
from rules.editing.drafting.outline import Hints
from rules.editing.drafting.pages import Pages
from rules.editing.importing.hints import Directions
from rules.editing.importing.intake import Intake
from rules.edition.facsimile.page import sights_of
from rules.edition.faults import Place
from rules.edition.model import Edition

_LAID_OUT = ("table", "contents", "figure")


class Drafter:
    """`words` are taken as right, and `decisions` overrule the corrector, as in `ocr-fix`."""

    def __init__(
        self, words: Sequence[str], decisions: Sequence[Decision], directions: Directions
    ) -> None:
        self.words, self._decisions, self._directions = words, decisions, directions
        self._readers: dict[str, Reader] = {}

    def _reader(self, edition: Edition, code: str) -> Reader:
        if code not in self._readers:
            terms = [*glossary_words(edition), *edition.watch]
            self._readers[code] = Reader(terms, language_of(code))
        return self._readers[code]

    def draft(
        self,
        edition: Edition,
        intake: Intake,
        pages: Pages,
        name: str,
        ids: Ids,
        progress: Progress | None,
    ) -> tuple[Step, Draft]:
        hints = self._directions.hints(pages)
        result = corrected(
            intake.raw,
            intake.language,
            edition.watch,
            progress,
            furniture=pages.furniture,
            tables=[x for x in intake.shape.blocks if x.kind in _LAID_OUT and x.start < x.end],
            insets=interrupting(intake.shape.blocks),
            sights=sights_of(intake.images),
            words=self.words,
            known=proofread(edition, intake.language),
        )
        step = intake.overruled(result, self._decisions)
        for edit, _, decision in step.proposals:
            if decision and (edit.kind, decision.verdict) == ("furniture", "reject"):
                pages.furniture = [
                    x for x in pages.furniture if x.end <= edit.start or edit.end <= x.start
                ]
        return step, self._drafted(edition, intake, pages, name, ids, hints, step)

    def outline(self, edition: Edition, intake: Intake, name: str) -> Draft:
        """A draft of the text as it stands, which is far quicker to make."""
        pages, step = intake.pages(), intake.overruled(Result(intake.raw, ()), ())
        hints = self._directions.hints(pages)
        return self._drafted(edition, intake, pages, name, Ids(()), hints, step)

    def _drafted(
        self,
        edition: Edition,
        intake: Intake,
        pages: Pages,
        name: str,
        ids: Ids,
        hints: Hints,
        step: Step,
    ) -> Draft:
        made = draft(
            intake.raw,
            step.edits,
            shape=intake.shape,
            pages=pages,
            name=name,
            reader=self._reader(edition, intake.language),
            ids=ids,
            doubts=step.doubts,
            hints=hints,
        )
        if not made.clauses:
            raise InputError(f"{intake.path}: it has no text but headers and page numbers")
        if hints.headings and not any(x.opens and x.opens.is_game for x in made.clauses):
            raise InputError(
                f"{intake.path}: no heading has the pattern {hints.headings.pattern!r}"
            )
        return made


def warnings_of(intake: Intake, step: Step, made: Draft, folder: Path) -> tuple[str, ...]:
    return (
        *(f"{intake.path}: {warning}" for warning in (*intake.warnings, *step.warnings)),
        *(f"{Place(folder / 'raw.txt', line)}: {text}" for line, text in made.warnings),
    )
