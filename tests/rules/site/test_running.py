"""Examples and tables in Chromium, on the real packages under Pyodide."""

import pytest

import rules
from rules.edition import bundled_edition, links_of
from rules.site.listing import listing_of
from rules.site.live.sharing import to_link

pytestmark = [pytest.mark.xdist_group("site"), pytest.mark.usefixtures("npm")]


def run(example, text=None):
    if text is not None:
        example.locator("textarea").fill(text)
    example.get_by_role("button", name="Run").click()
    return example.locator(".rb-passed, .rb-failed").inner_text()


def test_an_example_runs_fails_when_edited_and_can_be_stopped(visit, address):
    page = visit(f"{address}index.html")
    assert page.workers == []
    example = page.locator(".rb-example")
    assert run(example) == "✓ 2 examples passed."
    example.get_by_role("button", name="Edit").click()
    told = run(example, example.locator("textarea").input_value().replace("AS 4H 5D", "4H 4D"))
    assert "1 of 2 examples failed" in told
    assert "Expected: True\nGot: False" in told
    assert "NameError" in run(example, ">>> nothing")
    assert "nothing to run" in run(example, "1 + 1")
    cited = (
        ">>> import rules\n>>> rules.cite('imperiale.false-pack').normalized\n'...précédents...'"
    )
    assert "2 examples passed" in run(example, cited)

    everything = {
        rule.name: listing_of(rule).examples for rule in links_of(bundled_edition()).rules
    }
    failing = """async (examples) => {
        const [failed, { call }] = [[], rulebook.python];
        for (const [name, text] of Object.entries(examples)) {
            const { outcomes } = await call("examples.run", { function: name, text });
            if (!outcomes?.every((one) => one.passed)) failed.push(name);
        }
        return failed;
    }"""
    assert page.evaluate(failing, everything) == []

    example.locator("textarea").fill(">>> while True: pass")
    example.get_by_role("button", name="Run").click()
    example.get_by_role("button", name="Stop").click()
    example.get_by_text("Stopped.").wait_for()
    example.get_by_role("button", name="Reset").click()
    assert run(example) == "✓ 2 examples passed."


@pytest.mark.parametrize("missing", ["pyodide.mjs", "pyodide.asm.wasm"])
def test_a_failure_to_load_gets_a_plain_message(visit, address, missing):
    page = visit(f"{address}index.html")
    page.context.route(f"**/{missing}", lambda route: route.fulfill(status=404))
    assert run(page.locator(".rb-example")).startswith("Python could not be loaded.")
    visit.troubles.clear()  # the browser reports the 404


def test_another_editions_examples_run(visit, toton, serve, tmp_path):
    with serve(toton.build(tmp_path / "site")) as address:
        page = visit(f"{address}sections/toton.html")
        assert run(page.locator(".rb-example")) == "✓ 1 example passed."


def settled(page):
    """Wait for the player's turn or the end, and say which it is."""
    table = page.locator(".rb-table[aria-busy=false]:not([data-turn=bot])[data-turn]")
    return table.get_attribute("data-turn")


def deal(page, seed, players=None):
    page.get_by_text("Readings and agreements").click()
    page.select_option("[name=pace]", "0")
    page.fill("[name=seed]", str(seed))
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
    page.fill("[name=stake]", "7")
    page.get_by_role("button", name="Deal").click()
    settled(page)
    other = rules.load_game(download(page))
    assert (other.readings["court-card"], other.agreements["stake"]) == ("sum-of-ten", 7)

    page.goto(link)
    page.locator(".rb-log details", has_text="South takes").first.wait_for()
    settled(page)
    assert page.locator(".rb-log summary").all_inner_texts() == told
