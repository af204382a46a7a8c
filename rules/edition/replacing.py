"""Put another scan in a source's folder, under its clauses. The old folder is kept whole."""

import hashlib
import shutil
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from ocr_fix.files import write_atomically
from rules.edition.alignment import Alignment
from rules.edition.drafting.draft import Draft, DraftClause
from rules.edition.drafting.intake import Intake
from rules.edition.drafting.merging import Merged
from rules.edition.drafting.writing import clauses_toml
from rules.edition.facsimile import Page
from rules.edition.facsimile.fitting import fitted
from rules.edition.facsimile.store import FOLDER, write_facsimile
from rules.edition.facsimile.whole import AllPages
from rules.edition.faults import EditionError, Fault
from rules.edition.model import Clause, Source
from rules.edition.rewriting import Block, TomlFile
from rules.edition.sources import read_source
from rules.edition.spans import blanked
from rules.edition.toml import pairs
from rules.edition.toml_reader import FORMAT

KEPT_IN = "replaced"
"""Beside corpus/, where nothing reads it."""


def swap_in(old: Source, intake: Intake, merged: Merged) -> tuple[Path, str, int]:
    """Returns where the old folder now is, the source of the unplaced clauses, and the images kept.

    Nothing in corpus/ changes until all that is new has been written and read back.
    """
    corpus = old.folder.parent
    backup = _free(corpus.parent / KEPT_IN / old.id)
    rest = _free(corpus / f"{old.id}-unplaced")
    images = intake.images() or _refitted(old, intake.raw)
    with TemporaryDirectory(prefix=".replacing-", dir=corpus.parent) as scratch:
        new, unplaced = Path(scratch, old.id), Path(scratch, rest.name)
        shutil.copytree(old.folder, new, ignore=shutil.ignore_patterns(FOLDER, "redraft*.toml"))
        about = _file(old.folder / "source.toml")
        top = about.top.changed(sha256=intake.checksum, credit=intake.credit())
        _write(new, old, merged.draft, about.replaced(about.top, top).text)
        if images:
            write_facsimile(new, intake.raw, images)
        if merged.unplaced:
            _write_unplaced(unplaced, old, merged.unplaced)
        backup.parent.mkdir(exist_ok=True)
        old.folder.rename(backup)
        try:
            new.rename(old.folder)
        except BaseException:
            backup.rename(old.folder)
            raise
        if merged.unplaced:
            unplaced.rename(rest)
    return backup, rest.name if merged.unplaced else "", len(images)


def _free(path: Path) -> Path:
    numbered = (path.with_name(f"{path.name}-{number}") for number in count(2))
    return next(x for x in numbered if not x.exists()) if path.exists() else path


def _refitted(old: Source, raw: str) -> list[Page]:
    """A better text that comes with no images keeps those of the old."""
    pages = AllPages(old).pages
    return fitted([(page, 0) for page in pages], Alignment(old.raw, raw))[0] if pages else []


def _write_unplaced(folder: Path, old: Source, clauses: list[Clause]) -> None:
    """As a source whose raw text is only their passages, so that their ids and functions hold."""
    body = blanked(old.raw, [(piece.start, piece.end) for piece in old.furniture])
    made = Draft("", [])
    for clause in clauses:
        start, scanned = len(made.raw), body[clause.start : clause.end]
        made.raw += f"{scanned}\n\n"
        made.clauses.append(
            DraftClause(
                **{key: getattr(clause, key) for key in ("id", "kind", "text")},
                start=start,
                end=start + len(scanned),
                scanned=scanned,
                page="",
                page_inferred=False,
                remarks=[],
            )
        )
    description = pairs(
        format=FORMAT,
        title=f"{old.title}: passages from an earlier scan",
        work=old.work,
        sha256=hashlib.sha256(made.raw.encode()).hexdigest(),
        credit=f"Passages of a text (sha256 {old.sha256}) that were not found in the scan "
        f"that replaced it. {old.credit}".strip(),
    )
    _write(folder, old, made, description)


def _write(folder: Path, old: Source, made: Draft, description: str) -> None:
    ours = _file(old.folder / "clauses.toml").spelt_out("furniture", "clause", "gap")
    blocks = list(_blocks(ours, TomlFile.parse(clauses_toml(made))))
    end = "\r\n" if "\r\n" in ours.top.text else "\n"
    text = "\n\n".join(block.text.replace("\r\n", "\n").rstrip("\n") for block in blocks) + "\n"
    write_atomically(folder / "raw.txt", made.raw)
    write_atomically(folder / "source.toml", description)
    write_atomically(folder / "clauses.toml", text.replace("\n", end))
    faults: list[Fault] = []
    written = read_source(folder, faults)
    meant = [(clause.start, clause.end) for clause in made.clauses]
    if faults or not written or [(c.start, c.end) for c in written.clauses] != meant:
        cause = faults[0].message if faults else "no quotation settles the bounds of a clause"
        raise EditionError(f"{old.id} was left as it is, since on the new text {cause}")


def _file(path: Path) -> TomlFile:
    return TomlFile.parse(path.read_bytes().decode())


def _blocks(ours: TomlFile, drafted: TomlFile) -> Iterator[Block]:
    """The draft's tables, but the editor's own for each clause and gap that has one."""
    yield ours.top
    marked = {_marks(block): block for block in ours.tables("furniture")}
    for block in drafted.tables("furniture"):
        yield marked.pop(_marks(block), block)
    edited = {block.values["id"]: block for block in ours.tables("clause")}
    names = set()
    for block in drafted.tables("clause"):
        new = block.values
        names.add(new["id"])
        if own := edited.get(new["id"]):
            page = {key: new[key] for key in ("page", "page_inferred") if key in new}
            page = {} if own.values.get("page") else page
            block = own.changed(starts=new["starts"], ends=new["ends"], **page)
        yield block
    for block in ours.tables("gap"):
        if (block.values.get("before") or block.values.get("after")) in names:
            yield block
    yield from drafted.tables("gap")


def _marks(furniture: Block) -> tuple[str, ...]:
    return tuple(str(furniture.values.get(key, "")) for key in ("label", "raw", "after", "page"))
