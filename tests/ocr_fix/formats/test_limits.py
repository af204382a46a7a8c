"""A small file must not unpack into more than memory holds. The limits are lowered here."""

import gzip
import io
import tracemalloc
import zlib

import pytest
from PIL import Image

from ocr_fix.formats import InputError, document, read, read_bytes

ALTO = "<alto><Page><TextBlock><TextLine>{}</TextLine></TextBlock></Page></alto>"
TEI = "<TEI><text><p>{}</p></text></TEI>"
HTML = "<html><body><p>{}</p></body></html>"
WORD = '<String CONTENT="jeu"/>'


@pytest.fixture
def lower(monkeypatch):
    return lambda name, value: monkeypatch.setattr(document, name, value)


def packed(text):
    return gzip.compress(text.encode(), 1)


@pytest.mark.parametrize(
    ("limit", "frame", "piece", "said"),
    [
        ("MAX_PIECES", ALTO, "<a/>", "1,000 pieces of markup"),
        ("MAX_PIECES", ALTO, '<a ID="" n="" id=""/>', "1,000 pieces of markup"),
        ("MAX_PIECES", HTML, "a<!---->b<br>", "1,000 pieces of markup"),
        ("MAX_PIECES", HTML, "a\n", "1,000 pieces of markup"),
        ("MAX_TEXT_BYTES", ALTO, WORD, "its text is larger"),
        ("MAX_TEXT_BYTES", TEI, "jeu ", "its text is larger"),
        ("MAX_TEXT_BYTES", HTML, "jeu<br>", "its text is larger"),
        ("MAX_PAGES", TEI, "a<pb/>", "pages, past the limit"),
    ],
)
def test_markup_past_a_limit_is_refused(lower, limit, frame, piece, said):
    lower(limit, 1000)
    read_bytes(packed(frame.format(piece * 100)), "jeu")
    with pytest.raises(InputError, match=f"jeu: .*{said}"):
        read_bytes(packed(frame.format(piece * (1200 if len(piece) < 7 else 400))), "jeu")


@pytest.mark.parametrize("frame", [ALTO, HTML])
def test_a_tag_that_goes_on_and_on_is_refused(lower, frame):
    lower("MAX_TAG_BYTES", 10**6)
    with pytest.raises(InputError, match=r"jeu, line 1, .* longer than the limit of 1 MB"):
        read_bytes(packed(frame.format(f'<a b="{"c" * 3 * 10**6}"/>')), "jeu")


@pytest.mark.parametrize(
    ("frame", "word"), [(ALTO, '<String CONTENT="dé"/>'), (HTML, "<i>dé</i> ")]
)
def test_markup_reads_alike_wherever_it_is_cut_for_the_parser(monkeypatch, frame, word):
    data = frame.format(word * 20).encode()
    monkeypatch.setattr("ocr_fix.formats.markup_tree._CHUNK", 7)
    assert read_bytes(data, "jeu").text.split() == ["dé"] * 20


@pytest.mark.parametrize("start", [b"<alto>", b"%PDF-1.4\n"])
def test_unpacking_stops_at_the_limit(lower, start):
    lower("MAX_MARKUP_BYTES", 10**6)
    with pytest.raises(InputError, match="jeu: larger than the limit of 1 MB"):
        read_bytes(gzip.compress(start + b" " * 2 * 10**6), "jeu")


def test_abbyys_figures_for_each_letter_do_not_count(lower):
    lower("MAX_MARKUP_BYTES", 10**6)
    letter = f'<charParams l="1" wordPenalty="{"0" * 300}">a</charParams>'
    book = (
        '<document xmlns="http://www.abbyy.com/FineReader_xml/FineReader10-schema-v1.xml"><page>'
        f"<block><par><line><formatting>{letter * 4000}</formatting></line></par></block>"
        "</page></document>"
    )
    assert read_bytes(packed(book), "jeu").text == "a" * 4000 + "\n"


def test_a_long_paragraph_of_html_takes_memory_in_proportion():
    data = HTML.format("ab " * 50_000).encode()
    read_bytes(data, "jeu")  # so that what is loaded once does not count
    tracemalloc.start()
    read_bytes(data, "jeu")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40 * len(data)


def test_a_folder_is_held_to_the_limit_as_a_whole(lower, tmp_path):
    lower("MAX_FILE_BYTES", 10**6)
    for name in ("1.xml", "2.xml"):
        (tmp_path / name).write_text(ALTO.format(WORD + " " * 600_000))
    with pytest.raises(InputError, match="larger than the limit of 1 MB"):
        read(tmp_path)


def test_an_image_of_too_many_pixels_is_refused(lower):
    lower("MAX_PIXELS", 10**6)
    Image.new("1", (1001, 1000)).save(file := io.BytesIO(), "PNG")
    with pytest.raises(InputError, match="jeu: the image is past the limit of 1 million pixels"):
        read_bytes(file.getvalue(), "jeu")


@pytest.mark.parametrize(
    ("limit", "said"),
    [
        ("MAX_STREAM_BYTES", "jeu: once unpacked, the stream"),
        ("MAX_SHAPES", "jeu, page 1: it draws"),
    ],
)
def test_a_pdf_that_draws_too_much_is_refused(lower, limit, said):
    lower(limit, 1000)
    drawing = zlib.compress(b"0 0 1 1 re f " * 1001)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Kids[3 0 R]/Count 1>>",
        b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R>>",
        b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(drawing), drawing),
    ]
    body = b"".join(b"%d 0 obj\n%s\nendobj\n" % pair for pair in enumerate(objects, 1))
    with pytest.raises(InputError, match=said):
        read_bytes(b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\n%%EOF", "jeu")
