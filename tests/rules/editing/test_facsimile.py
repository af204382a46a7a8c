"""Page images and their boxes: kept by `import` and `add-images`, and read back."""

import io
import json
import random
import shutil

import pytest
from PIL import Image

from rules.editing.alignment import Alignment
from rules.editing.images.reading_copy import MOST_BYTES, reading_copy
from rules.edition import EditionError
from rules.edition.facsimile import open_facsimile
from tests import scanning
from tests.ocr_fix.formats.test_pdf_and_images import LEFT, LINES, RIGHT, pdf_from, typed

PAGES = [
    "LA RAFLE.\n\nOn y joue avec trois dés et un cornet.\nChacun met deux jetons dans le pa-",
    "nier, avant de tirer au sort.\n\nCelui qui amène trois as gagne la poule,\net passe la main.",
]
OTHER = "Le volant se joue en plein air, entre\ndeux personnes armées de raquettes."
FOLDER = "corpus/rafle/facsimile"


def printed_box(page, word):
    return next(box for words in scanning.lines_of(page) for text, box in words if text == word)


def found(edition, word):
    """The page and the box that the edition has for a word."""
    [source] = edition.load().sources.values()
    start = source.raw.index(word)
    [page] = open_facsimile(source).pages_of(start, start + len(word))
    [box] = page.boxes(start, start + len(word))
    return page, box


def ink_in(page, box):
    """The share of a box that is dark, on the stored image."""
    with Image.open(page.image) as image:
        assert image.size == (page.width, page.height)
        return sum(image.convert("L").crop(box).histogram()[:128]) / box.width / box.height


@pytest.fixture
def scanned(fresh, rulebook):
    scanning.write_scan(fresh.root / "rafle", PAGES)
    status, out, err = rulebook("import", "rafle")
    assert (status, "Kept 2 page images." in out, err) == (0, True, "")
    return fresh


@pytest.mark.parametrize(
    ("markup", "error"), [(scanning.hocr, 0), (scanning.alto, 0), (scanning.page_xml, 30)]
)
def test_markup_with_images_beside_it(fresh, rulebook, markup, error):
    scanning.write_scan(fresh.root / "rafle", PAGES, markup)
    assert rulebook("import", "rafle").err == ""
    page, box = found(fresh, "gagne")
    assert (page.number, fresh.faults()) == (2, [])
    assert box == pytest.approx(printed_box(PAGES[1], "gagne"), abs=error)
    assert ink_in(page, box) > 0.1


def test_a_clause_that_runs_over_a_page_has_lines_on_both(scanned):
    source = scanned.load().sources["rafle"]
    clause = next(clause for clause in source.clauses if "panier" in clause.text)
    facsimile = open_facsimile(source)
    pages = facsimile.pages_of(clause.start, clause.end)
    assert [len(page.boxes(clause.start, clause.end)) for page in pages] == [1, 1]
    assert [facsimile.number_at(at) for at in (0, clause.start, clause.end)] == [1, 1, 2]


def test_images_alone_or_beside_plain_text_and_one_upside_down(fresh, rulebook):
    scanning.write_scan(fresh.root / "rafle", PAGES, markup=None)
    fresh.write("rafle/p1.txt", PAGES[0])
    scanning.picture(PAGES[1]).rotate(180).save(fresh.root / "rafle/p2.png")
    assert rulebook("import", "rafle").status == 0
    for text, word in zip(PAGES, ["jetons", "gagne"], strict=True):
        page, box = found(fresh, word)
        assert box == pytest.approx(printed_box(text, word), abs=15)
        assert ink_in(page, box) > 0.1


@pytest.mark.parametrize("page", ["", "/Rotate 90", "/Rotate 180", "/CropBox[10 20 250 125]"])
def test_a_pdf_is_drawn_upright_with_its_words_boxed(fresh, rulebook, page):
    fresh.write("rafle.pdf", pdf_from(typed(LINES), "", page=page))
    assert rulebook("import", "rafle.pdf").status == 0
    shown, box = found(fresh, "panier")
    assert shown.width > shown.height
    assert ink_in(shown, box) > 0.1
    assert ink_in(shown, box._replace(top=box.bottom, bottom=box.bottom + box.height)) == 0


def test_a_pdfs_columns_keep_their_boxes(fresh, rulebook):
    fresh.write("rafle.pdf", pdf_from(typed(LEFT, 5, size=10) + typed(RIGHT, 140, size=10)))
    assert rulebook("import", "rafle.pdf").status == 0
    assert found(fresh, "second")[1].right < 1000 < found(fresh, "jette")[1].left


@pytest.mark.parametrize("turn", [90, 270])
def test_a_scanned_pdf_on_its_side(fresh, rulebook, turn):
    scanning.picture(PAGES[1]).rotate(turn, expand=True).save(fresh.root / "r.pdf", resolution=300)
    assert rulebook("import", "r.pdf").status == 0
    page, box = found(fresh, "gagne")
    on_scan = [side * scanning.SIZE[0] / page.width for side in box]
    assert on_scan == pytest.approx(printed_box(PAGES[1], "gagne"), abs=15)
    assert ink_in(page, box) > 0.1


def test_markup_in_a_folder_below_its_images_finds_them_by_the_name_it_gives(fresh, rulebook):
    scanning.write_scan(fresh.root / "export", PAGES[1:], markup=None)
    fresh.write("export/page/0001.xml", scanning.page_xml(PAGES[1], "C:\\scans\\p1.tif"))
    assert "Kept 1 page image." in rulebook("import", "export/page").out


def test_an_image_that_is_missing_damaged_or_misshapen_is_warned_of(fresh, rulebook):
    scan = scanning.write_scan(fresh.root / "rafle", [OTHER, OTHER, *PAGES])
    (scan / "p1.png").unlink()
    fresh.write("rafle/p2.png", (scan / "p2.png").read_bytes()[:300])
    scanning.picture(PAGES[0]).crop((0, 0, 900, 300)).save(scan / "p3.png")
    status, _, err = rulebook("import", "rafle")
    assert (status, found(fresh, "gagne")[0].number) == (0, 2)
    for said in ("page 1, 2 has no image", "p2.png: the image is damaged", "page 3 has not the"):
        assert said in err


def test_a_text_without_images_has_no_facsimile(fresh, rulebook):
    fresh.write("rafle.xml", scanning.alto(PAGES[0]))
    assert rulebook("import", "rafle.xml").err == ""
    assert open_facsimile(fresh.load().sources["rafle"]) is None


def test_of_a_librarys_pages_only_the_addresses_are_kept(fresh, rulebook):
    for number, page in enumerate(PAGES):
        fresh.write(f"rafle/{number}.xml", scanning.alto(page))
    assert rulebook("import", "rafle", "--iiif", "http://127.0.0.1/iiif/f{09}").status == 0
    page, box = found(fresh, "gagne")
    assert page.iiif_url == "http://127.0.0.1/iiif/f10/full/max/0/default.jpg"
    assert [2 * side for side in box] == pytest.approx(printed_box(PAGES[1], "gagne"), abs=1)
    assert {path.suffix for path in (fresh.root / FOLDER).iterdir()} == {".json"}


def test_an_address_is_no_use_to_plain_text(fresh, rulebook):
    fresh.write("rafle.txt", PAGES[0])
    assert (
        "no IIIF address" in rulebook("import", "rafle.txt", "--iiif", "http://127.0.0.1/{1}").err
    )


def test_markup_may_name_its_own_iiif_image(fresh, rulebook):
    fresh.write("r.xml", scanning.alto(PAGES[1], "http://127.0.0.1/f2/full/max/0/default.jpg"))
    assert rulebook("import", "r.xml").status == 0
    assert found(fresh, "gagne")[0].iiif == "http://127.0.0.1/f2"


@pytest.mark.parametrize("address", ["http://127.0.0.1/f1", "f{1}", "http://127.0.0.1/{n}"])
def test_a_bad_iiif_address(fresh, rulebook, address):
    status, _, err = rulebook("import", "rafle", "--iiif", address)
    assert (status, "its number in braces" in err) == (2, True)


def test_images_are_added_later_under_another_reading(fresh, rulebook):
    text = "\n".join(PAGES).replace("pa-\n", "pa").replace("\n", " ").replace("dés", "dez")
    fresh.write("rafle.txt", f"{text.replace('amène', 'arnene')}\n\nOn paie ensuite les cartes.")
    assert rulebook("import", "rafle.txt").status == 0
    before = fresh.read("corpus/rafle/clauses.toml")
    scanning.write_scan(fresh.root / "scan", [OTHER, *PAGES], misread={"gagne": "gaqnc"})
    status, _, err = rulebook("add-images", "rafle", "scan")
    assert (status, fresh.faults(), fresh.read("corpus/rafle/clauses.toml")) == (0, [], before)
    assert "page 1 has no place in the text" in err
    assert "% of the text of 'rafle' is on none of its pages" in err
    assert found(fresh, "gagne")[1] == printed_box(PAGES[1], "gagne")
    assert found(fresh, "arnene")[1] == printed_box(PAGES[1], "amène")


def test_a_plate_among_images_that_are_added_later_keeps_its_place(fresh, rulebook):
    fresh.write("rafle.txt", "\n".join(PAGES))
    assert rulebook("import", "rafle.txt").status == 0
    scanning.write_scan(fresh.root / "scan", ["", PAGES[0], "", PAGES[1], ""])
    assert "page 1, 5 has no place in the text" in rulebook("add-images", "rafle", "scan").err
    assert (found(fresh, "gagne")[0].number, fresh.faults()) == (3, [])


def test_images_are_replaced_only_when_asked_and_by_the_same_book(scanned, rulebook):
    scanning.write_scan(scanned.root / "other", [OTHER])
    assert "--replace" in rulebook("add-images", "rafle", "rafle").err
    assert "none of its pages shows" in rulebook("add-images", "rafle", "other", "--replace").err
    assert "did you mean 'rafle'" in rulebook("add-images", "rafl", "rafle").err
    assert found(scanned, "gagne")[0].number == 2
    assert rulebook("add-images", "rafle", "rafle/p2.xml", "--replace").status == 0
    assert found(scanned, "gagne")[0].number == 1
    assert len(list((scanned.root / FOLDER).iterdir())) == 3


def test_replaced_images_are_kept_and_the_editors_own_files_stay(scanned, rulebook):
    scanned.write(f"{FOLDER}/notes/binding.txt", "Mine.")
    before = {p.name: p.read_bytes() for p in (scanned.root / FOLDER).rglob("*.*")}
    out = rulebook("add-images", "rafle", "rafle/p2.xml", "--replace").out
    assert "The images as they were are in replaced/rafle/facsimile." in out
    assert {p.name: p.read_bytes() for p in (scanned.root / "replaced").rglob("*.*")} == before
    assert (scanned.read(f"{FOLDER}/notes/binding.txt"), scanned.faults()) == ("Mine.", [])


@pytest.mark.parametrize("command", [["add-images", "rafle"], ["import"]])
def test_an_editors_own_folder_of_that_name_loses_nothing(scanned, rulebook, command):
    shutil.rmtree(scanned.root / FOLDER)
    scanned.write(f"{FOLDER}/0001.jpg", "A photograph.")
    scanned.write(f"{FOLDER}/notes.txt", "Mine.")
    assert (rulebook(*command, "rafle").status, scanned.faults()) == (0, [])
    assert scanned.read(f"{FOLDER}/notes.txt") == "Mine."
    assert scanned.read("replaced/rafle/facsimile/0001.jpg") == "A photograph."


def test_a_page_opens_without_the_others_and_an_edition_without_any(scanned):
    scanned.write(f"{FOLDER}/0001.json", "{")
    assert found(scanned, "gagne")[0].number == 2
    scanned.write(f"{FOLDER}/index.json", "{")
    assert scanned.load().faults == ()


@pytest.mark.parametrize(
    ("file", "change", "said"),
    [
        ("index.json", {"format": 2}, "format 2 is newer"),
        ("index.json", {"sha256": "0"}, "fitted to another raw text"),
        ("index.json", {"ends": [1]}, "damaged"),
        ("0002.json", {"image": "../raw.txt"}, "damaged"),
        ("0002.json", {"width": "9"}, "damaged"),
        ("0002.json", {"lines": [[[1, 2, 3]]]}, "damaged"),
    ],
)
def test_a_bad_file_is_named(scanned, file, change, said):
    path = f"{FOLDER}/{file}"
    scanned.write(path, json.dumps(json.loads(scanned.read(path)) | change))
    with pytest.raises(EditionError, match=f"{file}: .*{said}"):
        found(scanned, "gagne")
    assert said in scanned.messages()


def test_check_finds_a_lost_image(scanned):
    found(scanned, "gagne")[0].image.unlink()
    assert [fault[:2] for fault in scanned.faults()] == [("bad-facsimile", "0002.json")]


def test_a_reading_copy_is_small_and_black_and_white_stays_exact():
    noise = Image.frombytes("L", (900, 700), random.Random(1).randbytes(900 * 700))
    assert len(reading_copy(noise).data) <= MOST_BYTES
    sharp = scanning.picture(PAGES[0]).point(lambda grey: 255 * (grey > 128))
    assert (
        Image.open(io.BytesIO(reading_copy(sharp).data)).convert("L").tobytes() == sharp.tobytes()
    )


def test_alignment_passes_over_what_either_text_lacks():
    shared = " ".join(PAGES)
    ours, theirs = f"{OTHER} {shared}", f"{shared.replace('e', 'c', 9)} Fin de la première partie."
    alignment = Alignment(ours, theirs)
    assert alignment.span(0, len(OTHER)) is None
    assert alignment.span(len(OTHER), len(ours)) == (0, len(shared))
