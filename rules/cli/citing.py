"""`rulebook cite` and `export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ocr_fix.file_kinds import Kind
from ocr_fix.saving import Saver
from rules.cli.common import EditionOption, JsonOption, OverwriteOption, Refusal, readable_edition
from rules.cli.streams import print_json, print_utf8, tell
from rules.edition import Edition, bibliography, cited_readings, find_citations, links_of
from rules.edition import cite as cite_one
from rules.edition.export import export as exported

# One format may replace another, as the same name may have been given for each.
_EXPORT = Kind(
    "an export",
    r'(?:<[?!][^>]*>\s*)*<TEI\b|\{\s*"format":\s*\d+,\s*"edition":|\[\s*(?:\]\s*\Z|\{\s*"id":)|@\w+\{',
    (".xml", ".json", ".bib"),
)


class CitationFormat(StrEnum):
    TEXT = "text"
    BIBTEX = "bibtex"
    CSL = "csl"


class ExportFormat(StrEnum):
    TEI = "tei"
    JSON = "json"
    PDF = "pdf"
    EPUB = "epub"
    BIBTEX = "bibtex"
    CSL = "csl"


def cite(
    words: Annotated[list[str], typer.Argument(metavar="ID|FUNCTION|WORDS...", show_default=False)],
    form: Annotated[
        CitationFormat, typer.Option("--format", help="Text to read, BibTeX or CSL-JSON.")
    ] = CitationFormat.TEXT,
    limit: Annotated[
        int, typer.Option(min=1, metavar="N", help="The most matches to give for words.")
    ] = 3,
    accidentals: Annotated[
        bool, typer.Option("--accidentals", help="Show other printings' spelling and stops too.")
    ] = False,
    folder: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Quote a clause or a reading by its id, or a clause by its function or a few of its words."""
    if as_json and form is not CitationFormat.TEXT:
        raise Refusal(f"give either --json or --format {form}")
    query = " ".join(words)
    edition = _linked_edition(folder)
    readings = cited_readings.readings_called(query.strip(), edition)
    # A clause may have the same id as a reading, and a plain word may be meant for the search.
    is_reading = any(query.strip() == one.id for one in readings) or (readings and "-" in query)
    if is_reading and query.strip() not in edition.grounds:
        found = [cite_one(one.near, edition=edition) for one in readings]
    else:
        found = find_citations(query, edition, limit)
    if not (found or readings):
        raise Refusal(f"nothing matches {query!r}; try fewer words, or rarer ones")
    if as_json:
        listed = [cited_readings.reading_as_dict(edition, one) for one in readings]
        cited = [citation.as_dict() for citation in found]
        print_json({"format": 1, "citations": cited} | ({"readings": listed} if listed else {}))
    elif form is CitationFormat.TEXT:
        blocks = [cited_readings.described(edition, one) for one in readings]
        print(*blocks, *(one.describe(accidentals=accidentals) for one in found), sep="\n\n")
    else:
        write = bibliography.bibtex if form is CitationFormat.BIBTEX else bibliography.csl
        print_utf8(write(*found))


def export(
    form: Annotated[
        ExportFormat, typer.Option("--format", help="The whole edition, or the works it cites.")
    ] = ExportFormat.TEI,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    folder: EditionOption = None,
    overwrite: OverwriteOption = False,
    game: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="In PDF or EPUB: only this game, as a player's booklet."),
    ] = None,
) -> None:
    """Write the edition as TEI, JSON, PDF or EPUB, or its bibliography as BibTeX or CSL-JSON."""
    is_book = form in (ExportFormat.PDF, ExportFormat.EPUB)
    if game is not None and not is_book:
        raise Refusal("--game makes a booklet, so give --format pdf or --format epub with it")
    if is_book and not out:
        raise Refusal(f"a book is not text, so name a file for it, as in --out edition.{form}")
    if out and (suffix := out.suffix.lower()[1:]) in ("pdf", "epub") and suffix != form:
        tell(f"warning: {out} will hold {form}; for that book, give --format {suffix}")
    edition = _linked_edition(folder)
    if out and out.resolve() in edition.files:
        raise Refusal(f"{out} is one of the edition's own files; choose another name")
    saver = Saver(tell, overwrite=overwrite)
    if out and is_book:
        from rules.site.book import KINDS, book  # late, since Sphinx is slow to import

        saver.check(out, KINDS[form])
        saver.write(out, book(edition, form, game=game, warn=tell))
    elif out:
        saver.check(out, _EXPORT)
        saver.write(out, exported(edition, form))
    else:
        print_utf8(exported(edition, form))


def _linked_edition(folder: Path | None) -> Edition:
    edition = readable_edition(folder)
    for fault in links_of(edition).faults:
        tell(f"warning: some functions are left out: {fault}")
    return edition
