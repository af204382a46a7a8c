"""The words that the editor is shown, and what is learnt from the editor in return."""

import unicodedata

import pytest

from ocr_fix import correct

NOISY = (
    "Le banquier mêle les caries et les donne une à une, en cornmençant par la droile. "
    "Cbaque joueur met ensuile deux jelons dans le panier qui est au rnilieu de la lable. "
)


def doubted(result):
    return {result.text[doubt.start : doubt.end]: doubt for doubt in result.doubts}


def test_a_word_beyond_repair_is_the_worst_doubt_without_its_punctuation():
    result = correct(NOISY + "Il prend le « xqzwk», puis il joue.", threshold=0.9)
    assert next(iter(doubted(result))).startswith(("xqzwk", "caries"))
    assert doubted(result)["xqzwk"].chance > 0.15


def test_a_change_that_was_only_suggested_is_the_first_reading():
    doubts = doubted(correct(NOISY, threshold=1))
    assert doubts["Cbaque"].readings[0] == "Chaque"
    assert doubts["droile"].readings[0] == "droite"
    assert doubts["droile"].chance > 0.9
    assert "joueur" not in doubts


def test_a_badly_damaged_word_is_offered_from_the_wider_net():
    result = correct(NOISY + "Il faut iii'c»;ssairement jouer.", threshold=1)
    assert "nécessairement" in doubted(result)["iii'c»;ssairement"].readings


def test_readings_are_written_as_the_text_writes():
    text = unicodedata.normalize("NFD", NOISY + "Il a gagné l’autre fois, et payé Faméthyste.")
    readings = [form for doubt in correct(text, threshold=1).doubts for form in doubt.readings]
    assert unicodedata.normalize("NFD", "l’améthyste") in " ".join(readings)


def test_a_doubt_leaves_out_the_article_that_its_best_reading_keeps():
    doubts = doubted(correct(NOISY + "Il a payé l'arnéthyste.", threshold=1))
    assert doubts["arnéthyste"].readings[0] == "améthyste"


def test_no_reading_would_take_a_running_head_away():
    text = NOISY + "Il joue avec sa fa-\n\n12 HISTOIRE\n\nrniIle et ses amis."
    assert doubted(correct(text, threshold=1, keep_layout=True))["fa"].readings == ()


def test_sound_text_has_no_serious_doubt():
    text = "Le joueur qui a la main donne cinq cartes à chacun, et retourne la dernière."
    assert [doubt for doubt in correct(text).doubts if doubt.chance > 0.1] == []


def test_a_listed_word_is_not_doubted():
    assert "xqzwk" not in doubted(correct(NOISY + "Il prend le xqzwk.", words=["xqzwk"]))


def test_what_the_editor_mended_once_is_mended_again():
    known = [("On prend le xq;zk, et on joue.", "On prend le quinola, et on joue.")]
    assert correct("Il a perdu (avec le xq;zk.", known=known).text.endswith("le quinola.")


def test_what_the_editor_let_stand_is_neither_changed_nor_doubted():
    result = correct(NOISY, known=[("On met des jelons.", "On met des jelons.")])
    assert "deux jelons" in result.text
    assert "jelons" not in doubted(result)


@pytest.mark.parametrize("letter", "mp")
def test_a_misreading_is_learnt_for_words_that_the_editor_never_saw(letter):
    right = "Le marchand prie son ami de prendre la même marque, pour le prix que mon maître paie."
    known = [(right.replace(letter, "#%"), right)]
    result = correct("Il est au pied du #%ont.", known=known, threshold=0.1)
    assert result.text.endswith(f"du {letter}ont.")


def test_a_word_is_learnt_for_misreadings_that_the_editor_never_saw():
    known = [("On joue le quinolard.", "On joue le quinolard.")]
    assert "quinolard" in correct(NOISY + "Il a le quinolarcl.", known=known).text


@pytest.mark.parametrize(
    "pair", [("", ""), ("", "Un mot."), ("?!", " "), ("a" * 5000, "b " * 5000), ("字 é", "\0 ½")]
)
def test_a_passage_that_teaches_nothing_does_no_harm(pair):
    assert correct("Il donne à cbaque joueur.", known=[pair]).text == "Il donne à chaque joueur."


@pytest.mark.parametrize("known", ["ab", ["ab"], ("a", "b"), [("a", 1)], [("a", "b", "c")]])
def test_known_must_be_pairs(known):
    with pytest.raises(TypeError, match="pairs"):
        correct("Un mot.", known=known)
