"""The list of a source's pages, and numbering them."""

import hashlib
import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from rules.edition import Citation
from rules.edition.facsimile import Page
from rules.edition.facsimile.store import write_facsimile
from rules.exports import tei
from tests.desk import Running, tabs

# The second head is misread, the third page is a plate, and the last has its number at the foot.
RAW = (
    "22 TOTON\nUn.\nDeux com-\n\f28 TOTON\nmence.\nTrois.\n\f"
    "\fTOTON\nQuatre.\nCinq et\n\fdemi.\nSix.\n25\n"
)
FURNITURE = [
    'label = "running head", raw = "22 TOTON", page = 22',
    'label = "running head", raw = "28 TOTON", page = 28',
    'label = "running head", raw = "TOTON"',
    'label = "page number", raw = "25"',
]
CLAUSES = {
    "Un.": "page = 22",
    "Deux com- mence.": 'page = "22-23"',
    "Trois.": "page = 28\ndraft = true",
    "Quatre.": "draft = true",
    "Cinq et demi.": "draft = true",
    "Six.": "page = 25\ndraft = true",
}


def write_book(root, raw=RAW, furniture=FURNITURE, clauses=CLAUSES, images=False):
    folder = root / "corpus" / "book"
    folder.mkdir()
    (folder / "raw.txt").write_bytes(raw.encode())
    checksum = hashlib.sha256(raw.encode()).hexdigest()
    about = f'format = 1\ntitle = "A book"\nwork = "livre"\nsha256 = "{checksum}"\n'
    (folder / "source.toml").write_text(about)
    tables = ["[[furniture]]\n" + piece.replace(", ", "\n") for piece in furniture]
    tables += [
        f'# Remark {n}\n[[clause]]\nid = "book.c{n}"\nkind = "advice"\n{more}\n'
        f'starts = "{text}"\nends = "{text}"\ntext = "{text}"'
        for n, (text, more) in enumerate(clauses.items(), 1)
    ]
    (folder / "clauses.toml").write_text("\n\n".join(["format = 1", *tables]) + "\n")
    if images:
        Image.new("1", (900, 1200), 1).save(image := root.parent / "page.png")
        starts = [0, *(feed.end() for feed in re.finditer("\f", raw))]
        ends = [*(start - 1 for start in starts[1:]), len(raw)]
        pages = [
            Page(number=n, start=start, end=end, width=900, height=1200, image=image)
            for n, (start, end) in enumerate(zip(starts, ends, strict=True), 1)
        ]
        (folder / "facsimile").mkdir()
        write_facsimile(folder / "facsimile", raw, pages)


@pytest.fixture(params=[True, False], ids=["images", "text"])
def book(root, open_desk, request):
    write_book(root, images=request.param)
    return open_desk(root)


def column(desk, key="number"):
    return [page[key] for page in desk.get("page-list", source="book")["pages"]]


def number(desk, first, value, **values):
    values.setdefault("was", column(desk)[first - 1])
    return desk.send("number-pages", source="book", first=first, value=value, **values)


def cited(desk):
    clauses = desk.stored().sources["book"].clauses
    assert [(x.page, x.page_inferred) for x in clauses] == [
        (x.page, x.page_inferred) for x in desk.desk.workspace.sources["book"].clauses
    ]
    return [f"[{x.page}]" if x.page_inferred else x.page for x in clauses]


def heads(desk):
    return [piece.page for piece in desk.stored().sources["book"].furniture]


def test_each_page_has_its_number_and_state_and_a_misread_one_is_pointed_out(book):
    assert column(book) == ["22", "28", "", "", "25"]
    assert column(book, "state") == ["read", "partly read", "no clause", "unread", "unread"]
    assert column(book, "doubt") == ["", "Out of sequence: between 22 and 25", "", "", ""]
    assert column(book, "leaf") == [1, 2, 3, 4, 5]


def test_mending_one_number_makes_furniture_citation_and_tei_agree(book):
    before = book.files()
    assert number(book, 2, "23", printed="first").status_code == 200
    assert (heads(book), cited(book)) == (["22", "23", "", ""], ["22", "22-23", "23", "", "", "25"])
    assert not any(column(book, "doubt"))
    edition = book.stored()
    assert "p. 23" in str(Citation(edition, edition.grounds["book.c3"]))
    assert re.findall(r'<pb [^>]*n="(2.)"', tei.write(edition)) == ["22", "23", "25"]
    assert (book.root / "corpus/book/clauses.toml").read_text().count("# Remark") == 6
    book.do("undo")
    assert book.files() == before


def test_numbering_onward_leaves_out_a_plate_and_infers_what_the_scan_does_not_show(book):
    response = number(book, 1, "22", printed="first", last=5, leftOut="#3")
    assert response.json["did"] == "numbered pages #1 to #5 as 22 to 25"
    assert column(book) == ["22", "[23]", "", "[24]", "25"]
    assert heads(book) == ["22", "[23]", "[24]", ""]
    assert cited(book) == ["22", "[22-23]", "[23]", "[24]", "[24-25]", "25"]
    assert 'n="[24]"' in tei.write(book.stored())


def test_roman_numbers_run_up_to_a_page(book):
    number(book, 1, "VIII", printed="all", last=4)
    assert column(book) == ["VIII", "IX", "[X]", "XI", "25"]
    assert cited(book) == ["VIII", "VIII-IX", "IX", "XI", "XI-25", "25"]
    assert not any(column(book, "doubt"))


def test_a_number_is_inferred_unless_the_editor_says_that_it_is_printed(book):
    number(book, 4, "24")
    assert cited(book)[3:] == ["[24]", "[24-25]", "25"]
    number(book, 4, "[24]", printed="first")
    assert column(book)[3] == "[24]"
    number(book, 4, "")
    assert (heads(book)[2], cited(book)[3:]) == ("", ["", "[25]", "25"])


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"value": "22-23"}, "one number"),
        ({"value": "12v", "last": 4}, "cannot count on"),
        ({"last": 6}, "has 5 pages"),
        ({"last": 1}, "has 5 pages"),
        ({"last": 4, "leftOut": "5"}, "cannot be left out"),
        ({"last": 4, "leftOut": "plate"}, "cannot be left out"),
        ({"was": "27"}, "another tab"),
        ({"first": 3}, "Number it together"),
    ],
)
def test_a_bad_numbering_is_refused_and_nothing_changes(root, open_desk, values, said):
    write_book(root)
    desk = open_desk(root)
    before = desk.files()
    assert said in number(desk, **{"first": 2, "value": "23", **values}).json["error"]
    assert desk.files() == before


def test_without_form_feeds_heads_open_the_pages_and_lost_heads_leave_a_range(root, open_desk):
    clauses = {"Un.": "", "Deux.": "", "Trois.": "page = 24\npage_inferred = true", "Six.": ""}
    furniture = [FURNITURE[1], 'label = "running head", raw = "25 TOTON", page = 25']
    write_book(root, "Un.\n28 TOTON\nDeux.\nTrois.\n25 TOTON\nSix.\n", furniture, clauses)
    desk = open_desk(root)
    assert column(desk, "clause") == ["book.c1", "book.c2", "book.c4"]
    number(desk, 2, "23", printed="first")
    assert (heads(desk), cited(desk)) == (["23", "25"], ["", "[23-24]", "[24]", ""])
    number(desk, 3, "25", printed="first")
    assert cited(desk)[3] == "25"
    assert not any(column(desk, "doubt"))


def test_in_a_text_that_marks_no_pages_a_number_runs_on_from_a_clause(root, open_desk):
    write_book(root, "Un. Deux. Trois.", [], dict.fromkeys(["Un.", "Deux.", "Trois."], ""))
    desk = open_desk(root)
    assert desk.get("page-list", source="book")["isUnpaged"]
    desk.do("number-clauses", "book.c3", was="", value="8")
    desk.do("number-clauses", "book.c1", was="", value="7", printed=True)
    assert cited(desk) == ["7", "7", "[8]"]


def test_a_moved_footnote_keeps_to_the_page_of_its_mark(root, open_desk):
    mark = 'label = "note mark", raw = "[1]", after = "Un.", note = "book.c2"'
    write_book(root, "Un.[1]\n\fNote.\nDeux.", [mark], dict.fromkeys(["Un.", "Note.", "Deux."], ""))
    desk = open_desk(root)
    number(desk, 1, "7", printed="all", last=2)
    assert cited(desk) == ["7", "[7]", "8"]


def test_a_section_keeps_its_title_when_its_first_clause_becomes_furniture(root, open_desk):
    write_book(root, "Planche.\n\fUn.", [], {"Planche.": 'title = "The Mill"', "Un.": ""})
    desk = open_desk(root)
    desk.do("furniture", "book.c1", word=0, end=1, value="noise")
    assert column(desk, "state") == ["no clause", "read"]
    assert desk.stored().sections["book"].title == "The Mill"


def test_a_thumbnail_is_small_and_is_sent_once(root, open_desk):
    write_book(root, images=True)
    http, address = open_desk(root).http, "/api/thumbnail?source=book&number="
    response = http.get(f"{address}3")
    assert Image.open(io.BytesIO(response.data)).size == (240, 320)
    again = http.get(f"{address}3", headers={"If-None-Match": response.headers["ETag"]})
    assert (again.status_code, http.get(f"{address}6").status_code) == (304, 404)


def test_pages_are_numbered_in_their_list_and_in_the_text(root, open_desk, browser, monkeypatch):
    monkeypatch.setenv("OCR_FIX_MODEL", str(root / "no model"))
    write_book(root, images=True)
    with Running(root) as desk, tabs(browser) as open_tab:
        editor = open_tab(f"{desk.address}#text/book.c4")
        page = editor.page
        editor.enter("P", "24")
        expect(page.locator("#page")).to_have_value("[24]")
        page.get_by_role("link", name="Pages").click()
        page.get_by_role("button", name="1 number to check").click()
        editor.enter("Enter", "23")
        numbers = page.locator(".page-card button")
        expect(numbers).to_have_text(["p. 22", "p. 23", "No number", "p. [24]", "p. 25"])
        expect(numbers.nth(1)).to_be_focused()
        numbers.first.click()
        editor.type("i")
        page.get_by_label("Pages to number").select_option("Up to #4, now [24]")
        page.get_by_label("to leave out").fill("3")
        editor.press("Enter")
        expect(numbers).to_have_text(["p. i", "p. [ii]", "No number", "p. [iii]", "p. 25"])
        page.locator(".page-card[data-state='no clause'] a").click()
        expect(page.locator("#number")).to_have_value("3")
    assert cited(open_desk(root))[1] == "[i-ii]"


def test_a_number_that_the_scan_shows_is_printed_and_keeps_its_spelling(root, open_desk):
    feet = ['label = "page number", raw = "vij"', 'label = "page number", raw = "viij"']
    write_book(
        root,
        "Un.\nvij\n\fDeux.\nviij\n\fTrois.",
        feet,
        dict.fromkeys(["Un.", "Deux.", "Trois."], ""),
    )
    number(desk := open_desk(root), 1, "vij", last=3, printed="none")
    assert column(desk) == ["vij", "viij", "[ix]"]
