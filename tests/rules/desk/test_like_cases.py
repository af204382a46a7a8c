"""The proofreading view is shared with the report of ocr-fix, and must work in the desk's page."""

from playwright.sync_api import expect

from tests.desk import Running, tabs

LETTERING = """node => {
  const style = getComputedStyle(node);
  return [style.textTransform, style.fontVariantCaps, style.letterSpacing];
}"""


def test_like_cases_show_their_case_and_elision_and_undo_work(browser, root, monkeypatch):
    monkeypatch.setenv("OCR_FIX_MODEL", str(root / "no model"))
    with Running(root) as desk, tabs(browser) as open_tab:
        editor = open_tab(desk.address)
        page = editor.page
        editor.enter("/", "jelons")
        editor.enter("e", "Jetons")
        editor.press("l")
        expect(page.locator(".proof-alike mark")).to_have_text(["jelons"] * 2)
        for words in (".proof-alike mark", ".proof-alike label > span", ".proof-dialog h2"):
            assert page.locator(words).first.evaluate(LETTERING) == ["none", "normal", "normal"]
        editor.press("Escape")

        editor.enter("/", "sinon")
        editor.enter("e", "lorsqu'")
        assert editor.word == "lorsqu'il"

        page.click("#kind")
        page.keyboard.press("Escape")
        editor.press("u")
        expect(page.locator("#text")).not_to_contain_text("lorsqu'")
