"""Files dropped on an empty desk, and a desk that is started again, in a real browser."""

from playwright.sync_api import expect

from rules.desk.intake.upload import FOLDER
from rules.editing import new_edition
from rules.edition import load_edition
from tests.desk import Running, tabs

DROP = """(pages) => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of Object.entries(pages)) dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
PAGES = {"spiel10.txt": "Der Letzte gewinnt.", "spiel9.txt": "Jeder setzt.", "spiel11.txt": ""}


def test_pages_dropped_on_an_empty_desk_become_one_source(browser, tmp_path):
    new_edition.create(root := tmp_path / "spiele", sample=False, language="de")
    with Running(root) as desk, tabs(browser) as open_tab:
        page = open_tab(desk.address).page
        expect(page.get_by_role("button", name="Choose files")).to_be_visible()
        page.evaluate(DROP, PAGES)
        expect(page.get_by_label("Name, in")).to_have_value("spiel")
        page.keyboard.type("Das Spiel\n")
        expect(page.get_by_role("dialog")).to_contain_text("cannot be a name")
        page.get_by_label("Name, in").fill("das-spiel")
        page.keyboard.press("Enter")
        expect(page.locator(".clause.current")).to_contain_text("Jeder setzt.", timeout=120_000)
        expect(page.locator("#intake")).to_contain_text("spiel11.txt: the page is blank")
    assert load_edition(root).sources["das-spiel"].raw.startswith("Jeder setzt.\n\fDer Letzte")
    assert not (root / FOLDER).exists()


def test_a_tab_carries_on_with_its_own_desk_and_tells_no_other_anything(browser, root, monkeypatch):
    monkeypatch.setenv("OCR_FIX_MODEL", str(root / "no model"))
    with tabs(browser) as open_tab:
        with Running(root) as desk:
            editor = open_tab(desk.address)
            editor.press("t")
            editor.type("Whoever has")
        page, alert = editor.page, editor.page.get_by_role("alert")
        expect(alert).to_contain_text(f"Run `rulebook edit --port {desk.port}` again")

        asked = []

        def pretend(route):
            asked.append(route.request)
            route.fulfill(json={"salt": "0", "proof": "0"})

        page.route("**/api/**", pretend)
        editor.press("Enter")
        expect(alert).to_contain_text("something else now answers")
        page.unroute("**/api/**")
        assert all("/api/resume?" in x.url and "x-desk-token" not in x.headers for x in asked)

        with Running(root, desk.port) as again:
            expect(alert).not_to_contain_text("stopped", timeout=30_000)
            assert page.url.startswith(again.address)
            editor.type(" the lead")
            editor.press("Enter")
    assert load_edition(root).grounds["toton.spin"].translation == "Whoever has the lead"
