"""An edition in English, one in a language with no pack, and a source that has its own."""

import re

import pytest

from rules.apparatus.segments import apparatus
from rules.edition import Citation
from rules.edition.check import check
from rules.edition.export import export

LOO = """\
THE GAME OF LOO.

Loo is a very amusing and fashionable game. Tlie knave of clubs is called Pam. For example, Mr. \
Jones holds it against the ace of trnmps. See the article on Whist.

LAWS.

Law 1. The dealer must give three cards to each plaver. If he gives more, he is to shew them and \
pay one counter to the pool.

Law 2. Whoever wins no trick is looed, and he mav not chuse to deal.
"""
SKAT = (
    "DAS SKATSPIEL.\n\nDer Geber mischt die Karten und gibt jedem zehn. Er darf sie nicht sehen.\n"
)


@pytest.fixture
def english(fresh, rulebook):
    assert rulebook("new", ".", "--empty", "--overwrite", "--language", "en").status == 0
    fresh.write("loo.txt", LOO)
    assert rulebook("import", "loo.txt")[::2] == (0, "")
    return fresh


def test_an_english_text_is_corrected_and_drafted_by_its_own_cues(english):
    clauses = english.load().clauses
    kinds = "heading commentary definition example cross-reference heading rule rule"
    assert [clause.kind for clause in clauses] == kinds.split()
    assert [clause.id for clause in clauses[-2:]] == ["loo.law-1", "loo.law-2"]
    assert clauses[3].text == "For example, Mr. Jones holds it against the ace of trumps."
    assert check(english.load()) == []


def test_the_apparatus_credits_the_english_corrector(english):
    edition = english.load()
    segments = [s for found in apparatus(edition, edition.sources["loo"]).values() for s in found]
    assert {s.by for s in segments if s.by and not s.is_spacing} == {"pipeline"}


def test_english_is_cited_and_found_in_modern_spelling(english, rulebook):
    edition = english.load()
    assert "may not choose" in Citation(edition, edition.grounds["loo.law-2"]).normalized
    assert "<reg" in export(edition, "tei")
    assert rulebook("cite", "choose", "to", "deal").out.startswith("loo.law-2")
    assert "Normalized" not in str(Citation(edition, edition.clauses[1]))


def test_an_english_site_has_no_place_for_a_translation(english, rulebook):
    assert rulebook("build", "--out", "site").status == 0
    pages = "".join(path.read_text("utf-8") for path in english.root.glob("site/**/*.html"))
    assert "rb-translation" not in pages
    assert re.search('class="rb-normalized">[^<]*may not choose', pages)
    assert 'lang="fr"' not in pages


def test_a_named_language_governs_an_import(fresh, rulebook):
    fresh.write("loo.txt", LOO)
    assert "--language en" in rulebook("import", "loo.txt", "--language", "fr").err
    assert "plaver" in fresh.read("corpus/loo/clauses.toml")


@pytest.mark.parametrize("options", [(), ("--language", "auto"), ("--language", "en")])
def test_a_source_may_have_its_own_language(fresh, rulebook, options):
    fresh.write("loo.txt", LOO)
    assert rulebook("import", "loo.txt", *options)[::2] == (0, "")
    edition = fresh.load()
    assert (edition.language, edition.clauses[0].language) == ("fr", "en")
    assert "each player" in edition.grounds["loo.law-1"].text
    assert "no new draft" in rulebook("import", "loo.txt").out
    assert re.search(r'<div type="source"[^>]*xml:lang="en"', export(edition, "tei"))


def test_a_language_with_no_pack_is_drafted_and_not_corrected(fresh, rulebook):
    assert "no pack for German" in rulebook("new", ".", "--overwrite", "--language", "de").err
    fresh.write("skat.txt", SKAT)
    assert "no pack for German" in rulebook("import", "skat.txt").err
    edition = fresh.load()
    assert " ".join(c.text for c in edition.sources["skat"].clauses) == " ".join(SKAT.split())
    assert (len(edition.sources["skat"].clauses), check(edition)) == (3, [])
    assert edition.sources["sample"].language == "en"


def test_the_english_sample_is_sound_and_is_played(tmp_path, monkeypatch, rulebook):
    monkeypatch.chdir(tmp_path)
    assert rulebook("new", ".", "--language", "en").status == 0
    assert rulebook("check").status == 0
    assert "guess'd right" in rulebook("cite", "sample.right-guess").out


def test_a_bad_code_is_named_where_it_stands(toton, rulebook):
    assert "'Anglais' is not a language's code" in rulebook("new", "x", "--language", "Anglais").err
    toton.change("corpus/scan/source.toml", "work =", 'language = "english"\nwork =')
    assert toton.faults() == [("bad-value", "source.toml", 'language = "english"')]


def test_a_sentence_goes_on_past_a_running_head_and_the_edge_of_its_page(english, rulebook):
    english.write(
        "brag.txt",
        "BRAG AT ST. IVES.\nBraggers. The knave of clubs and the nine of diamonds.\n"
        "The eldest must stake what is called the blind, and the one at |\n|||\n"
        "BRAG.                 143\nwhich he stops is the limit.\n",
    )
    assert rulebook("import", "brag.txt")[::2] == (0, "")
    source = english.load().sources["brag"]
    assert [(piece.label, piece.page) for piece in source.furniture] == [("running head", "143")]
    assert [(clause.kind, clause.text.split()[-1]) for clause in source.clauses] == [
        ("heading", "IVES."),
        ("rule", "diamonds."),
        ("rule", "limit."),
    ]
