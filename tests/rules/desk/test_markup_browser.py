"""One sitting at the desk, with real keys: styles, a table, a note and a false variant."""

from playwright.sync_api import expect

from rules.edition import load_edition
from tests.desk import Running, tabs
from tests.marked_up import add_loo, add_printing


def test_an_editor_marks_up_a_page(root, browser, monkeypatch):
    monkeypatch.setenv("OCR_FIX_MODEL", str(root / "no model"))
    add_loo(root)
    add_printing(root)
    with Running(root) as desk, tabs(browser) as open_tab:
        editor = open_tab(f"{desk.address}#text/loo.loo")
        page = editor.page

        editor.press("Home", "Shift+ArrowRight", "I", "S", "1", "End", "q")
        expect(page.locator("#text .current .rb-italic.rb-small-capitals")).to_have_text(
            ["A", "player"]
        )
        expect(page.locator("#text .rb-unclear")).to_have_text("pool")
        editor.press("q")
        expect(page.locator("#text .rb-unclear")).to_have_count(0)

        editor.press("a", "1")
        expect(page.get_by_label("The sign, as it is printed")).to_have_value("†")
        editor.press("Enter")
        expect(page.locator("#markup")).to_contain_text("† calls loo.miss")

        editor.press("ArrowDown", "End")
        editor.enter("e", "miss. (1)")  # the stop is typed over, and not doubled
        editor.press("Home", "ArrowRight", "ArrowRight", "ArrowRight", "a", "1")
        expect(page.get_by_label("What this word has for the sign")).to_have_value("(1)")
        editor.press("Escape")
        assert load_edition(root).grounds["loo.miss"].text == "Or takes the miss. (1)"

        editor.press("ArrowDown", "T")
        page.get_by_role("button", name="Add a row above").click()
        editor.type("<b>Hand|Pays")
        editor.press("Enter")
        expect(page.locator("#text .cells tr")).to_have_text(
            ["<b>Hand | Pays", "Pair | 2", "Flush | 5"]
        )

        page.evaluate("location.hash = '#text/toton.stake'")
        page.locator("#variants li", has_text="feu").get_by_role("button").click()
        page.get_by_role("button", name="It reads as ours").click()
        expect(page.locator("#variants li")).to_have_text(["Correct Bdeux ] trois B number"])
    assert load_edition(root).faults == ()
