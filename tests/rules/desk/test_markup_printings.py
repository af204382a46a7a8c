"""Another printing's false variants, corrected at the desk."""

import pytest

from rules.edition.citation import Citation
from rules.edition.collation.clause_variants import collations_of
from tests.marked_up import LATER, add_printing

WITNESS = (
    'format = 1\ntitle = "Toton"\n\n[[witness]]\nid = "toton.three"\nnear = "toton.stake"\n'
    'printing = "B"\nreads = "trois jetons"\nfact = "The stake is three."\n'
)


@pytest.fixture
def root(root):
    return add_printing(root)


def places(desk, name):
    clause = next(x for x in desk.get("page", clause=name)["page"]["clauses"] if x["id"] == name)
    return {variant["text"]: variant["place"] for variant in clause["variants"]}


def mend(desk, place, value=None):
    value = place["asOurs"] if value is None else value
    return desk.send(
        "mend-printing", siglum="B", start=place["start"], was=place["words"], value=value
    )


def cited(desk, name):
    edition = desk.stored()
    return [str(variant) for variant in Citation(edition, edition.grounds[name]).variants]


def test_a_false_variant_goes_and_the_scan_stays(desk):
    mend(desk, places(desk, "toton.stake")["jeu ] feu B"])
    assert cited(desk, "toton.stake") == [*places(desk, "toton.stake")] == ["deux ] trois B"]
    printing = desk.stored().printings["B"]
    assert (printing.raw, printing.text) == (LATER, LATER.replace("feu", "jeu"))
    assert not printing.is_proofread


def test_undoing_the_first_correction_takes_its_file_away(desk):
    before = desk.files()
    mend(desk, places(desk, "toton.stake")["jeu ] feu B"])
    desk.do("undo")
    assert desk.files() == before


def test_words_added_or_dropped_and_punctuation_read_as_ours_after_our_text_has_changed(desk):
    text = desk.stored("toton.take-all").text
    for count in (3, 2, 1):
        desk.do("retype", "toton.take-all", value=text.replace(" ; ", "  ; ", count))
        found = places(desk, "toton.take-all")
        assert len(found) == count
        mend(desk, next(iter(found.values())))
    assert desk.stored().printings["B"].text.endswith(f"A ij {text}\n")


def test_a_place_that_has_changed_meanwhile_is_not_written_over(desk):
    place = places(desk, "toton.stake")["jeu ] feu B"]
    mend(desk, place, place["words"].replace("feu", "tapis"))
    assert mend(desk, place).status_code == 409
    assert cited(desk, "toton.stake") == ["deux ] trois B", "jeu ] tapis B"]


def test_our_unclear_word_keeps_its_sign_beside_the_printing(desk):
    desk.do("style", "toton.stake", word=2, end=3, value="unclear")
    edition = desk.stored()
    ours, _ = collations_of(edition).of_source("scan")[0].marked(edition.grounds["toton.stake"])
    assert [words for words, differs in ours if differs] == ["deux[?]", "jeu"]


def test_words_that_a_witness_quotes_are_kept(desk):
    (desk.root / "corpus/sections").mkdir()
    (desk.root / "corpus/sections/toton.toml").write_text(WITNESS)
    assert "toton.three" in mend(desk, places(desk, "toton.stake")["deux ] trois B"]).json["error"]


def test_a_printing_that_has_clauses_is_corrected_in_them(desk):
    (desk.root / "corpus/later/clauses.toml").write_text(
        'format = 1\n\n[[clause]]\nid = "later.all"\nkind = "advice"\nstarts = "LE TOTON"\n'
        f'ends = "au jeu."\ntext = "{" ".join(LATER.split())}"\n'
    )
    mend(desk, places(desk, "toton.stake")["jeu ] feu B"])
    assert "jetons au jeu ;" in desk.stored("later.all").text
    assert not (desk.root / "corpus/later/text.txt").exists()
