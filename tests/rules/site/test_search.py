"""Searching the bundled site in Chromium."""

import pytest

from rules.edition import bundled_edition
from tests.typing_in import type_over


@pytest.fixture
def page(visit, address):
    return visit(f"{address}glossary.html")


def search(page, query):
    """The addresses of the first page of results, without their folders."""
    type_over(page.get_by_label("Search the edition"), query)
    page.keyboard.press("Enter")
    page.get_by_text(f"for “{query}”").wait_for()
    links = page.locator("#results a").evaluate_all("(links) => links.map((link) => link.href)")
    return ["/".join(link.split("/")[5:]) for link in links]


def result(page, clause):
    return page.locator("#results li", has=page.get_by_role("link", name=clause, exact=True))


def test_a_hit_is_found_and_marked_whatever_its_accents_and_layer(page):
    for query, clause, marked in [
        ("bete", "nain-jaune.bete", "bête"),
        ("coeur", "nain-jaune.no-suits-example", "cœur"),
        ("cœur", "pamphile.no-flush", "cœurs"),
        ("l’Impériale fiche", "imperiale.marking", "impériale"),
        ("précédents", "imperiale.false-pack", "précédents"),
        ("PRÉCÉD", "imperiale.false-pack", "précédens"),
        ("sieul", "nain-jaune.call-missing", "sieul"),
    ]:
        search(page, query)
        marks = result(page, clause).locator("mark").all_text_contents()
        assert marked in map(str.lower, marks), query
        assert page.locator("#results li:not(:has(mark))").count() == 0, query


def test_a_misread_word_leads_to_its_correction(page, address):
    search(page, "caries")
    found = result(page, "papillon.capture-sum")
    assert "As scanned:" in found.inner_text()
    found.get_by_role("link").click()
    assert page.locator(":target mark:visible").first.inner_text() == "cartes"
    assert page.url == f"{address}games/papillon.html#papillon.capture-sum"


def test_a_game_a_term_and_a_function_come_first_for_their_names(page):
    first = ["games/imperiale.html", "glossary.html#term-imperiale"]
    assert search(page, "imperiale")[:2] == search(page, "l'Impériale")[:2] == first
    for name in ("papillon", "nain-jaune", "mouche", "pamphile"):
        found = search(page, name.replace("-", " "))
        assert (found[0], len(found)) == (f"games/{name}.html", len(set(found)))
    for term in bundled_edition().glossary[::12]:
        named = [link for link in search(page, term.term)[:2] if not link.startswith("games/")]
        assert named[0] == f"glossary.html#term-{term.id}"
    assert search(page, "sums_to")[0] == "games/papillon.html#fn-papillon.sums_to"


def test_nonsense_finds_nothing_and_says_so(page):
    for query in ["aqwzsx", "kingzzz", "talon zzzqq", "href gloss", "?!", "<b id=planted>zzzqq"]:
        assert search(page, query) == []
        assert page.locator("#found").inner_text() == f"No results for “{query}”."


def test_back_and_reload_return_to_the_same_place_in_the_results(page):
    search(page, "cartes")
    page.get_by_role("button", name="More results").click()
    link = page.locator("#results a").nth(45)
    link.scroll_into_view_if_needed()
    place, name = link.bounding_box()["y"], link.inner_text()
    link.click()
    page.locator(":target mark:visible").first.wait_for()
    for come_back in (page.go_back, page.reload):
        come_back()
        assert page.locator("#results a:focus").inner_text() == name
        assert link.bounding_box()["y"] == pytest.approx(place, abs=2)
