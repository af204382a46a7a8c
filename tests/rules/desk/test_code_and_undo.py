"""The desk goes on working while the editor writes Python, or TOML, elsewhere."""

import shutil

import pytest
from playwright.sync_api import expect

from rules.edition import load_edition
from tests.desk import Running, tabs

CUTS = "corpus/scan/clauses.toml"


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def translate(desk, clause, value):
    desk.do("annotate", clause, field="translation", was="", value=value)


def test_a_function_that_cannot_be_loaded_gets_no_second_skeleton(desk, root):
    rewrite(path := root / "functions/toton.py", "return 2", "return (2")
    (fault,) = desk.get("check")["unloaded"]["toton.stake"]
    assert (fault["place"], "SyntaxError" in fault["message"]) == ("functions/toton.py:10", True)
    before = path.read_text()
    assert "functions/toton.py:10" in desk.send("start-function", "toton.stake").json["error"]
    assert path.read_text() == before
    desk.do("join", "toton.stake")
    assert not desk.stored("toton.stake").pending


def test_a_clause_is_not_implemented_while_its_example_fails(desk, root):
    rewrite(root / "functions/toton.py", '"toton.stake"', '"toton.stake", "toton.take-all"')
    rewrite(root / "functions/toton.py", "return 2", "return 3")
    assert "an example of stake fails" in desk.send("implemented", "toton.take-all").json["error"]
    assert desk.stored("toton.take-all").pending


def test_undo_passes_over_a_skeleton_that_has_been_filled_in(desk, root):
    translate(desk, "toton.stake", "Two each.")
    desk.do("start-function", "toton.spin")
    rewrite(root / "functions/toton.py", "raise NotImplementedError", "return True")
    assert "passed over: started a function" in desk.send("undo").json["error"]
    desk.do("undo")
    assert desk.stored("toton.stake").translation == ""
    assert desk.stored("toton.spin").pending
    assert "return True" in (root / "functions/toton.py").read_text()


def test_undo_and_redo_keep_what_was_edited_elsewhere_in_the_file(desk, root):
    desk.do("id", "toton.stake", value="ante", confirmed=True)
    rewrite(code := root / "functions/toton.py", "return 2", "return 1 + 1")
    rewrite(root / CUTS, 'page = "41"', 'page = "42"')
    for action, name in ("undo", "toton.stake"), ("redo", "toton.ante"):
        desk.do(action)
        assert f'@rule("{name}")' in code.read_text()
        assert "1 + 1" in code.read_text()
        assert [(x.id, x.page) for x in desk.stored().clauses[1::2]] == [
            (name, "40"),
            ("toton.take-all", "42"),
        ]


def test_undo_waits_for_a_broken_file_to_be_mended(desk, root):
    translate(desk, "toton.stake", "Two each.")
    rewrite(root / CUTS, "pending = true", "pending = ")
    assert "Mend this first" in desk.send("undo").json["error"]
    rewrite(root / CUTS, "pending = ", "pending = true")
    desk.do("undo")
    assert desk.stored("toton.stake").translation == ""


@pytest.mark.parametrize("words", ["trois jetons", "EACH PLAYER", "sic", "autre.stake"])
def test_find_looks_in_every_source_with_its_translations_and_notes(open_desk, root, words):
    other = shutil.copytree(root / "corpus/scan", root / "corpus/autre") / "clauses.toml"
    rewrite(other, '"toton.', '"autre.')
    rewrite(other, 'deux jetons au jeu ;"', 'trois jetons au jeu ;"\ntranslation = "Each player"')
    found = open_desk(root).get("seek", clause="toton.take-all", words=words)
    assert found == {"clause": "autre.stake"}


def test_typing_and_faults_in_the_panel(browser, root, open_desk, monkeypatch):
    monkeypatch.setenv("OCR_FIX_MODEL", str(root / "no model"))
    elsewhere = open_desk(root)
    with Running(root) as desk, tabs(browser) as open_tab:
        editor = open_tab(f"{desk.address}#text/toton.spin")
        page = editor.page
        editor.press("i")
        editor.type("hal")
        editor.press("Escape")
        assert (editor.clause, page.input_value("#id")) == ("toton.spin", "toton.spin")

        editor.press("o")
        editor.type("The first half, ")
        elsewhere.do("id", "toton.spin", value="turn")
        expect(page.locator("#id")).to_have_value("toton.turn", timeout=30_000)
        editor.type("and the second.")
        editor.press("Enter")
        assert elsewhere.stored("toton.turn").notes == ("The first half, and the second.",)

        editor.press("t")
        editor.type("He spins ")
        elsewhere.do("join", "toton.stake")
        expect(page.locator("#id")).to_have_value("toton.stake", timeout=30_000)
        editor.type("the top.")
        editor.press("Enter")
        assert load_edition(root).grounds["toton.stake"].translation == "He spins the top."

        rewrite(root / "functions/toton.py", "return 2", "return (2")
        fault = page.locator("#functions .fault")
        expect(fault).to_contain_text("SyntaxError", timeout=60_000)
        link = f"vscode://file{root}/functions/toton.py:10"
        expect(fault.get_by_role("link")).to_have_attribute("href", link)
        editor.press("x")
        expect(page.locator("#status")).to_contain_text("cannot be loaded")
