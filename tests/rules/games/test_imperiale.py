"""Impériale, with every expected value worked out from the text and its witnesses."""

import pytest

import rules
from tests.playing import grounds, legal, paid, play, played_out, position, refusal

# Seat 0 has the point, two honours, and two tricks to none: twenty points.
TWENTY = ("KS QS | 8H 9H", "8S")
TWENTY_MOVES = "KS, 8H, QS, 9H"
PLAIN = "7D 8D 9D 8C"


def imperiale(hands, stock="8S", moves="", **more):
    return position("imperiale", hands, stock, moves, **more)


def after_twenty(hands, stock="8S", **more):
    """A second deal, which seat 0 deals with twenty points from the first."""
    return imperiale(*TWENTY, TWENTY_MOVES, deals=2, later=[(hands, stock)], **more)


@pytest.mark.parametrize(("players", "pack", "talon"), [(2, 32, 7), (3, 36, 0)])
def test_the_pack_and_the_deal(players, pack, talon):
    view = rules.new_game("imperiale", players, seed=1).view(0)
    assert (view.pack_size, view.hand_sizes, view.stock_size) == (pack, (12,) * players, talon)


def test_the_higher_card_deals():
    assert rules.game_class("imperiale")(cuts=["JS JH", "JD AH"]).dealer == 0


def test_a_deal_worth_twenty():
    assert imperiale(*TWENTY, TWENTY_MOVES).balances == [20, 0]


@pytest.mark.parametrize(
    ("turned", "pack", "marked"),
    [("AS", 32, 4), ("7S", 32, 4), ("10S", 32, 0), ("7S", 36, 0), ("6S", 36, 4)],
)
def test_the_dealer_marks_an_honour_turned(turned, pack, marked):
    assert imperiale("KH | 8H", turned, agreements={"pack": pack}).balances == [4, marked]


@pytest.mark.parametrize(
    ("hands", "balances"),
    [("KH | AD", [0, 4]), ("KH | 10D", [4, 0]), ("KH QH 7C | 7D 8D 9D", [0, 4])],
)
def test_the_better_point_marks_four_and_the_elder_has_a_tie(hands, balances):
    assert imperiale(hands).balances == balances


@pytest.mark.parametrize(
    ("hands", "ground", "transfer"),
    [
        ("KH | 7S", "honour-takes-trick", ("bank", 1, 4)),
        ("AS | 9S", "honour-takes-trick", ("bank", 0, 4)),
        ("AS | JS", "honour-overtaken", ("bank", 1, 8)),
        ("7S | 9S", "low-honour-lost", ("bank", 1, 4)),
    ],
)
def test_honours_go_to_the_winner_of_the_trick(hands, ground, transfer):
    game = imperiale(hands, moves=hands.replace("|", ","))
    assert paid(game, f"imperiale.{ground}") == [transfer]


def test_court_cards_of_other_suits_are_no_honours():
    assert imperiale("KH | QH", moves="KH, QH").balances == [4 + 4, 0]


def test_duties_in_a_trick():
    game = imperiale("JH 7C 7D 8D | KH AH 9S 9D", moves="JH")
    assert legal(game) == ["KH"]
    assert refusal(game, "AH") == refusal(game, "9S") == "imperiale.duties"
    assert refusal(imperiale("KH 7C | 8H 9S", moves="KH"), "9S") == "imperiale.follow"
    assert refusal(imperiale("KH 7C | 8D 9S", moves="KH"), "8D") == "imperiale.duties"


def test_the_printed_example_twenty_points_are_erased_by_an_imperiale_in_hand():
    game = after_twenty(f"{PLAIN} | KH QH JH AH")
    assert paid(game, "imperiale.erasure-example") == [(0, "bank", 20)]
    assert game.balances == [0, 24 + 4]


def test_a_card_in_two_imperiales_and_erasure_among_three_are_marked_as_conjecture():
    game = imperiale("KH QH JH AH KS KD KC | 7H 8H 9H 7D 8D 9D 7C | 6H 6D 6C 8C 9C 10C JS", "")
    assert game.balances == [48 + 4, 0, 0]
    assert "imperiale.card-serves-twice" in grounds(game)
    assert paid(game, "imperiale.both-opponents") == [(2, "bank", 4)]


def test_the_holder_keeps_his_own_points():
    # Twenty, the impériale, and then the point makes a sixth counter.
    assert after_twenty(f"KH QH JH AH | {PLAIN}").balances == [20 + 24 + 4, 0]


def test_when_both_have_an_imperiale_each_erases_the_other():
    # First, seat 0 marks the point, the king and a trick more; seat 1 marks the seven.
    later = [("KH QH JH AH | KD QD JD AD", "8S")]
    game = imperiale("KS 10H 9H | 9S 7S 8D", moves="10H, 7S, 9S, KS, 9H, 8D", deals=2, later=later)
    assert paid(game, "imperiale.erasure-example") == [(0, "bank", 12)]
    assert paid(game, "imperiale.erasure-both") == [(1, "bank", 4)]
    # Each has a fiche, and the equal point goes to seat 1, now the elder.
    assert game.balances == [24, 24 + 4]


def test_the_turn_up_is_counted_before_an_imperiale_and_so_saves_twenty_points():
    game = after_twenty(f"{PLAIN} | KH QH JH AH", "7S")
    assert game.balances == [24, 24 + 4]


def test_an_imperiale_is_counted_before_the_point_and_so_erases_twenty_points():
    game = after_twenty("7D 8D 9D 10D | KH KD KS KC")
    assert game.balances == [4, 24]


def test_six_counters_erase_the_opponents():
    game = play(after_twenty("7S | AH"), "AH, 7S")
    assert paid(game, "imperiale.erasure-by-counters") == [(1, "bank", 4)]
    assert game.balances == [24 + 4, 0]
    assert game.view(0).facts["fiches"] == (1, 0) and game.view(0).facts["counters"] == (1, 0)


def test_the_game_ends_at_once_at_the_agreed_number():
    game = imperiale("KH QH JH AH | KD QD JD AD", deals=None, agreements={"imperiales": 1})
    assert game.is_over and game.balances == [24, 0]
    assert grounds(game)[-1] == "imperiale.game-end"
    assert max(played_out(rules.new_game("imperiale", seed=1)).balances) // 24 == 5


def test_three_players():
    game = imperiale("KH 9S | QH 8H | 7H 6S", "")
    assert game.view(0).shown == ((), (), rules.cards("6S"))
    assert game.balances == [0, 4, 4]
    assert refusal(game, "KH") == "imperiale.lead"
    play(game, "9S, 8H, 6S, KH, QH, 7H")
    assert paid(game, "imperiale.above-six") == [("bank", 0, 8)]


def test_reading_tricks():
    # Nobody has a trump. Seat 0 wins seven hearts, and loses five tricks in diamonds and clubs.
    hands = "KH QH JH 10H 9H 8H 7H 7D 8D 9D 7C 8C | AH 9C 10C AC JC QC KC 10D AD JD QD KD"
    moves = "KH, AH, QH, KC, JH, KD, 10H, QC, 9H, QD, 8H, JC, 7H, 9C"
    moves += ", 7D, 10D, AD, 8D, JD, 9D, 10C, 7C, AC, 8C"
    assert paid(imperiale(hands, moves=moves), "imperiale.tricks") == [("bank", 0, 8)]
    above_six = imperiale(hands, moves=moves, tricks="above-six")
    assert paid(above_six, "imperiale.above-six") == [("bank", 0, 4)]


def test_reading_erasure():
    hands = f"KH QH JH AH | {PLAIN}"
    assert paid(imperiale(hands, "7S"), "imperiale.erasable") == [(1, "bank", 4)]
    assert imperiale(hands, "7S", erasure="earlier-deals").balances == [28, 4]
    assert after_twenty(f"{PLAIN} | KH QH JH AH", erasure="earlier-deals").balances == [0, 28]


def test_reading_surplus():
    # At five counters, seat 0 takes two honours in one trick; its trick then makes one more.
    assert play(after_twenty("KS | AS"), "AS, KS").balances == [24 + 4 + 4, 0]
    assert play(after_twenty("KS | AS", surplus="lost"), "AS, KS").balances == [24 + 4, 0]


def test_reading_turn_up():
    hands = "7D 8D 9C | KS QS JS"
    assert imperiale(hands, "AS").balances == [0, 4 + 24 + 4]
    assert imperiale(hands, "AS", turn_up="left-out").balances == [0, 4 + 4]
    assert imperiale("KS QS JS | 7D 8D 9C", "AS").balances == [4, 4]


def test_reading_capot():
    # Seat 1 holds no court card, no trump, and no card that can win a trick.
    hands = "KH QH JH KD QD JD KC QC JC 10S 9S 7S | 7H 8H 9H 7D 8D 9D 7C 8C 9C 10H 10D 10C"
    plain, counted = (played_out(imperiale(hands, capot=c)) for c in ("left-out", "counted"))
    # Seat 0 marks the seven of trumps. Seat 1 has the point, 34 to 30, and it is erased.
    assert plain.balances == [4 + 12 * 4, 0]
    assert counted.balances == [4 + 48, 48]
    assert {"imperiale.capot", "imperiale.cartes-blanches-value"} <= set(grounds(counted))


def test_reading_gathered():
    hands, moves = "KS QS | JS AS", "KS, JS, QS, AS"
    # Four honours and two tricks are six counters, which erase seat 1's point.
    assert imperiale(hands, moves=moves).balances == [24, 0]
    assert imperiale(hands, moves=moves, gathered="counted").balances == [48, 0]
    dealt_all = played_out(imperiale(f"KS QS JS AS | {PLAIN}", gathered="counted"))
    assert "imperiale.gathered" not in grounds(dealt_all)
