"""The page as a unit of work, in a real browser."""

import pytest
from playwright.sync_api import expect

from rules.edition import load_edition
from tests.desk import Running, tabs
from tests.scanned_edition import write_edition


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("OCR_FIX_MODEL", str(tmp_path / "no model"))
    return write_edition(tmp_path / "loo")


@pytest.fixture
def editor(browser, root):
    with Running(root) as desk, tabs(browser) as open_tab:
        yield open_tab(desk.address)


def test_a_page_with_no_clause_stays_open_and_a_mended_file_keeps_the_cursor(editor, root):
    page, file = editor.page, root / "corpus/scan/clauses.toml"
    text = file.read_text()
    editor.press("PageDown", "PageDown", "X", "Enter", "e")
    page.reload()
    editor.settle()
    assert page.url.endswith("#page/scan/3") and file.read_text() == text
    expect(page.get_by_role("img", name="Image 3")).to_be_visible()
    expect(page.locator("#id")).to_be_hidden()
    editor.press("ArrowDown", "PageDown")
    page.get_by_role("button", name="Unmark").first.click()
    editor.settle()
    assert load_edition(root).grounds[editor.clause].text == "PLATE II."
    editor.press("u")
    assert page.url.endswith("#page/scan/5")

    editor.press("ArrowUp", "Home", "ArrowRight")
    file.write_text(f"{text}[[")
    expect(page.locator("#notices")).to_contain_text("clauses.toml", timeout=30_000)
    file.write_text(text)
    expect(page.locator("#status")).to_contain_text("Reloaded", timeout=30_000)
    editor.settle()
    assert (editor.clause, editor.word) == ("loo.pay", "stakes")
