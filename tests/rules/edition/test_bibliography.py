"""What we write is read back by pybtex and citeproc-py."""

import json
import re
import warnings
from itertools import combinations

import pybtex
import pytest
from citeproc import Citation, CitationItem, CitationStylesBibliography, CitationStylesStyle
from citeproc.formatter import plain
from citeproc.source.json import CiteProcJSON
from pybtex.database import parse_string

from rules.edition import Work, bibliography, bundled_edition, cite
from rules.edition.editorial_files import WORK_TYPES
from rules.edition.export import export


def rendered(csl):
    items = json.loads(csl)
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # it only warns of a field that CSL does not have
        source = CiteProcJSON(items)
    style = CitationStylesStyle("harvard-cite-them-right", validate=False)
    listed = CitationStylesBibliography(style, source, plain)
    for item in items:
        listed.register(Citation([CitationItem(item["id"])]))
    return {item["id"]: str(line) for item, line in zip(items, listed.bibliography(), strict=True)}


def test_every_bundled_work_is_read_by_both():
    edition = bundled_edition()
    entries = parse_string(export(edition, "bibtex"), "bibtex").entries
    lines = rendered(export(edition, "csl"))
    assert list(entries) == list(lines) == ["this_edition", *edition.works]
    for work in edition.works.values():
        assert entries[work.id].fields["title"] == f"{{{work.title}}}"
        assert work.title.casefold() in lines[work.id].casefold()
        assert ("year" in entries[work.id].fields) == (work.year is not None)


@pytest.mark.parametrize("style", ["plain", "unsrt", "alpha", "unsrtalpha"])
def test_the_standard_styles_print_every_entry(style):
    edition = bundled_edition()
    written = bibliography.bibtex(edition, *edition.works.values(), cite("poque.ace-high"))
    printed = pybtex.format_from_string(written, style, output_backend="plaintext")
    assert printed.count("\n") == len(edition.works) + 2
    assert re.search(r"des arts et des métiers, vol.\s13, pp.\s\[103\D+104\]", printed)
    assert "Edited by The Historical Rulebook project, version 1.0" in printed


@pytest.mark.parametrize("kind", WORK_TYPES)
def test_a_work_is_printed_whatever_is_not_known_of_it(kind):
    facts = {"authors": ("Untel, É.",), "container": "Recueil", "publisher": "Nul", "year": 1750}
    for size in range(len(facts) + 1):
        for known in combinations(facts.items(), size):
            work = Work(id="w", title="Jeux", short="Jeux", type=kind, place=None, **dict(known))
            for style in ("plain", "alpha"):
                printed = pybtex.format_from_string(bibliography.bibtex(work), style)
                assert "Jeux" in printed
                assert ("1750" in printed) == (work.year is not None)


def test_bundled_citations_are_read_by_both():
    grounds = bundled_edition().grounds
    cited = [cite(name) for name in grounds]
    assert grounds.keys() <= set(parse_string(bibliography.bibtex(*cited), "bibtex").entries)
    some = cited[::10]  # citeproc-py is slow
    assert {one.id for one in some} <= rendered(bibliography.csl(*some)).keys()


def test_a_clause_is_entered_under_its_book(toton, rulebook):
    written = rulebook("cite", "toton.spin", "--format", "bibtex").out
    entry = parse_string(written, "bibtex").entries["toton.spin"]
    assert (entry.type, entry.fields["pages"], entry.fields["year"]) == ("book", "40--41", "1750")
    assert "avoit la main" in entry.fields["note"]
    assert "Teetotum, version 2.1" in entry.fields["note"]
    assert "avait la main" in entry.fields["annote"]
    assert "spins the teetotum" in entry.fields["annote"]
    formatted = pybtex.format_from_string(written, "plain", output_backend="plaintext")
    assert "Émile Untel. Jeux & récréations. Nul, Nulle part, 1750." in formatted


def test_an_inferred_page_is_in_brackets(toton, rulebook):
    written = rulebook("cite", "toton.stake", "--format", "csl").out
    [item] = json.loads(written)
    assert item["page"] == "[40]"
    assert "Implemented by toton.opening_pool." in item["annote"]
    assert rendered(written)["toton.stake"].startswith("Untel, É. (1750) Jeux & récréations.")


def test_a_witness_is_entered_under_the_edition_and_brings_its_work(toton):
    ours, theirs = bibliography.csl_items(cite("toton.faces", edition=toton.load()))
    assert (ours["title"], ours["version"], theirs["id"]) == ("Teetotum", "2.1", "autre")


def test_tex_in_a_title_stays_text(toton):
    toton.change("corpus/works.toml", '"Jeux & récréations"', r"'} 5% \input{x}'")
    entries = parse_string(export(toton.load(), "bibtex"), "bibtex").entries
    assert entries["livre"].fields["title"] == (
        r"{\textbraceright{} 5\% \textbackslash{}input\textbraceleft{}x\textbraceright{}}"
    )
    assert entries["autre"].fields["url"] == "https://example.org/%C3%A9_%7B1%7D"


@pytest.mark.parametrize("name", ["Smith and Sons", "Smith and Sons, Ltd", "A, B, C, D", "L. C***"])
def test_one_author_stays_one(toton, name):
    toton.change("corpus/works.toml", "Untel, Émile", name)
    entry = parse_string(export(toton.load(), "bibtex"), "bibtex").entries["livre"]
    [author] = entry.persons["author"]
    assert str(author).replace("{", "").replace("}", "") == name
