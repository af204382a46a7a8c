"""Put another scan in a source's folder, under its clauses. The old folder is kept whole."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

from ocr_fix.files import write_atomically
from rules.editing.alignment import Alignment
from rules.editing.backups import backup_for, carry_over, free_name
from rules.editing.drafting.clause_writer import DraftClause
from rules.editing.drafting.clauses_toml import clauses_toml
from rules.editing.drafting.draft import Draft
from rules.editing.drafting.merge import Merged
from rules.editing.images.offsets import fitted
from rules.editing.importing.intake import Intake
from rules.editing.toml_file import Block, TomlFile
from rules.editing.toml_writer import pairs
from rules.editing.transaction import Transaction
from rules.edition import figures
from rules.edition.facsimile import Page
from rules.edition.facsimile.all_pages import AllPages
from rules.edition.facsimile.store import FOLDER, OWN_NAME, write_facsimile
from rules.edition.faults import EditionError, Fault
from rules.edition.model import Clause, Source
from rules.edition.sources import read_source
from rules.edition.toml_reader import FORMAT

_BOUNDS = ("inset", "after", "starts", "ends")
_LEFT_BEHIND = re.compile(rf"{FOLDER}|redraft.*\.toml")


def swap_in(
    change: Transaction, old: Source, intake: Intake, merged: Merged
) -> tuple[Path, str, int]:
    """Returns where the old folder goes, the source of unplaced clauses, and the images kept."""
    backup, rest = backup_for(old.folder), free_name(old.folder.with_name(f"{old.id}-unplaced"))
    if merged.unplaced:
        _write_unplaced(change.new_folder(rest), old, merged.unplaced)
    change.move(old.folder, backup)
    new = change.new_folder(old.folder)
    carry_over(old.folder, new, but=_LEFT_BEHIND.fullmatch)
    carry_over(old.folder / FOLDER, new / FOLDER, but=OWN_NAME.fullmatch)
    about = _file(old.folder / "source.toml")
    top = about.top.changed(sha256=intake.checksum, credit=intake.credit())
    _write(new, old, merged.draft, about.replaced(about.top, top).text)
    if images := intake.images or _refitted(old, intake.raw):
        write_facsimile(new / FOLDER, intake.raw, images)
    return backup, rest.name if merged.unplaced else "", len(images)


def _refitted(old: Source, raw: str) -> list[Page]:
    """A better text that comes with no images keeps those of the old."""
    pages = AllPages(old).pages
    return fitted([(page, 0) for page in pages], Alignment(old.raw, raw))[0] if pages else []


def _write_unplaced(folder: Path, old: Source, clauses: list[Clause]) -> None:
    """As a source whose raw text is only their passages, so that their ids and functions hold."""
    made = Draft("", [])
    if any(figure.file for clause in clauses for figure in clause.figures):
        carry_over(old.folder / figures.FOLDER, folder / figures.FOLDER, but=lambda _: False)
    for clause in clauses:
        start, scanned = len(made.raw), old.body(clause.start, clause.end)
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
            block = own.changed(**{key: new.get(key, "") for key in _BOUNDS}, **page)
        yield block
    for block in ours.tables("gap"):
        if (block.values.get("before") or block.values.get("after")) in names:
            yield block
    yield from drafted.tables("gap")
    yield from drafted.tables("emphasis")


def _marks(furniture: Block) -> tuple[str, ...]:
    return tuple(
        str(furniture.values.get(key, ""))
        for key in ("label", "raw", "ends", "after", "page", "note")
    )
