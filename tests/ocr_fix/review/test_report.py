import pytest
from typer.testing import CliRunner

from ocr_fix.cli.command import app

RAW = "Le prcmier met leux caries sur le lapis, <b>et</b> </script> les caries des dents.\n"


@pytest.fixture
def page(browser):
    page = browser.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    yield page
    page.close()
    assert faults == []


@pytest.fixture
def review(page, known_corrector, tmp_path):
    """Run ocr-fix, after saving any report that is open, and open its report."""

    def run(raw=RAW):
        book, report, saved = (tmp_path / name for name in ("<i>.txt", "r.html", "d.json"))
        book.write_text(raw, "utf-8")
        arguments = [book, "--report", report]
        if report.exists():
            with page.expect_download() as download:
                page.get_by_text("Save decisions").click()
            download.value.save_as(saved)
            arguments += ["--decisions", saved]
        result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
        page.goto(report.as_uri())
        return result.stdout

    return run


def press(page, word, label, nth=0):
    group = page.locator(".group", has=page.locator("h3", has_text=word))
    group.get_by_role("button", name=label, exact=True).nth(nth).click()


def test_flagged_then_least_certain_edits_come_first_in_groups(page, review):
    review()
    assert page.locator("h3 del").all_inner_texts() == ["leux", "prcmier", "caries", "lapis"]
    assert page.locator(".edit").count() == 5


def test_markup_in_a_source_stays_text(page, review):
    review()
    assert "<b>et</b> </script>" in page.inner_text("main")
    assert "<i>.txt" in page.inner_text("#summary")
    assert page.locator("b, i").count() == 0


def test_later_runs_honour_saved_decisions_and_later_reports_keep_them(page, review):
    review()
    press(page, "caries", "Reject", nth=1)
    press(page, "lapis", "Accept all")
    wanted = "Le premier met deux cartes sur le tapis, <b>et</b> </script> les caries des dents.\n"
    assert review() == wanted
    assert page.locator("[aria-pressed=true]").count() == 2
    press(page, "leux", "Reject all")
    assert review("Or, " + RAW) == "Or, " + wanted.replace("deux", "leux")
    press(page, "caries", "Reject", nth=1)  # undo
    assert review().count("cartes") == 2


def test_a_decision_on_all_replaces_those_on_single_edits(page, review):
    review()
    press(page, "caries", "Accept")
    press(page, "caries", "Reject all")
    assert "cartes" not in review()


def test_filters_narrow_the_list(page, review):
    review()
    page.select_option("#filter", "suggested")
    assert page.locator("h3 del").all_inner_texts() == ["lapis"]
    page.fill("#find", "CARTES")
    assert page.inner_text("main") == "No edits to show."


def test_a_long_group_is_drawn_in_batches(page, review):
    review("les caries " * 50)
    assert page.locator(".edit").count() == 3
    page.get_by_text("Show more (47 left)").click()
    assert page.locator(".edit").count() == 50


def test_a_reading_chosen_for_a_doubt_is_applied_and_ends_the_doubt(page, review):
    raw = "Les caries du jrii, et le prcmier jrii, et ce jrii.\n"
    review(raw)
    assert page.locator(".doubt mark").all_inner_texts() == ["jrii"] * 3
    first, second = page.locator(".doubt").nth(0), page.locator(".doubt").nth(1)
    first.get_by_role("button", name="jour").click()
    first.get_by_role("button", name="jeu").click()
    second.get_by_role("button", name="Keep jrii").click()
    assert review(raw) == "Les cartes du jeu, et le premier jrii, et ce jrii.\n"
    assert page.locator(".doubt .text").all_inner_texts()[0].endswith("et ce jrii.")
    assert page.locator(".doubt").count() == 1
