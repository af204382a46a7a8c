"""Small positions of Patience. Cards in brackets are face down."""

from pathlib import Path
from random import Random

import pytest

import rules
from rules import cards

EDITION = Path(__file__).parents[3] / "docs" / "examples" / "patience"


def position(stock="", **places):
    return rules.new_game("patience", edition=EDITION, stock=stock, places=places)


def test_eight_columns_of_four_show_only_their_last_cards():
    view = rules.new_game("patience", edition=EDITION, seed=1).view(0)
    columns = [view.places[f"c{number}"] for number in range(1, 9)]
    assert [[one is None for one in column] for column in columns] == [[True] * 3 + [False]] * 8
    assert view.stock_size == 104 - 32


def test_a_run_moves_whole_and_the_card_beneath_it_is_turned_up():
    game = position("2C", c1="(KS 4H) 8H 7S", c2="9C")
    game.play("c1-c2")
    places = game.view(0).places
    assert (places["c1"], places["c2"]) == ((None, *cards("4H")), cards("9C 8H 7S"))


@pytest.mark.parametrize(
    ("move", "clause"),
    [
        ("c1-c2", "columns"),
        ("c1-c3", "idle-move"),
        ("c1-f1", "foundations"),
        ("f1-c3", "foundations"),
    ],
)
def test_a_forbidden_move_cites_its_clause(move, clause):
    game = position("2C", c1="8H 7S", c2="8D", f1="AS")
    with pytest.raises(rules.ForbiddenMove) as refused:
        game.play(move)
    assert refused.value.citation.id == f"patience.{clause}"


def test_the_waste_is_turned_over_once_and_keeps_its_order():
    kings = {f"c{number}": f"K{suit}" for number, suit in enumerate("SHDC" * 2, 1)}
    game = position("5S 9H", **kings)
    for _ in range(3):
        game.play("turn stock")
    assert game.stock == cards("5S 9H")
    for _ in range(2):
        game.play("turn stock")
    assert game.is_over and game.balances == [0]


def test_each_card_built_scores_a_point():
    game = position(c1="(2S) AS", c2="AS", c3="9H")
    for move in ("c1-f1", "c2-f2", "c1-f2"):
        game.play(move)
    assert game.is_over and game.balances == [3]
    assert "No move is left" in str(game.events[-1])


def test_the_last_king_wins():
    ranks = ["A", *range(2, 11), "J", "Q", "K"]
    piles = {f"f{n}": " ".join(f"{r}{s}" for r in ranks) for n, s in enumerate("SHDC" * 2, 1)}
    game = position(**piles | {"f1": piles["f1"].removesuffix(" KS"), "c1": "KS"})
    game.play("c1-f1")
    assert game.is_over and "won" in str(game.events[-1])


def test_random_play_ends_within_a_few_hundred_moves():
    game, random = rules.new_game("patience", edition=EDITION, seed=2), Random(2)
    while not game.is_over:
        game.play(random.choice(game.legal_moves()))
        assert len(game.moves) < 500
