"""Catchwords, drop capitals and soft hyphens, from the file to the corrected text."""

import pytest

from ocr_fix import correct
from ocr_fix.formats import read
from ocr_fix.review.book_steps import Settings, fix

REST = " les cartes, et les donnent une à une.\n"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("07a-catchword.txt", "la mise, et les autres lui payent chacun"),
        ("07b-catchword-page", "la mise, et les autres lui payent chacun"),
        ("08b-dropcap.txt", "^LES joueurs mêlent"),
        ("13-soft-hyphens.txt", "distribue une à une, en commençant par la droite"),
        ("13-soft-hyphens.txt", "son adversaire, c'est-à-dire celui"),
        ("28-zones.alto.xml", "^VII. Celui"),
        ("28-zones.alto.xml", "Codille.\n$"),
    ],
)
def test_the_running_text_is_made_whole(cases, name, words):
    assert words in f"^{fix(name, read(cases / name), Settings(), lambda _: None).text}$"


@pytest.mark.parametrize(
    ("scanned", "joined"),
    [
        ("Q\n\nUAND ils mêlent", "QUAND ils mêlent"),
        ("Q UAND ils mêlent", "QUAND ils mêlent"),
        ("I\nls mêlent", "Ils mêlent"),
        ("L\nOrsque tous mêlent", "Lorsque tous mêlent"),
        ("L\n'ON mêle", "L'ON mêle"),
        ("O\r\nN mêle", "ON mêle"),
        ("On dis\xadtri\xad\nbue", "On distribue"),
        ("On dis\xadtri-\nbue", "On distribue"),
        ("On dis \xad tribue", "On distribue"),
        ("Il faut peut\xad-être", "Il faut peut-être"),
    ],
)
def test_a_parted_word_is_joined(scanned, joined):
    assert correct(scanned + REST).text == joined + REST


@pytest.mark.parametrize(
    "opening", ["I\nLe premier mêle", "A LA FIN on mêle", "I\nLE JEU.\nOn mêle"]
)
def test_a_number_or_a_word_of_one_letter_is_no_drop_capital(opening):
    assert correct(opening + REST).text == opening + REST


def test_a_drop_capital_stays_on_its_line_with_the_layout_and_is_not_doubled():
    text = "L\nES joueurs mêlent" + REST
    assert correct(text, keep_layout=True).text == text
