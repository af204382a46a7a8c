"""Take one book through correction, modernizing and a reviewer's decisions."""

from collections.abc import Callable
from dataclasses import dataclass

from ocr_fix.formats import Document
from ocr_fix.languages import AUTO, DEFAULT
from ocr_fix.languages.detection import meant
from ocr_fix.modern import modernize
from ocr_fix.review.decisions import Decision, Step, decide
from ocr_fix.review.page_pictures import PagePicture
from ocr_fix.sights import ReaderName
from ocr_fix.specks import with_specks


@dataclass(frozen=True)
class Settings:
    """What a run does to each of its books."""

    corrects: bool = True
    modernizes: bool = False
    keep_layout: bool = False
    threshold: float | None = None
    words: tuple[str, ...] = ()
    watch: tuple[str, ...] = ()
    decisions: tuple[Decision, ...] = ()
    encoding: str | None = None
    language: str = AUTO
    reader: ReaderName | None = None
    keeps_pictures: bool = False


@dataclass(frozen=True)
class Book:
    """A document and the steps taken on it, each starting from the text that the last one left."""

    name: str
    document: Document
    steps: dict[str, Step]
    language: str = DEFAULT
    pictures: tuple[PagePicture, ...] = ()

    @property
    def text(self) -> str:
        return [self.document.text, *(step.text for step in self.steps.values())][-1]

    @property
    def warnings(self) -> list[str]:
        of_steps = (warning for step in self.steps.values() for warning in step.warnings)
        return [*self.document.warnings, *of_steps]


def fix(
    name: str, document: Document, settings: Settings, progress: Callable[[float], None]
) -> Book:
    steps = {}
    text, language = document.text, settings.language
    if settings.corrects:
        from ocr_fix.corrector import DEFAULT_THRESHOLD, correct  # loads NumPy
        from ocr_fix.shape import shape_of

        result = correct(
            text,
            language=language,
            words=settings.words,
            watch=settings.watch,
            threshold=DEFAULT_THRESHOLD if settings.threshold is None else settings.threshold,
            keep_layout=settings.keep_layout,
            furniture=document.furniture,
            blocks=shape_of(document, meant(language, text)).blocks,
            sights=document.sights,
            progress=progress,
        )
        decisions = [one for one in settings.decisions if one.kind != "spelling"]
        steps["correct"] = decide(name, text, with_specks(result), decisions, document.header)
        text = steps["correct"].text
    if settings.modernizes:
        decisions = [one for one in settings.decisions if one.kind == "spelling"]
        result = modernize(text, words=settings.words, language=language)
        steps["modernize"] = decide(name, text, result, decisions, document.header)
    return Book(name, document, steps, meant(language, document.text).code)
