import codecs
import unicodedata

import pytest

from ocr_fix.formats import InputError, decode, read, read_bytes

TEXT = "Le donneur mêle, et l’aîné coupe.\nCelui qui a déjà joué à cœur reçoit « deux » dés.\n"
PLAINER = TEXT.replace("’", "'").replace("œ", "oe")


@pytest.mark.parametrize(
    "saved",
    [
        *(TEXT.encode(name) for name in ("utf-8", "utf-8-sig", "cp1252", "mac-roman")),
        *(TEXT.encode(f"utf-{bits}{order}") for bits in (16, 32) for order in ("", "le", "be")),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        *(TEXT.replace("\n", end).encode() for end in ("\r\n", "\r", "\r\r\n", "\u2028", "\x85")),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.encode() + b"\x1a",
        TEXT.encode() + b"\0" * 9,
        b"".join(line.encode("utf-8-sig") for line in TEXT.splitlines(keepends=True)),
    ],
)
def test_every_way_of_saving_gives_the_same_text(saved):
    assert read_bytes(saved, "jeu.txt").text == decode(saved, "jeu.txt") == TEXT


@pytest.mark.parametrize(
    ("text", "saved", "warning"),
    [
        (PLAINER, PLAINER.encode("cp850"), "read as cp"),
        (TEXT, TEXT.encode("mac-roman"), "mac-roman"),
        ("(ère)", "(ère)".encode("mac-roman"), "mac-roman"),  # its è is nothing in Windows-1252
        (TEXT, TEXT.encode().decode("cp1252").encode(), "line 1, column 13: accents were garbled"),
        (TEXT * 2, TEXT.encode("utf-8-sig") + TEXT.encode("cp1252"), "accents were garbled"),
        ("le d\ufffd", "le d\ufffd".encode(), "line 1, column 5: a letter was lost"),
    ],
)
def test_a_guess_or_a_repair_is_told(text, saved, warning):
    document = read_bytes(saved, "jeu.txt")
    assert document.text == text
    assert warning in document.warnings[0]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Bête, Spadille", "cp1252"),
        ("Il donne à chaque joueur.", "cp1252"),
        ("He takes 2½ counters", "latin-1"),
        ("Každý hráč dostane pět karet a rozdávající otočí trumf.", "cp1250"),
        ("Ο παίκτης παίρνει πέντε φύλλα και παίζει.", "cp1253"),
        ("Сдающий даёт каждому игроку по пять карт.", "cp1251"),
        *((text, "utf-8") for text in ("Du CARRÉ¹", "LE PIQUET VOLÉ†", "D'OÙ²", "passé\xa0»")),
    ],
)
def test_a_few_words_of_any_language_are_read_as_they_were_saved(text, encoding):
    assert decode(text.encode(encoding), "words.txt") == text


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("34-latin1-fractions.txt", "latin-1"),
        ("58-capital-and-note.txt", "utf-8"),
        ("59-polish.txt", "cp1250"),
    ],
)
def test_no_sign_or_letter_is_taken_for_another(cases, name, encoding):
    assert read(cases / name).text == (cases / name).read_text(encoding)


@pytest.mark.parametrize(("encoding", "word"), [("ISO-8859-2", "Jiří"), ("ISO-8859-15", "cœur")])
def test_the_encoding_that_xml_declares_wins(encoding, word):
    source = f'<?xml version="1.0" encoding="{encoding}"?><TEI><text>{word}</text></TEI>'
    document = read_bytes(source.encode(encoding), "jeu.xml")
    assert (document.text, document.warnings) == (f"{word}\n", ())


def test_a_gap_in_google_books_text_is_kept_and_told():
    document = read_bytes(b"un\n\n[ocr errors]\n\ndeux", "jeu.txt")
    assert document.text == "un\n\n[ocr errors]\n\ndeux"
    assert document.warnings[0].startswith("line 3, column 1: [ocr errors] stands for text")


def test_a_byte_that_the_named_encoding_lacks_is_placed():
    with pytest.raises(InputError, match=r"line 2, column 5: .* mixes encodings"):
        decode("dé\n".encode() + "le dé roule".encode("cp1252"), "jeu.txt", encoding="utf-8")


def test_a_named_encoding_beats_the_guess():
    assert decode("Jiří".encode("cp1250"), "jeu.txt", encoding="cp1250") == "Jiří"


@pytest.mark.parametrize(
    ("saved", "message"),
    [
        (b"", "jeu.txt: the file is empty"),
        (b" \n\n", "the file is empty, but for white space"),
        (b"un\ndeux\0trois", r"jeu.txt, line 2, column 5: binary data \(byte 0x00\)"),
        (b"PK\x03\x04....", "Word"),
        (b"{\\rtf1 le jeu}", "RTF"),
        (b"\x1f\x8b\x08", "gzip"),
        ("déjà".encode()[:-1], "line 1, column 4: .* cut short"),
        (TEXT.encode("utf-16")[:-1], "cut short"),
    ],
)
def test_what_is_not_text_gets_the_place_and_the_cause(saved, message):
    with pytest.raises(InputError, match=message):
        read_bytes(saved, "jeu.txt")


@pytest.mark.parametrize(
    "header",
    [
        "Rappel de votre demande:\nVues 1 à 2 sur 2\nTitre : Les dés\n"
        "Le texte affiché peut comporter des erreurs. Le taux estimé est de 91 %.\n\n",
        "Rappel de votre demande:\nVues 1 à 2 sur 2\nTitre : Les dés\n\n",
        "‹ Les désChapitre 2 sur 9 · Le passe-dix\n\n",
    ],
)
def test_a_librarys_header_is_set_apart(header):
    document = read_bytes((header + TEXT).encode(), "jeu.txt")
    assert (document.header, document.text) == (header, TEXT)


def test_the_internet_archives_double_spaces_are_closed():
    assert read_bytes(TEXT.replace(" ", "  ").encode(), "jeu_djvu.txt").text == TEXT


@pytest.mark.parametrize("text", ["un\n\fdeux\n", "<i>Le jeu</i> des dés", "Fin.  Début du jeu"])
def test_other_text_is_kept_as_it_is(text):
    document = read_bytes(text.encode(), "jeu.xml")
    assert (document.text, document.format) == (text, "text")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"jeu\.txt: No such file"):
        read(tmp_path / "jeu.txt")


@pytest.mark.parametrize(
    ("start", "size", "limit"), [(b"Le jeu", 10**8, "20"), (b"<alto>", 2 * 10**9, "250")]
)
def test_too_large_a_file_is_refused(tmp_path, start, size, limit):
    with (tmp_path / "huge").open("wb") as file:
        file.write(start)
        file.truncate(size)  # sparse
    with pytest.raises(InputError, match=f"limit of {limit} MB"):
        read(tmp_path / "huge")
