"""Read a file, and hand it to the right kind of import."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from ocr_fix.formats import read
from ocr_fix.formats.document import Progress
from ocr_fix.languages import AUTO, DEFAULT, language_of
from ocr_fix.languages.detection import choose
from ocr_fix.review.decisions import Decision
from ocr_fix.sights import ReaderName
from rules.apparatus.corrections import glossary_words
from rules.editing.images.album import Album
from rules.editing.images.iiif import Addresses
from rules.editing.images.kept_readings import forget_readings, kept_readings
from rules.editing.importing.destination import Destination, refuse_another_text
from rules.editing.importing.drafter import Drafter
from rules.editing.importing.hints import Directions
from rules.editing.importing.intake import Intake
from rules.editing.importing.names import check_name, name_for
from rules.editing.importing.new_printing import add_printing
from rules.editing.importing.new_source import Imported, add_source, outlined
from rules.editing.importing.replacement import Replaced, replace_scan, source_to_replace
from rules.editing.importing.sigla import Declaration
from rules.editing.writer import Changing
from rules.edition.model import Edition


class Importer:
    """The slow work is done without the lock, and is then fitted to the edition as it stands.

    `language` is a code or ``auto``. Without it, a file's text may overrule the edition's.
    """

    def __init__(
        self,
        edition: Edition,
        changing: Changing,
        *,
        words: Sequence[str] = (),
        decisions: Sequence[Decision] = (),
        language: str = "",
        directions: Directions | None = None,
        reader: ReaderName | None = None,
    ) -> None:
        self._reader = reader
        self._into, self._language = Destination(edition, changing), language
        self._drafter = Drafter(
            [*glossary_words(edition), *words], decisions, directions or Directions()
        )

    def _language_for(self, name: str, text: str) -> str:
        """A new source is in the language that it shows, if there is a pack for both."""
        if self._language:
            return choose(text).code if self._language == AUTO else self._language
        if source := self._into.edition.sources.get(name):
            return source.language
        usual = language_of(self._into.edition.language)
        shown = choose(text, usual) if usual.has_pack else usual
        return shown.code if shown.has_pack and shown is not usual else self._into.edition.language

    def add(
        self,
        path: Path,
        *,
        name: str | None = None,
        name_if_new: str | None = None,
        work: str | None = None,
        encoding: str | None = None,
        iiif: Addresses | None = None,
        printing: Declaration | None = None,
        outline_only: bool = False,
        progress: Progress | None = None,
        reading: Progress | None = None,
    ) -> Imported:
        """Import a file or a folder of pages. Raises `InputError` or `EditionError`.

        Without a `name`, a text that the edition has keeps its own, and another takes
        `name_if_new`, or else its file's. `progress` follows the reading of the pages, unless
        `reading` is given for that, and then their correction.
        """
        for given in filter(None, (name, name_if_new, work)):
            check_name(given)
        name_if_new = name_if_new or name_for(path)
        language = self._into.edition.sources.get(name or name_if_new, self._into.edition).language
        language = self._language or (AUTO if language == DEFAULT else language)
        with self._taken_in(
            path, encoding, language, iiif, reading or progress, is_trial=outline_only
        ) as intake:
            name = name or self._into.names.get(intake.checksum) or name_if_new
            intake.language = self._language_for(name, intake.document.text)
            if outline_only:
                return outlined(name, self._drafter.outline(self._into.edition, intake, name))
            refuse_another_text(intake, self._into.edition.corpus / name)
            if printing or (
                name in self._into.sigla.of_source and name not in self._into.edition.sources
            ):
                return add_printing(
                    self._into, self._drafter, intake, name, work or name, printing, progress
                )
            return add_source(self._into, self._drafter, intake, name, work or name, progress)

    def replace(
        self,
        path: Path,
        *,
        name: str | None = None,
        encoding: str | None = None,
        iiif: Addresses | None = None,
        progress: Progress | None = None,
    ) -> Replaced:
        """Put another scan under a source's clauses. The edition must then be read again."""
        old = source_to_replace(self._into.edition, name or name_for(path))
        with self._taken_in(path, encoding, old.language, iiif, progress) as intake:
            return replace_scan(self._into, self._drafter, old, intake, progress)

    @contextmanager
    def _taken_in(
        self,
        path: Path,
        encoding: str | None,
        language: str,
        iiif: Addresses | None,
        progress: Progress | None,
        *,
        is_trial: bool = False,
    ) -> Iterator[Intake]:
        with closing(Album(iiif)) as album:
            book = read(
                path,
                encoding=encoding,
                language=language,
                reader=self._reader,
                progress=progress,
                on_scan=album.add,
                kept=kept_readings(path),
            )
            yield Intake(path, book, album, language)
        if not is_trial:
            forget_readings(path)
