"""The desk in a real browser, by real keys."""

import pytest
from lxml import html
from playwright.sync_api import expect

from rules.cli.app import run
from rules.edition import load_edition
from tests.desk import Running, tabs
from tests.scanning import write_scan

PAGES = [
    "LE JEU DU TOTON.\n\n1. Chacun met deux jetons au jeu.\n\n"
    "2. Celui qui a la main tourne le zorbak.\n\nIl ne peut le toucher ensuite.",
    "3. Celui qui amène le T prend tout\net le coup est fini.\n\n"
    "4. On donne les cartes à chaque joueur.",
    "5. Le perdant paie une fiche au zorbak.\n\n6. La partie se joue en trois coups.",
]


@pytest.fixture
def open_tab(browser):
    with tabs(browser) as opener:
        yield opener


@pytest.fixture
def root(root, monkeypatch):
    """With no model the corrector fails at once, and the desk goes on without doubts."""
    monkeypatch.setenv("OCR_FIX_MODEL", str(root / "no model"))
    return root


def rulebook(*arguments):
    with pytest.raises(SystemExit) as end:
        run(list(map(str, arguments)))
    assert end.value.code == 0


def stored(root, clause):
    return load_edition(root).grounds[clause]


def test_from_a_scan_to_a_site_by_keyboard_alone(open_tab, tmp_path):
    root = tmp_path / "toton"
    scan = write_scan(tmp_path / "scan", PAGES, misread={"zorbak": "xqzwk", "cartes": "caries"})
    rulebook("new", root, "--empty")
    # Our own reader's second look would leave the editor nothing to mend.
    rulebook("import", scan, "--edition", root, "--reader", "tesseract")
    with Running(root) as desk:
        editor = open_tab(desk.address)
        editor.wait_for_doubts()

        def read_up_to(clause):
            for _ in range(20):
                if editor.clause == clause:
                    return
                editor.press("Enter")
            pytest.fail(f"{clause} was not reached")

        read_up_to("toton.law-1")
        editor.enter("t", "1. Each stakes two counters.")
        editor.enter("o", "*Two*, as in [](#toton.law-6).")
        read_up_to("toton.law-2")
        while editor.word != "xqzwk.":
            assert editor.is_on_doubt
            editor.press("Space")
        expect(editor.page.locator("#scan .word-box")).to_be_in_viewport()
        expect(editor.page.get_by_role("img", name="As printed")).to_be_visible()
        editor.enter("e", "zorbak")
        editor.press("l", "Enter")
        editor.press("j", "Enter")  # it takes in the sentence after it, or else the third law
        editor.enter("/", "et le coup")
        editor.page.reload()
        editor.settle()
        editor.enter("/", "ET LE COUP")
        editor.press("s", *["Enter"] * 6)
        expect(editor.page.locator("#status")).to_have_text("Every clause of this source is read.")

    clauses = load_edition(root).clauses
    texts = [clause.text for clause in clauses]
    assert not any(clause.draft for clause in clauses)
    assert "et le coup est fini." in texts
    assert any("zorbak. Il ne peut le toucher ensuite." in text for text in texts)
    assert "5. Le perdant paie une fiche au zorbak." in texts
    rulebook("build", "--edition", root)
    pages = [html.parse(path).getroot() for path in (root / "site").rglob("toton.html")]
    (note,) = (note for page in pages for note in page.xpath("//p[@class='rb-note'][em]"))
    assert note.xpath("em/text()") == ["Two"]
    assert note.xpath("a/@href")[0].endswith("#toton.law-6")
    assert "Each stakes two counters." in note.getparent().text_content()


def test_keys_typed_ahead_of_a_slow_save_all_arrive(open_tab, root):
    with Running(root) as desk:
        editor, held = open_tab(desk.address), []
        editor.page.route("**/api/change*", lambda route: held.append(route), times=1)
        editor.type("\ntSpin it, sir.\n\n")
        while not held:
            editor.page.wait_for_timeout(20)
        held[0].continue_()
        expect(editor.page.locator("#left")).to_contain_text("4 of 4 clauses read")
    assert stored(root, "toton.take-all").translation == "Spin it, sir."


def test_a_split_over_the_page_leaves_the_unread_first_half_in_hand(open_tab, root):
    with Running(root) as desk:
        editor = open_tab(desk.address)
        editor.press("End", "ArrowLeft", "s")
        assert (editor.clause, editor.page.input_value("#number")) == ("toton.spin", "1")
        editor.enter("E", "Or, ")
        editor.press("E", "Control+Enter", "F", "3")
    edition = load_edition(root)
    assert (edition.clauses[2].text[:9], edition.clauses[2].draft) == ("Or, celui", False)
    assert edition.sources["scan"].furniture[-1].label == "signature"


def test_typing_outlives_a_server_that_is_killed_in_mid_edit(open_tab, root):
    with Running(root) as desk:
        editor = open_tab(desk.address)
        editor.enter("p", "39")
        editor.press("t")
        editor.type("Whoever has")
        desk.process.kill()
        desk.process.wait()
        editor.type(" the lead")
        editor.press("Enter")
        expect(editor.page.get_by_role("alert")).to_contain_text("The desk has stopped")
        expect(editor.page.get_by_label("Translation")).to_have_value("Whoever has the lead")
        editor.page.close()
    assert (stored(root, "toton.spin").page, load_edition(root).faults) == ("39", ())

    with Running(root, desk.port) as desk:
        editor = open_tab(desk.address)
        expect(editor.page.get_by_role("alert")).to_contain_text("Whoever has the lead")
        editor.enter("t", " spins.")
        expect(editor.page.get_by_role("alert")).to_be_empty()
    assert stored(root, "toton.spin").translation == "Whoever has the lead spins."


def test_two_tabs_never_overwrite_each_other(open_tab, root):
    with Running(root) as desk:
        one, two = open_tab(desk.address), open_tab(desk.address)
        two.press("t")
        two.type("Second")
        one.press("t", "ControlOrMeta+a")
        one.type("First")
        one.press("Enter")
        expect(two.page.locator(".current .rb-translation")).to_have_text("First")
        two.press("Enter")
        expect(two.page.get_by_role("alert")).to_contain_text("It now reads « First »")
        assert stored(root, "toton.spin").translation == "First"
        two.page.get_by_role("button", name="Keep mine").click()
        expect(one.page.get_by_label("Translation")).to_have_value("Second")

        one.press("e")
        one.type("Celuy")
        two.page.locator(".proof-word", has_text="avoit").click()
        two.enter("e", "a")
        one.press("Enter")
        expect(one.page.get_by_role("alert")).to_contain_text("Celuy")
    assert stored(root, "toton.spin").text.startswith("celui qui a la main")


def test_a_failed_write_is_shown_and_the_typing_is_kept(open_tab, root, tmp_path):
    path = root / "corpus/scan/clauses.toml"
    with Running(root) as desk:
        editor = open_tab(desk.address)
        outside = path.rename(tmp_path / "outside.toml")
        path.symlink_to(outside)  # which the desk will not write through
        editor.enter("e", "celuy")
        expect(editor.page.get_by_role("alert")).to_contain_text("was not changed")
        expect(editor.page.get_by_label("Retype celui")).to_have_value("celuy")
        outside.replace(path)
        editor.press("Enter")
        expect(editor.page.get_by_role("alert")).to_be_empty()
    assert stored(root, "toton.spin").text.startswith("celuy qui")


def test_a_cited_id_is_changed_only_once_the_editor_agrees(open_tab, root):
    with Running(root) as desk:
        editor = open_tab(desk.address)
        editor.press("ArrowUp")
        for answer, name in [("Escape", "toton.stake"), ("Enter", "toton.ante")]:
            editor.press("i")
            editor.type("ante\n")
            expect(editor.page.get_by_role("dialog")).to_contain_text("cites", timeout=60_000)
            editor.press(answer)
            expect(editor.page.locator("#id")).to_have_value(name)
            assert f'@rule("{name}")' in (root / "functions/toton.py").read_text()
        editor.enter("g", "A leaf is torn out.")
        editor.enter("d", "Each one.")
        editor.press("w", "k", "2")
        expect(editor.page.locator("#functions")).to_contain_text(
            "1 example passed", timeout=60_000
        )
    edition = load_edition(root)
    assert (edition.glossary[-1].term, edition.words) == ("Chacun", ("Chacun",))
    assert edition.sources["scan"].gaps[0].clause == "toton.ante"
    assert (edition.grounds["toton.ante"].kind, edition.faults) == ("definition", ())
