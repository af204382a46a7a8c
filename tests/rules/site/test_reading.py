"""Reading the bundled site in Chromium."""

import pypdfium2
import pytest

import rules

pytestmark = pytest.mark.xdist_group("site")

# The shortest pages that show each style.
KINDS = [
    "index.html",
    "games/pamphile.html",
    "sources/academie-ch60.html",
    "api/betes.html",
    "glossary.html",
    "edition/coverage.html",
    "manual/citing.html",
]


def test_layers_and_translation_switch_without_javascript(visit, address):
    page = visit(f"{address}games/nain-jaune.html", java_script_enabled=False)
    row = page.locator("[id='nain-jaune.call-missing']")
    assert "cartes qu'on vient de nommer" in row.inner_text()
    page.get_by_label("Raw", exact=True).check()
    assert "caries qu'on sieul de nommer" in row.inner_text()
    assert "cartes qu'on vient" not in row.inner_text()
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
    reference = rules.cite("papillon.capture-sum").reference
    assert page.evaluate("navigator.clipboard.readText()") == f"{reference} {link}"
    word = page.locator("[id='papillon.capture-sum'] .rb-established .rb-fix", has_text="cartes")
    word.click()
    tip = page.locator(".rb-tip")
    assert "Scanned as “caries”" in tip.inner_text()
    assert 0 < tip.bounding_box()["y"] - word.bounding_box()["y"] < 60


def test_search_ignores_accents_ligatures_and_elision(visit, address):
    page = visit(f"{address}glossary.html")
    for query, clause in [
        ("bete", "nain-jaune.bete"),
        ("imperiale", "imperiale.marking"),
        ("coeur", "nain-jaune.no-suits-example"),
        ("cœur", "pamphile.no-flush"),
        ("l’Impériale fiche", "imperiale.marking"),
        ("précédents", "imperiale.false-pack"),
    ]:
        page.get_by_label("Search the edition").fill(query)
        page.keyboard.press("Enter")
        page.get_by_text(f"for “{query}”").wait_for()
        assert clause in page.locator("#results a").all_inner_texts(), query
    page.get_by_role("link", name=clause).click()
    assert page.locator(":target").get_attribute("id") == clause
    page.goto(f"{address}search.html?q=<b id=planted>zzzqq")
    page.get_by_text("for “<b id=planted>zzzqq”").wait_for()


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
    page = visit(f"{address}search.html", viewport={"width": 375, "height": 700})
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
