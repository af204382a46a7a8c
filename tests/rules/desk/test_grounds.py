"""Witnesses, conjectures, readings and the book's examples, edited at the desk."""

import shutil

import pytest

from rules.desk.errors import Refused
from rules.desk.grounds import notation
from rules.desk.grounds.records import Record, Records
from rules.edition.load import BUNDLED_ROOT

SECTION = """\
format = 1
title = "Toton"

# From memory.
[[witness]]
id = "toton.three"  # check the page
near = "toton.stake"
works = ["livre"]
fact = 'Three counters.'

[[reading]]
name = "stake"
near = "toton.stake"
question = "How much?"
# The base text.
[[reading.option]]
name = "two"
meaning = "Two."
argument = "So the book."
brings = []
# The other one.
[[reading.option]]
name = "no"
meaning = "Three."
argument = "So another."
ground = "toton.three"

[[example]]
clause = "toton.stake"
moves = [
  "spin",  # the first
  ["spin", "au jeu"],
]
bears_on = ["stake"]
[example.start]
readings = { stake = "no" }
"""
OPTIONS = [
    {"meaning": "It is lost.", "argument": "One."},
    {"meaning": "It is not lost.", "argument": "Two."},
]


@pytest.fixture
def file(root):
    path = root / "corpus" / "sections" / "toton.toml"
    path.parent.mkdir()
    path.write_text(SECTION)
    return path


def shown(desk, kind):
    return [one["form"] for one in desk.get("grounds")["records"] if one["kind"] == kind][-1]


def add(desk, kind, work=None, **form):
    return desk.send("save-record", kind=kind, section="toton", form=form, work=work or {})


def edit(desk, kind, confirmed=False, **values):
    was = shown(desk, kind)
    asked = {"was": was, "form": was | values, "confirmed": confirmed}
    return desk.send("save-record", kind=kind, section="toton", **asked)


def remove(desk, kind):
    return desk.send("remove-record", kind=kind, section="toton", was=shown(desk, kind))


def pairs(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


@pytest.mark.parametrize(
    "corpus", [BUNDLED_ROOT / "corpus", *BUNDLED_ROOT.glob("docs/examples/*/corpus")]
)
def test_every_record_can_be_saved_unchanged_and_typed_in_anew(corpus, tmp_path, open_desk):
    shutil.copytree(corpus, tmp_path / "corpus")
    desk = open_desk(tmp_path)
    before, records = desk.files(), desk.get("grounds")["records"]
    for one in records:
        desk.do("save-record", **one, was=one["form"])
    assert desk.files() == before

    for one in Records(desk.desk.workspace).all:
        typed = Record(one.kind, one.section).filled(one.form)
        assert (typed.values, typed.parts) == (one.values, one.parts)


def test_a_witness_brings_its_new_book_and_one_undo_takes_both_back(desk):
    before = desk.files()
    book = {"title": "Hoyle's Games", "authors": "Edmond Hoyle", "year": "1750"}
    add(desk, "witness", book, fact="The stake is three counters.", near="toton.stake")
    edition = desk.stored()
    witness = edition.grounds["toton.stake-three-counters"]
    assert (witness.works, edition.works["hoyle-1750"].year) == (("hoyle-1750",), 1750)
    assert "cites hoyle-1750" in desk.send("remove-work", work="hoyle-1750").json["error"]
    desk.do("undo")
    assert desk.files() == before


def test_a_book_is_added_and_removed_by_itself(desk):
    before = desk.files()
    desk.do("add-work", work={"title": "Livre"})
    assert list(desk.stored().works) == ["livre", "livre-2"]
    desk.do("remove-work", work="livre-2")
    assert desk.files() == before
    assert "source.toml cites livre" in desk.send("remove-work", work="livre").json["error"]


def test_a_witness_of_a_printing_must_quote_it(root, open_desk):
    shutil.copytree(root / "corpus/scan", other := root / "corpus/other")
    (other / "clauses.toml").unlink()
    with (other / "source.toml").open("a") as source:
        source.write('printing_of = "scan"\nsiglum = "B"\n')
    desk = open_desk(root)
    witness = {"fact": "B.", "printing": "B", "near": "toton.stake"}
    assert "has no 'trois'" in add(desk, "witness", **witness, reads="trois").text
    add(desk, "witness", **witness, reads="deux jelons")
    assert desk.stored("toton.b").works == ("livre",)


def test_a_conjecture_at_a_gap_shows_beside_the_clause_of_the_gap(desk):
    desk.do("gap", "toton.spin", value="A leaf is lost.")
    (gap,) = (x["id"] for x in desk.get("grounds/choices")["grounds"] if x["kind"] == "gap")
    add(desk, "conjecture", reason="Stake.", near=gap)
    (record,) = desk.get("grounds")["records"]
    assert (record["id"], record["clause"]) == ("toton.stake-2", "toton.spin")


def test_a_new_reading_and_its_options_are_named_from_their_words(desk):
    add(
        desk, "reading", question="Is a throw off the table lost?", near="toton.spin", parts=OPTIONS
    )
    (reading,) = desk.stored().readings
    assert (reading.name, [x.name for x in reading.options]) == (
        "throw-off-table",
        ["lost", "not-lost"],
    )


@pytest.mark.parametrize(
    ("kind", "form", "cause"),
    [
        ("witness", {"fact": "So."}, "needs a book"),
        ("witness", {"fact": "So.", "works": ["none"]}, "no work called none"),
        ("witness", {"fact": "So.", "works": [1]}, "a list of texts"),
        ("conjecture", {}, "needs what you suppose"),
        ("conjecture", {"reason": "So.", "id": "spin"}, "already used"),
        ("conjecture", {"reason": "So.", "id": "A b"}, "small letters"),
        ("conjecture", {"reason": "So.", "near": "toton.x"}, "called toton.x"),
        ("reading", {"question": "?", "near": "toton.spin", "parts": OPTIONS[:1]}, "two or more"),
        ("example", {"function": "stake"}, "either the value"),
        ("example", {"function": "stake", "prints": "(1"}, "cannot be read"),
        ("example", {"moves": "a | not there"}, "not the book's words"),
        ("example", {"outcome": pairs(to_move="x")}, "must be a seat"),
        ("example", {"moves": "a", "start": pairs(readings="stake: x")}, "are two, no"),
        ("example", {"moves": "a", "clause": "toton.x"}, "no clause toton.x"),
        ("term", {}, "has no 'term'"),
    ],
)
def test_what_check_would_fault_is_refused(file, desk, kind, form, cause):
    before = desk.files()
    assert cause in add(desk, kind, **{"clause": "toton.stake"} | form).json["error"]
    assert desk.files() == before


def test_adopting_an_option_moves_it_with_its_comment(file, desk):
    edit(desk, "reading", parts=shown(desk, "reading")["parts"][::-1])
    head, rest = SECTION.split("# The base")
    two, rest = rest.split("# The other")
    other, tail = rest.split("\n\n", 1)
    assert file.read_text() == f"{head}# The other{other}\n# The base{two}\n{tail}"


def test_options_come_and_go_and_an_empty_brings_is_kept(file, desk):
    two, other = shown(desk, "reading")["parts"]
    new = OPTIONS[0] | {"brings": {"listed": True, "ids": ["toton.spin"]}}
    edit(desk, "reading", parts=[two, other, new])
    assert [x.brings for x in desk.stored().readings[0].options] == [(), None, ("toton.spin",)]
    edit(desk, "reading", parts=shown(desk, "reading")["parts"][1:])
    assert [x.name for x in desk.stored().readings[0].options] == ["no", "lost"]
    assert "# The base text." in file.read_text()


def test_a_renamed_witness_keeps_its_old_id_and_code_follows_once_asked(root, file, desk):
    code = root / "functions/toton.py"
    code.write_text(code.read_text().replace('"toton.stake"', '"toton.stake", "toton.three"'))
    assert edit(desk, "witness", id="trois").json["question"]
    edit(desk, "witness", id="trois", confirmed=True)
    assert desk.stored("toton.trois").formerly == ("toton.three",)
    assert desk.stored().readings[0].options[1].ground == "toton.trois"
    assert '"toton.trois"' in code.read_text()
    edit(desk, "witness", id="three", confirmed=True)
    assert desk.stored("toton.three").formerly == ("toton.trois",)


def test_examples_follow_the_new_names_of_a_reading(file, desk):
    two, other = shown(desk, "reading")["parts"]
    edit(desk, "reading", name="mise", parts=[two, other | {"name": "three"}])
    (example,) = desk.stored().examples
    assert (example.bears_on, example.start) == (("mise",), {"readings": {"mise": "three"}})


def test_what_is_used_stays_until_its_users_have_gone(root, file, desk):
    assert "used by the reading toton.stake" in remove(desk, "witness").json["error"]
    assert "used by the example at toton.stake" in remove(desk, "reading").json["error"]
    remove(desk, "example")
    code = root / "functions/game.py"
    code.write_text('def f(t):\n    return t.readings["stake"]\n')
    assert "functions/game.py:2 asks for" in remove(desk, "reading").json["error"]
    code.write_text('POOL = "stake"\nCITED = "toton.three"\n')
    assert remove(desk, "reading").json["question"]
    desk.do(
        "remove-record", kind="reading", section="toton", was=shown(desk, "reading"), confirmed=True
    )
    assert "used by functions/game.py:2" in remove(desk, "witness").json["error"]
    code.unlink()
    remove(desk, "witness")
    assert not desk.get("grounds")["records"]
    assert file.read_text().count("#") == SECTION.count("#")


def test_a_record_that_was_changed_elsewhere_is_kept(file, desk):
    was = shown(desk, "witness")
    file.write_text(SECTION.replace("Three counters.", "Four counters."))
    answer = desk.send("save-record", kind="witness", section="toton", was=was, form=was)
    assert (answer.status_code, answer.json["theirs"]["fact"]) == (409, "Four counters.")


def test_a_table_of_cases_is_written_as_data_and_ends_a_clauses_wait(root, desk):
    desk.do("kind", "toton.spin", was="advice", value="example")
    assert desk.stored("toton.spin").pending
    rows = [{"prints": "no"}, {"odds": "even", "at_least": "0", "given": pairs(b="dice: 2")}]
    given = pairs(a="__import__", unused="")
    add(desk, "example", clause="toton.spin", function="stake", given=given, parts=rows)
    first, second = desk.stored().examples[0].cases
    assert (first.prints, second.at_least) == (False, 0)
    assert second.given == {"a": "__import__", "b": {"dice": 2}}
    assert not desk.stored("toton.spin").pending
    remove(desk, "example")
    assert desk.stored("toton.spin").pending


def test_a_specimen_game_keeps_its_comments_and_takes_one_item_for_a_list(file, desk):
    start, outcome = pairs(hands="5D", readings="stake: no"), pairs(pays="0, bank, 2", allowed="11")
    edit(desk, "example", moves="a\n\nb | deux jetons", start=start, outcome=outcome)
    (example,) = desk.stored().examples
    assert example.steps == (("a", ""), ("b", "deux jetons"))
    assert example.start == {"hands": ["5D"], "readings": {"stake": "no"}}
    assert example.cases[0].prints == {"pays": [[0, "bank", 2]], "allowed": ["11"]}
    assert "# the first" in file.read_text()


def test_inline_tables_can_be_edited(file, desk):
    options = [f'{{ name = "{x}", meaning = "M.", argument = "A." }}' for x in "ab"]
    reading = f'name = "r", near = "toton.spin", question = "Q?", option = [{", ".join(options)}]'
    file.write_text(f'format = 1\ntitle = "T"\nreading = [{{ {reading} }}]\n')
    edit(desk, "reading", parts=shown(desk, "reading")["parts"][::-1])
    assert desk.stored().readings[0].default.name == "b"


def test_a_published_section_cannot_rest_on_one_that_is_withheld(root, desk):
    desk.do("section", "toton.take-all", value="other")
    with (root / "corpus/edition.toml").open("a") as settings:
        settings.write('publish = ["toton"]\n')
    answer = add(desk, "conjecture", reason="So.", near="other.take-all")
    assert "other.take-all is not" in answer.json["error"]


@pytest.mark.parametrize(
    "value",
    [
        [],
        {},
        [[]],
        [[1, 2]],
        ["5C"],
        "",
        " a",
        "29",
        "no",
        'a, "b": (c)',
        "x\ny",
        -1.5,
        0,
        False,
        {"a b": [1, 2], "1": {"c": {}}},
        [{"a": 1}],
        "007",
    ],
)
def test_any_value_is_read_back_as_it_was_shown(value):
    assert repr(notation.read(notation.written(value))) == repr(value)


@pytest.mark.parametrize(
    "text", ["(", "1)", "a: 1, 2", "a:", ",", '"a', "(" * 999, "1 (2)", "): 1"]
)
def test_a_value_that_is_ill_formed_is_refused(text):
    with pytest.raises(Refused, match="cannot be read"):
        notation.read(text)
