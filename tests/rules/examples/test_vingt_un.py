"""Whole small deals of Vingt-un. The last seat deals, and the stock is given top card first."""

import json
from pathlib import Path

import pytest

import rules
from rules import cards

EDITION = Path(__file__).parents[3] / "docs" / "examples" / "vingt-un"


def play(stock, moves, players=2, **settings):
    game = rules.new_game("vingt-un", edition=EDITION, players=players, stock=stock, **settings)
    for move in moves.split(", "):
        game.play(move)
    return game


@pytest.mark.parametrize(
    ("stock", "moves", "gain"),
    [
        pytest.param("KS KH 9S 8H", "stake 2, stand, stand", 2, id="the higher count"),
        pytest.param("KS KH 8S 8H", "stake 2, stand, stand", -2, id="a tie"),
        pytest.param("AS KH KS 8H", "stake 3", 6, id="a natural"),
        pytest.param("KS AH QS KH", "stake 3", -6, id="the dealer's natural"),
        pytest.param("KS AH AS KH", "stake 3", 0, id="two naturals"),
        pytest.param("KS KH 6S 6H 7D", "stake 1, draw", -1, id="the punter over"),
        pytest.param("KS KH 2S 6H 7D", "stake 1, stand, draw", 1, id="the dealer over"),
        pytest.param("AS KH 5S 9H KD 5D", "stake 1, draw, draw, stand, stand", 1, id="ace as one"),
    ],
)
def test_what_the_punter_gains(stock, moves, gain):
    game = play(stock, moves, deals=1)
    assert game.is_over and game.balances == [gain, -gain]


def test_a_punter_who_is_over_has_lost_though_the_dealer_goes_over_too():
    moves = "stake 1, stake 3, draw, stand, draw"
    assert play("KS KH KD 6S 6H 6D QS QH", moves, players=3, deals=1).balances == [-1, 3, -2]


def test_only_a_drawn_card_lies_face_up():
    view = play("KS KH 2S 8H 3D", "stake 1, draw").view(1)
    assert [one for lying in view.places.values() for one in lying] == [*cards("3D")]
    assert set(cards("KS 2S")) <= set(view.unseen)


def test_the_second_deal_goes_on_from_the_same_stock():
    game = play("KS KH 9S 8H 2C 3C 4C 5C", "stake 1, stand, stand")
    assert [game.view(seat).hand for seat in (0, 1)] == [cards("3C"), cards("2C")]
    assert game.stock == cards("4C 5C")


def test_the_earlier_deals_cards_are_shuffled_in_mid_deal():
    game = play("KS KH 9S 8H 2C 3C 4C", "stake 1, stand, stand, stake 1")
    assert game.view(1).hand == cards("2C 4C")
    assert sorted([*game.hands[0], *game.stock]) == sorted(cards("3C KS KH 9S 8H"))


def test_a_saved_game_replays_across_a_reshuffle_whatever_its_seed():
    game = rules.new_game("vingt-un", edition=EDITION, players=2, seed=1)
    while not game.is_over:
        game.play(game.legal_moves()[-1])
    assert "vingt-un.new-stock" in {event.citation.id for event in game.events}
    assert "after 16 deals" in str(game.events[-1])
    saved = json.loads(rules.dumps(game))
    saved["seed"] += 1
    again = rules.loads(json.dumps(saved), edition=EDITION)
    assert again.events == game.events and again.stock == game.stock
