"""The main things that a table does, in a second browser."""

import pytest
from marionette_driver import Wait
from marionette_driver.keys import Keys

import rules
from rules.site.live.share_link import to_link

pytestmark = pytest.mark.usefixtures("npm")


def test_a_game_is_played_to_its_end_and_never_lost(firefox, address, tmp_path):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def hand_becomes(cards):
        script = "return [...document.querySelectorAll('.rb-hand [data-card]')]"
        script += ".map((card) => card.dataset.card).join(' ')"
        Wait(firefox, 120).until(lambda _: firefox.execute_script(script) == cards, message=cards)

    game = rules.new_game("nain-jaune", hands=["2S 3S 4S", "KH", "KC"], deals=1)
    firefox.navigate(f"{address}play/nain-jaune.html#game={to_link(game)}")
    find(".rb-primer[open] button").click()
    find("[data-card='2S']").click()
    hand_becomes("3S 4S")
    find("[data-card='3S']").send_keys(Keys.ENTER)
    hand_becomes("4S")
    find("[data-do=undo]").click()
    hand_becomes("3S 4S")

    firefox.refresh()
    hand_becomes("3S 4S")
    find(".rb-lead a").click()
    find("#how-to-play")
    firefox.go_back()
    hand_becomes("3S 4S")

    other = rules.new_game("nain-jaune", hands=["7D", "KH", "KC"], deals=1)
    rules.save_game(other, tmp_path / "other.json")
    find(".rb-file").send_keys(str(tmp_path / "other.json"))
    find(".rb-asking[open] [value=replace]").click()
    hand_becomes("7D")
    find(".rb-typed input").send_keys("sept de carreau", Keys.ENTER)
    assert find(".rb-sheet h2").text == "You won deal 1."
