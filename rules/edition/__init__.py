"""Clauses, citations, readings and checks. Knows no game, and needs only the standard library."""

from rules.edition.citation import Citation
from rules.edition.faults import EditionError, Fault, Place
from rules.edition.links import Rule, rule, rule_of
from rules.edition.load import bundled_edition, load_edition
from rules.edition.lookup import UnknownCitation, cite, find_citations
from rules.edition.model import (
    Choice,
    Clause,
    Edition,
    Furniture,
    Gap,
    Ground,
    Option,
    Printing,
    Reading,
    Section,
    Source,
    Term,
    Work,
)
from rules.edition.rule_modules import links_of

__all__ = [
    "Choice",
    "Citation",
    "Clause",
    "Edition",
    "EditionError",
    "Fault",
    "Furniture",
    "Gap",
    "Ground",
    "Option",
    "Place",
    "Printing",
    "Reading",
    "Rule",
    "Section",
    "Source",
    "Term",
    "UnknownCitation",
    "Work",
    "bundled_edition",
    "cite",
    "find_citations",
    "links_of",
    "load_edition",
    "rule",
    "rule_of",
]
