"""Tables, styles, unclear words and notes, changed at the desk and read back from the files."""

import pytest

from rules.desk.furniture_and_gaps import mark_furniture
from rules.desk.markup.quotations import keep_quoted
from rules.edition import load_edition
from rules.edition.inline_marks import emphasis_of, note_marks
from rules.edition.unclear import unclear_in
from tests.marked_up import TEXTS, add_loo


@pytest.fixture
def root(root):
    return add_loo(root)


def on(desk, action, name, words, **values):
    """Send a change to the first place in a clause that has these words."""
    every, wanted = desk.desk.workspace.clause(name).text.split(), words.split()
    first = next(n for n in range(len(every)) if every[n : n + len(wanted)] == wanted)
    return desk.send(action, name, word=first, end=first + len(wanted), **values)


def do(desk, *asked, **values):
    """The desk must then hold just what the files do."""
    response = on(desk, *asked, **values)
    assert response.status_code == 200, response.json
    held, read = desk.desk.workspace.sources["loo"], desk.stored().sources["loo"]
    assert (held.furniture, held.emphasis) == (read.furniture, read.emphasis)
    assert [(x.id, x.text, x.start, x.end, x.inset, x.sign) for x in held.clauses] == [
        (x.id, x.text, x.start, x.end, x.inset, x.sign) for x in read.clauses
    ]


def found(desk, name, finder=emphasis_of):
    clause = desk.stored(name)
    spans = finder(desk.stored().sources["loo"], clause)
    return [(span.kind, clause.text[span.start : span.end]) for span in spans]


def marks(desk, name):
    clause = desk.stored(name)
    calls = note_marks(desk.stored().sources["loo"], clause)
    return [(clause.text[:at].split()[-1], sign, note) for at, sign, note in calls]


def test_prose_becomes_a_table_by_the_lines_and_spaces_of_its_scan(desk):
    assert desk.get("cells", clause="loo.pay")["rows"] == [["Pair", "2"], ["Flush", "5"]]
    rows = [["", "", " Pays  "], ["", "", ""], ["Pair", "", "2"], ["Flush"]]
    desk.do("table", "loo.pay", rows=rows)
    assert desk.stored("loo.pay").rows == [["", "Pays"], ["Pair", "2"], ["Flush", ""]]
    assert desk.get("cells", clause="loo.pay")["rows"] == desk.stored("loo.pay").rows


@pytest.mark.parametrize("rows", [[], [[""]], [["a|b"]], [[1]], ["ab"]])
def test_cells_that_make_no_table_are_refused(desk, rows):
    before = desk.files()
    assert desk.send("table", "loo.pay", rows=rows).status_code == 422
    assert desk.files() == before


def test_a_style_goes_on_and_off_the_very_words_selected(desk):
    before = desk.files()
    do(desk, "style", "loo.loo", "player who wins", value="small-capitals")
    do(desk, "style", "loo.loo", "who", value="small-capitals")
    assert found(desk, "loo.loo") == [("small-capitals", "player"), ("small-capitals", "wins")]
    assert found(desk, "loo.deal") == []
    for _ in range(2):
        do(desk, "style", "loo.loo", "player who wins", value="small-capitals")
    assert desk.files() == before


def test_the_italics_that_a_transcriber_typed_come_off_too(desk):
    do(desk, "style", "loo.lead", "hand", value="italic")
    do(desk, "style", "loo.lead", "2nd", value="superscript")
    assert found(desk, "loo.lead") == [("italic", "elder"), ("superscript", "nd")]
    do(desk, "style", "loo.lead", "hand", value="italic")
    assert ("italic", "hand") in found(desk, "loo.lead")


def test_a_word_stays_unclear_when_it_is_retyped_and_split_off(desk):
    do(desk, "style", "loo.loo", "trick", value="unclear")
    text = desk.stored("loo.loo").text.replace("trick", "stricken")
    desk.do("retype", "loo.loo", value=text)
    second = desk.do("split", "loo.loo", word=3)["clause"]
    assert found(desk, second, unclear_in) == [("unclear", "stricken")]
    assert found(desk, second) == []


def test_a_supplied_word_is_marked_with_the_one_before_it(desk):
    assert "word before" in on(desk, "style", "loo.loo", "whole", value="unclear").json["error"]
    do(desk, "style", "loo.loo", "the whole", value="unclear")
    assert [words for _, words in found(desk, "loo.loo", unclear_in)] == ["the", "whole"]


def test_new_furniture_leaves_emphasis_where_it_was(desk):
    do(desk, "style", "loo.loo", "no trick is", value="italic")
    workspace, was = desk.desk.workspace, desk.stored("loo.loo").text
    change = mark_furniture(workspace, desk.desk.inspector, "loo.loo", was, range(5, 6), "noise")
    workspace.commit(keep_quoted(workspace, change))
    assert found(desk, "loo.loo") == [("italic", "no is")]


@pytest.mark.parametrize(
    ("host", "word", "stray", "left"),
    [
        ("loo.deal", "player.*", "*", "player."),
        ("loo.loo", 'looed"', '"', "looed"),
        ("loo.loo", "trick", "", "trick"),
        ("loo.loo", "pool.", "", "pool."),
    ],
)
def test_a_note_is_tied_to_a_sign_that_was_read_misread_or_lost(desk, host, word, stray, left):
    do(desk, "style", "loo.miss", "† Or takes", value="italic")
    do(desk, "tie-note", host, word, note="loo.miss", sign="†", stray=stray)
    assert marks(desk, host) == [(left, "†", "loo.miss")]
    assert (desk.stored("loo.miss").kind, desk.stored("loo.miss").text) == (
        "note",
        "Or takes the miss.",
    )
    shown = desk.get("markup", first="loo.deal", last="loo.pay")["loo.miss"]
    assert (shown["host"], shown["sign"]) == (host, "†")
    desk.do("untie-note", note="loo.miss")
    assert (marks(desk, host), desk.stored().sources["loo"].furniture) == ([], ())
    assert desk.stored("loo.miss").text == "† Or takes the miss."
    assert found(desk, "loo.miss") == [("italic", "Or takes")]


def test_a_call_is_moved_and_its_sign_changed(desk):
    do(desk, "tie-note", "loo.deal", "player.*", note="loo.miss", sign="*", stray="*")
    do(desk, "tie-note", "loo.deal", "player.", note="loo.miss", sign="(a)", stray="")
    assert marks(desk, "loo.deal") == [("player.", "(a)", "loo.miss")]
    do(desk, "tie-note", "loo.loo", "trick", note="loo.miss", sign="†", stray="")
    assert (marks(desk, "loo.deal"), marks(desk, "loo.loo")) == ([], [("trick", "†", "loo.miss")])


def test_a_note_inside_a_clause_is_set_apart_bounded_tied_and_returned(desk):
    def texts():
        return desk.stored("loo.lead").text.partition("must ")[2], desk.stored("loo.note").text

    do(desk, "set-apart", "loo.lead", "fol- * Some deal three")
    do(desk, "add-to-note", "loo.lead", "cards only.")
    do(desk, "give-back", "loo.note", "fol-")
    assert texts() == ("fol- low suit.", "* Some deal three cards only.")
    do(desk, "style", "loo.lead", "fol- low", value="bold")
    assert found(desk, "loo.note") == []
    do(desk, "tie-note", "loo.deal", "player.*", note="loo.note", sign="*", stray="*")
    assert texts() == ("fol- low suit.", "Some deal three cards only.")
    do(desk, "give-back", "loo.note", "Some deal three cards only.")
    assert [desk.stored(f"loo.{x}").text for x in TEXTS] == [x[2] for x in TEXTS.values()]
    assert desk.stored("loo.lead").formerly == ("loo.note",)


def test_a_whole_clause_is_set_apart_so_that_its_neighbours_can_be_joined(desk):
    do(desk, "set-apart", "loo.miss", "† Or takes the miss.")
    desk.do("join", "loo.loo")
    assert desk.stored("loo.loo").text.endswith("pool. Pair 2 Flush 5")
    desk.do("split", "loo.loo", word=13)
    do(desk, "give-back", "loo.miss", "† Or takes the miss.")
    assert not desk.stored("loo.miss").inset
    assert "# On miss.\n[[clause]]\nid = 'loo.miss'" in (
        desk.root / "corpus/loo/clauses.toml"
    ).read_text("utf-8")


@pytest.mark.parametrize(
    ("action", "name", "words", "values", "said"),
    [
        ("style", "loo.deal", "five", {"value": "note-mark"}, "no style"),
        ("tie-note", "loo.deal", "five", {"note": "loo.deal"}, "another clause"),
        ("tie-note", "loo.deal", "five", {"note": "toton.spin"}, "same source"),
        ("tie-note", "loo.deal", "five", {"sign": " "}, "Give the sign"),
        ("tie-note", "loo.deal", "five", {"stray": "*"}, "has no « * »"),
        ("tie-note", "loo.pay", "Pair", {}, "stands after it"),
        ("set-apart", "loo.loo", "whole", {}, "words of the scan"),
        ("add-to-note", "loo.loo", "pool.", {}, "next to a note"),
        ("give-back", "loo.loo", "pool.", {}, "running text already"),
    ],
)
def test_what_makes_no_sense_is_refused(desk, action, name, words, values, said):
    before, values = desk.files(), {"note": "loo.miss", "sign": "*", "stray": ""} | values
    assert said in on(desk, action, name, words, **values).json["error"]
    assert desk.files() == before


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("called_after = 'Deal five'", "give the `sign`"),
        ("sign = '*'\ncalled_after = 'Pair'", "no 'Pair' before this note"),
    ],
)
def test_a_lost_sign_that_is_badly_written_by_hand_is_a_fault(root, keys, said):
    path = root / "corpus/loo/clauses.toml"
    path.write_text(path.read_text("utf-8").replace("'loo.miss'", f"'loo.miss'\n{keys}"), "utf-8")
    (fault,) = load_edition(root).faults
    assert said in fault.message
