"""An edition in the formats that other scholars' tools read."""

from rules.edition import bibliography
from rules.edition.faults import EditionError
from rules.edition.model import Edition
from rules.edition.publication import published

SUFFIXES = {"tei": ".tei.xml", "json": ".json", "bibtex": ".bib", "csl": ".csl.json"}
"""Each format, and how the name of a file in it ends."""

FORMATS = tuple(SUFFIXES)

__all__ = ["FORMATS", "SUFFIXES", "export"]


def export(edition: Edition, format: str) -> str:
    """The edition as "tei" or "json", or the works that it cites as "bibtex" or "csl"."""
    if format not in FORMATS:
        raise ValueError(f"the format {format!r} is not one of: {', '.join(FORMATS)}")
    if edition.faults:
        listed = "\n".join(map(str, edition.faults))
        raise EditionError(f"the corpus has faults, which an export would hide:\n{listed}")
    edition = published(edition)
    if format in ("bibtex", "csl"):
        write = bibliography.bibtex if format == "bibtex" else bibliography.csl
        return write(edition, *edition.works.values())
    from rules.exports import json_export, tei  # late, since the apparatus needs the corrector

    return tei.write(edition) if format == "tei" else json_export.write(edition)
