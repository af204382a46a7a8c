"""Add a scanned text to an edition, as a source with drafted clauses. Nothing is overwritten."""

import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from pathlib import Path

from ocr_fix.formats import InputError, read
from ocr_fix.formats.document import Progress, listed
from ocr_fix.languages import AUTO, DEFAULT, language_of
from ocr_fix.languages.telling import choose
from ocr_fix.review.decisions import Decision, Step
from rules.edition.changes import Change, Changing, stamps_of
from rules.edition.collation.correcting import corrected_transcript
from rules.edition.collation.declaring import Declaration, Sigla
from rules.edition.collation.noticing import KnownTexts
from rules.edition.corrections import corrected, glossary_words, proofread
from rules.edition.drafting.corrected import Corrected
from rules.edition.drafting.draft import Draft, draft
from rules.edition.drafting.intake import Intake
from rules.edition.drafting.merging import merge
from rules.edition.drafting.naming import Ids, slug
from rules.edition.drafting.pages import Pages
from rules.edition.drafting.placing import place_furniture
from rules.edition.drafting.signs import Reader
from rules.edition.drafting.writing import clauses_toml
from rules.edition.facsimile.adding import put_images
from rules.edition.facsimile.album import Album
from rules.edition.facsimile.iiif import Pattern
from rules.edition.facsimile.store import FOLDER, has_facsimile
from rules.edition.faults import EditionError, Place, shown
from rules.edition.load import edition_to_add_to
from rules.edition.model import Edition, Source
from rules.edition.printings import TEXT_FILE
from rules.edition.replacing import swap_in
from rules.edition.rewriting import TomlFile
from rules.edition.sources import NAME
from rules.edition.toml import pairs
from rules.edition.toml_reader import FORMAT, MAX_FILE_BYTES

REDRAFT = "redraft.toml"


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


class Importer:
    """Imports files into one edition, which it reads again only if another writer changes it.

    The slow work is done without the lock, and is then fitted to the edition as it stands.
    `words` are taken as right, and `decisions` overrule the corrector, as in `ocr-fix`.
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
    ) -> None:
        self._changing = changing
        self._words = [*glossary_words(edition), *words]
        self._decisions, self._language = decisions, language
        self._readers: dict[str, Reader] = {}
        self._take(edition)

    def _take(self, edition: Edition) -> None:
        self._edition, self._stamps = edition, edition.stamps
        self._works = set(edition.works)
        self._names = {source.sha256: source.id for source in edition.sources.values()}
        self._names |= {printing.sha256: printing.id for printing in edition.printings.values()}
        self._sigla = Sigla(edition)
        self._ids = {
            source.id: {named.id for named in source.clauses} | {gap.id for gap in source.gaps}
            for source in edition.sources.values()
        }
        self._ids[""] = {key for key, ground in edition.grounds.items() if ground.basis != "text"}

    @contextmanager
    def _change(self) -> Iterator[Change]:
        with self._changing() as change:
            if stamps_of(self._edition.root) != self._stamps:
                self._take(edition_to_add_to(self._edition.root))
            self._stamps = {}  # if it fails, what was noted of the change is not to be trusted
            yield change
            change.commit()
            self._stamps = stamps_of(self._edition.root)

    def _reader(self, code: str) -> Reader:
        if code not in self._readers:
            terms = [*glossary_words(self._edition), *self._edition.watch]
            self._readers[code] = Reader(terms, language_of(code))
        return self._readers[code]

    def _language_for(self, name: str, text: str) -> str:
        """A new source is in the language that it shows, if there is a pack for both."""
        if self._language:
            return choose(text).code if self._language == AUTO else self._language
        if source := self._edition.sources.get(name):
            return source.language
        usual = language_of(self._edition.language)
        shown = choose(text, usual) if usual.has_pack else usual
        return shown.code if shown.has_pack and shown is not usual else self._edition.language

    @cached_property
    def _known(self) -> KnownTexts:
        known = KnownTexts()
        for name, source in self._edition.sources.items():
            if name not in self._sigla.of_source:
                known.add(name, " ".join(clause.text for clause in source.clauses))
        return known

    def add(
        self,
        path: Path,
        *,
        name: str | None = None,
        work: str | None = None,
        encoding: str | None = None,
        iiif: Pattern | None = None,
        printing: Declaration | None = None,
        progress: Progress | None = None,
    ) -> Imported:
        """Import a file or a folder of pages. Raises `InputError` or `EditionError`."""
        for given in filter(None, (name, work)):
            if not re.fullmatch(NAME, given) or given == "sections":
                raise EditionError(
                    f"{given!r} cannot be a name: use small letters, digits and hyphens, "
                    "and not the word 'sections'"
                )
        language = self._edition.sources.get(name or _name_for(path), self._edition).language
        language = self._language or (AUTO if language == DEFAULT else language)
        with _taken_in(path, encoding, language, iiif, progress) as intake:
            name = name or self._names.get(intake.checksum) or _name_for(path)
            intake.language = self._language_for(name, intake.document.text)
            _refuse_another_text(intake, self._edition.corpus / name)
            if printing or (name in self._sigla.of_source and name not in self._edition.sources):
                return self._add_printing(intake, name, work or name, printing, progress)
            return self._add(intake, name, work or name, progress)

    def replace(
        self,
        path: Path,
        *,
        name: str | None = None,
        encoding: str | None = None,
        iiif: Pattern | None = None,
        progress: Progress | None = None,
    ) -> Replaced:
        """Put another scan under a source's clauses. The edition must then be read again."""
        old = self._source_to_replace(name or _name_for(path))
        with _taken_in(path, encoding, old.language, iiif, progress) as intake:
            if intake.checksum == old.sha256:
                raise EditionError(
                    f"{path}: {old.id} has this very text; for its images alone, "
                    "use `rulebook add-images`"
                )
            pages, step, made = self._draft_under(old, intake, progress)
            with self._change() as change:
                drafted_for, old = old, self._source_to_replace(old.id)
                if (old.raw, old.furniture) != (drafted_for.raw, drafted_for.furniture):
                    pages, step, made = self._draft_under(old, intake, progress)
                text = Corrected(intake.raw, step.edits, pages.furniture)
                merged = merge(old, made, text, pages, Ids(self._ids_taken()))
                if len(merged.unplaced) == len(old.clauses):
                    raise InputError(
                        f"{path}: no clause of {old.id} was found in it, so nothing changed"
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
            warnings=_warnings(intake, step, made, old.folder),
        )

    def _source_to_replace(self, name: str) -> Source:
        sources = self._edition.sources
        if name not in sources:
            raise EditionError(
                f"there is no source {name!r} to replace; give --name one of: {listed([*sources])}"
            )
        faults = [f for f in self._edition.faults if f.place.path.parent == sources[name].folder]
        if faults:
            raise EditionError(
                "\n".join([*map(str, faults), f"mend these before replacing {name}"])
            )
        return sources[name]

    def _ids_taken(self, but: str | None = None) -> set[str]:
        return {key for source, ids in self._ids.items() if source != but for key in ids}

    def _draft_under(
        self, old: Source, intake: Intake, progress: Progress | None
    ) -> tuple[Pages, Step, Draft]:
        pages = _pages_of(intake)
        pages.furniture = place_furniture(old, intake.raw, pages.furniture)
        return pages, *self._draft(intake, pages, old.id, Ids(()), progress)

    def _draft(
        self, intake: Intake, pages: Pages, name: str, ids: Ids, progress: Progress | None
    ) -> tuple[Step, Draft]:
        result = corrected(
            intake.raw,
            intake.language,
            self._edition.watch,
            progress,
            furniture=pages.furniture,
            words=self._words,
            known=proofread(self._edition, intake.language),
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
            reader=self._reader(intake.language),
            ids=ids,
            doubts=step.doubts,
        )
        if not made.clauses:
            raise InputError(f"{intake.path}: it has no text but headers and page numbers")
        return step, made

    def _add(self, intake: Intake, name: str, work: str, progress: Progress | None) -> Imported:
        path, raw, folder = intake.path, intake.raw, self._edition.corpus / name

        def drafted() -> tuple[Step, Draft]:
            taken = Ids(self._ids_taken(but=name))
            return self._draft(intake, _pages_of(intake), name, taken, progress)

        step, made = drafted()
        images = [] if has_facsimile(folder) else intake.images()
        with self._change() as change:
            if _ids_in(made) & self._ids_taken(but=name):
                step, made = drafted()
            clauses = clauses_toml(made)
            if len(clauses.encode()) > MAX_FILE_BYTES:
                raise InputError(f"{path}: too long for one source; split it up")
            self._keep(change, intake, name, work)
            written = _write_draft(change, folder, clauses)
            images = [] if has_facsimile(folder) else images
            backup = put_images(change, folder, raw, images) if images else None
        moved = (
            [f"the folder {FOLDER}/ of {name} as it was is in {shown(backup)}"] if backup else []
        )
        self._ids.setdefault(name, set()).update(_ids_in(made))
        text = " ".join(clause.text for clause in made.clauses)
        resembles = tuple(other for other in self._known.like(text) if other != name)
        self._known.add(name, text)
        return Imported(
            source=name,
            clauses=len(made.clauses),
            corrections=sum(edit.kind in ("word", "join") for edit in step.edits),
            sections=tuple(dict.fromkeys(c.id.partition(".")[0] for c in made.clauses)),
            written=written,
            warnings=(*_warnings(intake, step, made, folder), *moved),
            pages=len(images),
            resembles=() if name in self._sigla.of_source else resembles,
        )

    def _add_printing(
        self,
        intake: Intake,
        name: str,
        work: str,
        asked: Declaration | None,
        progress: Progress | None,
    ) -> Imported:
        """A draft that no editor has read is set aside. Clauses that one has are kept."""
        if asked:
            self._sigla.checked(name, asked)  # to refuse it before the slow work
        text = corrected_transcript(
            intake.raw, intake.document, progress, self._words, intake.language
        ).text
        warnings = [f"{intake.path}: {warning}" for warning in intake.warnings]
        with self._change() as change:
            declared = asked and self._sigla.checked(name, asked)
            if not declared and name not in self._sigla.of_source:
                raise EditionError(f"{name} was changed meanwhile; import {intake.path} again")
            folder, source = self._edition.corpus / name, self._edition.sources.get(name)
            kept = source.clauses if source and not all(c.draft for c in source.clauses) else ()
            self._keep(change, intake, name, work)
            written = None if kept or (folder / TEXT_FILE).exists() else folder / TEXT_FILE
            if written:
                change.write(written, text.strip() + "\n")
            if declared:
                self._sigla.declare(change, folder, declared)
            if source and not kept:
                aside = next(path for path in _draft_paths(folder) if not path.exists())
                change.move(folder / "clauses.toml", aside)
                warnings.append(f"the drafted clauses of {name} are set aside in {shown(aside)}")
        return Imported(
            source=name,
            clauses=len(kept),
            corrections=0,
            sections=(),
            written=written,
            warnings=tuple(warnings),
            siglum=self._sigla.of_source[name],
        )

    def _keep(self, change: Change, intake: Intake, name: str, work: str) -> None:
        """Write the raw text and its description, and enter its work."""
        folder = self._edition.corpus / name
        _refuse_another_text(intake, folder)
        if not (folder / "source.toml").exists():
            self._add_work(change, work, intake.path)
        _write_if_missing(change, folder / "raw.txt", intake.raw)
        description = pairs(
            format=FORMAT,
            title=intake.path.resolve().stem.strip() or name,
            work=work,
            sha256=intake.checksum,
            credit=intake.credit(),
        )
        _write_if_missing(change, folder / "source.toml", description)
        self._names[intake.checksum] = name
        self._note_language(change, folder / "source.toml", intake.language)

    def _note_language(self, change: Change, path: Path, language: str) -> None:
        """A source names its language only if that is not the edition's."""
        file = TomlFile.parse((change.read(path) or b"").decode())
        if (file.top.values.get("language") or self._edition.language) != language:
            change.write(path, file.replaced(file.top, file.top.changed(language=language)).text)

    def _add_work(self, change: Change, work: str, path: Path) -> None:
        if work in self._works:
            return
        file = self._edition.corpus / "works.toml"
        before = change.read(file) or pairs(format=FORMAT).encode()
        entry = pairs(
            id=work,
            title=f"[The book scanned in {path.resolve().name}]",
            note="Its title, author and date have not been entered.",
        )
        change.write(file, before + f"\n[[work]]\n{entry}".encode())
        self._works.add(work)


@contextmanager
def _taken_in(
    path: Path, encoding: str | None, language: str, iiif: Pattern | None, progress: Progress | None
) -> Iterator[Intake]:
    with closing(Album(iiif)) as album:
        book = read(
            path, encoding=encoding, language=language, progress=progress, on_scan=album.add
        )
        yield Intake(path, book, album, language)


def _refuse_another_text(intake: Intake, folder: Path) -> None:
    path, raw, name = intake.path, intake.raw, folder.name
    if (folder / "raw.txt").exists() and (folder / "raw.txt").read_bytes() != raw.encode():
        raise EditionError(
            f"{path}: the source {name!r} already holds another text, which was left as it "
            "is; import this one under another name, with --name, or put it under the same "
            "clauses, with --replace"
        )


def _pages_of(intake: Intake) -> Pages:
    book, language = intake.document, language_of(intake.language)
    return Pages(intake.raw, intake.header, language, book.furniture, book.page_numbers)


def _warnings(intake: Intake, step: Step, made: Draft, folder: Path) -> tuple[str, ...]:
    return (
        *(f"{intake.path}: {warning}" for warning in (*intake.warnings, *step.warnings)),
        *(f"{Place(folder / 'raw.txt', line)}: {text}" for line, text in made.warnings),
    )


def _name_for(path: Path) -> str:
    name = slug(path.resolve().name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem)
    return "source" if name in ("", "sections") else name


def _ids_in(made: Draft) -> set[str]:
    return {clause.id for clause in made.clauses} | {gap.id for gap in made.gaps}


def _write_if_missing(change: Change, path: Path, text: str) -> None:
    if not path.exists():
        change.write(path, text)


def _write_draft(change: Change, folder: Path, text: str) -> Path | None:
    """Into the first file that is free, unless one already holds this very draft."""
    data = text.encode()
    path = next(p for p in _draft_paths(folder) if not p.exists() or p.read_bytes() == data)
    if path.exists():
        return None
    change.write(path, text)
    return path


def _draft_paths(folder: Path) -> Iterator[Path]:
    yield from (folder / "clauses.toml", folder / REDRAFT)
    yield from (folder / REDRAFT.replace(".", f"-{number}.") for number in count(2))
