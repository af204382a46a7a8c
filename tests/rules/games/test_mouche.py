"""Mouche and Pamphile, with every expected value worked out from the text and the witnesses.

With three players the dealer, seat 2, puts 15 in the pot, and a trick is worth 3.
"""

import pytest

import rules
from rules.table import read_move
from tests.playing import legal, paid, play, played_out, position, refusal

KEEP = "keep, keep, keep"
HANDS = "KH QH JH 8S 9S | KS QS 8D 9D 10D | 8H 9H 10S 8C 9C"
TRICKS = "KH, 8D, 8H, QH, 9D, 9H, JH, 10D, 8C, 8S, QS, 10S, KS, 9C, 9S"


def mouche(hands, stock="AH", moves="", **more):
    return position("mouche", hands, stock, moves, **more)


def pamphile(hands, stock="AH", moves="", **more):
    return position("pamphile", hands, stock, moves, **more)


def test_mouche_is_labelled_a_reconstruction_and_never_cites_our_text():
    game = played_out(rules.new_game("mouche", seed=1))
    assert "reconstruction" in game.title
    assert {event.citation.basis for event in game.events} == {"witness", "conjecture"}


def test_a_whole_deal_of_mouche():
    game = mouche(HANDS, moves=f"{KEEP}, {TRICKS}")
    # Three tricks, two tricks, and none: the dealer owes as much as the pot again.
    assert game.balances == [9, 6, -15 - 15]
    assert game.pools == {"pot": 0, "penalties": 15}


def test_cards_are_exchanged_from_the_top_of_the_talon_while_it_lasts():
    game = mouche(HANDS, "AH AS AD AC", "exchange 8S 9S")
    assert set(game.view(0).hand) == set(rules.cards("KH QH JH AS AD"))
    assert (game.view(0).discards, game.view(1).discards) == (rules.cards("8S 9S"), ())
    assert refusal(game, "exchange 8D 9D") == "mouche.exchange"
    assert refusal(game, "pass", rules.AmbiguousMove) == "mouche.exchange"
    assert "exchange 8D" in legal(game)


def test_the_moves_before_play_behave_as_a_sequence():
    game = mouche("KH 8S 9S | KS QS 8D | 8H 9H 10S", "AH AS AD")
    moves = game.legal_moves()
    assert str(moves[:3]) == "(keep, fold, exchange 8S)"
    assert (len(moves), str(moves[-1])) == (2 + 3 + 3, "exchange 9S KH")
    assert moves == game.rewound(0).legal_moves()
    assert all(move in moves for move in moves)
    strays = ["exchange 8S 8S", "exchange 8S 9S KH", "exchange KS", "8S 9S", "8S", "exchange"]
    assert not any(read_move(move, game.rules.verbs) in moves for move in strays)


def test_the_last_player_left_takes_the_pot():
    assert mouche(HANDS, moves="keep, fold, fold").balances == [15, 0, -15]
    assert mouche(HANDS, moves="fold, fold").balances == [0, 0, 0]


def test_one_who_drops_out_owes_nothing_and_the_next_leads():
    game = mouche(HANDS, moves="fold, keep, keep")
    assert game.current_player == 1
    assert played_out(game).balances[0] == 0


def test_a_mouche_takes_the_pot_and_catches_those_who_stayed():
    game = mouche(HANDS, "AH KD QD", "keep, exchange KS QS, fold")
    assert game.balances == [-15, 15, -15]


@pytest.mark.parametrize(("turned", "winner"), [("AH", 0), ("KC", 1)])
def test_between_mouches_trumps_win_and_then_points(turned, winner):
    game = mouche("8H 9H 10H JH QH | 9S 10S JS QS AS | 8D 9D 10D JD 8C", turned, KEEP)
    assert paid(game, "mouche.flush") == [("pot", winner, 15)]
    assert paid(game, "mouche.flush-penalty") == [(2, "penalties", 15)]


def test_an_ace_counts_ten_in_a_mouche_so_the_elder_has_the_tie():
    game = mouche("8H 9H 10H JH QH | 8S 9S 10S JS AS | 8D 9D 10D JD 8C", "KC", KEEP)
    assert paid(game, "mouche.flush") == [("pot", 0, 15)]


@pytest.mark.parametrize(
    ("third", "allowed"),
    [("8S KS 8H", ["8S", "KS"]), ("8H KH 8D", ["KH"]), ("8H 8C 8D", ["8H"]), ("8C 9C 8D", None)],
)
def test_duties_after_a_trump(third, allowed):
    game = mouche(f"QS 9D 10D | 10H JD QD | {third}", moves=f"{KEEP}, QS, 10H")
    assert legal(game) == (allowed or sorted(third.split()))
    for card in set(third.split()) - set(legal(game)):
        assert refusal(game, card) == "mouche.duties"


def test_what_does_not_divide_by_five_stays_in_the_pot():
    game = mouche(HANDS, moves=f"{KEEP}, {TRICKS}", agreements={"stake": 2})
    assert (game.balances, game.pools["pot"]) == ([3, 2, -12], 1)


@pytest.mark.parametrize("name", ["mouche", "pamphile"])
@pytest.mark.parametrize(
    ("witness", "sizes"),
    [
        ("jeux-oublies", [28, 36, 48, 52]),
        ("jeux-de-cartes", [32, 36, 40, 44]),
        ("adpoker", [32, 36, 44, 52]),
    ],
)
def test_reading_pack(name, witness, sizes):
    games = [rules.new_game(name, n, readings={"pack": witness}) for n in (3, 4, 5, 6)]
    assert [len(game.pack) for game in games] == sizes


def test_a_given_position_gets_a_pack_that_has_its_cards_unless_one_is_named():
    assert len(mouche("8S | 9S | KS").pack) == 28
    assert len(mouche("7S | 9S | KS").pack) == 32
    with pytest.raises(rules.SetupError, match="pack of 28"):
        mouche("7S | 9S | KS", pack="jeux-oublies")
    with pytest.raises(rules.SetupError, match="pack-spare"):
        mouche("6S | 9S | KS", pack="adpoker")


def test_reading_penalties():
    hands, moves = "KH QH JH 10H 9H | KS QS 8D 9D 10D | 8H JS 10S 8C 9C", KEEP
    assert mouche(hands, moves=moves, deals=2).pools == {"pot": 15 + 30, "penalties": 0}
    in_turn = mouche(hands, moves=moves, deals=2, penalties="one-at-a-time")
    assert in_turn.pools == {"pot": 15 + 15, "penalties": 15}


def test_a_mouche_collects_the_penalties_that_wait():
    hands = "KH QH JH 10H 9H | KS QS 8D 9D 10D | 8H JS 10S 8C 9C"
    game = mouche(hands, moves=KEEP, deals=2, later=[(hands, "AH")], penalties="one-at-a-time")
    play(game, "fold, keep, keep")
    assert game.balances == [15 - 15 + 30 + 15, -15, -15 - 15 - 30]


def test_a_whole_deal_in_which_pamphile_takes_the_king_of_trumps():
    game = pamphile("KH QH JH 8S 9S | KS QS 8D 9D 10D | JC 9H 10S 8C 9C", moves=f"{KEEP}, KH, 8D")
    assert legal(game) == ["JC"]
    assert refusal(game, "9H") == "pamphile.follows-trumps"
    assert "pamphile.top-trump" in [event.ground for event in game.play("JC")]
    play(game, "9H, JH, 9D, QH, 10D, 8C, 8S, QS, 10S, KS, 9C, 9S")
    # The dealer put up a counter for each of the two others, and has them back.
    assert game.balances == [6, 6, -15 - 2 + 2 + 3]


def test_pamphile_is_no_club_in_play():
    game = pamphile("9C 8S | JC 8C | 8D 9D", moves=f"{KEEP}, 9C")
    assert legal(game) == ["8C"]


def test_the_holder_is_paid_by_the_dealer_even_if_he_drops_out():
    game = pamphile("JC | 8S | 9S", moves="fold, fold", agreements={"pamphile": 3})
    assert game.balances == [6, 0, -6]


def test_counters_left_for_pamphile_go_to_the_next_holder_by_conjecture():
    game = pamphile("KS | 8S | 9S", moves="fold, fold", deals=2, later=[("KS | JC | 9S", "AH")])
    play(game, "fold, fold")
    assert (
        paid(game, "pamphile.payment") == paid(game, "pamphile.when-paid") == [("pamphile", 1, 2)]
    )


def test_a_whole_deal_with_pamphile_turned_up():
    game = pamphile("KH QH JH 8S 9S | KS QS 8D 9D 10D | 8H 9H 10S 8C KD", "JC")
    assert (game.current_player, legal(game)) == (2, ["trumps clubs", "trumps hearts"])
    assert refusal(game, "trumps spades") == refusal(game, "keep") == "pamphile.turned-up"
    play(game, f"trumps hearts, {KEEP}, {TRICKS.replace('9C', 'KD')}")
    # Nobody held Pamphile, so the dealer's two counters stay.
    assert game.balances == [9, 6, -15 - 2 - 15]
    assert game.pools == {"pot": 0, "penalties": 15, "pamphile": 2}


def test_reading_turned_up():
    hands = "KH | KS | 8H"
    assert legal(pamphile(hands, "JC")) == ["trumps clubs", "trumps hearts"]
    assert len(legal(pamphile(hands, "JC", turned_up="any-suit"))) == 4


def has_mouche(four, turned, **more):
    game = pamphile(f"JC {four} | KD QD 8D 9D 10S | AD JD 10D AS JS", turned, KEEP, **more)
    return bool(paid(game, "mouche.flush"))


@pytest.mark.parametrize(
    ("wild", "in_trumps", "in_another"),
    [("no", False, False), ("trumps", True, False), ("any-suit", True, True)],
)
def test_pamphile_completes_no_mouche_unless_it_was_agreed(wild, in_trumps, in_another):
    assert has_mouche("KH QH 9H 8H", "AH", agreements={"wild": wild}) == in_trumps
    assert has_mouche("KS QS 9S 8S", "AH", agreements={"wild": wild}) == in_another
    assert not has_mouche("KH QH 9H 8S", "AH", agreements={"wild": wild})


def test_a_mouche_that_pamphile_completes_in_trumps_beats_one_with_more_points():
    hands = "10S JS QS KS AS | JC 8H 9H 10H QH | 8D 9D 10D JD 8C"
    game = pamphile(hands, "AH", KEEP, agreements={"wild": "trumps"})
    assert paid(game, "mouche.flush") == [("pot", 1, 15)]


def test_reading_club_flush():
    assert has_mouche("KC QC 9C 8C", "AH")
    assert not has_mouche("KC QC 9C 8C", "AH", club_flush="does-not-count")
