"""Reading the bundled site in Chromium."""

import re

import pypdfium2
import pytest

import rules
from tests.typing_in import type_over

PHONE = {"width": 375, "height": 700}

# The shortest pages that show each style.
KINDS = [
    "index.html",
    "games/pamphile.html",
    "sources/academie-ch60.html",
    "api/betes.html",
    "glossary.html",
    "edition/coverage.html",
    "manual/reference/citing.html",
]


def test_layers_and_translation_switch_without_javascript(visit, address):
    page = visit(f"{address}games/nain-jaune.html", java_script_enabled=False)
    row = page.locator("[id='nain-jaune.call-missing']")
    assert "cartes qu’on vient de nommer" in row.inner_text()
    page.get_by_label("Raw", exact=True).check()
    assert "caries qu'on sieul de nommer" in row.inner_text()
    assert "cartes qu’on vient" not in row.inner_text()
    assert "cards just named" in row.inner_text()
    page.get_by_label("Translation").uncheck()
    assert "cards just named" not in row.inner_text()
    assert page.locator("main button:visible").count() == 0


def test_the_chosen_layer_lasts_from_page_to_page(visit, address):
    page = visit(f"{address}games/betes.html")
    page.get_by_label("Normalized").check()
    page.goto(f"{address}games/imperiale.html")
    assert "les précédents sont bons" in page.locator("[id='imperiale.false-pack']").inner_text()
    page.get_by_label("Established").check()
    assert "les précédens sont bons" in page.locator("[id='imperiale.false-pack']").inner_text()


def test_a_citation_is_copied_and_a_correction_explains_itself(visit, address):
    page = visit(f"{address}games/papillon.html")
    page.get_by_label("Cite papillon.capture-sum", exact=True).click()
    page.get_by_text("Citation copied.").wait_for()
    link = f"{address}games/papillon.html#papillon.capture-sum"
    reference = rules.cite("papillon.capture-sum").reference.replace("203-204", "203–204")
    assert page.evaluate("navigator.clipboard.readText()") == f"{reference} {link}"
    word = page.locator("[id='papillon.capture-sum'] .rb-established .rb-fix", has_text="cartes")
    word.click()
    tip = page.locator(".rb-tip")
    assert "Scanned as “caries”" in tip.inner_text()
    assert 0 < tip.bounding_box()["y"] - word.bounding_box()["y"] < 60


def top_of(element):
    return element.evaluate("(one) => one.getBoundingClientRect().top")


@pytest.mark.parametrize(
    ("path", "place"),
    [
        ("games/imperiale.html", "imperiale.false-pack"),
        ("sources/academie-ch73.html", "scan-papillon.capture-sum"),
    ],
)
def test_one_key_changes_the_layer_and_the_reader_keeps_their_place(visit, address, path, place):
    page = visit(f"{address}{path}#{place}", viewport={"width": 700, "height": 700})
    page.add_style_tag(content="* { overflow-anchor: none }")  # as in Safari
    page.evaluate("document.fonts.ready")
    clause = page.locator(":target")
    top = top_of(clause)
    assert 40 < top < 100
    for key, layer in [("r", "raw"), ("n", "normalized"), ("Shift+E", "established")]:
        page.keyboard.press(key)
        assert clause.locator(f".rb-{layer}").is_visible()
        assert top_of(clause) == pytest.approx(top, abs=2)
    page.keyboard.press("t")
    assert page.locator(".rb-translation:visible").count() == 0
    assert top_of(clause) == pytest.approx(top, abs=2)
    page.get_by_label("Raw", exact=True).click()
    page.keyboard.press("ArrowRight")
    assert clause.locator(".rb-established").is_visible()
    assert top_of(clause) == pytest.approx(top, abs=2)


def test_the_layers_are_three_tabs_away_and_their_keys_leave_typing_alone(visit, address):
    page = visit(f"{address}games/papillon.html")
    for key in ("Tab", "Tab", "Enter", "Tab", "ArrowLeft"):
        page.keyboard.press(key)
    raw = page.get_by_label("Raw", exact=True)
    assert raw.is_checked()
    type_over(page.get_by_label("Search the edition"), "ten")
    assert page.get_by_label("Search the edition").input_value() == "ten"
    page.get_by_label("Switch with the keys").uncheck()
    page.keyboard.press("e")
    assert raw.is_checked()


def test_a_tap_on_a_corrected_term_shows_the_correction_and_then_the_glossary(visit, address):
    page = visit(f"{address}games/betes.html", viewport=PHONE, has_touch=True, is_mobile=True)
    page.locator(".rb-established .rb-term:has([title*='“bêles”'])").first.tap()
    tip = page.locator(".rb-tip")
    assert "Scanned as “bêles”" in tip.inner_text()
    tip.get_by_role("link").tap()
    page.wait_for_url("**/glossary.html#term-bete")


def test_the_findings_are_whole_on_a_phone(visit, address):
    page = visit(f"{address}findings.html", viewport=PHONE)
    measure = """(cells) => cells.map((cell) => {
        const words = document.createRange();
        words.selectNodeContents(cell.querySelector("p") ?? cell);
        const lines = new Set([...words.getClientRects()].map((box) => box.top)).size;
        return [cell.textContent.trim(), lines, cell.getBoundingClientRect().right];
    })"""
    cells = page.locator("main td").evaluate_all(measure)
    assert [text for text, _, right in cells if right > PHONE["width"]] == []
    assert {lines for text, lines, _ in cells if re.fullmatch(r"\S+ \(\S+ to \S+\)", text)} == {1}


def test_axe_finds_nothing_serious_in_light_or_dark(visit, address, audit):
    page = visit(f"{address}search.html?q=talon")
    page.get_by_text("results for").wait_for()
    faults = audit(page)
    for name in KINDS:
        page.goto(address + name)
        page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
        faults += audit(page)
    assert faults == []
    page.evaluate("document.querySelector('h1').style.color = '#333'")
    assert "color-contrast" in "".join(audit(page))


def test_pages_fit_a_phone_and_weigh_under_500_kb(visit, address, site):
    page = visit(f"{address}search.html", viewport=PHONE)
    measure = """async () => {
        document.querySelectorAll("details").forEach((one) => (one.open = true));
        await document.fonts.ready;
        const loaded = performance.getEntriesByType("resource").map((entry) => entry.name);
        return [document.documentElement.scrollWidth, [...new Set([location.href, ...loaded])]];
    }"""
    widths, weights = {}, {}
    for path in site.rglob("*.html"):
        name = path.relative_to(site).as_posix()
        if name.startswith(("api/", "play/")) and path.stem in rules.game_names():
            continue  # the games' pages hold the same code and the same tables
        if b'class="rb-forward"' in path.read_bytes():
            continue  # it would leave for another page while it was being measured
        page.goto(address + name)
        widths[name], loaded = page.evaluate(measure)
        files = [site / url.removeprefix(address).partition("?")[0] for url in loaded]
        assert any(file.suffix == ".woff2" for file in files)
        weights[name] = sum(file.stat().st_size for file in files)
    assert {name: width for name, width in widths.items() if width > 375} == {}
    assert max(weights.values()) < 500_000


def test_a_game_prints_without_its_controls(visit, address):
    page = visit(f"{address}games/pamphile.html", color_scheme="dark")
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4"))
    text = " ".join(" ".join(s.get_textpage().get_text_bounded() for s in sheets).split())
    assert all(part in text for part in ("How to play", "valet de trèfle", "def winning_card("))
    assert not {"Cite", "Run", "Normalized", "Search"} & set(text.split())
    page.emulate_media(media="print")
    assert page.evaluate("getComputedStyle(document.documentElement).colorScheme") == "light"


def test_how_to_play_marks_only_guesses_until_asked_for_the_rest(visit, address):
    page = visit(f"{address}games/papillon.html")
    line = page.locator("li", has_text="If you can take, you must")
    assert line.locator(".rb-why:visible").all_inner_texts() == ["C"]
    assert "[our reading]" in line.inner_text()
    page.get_by_label("Show the source of every statement").press("Space")
    assert line.locator(".rb-why:visible").all_inner_texts() == ["C", "T", "T"]
    rows = {name: page.locator(f"[id='papillon.{name}']") for name in ("hanneton", "must-take")}
    assert "Not in force" in rows["hanneton"].inner_text()
    assert "Not in force" not in rows["must-take"].inner_text()
