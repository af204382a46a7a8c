import gzip

import pytest

from ocr_fix import modernize
from ocr_fix.formats import InputError, read, write_back


@pytest.fixture
def folder(tmp_path):
    def fill(files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        return tmp_path

    return fill


def test_pages_come_in_natural_order(folder):
    book = folder({"p10.txt": b"dix", "p9.txt": b"neuf\n\f", "P1.txt": b"un", ".DS_Store": b"\0"})
    assert read(book).text == "un\n\fneuf\n\fdix\n"


def test_a_blank_or_bad_page_keeps_its_place(folder):
    document = read(folder({"1.txt": b"un", "2.txt": b"", "3.xml": b"<alto>", "4.txt": b"quatre"}))
    assert document.text.split("\f") == ["un\n", "", "", "quatre\n"]
    assert ["3.xml" in message for message in document.unread] == [True]


def test_a_page_in_two_formats_is_read_once(folder, samples):
    mets = b'<?xml version="1.0"?><mets/>'
    document = read(folder({"1.txt": b"un", "1.xml": samples["alto"], "mets.xml": mets}))
    assert (document.format, document.text.count("\f")) == ("alto", 0)
    assert "1.txt" in document.warnings[0]
    assert "mets.xml" in document.warnings[1]


def test_each_page_is_written_back_to_its_own_file(folder, samples):
    document = read(folder(samples))
    files, _ = write_back(document, modernize(document.text).edits)
    assert list(files.values()) == [
        samples[kind].replace(b"toit", b"tait").replace(b"&amp;", b"et") for kind in sorted(samples)
    ]


def test_the_internet_archives_forms_of_a_book_are_read_once(folder, cases):
    abbyy = gzip.compress((cases / "19b_abbyy.xml").read_bytes())
    djvu = (cases / "19a_djvu.xml").read_bytes()
    book = folder({"jeu_abbyy.gz": abbyy, "jeu_djvu.xml": djvu, "jeu_djvu.txt": b"Le banquier"})
    assert read(book).text.count("Le banquier") == 1


def test_marked_furniture_and_page_numbers_keep_their_places(folder, cases):
    tei, zones = ((cases / name).read_bytes() for name in ("29-tei.xml", "28-zones.alto.xml"))
    document = read(folder({"1.txt": b"un\fdeux", "2.xml": tei, "3.xml": zones}))
    assert document.page_numbers == {2: "45"}
    marked = [document.text[piece.start : piece.end] for piece in document.furniture]
    assert marked == ["Loix du Quadrille.", "45", "C iij"]


def test_an_empty_folder_is_refused(tmp_path):
    with pytest.raises(InputError, match="no page in this folder"):
        read(tmp_path)


def test_too_many_pages_are_refused(folder, monkeypatch):
    monkeypatch.setattr("ocr_fix.formats.document.MAX_PAGES", 2)
    with pytest.raises(InputError, match="3 pages, past the limit of 2"):
        read(folder(dict.fromkeys("abc", b"un")))
