"""What an editor marks by drawing a box on the page."""

import pytest
from PIL import Image

from rules.desk.boxes.cells import Printed, table_text
from rules.editing.images.figures import address_of
from rules.edition.facsimile import Box, Page
from tests.scanned_edition import MISSED, box_of, write_edition

WHOLE = {"source": "scan", "left": 0, "top": 0, "right": 900, "bottom": 600}


@pytest.fixture
def root(tmp_path):
    return write_edition(tmp_path / "loo")


def places(desk, box, kind):
    return desk.http.post("/api/box-places", json=box).json[kind]


def texts(desk):
    return [clause.text for clause in desk.stored().clauses]


def test_a_missed_line_ends_the_unfinished_clause_and_the_raw_text_stays(desk, root):
    raw = (root / "corpus/scan/raw.txt").read_bytes()
    first, second = places(desk, box_of(1, 3), "words")
    assert first["label"] == "after « Each player stakes three », in loo.stake"
    assert second["label"] == "before « The eldest hand leads. », in loo.lead"
    desk.do("missed-words", **first["asked"], value=MISSED)
    desk.do("missed-words", **second["asked"], value="Then\n")
    assert texts(desk)[1:3] == [f"Each player stakes three {MISSED}", "Then The eldest hand leads."]
    assert (root / "corpus/scan/raw.txt").read_bytes() == raw
    assert desk.send("missed-words", **first["asked"], value=MISSED).status_code == 409


@pytest.mark.parametrize(
    ("box", "words"),
    [
        (WHOLE | {"number": 3}, "other card NEW of that"),
        (box_of(2, 2) | {"left": 490, "right": 600}, "other card NEW of that"),
        (WHOLE | {"number": 2, "top": 110, "bottom": 160}, "of clubs NEW unless"),
        (box_of(2, 2), "of clubs NEW of that"),
    ],
)
def test_words_go_where_the_box_stands_or_replace_those_in_it(desk, box, words):
    desk.do("missed-words", **places(desk, box, "words")[0]["asked"], value="NEW")
    assert words in desk.stored("loo.knave").text


def test_a_table_is_cut_out_of_its_clause_and_undone_at_once(desk):
    before = desk.files()
    view = desk.do("box-table", **box_of(4, 1, 3))
    table = desk.stored(view["clause"])
    assert table.rows == [["Pair", "2"], ["Pair royal", "6"], ["Flush", "10"]]
    assert texts(desk)[4:7] == ["The stakes are", table.text, "and no more is paid."]
    desk.do("undo")
    assert desk.files() == before


def test_a_table_joins_clauses_and_takes_back_its_furniture(desk):
    desk.do("split", "loo.pay", word=3)
    joined = desk.do("split", "loo.pay-2", word=10)["clause"]
    desk.do("furniture", "loo.pay-2", word=9, end=10, value="page number")
    table = desk.stored(desk.do("box-table", **box_of(4, 1, 3))["clause"])
    assert table.text == "Pair | 2\nPair royal | 6\nFlush | 10"
    assert joined in table.formerly


@pytest.mark.parametrize(
    ("box", "complaint"),
    [
        (box_of(4, 1, 3) | {"right": 200}, "« 2 » among these words"),
        (WHOLE | {"number": 3}, "no words in this box"),
        (WHOLE | {"number": 4, "left": 899, "right": 10**9}, "too small"),
        (WHOLE | {"number": 7}, "no image"),
        (WHOLE | {"number": 4, "top": "0"}, "needs 'top'"),
    ],
)
def test_a_box_that_holds_no_table_changes_nothing(desk, box, complaint):
    before = desk.files()
    assert complaint in desk.send("box-table", **box).json["error"]
    assert desk.files() == before


def test_cells_follow_the_columns_and_a_title_makes_none():
    rows = [
        "         Stakes",
        "Hand        Pays    Takes",
        "Pair royal            12",
        "Flush.....   2",
    ]
    words = [
        Printed(
            word, Box(10 * row.index(word), 30 * n, 10 * (row.index(word) + len(word)), 30 * n + 20)
        )
        for n, row in enumerate(rows)
        for word in row.split()
    ]
    assert table_text(words[::-1]).splitlines()[1:] == [
        "Hand | Pays | Takes",
        "Pair royal | | 12",
        "Flush | 2 |",
    ]


def test_a_figure_is_cut_from_a_plate_with_no_text(desk):
    before, box = desk.files(), WHOLE | {"number": 3, "left": 100, "bottom": 300}
    desk.do("box-figure", **box, **places(desk, box, "figure")[0]["asked"])
    [figure] = desk.stored("loo.knave").figures
    with Image.open(figure.file) as image:
        assert image.size == (800, 300)
    name = f"figures/{figure.file.name}"
    with desk.http.get("/api/figure", query_string={"clause": "loo.knave", "name": name}) as shown:
        assert shown.data == figure.file.read_bytes()
    desk.do("undo")
    assert desk.files() == before
    desk.do("redo")
    desk.do("remove-figure", "loo.knave", figure=name)
    assert not figure.file.exists() and not desk.stored("loo.knave").figures


def test_the_words_in_a_figure_become_furniture_and_its_old_picture_goes(desk, root):
    cuts = root / "corpus/scan/clauses.toml"
    cuts.write_text(cuts.read_text().replace('"loo.heading"', '"loo.heading"\ntitle = "Lanterloo"'))
    desk.do("box-figure", "loo.lead", **box_of(6, 0) | {"top": 200, "bottom": 300})
    [old] = desk.stored("loo.lead").figures
    box = box_of(1, 0, 2) | {"right": 250}
    desk.do("box-figure", "loo.lead", **box)
    assert texts(desk)[:2] == ["OF LOO.", "stakes three"]
    desk.do("box-figure", "loo.lead", **box_of(1, 0), replaces=True)
    first = desk.stored().clauses[0]
    assert (first.id, first.title) == ("loo.stake", "Lanterloo")
    assert len(desk.stored("loo.lead").figures) == 1 and not old.file.exists()


def test_a_library_is_asked_for_the_box_as_it_lies_before_the_page_is_turned():
    page = Page(number=1, start=0, end=0, width=9, height=9, iiif="https://x.test/1", turn=90)
    address = address_of(page, (0, 0, 0.5, 0.25))
    assert address == "https://x.test/1/pct:0.0,50.0,25.0,50.0/max/90/default.jpg"
