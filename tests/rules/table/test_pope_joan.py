"""Whole small deals of Pope Joan. Seat 0 opens; seat 2 deals, and stakes fifteen counters."""

from pathlib import Path
from random import Random

import pytest

import rules

EDITION = Path(__file__).parents[3] / "docs" / "examples" / "pope-joan"


def deal(hands, stock, moves="", **settings):
    game = rules.new_game(
        "pope-joan", edition=EDITION, hands=hands, stock=stock, deals=1, **settings
    )
    for move in moves.split():
        game.play(move)
    assert game.is_over
    return list(game.balances), {pool: n for pool, n in game.pools.items() if n}


def test_intrigue_matrimony_and_the_holder_of_pope():
    # Knave, Queen, King, Game 4; Intrigue, Matrimony 4; seat 2 pays for 3; seat 1 is let off.
    balances, board = deal(["JS QS KS", "9D 2H 3H", "2C 3C 4C"], "5S 6H", "JS QS KS")
    assert (balances, board) == ([11, 0, -18], {"Pope": 6, "Ace": 1})


def test_stops_and_a_king_shown():
    # The dealer takes King. 7D and 9D are stops. Seat 1 has Pope 6, Game 1, and 2 + 3 for cards.
    hands = ["6D 2C 3C", "7D 9D 4H", "5H 8C 9C"]
    balances, board = deal(hands, "KS 10D", "6D 7D 9D 4H")
    assert balances == [-2, 12, -17]
    assert board == {"Matrimony": 2, "Intrigue": 2, "Ace": 1, "Queen": 1, "Knave": 1}


def test_pope_shown_with_the_cost_shared():
    # Each opponent gives 2 towards the board and 2 for cards; the dealer has Pope and Game.
    hands = ["2S 3S", "2H 3H", "2C 3C"]
    balances, board = deal(hands, "9D", agreements={"dressing": "shared"})
    assert (balances, sum(board.values())) == ([-4, -4, 0], 8)


def test_the_dealer_alone_knows_the_spare_hand():
    game = rules.new_game("pope-joan", edition=EDITION, seed=1, dealer=2)
    while game.current_player != 2:
        game.play(game.legal_moves()[0])
    view = game.view(2)
    assert view.peeked == game.stock and not set(game.stock) & set(view.unseen)
    assert view.sample(Random(1)).stock == game.stock
    assert set(game.stock) < set(game.view(0).unseen)


@pytest.mark.parametrize(
    ("move", "reason", "ground"),
    [("9C", "9C does not go on 2S", "following"), ("8D", "8D is not in this pack", "pack")],
)
def test_a_refusal_has_a_reason_that_the_author_did_not_write(move, reason, ground):
    game = rules.new_game("pope-joan", edition=EDITION, hands=["2S 3S 9C", "5H", "7H"], stock="6C")
    game.play("2S")
    with pytest.raises(rules.ForbiddenMove, match=reason) as refused:
        game.play(move)
    assert refused.value.citation == rules.cite(ground, edition=game.edition)


def test_without_its_edition_a_game_is_not_found_and_the_message_says_how():
    with pytest.raises(rules.SetupError, match="edition="):
        rules.new_game("pope-joan")
