"""The image as evidence. What was seen is written out here, so no network runs."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ocr_fix import correct
from ocr_fix.edits import apply_edits
from ocr_fix.sights import Choice, Sight, sight_from

PAGE = (
    "Le premier joueur donne trois cartes à chacun,\n"
    "et met 15 jetons dans le panier. Celui qui ne\n"
    "peut pas prendre doit étendre son jeu sur la\n"
    "table, et les autres joueurs continuent le coup.\n"
    "Le dernier qui a pris ramasse toutes les cartes.\n"
)
NOISE = {"joueur donne": "jouenr donue", "table,": "tahle,", "dernier": "dcrnier"}


def misread(text, faults):
    for printed, scanned in faults.items():
        text = text.replace(printed, scanned)
    return text


def sight(seen, over=None, **others):
    """`others` gives a word's other reading, with its cost."""
    choices = (Choice(seen.index(x), seen.index(x) + len(x), (y,)) for x, y in others.items())
    return Sight(seen, tuple(sorted(choices)), over is None, 0, len(over or seen))


def doubted(result):
    return {result.text[doubt.start : doubt.end]: doubt.readings for doubt in result.doubts}


def test_the_lexicon_settles_what_the_image_leaves_open():
    seen = PAGE.replace("étendre", "étcndre")
    assert correct(seen, sights=[sight(seen, étcndre=("étendre", 0.8))]).text == PAGE


def test_where_the_readers_differ_the_other_word_is_offered():
    result = correct(PAGE, sights=[sight(PAGE, **{"15": ("13", 1.5)})])
    assert (result.text, doubted(result)["15"][0]) == (PAGE, "13")


def test_the_image_mends_a_librarys_figure_and_flags_it():
    library = misread(PAGE, NOISE | {"15": "13", "trois": "trous"})
    result = correct(library, sights=[sight(PAGE, library)])
    assert result.text == PAGE
    assert [edit.flags for edit in result.edits if edit.before == "13"] == [("number",)]


@pytest.mark.parametrize(
    ("printed", "odd"), [("trois", "troil"), ("pas", "pns"), ("valet", "valct")]
)
def test_no_number_card_or_negation_is_made_that_the_image_does_not_show(printed, odd):
    page = PAGE + "Il joue le valet de pique.\n"
    seen = page.replace(printed, odd)
    library = misread(seen, NOISE)
    assert correct(library).text == page
    result = correct(library, sights=[sight(seen, library)])
    assert (result.text, doubted(result)[odd][0]) == (seen, printed)


def test_a_proofread_text_is_not_spoilt_by_our_own_misreading():
    seen = misread(PAGE, {"panier": "papier", "prendre": "prcndre"})
    assert correct(PAGE, sights=[sight(seen, PAGE)]).text == PAGE


def test_lines_are_matched_in_any_order_and_none_is_added():
    lines = PAGE.splitlines(keepends=True)
    seen = "".join(["TRAITÉ GÉNÉRAL DU JEU DE PAPILLON. 117\n", *lines[3:], *lines[:3]])
    library = misread(PAGE, NOISE | {"15": "13"})
    assert correct(library, sights=[sight(seen, library)]).text == PAGE


def test_the_picture_of_another_page_changes_nothing():
    other = "Le volant se joue en plein air, entre\ndeux personnes armées de raquettes.\n"
    assert correct(PAGE, sights=[sight(other, PAGE)]).text == PAGE


def test_a_word_that_is_broken_over_a_line_is_weighed_whole():
    seen = PAGE.replace("Celui qui ne\npeut", "Celui qui ne pou-\nvoit").replace("pou-", "pon-")
    assert "qui ne pouvoit pas" in correct(seen, sights=[sight(seen, **{"pon-": ("pou-", 1)})]).text


def test_a_sight_comes_back_from_json():
    one = sight(PAGE, panier=("papier", 2.5))._replace(end=0)
    assert sight_from(json.loads(json.dumps(one))) == one


@pytest.mark.parametrize(
    "stored",
    [[], ["as", [[0, 9, []]], True], ["as", [[0, 2, [["os", -1]]]], True], ["as", [1], True]],
)
def test_a_damaged_one_is_refused(stored):
    with pytest.raises((TypeError, ValueError)):
        sight_from(stored)


def test_a_word_whose_hyphen_the_library_lost_is_mended_whole():
    seen = PAGE.replace("joueurs continuent le coup.\n", "joueurs conti-\nnuent le coup.\n")
    library = misread(seen, NOISE | {"conti-": "couti."})
    assert correct(library, sights=[sight(seen, library)]).text == PAGE
    assert correct(library, sights=[sight(seen, library)], keep_layout=True).text == seen


def test_a_line_of_dirt_goes_and_a_lone_figure_stays():
    library = misread(
        PAGE, NOISE | {"sur la\n": "sur la\nrrn lwxe qiz\n", "coup.\n": "coup.\n27\n"}
    )
    result = correct(library, sights=[sight(PAGE, library)], keep_layout=True)
    assert result.text.split() == PAGE.replace("coup.", "coup. 27").split()
    assert [edit.flags for edit in result.edits if not edit.after] == [("deletion",)]


PIECES = st.sampled_from(
    [*PAGE.split()[:12], "\n", "\n\n", "\f", " ", "-\n", "♠", "İ", ".", "_a_", "10"]
)
TEXTS = st.lists(PIECES, max_size=40).map(" ".join)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(TEXTS, TEXTS, st.booleans())
def test_any_sight_over_any_text_gives_edits_that_fit(start, other, keep_layout):
    text, seen = start + PAGE + other, other + PAGE + start
    for one in (sight(seen, text), sight(text), sight(start, text)):
        result = correct(text, language="fr", sights=[one], keep_layout=keep_layout)
        assert apply_edits(text, result.edits) == result.text
        assert all(0 <= doubt.start < doubt.end <= len(result.text) for doubt in result.doubts)
