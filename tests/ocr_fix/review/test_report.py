import re

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from ocr_fix import Doubt, Edit, Result, apply_edits
from ocr_fix.cli.command import app
from tests.typing_in import type_over

RAW = "Le prcmier met leux caries sur le lapis, <b>et</b> </script> les caries des dents.\n"


@pytest.fixture
def page(browser):
    page = browser.new_context().new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda sent: sent.url.startswith("file:") or faults.append(sent.url))
    yield page
    page.context.close()
    assert faults == []


@pytest.fixture
def review(page, known_corrector, tmp_path):
    """Run ocr-fix, after saving any report that is open, and open its report."""

    def run(raw=RAW, *options):
        book, report, saved = (tmp_path / name for name in ("<i>.txt", "r.html", "d.json"))
        book.write_text(raw, "utf-8")
        arguments = [book, "--report", report, *options]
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


def keys(page, *presses):
    """Each is a key, or else words to type."""
    for key in presses:
        if key in ("Enter", "Delete", "PageDown"):
            page.keyboard.press(key)
        else:
            page.keyboard.type(key)
        page.wait_for_selector("body[aria-busy=false]")


def shown(page):
    return " ".join(page.inner_text("#text").split())


def test_a_decision_on_all_leaves_those_on_single_edits_and_can_be_undone(page, review):
    review()
    press(page, "caries", "Reject", nth=1)
    press(page, "caries", "Accept all")
    press(page, "lapis", "Accept all")
    page.get_by_role("button", name="Undo").click()
    wanted = "Le premier met deux cartes sur le lapis, <b>et</b> </script> les caries des dents."
    assert shown(page) == review().strip() == wanted


def test_filters_choose_rows(page, review):
    review()
    press(page, "caries", "Reject", nth=1)
    page.select_option("#filter", "applied")
    assert page.locator(".edit del").all_inner_texts() == ["leux", "prcmier", "caries"]
    page.select_option("#filter", "suggested")
    assert page.locator(".edit del").all_inner_texts() == ["lapis"]
    type_over(page.locator("#find"), "CARTES")
    assert page.inner_text("#groups") == "No edits to show."


def test_edits_can_be_listed_by_page_and_each_leads_to_its_word(page, review):
    review("les caries\n\fle leux\n\fdes caries\n")
    assert "3 undecided edits" in page.inner_text("#left")
    page.select_option("#order", "page")
    assert page.locator("#groups h2").all_inner_texts() == ["page 1", "page 2", "page 3"]
    page.get_by_role("button", name="page 3, line 3").click()
    keys(page, "r")
    assert (shown(page), "2 undecided edits" in page.inner_text("#left")) == ("des caries", True)


def test_a_long_group_is_drawn_in_batches_and_find_keeps_the_place(page, review):
    review("les caries " * 50 + "leux")
    assert page.locator(".edit").count() == 4
    page.get_by_text("Show more (47 left)").click()
    page.locator(".edit").nth(40).scroll_into_view_if_needed()
    top = page.locator("#groups").evaluate("list => list.scrollTop")
    type_over(page.locator("#find"), "deux")
    assert page.locator(".edit").count() == 1
    type_over(page.locator("#find"), "")
    page.keyboard.press("Backspace")
    assert page.locator("#groups").evaluate("list => list.scrollTop") == top > 0


def test_find_ignores_ligatures_and_the_shape_of_apostrophes(page, review):
    review("Le roi de pique, et l’as de cœur.")
    keys(page, "/", "l'as de coeur", "Enter", "e", "l’ès", "Enter")
    assert shown(page) == "Le roi de pique, et l’ès de cœur."
    type_over(page.locator("#find"), "L'ES")
    assert page.locator(".edit ins").all_inner_texts() == ["l’ès"]


def test_a_reading_chosen_for_a_doubt_is_applied_and_ends_the_doubt(page, review):
    raw = "Les caries du jrii, et le prcmier jrii, et ce jrii.\n"
    review(raw)
    keys(page, "1", " ")
    assert review(raw) == "Les cartes du jeu, et le premier jrii, et ce jrii.\n"
    page.select_option("#filter", "doubts")
    (left,) = page.locator(".doubt .text").all_inner_texts()
    assert left.endswith("et ce jrii.")


def test_any_word_can_be_retyped_and_its_like_cases_with_it(page, review):
    raw = "𝔘ne Oche, les caries x et la Oche.\n\fUne Oche ou des Oches.\n"
    review(raw)
    keys(page, "/", "oche", "Enter", "e", "fiche", "Enter", "l", "Enter")
    keys(page, "/", "cartes", "Enter", "e", "carrés", "Enter", "/", "x", "Enter", "Delete")
    assert shown(page) == "𝔘ne fiche, les carrés et la fiche."
    assert review(raw) == "𝔘ne fiche, les carrés et la fiche.\n\fUne fiche ou des Oches.\n"
    assert shown(page) == "𝔘ne fiche, les carrés et la fiche."


def test_decisions_outlive_the_page_and_are_not_called_saved(page, review):
    review()
    press(page, "lapis", "Accept")
    with page.expect_download() as download:
        page.get_by_text("Save decisions").click()
    download.value.cancel()
    page.reload()
    assert "1 decision; 1 not yet used by a run" in page.inner_text("#status")
    press(page, "leux", "Reject")
    assert "leux cartes sur le tapis" in review()
    assert page.inner_text("#status") == "2 decisions."


def test_a_file_of_decisions_can_be_loaded(page, review, tmp_path):
    review()
    press(page, "lapis", "Accept")
    with page.expect_download() as download:
        page.get_by_text("Save decisions").click()
    page.get_by_role("button", name="Undo").click()
    page.set_input_files("#file", tmp_path / "<i>.txt")
    page.get_by_text("was not loaded").wait_for()
    page.set_input_files("#file", download.value.path())
    page.get_by_text("Loaded 1").wait_for()
    assert "le tapis" in shown(page)


def test_a_word_accepted_beside_a_spelling_leaves_the_decision_on_that(page, review):
    raw = "Il avoit mis le lapis, et il avoit perdu.\n"
    review(raw, "--modernize")
    press(page, "avoit", "Reject")
    press(page, "lapis", "Accept")
    for _ in range(2):
        assert review(raw, "--modernize") == "Il avoit mis le tapis, et il avait perdu.\n"
    assert page.inner_text("#status") == "2 decisions."


@pytest.fixture
def propose(known_corrector, monkeypatch):
    """Set the corrector's answer. `raw` has each edit as `{before|after|kind}`."""

    def answer(raw, **doubts):
        text, edits = "", []
        for plain, before, after, kind in re.findall(
            r"([^{]*)(?:{(.*?)\|(.*?)\|(\w+)})?", raw, re.S
        ):
            text += plain + before
            edits += [Edit(len(text) - len(before), len(text), before, after, 0.9, kind)] * bool(
                kind
            )
        made = apply_edits(text, edits)
        found = (
            Doubt(*word.span(), 0.7, (reading,))
            for reading, form in doubts.items()
            for word in re.finditer(form, made)
        )
        result = Result(made, tuple(edits), (), (), tuple(found))
        monkeypatch.setattr("ocr_fix.corrector.correct", lambda *_, **__: result)
        return text

    return answer


def test_a_word_broken_over_a_page_is_one_word(page, review, propose):
    raw = propose(
        "Dans l'Hif{-||join}{\n\n\f42 LE JEU.\n\n||furniture}toire, on lit\n"
        "la pré{-||join}{\nA ij\n\f||furniture}{face|sace|word} du livre\n"
        "et son Hif{-||join}{\n44\n\f||furniture}toire aussi. Le re-\n\fcueil finit.\n",
        Histoire="(?<=')Hiftoire",
        recueil="re-\\s+cueil",
    )
    review(raw)
    assert page.inner_text(".proof-cursor") == "l'Hiftoire,"
    keys(page, "1", "1", "/", "présace", "Enter", "r")
    assert page.inner_text(".proof-cursor") == "pré-face"
    assert review(raw) == (
        "Dans l'Histoire, on lit\nla pré-face du livre\net son Hiftoire aussi. Le recueil finit.\n"
    )


def test_a_word_broken_over_a_page_is_among_the_like_cases(page, review, propose):
    raw = propose("Une Oche.\n\fEt une O{-||join}{\n44\n\f||furniture}che de plus.\n")
    review(raw)
    keys(page, "/", "oche", "Enter", "e", "fiche", "Enter", "l", "Enter")
    assert review(raw) == "Une fiche.\n\fEt une fiche de plus.\n"


def test_an_elided_word_joins_the_next_whether_picked_or_typed(page, review, propose):
    raw = propose("Et 1 as, 1 jrii, puis (jufqu à players cards.\n", **{"l'": "1", "été": "jrii"})
    review(raw)
    keys(page, "1", "1")
    assert page.inner_text(".proof-cursor") == "l'jrii,"  # its doubt is not skipped
    keys(page, "/", "jufqu", "Enter", "e", "jusqu’", "Enter")
    keys(page, "/", "players", "Enter", "e", "players'", "Enter")
    assert review(raw) == "Et l'as, l'jrii, puis (jusqu’à players' cards.\n"


def test_two_tabs_show_and_save_each_others_decisions(page, review):
    review()
    other = page.context.new_page()
    other.goto(page.url)
    press(page, "leux", "Reject")
    press(other, "lapis", "Accept")
    expect(other.locator("#text")).to_contain_text("leux cartes sur le tapis")
    other.get_by_role("button", name="Undo").click()
    press(other, "prcmier", "Reject")
    assert review().startswith("Le prcmier met leux cartes sur le lapis")
    # The new report has cleared what its run was given, and the old tab still has it.
    press(page, "lapis", "Accept")
    expect(other.locator("#text")).to_contain_text("Le prcmier met leux cartes sur le tapis")


def test_the_keys_work_after_any_click(page, review):
    review("Le lapis, les caries.\n\fUn jrii, ce jrii.\n")
    press(page, "lapis", "Accept")
    keys(page, "u")
    assert shown(page) == "Le lapis, les cartes."
    press(page, "lapis", "Accept")
    page.click("#filter")
    page.keyboard.press("Escape")
    keys(page, "u")
    assert (shown(page), page.input_value("#filter")) == ("Le lapis, les cartes.", "all")
    page.click("#on")
    keys(page, " ")
    press(page, "caries", "Reject")
    keys(page, "n", " ")
    assert page.inner_text("#left") == "Left: 0 doubts and 1 undecided edit"
