"""The forms of witnesses, readings and examples, in a real browser."""

from playwright.sync_api import expect

from rules.edition import load_edition
from tests.desk import Running, tabs


def test_a_witness_a_reading_that_rests_on_it_and_an_example(browser, root, monkeypatch):
    monkeypatch.setenv("OCR_FIX_MODEL", str(root / "no model"))
    with Running(root) as desk, tabs(browser) as open_tab:
        editor = open_tab(f"{desk.address}#text/toton.stake")
        page, form = editor.page, editor.page.locator("dialog")
        near = page.locator("#grounds-near")

        editor.press("W")
        editor.type("Three counters.")
        editor.press("Escape", "W", "Enter")
        expect(form.locator(".notice")).to_contain_text("needs a book")
        form.get_by_text("Add a book that is not listed").click()
        editor.type("Hoyle")
        editor.press("Enter")
        expect(near).to_contain_text("toton.three-counters")

        editor.press("R")
        editor.type("How much is staked?")
        for at, meaning in enumerate(["Two.", "Three."]):
            form.locator("[name=meaning]").nth(at).press_sequentially(meaning)
            form.locator("[name=argument]").nth(at).press_sequentially("So <b>it</b> says.")
        form.locator("[name=ground]").last.select_option("toton.three-counters")
        form.get_by_text("Adopt this one").click()
        editor.press("Enter")
        expect(near.locator("li").first).to_have_text("Three. three Adopted")

        editor.press("B")
        form.locator("[name=prints]").fill("3")
        editor.press("Enter")
        verdict = near.locator(".verdict")
        expect(verdict).to_contain_text("The book prints 3; its rules give 2.", timeout=60_000)

        page.click("nav a[href='#grounds']")
        page.locator("#view-other").get_by_label("Edit the example").click()
        form.locator("[name=prints]").fill("2")
        editor.press("Enter")
        expect(page.locator("#view-other .verdict")).to_contain_text("agree.", timeout=60_000)

    edition = load_edition(root)
    assert edition.faults == ()
    assert edition.grounds[edition.readings[0].default.ground].works == ("hoyle",)
