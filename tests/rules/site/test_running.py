"""Tables in Chromium, on the real packages under Pyodide."""

from pathlib import Path

import pytest

import rules
from rules.site.live.sharing import to_link
from tests.typing_in import type_over

pytestmark = [pytest.mark.xdist_group("site"), pytest.mark.usefixtures("npm")]


def settled(page):
    """Wait for the player's turn or the end, and say which it is."""
    table = page.locator(".rb-table[aria-busy=false]:not([data-turn=bot])[data-turn]")
    return table.get_attribute("data-turn")


def deal(page, seed, players=None):
    page.get_by_text("Readings and agreements").click()
    page.select_option("[name=pace]", "0")
    type_over(page.locator("[name=seed]"), str(seed))
    if players:
        page.select_option("[name=players]", str(players))
    page.get_by_role("button", name="Deal").click()


def move_by_keyboard(page):
    """Make some legal move, from what the page offers."""
    if (hints := page.locator(".rb-turn summary")).count():
        hints.press("Enter")
        page.locator(".rb-quiet").first.press("Enter")
    elif (buttons := page.locator(".rb-turn button:not([data-chosen])")).count():
        buttons.first.press("Enter")
    else:
        page.locator(".rb-hand button:not(.rb-dimmed)").first.press("Enter")


def download(page):
    with page.expect_download() as saved:
        page.get_by_role("button", name="Download").click()
    return saved.value.path()


@pytest.mark.parametrize("name", rules.game_names())
def test_a_deal_is_played_to_its_end(visit, address, rulebook, name):
    page = visit(f"{address}play/{name}.html", viewport={"width": 375, "height": 800})
    players = rules.game_class(name).table_sizes()[-1]
    deal(page, seed=2, players=players)
    moves = 0
    while settled(page) == "player":
        assert page.evaluate("document.documentElement.scrollWidth") <= 375
        move_by_keyboard(page)
        moves += 1
        assert moves < 60
    assert moves
    assert "The game is over" in page.locator(".rb-prompt").inner_text()

    file = download(page)
    game = rules.load_game(file)
    assert (game.name, game.players, game.is_over) == (name, players, True)
    cited = page.locator(".rb-log details .rb-label a").all_text_contents()
    assert cited == [event.ground for event in game.events]
    assert rulebook("replay", file).status == 0


def test_a_forbidden_move_shows_its_clause_and_a_game_is_shared(visit, address, audit):
    game = rules.new_game(
        "papillon",
        hands=["8S 2C KD", "10H 3S 4S", "KC 5S 6S"],
        stock="8H 8D 4C QH QD JH JD",
        deals=1,
        readings={"taking": "optional"},
    )
    page = visit(f"{address}play/papillon.html#game={to_link(game)}", has_touch=True)
    assert settled(page) == "player"
    assert page.input_value("[name=taking]") == "optional"
    page.select_option("[name=pace]", "0")
    for card in ("eight of spades", "eight of hearts", "eight of diamonds"):
        page.get_by_role("button", name=card).tap()
    page.get_by_role("button", name="Take", exact=True).tap()
    quote = page.locator(".rb-refusal blockquote[lang=fr]").inner_text()
    assert quote.split() == rules.cite("papillon.capture-eight-example").quote.split()
    page.locator(".rb-log summary").last.click()
    assert audit(page) == []

    page.get_by_role("button", name="eight of diamonds").click()
    page.get_by_role("button", name="Take", exact=True).click()
    settled(page)
    entry = page.locator(".rb-log details", has_text="South takes")
    entry.locator("summary").click()
    assert rules.cite("papillon.capture-number").translation in entry.inner_text()

    told = page.locator(".rb-log summary").all_inner_texts()
    page.get_by_role("button", name="Copy link").click()
    page.get_by_text("Link copied.").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    page.goto(link[:-30])
    page.get_by_text("cannot be opened").wait_for()

    page.get_by_text("Readings and agreements").click()
    page.select_option("[name=court-card]", "sum-of-ten")
    type_over(page.locator("[name=stake]"), "7")
    page.get_by_role("button", name="Deal").click()
    settled(page)
    other = rules.load_game(download(page))
    assert (other.readings["court-card"], other.agreements["stake"]) == ("sum-of-ten", 7)

    page.goto(link)
    page.locator(".rb-log details", has_text="South takes").first.wait_for()
    settled(page)
    assert page.locator(".rb-log summary").all_inner_texts() == told


def test_a_link_shared_by_release_c48a6d1_opens(visit, address):
    link = Path(__file__).parents[2] / "released" / "c48a6d1" / "link.txt"
    page = visit(address + link.read_text().strip())
    settled(page)
    game = rules.load_game(download(page))
    assert (game.name, game.players, game.readings["taking"]) == ("papillon", 3, "optional")
    assert str(game.moves[0]) == "10H takes AS 4C 5D"
