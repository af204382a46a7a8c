"""The report carries a small picture of each page, and shows the word under the cursor from it."""

import io
import re

import pytest
from PIL import Image, ImageStat
from typer.testing import CliRunner

from ocr_fix import Edit, Result, apply_edits
from ocr_fix.cli.command import app
from ocr_fix.formats import read
from ocr_fix.review.page_pictures import PagePictures
from tests.scanning import alto, hocr, lines_of, page_xml, picture, write_scan

PAGES = ["Il donne les cartes\ncomme le dit l'His-", "42 LE JEU\n\ntoire, et il joue."]


def pictured(path, reader="tesseract"):
    """Each word that has a box, with what the picture shows there."""
    pictures = PagePictures()
    text = read(path, reader=reader, on_scan=pictures.add).text
    return {
        text[start:end]: Image.open(io.BytesIO(page.webp)).convert("L").crop(box)
        for page in pictures.fitted_to(text)
        for start, end, *box in page.words
    }


def ink_shape(image):
    left, top, right, bottom = image.point(lambda grey: grey < 128).getbbox()
    return (right - left) / (bottom - top)


def as_printed(word):
    (box,) = (box for line in lines_of(PAGES[0]) for text, box in line if text == word)
    return pytest.approx(ink_shape(picture(PAGES[0]).crop(box)), rel=0.15)


@pytest.mark.parametrize("markup", [hocr, alto])
def test_each_word_of_markup_has_its_picture(tmp_path, markup):
    words = pictured(write_scan(tmp_path, PAGES, markup, misread={"cartes": "caries"}))
    assert list(words) == " ".join(PAGES).replace("cartes", "caries").split()
    assert ink_shape(words["caries"]) == as_printed("cartes")
    assert ink_shape(words["Il"]) == as_printed("Il")


@pytest.mark.parametrize(("name", "turn"), [("p.png", 0), ("p.png", 90), ("p.pdf", 0)])
def test_so_has_each_word_that_is_read_from_an_image(tmp_path, name, turn):
    picture(PAGES[0] + "\nde la ville de Paris en France").rotate(turn, expand=True).save(
        tmp_path / name
    )
    word = pictured(tmp_path / name, "builtin")["cartes"]
    assert word.width > word.height
    assert ImageStat.Stat(word).mean[0] < 230


def test_a_line_whose_words_have_no_boxes_is_shown_whole(tmp_path):
    assert "Il donne les cartes" in pictured(write_scan(tmp_path, PAGES, page_xml))


def test_boxes_that_are_unsound_or_off_the_page_cost_only_their_own_pictures(tmp_path):
    def damaged(page, image):
        text = re.sub(r'(?<="Il" HPOS=")[^"]*', "nan", alto(page, image))
        return re.sub(r'(?<="les" HPOS=")[^"]*', "1e30", text)

    assert list(pictured(write_scan(tmp_path, PAGES[:1], damaged)))[:2] == ["donne", "cartes"]


@pytest.fixture
def report(monkeypatch, tmp_path):
    def correct(text, **_options):
        found = re.search(r"(-)(\s+42 LE JEU\s+)", text)
        edits = tuple(
            Edit(*found.span(n), found[n], "", 0.9, kind)
            for n, kind in ((1, "join"), (2, "furniture"))
        )
        return Result(apply_edits(text, edits), edits, ())

    def run():
        scan, path = write_scan(tmp_path / "scan", PAGES), tmp_path / "r.html"
        arguments = [scan, "--reader", "tesseract", "--report", path]
        assert CliRunner().invoke(app, list(map(str, arguments))).exit_code == 0
        return path

    monkeypatch.setattr("ocr_fix.corrector.correct", correct)
    return run


def test_the_card_shows_both_halves_of_a_broken_word_and_asks_no_host(browser, report):
    with browser.new_page() as page:
        asked = []
        page.on("request", lambda sent: asked.append(sent.url.partition(":")[0]))
        page.on("console", lambda message: asked.append(message.text))
        page.goto(report().as_uri())
        strips = page.get_by_role("img", name="As printed")
        assert strips.count() == 1
        page.click(".proof-word >> text=l'Histoire,")
        page.wait_for_selector("body[aria-busy=false]")
        assert len({x.get_attribute("href") for x in strips.locator("image").all()}) == 2
        assert strips.count() == 2
        strips.last.locator("image").evaluate("image => image.decode()")
        shot = Image.open(io.BytesIO(strips.last.locator("rect").screenshot())).convert("L")
        assert shot.getextrema()[0] < 40  # ink, which is darker than the outline
        assert set(asked) <= {"file", "data"}


def test_pictures_past_the_limit_are_left_out_with_a_note(report, monkeypatch):
    monkeypatch.setattr("ocr_fix.review.report.MOST_PICTURE_BYTES", 1)
    written = report().read_text("utf-8")
    assert "no room for the pictures of its last 2 pages" in written
    assert "data:image" not in written
