"""`rulebook cite` and `export`."""

from enum import StrEnum
from typing import Annotated

import typer

from rules.cli.common import EditionOption, JsonOption, Refusal, print_json, readable_edition
from rules.edition import bibliography, find_citations


class CitationFormat(StrEnum):
    TEXT = "text"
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
    found = find_citations(query, readable_edition(folder), limit)
    if not found:
        raise Refusal(f"nothing matches {query!r}; try fewer words, or rarer ones")
    if as_json:
        print_json({"format": 1, "citations": [citation.as_dict() for citation in found]})
    elif form is CitationFormat.TEXT:
        print(*found, sep="\n\n")
    else:
        write = bibliography.bibtex if form is CitationFormat.BIBTEX else bibliography.csl
        print(write(*found), end="")
