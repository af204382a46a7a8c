import io

import pypdfium2
import pytest

from ocr_fix.formats import InputError, read_bytes

LINES = ["Celui qui a le premier dé prend les je-", "tons du panier, et passe le cornet."]


def pdf_of(*pages):
    """A PDF with a text layer. PDFium rebuilds the missing cross-reference table."""
    font = "<</Type/Font/Subtype/Type1/BaseFont/Times-Roman/Encoding/WinAnsiEncoding>>"
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        stream = f"BT /F 12 Tf 15 TL 20 100 Td {''.join(f'({line}) Tj T* ' for line in lines)}ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 260 130]/Resources<</Font<</F {font}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>stream\n{stream}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{content}\nendobj\n" for n, content in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n".encode("cp1252")


@pytest.fixture(scope="module")
def scans():
    """The same page as a bare image, and as a PDF that holds only that image."""
    bitmap = pypdfium2.PdfDocument(pdf_of(LINES))[0].render(scale=4, grayscale=True)
    pdf = pypdfium2.PdfDocument.new()
    page, image = pdf.new_page(260, 130), pypdfium2.PdfImage.new(pdf)
    image.set_bitmap(bitmap)
    image.set_matrix(pypdfium2.PdfMatrix().scale(260, 130))
    page.insert_obj(image)
    page.gen_content()
    pdf.save(saved := io.BytesIO())
    grey = b"P5\n%d %d\n255\n" % (bitmap.stride, bitmap.height) + bytes(bitmap.buffer)
    return {"image": grey, "pdf": saved.getvalue()}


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
def test_a_scan_goes_through_tesseract(tesseract, scans, form):
    document = read_bytes(scans[form], "jeu")
    assert (document.format, document.text.split()) == (form, " ".join(LINES).split())


@pytest.mark.parametrize("form", ["image", "pdf"])
def test_without_tesseract_the_message_says_how_to_get_it(scans, form, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match="apt install tesseract-ocr tesseract-ocr-fra"):
        read_bytes(scans[form], "jeu")


def test_a_damaged_image_is_refused(tesseract):
    with pytest.raises(InputError, match="jeu: the image is damaged"):
        read_bytes(b"\x89PNG\r\n\x1a\n" + b"\0" * 40, "jeu")
