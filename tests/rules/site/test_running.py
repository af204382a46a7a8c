"""Tables in Chromium, on the real packages under Pyodide, by real keys and taps."""

import json
import os
import sys
from pathlib import Path

import pytest

import rules
from rules.cli.app import run
from rules.editing.new_edition import create
from rules.site.live.share_link import to_link
from tests.pressing import settled
from tests.typing_in import type_over

pytestmark = pytest.mark.usefixtures("npm")

PHONE = {"width": 375, "height": 667}
CHANGE_STORED = """(changes) => {
    const [[key, text]] = Object.entries(localStorage);
    localStorage[key] = JSON.stringify({...JSON.parse(text), ...changes});
}"""


@pytest.fixture(scope="module")
def sample_site(tmp_path_factory):
    """The site of a new edition. `.ci/try-wheel` gives one that the installed wheel has built."""
    if given := os.environ.get("SAMPLE_SITE"):
        return Path(given)
    folder = tmp_path_factory.mktemp("sample")
    create(folder)
    with pytest.MonkeyPatch.context() as patch, pytest.raises(SystemExit) as end:
        patch.setattr(sys, "path", list(sys.path))
        run(["build", "--edition", str(folder)])
    assert end.value.code == 0
    return folder / "site"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def choose(page, field, words):
    page.locator(f"[name='{field}']:enabled").press_sequentially(words)


def deal(page, seed, players=None):
    page.get_by_text("Readings and agreements").click()
    choose(page, "pace", "At")
    type_over(page.locator("[name=seed]"), str(seed))
    if players:
        choose(page, "players", str(players))
    page.get_by_text("Readings and agreements").click()
    button(page, "Deal").click()
    page.locator(".rb-primer[open]").wait_for()
    taught = page.locator(".rb-primer").inner_text()
    page.keyboard.press("Enter")
    return taught


def move_by_keyboard(page):
    """Make some legal move, from what the page offers."""
    if (takes := page.locator(".rb-turn summary")).count():
        takes.press("Enter")
    if (buttons := page.locator(".rb-turn button:not([data-chosen])")).count():
        buttons.first.press("Enter")
    else:
        page.locator(".rb-hand button:not(.rb-dimmed)").first.press("Enter")


def kept(page):
    """The game that the browser has stored."""
    settled(page)
    (stored,) = map(json.loads, page.evaluate("Object.values(localStorage)"))
    assert stored["format"] == 1
    return json.loads(stored["game"])


def told(page):
    settled(page)
    return page.locator(".rb-log summary").all_inner_texts()


def download(page):
    with page.expect_download() as saved:
        button(page, "Download").click()
    return saved.value.path()


def is_in_view(page, selector):
    box = page.locator(selector).bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= page.viewport_size["height"]


# One game for each kind of control: taking, naming a number, and exchanging before tricks.
@pytest.mark.parametrize("name", ["papillon", "poque", "pamphile"])
def test_a_deal_is_played_to_its_end(visit, address, rulebook, name):
    page = visit(f"{address}play/{name}.html", viewport=PHONE)
    players = rules.game_class(name).table_sizes()[-1]
    taught = deal(page, seed=2, players=players)
    view = rules.new_game(name, players).view(0)
    assert view.rules.look().aim(view)[1] in taught
    moves = 0
    while settled(page) == "player":
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert is_in_view(page, ".rb-turn") and is_in_view(page, ".rb-recent")
        move_by_keyboard(page)
        moves += 1
        assert moves < 60
    assert moves
    assert page.locator(".rb-prompt").inner_text() == page.locator(".rb-sheet h2").inner_text()
    assert "deal 1" in page.locator(".rb-prompt").inner_text().lower()

    file = download(page)
    game = rules.load_game(file)
    assert (game.name, game.players, game.is_over) == (name, players, True)
    public = page.locator(".rb-log details").filter(has_not_text="To you alone")
    cited = public.locator("> .rb-cited > .rb-label a")
    assert cited.all_text_contents() == [event.ground for event in game.events]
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
    page.locator(".rb-guide summary").tap()
    page.locator(".rb-guide").get_by_text("Winning and paying").wait_for()
    button(page, "To the table").tap()
    assert settled(page) == "player"
    assert "keeps its own settings" in page.locator(".rb-status").inner_text()
    choose(page, "pace", "At")
    for card in ("eight of spades", "eight of hearts", "eight of diamonds"):
        button(page, card).tap()
    button(page, "Take").tap()
    quote = page.locator(".rb-refusal blockquote[lang=fr]").inner_text()
    assert quote.split() == rules.cite("papillon.capture-eight-example").quote.split()
    page.locator(".rb-log summary").last.tap()
    assert audit(page) == []

    button(page, "eight of diamonds").tap()
    button(page, "Take").tap()
    entry = page.locator(".rb-log details", has_text="South takes").first
    entry.locator("summary").tap()
    assert rules.cite("papillon.capture-number").translation in entry.inner_text()

    shared = told(page)
    button(page, "Copy link").tap()
    page.get_by_text("Link copied.").wait_for()
    link = page.evaluate("navigator.clipboard.readText()")
    page.goto(link[:-30])
    page.get_by_text("cannot be opened").wait_for()

    page.get_by_text("Readings and agreements").tap()
    page.locator("[name='readings.court-card'][value=sum-of-ten]").tap()
    type_over(page.locator("[name='agreements.stake']"), "7")
    assert "Press Deal to use yours" in page.locator(".rb-status").inner_text()
    button(page, "Deal").tap()
    button(page, "Keep my game").tap()
    assert told(page) == shared
    button(page, "Deal").tap()
    button(page, "Replace it").tap()
    page.locator(".rb-log", has_text="puts 7 counters").wait_for()
    other = kept(page)
    assert (other["readings"]["court-card"], other["agreements"]["stake"]) == ("sum-of-ten", 7)

    page.goto(link)
    button(page, "Keep my game").tap()
    assert kept(page) == other
    page.goto(link)
    button(page, "Replace it").tap()
    page.locator(".rb-log", has_text="South takes").wait_for()
    assert told(page) == shared


def lose_nothing(page, tmp_path):
    """In a game of several deals: undo, a link, a reload after it, Back, and a file."""
    first, start = told(page), kept(page)
    move_by_keyboard(page)
    assert told(page) != first
    button(page, "Undo").click()
    assert (told(page), kept(page)) == (first, start)

    button(page, "Copy link").click()
    page.get_by_text("Link copied.").wait_for()
    page.goto(page.evaluate("navigator.clipboard.readText()"))
    page.wait_for_url("**.html")
    move_by_keyboard(page)
    later = told(page)
    page.reload()
    assert told(page) == later != first and not page.locator("dialog[open]").count()
    assert (page.input_value("[name=pace]"), page.input_value("[name=deals]")) == ("0", "")
    page.locator(".rb-lead a").click()
    page.wait_for_url("**/games/*")
    page.go_back()
    assert told(page) == later

    file = tmp_path / "my game.json"
    file.write_text(json.dumps(start))
    with page.expect_file_chooser() as asked:
        button(page, "Open a game…").click()
    asked.value.set_files(file)
    button(page, "Replace it").click()
    page.locator("[data-do=undo][aria-disabled=true]").wait_for()
    assert told(page) == first


def test_a_double_tap_plays_one_card_and_a_game_is_never_lost(visit, address, tmp_path):
    hands = ["2S 3S 4S 5S 6S 7S 8S 9S 10S JS QS", "KH 2H", "KC 2C"]
    link = to_link(rules.new_game("nain-jaune", hands=hands))
    page = visit(f"{address}play/nain-jaune.html#game={link}", viewport=PHONE, has_touch=True)
    button(page, "To the table").tap()
    page.wait_for_function("JSON.parse(Object.values(localStorage)[0]).taught")  # it took the focus
    choose(page, "pace", "At")
    lose_nothing(page, tmp_path)

    box = button(page, "two of spades").bounding_box()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    # The taps are 0.2 s apart by their stamps, and the second waits for the table to be redrawn.
    touch, now = page.context.new_cdp_session(page), page.evaluate("Date.now() / 1000")
    for at in now, now + 0.2:
        for kind, points in ("touchStart", [spot]), ("touchEnd", []):
            event = {"type": kind, "touchPoints": points, "timestamp": at}
            touch.send("Input.dispatchTouchEvent", event)
        page.locator(".rb-recent", has_text="South leads").wait_for()
    assert kept(page)["moves"] == ["2S"] and not page.locator(".rb-notice").inner_text()

    # The log follows the game, until it is being read.
    log = page.locator(".rb-log")
    for _ in range(5):
        move_by_keyboard(page)
        settled(page)
    assert log.evaluate("(log) => log.scrollTop") > 0
    log.locator("summary").first.press("Enter")
    place = log.evaluate("(log) => log.scrollTop")
    move_by_keyboard(page)
    assert len(kept(page)["moves"]) == 7 and log.evaluate("(log) => log.scrollTop") == place

    # A game that has gone on in another tab is taken up, and is not written over.
    page.evaluate(CHANGE_STORED, {"game": rules.dumps(rules.new_game("nain-jaune", hands=hands))})
    move_by_keyboard(page)
    page.get_by_text("went on in another tab").wait_for()
    assert kept(page)["moves"] == []

    page.evaluate(CHANGE_STORED, {"format": 2})
    page.reload()
    page.get_by_text("A newer version").wait_for()
    choose(page, "pace", "Slow")
    assert json.loads(page.evaluate("Object.values(localStorage)[0]"))["format"] == 2


def test_the_sample_is_played_to_its_end_and_never_lost(visit, serve, sample_site, tmp_path):
    with serve(sample_site) as address:
        page = visit(f"{address}play/sample.html", viewport=PHONE, has_touch=True)
        choose(page, "deals", "A")
        assert "wins all the counters that were hidden" in deal(page, seed=2)
        lose_nothing(page, tmp_path)
        turns = []
        while (turn := settled(page)) != "over":
            turns.append(turn)
            move_by_keyboard(page)
        assert turns == ["player", "account", "player"]
        page.locator(".rb-sheet summary", has_text="the hand holds").tap()
        assert "deviné juste" in page.locator(".rb-sheet").inner_text()


def test_a_link_shared_by_release_c48a6d1_opens(visit, address):
    link = Path(__file__).parents[2] / "released" / "c48a6d1" / "link.txt"
    page = visit(address + link.read_text().strip())
    button(page, "To the table").click()
    game = rules.load_game(download(page))
    assert (game.name, game.players, game.readings["taking"]) == ("papillon", 3, "optional")
    assert str(game.moves[0]) == "10H takes AS 4C 5D"


def test_each_size_of_table_is_offered_its_own_agreements(visit, address):
    page = visit(f"{address}play/imperiale.html")
    page.get_by_text("Readings and agreements").click()
    packs = page.locator("[name='agreements.pack']:visible option")
    assert packs.all_text_contents() == ["32", "36"]
    choose(page, "players", "3")
    assert packs.all_text_contents() == ["36"]
