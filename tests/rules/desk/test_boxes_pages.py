"""Every page opens, whether or not a clause starts on it."""

import pytest

from tests.scanned_edition import write_edition


@pytest.fixture
def root(tmp_path):
    return write_edition(tmp_path / "loo")


@pytest.mark.parametrize(
    ("number", "furniture", "is_run_on"),
    [(2, ["LOO 2"], True), (3, [], True), (5, ["PLATE II.", "vr xx\nii oo"], False)],
)
def test_a_page_with_no_clause_has_its_image_and_furniture(desk, number, furniture, is_run_on):
    view = desk.get("page", source="scan", number=number)
    assert view == desk.get("page", clause=f"page/scan/{number}")
    page = view["page"]
    assert (page["number"], page["clauses"], page["isRunOn"]) == (number, [], is_run_on)
    assert [image["number"] for image in page["images"]] == [number]
    assert [mark["text"] for mark in page["marks"]] == furniture


@pytest.mark.parametrize(("number", "clause"), [(-1, "heading"), (4, "pay"), (99, "deal")])
def test_any_other_number_opens_at_a_clause(desk, number, clause):
    assert desk.get("page", source="scan", number=number)["clause"] == f"loo.{clause}"


def test_furniture_is_unmarked_there_and_an_undo_comes_back(desk):
    start = desk.get("page", clause="page/scan/5")["page"]["marks"][0]["start"]
    view = desk.do("unmark", "loo.pay", place="page/scan/5", start=start)
    assert (view["page"]["number"], desk.stored(view["clause"]).text) == (5, "PLATE II.")
    assert desk.do("undo", "loo.deal")["clause"] == "page/scan/5"
    assert desk.do("teach", "page/scan/3", word="loo")["clause"] == "page/scan/3"


def test_a_broken_file_never_moves_the_editor_to_another_clause(desk, root):
    (root / "corpus/scan/clauses.toml").write_text("[[clause")
    assert "Mend this first" in desk.get("page", clause="loo.pay", source="scan")["error"]
    assert "Mend this first" in desk.send("read", "loo.pay", was="", value=True).json["error"]
