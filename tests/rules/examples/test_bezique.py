"""Small deals of Bézique, scored from the example's text. Seat 0 leads, and hearts are trumps."""

from pathlib import Path

import pytest

import rules

EDITION = Path(__file__).parents[3] / "docs" / "examples" / "bezique"
PUNISHED = {"mistakes": "punished"}
LOW = "9H 8D 8D 9D 9D 8S 8S 9S"  # A stock that makes no meld.


def deal(hands, stock, moves="", **settings):
    game = rules.new_game("bezique", edition=EDITION, hands=hands, stock=stock, deals=1, **settings)
    for move in filter(None, moves.split(", ")):
        game.play(move)
    return game


def offered(game):
    return {str(move) for move in game.legal_moves()}


def test_brisques_the_last_trick_and_the_game():
    # The dealer has 10 for the seven. The first ace wins both; the turn-up takes the last trick.
    game = deal(["AS", "AS"], "7H 10C", "AS, AS, 10C, 7H", balances=[990, 970])
    assert list(game.balances) == [990 + 20, 970 + 10 + 10 + 10]
    assert game.is_over and str(game.events[-1]) == "Seat 0 wins the game."


def test_a_declared_card_is_seen_and_serves_again_in_another_class():
    hands = ["KS QS JD 9C 9C", "7C 7C 8C 8C 7D"]
    game = deal(hands, LOW, "9C, 7C, meld bezique, 9C, 7C")
    assert sorted(game.view(1).shown[0]) == sorted(rules.cards("QS JD"))
    assert offered(game) == {"meld marriage-in-spades", "pass"}
    game.play("meld marriage-in-spades")
    assert list(game.balances) == [40 + 20, 0] and "QS" in offered(game)


def test_a_second_marriage_needs_a_second_king_and_queen_and_shows_them():
    hands = ["KS QS KS QS 9C 9C", "7C 7C 8C 8C 7D 7D"]
    marry = "9C, 7C, meld marriage-in-spades"
    game = deal(hands, LOW, f"{marry}, {marry}")
    assert len(game.view(1).shown[0]) == 4
    for move in "KS", "7D":
        game.play(move)
    assert "meld marriage-in-spades" not in offered(game)


def test_a_marriage_may_come_before_the_sequence_but_not_after():
    hands = ["AH 10H KH QH JH 9C 9C", "7C 7C 8C 8C 7D 7D 7S"]
    game = deal(hands, LOW, "9C, 7C, meld royal-marriage, 9C, 7C, meld sequence")
    assert list(game.balances) == [40 + 250, 0]
    assert "meld royal-marriage" not in offered(deal(hands, LOW, "9C, 7C, meld sequence, 9C, 7C"))


def test_the_seven_takes_the_turn_up():
    game = deal(["7H 9C", "7C 8C"], "AH 8D 8D 9D", "9C, 7C, meld seven-of-trumps")
    assert list(game.balances) == [10, 0] and offered(game) == {"AH", "8D"}
    assert game.view(1).places["turn-up"] == rules.cards("7H")


# After one trick seat 0 leads KS, which seat 1 must take with the ace.
ENDING = ["9C KS", "7C AS"], "9H 8D"


def test_the_duties_begin_when_the_stock_is_out():
    assert offered(deal(*ENDING, "9C")) == {"7C", "AS"}
    with pytest.raises(rules.ForbiddenMove) as refused:
        deal(*ENDING, "9C, 7C, KS, 9H")
    assert refused.value.citation.id == "bezique.last-eight"


@pytest.mark.parametrize(
    ("moves", "balances"),
    [
        ("9H, AS, 8D, call revoke", [100, 20]),  # Seat 1 has a brisque and the last trick.
        ("9H, AS, 8D, pass", [0, 20]),
        ("AS, 9H, 8D, call revoke", [0, 20 + 20]),
    ],
)
def test_a_revoke_is_paid_for_if_it_is_called_and_so_is_a_false_call(moves, balances):
    game = deal(*ENDING, f"9C, 7C, KS, {moves}", agreements=PUNISHED)
    assert list(game.balances) == balances


def test_a_stock_that_cannot_be_drawn_equally_is_refused():
    with pytest.raises(rules.SetupError, match="draw equally"):
        deal(["AS", "KS"], "7H 8H 9H")
