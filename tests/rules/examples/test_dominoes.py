"""Whole small deals of Dominoes. Seat 0 begins the line, and the last seat deals."""

from pathlib import Path

import pytest

import rules

EDITION = Path(__file__).parents[3] / "docs" / "examples" / "dominoes"


def play(hands, stock, moves, **settings):
    game = rules.new_game("dominoes", edition=EDITION, hands=hands, stock=stock, **settings)
    for move in moves.split(", "):
        game.play(move)
    return game


def test_the_line_grows_at_both_ends_and_domino_scores_the_pips_left():
    hands = ["6-4 3-1", "6-1 5-5", "4-2 2-0"]
    game = play(hands, "0-0 1-0", "6-4, play left 6-1, play right 4-2, play left 3-1", deals=1)
    assert game.view(0).places["line"] == rules.cards("3-1 6-1 6-4 4-2")
    assert game.is_over and game.balances == [10 + 2, 0, 0]


def test_a_player_draws_until_he_can_match_and_must_then_play():
    game = play(["6-6 1-1", "3-2"], "4-4 6-0 5-5 0-0 1-0", "6-6, draw, draw")
    assert set(game.hands[1]) == set(rules.cards("3-2 4-4 6-0"))
    with pytest.raises(rules.ForbiddenMove, match="may not draw"):
        game.play("draw")


def test_the_last_two_bones_are_not_drawn_and_the_turn_is_lost():
    game = play(["6-6 6-1", "3-2"], "4-4 6-0 6-5", "6-6, draw, play left 6-1", deals=1)
    assert game.balances == [5 + 8, 0]


def test_a_bone_must_match_the_end_that_is_named():
    game = play(["6-4 1-1", "6-2 3-3"], "0-0 1-0", "6-4")
    with pytest.raises(rules.ForbiddenMove, match="a 4 on the right"):
        game.play("play right 6-2")


@pytest.mark.parametrize(("last", "balances"), [("2-1", [0, 0, 10 + 5 - 3]), ("3-2", [0, 0, 0])])
def test_a_block_goes_to_the_fewest_pips_unless_they_are_shared(last, balances):
    game = play(["6-6 5-5", "4-1", last], "0-0 1-0", "6-6", deals=1)
    assert game.is_over and game.balances == balances


@pytest.mark.parametrize(("target", "is_over"), [(50, True), (100, False)])
def test_the_game_is_fifty_unless_a_hundred_is_agreed(target, is_over):
    game = play(["6-6", "5-5"], "0-0 1-0", "6-6", balances=[40, 0], agreements={"target": target})
    assert game.balances == [50, 0] and game.is_over == is_over
