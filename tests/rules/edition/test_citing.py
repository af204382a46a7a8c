import json
import pickle
import pydoc
import re
import subprocess
import sys

import pytest

from ocr_fix import modernize
from rules.edition import UnknownCitation, bundled_edition, cite, find_citations, links_of
from rules.edition.load import PACKAGE


def test_by_id_in_full(toton, rulebook):
    assert rulebook("cite", "toton.take-all").out == (
        "toton.take-all [text: the book says so]\n"
        "  Text        « S'il amene le T, il prend tout & le coup est fini. »\n"
        "  Normalized  « S'il amène le T, il prend tout et le coup est fini. »\n"
        "  English     If he brings up the T, he takes everything and the round is over.\n"
        "  Source      Jeux, p. 41\n"
        "  Edition     Teetotum, version 2.1\n"
        "  Provenance  Made up for tests.\n"
        "  Function    toton.takes_all\n"
    )


@pytest.mark.parametrize("name", ["opening_pool", "toton.opening_pool", "opening_pool()"])
def test_by_the_name_of_a_function(toton, rulebook, name):
    [found] = json.loads(rulebook("cite", name, "--json").out)["citations"]
    assert (found["id"], found["where"]) == ("toton.stake", "Jeux, p. 40 (inferred)")


def test_by_a_function_of_another_edition(toton):
    citation = cite(links_of(toton.load()).rules[1].function)
    assert (citation.id, citation.version) == ("toton.take-all", "2.1")
    assert pickle.loads(pickle.dumps(citation)) == citation


def test_a_function_brings_all_its_grounds(toton):
    assert [c.id for c in find_citations("takes_all", toton.load())] == [
        "toton.take-all",
        "toton.faces",
    ]


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("lever deux huit", "papillon.capture-eight-example"),
        ("two eights", "papillon.capture-eight-example"),
        ("DEUX BETES A LA FOIS", "betes.two-at-once"),
        ("corbilon au millieu", "papillon.corbillon"),
        ("on ôteroit les six", "poque.pack"),
        ("on oterait les six", "poque.pack"),
        ("d'avoir la main", "poque.having-the-hand"),
    ],
)
def test_by_words_whatever_their_accents_typos_and_spelling(words, meant):
    assert find_citations(words, bundled_edition())[0].id == meant


def test_a_word_of_the_edition_is_not_taken_for_a_typo():
    found = find_citations("deux huit", bundled_edition(), limit=50)
    assert found
    assert all("huit" in citation.quote for citation in found)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("toton.stakes", "did you mean 'toton.stake'?"),
        ("opening_poll", "did you mean 'opening_pool'?"),
        ("locomotive", "nothing matches 'locomotive'"),
        ("", "nothing matches"),
        ("?!", "nothing matches"),
    ],
)
def test_what_cannot_be_found_is_never_another_clause(toton, rulebook, query, message):
    status, out, err = rulebook("cite", query)
    assert (status, out, message in err) == (2, "", True)


def test_a_plain_function_cannot_be_cited():
    with pytest.raises(UnknownCitation, match="@rule"):
        cite(len)


@pytest.mark.parametrize(
    ("ground", "admission"),
    [("toton.faces", "Paraphrased from Toton"), ("toton.fall", "An editorial conjecture")],
)
def test_the_editors_words_are_never_quoted_as_the_books(toton, ground, admission):
    citation = cite(ground, edition=toton.load())
    assert admission in citation.reference
    assert "«" not in citation.reference + citation.describe()


@pytest.mark.parametrize(("code", "french"), [("FR", True), ("fr-BE", True), ("it", False)])
def test_only_french_is_normalized(toton, code, french):
    toton.change("corpus/edition.toml", "modules", f'language = "{code}"\nmodules')
    described = cite("toton.spin", edition=toton.load()).describe()
    assert ("Normalized" in described, "avait" in described) == (french, french)


def test_a_draft_says_that_it_is_one(toton):
    toton.change("corpus/scan/clauses.toml", "page_inferred = true", "draft = true")
    citation = cite("toton.stake", edition=toton.load())
    assert "Unedited draft" in citation.reference
    assert "  Draft       « Chacun" in citation.describe()


def test_functions_that_cannot_be_listed_are_warned_of(toton, rulebook):
    toton.write("toton.py", "broken(")
    status, _, err = rulebook("cite", "toton.stake")
    assert (status, "functions are left out: toton.py:1" in err) == (0, True)


def test_help_shows_the_clause_beside_the_example(toton):
    function = links_of(toton.load()).rules[0].function
    assert pydoc.plain(pydoc.render_doc(function)).endswith(
        "    toton.stake (text: Jeux)\n"
        "      | « Chacun met deux jetons au jeu ; »\n"
        "      | Each player stakes two counters;\n"
    )
    assert "\n    >>> opening_pool(3)\n    6\n" in pydoc.plain(pydoc.render_doc(function))


def test_every_bundled_clause_has_a_normalized_text_with_no_old_spelling():
    old = re.compile(
        r"&|\b(?!(?:doit|soit|voit|reçoit|droit|endroit|trois|rois?|fois)\b)\w+oi(?:t|ent)\b(?<!soient)"
        r"|\b(?:jettons?|\w+[^ms]ens|suivans|vû|\w+iere|\w+ieme|especes?|leve|à-tout|appellée)\b"
    )
    clauses = bundled_edition().clauses
    assert sum(bool(old.search(clause.text)) for clause in clauses) > 20
    for clause in clauses:
        normalized = cite(clause.id).normalized
        assert len(normalized.split()) >= len(clause.text.split()) - 1
        assert set(old.findall(normalized)) <= {"siens"}, clause.id
        assert modernize(normalized).text == normalized


def test_citing_and_its_bibliography_need_only_the_standard_library(toton):
    code = (
        f"import sys; sys.path.insert(0, {str(PACKAGE.parent)!r})\n"
        "from rules.edition import bibliography, find_citations, load_edition\n"
        "print(ascii(bibliography.bibtex(*find_citations('avait la main', load_edition('.')))))"
    )
    run = subprocess.run([sys.executable, "-I", "-S", "-c", code], capture_output=True, text=True)
    assert "celui qui avait la main" in run.stdout, run.stderr
