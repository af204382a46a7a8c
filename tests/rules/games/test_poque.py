"""Poque, with every expected value worked out from the text.

With three players each stakes 6, and each box holds 3.
"""

import pytest

import rules
from tests.playing import grounds, legal, paid, play, position, refusal


def poque(hands, stock="9C", moves="", **more):
    return position("poque", hands, stock, moves, **more)


def takes_the_poque(game):
    (winner,) = [t.payee for event in game.events for t in event.transfers if t.payer == "poque"]
    return winner


@pytest.mark.parametrize(("players", "pack"), [(3, 32), (4, 32), (5, 36), (6, 36)])
def test_the_pack_and_the_deal(players, pack):
    view = rules.new_game("poque", players, seed=1).view(0)
    assert (view.pack_size, view.hand_sizes) == (pack, (5,) * players)
    assert view.stock_size == pack - 5 * players - 1


@pytest.mark.parametrize(("turned", "box"), [("AC", "ace"), ("QC", "queen"), ("10C", "ten")])
def test_the_dealer_takes_the_box_of_the_card_turned(turned, box):
    ground = "poque.six-boxes" if box == "ten" else "poque.turn-up"
    assert paid(poque("7S | 8H | 9D", turned), ground) == [(box, 2, 3)]


def test_a_whole_deal_in_which_a_poque_de_retour_beats_aces():
    game = poque(
        "AS AH 8S 9S 10S | 7S 7H KD QD 8C | JS 8H 9H QC KC", "7D", lead_after_stop="opener"
    )
    play(game, "poque 2, raise 1, hold")
    # Seat 1 has the box and both bets of 3; then the king and queen of diamonds.
    assert game.balances == [-6 - 3, -6 - 3 + 3 + 6 + 3 + 3, -6]
    assert "poque.retour" in grounds(game)
    # Nobody has QS, so seat 0, who opened the run, leads again; its aces keep the lead.
    play(game, "8S, 9S, 10S, JS, AS, AH")
    # Seat 0 draws 5 and 4; seat 1, with most cards, pays 5 more to each.
    assert game.balances == [-9 + 5 + 4 + 5, 6 - 5 - 10, -6 - 4 + 5]
    assert game.pools == {**dict.fromkeys(game.pools, 0), "ace": 3, "jack": 3, "ten": 3}


@pytest.mark.parametrize(
    ("hands", "winner"),
    [
        ("AS AH | 7S 7H 7D | 8C", 1),
        ("AS AH AD | 7S 7H 7D 7C | 8C", 1),
        ("KS KH | AS AH | 8C", 1),
        ("KS KH | QS QH JS JH | 8C", 0),
        ("KS KH 7S | KD KC AS | 8C", 0),
        ("KS KH KD | 7S 7H AS AH AD | 8C", 1),
        ("KS KH KD | 9S 9H 9D | 8C", 0),
    ],
)
def test_the_highest_poque_wins(hands, winner):
    assert takes_the_poque(poque(hands, "9C", "poque 1, hold")) == winner


def test_one_card_and_the_turn_up_are_no_poque():
    game = poque("9S 7H | 8H | 10D")
    assert game.view(0).facts["phase"] == "runs"
    assert game.pools["poque"] == 3


def test_an_unanswered_player_takes_the_box_and_shows_nothing():
    game = poque("7S 7H | AS AH | 8D", moves="poque 5, fold")
    assert game.balances == [-6 + 3, -6, -6]
    assert game.view(1).shown == ((), (), ())
    assert "poque.unanswered" in grounds(game)


def test_a_player_who_gives_up_does_not_pay_the_raise():
    game = poque("7S 7H | AS AH | 8D", moves="poque 2, raise 9, fold")
    assert game.balances == [-6 - 2, -6 + 3 + 2, -6]


def test_the_betting_goes_round_until_all_have_held():
    game = poque("7S 7H | AS AH | 8D 8H", moves="poque 1, hold, raise 2, hold")
    assert game.current_player == 1
    assert play(game, "hold").balances == [-9, -9 + 3 + 9, -9]


def test_the_price_stops_at_the_limit():
    game = poque("7S 7H | AS AH | 8D", agreements={"limit": 3})
    assert refusal(game, "poque 4") == "poque.limit"
    assert refusal(game, "poque 0") == refusal(game, "7S") == "poque.opening"
    assert refusal(game, "poque", rules.AmbiguousMove) == "poque.opening"
    assert legal(play(game, "poque 2")) == ["fold", "hold", "raise 1"]
    assert refusal(game, "raise 2") == "poque.limit"


def test_runs_go_in_suit_with_the_ace_high():
    game = poque("QS 7D | KH 8C | KS AS 10H", moves="QS")
    assert (game.current_player, legal(game)) == (2, ["KS"])
    assert refusal(game, "10H") == refusal(game, "pass") == "poque.continue-run"
    assert legal(play(game, "KS")) == ["AS"]
    assert (play(game, "AS").current_player, legal(game)) == (2, ["10H"])


@pytest.mark.parametrize("reading", ["opener", "last-card"])
def test_an_ace_keeps_the_lead(reading):
    game = poque("AS 7D 9H | 8D | 10H", moves="AS", lead_after_stop=reading)
    assert game.current_player == 0
    assert game.play("9H")[0].ground == "poque.ace-keeps-lead"


def test_all_who_tie_for_most_cards_pay():
    game = poque("7S | 8H 10D | 8D JH", moves="7S")
    assert game.balances == [-6 + 4 + 4, -6 - 2 - 4 + 2, -6 - 2 - 4 + 2]


def test_boxes_not_taken_stay_for_the_next_deal():
    game = poque("7S | 8H | 8D", moves="7S", deals=2, later=[("7S | AC | 8D", "9C")])
    assert paid(game, "poque.honours") == [("ace", 1, 6)]


def test_reading_boxes():
    assert poque("KC JC 10C | 7S | 8D").balances[0] == -6 + 9
    assert poque("KC JC 10C | 7S | 8D", boxes="three").balances[0] == -6 + 3


def test_reading_lead_after_stop():
    hands = "7S QH 9C | 8S KC 10H | JC 9H 7H"
    assert poque(hands, "8D", "7S, 8S").current_player == 1
    assert poque(hands, "8D", "7S, 8S", lead_after_stop="opener").current_player == 0


def test_reading_opening():
    assert refusal(poque("7S 7H | 8S | 8D"), "pass") == "poque.opening"
    passed = poque("7S 7H | 8S | 8D", moves="pass", opening="optional")
    assert passed.view(1) == poque("7S 10H | 8S | 8D", opening="optional").view(1)
    assert passed.pools["poque"] == 3


def test_reading_bluffing():
    assert poque("7S 8H | AS AH | 8D").current_player == 1
    bluff = poque("7S 8H | AS AH | 8D", moves="poque 9, fold, fold", bluffing="allowed")
    assert takes_the_poque(bluff) == 0
    called = poque("AS KH | 7S 7H | 8D", moves="poque 9, hold, fold", bluffing="allowed")
    assert takes_the_poque(called) == 1


def test_reading_retour():
    hands, moves = "7S 7H 7D | 9S 9H | 8D", "poque 1, hold"
    assert takes_the_poque(poque(hands, moves=moves)) == 1
    assert takes_the_poque(poque(hands, moves=moves, retour="below-three")) == 0
    assert takes_the_poque(poque("AS AH | 9S 9H | 8D", moves=moves, retour="below-three")) == 1


def test_reading_last_payment():
    hands = "7S | 8H AD | KH"
    assert poque(hands, moves="7S").balances == [-6 + 3 + 2, -6 - 2 - 4, -6 - 1 + 2]
    by_points = poque(hands, moves="7S", last_payment="points")
    assert by_points.balances == [-6 + 3 + 19, -6 - 2 - 38, -6 - 1 + 19]
    # As written, the holder of the king pays each player too: ten.
    as_written = poque(hands, moves="7S", last_payment="points-by-all")
    assert as_written.balances == [-6 + 3 + 19 + 10, -6 - 2 - 38 + 10, -6 - 1 + 19 - 20]
