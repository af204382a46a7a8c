"""The Python behind the browser's table, without the browser."""

import base64
import re
import zlib
from random import Random

import pytest
from lxml import html

import rules
from rules.site.cards import pictures
from rules.site.live import sharing, table

ADDRESSES = {"pictures": "", "grounds": {}}


def offered(scene):
    """Every move that the page's controls can spell without choosing several cards."""
    page = html.fromstring(scene)
    moves = page.xpath("//@data-move")
    if "play a card" in page.text_content():
        moves += page.xpath("//button[@class='rb-card']/@data-card")
    for form in page.xpath("//form"):
        least, most = (int(form.find("input").get(key)) for key in ("min", "max"))
        moves += [f"{form.get('data-verb')} {number}" for number in range(least, most + 1)]
    return set(moves)


@pytest.mark.parametrize("name", rules.game_names())
def test_whole_games_offer_the_legal_moves_and_show_no_hidden_card(name):
    kind, random = rules.game_class(name), Random(0)
    others = {reading.name: reading.options[-1].name for reading in kind.offered_readings()}
    for seed, players in enumerate(kind.table_sizes()):
        settings = {
            "players": players,
            "seed": seed,
            "deals": 2,
            "readings": others if seed else {},
        }
        answer = table.start(name, ADDRESSES, settings)
        while answer["turn"] != "over":
            game = rules.loads(table.saved(name)["file"])
            view = game.view(0)
            drawn = set(re.findall(r'src="(\w+)\.svg"', answer["scene"]))
            assert drawn <= set(pictures())
            assert drawn.isdisjoint(set(map(str, view.unseen)) - set(view.pools))
            if answer["turn"] == "bot":
                answer = table.let_bots_play(name, at_once=True)
                continue
            legal = {str(move) for move in view.legal_moves}
            simple = {move for move in legal if not re.search("takes|exchange", move)}
            assert simple <= offered(answer["scene"]) <= legal | {"spread"}
            answer = table.play(name, random.choice(sorted(legal)))


def test_a_dealer_who_turns_pamphile_is_offered_the_suits():
    game = rules.new_game("pamphile", hands=["8S", "9S", "10H"], stock="JC 8D", dealer=0)
    answer = table.resume("pamphile", ADDRESSES, sharing.to_link(game))
    assert offered(answer["scene"]) == {"trumps clubs", "trumps spades"}


def test_what_a_player_types_stays_text():
    game = rules.new_game("nain-jaune", seed=1, dealer=2)
    table.resume("nain-jaune", ADDRESSES, sharing.to_link(game))
    assert "&lt;b&gt;" in table.play("nain-jaune", "<b>")["refusal"]


def test_settings_that_the_book_forbids_are_refused_with_their_ground():
    answer = table.start("imperiale", ADDRESSES, {"players": 3, "agreements": {"pack": 32}})
    assert "imperiale.players" in answer["refusal"]


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("", "cut short"),
        ("é!", "damaged"),
        (sharing.to_link(rules.new_game("poque", seed=1))[:100], "cut short"),
        (sharing.to_link(rules.new_game("mouche", seed=1)), "a game of Mouche"),
        (packed(b"[]"), "not a saved game"),
        (packed(b" " * 2**21), "too long"),
    ],
    ids=range(6),
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    assert cause in table.resume("poque", ADDRESSES, link)["refusal"]
