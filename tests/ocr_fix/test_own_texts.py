"""The corrector against the edition's own texts, of which it has learnt nothing."""

from pathlib import Path

from ocr_fix import correct
from tests.bench.ocr_measure import academie, word_errors

CORPUS = Path(__file__).parents[2] / "corpus"


def test_most_word_errors_of_the_academie_texts_are_removed():
    pairs = list(academie())
    before = sum(word_errors(truth, ocr) for ocr, truth in pairs)
    after = sum(word_errors(truth, correct(ocr).text) for ocr, truth in pairs)
    assert len(pairs) == 2
    assert 1 - after / before >= 0.77


def test_the_established_texts_are_not_harmed():
    assert sum(word_errors(truth, correct(truth).text) for _, truth in academie()) <= 1


def test_the_poque_text_is_left_as_it_is():
    text = (CORPUS / "encyclopedie-poque/raw.txt").read_text(encoding="utf-8")
    assert correct(text).edits == ()


def test_two_strokes_that_open_a_sentence_do_not_become_a_word_in_capitals():
    text = (CORPUS / "academie-ch73/raw.txt").read_text(encoding="utf-8")
    assert "II faut observer" in text
    assert "Il faut observer" in correct(text).text
