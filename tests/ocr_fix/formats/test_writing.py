import gzip
import random
import re
from pathlib import Path

import pytest
from lxml import etree

from ocr_fix import Edit, apply_edits
from ocr_fix.formats import read, read_bytes, write_back

ALTO_SCHEMA = Path(__file__).parents[4] / "shared/data/schemas/alto-4-4.xsd"


def rewritten(data, before, after, kind="word"):
    document = read_bytes(data, "page")
    start = document.text.index(before)
    files, left_out = write_back(
        document, [Edit(start, start + len(before), before, after, 0.9, kind)]
    )
    return files["page"], left_out


def all_but_text(data):
    return [
        (node.tag, {key: value for key, value in node.items() if "CONTENT" not in key})
        for node in etree.fromstring(data).iter()
    ]


def test_without_edits_every_byte_comes_back(samples, kind):
    assert write_back(read_bytes(samples[kind], "page"), []).files == {"page": samples[kind]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "iso-8859-1"])
def test_only_the_word_changes(samples, kind, encoding):
    source = samples[kind].decode().replace("\n", "\r\n")
    source = source.replace("UTF-8", encoding.removesuffix("-sig"))
    new, _ = rewritten(source.encode(encoding), "étoit", "était")
    assert new == source.replace("étoit", "était").encode(encoding)


def test_markup_in_an_edit_stays_text(samples, kind):
    document = read_bytes(samples[kind], "page")
    edits = [
        Edit(*word.span(), word[0], f"{word[0][0]}<b>&\"'{word[0][1:]}", 1)
        for word in re.finditer(r"\w+", document.text)
    ]
    new = write_back(document, edits).files["page"]
    assert read_bytes(new, "page").text == apply_edits(document.text, edits)
    assert all_but_text(new) == all_but_text(samples[kind])


def test_both_halves_of_an_alto_word_and_its_whole_change(samples):
    new, _ = rewritten(samples["alto"], "prcmier", "premier")
    assert new == samples["alto"].replace(b"prc", b"pre")


def test_a_word_wrongly_joined_across_lines_is_parted(samples):
    new, _ = rewritten(samples["alto"], "prcmier", "prc mier")
    assert new == samples["alto"].replace(b"prcmier", b"prc mier")


def test_page_changes_at_every_level(samples):
    new, _ = rewritten(samples["page"], "caries", "cartes")
    assert new == samples["page"].replace(b"caries", b"cartes").replace(b">i<", b">t<")


def test_hocr_keeps_the_markup_inside_a_word(samples):
    assert b"<em>car</em>tes" in rewritten(samples["hocr"], "caries", "cartes")[0]


@pytest.mark.parametrize(("before", "after"), [("Celui qui", "Celuiqui"), ("prend", "pr end")])
def test_words_join_and_part_without_a_box_moving(samples, kind, before, after):
    new, _ = rewritten(samples[kind], before, after)
    assert after in read_bytes(new, "page").text
    assert all_but_text(new) == all_but_text(samples[kind])


def test_taking_out_specks_leaves_the_next_word_in_its_own_box(samples):
    edits = [Edit(0, 6, "Celui ", "", 1), Edit(6, 10, "qui ", "", 1)]
    new = write_back(read_bytes(samples["alto"], "page"), edits).files["page"]
    assert new == samples["alto"].replace(b"Celui", b"").replace(b"qui", b"")


def test_whatever_is_not_left_out_is_read_back(samples, kind):
    rng = random.Random(0)
    document = read_bytes(samples[kind], "page")
    for _ in range(200):
        spans = re.finditer(rf".{{1,{rng.randint(1, 9)}}}", document.text)
        afters = ["", "x", "e s", "les ", "caries"]
        edits = [Edit(*x.span(), x[0], rng.choice(afters), 1) for x in spans if rng.random() < 0.4]
        files, left_out = write_back(document, edits)
        wanted = apply_edits(document.text, [edit for edit in edits if edit not in left_out])
        assert "".join(read_bytes(files["page"], "page").text.split()) == "".join(wanted.split())


def test_a_letter_that_the_encoding_lacks_is_written_as_a_reference(samples, kind):
    latin = samples[kind].decode().replace("UTF-8", "ISO-8859-1").encode("latin-1")
    assert b"c&#339;urs" in rewritten(latin, "dés", "cœurs")[0]


def test_an_edit_that_would_move_a_line_is_left_out_and_told(samples, kind):
    new, left_out = rewritten(samples[kind], "\nprend", " prend", "join")
    assert new == samples[kind]
    assert [edit.after for edit in left_out] == [" prend"]


@pytest.mark.parametrize("kind", ["alto", "hocr"])
def test_the_gap_between_two_boxes_cannot_be_closed(samples, kind):
    new, left_out = rewritten(samples[kind], " ", "", "spacing")
    assert (new, len(left_out)) == (samples[kind], 1)


def mended(path, **words):
    document = read(path)
    found = re.finditer("|".join(words), document.text)
    edits = [Edit(*word.span(), word[0], words[word[0]], 1) for word in found]
    return write_back(document, edits).files[str(path)]


@pytest.fixture
def glyphs(cases):
    words = {"prernier": "premier", "demier": "dernier", "donne": "Adonne", "talon.": ""}
    return etree.fromstring(mended(cases / "23-glyphs.alto.xml", **words))


def test_a_glyph_holds_one_character_and_each_has_its_confidence(glyphs):
    strings = list(glyphs.iter("{*}String"))
    assert {"premier", "dernier", "Adonne"} < {string.get("CONTENT") for string in strings}
    for string in strings:
        assert [glyph.get("CONTENT") for glyph in string] == list(string.get("CONTENT"))
        assert len(string.get("CC")) == len(string.get("CONTENT"))


def test_valid_alto_stays_valid(glyphs):
    if not ALTO_SCHEMA.exists():
        pytest.skip("the ALTO schema is not at hand")
    # The schema takes one group of attributes from XLink's, which is on the web.
    schema = etree.parse(ALTO_SCHEMA)
    for node in schema.xpath("//*[local-name() = 'import' or starts-with(@ref, 'xlink:')]"):
        node.getparent().remove(node)
    etree.XMLSchema(schema).assertValid(glyphs)


@pytest.mark.parametrize("name", ["Dupont", "Du Pont", "aDuponts"])
def test_a_transkribus_tag_stays_on_its_word(cases, name):
    new = mended(cases / "09-tag-offsets.page.xml", rnêle="mêle", Dupont=name).decode()
    start, length = map(int, re.search(r"offset:(\d+); length:(\d+)", new).groups())
    assert read_bytes(new.encode(), "page").text[start : start + length] == name


def test_the_plain_copy_is_corrected_too_and_keeps_its_own_spelling(cases):
    data = (cases / "10-plaintext.page.xml").read_bytes().replace("à".encode(), b"a", 1)
    assert rewritten(data, "caries", "cartes")[0] == data.replace(b"caries", b"cartes")


def test_lines_out_of_order_are_corrected_in_their_region(samples):
    data = samples["page"].replace(b'"l1"', b'"l1" index="2"').replace(b'"l2"', b'"l2" index="1"')
    assert rewritten(data, "prcmier", "premier")[0] == data.replace(b"prcmier", b"premier")


def test_garbled_accents_are_written_back_mended(samples, kind):
    garbled = samples[kind].decode().replace("é", "Ã©").encode()
    assert write_back(read_bytes(garbled, "page"), []).files == {"page": samples[kind]}


def test_a_gzipped_file_comes_back_gzipped(samples):
    new, _ = rewritten(gzip.compress(samples["alto"]), "caries", "cartes")
    assert gzip.decompress(new) == samples["alto"].replace(b"caries", b"cartes")


def test_the_order_of_bytes_stays(samples):
    source = "\ufeff" + samples["alto"].decode().replace("UTF-8", "UTF-16")
    new, _ = rewritten(source.encode("utf-16-be"), "caries", "cartes")
    assert new == source.replace("caries", "cartes").encode("utf-16-be")


def test_plain_text_has_no_layout():
    with pytest.raises(ValueError, match="only ALTO, PAGE and hOCR"):
        write_back(read_bytes(b"le jeu", "page"), [])
