"""The desk loses nothing, and lets no one else in."""

import difflib
import errno
import shutil
from pathlib import Path

import pytest

from ocr_fix.files import write_atomically

CUTS = "corpus/scan/clauses.toml"
RELEASED = Path(__file__).parents[2] / "released/c48a6d1/edition"


def translate(desk, value, was="", clause="toton.stake", **more):
    return desk.send("annotate", clause, field="translation", was=was, value=value, **more)


def changed_lines(before, after):
    lines = difflib.ndiff(before.splitlines(keepends=True), after.splitlines(keepends=True))
    return [line for line in lines if line[0] in "+-"]


@pytest.mark.parametrize(("mark", "end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_change_touches_only_its_own_lines(desk, root, mark, end):
    before = mark + (root / CUTS).read_text().replace("\n", end)
    (root / CUTS).write_bytes(before.encode())
    translate(desk, "Two each.")
    desk.do("read", "toton.spin", value=True)
    desk.do("field", table="edition", key="", field="editor", was="", value="A project")
    assert changed_lines(before, (root / CUTS).read_bytes().decode()) == [
        f'+ translation = "Two each."{end}',
        f"- draft = true{end}",
    ]
    desk.do("split", "toton.stake", word=2)
    after = (root / CUTS).read_bytes().decode()
    assert after.count("\n") == after.count(end)
    assert 'id   = "toton.stake"   # cited in the article' in after
    assert desk.stored().editor == "A project"


@pytest.mark.parametrize(
    "text", ['a "b" \\ \'\'\' """', "x\n[[clause]]\n# y", "mot " * 60 + '"', "\x00\x7f\t𝔞"]
)
def test_any_text_is_stored_as_typed(desk, text):
    translate(desk, text)
    assert desk.stored("toton.stake").translation == text
    assert translate(desk, "", was=text).status_code == 200


def test_inline_tables_are_spelt_out_with_their_comments(desk, root):
    table = '[[furniture]]\nlabel = "running head"\nraw = "TOT 41"\npage = 41\n'
    inline = 'furniture = [\n  # Faint.\n  { label = "running head", raw = "TOT 41" },\n]\n'
    (root / CUTS).write_text((root / CUTS).read_text().replace(table, inline))
    desk.do("furniture", "toton.spin", word=9, end=11, value="signature")
    assert len(desk.stored().sources["scan"].furniture) == 2
    assert "# Faint." in (root / CUTS).read_text()
    desk.do("undo")
    assert inline in (root / CUTS).read_text()


def test_a_change_made_outside_is_kept(desk, root):
    translate(desk, "First.")
    (root / CUTS).write_text((root / CUTS).read_text().replace("First.", "Other."))
    conflict = translate(desk, "Second.", was="First.")
    assert (conflict.status_code, conflict.json["theirs"]) == (409, "Other.")
    assert desk.send("undo").status_code == 409
    translate(desk, "Spin.", clause="toton.spin")
    assert [clause.translation for clause in desk.stored().clauses] == ["", "Other.", "Spin.", ""]


def test_a_file_that_was_broken_outside_is_named_and_left_alone(desk, root):
    (root / CUTS).write_text(broken := (root / CUTS).read_text() + "text = \n")
    assert translate(desk, "Two each.").status_code == 409
    assert desk.get("state")["unreadable"][0].startswith(f"{CUTS}:")
    assert (root / CUTS).read_text() == broken


def test_undoing_another_tabs_change_asks_first(desk):
    translate(desk, "First.", tab="one")
    assert desk.send("undo", tab="two").json["question"]
    desk.do("undo", tab="one")
    desk.do("redo")
    assert desk.stored("toton.stake").translation == "First."


def test_a_failed_write_is_told_and_leaves_every_file_as_it_was(desk, monkeypatch):
    def write(path, data):
        if path.suffix == ".py":
            raise OSError(errno.ENOSPC, "No space left on device", str(path))
        write_atomically(path, data)

    before = desk.files()
    monkeypatch.setattr("rules.editing.transaction.write_atomically", write)
    error = desk.send("id", "toton.stake", value="ante", confirmed=True).json["error"]
    assert error == "functions/toton.py could not be written: No space left on device."
    assert desk.files() == before


def test_a_link_out_of_the_edition_is_not_written_through(desk, root, tmp_path):
    outside = (root / CUTS).rename(tmp_path / "outside.toml")
    (root / CUTS).symlink_to(outside)
    assert "leads outside" in translate(desk, "Two each.").json["error"]
    assert "Two each." not in outside.read_text()


@pytest.mark.parametrize(
    "headers",
    [
        {"HTTP_X_DESK_TOKEN": ""},
        {"HTTP_X_DESK_TOKEN": "sécret"},
        {"HTTP_HOST": "example.org"},
        {"HTTP_ORIGIN": "http://example.org"},
        {"HTTP_ORIGIN": "http://localhost:81"},
        {"HTTP_ORIGIN": "null"},
    ],
)
def test_a_stranger_can_neither_read_nor_write(desk, headers):
    before, change = desk.files(), {"action": "teach", "word": "x"}
    routes = [rule.rule for rule in desk.http.application.url_map.iter_rules()]
    for route in (route for route in routes if not route.startswith("/static")):
        for method in ("GET", "POST"):
            answer = desk.http.open(route, method=method, json=change, environ_overrides=headers)
            assert answer.status_code == 403
    assert desk.files() == before


@pytest.mark.parametrize("path", ["desk/../app.py", "proof/report.py", "desk/../../x.js", "x/y.js"])
def test_only_the_pages_own_assets_are_served(desk, path):
    assert desk.http.get(f"/static/{path}").status_code == 404


@pytest.mark.parametrize(
    "change",
    [
        {"action": "field", "table": "edition", "key": "", "field": "modules"},
        {"action": "field", "table": "section", "key": "../../x", "field": "title"},
        {"action": "split", "clause": "toton.spin", "word": "2"},
        {"action": "run"},
    ],
)
def test_a_request_can_name_no_code_and_no_other_file(desk, change):
    before = desk.files()
    assert desk.send(**change, was="", value="os").status_code in (409, 422)
    assert desk.files() == before


def test_an_edition_stored_by_c48a6d1_opens_and_can_be_edited(open_desk, tmp_path):
    desk = open_desk(Path(shutil.copytree(RELEASED, tmp_path / "old")))
    before = desk.files()
    for clause in desk.stored().clauses:
        shown = desk.get("page", clause=clause.id)["page"]["clauses"]
        assert clause.text in [one["text"] for one in shown]
    assert desk.get("check")["faults"] == []
    assert desk.files() == before
    translate(desk, "Anew.", was=clause.translation, clause=clause.id)
    assert desk.stored(clause.id).translation == "Anew."
