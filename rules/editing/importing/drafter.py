"""Correct a text that comes in, and draft its clauses."""

from collections.abc import Sequence
from pathlib import Path

from ocr_fix.formats import InputError
from ocr_fix.formats.document import Progress
from ocr_fix.languages import language_of
from ocr_fix.review.decisions import Decision, Step
from rules.apparatus.corrections import corrected, glossary_words, proofread
from rules.editing.drafting.clause_kinds import Reader
from rules.editing.drafting.draft import Draft, draft
from rules.editing.drafting.ids import Ids
from rules.editing.drafting.pages import Pages
from rules.editing.importing.intake import Intake
from rules.edition.faults import Place
from rules.edition.model import Edition


class Drafter:
    """`words` are taken as right, and `decisions` overrule the corrector, as in `ocr-fix`."""

    def __init__(self, words: Sequence[str], decisions: Sequence[Decision]) -> None:
        self.words, self._decisions = words, decisions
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
        result = corrected(
            intake.raw,
            intake.language,
            edition.watch,
            progress,
            furniture=pages.furniture,
            words=self.words,
            known=proofread(edition, intake.language),
        )
        step = intake.overruled(result, self._decisions)
        for edit, _, decision in step.proposals:
            if decision and (edit.kind, decision.verdict) == ("furniture", "reject"):
                pages.furniture = [
                    x for x in pages.furniture if x.end <= edit.start or edit.end <= x.start
                ]
        made = draft(
            intake.raw,
            step.edits,
            pages=pages,
            name=name,
            reader=self._reader(edition, intake.language),
            ids=ids,
            doubts=step.doubts,
        )
        if not made.clauses:
            raise InputError(f"{intake.path}: it has no text but headers and page numbers")
        return step, made


def pages_of(intake: Intake) -> Pages:
    book, language = intake.document, language_of(intake.language)
    return Pages(intake.raw, intake.header, language, book.furniture, book.page_numbers)


def warnings_of(intake: Intake, step: Step, made: Draft, folder: Path) -> tuple[str, ...]:
    return (
        *(f"{intake.path}: {warning}" for warning in (*intake.warnings, *step.warnings)),
        *(f"{Place(folder / 'raw.txt', line)}: {text}" for line, text in made.warnings),
    )
