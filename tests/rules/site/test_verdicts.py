"""The book's own examples, and the helpers of rule functions, on the site."""

import pytest
from playwright.sync_api import expect

from rules.edition import bundled_edition, links_of
from rules.edition.helpers import helpers_of
from tests.pressing import kept_game, settled

pytestmark = pytest.mark.usefixtures("npm")


def test_a_specimen_is_stepped_through_and_played_on(address, visit):
    page = visit(f"{address}games/nain-jaune.html")
    example = page.locator('[id="nain-jaune.no-suits-example"] .rb-verdict')
    expect(example).to_contain_text("The rules agree.")
    ours = example.locator("[data-ours] img").evaluate_all("all => all.map(one => one.alt)")
    assert sorted(ours) == ["jack of diamonds", "nine of clubs", "three of hearts", "two of spades"]

    example.get_by_role("button", name="Next move").click()
    expect(example.get_by_role("status")).to_contain_text("si vous jouez le cinq de carreau")
    played = example.locator('[data-pile="run"] img')
    expect(played).to_have_attribute("alt", "five of diamonds")
    expect(played).to_have_js_property("complete", True)
    page.keyboard.press("ArrowLeft")
    expect(played).to_have_count(0)
    example.get_by_role("button", name="5D").click()
    expect(played).to_have_count(1)

    example.get_by_role("link", name="Play on from here").click()
    page.get_by_role("button", name="To the table").click()
    page.select_option("[name=pace]", "0")
    settled(page)
    assert str(kept_game(page, None).moves[0]) == "5D"


def test_a_reading_shows_what_the_examples_say_of_it(address, visit):
    page = visit(f"{address}games/poque.html")
    evidence = "The book’s example at poque.retour-example. It rules out no option."
    expect(page.locator('[id="reading-poque.retour"]')).to_contain_text(evidence)


def test_each_helper_is_shown_once_and_a_link_opens_it(site, address, visit):
    edition = bundled_edition()
    used = {
        one.path for rule in links_of(edition).rules for one in helpers_of(edition).behind(rule)
    }
    pages = "".join(page.read_text() for page in site.glob("games/*.html"))
    assert {pages.count(f'id="helper-{path}"') for path in used} == {1}

    page = visit(f"{address}games/poque.html")
    page.locator('[id="fn-poque.box_turned"]').get_by_role("link", name="MARKED").click()
    expect(page.locator(".rb-entry:target")).to_be_visible()
    expect(page.locator(".rb-entry:target")).to_contain_text("MARKED = ")
