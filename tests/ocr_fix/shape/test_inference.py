"""The shape of made-up plain text, and what the corrector makes of it."""

import pytest

from ocr_fix.formats import Document, read
from ocr_fix.languages import language_of
from ocr_fix.review.book_steps import Settings, fix
from ocr_fix.shape import shape_of

PROSE = "The dealer gives five cards to each player, and turns up the next for trumps.\n"


def found(text, kind):
    blocks = shape_of(Document(text, "text"), language_of("en")).blocks
    return [block for block in blocks if block.kind == kind]


def words(text, kind):
    return [text[block.start : block.end] for block in found(text, kind)]


def rows(text):
    tables = {}
    for cell in (cell for table in found(text, "table") for cell in table.cells):
        tables.setdefault(cell.row, []).append(text[cell.start : cell.end])
    return list(tables.values())


def corrected(document):
    return fix("book", document, Settings(language="en"), lambda _: None).text


@pytest.mark.parametrize(
    "text",
    [
        "Pair      2\nRoyal     6\nRun      13",
        "Pair\t2\nRoyal\t6\nRun\t13",
        "Pair ....... 2\nRoyal . . . . 6\nRun ..... 13",
        "+-------+----+\n| Pair  |  2 |\n| Royal |  6 |\n| Run   | 13 |\n+-------+----+",
        "Pair 2\nRoyal 6\nRun 13",
    ],
)
def test_a_table_however_it_is_set(text):
    assert rows(f"{PROSE}\n{text}\n\n{PROSE}") == [["Pair", "2"], ["Royal", "6"], ["Run", "13"]]


def test_an_empty_cell_keeps_its_column():
    text = "Hand     Pays    Takes\nPair             2\nFlush    2\n"
    assert rows(text)[1:] == [["Pair", "", "2"], ["Flush", "2", ""]]


@pytest.mark.parametrize(
    "text",
    [
        "  1.   The dealer cuts.\n  2.   The elder leads.\n  3.   The loser pays.",
        "He deals five cards.  He turns one, and\nwho has the ace takes it.  Play goes on.",
        "| The dealer gives five cards to each player at the table |\n"
        "| and turns up the next for trumps, if he so chooses |",
    ],
)
def test_prose_is_no_table(text):
    assert rows(text) == []


def test_footnotes_at_the_foot_of_a_scanned_page():
    page = f"{PROSE * 6}He pays one,* or two,† and\n\n* A penny.\n† In Kent, they\npay three.\n"
    text = f"{page}\fthen he deals again.\n"
    assert words(text, "note") == ["* A penny.", "† In Kent, they\npay three."]
    marks = shape_of(Document(text, "text"), language_of("en")).spans
    assert [text[mark.start - 4 : mark.end] for mark in marks] == ["one,*", "two,†"]
    assert len(found(text, "paragraph")) == 1


def test_the_items_of_a_list_are_no_notes():
    text = f"One scores (1) the point, and (2) the run.\n\n(1) The point is five.\n\n{PROSE}"
    assert words(text, "note") == []


def test_the_contents_give_the_depth_of_headings_that_look_alike():
    contents = "CONTENTS.\n\nSNIP  1\n  The Widow  2\nSNAP  3\n  The Crib  4\n\n"
    text = contents + "".join(
        f"{x}.\n\n{PROSE}\n" for x in ("SNIP", "THE WIDOW", "SNAP", "THE CRIB")
    )
    assert [heading.level for heading in found(text, "heading")][1:] == [1, 2, 1, 2]


def test_a_dictionarys_headwords_are_above_the_headings_within_its_articles():
    text = "LOO, _s._ A game.\n\nLAWS.\n\nHe deals.\n\n_Put_, _s._ A game.\n\nRUT, _v._ To roar."
    levels = dict(
        zip(words(text, "heading"), (x.level for x in found(text, "heading")), strict=True)
    )
    assert levels["LOO, _s._"] == levels["_Put_, _s._"] == 1 < levels["LAWS."]


def test_a_page_of_scraps_and_a_caption_is_a_plate():
    text = f"{PROSE}\f>>\n\nv o\n\n@ e|\n\n> >\n\n°\n\nTHE MILL.\n\fTHE MILL\n\n{PROSE}\f{PROSE}"
    assert (words(text, "figure"), words(text, "heading")) == (["THE MILL."], ["THE MILL"])


def test_a_scanners_stamp_is_furniture_however_it_is_misread(cases):
    text = corrected(read(cases / "39-digitized-by.txt"))
    assert "the elder hand" in text and "cards of another" in text and "Digitized" not in text


@pytest.mark.parametrize(
    "stamp",
    [
        "Digitized by\n\nGoogle",
        "Diqitized bv Microsoft®",
        "Original from\nUNIVERSITY OF MICHIGAN",
        "Generated on 2020-01-01 10:00 GMT / https://hdl.handle.net/2027/mdp.1",
    ],
)
def test_other_stamps(stamp):
    text = f"{PROSE}He may look at the\n\n{stamp}\n\nbottom card.\n"
    assert corrected(Document(text, "text")).endswith("look at the bottom card.\n")


def test_a_sentence_that_starts_like_a_stamp_stays():
    text = f"{PROSE}\nDivided by two\n\nOriginal from the first, it is a good game.\n"
    assert corrected(Document(text, "text")) == text


def test_a_word_is_joined_across_a_note_which_stays(cases):
    text = corrected(read(cases / "38-notes-page"))
    assert " ".join(text.split()).endswith("his adversary, Of the revoke. and loses the deal.")


def test_in_a_table_only_words_are_mended():
    noisy = "He deals tlie cards to each plaver, and tlie elder leads.\n\n"
    table = "Tlie knave ,    2 .\nThe ace         4 .\nThe deuce       1 .\n"
    text = corrected(Document(noisy + table, "text"))
    assert text.endswith(table.replace("Tlie", "The"))
