"""The report carries its modules inside it, and runs no other script."""

import pytest

from ocr_fix.formats import read_bytes
from ocr_fix.review.book_steps import Settings, fix
from ocr_fix.review.report import html_report


@pytest.fixture
def report(known_corrector, tmp_path):
    book = fix("a", read_bytes(b"Il donne les caries.", "a"), Settings(), lambda _: None)
    path = tmp_path / "report.html"
    path.write_text(html_report([book], [], []), "utf-8")
    return path


def test_it_works_from_the_disk_in_firefox(firefox, report):
    firefox.navigate(report.as_uri())
    assert firefox.find_element("id", "text").text == "Il donne les cartes."
    firefox.find_element("css selector", "#groups .reject").click()
    assert firefox.find_element("id", "text").text == "Il donne les caries."


@pytest.mark.parametrize("script", ["<script>ran = true", '<script src="data:,ran = true">'])
def test_its_policy_stops_any_other_script(browser, report, script):
    with browser.new_page() as page:
        page.set_content(report.read_text("utf-8").replace("<main>", f"<main>{script}</script>"))
        assert "cartes" in page.inner_text("#text")
        assert not page.evaluate("window.ran")
