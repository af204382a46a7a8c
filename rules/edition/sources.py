"""Read one source's folder: raw.txt, source.toml and clauses.toml."""

import hashlib
import re
import tomllib
import unicodedata
from collections.abc import Sequence
from dataclasses import replace
from heapq import merge
from pathlib import Path
from textwrap import shorten
from typing import NamedTuple, cast

from ocr_fix.blocks import Span, SpanKind
from ocr_fix.languages import DEFAULT, check_code
from ocr_fix.stretches import Stretches
from rules.edition import spans
from rules.edition.faults import Fault, Place
from rules.edition.figures import read_figures
from rules.edition.model import KINDS, PLAIN, UNCLEAR, Clause, Furniture, Gap, Printing, Source
from rules.edition.printings import read_printing
from rules.edition.toml_reader import File, Table, decode, read_bytes, read_table

SOURCE_FILES = ("raw.txt", "source.toml", "clauses.toml")
STYLES = ("italic", "bold", "small-capitals", "superscript", UNCLEAR, PLAIN)
NAME = r"[a-z0-9]+(?:-[a-z0-9]+)*"
_PAGE = 8000
_ID = re.compile(rf"{NAME}\.{NAME}")


def read_id(table: Table) -> str:
    """A table's id, which has the form ``section.name``."""
    found = table.text("id")
    if found and not _ID.fullmatch(found):
        message = f"the id {found!r} must read section.name, in small letters, digits and hyphens"
        table.fault("bad-value", message, "id")
        return ""
    return found


def read_former_ids(table: Table) -> tuple[str, ...]:
    """The ids under a table's `formerly`."""
    found = table.texts("formerly")
    for bad in (name for name in found if not _ID.fullmatch(name)):
        table.fault("bad-value", f"the former id {bad!r} must read section.name", "formerly")
    return tuple(dict.fromkeys(filter(_ID.fullmatch, found)))


def read_language(table: Table, default: str) -> str:
    try:
        return check_code(table.text("language", "") or default)
    except ValueError as error:
        table.fault("bad-value", str(error), "language")
        return default


def read_source(
    folder: Path,
    faults: list[Fault],
    printings: list[Printing] | None = None,
    language: str = DEFAULT,
) -> Source | None:
    """The source in `folder`, as far as it can be read. `language` is the edition's.

    A printing is added to `printings`.
    """
    printings = [] if printings is None else printings
    raw_path, description_path, clauses_path = (folder / name for name in SOURCE_FILES)
    data = read_bytes(raw_path, faults)
    raw = None if data is None else decode(data, raw_path, faults)
    description = read_table(description_path, faults)
    is_uncut = bool(description and description.has("printing_of")) and not clauses_path.exists()
    cuts = None if is_uncut else read_table(clauses_path, faults)
    if data is None or raw is None or description is None or not (cuts or is_uncut):
        return None
    checksum, work = description.text("sha256"), description.text("work")
    language = read_language(description, language)
    if checksum and checksum != hashlib.sha256(data).hexdigest():
        message = (
            "the raw file has changed: it no longer has the sha256 in "
            f"{description.place_of('sha256')}. Restore it, and mend the clause's text instead"
        )
        if checksum == hashlib.sha256(data.replace(b"\r\n", b"\n")).hexdigest():
            message = (
                "the raw file's line ends have changed to CRLF. Restore it; "
                "`raw.txt -text` in corpus/.gitattributes keeps Git from doing this"
            )
        faults.append(Fault(Place(raw_path), "raw-changed", message))
    if cuts is None:
        printings += read_printing(description, raw, (), faults)
        description.finish()
        return None
    furniture = _read_furniture(cuts, raw)
    model = Clause(
        id="",
        text="",
        kind="",
        basis="text",
        source=folder.name,
        works=(work,),
        language=language,
        start=0,
        end=0,
        place=cuts.place,
    )
    clauses, unclaimed = _read_clauses(cuts, raw, furniture, model, folder)
    source = Source(
        id=folder.name,
        title=description.text("title"),
        work=work,
        credit=description.text("credit", ""),
        sha256=checksum,
        folder=folder,
        raw=raw,
        furniture=furniture,
        clauses=clauses,
        gaps=_read_gaps(cuts),
        language=language,
        emphasis=_read_emphasis(cuts, raw, furniture),
    )
    printings += read_printing(description, raw, source.clauses, faults)
    description.finish()
    _check_seams(cuts)
    cuts.finish()
    for start, end in unclaimed:
        words = shorten(raw[start:end][:200], 70, placeholder="…")
        message = f"{words!r} belongs to no clause and is not labelled as furniture"
        faults.append(Fault(Place(raw_path, raw.count("\n", 0, start) + 1), "unclaimed", message))
    return source


def as_cut_by(source: Source, text: str) -> Source:
    """With the furniture and clauses that loading would find, given this clauses.toml."""
    values = tomllib.loads(unicodedata.normalize("NFC", text.removeprefix("\ufeff")))
    cuts = Table(File(source.folder / "clauses.toml", "", []), "", values, 1)
    furniture = _read_furniture(cuts, source.raw)
    clauses, _ = _read_clauses(cuts, source.raw, furniture, source.clauses[0], source.folder)
    return replace(source, furniture=furniture, clauses=clauses)


def _read_furniture(cuts: Table, raw: str) -> tuple[Furniture, ...]:
    pieces: list[Furniture] = []
    searched = spans.strip_accents(raw)
    for table in cuts.tables("furniture"):
        label, quoted, page = table.text("label"), table.text("raw"), table.page()
        after, ends, note = (table.text(key, "") for key in ("after", "ends", "note"))
        if not quoted:
            continue
        done = pieces[-1].end if pieces else 0
        try:
            start, end = spans.find_furniture(searched, quoted, after, done, ends)
        except spans.NotFound as error:
            table.fault("not-found", str(error), error.key)
        else:
            end = spans.past_accents(raw, end)
            pieces.append(
                Furniture(
                    label=label, raw=raw[start:end], start=start, end=end, page=page, note=note
                )
            )
    return tuple(pieces)


class _Quoted(NamedTuple):
    table: Table
    starts: str
    ends: str
    after: str
    called_after: str
    clause: Clause


def _read_clauses(
    cuts: Table, raw: str, furniture: Sequence[Furniture], model: Clause, folder: Path
) -> tuple[tuple[Clause, ...], list[tuple[int, int]]]:
    """In the order of their starts, and the spans that belong to none. Insets are found first."""
    read = [_read_clause(table, model, folder) for table in cuts.tables("clause")]
    apart = [one for one in read if one.clause.inset]
    insets = _placed(apart, raw, spans.Body(raw, furniture)) if apart else []
    body = spans.Body(raw, Stretches([*furniture, *insets]).merged)
    running = _placed([one for one in read if not one.clause.inset], raw, body)
    body.finish()
    return tuple(merge(running, insets, key=lambda clause: clause.start)), body.unclaimed


def _placed(read: list[_Quoted], raw: str, body: spans.Body) -> list[Clause]:
    clauses: list[Clause] = []
    for number, (table, starts, ends, after, called_after, clause) in enumerate(read, 1):
        start = end = clauses[-1].end if clauses else 0
        following = read[number].starts if number < len(read) else None
        try:
            if starts and ends and clause.inset:
                start, end = body.find(starts, ends, after)
            elif starts and ends:
                start, end = body.take(starts, ends, following)
        except spans.NotFound as error:
            table.fault("not-found", f"{clause.id}: {error}", error.key)
        called_at = _called_at(table, raw, called_after, start) if called_after else None
        if clause.id:
            clauses.append(replace(clause, start=start, end=end, called_at=called_at))
    return clauses


def _called_at(table: Table, raw: str, quoted: str, start: int) -> int | None:
    if not table.has("sign"):
        table.fault("bad-value", "give the `sign` that calls this note too", "called_after")
    if (at := last_end(raw, quoted, start)) is None:
        table.fault("not-found", f"the raw text has no {quoted!r} before this note", "called_after")
    return at


def last_end(raw: str, quoted: str, before: int) -> int | None:
    """Where some words end, the last time that they stand before an offset."""
    letters = r"\s*".join(map(re.escape, reversed(spans.squeeze(quoted))))
    # Backwards, and near at hand first: most notes are on the page that calls them.
    for reach in (_PAGE, before) if letters else ():
        stretch = spans.strip_accents(raw[max(before - reach, 0) : before])
        if found := re.search(letters, stretch[::-1]):
            return spans.past_accents(raw, before - found.start())
    return None


def _read_clause(table: Table, model: Clause, folder: Path) -> _Quoted:
    starts, ends = table.text("starts"), table.text("ends")
    clause = replace(
        model,
        id=read_id(table),
        formerly=read_former_ids(table),
        kind=table.choice("kind", KINDS),
        text=table.text("text"),
        translation=table.text("translation", ""),
        page=table.page(),
        page_inferred=table.flag("page_inferred"),
        notes=table.texts("notes"),
        markdown=table.flag("markdown"),
        settled=table.texts("settled"),
        pending=table.flag("pending"),
        draft=table.flag("draft"),
        inset=table.flag("inset"),
        sign=table.text("sign", ""),
        level=table.number("level") or 0,
        title=table.text("title", ""),
        no_game=table.flag("no_game"),
        figures=read_figures(table, folder),
        place=table.place_of("id"),
    )
    after = table.text("after", "") if clause.inset else ""
    return _Quoted(table, starts, ends, after, table.text("called_after", ""), clause)


def _read_emphasis(cuts: Table, raw: str, furniture: Sequence[Furniture]) -> tuple[Span, ...]:
    found, body = [], None
    for table in cuts.tables("emphasis"):
        style = cast("SpanKind", table.choice("style", STYLES))
        body = body or spans.Body(raw, furniture)
        body.rewind()
        for quoted in table.texts("words"):
            try:
                found.append(Span(style, *find_emphasis(body, quoted)))
            except spans.NotFound:
                message = f"the raw text has no {quoted!r} past the words before it in this list"
                table.fault("not-found", message, "words")
    return tuple(sorted(found, key=lambda span: span.start))


def find_emphasis(body: spans.Body, quoted: str) -> tuple[int, int]:
    """Each is quoted after the last of its style, as ``words`` or as ``those before ‹words›``."""
    after, _, words = quoted.rpartition("‹") if quoted.endswith("›") else ("", "", quoted)
    words = words.removesuffix("›")
    return body.find(words, words, after)


def _check_seams(cuts: Table) -> None:
    """Only the desk uses them: each tells where two clauses were joined."""
    for table in cuts.tables("seam"):
        table.number("at")
        table.flag("named")
        table.texts("ids")
        table.texts("kinds")
        for key in ("starts", "translation", "note"):
            table.text(key, "")


def _read_gaps(cuts: Table) -> tuple[Gap, ...]:
    gaps = []
    for table in cuts.tables("gap"):
        gap_id, note = read_id(table), table.text("note")
        before, after = table.text("before", ""), table.text("after", "")
        if bool(before) == bool(after):
            table.fault("bad-value", "a gap needs one clause's id, as 'before' or as 'after'")
        elif gap_id:
            gaps.append(
                Gap(
                    id=gap_id,
                    note=note,
                    clause=before or after,
                    side="before" if before else "after",
                    place=table.place_of("id"),
                )
            )
    return tuple(gaps)
