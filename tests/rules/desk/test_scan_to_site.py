"""From an empty edition to its site, in the browser alone."""

import pytest
from playwright.sync_api import expect

from rules.cli.app import run
from rules.edition import load_edition
from rules.edition.check import check
from tests.desk import Running, tabs
from tests.scanning import SIZE, write_scan

PAGES = [
    "THE GAME OF LOO.\n\nEach player stakes three counters, and the\n"
    "eldest hand leads to the first trick.\n\nThe stakes are paid as follows:\n"
    "Pair . . . . . . . . 2\nPair royal . . . . 6\nFlush . . . . . . . 10",
    "",
    "The player who takes no trick is looed,\nand he must pay the whole of the pool.",
]
LONG = 180_000


def test_a_table_a_figure_a_conjecture_and_a_reading_reach_the_preview(browser, tmp_path):
    root, scan = tmp_path / "loo", write_scan(tmp_path / "scan", PAGES)
    with pytest.raises(SystemExit):
        run(["new", str(root), "--empty", "--language", "en"])
    with Running(root) as desk, tabs(browser) as open_tab:
        editor = open_tab(desk.address)
        page = editor.page
        page.set_input_files("#intake-files", sorted(scan.iterdir()))
        page.get_by_role("button", name="Import").click()
        page.wait_for_selector(".clause.current", timeout=LONG)
        editor.settle()

        editor.press("b")
        editor.drag((40, 365), (800, 530), SIZE[0])
        editor.press("3")
        expect(page.locator(".clause.table.current .cells tr")).to_have_count(3)
        editor.press("PageDown", "b", "Enter", "2", "Enter")
        expect(page.locator(".current .picture img")).to_be_visible()

        editor.enter("/", "takes no trick")
        looed = editor.clause
        editor.enter("C", "An empty pool costs three counters.")
        expect(page.locator("#grounds-near .of-conjecture")).to_be_visible()
        editor.press("R")
        editor.type("How much does a looed player pay?")
        for number, meaning in enumerate(["All the pool.", "At most twelve."]):
            page.locator("dialog [name=meaning]").nth(number).fill(meaning)
            page.locator("dialog [name=argument]").nth(number).fill("Some play so.")
        editor.press("Enter")
        expect(page.locator("#grounds-near .of-reading")).to_be_visible()

        page.get_by_role("link", name="Readings").click()
        expect(page.locator("#view-other .of-reading")).to_be_visible()
        editor.press("u")
        expect(page.locator("#view-other .of-reading")).to_have_count(0)
        editor.press("U")
        page.get_by_role("link", name="Text", exact=True).click()
        expect(page.locator(".clause.current")).to_be_visible()
        editor.settle()

        site = editor.preview("V")
        expect(site.locator(":target")).to_have_id(looed)
        expect(site.locator(".rb-established td").last).to_have_text("10")
        site.locator("a.rb-plate").evaluate("(link) => link.scrollIntoView()")
        expect(site.locator("a.rb-plate img")).not_to_have_js_property("naturalWidth", 0)
        expect(site.get_by_text("An empty pool costs three counters.")).to_be_visible()
        expect(site.get_by_text("At most twelve.")).to_be_visible()
        editor.press("o")
        editor.type("Also spelt lewed.")
        expect(editor.preview("Enter").get_by_text("Also spelt lewed.")).to_be_visible()
    assert check(load_edition(root)) == []
