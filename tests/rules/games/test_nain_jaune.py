"""Nain jaune, with every expected value worked out from the text and its witnesses.

With three players each stakes 15, and the board holds 3, 6, 9, 12 and 15.
"""

import pytest

import rules
from tests.playing import grounds, legal, paid, play, position, refusal


def nain_jaune(hands, moves="", **more):
    return position("nain-jaune", hands, "", moves, **more)


def is_opera(game):
    assert game.is_over
    return bool(paid(game, "nain-jaune.opera-payment"))


@pytest.mark.parametrize(("players", "size"), [(3, 15), (4, 12), (5, 9), (6, 8), (7, 7), (8, 6)])
def test_the_hands_and_the_board(players, size):
    view = rules.new_game("nain-jaune", players, seed=1).view(0)
    assert view.hand_sizes == (size,) * players
    assert [counters // players for counters in view.pools.values()] == [1, 2, 3, 4, 5]
    assert list(view.pools) == ["10D", "JC", "QS", "KH", "7D"]


def test_any_six_covers_the_five_of_diamonds():
    game = nain_jaune("5D KS | 6S 6H 7D | 2C", "5D")
    assert (game.current_player, legal(game)) == (1, ["6H", "6S"])
    assert refusal(game, "7D") == refusal(game, "pass") == "nain-jaune.continue-run"
    assert refusal(game, "6", rules.AmbiguousMove) == "nain-jaune.continue-run"


def test_a_player_goes_on_while_he_can_and_the_turn_then_goes_right():
    game = nain_jaune("3S 4H 9C | 4D 8S | 5C 4C", "3S")
    assert (game.current_player, legal(game)) == (0, ["4H"])
    assert [str(event) for event in game.play("4H")[1:]] == [
        "Seat 0 calls “without five”.",
        "Seat 1 has no five, and passes.",
    ]
    assert game.current_player == 2


@pytest.mark.parametrize("moves", ["QH, KS", "4H, 5S"])
def test_after_a_king_or_a_stop_the_last_player_leads_what_he_likes(moves):
    game = nain_jaune("QH 4H | KS 5S 9D | AC", moves)
    assert game.current_player == 1
    assert len(legal(game)) == 2
    assert refusal(game, "pass") == "nain-jaune.new-lead"


def test_a_whole_deal():
    game = nain_jaune("6S 8H | 7D KH 2C | 10D AS QH", "6S, 7D, 8H")
    # Seat 1 wins the 15 on the dwarf, pays 12 points and a bête of 12; seat 2 pays 21 and 3.
    assert game.balances == [-15 + 12 + 21, -15 + 15 - 12 - 12, -15 - 21 - 3]
    assert game.pools == {"10D": 6, "JC": 6, "QS": 9, "KH": 24, "7D": 0}
    assert not is_opera(game)


def test_an_opera_takes_the_points_and_the_whole_board():
    game = nain_jaune("9S 10D JH | KH 2C | 5S", "9S, 10D, JH")
    # The king of hearts stood at 12 when seat 1 was left with it.
    assert game.balances == [-15 + 45 + 12 + 5, -15 - 12 - 12, -15 - 5]
    assert game.pools == {"10D": 0, "JC": 0, "QS": 0, "KH": 12, "7D": 0}


def test_the_second_player_can_make_an_opera():
    assert is_opera(nain_jaune("4S 9S | 5H 6H | AC", "4S, 5H, 6H"))


def test_stakes_stay_and_the_board_is_dressed_again_for_the_next_dealer():
    game = nain_jaune("6S 8H | 7D KH 2C | 10D AS QH", "6S, 7D, 8H", deals=2)
    assert game.pools == {"10D": 9, "JC": 12, "QS": 18, "KH": 36, "7D": 15}
    assert (game.dealer, game.current_player) == (0, 1)
    assert {"nain-jaune.dress-again", "nain-jaune.deal-passes"} <= set(grounds(game))


def test_a_larger_unit_multiplies_the_stakes():
    assert nain_jaune("2S | 3S | 4S", agreements={"unit": 10}).balances == [-150] * 3


def test_reading_holding_back():
    assert legal(nain_jaune("5D KS | 6S | 6C 2C", "5D")) == ["6S"]
    game = nain_jaune("5D KS | 6S | 6C 2C", "5D", holding_back="allowed")
    assert legal(game) == ["6S", "pass"]
    assert play(game, "pass").current_player == 2
    assert (play(game, "pass").current_player, legal(game)) == (0, ["KS"])


def test_holding_back_looks_the_same_as_not_having_the_card():
    holding = nain_jaune("5D KS | 6S | 6C", "5D, pass", holding_back="allowed")
    lacking = nain_jaune("5D KS | 9S | 6C", "5D", holding_back="allowed")
    assert holding.view(2) == lacking.view(2)


@pytest.mark.parametrize(
    ("opera", "after_passing", "after_others", "at_once"),
    [
        ("first-turn", False, True, True),
        ("first-cards", True, True, True),
        ("before-others", False, False, True),
    ],
)
def test_reading_opera(opera, after_passing, after_others, at_once):
    passing = nain_jaune("2S 8S QD | 9H 10H | AC", "2S, 8S, 9H, 10H", opera=opera)
    assert is_opera(passing) == after_passing
    assert ("nain-jaune.opera-uninterrupted" in grounds(passing)) == after_passing
    assert is_opera(nain_jaune("4S 9S | 5H | AC", "4S, 5H", opera=opera)) == after_others
    assert is_opera(nain_jaune("4S 5S | 9H | AC", "4S, 5S", opera=opera)) == at_once


def test_a_player_who_has_called_a_rank_makes_no_opera():
    hands, moves = "2S 5S 9S | KC QH | KD JH", "2S, 5S, 9S"
    # Each has staked 15, and the two others are left with 20 points.
    assert nain_jaune(hands, moves).balances == [25, -35, -35]
    assert nain_jaune(hands, moves, de_suite="uninterrupted").balances == [70, -35, -35]


@pytest.mark.parametrize("moves", ["KS, 2S", "2S, KS"])
def test_reading_de_suite(moves):
    assert is_opera(nain_jaune("KS 2S | 9H | AC", moves)) == (moves == "KS, 2S")
    assert is_opera(nain_jaune("KS 2S | 9H | AC", moves, de_suite="uninterrupted"))
    assert not is_opera(nain_jaune("KS 2S | 9H | AC", moves, de_suite="one-run"))
    assert is_opera(nain_jaune("JS QH KS | 9H | AC", "JS, QH, KS", de_suite="one-run"))


def test_reading_betes_after_opera():
    assert paid(nain_jaune("2S | 7D | 9S", "2S"), "nain-jaune.bete") == [(1, "7D", 15)]
    game = nain_jaune("2S | 7D | 9S", "2S", betes_after_opera="not-due")
    assert game.balances == [-15 + 45 + 16, -15 - 7, -15 - 9]
