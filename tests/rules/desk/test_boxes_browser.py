"""The page as a unit of work, in a real browser."""

import pytest
from playwright.sync_api import expect

from rules.edition import load_edition
from tests.desk import Running, tabs
from tests.scanned_edition import MISSED, box_of, write_edition
from tests.scanning import SIZE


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


def test_zooming_the_view_of_lines_and_drawing_boxes(editor, root):
    page = editor.page

    def spot(x, y):
        sheet = page.locator("svg.leaf").first.bounding_box()
        return sheet["x"] + x * sheet["width"] / SIZE[0], sheet["y"] + y * sheet["height"] / SIZE[1]

    def drag(start, end):
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(*end, steps=2)
        page.mouse.up()

    def width():
        return page.locator("svg.leaf").first.bounding_box()["width"]

    fitted = width()
    editor.press("z")
    page.mouse.move(*(pointer := spot(250, 190)))
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    page.wait_for_function("() => scan.style.getPropertyValue('--zoom') > 2")
    assert spot(250, 190) == pytest.approx(pointer, abs=2)
    drag(pointer, (pointer[0] - 30, pointer[1]))
    assert (spot(250, 190)[0], editor.word) == (pytest.approx(pointer[0] - 30, abs=2), "THE")
    editor.press("PageDown")
    assert width() > 2 * fitted
    editor.press("0", "PageUp", "v")
    page.reload()
    editor.settle()
    expect(page.locator(".clause").last.locator("svg.line")).to_have_count(4)

    editor.press("b")
    box = box_of(1, 3)
    drag(spot(box["left"], box["top"]), spot(box["right"], box["bottom"]))
    editor.press("1")
    expect(page.get_by_label("The words in the box")).to_have_value(MISSED, timeout=60_000)
    editor.press("Enter")
    assert (editor.clause, editor.word) == ("loo.stake", "and")
    editor.press("Home", "b", "Enter", "1")
    page.get_by_label("The words in the box").press_sequentially("Every")
    editor.press("Enter")
    expect(page.locator("dialog .notice")).to_contain_text("has words here already")
    editor.press("Escape")

    editor.press("PageDown", "PageDown", "b", "X", "Shift+ArrowUp", "Enter", "2", "Enter")
    page.wait_for_function("() => document.querySelector('.current .picture img').naturalWidth")
    assert len(load_edition(root).grounds["loo.knave"].figures) == 1
