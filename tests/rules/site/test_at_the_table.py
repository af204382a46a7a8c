"""What it is like to play in Chromium: the settings, the controls, the motion and the fit."""

import json
from random import Random

import pytest
from lxml import html
from playwright.sync_api import expect

import rules
from rules.site.live import table
from rules.site.live.html_parts import curly
from rules.site.live.share_link import to_link
from tests.pressing import NOTE_ANIMATIONS, kept_game, settled
from tests.typing_in import type_over

pytestmark = pytest.mark.usefixtures("npm")

UPRIGHT, ON_ITS_SIDE = {"width": 360, "height": 600}, {"width": 667, "height": 375}
RUN = ["2S 3S 4S 5S 6S 7D 8S 9S 10S JS QS", "KH 2H", "KC 2C"]
DRAW = """({ scene, prompt, turn, notice = "" }) => {
    const part = (name) => document.querySelector(`.rb-${name}`);
    [part("scene").innerHTML, part("turn").innerHTML] = [scene, prompt];
    part("notice").innerHTML = notice;
    [part("table").dataset.turn, part("tools").hidden] = [turn, false];
    const [felt, drawn] = [part("felt"), part("scene")].map((one) => one.getBoundingClientRect());
    const isCut = [...part("scene").querySelectorAll("img, b")]
        .map((one) => one.getBoundingClientRect())
        .some((box) => box.width && (box.left < drawn.left - 1 || box.right > drawn.right + 1));
    const isCovered = part("own").getBoundingClientRect().bottom > drawn.bottom + 1;
    return isCut || isCovered || felt.right > innerWidth ? Infinity : felt.height;
}"""


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.fixture
def seated(visit, address):
    def open_game(game, **options):
        page = visit(f"{address}play/{game.name}.html#game={to_link(game)}", **options)
        button(page, "To the table").press("Enter")
        page.wait_for_function("JSON.parse(Object.values(localStorage)[0]).taught")
        assert settled(page) == "player"
        return page

    return open_game


def moves(page):
    settled(page)
    return [*map(str, kept_game(page, None).moves)]


def test_an_arrow_leads_from_the_prompt_to_a_move_and_the_logs_last_source_comes_into_view(seated):
    page = seated(rules.new_game("papillon", hands=["KC", "QS", "JH"], stock="AS 4H 5D"))
    page.locator(".rb-prompt").press("ArrowRight")
    assert "Spread" in page.locator(":focus").inner_text()
    log = page.locator(".rb-log")
    log.evaluate("(log) => { log.style.maxHeight = '4rem'; log.scrollTop = log.scrollHeight; }")
    top = log.evaluate("(log) => log.scrollTop")
    log.locator("summary").last.click()
    page.wait_for_function(f"document.querySelector('.rb-log').scrollTop > {top} + 5", timeout=5000)


def test_the_pack_for_three_does_not_become_the_pack_for_two(visit, address):
    page = visit(f"{address}play/imperiale.html")
    page.select_option("[name=players]", "3")
    page.reload()
    assert page.input_value("[name=players]") == "3"
    page.select_option("[name=players]", "2")
    assert page.input_value("[name='agreements.pack']:enabled") == "32"


def test_a_bad_value_in_the_folded_settings_is_pointed_out(visit, address):
    page = visit(f"{address}play/poque.html")
    page.get_by_text("Readings and agreements").click()
    type_over(limit := page.locator("[name='agreements.limit']"), "999")
    page.get_by_text("Readings and agreements").click()
    button(page, "Deal").click()
    assert limit.is_visible() and limit.evaluate("(field) => field === document.activeElement")


def test_the_picture_says_that_it_is_one_and_a_failed_load_is_tried_again(visit, address, audit):
    page = visit(f"{address}play/papillon.html")
    assert "only a picture" in page.locator(".rb-prompt").inner_text()
    assert audit(page) == []
    page.context.route("**/python.json", lambda route: route.fulfill(body="cut sh"))
    button(page, "Sit down and play").click()
    page.get_by_text("Python could not be loaded").wait_for()
    page.context.unroute("**/python.json")
    button(page, "Try again").click()
    button(page, "To the table").click()
    assert not page.locator(".rb-status").inner_text() and not page.locator("[inert]").count()


def test_a_shared_games_readings_and_agreements_stay_its_own(seated):
    usual = rules.new_game("papillon")
    theirs = {"readings": {"taking": "optional"}, "agreements": {"stake": 7}}
    page = seated(rules.new_game("papillon", hands=["8S", "KC", "2D"], stock="8H", **theirs))
    said = page.locator(".rb-status").inner_text()
    assert said.count("“") == 2 and "corbillon. (7)" in said
    page.reload()
    settled(page)
    assert page.locator(".rb-status").inner_text() == said
    button(page, "Deal").click()
    button(page, "Replace it").click()
    page.locator(".rb-log", has_text="puts 20 counters").wait_for()
    own = kept_game(page, None)
    assert (own.readings, own.agreements) == (usual.readings, usual.agreements)


def test_a_capture_takes_three_keys_and_is_seen_to_happen(seated, audit):
    hands = ["2C 8S KD", "10H 9S 4S", "KC 5S 6S"]
    page = seated(rules.new_game("papillon", hands=hands, stock="8H 3D 5C QH QD JH JD", deals=1))
    page.select_option("[name=pace]", "0")

    button(page, "Why?").click()
    page.locator(".rb-why", has_text="You can take, so you must.").wait_for()
    assert audit(page) == []
    button(page, "Close").press("Enter")
    assert button(page, "Why?").get_attribute("aria-expanded") == "false"
    assert not page.locator(".rb-notice").inner_text()

    page.evaluate(NOTE_ANIMATIONS)
    for key in "Enter", "ArrowRight", "Enter":
        page.keyboard.press(key)
    assert moves(page)[0] == "8S takes 8H"
    swept = {"rb-flying eight of spades", "rb-flying eight of hearts", "rb-flying counter"}
    assert swept <= {*page.evaluate("animated")}
    page.wait_for_function("!document.querySelector('.rb-flying')")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_quick_cards_of_a_run_are_all_played_and_travel_unless_that_is_unwanted(seated, motion):
    game = rules.new_game("nain-jaune", hands=RUN, deals=1)
    page = seated(game, viewport=UPRIGHT, has_touch=True, reduced_motion=motion)
    page.evaluate(NOTE_ANIMATIONS)
    # Neighbours in the hand, a tenth of a second apart, and too soon for the table to be redrawn.
    page.evaluate("""() => {
        for (const card of document.querySelectorAll(".rb-hand > :nth-child(-n + 2)")) {
            const { x, y } = card.getBoundingClientRect();
            const tap = { bubbles: true, detail: 1, clientX: x + 8, clientY: y + 20 };
            card.dispatchEvent(new MouseEvent("click", tap));
        }
    }""")
    page.locator("[data-card='3S']").wait_for(state="detached", timeout=20_000)
    assert moves(page) == ["2S", "3S"]
    animated = page.evaluate("animated")
    assert animated == [] if motion == "reduce" else "three of spades" in animated


def test_a_won_deal_stays_in_view_and_leads_on_to_the_next(seated, audit):
    game = rules.new_game("nain-jaune", hands=["KS", "2H 7D", "3H"], seed=1, deals=1)
    page = seated(game, viewport=UPRIGHT)
    page.keyboard.press("Enter")
    page.locator(".rb-prompt", has_text="You won deal 1.").wait_for()
    page.locator("[data-seat=East] [src$='7D.svg']").wait_for(timeout=20_000)
    assert audit(page) == []
    button(page, "Account").press("Enter")
    page.wait_for_function(
        "document.querySelector('.rb-sheet h2').getBoundingClientRect().bottom < innerHeight"
    )
    button(page, "Next deal").press("Enter")
    page.locator(".rb-table-facts", has_text="deal 2").wait_for()
    assert not page.locator(".rb-sheet").count()
    assert json.loads(page.evaluate("Object.values(localStorage)[0]"))["over"] is False


def drawings(name, players):
    """The table at each of the player's turns in one deal, bare and with “Why?”, and at its end."""
    addresses, random = {"pictures": "../_static/rulebook/cards/", "grounds": {}}, Random(0)
    answer = table.start(name, addresses, {"players": players, "seed": 1, "deals": 1})
    while answer["turn"] != "over":
        if answer["turn"] == "bot":
            answer = table.let_bots_play(name, at_once=True)
        else:
            yield answer
            yield answer | table.why(name)
            answer = table.play(name, str(random.choice(table._sittings[name].game.legal_moves())))
    yield answer


@pytest.mark.parametrize("name", rules.game_names())
def test_the_smallest_and_largest_tables_fit_a_phone_either_way_up(visit, address, name):
    page, sizes = visit(f"{address}play/{name}.html"), rules.game_class(name).table_sizes()
    excess = {}
    for players in sizes[0], sizes[-1]:
        answers = [*drawings(name, players)]
        for screen in UPRIGHT, ON_ITS_SIDE:
            page.set_viewport_size(screen)
            tallest = max(page.evaluate(DRAW, answer) for answer in answers)
            excess[players, screen["width"]] = tallest - screen["height"]
    assert {where: pixels for where, pixels in excess.items() if pixels > 0} == {}


def test_opponents_sit_round_a_wide_table(visit, address):
    page = visit(f"{address}play/nain-jaune.html")
    assert page.evaluate(DRAW, next(drawings("nain-jaune", 8))) < float("inf")
    left, top, right, middle = (
        page.locator(selector).bounding_box()
        for selector in (
            *(f"[data-seat={seat}]" for seat in ("South-west", "North", "South-east")),
            ".rb-middle",
        )
    )
    assert left["x"] + left["width"] <= middle["x"] <= right["x"] - middle["width"]
    assert top["y"] + top["height"] <= middle["y"]


def test_opponents_sit_round_an_upright_phone(visit, address):
    page = visit(f"{address}play/nain-jaune.html", viewport=UPRIGHT)
    bare, with_why, *_ = drawings("nain-jaune", 8)
    page.evaluate(DRAW, bare)
    left, top, right = (
        page.locator(f"[data-seat={seat}]").bounding_box()
        for seat in ("South-west", "North", "South-east")
    )
    assert left["x"] < top["x"] < right["x"] and top["y"] < min(left["y"], right["y"])
    page.evaluate(DRAW, with_why)
    middle, hand = (page.locator(part).bounding_box() for part in (".rb-middle", ".rb-hand"))
    assert middle["y"] < hand["y"]


def test_the_settings_give_each_reading_in_words(site):
    for name in rules.game_names():
        form = html.parse(site / f"play/{name}.html").getroot().find_class("rb-setup")[0]
        labels = [one.text_content().split() for one in form.xpath(".//fieldset/label")]
        options = [o for r in rules.game_class(name).offered_readings() for o in r.options]
        for label, option in zip(labels, options, strict=True):
            assert " ".join(label).removesuffix(" (adopted)") == curly(option.meaning)


def test_a_specimen_keeps_its_step_over_a_reload(visit, address):
    page = visit(f"{address}games/nain-jaune.html")
    specimen = page.locator('[id="nain-jaune.no-suits-example"] .rb-specimen')
    button(specimen, "Next move").click()
    specimen.get_by_text("Move 1 of").wait_for()
    page.reload()
    expect(specimen.locator('[data-pile="run"] img')).to_have_attribute("alt", "five of diamonds")
