"""What only the places of a page's words can show: raised marks, and the columns of a table."""

import re

import pypdfium2
import pytest

from ocr_fix.formats import read, read_bytes
from ocr_fix.formats.tesseract import how_to_install
from ocr_fix.languages import language_of
from tests.ocr_fix.formats.test_pdf_and_images import pdf_from, saved, typed

ROWS = [("Great Cassino", "2", "4"), ("Little Cassino", "", "2"), ("Each ace", "1", "3")]
ROWS += [("Most spades", "1", "5")]


def test_a_raised_mark_joins_no_number_and_breaks_no_line(cases):
    text = read(cases / "35c-note-mark.pdf").text
    assert "makes 31[2] points. He that holds the ace\n" in text
    assert text.endswith("\n\n[2] Some play to forty.\n")


@pytest.mark.parametrize("rise", [3, 5])
@pytest.mark.parametrize(
    ("before", "raised", "after", "text"),
    [
        ("game is 31", "12", ", or more", "game is 31[12], or more"),
        ("the dealer.", "*", " He cuts", "the dealer.[*] He cuts"),
        ("the dealer", "1,2", "", "the dealer[1][2]"),
        ("le 1", "er", " joueur", "le 1er joueur"),
        ("stake 2", "1", "/2 pence", "stake 2 1/2 pence"),
    ],
)
def test_what_is_raised_stays_in_its_line(before, raised, after, text, rise):
    line = f"({before}) Tj /F 8 Tf {rise} Ts ({raised}) Tj /F 12 Tf 0 Ts ({after}) Tj"
    page = pdf_from(f"BT /F 12 Tf 20 100 Td {line} 0 -15 Td (and so on) Tj ET")
    assert read_bytes(page, "jeu").text == f"{text}\nand so on\n"


def table(rows, lefts=(20, 140, 200)):
    cells = (
        typed([cell], left, 100 - 15 * n)
        for n, row in enumerate(rows)
        for cell, left in zip(row, lefts, strict=False)
    )
    return pdf_from("".join(cells))


def test_a_table_keeps_its_columns_and_its_empty_cells():
    lines = read_bytes(table(ROWS), "jeu").text.splitlines()
    assert [re.split("  +", line) for line in lines] == [list(filter(None, x)) for x in ROWS]
    assert len(set(map(len, lines))) == 1  # the last column is in line


@pytest.mark.parametrize("reader", ["builtin", "tesseract"])
def test_a_scanned_table_keeps_its_columns(tesseract, reader):
    rows = [("Great Cassino", "two"), ("Little Cassino", "one"), ("Most of cards", "three")]
    with pypdfium2.PdfDocument(table(rows, (20, 115))) as pdf:
        scan = saved(pdf[0].render(scale=4, grayscale=True).to_pil(), "PNG")
    lines = read_bytes(scan, "jeu", language="en", reader=reader).text.splitlines()
    assert [tuple(re.split("  +", line)) for line in lines] == rows


@pytest.mark.parametrize(
    "page",
    [
        table(ROWS[:2]),
        table([("1.", "Cut the pack."), ("2.", "Deal."), ("3.", "Lead a card.")], (20, 60)),
        pdf_from("14 Tw " + typed(["the elder hand leads", "the elder hand plays"] * 2)),
    ],
    ids=["two rows", "a list", "stretched prose"],
)
def test_other_wide_gaps_are_closed(page):
    assert "  " not in read_bytes(page, "jeu").text


def test_an_image_with_no_resolution_is_read(cases, tesseract):
    assert "On donne trois cartes" in read(cases / "68-no-resolution.tif", reader="tesseract").text
    assert "On donne trois cartes" in read(cases / "68-no-resolution.tif").text


@pytest.mark.parametrize(
    ("code", "package"),
    [
        *[("eu", "eus"), ("baq", "eus"), ("ger", "deu"), ("nb-NO", "nor"), ("grc", "grc")],
        *[("zh", "chi-sim"), ("zh-Hant-TW", "chi-tra"), ("chi_sim", "chi-sim"), ("frm", "frm")],
        ("sr-Latn", "srp-latn"),
    ],
)
def test_a_languages_code_leads_to_a_package_that_exists(code, package):
    assert f" tesseract-ocr-{package}`" in how_to_install(code)
    assert language_of(language_of(code).code) is language_of(code)


def test_no_package_is_advised_for_a_language_that_has_none():
    assert "apt install" not in how_to_install("wa")
