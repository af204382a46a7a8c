"""A board in Chromium: a move is made by pressing a piece and then a place."""

import sys

import pytest
from playwright.sync_api import expect

import rules
from rules.cli.app import run
from rules.editing.new_edition import create
from rules.edition import load_edition
from rules.site.content import page_parts
from rules.site.live.html_parts import curly
from rules.site.live.share_link import to_link
from tests.pressing import NOTE_ANIMATIONS, kept_game, play_to_the_end, settled

pytestmark = pytest.mark.usefixtures("npm")

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True}


@pytest.fixture
def opened(tmp_path, monkeypatch, serve, visit):
    """Build an example's site, and open its table on a phone at a given position."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    (tmp_path / "site").mkdir()

    def open_table(name, moves=(), **given):
        create(tmp_path, example=name)
        with pytest.raises(SystemExit) as end:
            run(["build", "--edition", str(tmp_path)])
        assert end.value.code == 0
        game = rules.new_game(name, edition=tmp_path, seed=1, deals=1, **given)
        for move in moves:
            game.play(move)
        page = visit(f"{address}play/{name}.html#game={to_link(game)}", **PHONE)
        page.get_by_role("button", name="To the table").click()
        page.select_option("[name=pace]", "0")
        assert settled(page) == "player"
        return page

    with serve(tmp_path / "site") as address:
        yield open_table


def marked(page, kind):
    return set(page.locator(f".rb-{kind}").evaluate_all("all => all.map(e => e.dataset.place)"))


def test_draughts_is_played_by_taps_and_by_keys(opened, tmp_path, audit):
    men = {"black-man": "10 12", "white-man": "15 24"}
    page = opened("draughts", places={s: man for man, on in men.items() for s in on.split()})
    assert marked(page, "movable") == {"10"}
    assert audit(page) == []
    page.get_by_role("button", name="10: black man").tap()
    assert (marked(page, "picked"), marked(page, "target")) == ({"10"}, {"19"})
    page.locator("[data-place='14']").tap()
    assert "You can take, so you must" in page.locator(".rb-refusal").inner_text()
    assert not kept_game(page, tmp_path).moves
    page.locator("[data-place='10']").press("Enter")
    for _ in "19", "28":
        page.locator(".rb-target").press("Enter")
    page.locator("[data-turn=over]").wait_for()
    assert [*map(str, kept_game(page, tmp_path).moves)] == ["move 10 to 19 to 28"]
    expect(page.locator("[data-place='28'] .rb-man")).to_be_in_viewport()


def test_dominoes_is_taught_from_every_part_and_its_bones_travel(
    opened, tmp_path, monkeypatch, audit
):
    monkeypatch.setattr(page_parts, "MOST_IN_ONE_PAGE", 0)
    monkeypatch.setattr(page_parts, "PART", 20_000)
    page = opened("dominoes", ["6-2", "play right 4-2"], hands=["6-2 6-4 1-0", "4-2 3-3"], stock="")
    assert (tmp_path / "site/games/dominoes/2.html").exists()
    page.get_by_role("button", name="How to play").press("Enter")
    page.locator(".rb-guide summary").press("Enter")
    for clause in load_edition(tmp_path).sections["dominoes"].clauses:
        line = page.locator(f".rb-guide p:has([href$='#{clause.id}'])")
        expect(line).to_contain_text(curly(clause.text))
    assert audit(page) == []
    page.keyboard.press("Escape")

    page.evaluate(NOTE_ANIMATIONS)
    page.locator("[data-card='6-4']").tap()
    assert page.locator(".rb-pressed > button:visible").count() == 2
    page.keyboard.press("Escape")
    assert play_to_the_end(page, tmp_path, touch=True).is_over
    assert {"6-4", "4-6"} & {*page.evaluate("animated")}
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
