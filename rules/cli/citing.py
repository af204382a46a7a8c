"""`rulebook cite` and `export`."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from ocr_fix.files import write_atomically
from rules.cli.common import EditionOption, JsonOption, Refusal, print_json, readable_edition
from rules.edition import Edition, bibliography, find_citations, links_of
from rules.edition.export import export as exported


class CitationFormat(StrEnum):
    TEXT = "text"
    BIBTEX = "bibtex"
    CSL = "csl"


class ExportFormat(StrEnum):
    TEI = "tei"
    JSON = "json"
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
    folder: EditionOption = None,
    as_json: JsonOption = False,
) -> None:
    """Quote a clause, found by its id, its function, or a few words in French or English."""
    if as_json and form is not CitationFormat.TEXT:
        raise Refusal(f"give either --json or --format {form}")
    query = " ".join(words)
    found = find_citations(query, _linked_edition(folder), limit)
    if not found:
        raise Refusal(f"nothing matches {query!r}; try fewer words, or rarer ones")
    if as_json:
        print_json({"format": 1, "citations": [citation.as_dict() for citation in found]})
    elif form is CitationFormat.TEXT:
        print(*found, sep="\n\n")
    else:
        write = bibliography.bibtex if form is CitationFormat.BIBTEX else bibliography.csl
        _print_utf8(write(*found))


def export(
    form: Annotated[
        ExportFormat, typer.Option("--format", help="The whole edition, or the works it cites.")
    ] = ExportFormat.TEI,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write here, not to standard output.")
    ] = None,
    folder: EditionOption = None,
) -> None:
    """Write the edition as TEI or JSON, or its bibliography as BibTeX or CSL-JSON."""
    edition = _linked_edition(folder)
    if out and out.resolve() in edition.files:
        raise Refusal(f"{out} is one of the edition's own files; choose another name")
    text = exported(edition, form)
    if out:
        write_atomically(out, text)
    else:
        _print_utf8(text)


def _linked_edition(folder: Path | None) -> Edition:
    edition = readable_edition(folder)
    for fault in links_of(edition).faults:
        print(f"rulebook: warning: some functions are left out: {fault}", file=sys.stderr)
    return edition


def _print_utf8(text: str) -> None:
    """These formats are UTF-8, whatever the terminal is."""
    sys.stdout.flush()
    sys.stdout.buffer.write(text.encode())
    sys.stdout.buffer.flush()
