"""Our reader, on pages that are drawn here."""

import os
import subprocess
import sys
import textwrap
import weakref

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from ocr_fix.formats import read
from ocr_fix.formats.recognition import Recognizer
from rules import style
from tests import scanning

LAW = (
    "The dealer gives five cards to each player, and turns up the next for trumps. He that holds "
    "the knave may change it for that card. Whoever revokes shall pay four counters to the pool, "
    "and loses his right to deal. The elder hand leads, and the others must follow suit."
)
OTHER_LAW = LAW.replace("dealer", "banker").replace("five", "nine")


class Sheet:
    def __init__(self, width=1100, height=700):
        self.image = Image.new("L", (width, height), 245)
        self.pen = ImageDraw.Draw(self.image)

    def put(self, left, top, text, width=99, size=36):
        font = ImageFont.truetype(style.FOLDER / "theme/fonts/eb-garamond.woff2", size)
        for row, line in enumerate(textwrap.wrap(text, width)):
            self.pen.text((left, top + row * size * 1.25), line, 20, font)
        return self


def reading_of(image):
    return Recognizer().read(image, "page")


@pytest.mark.parametrize(("angle", "turn"), [(0, 0), (90, 270), (180, 180), (270, 90), (-25, 0)])
def test_a_page_is_read_however_it_lies(angle, turn):
    page = Sheet().put(60, 60, LAW, 60).image
    reading = reading_of(page.rotate(angle, Image.BICUBIC, expand=True, fillcolor=245))
    assert (reading.text.split(), reading.turn) == (LAW.split(), turn)


def test_a_photograph_that_is_askew(cases):
    assert read(cases / "53-askew.png").text.startswith(
        "The dealer gives five cards to each player,\n"
    )


def test_a_negative():
    assert (
        reading_of(ImageOps.invert(Sheet().put(60, 60, LAW, 60).image)).text.split() == LAW.split()
    )


def test_a_running_head_is_furniture_and_its_spaced_capitals_are_closed_up():
    sheet = Sheet().put(330, 40, "O F    C A S S I N O").put(60, 40, "xii")
    reading = reading_of(sheet.put(60, 110, LAW, 55).image)
    found = [(piece.kind, reading.text[piece.start : piece.end]) for piece in reading.furniture]
    assert found == [("page-number", "xii"), ("running-head", "OF CASSINO")]


def test_lines_that_curve_into_the_gutter():
    page = np.asarray(Sheet().put(60, 60, LAW, 60).image)
    drops = 45 * np.linspace(0, 1, page.shape[1]) ** 4 * 2
    curved = np.stack([np.roll(x, round(drop)) for x, drop in zip(page.T, drops, strict=True)], 1)
    assert reading_of(Image.fromarray(curved)).text.split() == LAW.split()


def test_columns_are_read_one_after_the_other():
    sheet = Sheet().put(40, 60, LAW, 30).put(580, 70, OTHER_LAW, 30)
    assert reading_of(sheet.image).text.split() == f"{LAW} {OTHER_LAW}".split()


def test_a_marginal_note_stays_out_of_its_sentence():
    note = "The knave is changed for the trump."
    reading = reading_of(Sheet().put(40, 60, LAW, 50).put(850, 110, note, 14, size=26).image)
    [block] = reading.blocks
    assert reading.text.split() == f"{LAW} {note}".split()
    assert (block.kind, reading.text[block.start : block.end].split()) == ("note", note.split())


def test_a_table_keeps_its_lone_figures_and_its_empty_cell():
    rows = [("Great Cassino", "2", "3"), ("The cards", "", "6"), ("Each ace", "7", "4")]
    rows += [("The spades", "5", "9"), ("A sweep", "8", "2")]
    sheet = Sheet()
    for number, row in enumerate(rows):
        for left, cell in zip((60, 450, 650), row, strict=True):
            sheet.put(left, 60 + 44 * number, cell)
    lines = reading_of(sheet.image).text.splitlines()
    assert [line.split() for line in lines] == [" ".join(row).split() for row in rows]
    assert lines[1].index("6") == lines[0].index("3")


def test_a_caption_that_runs_up_the_page_is_not_lost():
    sheet, caption = Sheet().put(60, 60, LAW, 50), "The table of the odds at piquet"
    sheet.image.paste(Sheet(560, 70).put(10, 10, caption).image.rotate(90, expand=True), (980, 60))
    assert reading_of(sheet.image).text.split() == f"{LAW} {caption}".split()


def test_an_engraving_is_a_figure_where_it_stands():
    sheet = Sheet(height=1100).put(60, 40, LAW, 60).put(60, 800, OTHER_LAW, 60)
    for left in range(300, 700, 110):
        sheet.pen.rectangle((left, 380, left + 90, 700), outline=20, width=4)
    reading = reading_of(sheet.image)
    [figure] = reading.blocks
    assert reading.text[figure.start :].split() == OTHER_LAW.split()
    assert figure.picture.box == pytest.approx([x / 1100 for x in (300, 380, 720, 700)], abs=0.02)


def test_the_long_s_is_kept_as_printed(cases):
    law = "Le joueur qui ſe trouve ſans atout eſt diſpenſé de fournir."
    assert read(cases / "69-long-s.png").text.strip() == law


def test_each_word_has_its_own_box():
    page = "Celui qui amène trois as gagne la poule,\net passe la main."
    words = [word for line in reading_of(scanning.picture(page)).lines for word in line.words]
    printed = [word for line in scanning.lines_of(page) for word in line]
    assert [word.text for word in words] == page.split()
    for word, (_, box) in zip(words, printed, strict=True):
        assert word.box[::2] == pytest.approx(box[::2], abs=5)


@pytest.mark.parametrize("size", [(1, 1), (3, 9000), (9000, 2), (800, 600)])
@pytest.mark.parametrize("noise", [0, 255])
def test_an_image_with_no_text_gives_none(size, noise):
    dots = 255 - np.random.default_rng(0).integers(0, noise + 1, size[::-1], np.uint8)
    assert reading_of(Image.fromarray(dots)).text == ""


def test_memory_does_not_grow_with_the_pages(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    page, held = scanning.picture("Il donne."), []
    page.save(
        tmp_path / "book.tif", save_all=True, append_images=[page] * 11, compression="tiff_lzw"
    )
    alive = []

    def on_scan(scan):
        alive.append(weakref.ref(scan.picture))
        held.append(sum(picture() is not None for picture in alive))

    read(tmp_path / "book.tif", on_scan=on_scan)
    assert (len(held), max(held) <= 2) == (12, True)


def run_python(code, folder):
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_nothing_is_downloaded_whatever_rapidocr_is_set_to_do(tmp_path):
    scanning.picture("Il donne les cartes.").save(tmp_path / "page.png")
    (tmp_path / "default_rapidocr.yaml").write_text("Rec: {lang_type: latin, model_type: server}")
    code = """
import sys
def refuse(event, _):
    if event.startswith(("socket.", "subprocess.")):
        raise SystemExit(event)
sys.addaudithook(refuse)
from ocr_fix.formats import read
print(read("page.png").text.strip(), "rapidocr" in sys.modules)
"""
    assert run_python(code, tmp_path) == "Il donne les cartes. False\n"


def test_a_text_loads_no_reader(tmp_path):
    (tmp_path / "book.txt").write_text("Il donne les caries à cbaque joueur.", encoding="utf-8")
    scanning.picture("Autre chose.").save(tmp_path / "cover.png")
    code = """
import sys
from ocr_fix.cli.command import app
app(["book.txt", "-o", "out.txt"], standalone_mode=False)
print(sorted({"cv2", "onnxruntime", "ocr_fix.reader"} & set(sys.modules)))
"""
    assert run_python(code, tmp_path) == "[]\n"
