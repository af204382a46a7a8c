"""Whole deals of Cribbage, scored from the example's text. Seat 0 begins; seat 1 has the crib."""

from pathlib import Path

import pytest

import rules

EDITION = Path(__file__).parents[3] / "docs" / "examples" / "cribbage"
PUNISHED = {"mistakes": "punished"}
HANDS = ["7S 8H 9D KC 2H 4H", "8S 7D 6C AS 10H QH"]
DISCARDS = "discard 2H 4H, discard 10H QH"
PLAY = f"{DISCARDS}, 7S, 8S, 9D, 7D, KC, 6C, 8H, AS"


def deal(moves, starter="3C", hands=HANDS, **settings):
    game = rules.new_game(
        "cribbage", edition=EDITION, hands=hands, stock=starter, deals=1, **settings
    )
    for move in moves.split(", "):
        game.play(move)
    return game


def scores(game):
    """The clause of each event that scores, in order."""
    scoring = (event for event in game.events if " scores " in str(event))
    return [event.citation.id.removeprefix("cribbage.") for event in scoring]


def test_a_whole_deal_scores_each_item_under_its_own_clause():
    # Play: seat 1 has fifteen 2; seat 0 a run 3; seat 1 a run 3, thirty-one 2 and the last card 1.
    # Hands: 7 8 and a run, 5; 7 8, 8 6 A and a run, 7. The crib has 10 2 3, Q 2 3 and a run, 7.
    game = deal(PLAY)
    assert game.is_over and list(game.balances) == [3 + 5, 8 + 7 + 7]
    assert scores(game) == [
        *("play-fifteen", "play-run", "play-run", "thirty-one", "go"),
        *("fifteens", "runs"),
        *("fifteens", "fifteens", "runs"),
        *("fifteens", "fifteens", "runs"),
    ]


def test_after_a_go_the_other_lays_what_he_can_and_the_first_begins_again():
    game = deal(f"{DISCARDS}, KC, 8S, 7S, AS")
    assert list(game.balances) == [0, 1] and game.current_player == 0
    game = deal(
        f"{DISCARDS}, KC, AS, KS, AD, 7S, 2C", hands=["KC KS 7S 9D 2H 4H", "AS AD 2C 9C 10H QH"]
    )
    assert list(game.balances) == [0, 2]  # Thirty-one has no point for the last card besides.


def test_each_knows_only_his_own_half_of_the_crib():
    known = [card for card in deal(DISCARDS).view(0).places["crib"] if card]
    assert set(known) <= set(rules.cards("2H 4H"))


def test_his_heels_win_before_a_card_is_laid():
    game = deal(DISCARDS, starter="JC", balances=[120, 119])
    assert game.is_over and list(game.balances) == [120, 121]


def test_the_dealer_does_not_count_if_his_opponent_is_out_first():
    game = deal(PLAY, balances=[113, 112])
    assert game.is_over and list(game.balances) == [121, 120]


def test_an_overcount_that_is_called_goes_to_the_opponent_and_wins_nothing():
    game = deal(f"{PLAY}, count 9", agreements=PUNISHED, balances=[110, 0])
    assert not game.is_over and list(game.balances) == [122, 8]
    game.play("call overcount")
    assert not game.is_over and list(game.balances) == [118, 12]


def test_an_overcount_stands_if_it_is_let_pass_and_an_undercount_is_lost():
    game = deal(f"{PLAY}, count 9, pass, count 6, count 7", agreements=PUNISHED)
    assert game.is_over and list(game.balances) == [3 + 9, 8 + 6 + 7]


def test_a_short_hand_is_refused():
    with pytest.raises(rules.SetupError, match="six cards"):
        deal("", hands=["AS", "2S"])
