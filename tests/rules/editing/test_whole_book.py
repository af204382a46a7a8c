"""A made-up book of three games, from its file to the site and the exports."""

import gzip
import hashlib
import json
import zipfile
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from PIL import Image

from ocr_fix.formats import Document
from ocr_fix.languages import language_of
from ocr_fix.shape import shape_of
from rules.apparatus.segments import apparatus
from rules.desk import clauses, cutting
from rules.desk.errors import Refused
from rules.desk.pages import page_view
from rules.desk.workspace import Workspace
from rules.editing.drafting.clause_kinds import Reader
from rules.editing.drafting.clauses_toml import clauses_toml
from rules.editing.drafting.draft import draft
from rules.editing.drafting.ids import Ids
from rules.editing.drafting.pages import Pages
from rules.edition import load_edition
from rules.edition.check import check
from rules.edition.export import export
from rules.edition.sources import read_source
from rules.site.book import book
from tests.rules.site.test_book import text_of

ROWS = [
    ["The greater number of cards, if it be more than twenty, counts", "3 points."],
    ["The ten of diamonds", "2"],
    ["Each ace", "1"],
]
LEADS = "The elder hand leads, and the other must follow suit if he can."


@pytest.fixture
def imported(tmp_path, monkeypatch, rulebook, cases):
    assert rulebook("new", tmp_path / "edition", "--empty", "--language", "en").status == 0
    monkeypatch.chdir(tmp_path / "edition")

    def run(name="parlour-book.txt", *options):
        run.said = rulebook("import", cases / name, "--name", "book", *options)
        assert run.said.status == 0, run.said.err
        edition = load_edition(".")
        assert check(edition) == []
        return edition

    return run


def texts(edition, *kinds):
    return [clause.text for clause in edition.clauses if clause.kind in kinds]


def with_text(edition, text):
    return next(clause for clause in edition.clauses if clause.text == text)


def publish(*names):
    path = load_edition(".").corpus / "edition.toml"
    path.write_text(f"publish = {json.dumps(names)}\n{path.read_text()}")
    return load_edition(".")


def test_a_game_is_a_section_with_its_parts_and_notes(imported):
    edition = imported()
    games = {one.id: one.title for one in edition.sections.values() if one.is_game}
    assert games == {"snip": "Snip", "long-snap": "The Long Snap", "snorum": "Snorum"}
    snip = edition.sections["snip"].clauses
    headings = [(one.text, one.level) for one in snip if one.kind == "heading"]
    assert headings == [("SNIP.", 1), ("COUNTING.", 2), ("HINTS FOR PLAY.", 2)]
    assert with_text(edition, "Keep the knave until the last trick.").kind == "advice"
    note = with_text(edition, "In the north the dealer leads.")
    assert (note.section, note.kind, note.page, note.page_inferred) == ("snip", "note", "1", True)
    assert [c.kind for c in edition.clauses if "aunts" in c.text] == ["commentary"]
    assert not any("terms" in clause.text for clause in edition.clauses)
    work = edition.works["book"]
    assert (work.title, work.authors) == ("The Parlour Book", ("Tobias Harker",))
    assert "The Long Snap (" in imported.said.out


def test_nothing_cuts_a_sentence_and_no_typed_mark_is_a_correction(imported):
    edition = imported()
    assert with_text(edition, "Whoever holds the knave takes the pool.").page == "1-2"
    assert with_text(edition, LEADS).kind == "rule"
    assert with_text(edition, "The table, as laid.").inset
    assert edition.grounds["snip.table"].rows == ROWS
    segments = apparatus(edition, edition.sources["book"]).values()
    assert [part for parts in segments for part in parts if part.by] == []


def test_cite_quotes_a_table_by_rows_and_a_note_with_its_clause(imported, rulebook):
    leads = with_text(imported(), LEADS).id
    lines = rulebook("cite", "snip.table").out.splitlines()
    assert [[cell.strip() for cell in line[14:].split("|")] for line in lines[1:4]] == ROWS
    said = " ".join(rulebook("cite", leads).out.split())
    assert "after « hand leads, »: « In the north the dealer leads. »" in said
    assert "« elder hand » (italic)" in said


def test_the_exports_have_the_shape_and_still_give_back_the_raw_text(imported):
    edition = imported()
    exported = {one["id"]: one for one in json.loads(export(edition, "json"))["clauses"]}
    leads = exported[with_text(edition, LEADS).id]
    assert exported["snip.table"]["rows"] == ROWS
    assert leads["emphasis"] == [{"style": "italic", "start": 4, "end": 14}]
    assert leads["marks"] == [{"at": 21, "sign": "1", "note": "snip.note-1"}]
    tei = etree.fromstring(export(edition, "tei").encode())
    etree.strip_elements(tei, "{*}reg", with_tail=False)
    raw = "".join("".join(ab.itertext()) for ab in tei.iterfind(".//{*}body//{*}ab"))
    assert raw == edition.sources["book"].raw
    assert tei.xpath("//*[@function='note-mark']/@target")[0] == "#snip.note-1"
    etree.strip_elements(tei, "{*}metamark", with_tail=False)
    rows = tei.xpath("id('snip.table')")[0].iter("{*}row")
    assert [[" ".join(cell.xpath("string()").split()) for cell in row] for row in rows] == ROWS
    assert [hi.text for hi in tei.iter("{*}hi")] == ["elder hand", "ten"]


def test_the_site_and_the_book_show_the_shape(imported, rulebook, tmp_path):
    edition = imported()
    assert rulebook("build").status == 0
    page = etree.HTML((edition.root / "site/sections/snip.html").read_bytes())
    rows = page.xpath("//*[@id='snip.table']//*[@class='rb-established']//tr")
    assert [[cell.xpath("string()") for cell in row] for row in rows] == ROWS
    row = page.xpath(f"//*[@id='{with_text(edition, LEADS).id}']")[0]
    assert row.xpath(".//*[@class='rb-established']//i/text()") == ["elder hand"]
    assert row.xpath(".//*[@class='rb-established']//sup/a/@href") == ["#snip.note-1"]
    assert row.getnext().get("id") in ("snip.note-1", "snip.figure")
    home = etree.HTML((edition.root / "site/index.html").read_bytes())
    assert home.xpath("//*[@class='rb-title']/a/text()") == ["Snip", "The Long Snap", "Snorum"]
    assert "The ten of diamonds 2 Each ace 1" in text_of(book(edition, "pdf"))


def test_a_worked_game_comes_first_and_the_drafts_are_marked(imported, rulebook):
    edition = imported()
    desk, name = Workspace(edition.root), edition.sections["snorum"].clauses[1].id
    desk.commit(clauses.mark_read(desk, name, desk.clause(name).text, is_read=True))
    assert rulebook("build").status == 0
    home = etree.HTML((edition.root / "site/index.html").read_bytes())
    shelf = [item.xpath("string()") for item in home.xpath("//*[contains(@class, 'shelf')]/li")]
    assert ["unedited draft" in item for item in shelf] == [False, True, True]
    assert "Snorum" in shelf[0]


CODE = """from rules.edition import rule


@rule("{0}")
def {1}():
    '''
    >>> {1}()
    1
    '''
    return 1
"""


def implement(edition, text, function):
    name, cuts = with_text(edition, text).id, edition.sources["book"].folder / "clauses.toml"
    before, heading, rest = cuts.read_text().partition(f'id = "{name}"')
    cuts.write_text(before + heading + rest.replace("pending = true\n", "", 1))
    (edition.root / "functions" / f"{function}.py").write_text(CODE.format(name, function))
    return name


def test_what_is_not_published_goes_nowhere(imported, rulebook, tmp_path):
    edition = imported()
    kept = implement(edition, LEADS, "leader")
    implement(edition, "The loser pays a gooseberry.", "gooseberry")
    (edition.root / "docs/sections").mkdir(parents=True)
    (edition.root / "docs/sections/snorum.md").write_text("# On the gooseberry\n")
    edition = publish("snip")
    assert rulebook("build").status == 0
    site = edition.root / "site"
    with zipfile.ZipFile(site / "_static/rulebook/python.zip") as bundle:
        bundle.extractall(tmp_path / "bundle")
    files = [*site.rglob("*"), *(tmp_path / "bundle/edition").rglob("*")]
    data = [path.read_bytes() for path in files if path.is_file()]
    data += [gzip.decompress(one) for one in data if one.startswith(b"\x1f\x8b")]
    data += [text_of(book(edition, form)).encode() for form in ("pdf", "epub")]
    everything = b"".join(data).lower()
    assert b"in the north the dealer leads" in everything
    withheld = (b"gooseberry", b"walnut", b"hazelnut", b"snorum", b"our aunts")
    assert [word for word in withheld if word in everything] == []
    in_the_browser = load_edition(tmp_path / "bundle/edition")
    assert (in_the_browser.faults, in_the_browser.grounds[kept].text) == ((), LEADS)
    assert "gooseberry" in rulebook("cite", "gooseberry").out


def test_publishing_names_a_section_that_is_unknown_or_needed(imported):
    edition = imported()
    leads = implement(edition, LEADS, "leader")
    pays = with_text(edition, "The loser pays a gooseberry.").id
    (edition.root / "functions/leader.py").write_text(CODE.format(f'{leads}", "{pays}', "leader"))
    said = [fault.message for fault in check(publish("snip", "snorun"))]
    assert any("no section 'snorun'" in one and "snorum" in one for one in said)
    assert f"this is published, but {pays} is not; add 'snorum' to 'publish'" in said


@pytest.mark.parametrize(
    ("options", "games"),
    [
        (["--headings", "^(SN[A-Z]+)"], ["snip", "snorum"]),
        (["--pages", "3-4"], ["long-snap", "snorum"]),
        (["--pages", "Two in one=3-4"], ["snip", "two-in-one"]),
    ],
)
def test_the_editor_overrules_the_outline(imported, options, games):
    sections = imported("parlour-book.txt", *options).sections.values()
    assert [section.id for section in sections if section.is_game] == games


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--headings", "("], "is no regular expression"),
        (["--headings", "WHIST"], "no heading has the pattern"),
        (["--pages", "90-99"], "has no page from 90 to 99"),
        (["--pages", "all"], "as 22-35"),
        (["--outline"], "Snorum (3 clauses, p. 4)"),
    ],
)
def test_a_bad_direction_or_a_look_at_the_outline_writes_nothing(
    imported, rulebook, cases, options, said
):
    status, out, err = rulebook("import", cases / "parlour-book.txt", *options)
    assert (said in out + err, status) == (True, 0 if "--outline" in options else 2)
    assert load_edition(".").sources == {}


def test_a_sentence_runs_on_past_the_notes_of_its_page(imported):
    edition = imported("38-notes-page")
    assert texts(edition, "rule")[1:] == [
        "He that holds the knave of clubs may change it for the turn-up, but he shall not lead it "
        "to the first trick.",
        "Whoever revokes pays four counters to his adversary, and loses the deal.",
    ]
    assert texts(edition, "note")[1] == "Of the revoke."
    segments = apparatus(edition, edition.sources["book"]).values()
    fixes = [(x.scanned, x.established, x.by) for parts in segments for x in parts if x.by]
    assert fixes == [("ad- versary,", "adversary,", "pipeline")]


def test_the_desk_cuts_around_a_note_and_retypes_it(imported):
    edition = imported("38-notes-page")
    desk, host, note = Workspace(edition.root), *edition.clauses[1:3]
    desk.commit(cutting.split(desk, host.id, host.text, host.text.split().index("he")))
    desk.commit(clauses.retype(desk, note.id, note.text, "In the country they give six."))
    with pytest.raises(Refused, match="within another clause"):
        cutting.split(desk, note.id, "In the country they give six.", 2)
    assert load_edition(".").clauses == [
        replace(one, place=read.place)
        for one, read in zip(desk.sources["book"].clauses, load_edition(".").clauses, strict=True)
    ]
    assert load_edition(".").faults == ()
    assert [x["kind"] for x in page_view(desk, note.id, [], 1)["marks"]] == ["furniture"]


def test_a_better_scan_keeps_the_notes_and_their_marks(imported, rulebook, cases, tmp_path):
    before = imported()
    better = tmp_path / "better.txt"
    better.write_text((cases / "parlour-book.txt").read_text().replace("Each ace ", "Every ace"))
    assert rulebook("import", better, "--name", "book", "--replace").status == 0
    after = load_edition(".")
    assert (after.faults, [*after.sources]) == ((), ["book"])
    assert [(c.id, c.inset) for c in after.clauses] == [(c.id, c.inset) for c in before.clauses]
    marks = [piece.note for piece in after.sources["book"].furniture if piece.note]
    assert marks == ["snip.note-1", "long-snap.note-2"]


def test_a_librarys_page_bars_are_pages(imported):
    edition = imported("40-page-bars.txt")
    assert [clause.page for clause in edition.clauses] == ["41", "41", "41-42", "42-43", "43"]
    assert "If two cards be equal, the elder hand is preferred." in texts(edition, "rule")


def test_an_ebooks_wrapper_holds_no_rule(imported):
    kinds = [clause.kind for clause in imported("41-ebook-wrapper.txt").clauses]
    assert kinds == ["heading", "rule", "rule"]


def test_a_web_pages_pages_are_the_clauses(imported):
    assert imported("36-page-spans.html").clauses[1].page == "13-14"


def test_a_web_page_brings_its_emphasis_and_only_its_own_pictures(imported, tmp_path):
    (tmp_path / "book").mkdir()
    for path in (tmp_path / "book/board.gif", tmp_path / "private.png"):
        Image.new("L", (30, 20)).save(path)
    (tmp_path / "book/index.html").write_text(
        "<html><h1>Two Games</h1><h2>Snip</h2><p>Take a card, or <i>a</i> counter.</p>"
        "<figure><img src=board.gif><figcaption>The board.</figcaption></figure>"
        "<h3>Laws</h3><p>Aces are low.</p><h2>Snap</h2><p>Pay one.</p><img src=../private.png>"
    )
    edition = imported(tmp_path / "book/index.html")
    assert [one.id for one in edition.sections.values() if one.is_game] == ["snip", "snap"]
    [board] = with_text(edition, "The board.").figures
    assert Image.open(board.file).size == (30, 20)
    assert with_text(edition, "Pay one.").figures == ((None, ""),)
    take = json.loads(export(edition, "json"))["clauses"][2]
    assert take["emphasis"] == [{"style": "italic", "start": 16, "end": 17}]


BITS = ["The dealer pays", "one to each.", "SNIP.", "LAWS.", "CONTENTS", "CHAP. II.", "1. He cuts."]
BITS += ["_the", "knave_", "=Ace=", "[1]", "[1] A note.", "*", "* See above", "[Illustration]", "]"]
BITS += ["[Footnote 1: So.]", "[Illustration: A  |  B", "[Pg 3]", "Fig. 2.", "LOO, _s._ A game."]
BITS += ["| a | | 2 |", "+----+", "Pair    2", "Ace ..... 4", "Digitized by Google", "12", "ad-"]
BITS += [*"\n\n\n\f", *["\n\n"] * 6]


@pytest.fixture(scope="module")
def reader():
    return Reader([], language_of("en"))


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(BITS), min_size=1, max_size=30))
def test_whatever_its_shape_a_draft_is_read_back_with_all_its_words(reader, tmp_path_factory, bits):
    raw = " ".join(bits).replace("\n ", "\n").replace(" \n", "\n")
    document = Document(raw, "text")
    shape = shape_of(document, language_of("en"))
    pages = Pages(raw, "", document, shape)
    made = draft(raw, (), shape=shape, pages=pages, name="book", reader=reader, ids=Ids(()))
    if not made.clauses:
        return
    folder, faults = tmp_path_factory.mktemp("source"), []
    (folder / "raw.txt").write_bytes(raw.encode())
    checksum = hashlib.sha256(raw.encode()).hexdigest()
    (folder / "source.toml").write_text(f'format=1\ntitle="A"\nwork="a"\nsha256="{checksum}"')
    (folder / "clauses.toml").write_text(clauses_toml(made))
    source = read_source(folder, faults)
    assert faults == []
    assert [(c.start, c.end) for c in source.clauses] == [(c.start, c.end) for c in made.clauses]
    parts = [part for parts in apparatus(None, source, ()).values() for part in parts]
    assert [part for part in parts if part.by and not part.is_spacing] == []
