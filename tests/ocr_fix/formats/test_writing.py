import random
import re

import pytest
from lxml import etree

from ocr_fix import Edit, apply_edits
from ocr_fix.formats import read_bytes, write_back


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


def test_plain_text_has_no_layout():
    with pytest.raises(ValueError, match="only ALTO, PAGE and hOCR"):
        write_back(read_bytes(b"le jeu", "page"), [])
