import io
import re
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from PIL import ExifTags, Image

from ocr_fix.formats import InputError, read_bytes

LINES = ["Celui qui a le premier dé prend les je-", "tons du panier, et passe le cornet."]


LEFT = ["Le premier joueur prend", "les jetons du panier et", "passe le cornet au second"]
RIGHT = ["qui jette les trois dés", "sur la table et compte", "les points qu'il amène."]


def typed(lines, left=20, top=100, size=12, mode=0):
    shown = "".join(f"({line}) Tj T* " for line in lines)
    return f"BT /F {size} Tf {mode} Tr {size * 1.25} TL {left} {top} Td {shown}ET "


def pdf_from(*streams, image=None, page=""):
    """`/S Do` draws the image. PDFium rebuilds the missing cross-reference table."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{4 + 2 * n} 0 R" for n in range(len(streams)))
    image = image or Image.new("L", (1, 1))
    dots = image.tobytes().hex()
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(streams)}>>",
        f"<</Subtype/Image/Width {image.width}/Height {image.height}/ColorSpace/DeviceGray"
        f"/BitsPerComponent 8/Filter/ASCIIHexDecode/Length {len(dots)}>>stream\n{dots}\nendstream",
    ]
    for stream in streams:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 260 130]{page}"
            f"/Resources<</Font<</F {font}>>/XObject<</S 3 0 R>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode("cp1252")


def pdf_of(*pages):
    return pdf_from(*map(typed, pages))


def saved(image, form, **options):
    image.save(file := io.BytesIO(), form, **options)
    return file.getvalue()


def words_of(data):
    return read_bytes(data, "jeu").text.split()


SCAN = "q 260 0 0 130 0 0 cm /S Do Q "
WORDS = " ".join(LINES).split()


@pytest.fixture(scope="module")
def picture():
    with pypdfium2.PdfDocument(pdf_of(LINES)) as pdf:
        return pdf[0].render(scale=4, grayscale=True).to_pil().copy()


@pytest.fixture(scope="module")
def scans(picture):
    """The same page as a bare image, and as a PDF that holds only that image."""
    return {"image": saved(picture, "PNG"), "pdf": pdf_from(SCAN, image=picture)}


def test_a_text_layer_keeps_its_lines_hyphens_and_pages():
    document = read_bytes(pdf_of(LINES, [], ["Fin."]), "jeu")
    assert (document.format, document.text) == ("pdf", "\n".join(LINES) + "\n\f\fFin.\n")


def test_a_gap_starts_a_paragraph():
    lines = ["Le premier joue,", "puis le second,", "puis le dernier.", "", "On paie", "ensuite."]
    assert read_bytes(pdf_of(lines), "jeu").text == "\n".join(lines) + "\n"


def test_a_damaged_pdf_is_refused():
    with pytest.raises(InputError, match="jeu: the PDF is damaged or cut short"):
        read_bytes(pdf_of(LINES)[:60], "jeu")


@pytest.mark.parametrize("form", ["image", "pdf"])
def test_a_scan_is_read_with_no_other_program(scans, form, monkeypatch):
    monkeypatch.setenv("PATH", "")
    document = read_bytes(scans[form], "jeu")
    assert (document.format, document.text.split()) == (form, WORDS)


@pytest.mark.parametrize("form", ["image", "pdf"])
def test_a_scan_goes_through_tesseract_if_that_is_asked(tesseract, scans, form):
    document = read_bytes(scans[form], "jeu", reader="tesseract")
    assert (document.format, document.text.split(), document.sights) == (form, WORDS, ())


@pytest.mark.parametrize("form", ["image", "pdf"])
@pytest.mark.parametrize(
    ("asked", "package"), [({"reader": "tesseract"}, "fra"), ({"language": "de"}, "deu")]
)
def test_without_tesseract_the_message_says_how_to_get_it(scans, form, asked, package, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match=f"apt install tesseract-ocr tesseract-ocr-{package}"):
        read_bytes(scans[form], "jeu", **asked)


@pytest.mark.parametrize("shown", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "matrix", [".5 0 0 .5 0 0", "0 .5 -.5 0 130 0", "-.5 0 0 -.5 260 130", "0 -.5 .5 0 0 130"]
)
def test_a_text_layer_reads_in_order_however_it_is_turned(matrix, shown):
    rows = (
        typed([column[n]], left, 100 - 15 * n, 9)
        for n in range(3)
        for column, left in ((LEFT, 10), (RIGHT, 140))
    )
    data = pdf_from(f"{matrix} cm {''.join(rows)}", page=f"/Rotate {shown}")
    assert read_bytes(data, "jeu").text.splitlines() == LEFT + RIGHT


def test_three_columns_come_between_their_title_and_what_is_under_them():
    title, foot = "LES LOIS DU JEU DE PASSE-DIX ET DU CORNET", "Fin du premier chapitre " * 4
    columns = [LEFT, RIGHT, [line.upper()[:18] for line in LEFT]]
    rows = "".join(
        typed([column[n]], 10 + 80 * x, 100 - 8 * n, 6)
        for n in range(3)
        for x, column in enumerate(columns)
    )
    data = pdf_from(typed([title], 40, 115, 8) + rows + typed([foot], 10, 70, 6))
    assert words_of(data) == " ".join([title, *(" ".join(x) for x in columns), foot]).split()


def test_a_table_is_read_by_rows():
    prices = ["2 fiches", "4 fiches", "8 fiches"]
    rows = (
        typed([LEFT[n]], 10, 100 - 15 * n) + typed([prices[n]], 200, 100 - 15 * n) for n in range(3)
    )
    text = read_bytes(pdf_from("".join(rows)), "jeu").text
    cells = [tuple(re.split("  +", line)) for line in text.splitlines()]
    assert cells == list(zip(LEFT, prices, strict=True))


def test_a_second_layer_that_differs_a_little_is_read_once():
    again = [line.replace("e", "c", 2) for line in LEFT]
    whole = typed(LEFT) + typed(again, 21, 101.5, 11.5)
    by_line = "".join(typed([x[n]], 20, 100 - 15 * n) for n in range(3) for x in (LEFT, again))
    for stream in (whole, by_line):
        document = read_bytes(pdf_from(stream), "jeu")
        assert document.text.splitlines() == LEFT
        assert "twice" in document.warnings[0]


def test_a_line_that_the_author_repeats_is_kept():
    assert read_bytes(pdf_of(["Je passe."] * 3), "jeu").text == "Je passe.\n" * 3


def test_a_text_that_speaks_of_pdf_is_text():
    assert read_bytes(b"Il commence par %PDF-1.4 et finit.", "jeu").format == "text"


def test_comments_on_a_page_are_told():
    note = "/Annots[<</Subtype/FreeText/Rect[0 0 9 9]/Contents(Faux.)>>]"
    assert "comments" in read_bytes(pdf_from(typed(LINES), page=note), "jeu").warnings[0]


def test_pdfs_can_be_read_from_several_threads():
    data = pdf_of(*[LEFT] * 10)
    with ThreadPoolExecutor(4) as pool:
        texts = set(pool.map(lambda _: read_bytes(data, "jeu").text, range(60)))
    assert texts == {"\f".join(["\n".join(LEFT) + "\n"] * 10)}


def test_a_stamp_on_every_scan_is_furniture(picture):
    stamp = ["Bibliothèque de Villeneuve, fonds ancien,", "ne peut être vendu ni reproduit"]
    document = read_bytes(pdf_from(*[SCAN + typed(stamp, top=40)] * 2, image=picture), "jeu")
    assert document.text.split() == (WORDS + " ".join(stamp).split()) * 2
    assert [document.text[piece.start : piece.end] for piece in document.furniture] == stamp * 2


@pytest.mark.parametrize("stream", [SCAN + typed(LEFT, mode=3), typed(LEFT) + SCAN])
def test_a_scans_own_text_layer_is_trusted(picture, stream, monkeypatch):
    monkeypatch.setenv("PATH", "")
    document = read_bytes(pdf_from(stream, image=picture), "jeu")
    assert (document.text.splitlines(), document.warnings) == (LEFT, ())


def test_a_scans_own_text_layer_gets_a_second_look(picture):
    layer = typed([line.replace("panier", "damier") for line in LINES] * 2, mode=3)
    document = read_bytes(pdf_from(SCAN + layer, image=picture), "jeu")
    assert ("damier" in document.text, "panier" in document.text) == (True, False)
    assert [(sight.text.split(), sight.is_source) for sight in document.sights] == [(WORDS, False)]


def test_a_pdf_that_was_typed_gets_none():
    assert read_bytes(pdf_of(LINES), "jeu").sights == ()


def test_a_scan_is_read_under_a_hidden_stamp_longer_than_its_text(picture):
    stamp = typed(
        ["Bibliothèque municipale, fonds ancien, usage privé seulement"] * 2, size=4, mode=3
    )
    assert words_of(pdf_from(SCAN + stamp, image=picture))[: len(WORDS)] == WORDS


def test_a_page_painted_white_needs_no_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert read_bytes(pdf_from(typed(LEFT), "1 g 0 0 260 130 re f"), "jeu").warnings == ()


def test_a_scan_left_unread_is_told(picture, monkeypatch):
    monkeypatch.setenv("PATH", "")
    document = read_bytes(pdf_from(typed(LEFT), SCAN, image=picture), "jeu", reader="tesseract")
    assert "page 2 shows a picture with no text layer: not read" in document.warnings[0]


@pytest.mark.parametrize(("tag", "turn"), [(3, 180), (6, 90)])
def test_a_photograph_is_turned_as_its_tag_says(picture, tag, turn):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = tag
    data = saved(picture.rotate(turn, expand=True), "JPEG", exif=exif, quality=90)
    document = read_bytes(data, "jeu")
    assert (document.text.split(), document.warnings) == (WORDS, ())


@pytest.mark.parametrize("reader", ["builtin", "tesseract"])
def test_a_scan_that_lies_upside_down_is_turned(tesseract, picture, reader):
    document = read_bytes(saved(picture.rotate(180), "PNG"), "jeu", reader=reader)
    assert document.text.split() == WORDS
    assert "was turned" in document.warnings[0]


@pytest.mark.parametrize(
    "save",
    [
        lambda x: saved(x, "TIFF", big_tiff=True),
        lambda x: b"P5 %d %d 255 " % x.size + x.tobytes(),
        lambda x: b"P2\n%d %d\n255\n" % x.size + " ".join(map(str, x.tobytes())).encode(),
        lambda x: saved(x.convert("I").point(lambda grey: grey * 257).convert("I;16"), "PNG"),
        lambda x: saved(
            Image.merge("LA", [x.point(lambda _: 0), x.point(lambda n: 255 - n)]), "PNG"
        ),
    ],
    ids=["BigTIFF", "one-line PNM", "ASCII PNM", "16 bits", "transparent"],
)
def test_an_image_is_read_in_any_form(picture, save):
    assert words_of(save(picture)) == WORDS


def test_a_text_that_begins_like_an_image_is_text():
    assert read_bytes("P1 mêle, et P2 coupe.".encode(), "jeu").format == "text"


@pytest.mark.parametrize("compression", ["raw", "tiff_lzw"])
def test_a_tiff_that_is_cut_short_is_reported(picture, compression):
    data = saved(
        picture, "TIFF", save_all=True, append_images=[picture] * 2, compression=compression
    )
    document = read_bytes(data[: len(data) // 2], "jeu")
    assert document.text.split() == WORDS
    assert ["cut short: page 2" in message for message in document.unread] == [True]


def test_a_damaged_image_is_refused():
    with pytest.raises(InputError, match="jeu: the image is damaged"):
        read_bytes(b"\x89PNG\r\n\x1a\n" + b"\0" * 40, "jeu")
