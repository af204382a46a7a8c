import hashlib
import json
import os

import pytest
from lxml import etree

from ocr_fix import Edit, apply_edits
from rules.edition import Citation, bundled_edition
from rules.edition.export import FORMATS, export
from tests import scanning

CLAUSES, RAW = "corpus/scan/clauses.toml", "corpus/scan/raw.txt"
TEI = {"t": "http://www.tei-c.org/ns/1.0"}
XML_ID = "{http://www.w3.org/XML/1998/namespace}id"
PAGES = [
    "On y joue avec trois dés et un cornet.\n\nChacun met deux jetons dans le panier,",
    "— 8 —\n\navant de tirer les places. Celui qui avoit la\nmain jette les dés le premier.",
]
AWKWARD = '<b a="1">&amp; ]]> \x07'


def tei(edition):
    return etree.fromstring(export(edition, "tei").encode())


def layer(element, *left_out):
    """The text under an element, by the recipe in the TEI header."""
    name = etree.QName(element).localname
    if name in left_out:
        return " " if name == "fw" else ""
    if name == "g":
        return chr(int(element.get("n")[2:], 16))
    if name == "pb":
        return "\f" if element.get("type") == "form-feed" else ""
    inside = (layer(child, *left_out) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inside)


def assert_recoverable(edition):
    document = tei(edition)
    for source in edition.sources.values():
        blocks = document.xpath("//t:body/t:div[@n=$n]/t:ab", n=source.id, namespaces=TEI)
        raw = "".join(layer(block, "corr", "reg") for block in blocks)
        assert hashlib.sha256(raw.encode()).hexdigest() == source.sha256
    segs = document.xpath("//t:seg", namespaces=TEI)
    for seg, clause in zip(segs, edition.clauses, strict=True):
        assert seg.get(XML_ID).lstrip("_") == clause.id
        assert layer(seg, "sic", "reg", "fw").split() == clause.text.split()
        assert (
            layer(seg, "sic", "orig", "fw").split() == Citation(edition, clause).normalized.split()
        )
    pointers = " ".join(
        document.xpath("//@target | //@corresp | //@resp | //@source | //@facs")
    ).split()
    assert {pointer[1:] for pointer in pointers} <= set(document.xpath("//@xml:id"))
    return document


@pytest.fixture
def awkward(toton):
    """Markup, controls, CRLF, a form feed, and an old spelling that is also misread."""
    raw = toton.read(RAW).replace("deux", f"deux {AWKWARD}").replace("avoit", "a voit")
    toton.set_raw(raw.replace("\nTOT 41", "\fTOT 41").replace("\n", "\r\n"))
    toton.change(CLAUSES, "deux", f"deux {json.dumps(AWKWARD)[1:-1]}")
    toton.change(CLAUSES, '"The tense is odd."', json.dumps(AWKWARD))
    toton.change(CLAUSES, "toton.heading", "1750.heading")
    return toton


@pytest.fixture
def illustrated(fresh, rulebook):
    """A source imported with its images, and the same text given a library's pages later."""
    scanning.write_scan(fresh.root / "rafle", PAGES)
    fresh.write("later.txt", "\n\n".join(PAGES))
    for command in (
        ("import", "rafle", "later.txt"),
        ("add-images", "later", "rafle", "--iiif", "http://127.0.0.1/f{7}"),
    ):
        assert rulebook(*command).status == 0
    fresh.change("corpus/rafle/clauses.toml", "trois dés et un cornet", "trois dés et un cornot")
    return fresh


def test_the_tei_points_from_the_text_to_the_page(illustrated):
    document = assert_recoverable(illustrated.load())

    def shown_by(path):
        [facs] = document.xpath(f"(//t:div[@n='rafle']//{path}/@facs)[1]", namespaces=TEI)
        return document.xpath("id($names)", names=facs.replace("#", ""))

    def corners(zone):
        return tuple(int(zone.get(side)) for side in ("ulx", "uly", "lrx", "lry"))

    urls = document.xpath("//t:surface/t:graphic/@url", namespaces=TEI)
    assert urls[1] == "http://127.0.0.1/f8/full/900,/0/default.jpg"
    assert [(illustrated.root / url).is_file() for url in urls[2:]] == [True, True]
    surfaces = [f"#{name}" for name in document.xpath("//t:surface/@xml:id", namespaces=TEI)]
    assert [pb.get("facs") for pb in document.xpath("//t:pb", namespaces=TEI)] == surfaces
    assert len(document.xpath("//t:lb[@facs]", namespaces=TEI)) == 2 * 5
    first, _, second = scanning.lines_of(PAGES[0])
    [word] = shown_by("t:choice[t:corr='cornot']")
    assert corners(word) == dict(first)["cornet."]
    opening, closing = shown_by("t:seg[contains(., 'Chacun')]")
    assert corners(opening) == (*second[0][1][:2], *second[-1][1][2:])
    assert (closing.getparent().get(XML_ID), corners(closing)[1]) == (surfaces[3][1:], 164)


def test_the_bundled_texts_are_recoverable_from_the_tei():
    document = assert_recoverable(bundled_edition())
    assert set(document.xpath("//t:corr/@resp", namespaces=TEI)) == {"#pipeline", "#editor"}
    assert document.xpath("//t:pb/@n", namespaces=TEI) == ["203", "205", "206", "170"]
    gaps = [gap.id for source in bundled_edition().sources.values() for gap in source.gaps]
    assert document.xpath("//t:gap/@xml:id", namespaces=TEI) == gaps


def test_awkward_text_stays_text_in_the_tei(awkward):
    document = assert_recoverable(awkward.load())
    assert not document.xpath("//t:b", namespaces=TEI)
    assert layer(document.xpath("//t:note[@type='editorial']", namespaces=TEI)[0]) == AWKWARD
    [page_break] = document.xpath("//t:pb", namespaces=TEI)
    assert page_break.get("n") == "41"
    [spelling] = document.xpath("//t:choice[t:reg='avait']", namespaces=TEI)
    assert layer(spelling, "corr", "reg") == "a voit"


def test_the_editors_words_stay_out_of_the_body(toton):
    body, back = (layer(part) for part in tei(toton.load()).find("t:text", TEI))
    for words in ("four faces", "made again", "other faces are lost", "Each player", "The pool."):
        assert (words in body, words in back) == (False, True)


@pytest.mark.skipif("TEI_SCHEMA" not in os.environ, reason="TEI_SCHEMA does not name a tei_all.rng")
@pytest.mark.xdist_group("tei")
def test_the_tei_is_valid(awkward, fresh, request, tei_schema):
    awkward.change("corpus/scan/clauses.toml", 'kind = "rule"', 'kind = "rule"\nformerly = ["1.a"]')
    for edition in (bundled_edition(), awkward.load(), fresh.load()):
        tei_schema.assertValid(tei(edition))
    tei_schema.assertValid(tei(request.getfixturevalue("illustrated").load()))


def test_json_has_clauses_links_and_readings(toton, rulebook):
    data = json.loads(rulebook("export", "--format", "json").out)
    assert (data["format"], data["edition"]["version"]) == (1, "2.1")
    assert data["clauses"][2]["normalized"] == "celui qui avait la main fait tourner le toton."
    assert data["links"][1]["grounds"] == ["toton.take-all", "toton.faces"]
    assert data["links"][0]["examples"] == [{"source": "opening_pool(3)\n", "want": "6\n"}]
    assert [(r["id"], r["default"]) for r in data["readings"]] == [("toton.all", "pool")]
    assert [ground["basis"] for ground in data["supplements"]] == ["witness", "conjecture"]


def test_the_corrections_in_json_turn_raw_into_established_text(awkward):
    data = json.loads(export(awkward.load(), "json"))
    raw = data["sources"][0]["raw"]
    for clause in data["clauses"]:
        edits = [
            Edit(c["start"], c["end"], c["raw"], c["established"], 1) for c in clause["corrections"]
        ]
        mended = apply_edits(raw[: clause["end"]], edits)[clause["start"] :]
        assert mended.split() == clause["text"].split()


@pytest.mark.parametrize("form", FORMATS)
def test_the_command_writes_the_same_to_a_file(toton, rulebook, form):
    assert rulebook("export", "--format", form, "--out", "out/file") == (0, "", "")
    assert toton.read("out/file") == rulebook("export", "--format", form).out != ""


def test_a_faulty_corpus_is_not_exported(toton, rulebook):
    toton.change(RAW, "jelons", "jetons")
    status, out, err = rulebook("export")
    assert (status, out, "the raw file has changed" in err) == (2, "", True)


def test_an_export_never_replaces_the_corpus(toton, rulebook):
    assert rulebook("export", "--out", CLAUSES).status == 2
    assert toton.faults() == []


def test_an_unknown_format(toton):
    with pytest.raises(ValueError, match="tei, json, bibtex, csl"):
        export(toton.load(), "docx")
