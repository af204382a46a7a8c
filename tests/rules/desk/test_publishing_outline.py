"""Mending the outline, and choosing what is published."""

import pytest

from rules.desk.errors import Question
from rules.desk.publishing.mending import move_rest
from rules.edition.check import check
from rules.edition.publication import published

SECTION = """\
# About the top.
format = 1
title = "The top"

[[conjecture]]
id = "toton.falls"
near = "toton.spin"
reason = "It must fall."

[[reading]]
name = "twice"
question = "Twice?"
near = "toton.falls"

[[reading.option]]
name = "no"
meaning = "Once."
argument = "It says so."

[[reading.option]]
name = "yes"
meaning = "Twice."
argument = "It might."
"""


def settings(root, lines):
    path = root / "corpus/edition.toml"
    path.write_text(path.read_text() + lines)
    return path


def going_out(desk):
    return [clause.text[:8] for clause in published(desk.stored()).clauses]


def divide(desk):
    desk.do("start-section", "toton.spin", name="coup", title="Le coup")


def test_the_outline_lists_each_section(desk):
    desk.do("kind", "toton.spin", was="advice", value="heading")
    assert [x["id"] for x in desk.get("outline-headings", section="toton")["headings"]] == [
        "toton.spin"
    ]
    divide(desk)
    outline = desk.get("outline")
    rows = [(x["name"], x["title"], x["pages"], x["clauses"]) for x in outline["sections"]]
    assert rows == [("toton", "Toton", "40", 2), ("coup", "Le coup", "40–41", 2)]
    assert outline["sections"][0]["words"] == "Chacun met deux jetons au jeu ;"
    assert outline["publish"] is None


def test_a_section_gets_a_title_and_is_marked_as_no_game(desk):
    desk.do("rename-section", section="toton", was="Toton", title="The top", name="toton")
    desk.do("mark-game", section="toton", isGame=False)
    section = desk.stored().sections["toton"]
    assert (section.title, section.is_game) == ("The top", False)
    stale = desk.send("rename-section", section="toton", was="Toton", title="T", name="toton")
    assert stale.status_code == 409
    desk.do("mark-game", section="toton", isGame=True)
    assert desk.stored().sections["toton"].is_game


def test_a_new_name_reaches_the_section_s_file_its_code_and_the_lists(desk, root):
    (root / "corpus/sections").mkdir()
    (root / "corpus/sections/toton.toml").write_text(SECTION)
    path = settings(root, 'sections = ["toton"]\npublish = [\n  "toton", # agreed with B.\n]\n')
    before, values = desk.files(), {"section": "toton", "was": "The top", "name": "top"}
    assert desk.send("rename-section", **values, title="Top").json["question"]
    desk.do("rename-section", **values, title="Top", confirmed=True)
    edition = desk.stored()
    assert (list(edition.sections), edition.publish) == (["top"], ("top",))
    assert edition.sections["top"].title == "Top"
    assert edition.present_id("toton.falls") == edition.readings[0].near == "top.falls"
    assert edition.present_id("toton.stake") == "top.stake"
    assert check(edition) == []
    assert 'sections = ["top"]' in path.read_text()
    assert "# agreed with B." in path.read_text()
    desk.do("undo")
    assert desk.files() == before


def test_dividing_takes_along_what_hangs_on_the_clauses_and_merging_brings_it_back(desk, root):
    (root / "corpus/sections").mkdir()
    (root / "corpus/sections/toton.toml").write_text(SECTION)
    ids = list(desk.stored().grounds)
    divide(desk)
    coup = desk.stored().sections["coup"]
    assert (coup.title, coup.supplements[0].id) == ("Le coup", "coup.falls")
    assert [len(reading.options) for reading in coup.readings] == [2]
    desk.do("merge-section", section="coup", into="toton")
    edition = desk.stored()
    assert list(edition.grounds) == ids
    assert edition.present_id("coup.falls") == "toton.falls"
    assert [(x.title, len(x.readings)) for x in edition.sections.values()] == [("The top", 1)]
    assert check(edition) == []


@pytest.mark.parametrize("name", ["", "Le Coup", "../x", "toton", "table", "a" * 300])
def test_a_bad_name_is_refused(desk, name):
    assert desk.send("start-section", "toton.spin", name=name, title="T").status_code == 422


@pytest.mark.parametrize(
    ("file", "text"),
    [("docs/games/coup.md", "# Mine\n"), ("functions/game.py", 'class G:\n    name = "coup"\n')],
)
def test_a_name_on_which_a_page_or_a_game_depends_stays(desk, root, file, text):
    divide(desk)
    (root / file).parent.mkdir(parents=True, exist_ok=True)
    (root / file).write_text(text)
    answer = desk.send("rename-section", section="coup", was="Le coup", title="T", name="turn")
    assert answer.json["error"].startswith(f"{file} depends on the name coup")


def test_to_withhold_the_last_section_publishes_none_and_all_need_a_yes(desk):
    divide(desk)
    desk.do("publish-section", section="coup", published=False)
    assert desk.stored().publish == ("toton",)
    desk.do("publish-section", section="toton", published=False)
    assert going_out(desk) == []
    desk.do("teach", word="toton")
    assert desk.stored().publish == ()
    desk.do("publish-section", section="coup", published=True)
    assert desk.stored().publish == ("coup",)
    assert desk.send("publish-all").json["question"]
    desk.do("publish-all", confirmed=True)
    assert desk.stored().publish is None
    desk.do("publish-none")
    assert going_out(desk) == []


@pytest.mark.parametrize(("listed", "after"), [('["toton"]', 4), ("[]", 0), ('["coup"]', 0)])
def test_a_new_section_is_published_only_if_its_clauses_were(desk, root, listed, after):
    settings(root, f"publish = {listed}\n")
    divide(desk)
    assert len(going_out(desk)) == after


@pytest.mark.parametrize(
    ("listed", "said", "after"), [("toton", "published too", 4), ("coup", "withheld too", 0)]
)
def test_a_merge_that_changes_what_goes_out_asks_first(desk, root, listed, said, after):
    divide(desk)
    settings(root, f'publish = ["{listed}"]\n')
    answer = desk.send("merge-section", section="coup", into="toton").json
    assert answer["question"]
    assert said in answer["error"]
    assert len(going_out(desk)) == 2
    desk.do("merge-section", section="coup", into="toton", confirmed=True)
    assert len(going_out(desk)) == after


def test_to_move_withheld_clauses_to_a_published_section_asks_first(desk, root):
    divide(desk)
    settings(root, 'publish = ["toton"]\n')
    move = (desk.desk.inspector, "coup.take-all", "toton")
    with desk.desk.changing() as workspace:
        with pytest.raises(Question, match="the 1 clause of « Le coup » will be published"):
            move_rest(workspace, *move, confirmed=False)
        workspace.commit(move_rest(workspace, *move, confirmed=True))
    assert published(desk.stored()).clauses[-1].id == "toton.take-all"


def test_a_book_s_section_called_table_is_withheld_like_any_other(desk, root):
    path = root / "corpus/scan/clauses.toml"
    path.write_text(path.read_text().replace("toton.take-all", "table.take-all"))
    settings(root, 'publish = ["toton"]\n')
    assert list(published(desk.stored()).sections) == ["toton"]
    assert len(going_out(desk)) == 3


def test_a_name_that_the_editor_chose_outlives_a_move_there_and_back(desk):
    desk.do("id", "toton.spin", value="turn")
    desk.do("section", "toton.turn", value="coup")
    desk.do("merge-section", section="coup", into="toton")
    assert desk.stored().present_id("toton.spin") == "toton.turn"
