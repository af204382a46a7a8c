"""Draughts, against the published counts of its lines of play and against OpenSpiel's checkers."""

import sys
from pathlib import Path
from random import Random

import pytest

import rules
from tests.playing import legal, play, refusal

EDITION = Path(__file__).parents[3] / "docs" / "examples" / "draughts"


@pytest.fixture(autouse=True)
def own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def start(black="", white="", **more):
    men = {"black-man": black, "white-man": white}
    places = {square: man for man, squares in men.items() for square in squares.split()}
    return rules.new_game("draughts", edition=EDITION, places=places, **more)


def lines_of_play(game, depth):
    if depth == 1:
        return len(game.legal_moves())
    twins = ((game.copy(), move) for move in game.legal_moves())
    return sum(lines_of_play(twin, depth - 1) for twin, move in twins if twin.play(move))


def test_the_lines_of_play_are_as_many_as_is_known():
    counts = [lines_of_play(start(), depth) for depth in range(1, 7)]
    assert counts == [7, 49, 302, 1469, 7361, 36768]


def moves_in(state):
    """OpenSpiel takes a leap at a time. Each whole move, by our squares, with what it leads to."""

    def square(name):
        return str((int(name[1]) - 1) * 4 + 4 - "abcdefgh".index(name[0]) // 2)

    found = {}
    for action in state.legal_actions():
        said, after = state.action_to_string(action), state.child(action)
        first, second = square(said[:2]), square(said[2:])
        if after.current_player() == state.current_player():
            found |= {(first, *path): end for path, end in moves_in(after).items()}
        else:
            found[first, second] = after
    return found


def test_random_games_have_the_same_moves_as_openspiels():
    """They differ only in its draw, after 40 moves with no capture even if men have moved."""
    checkers, ended_alike = pytest.importorskip("pyspiel").load_game("checkers"), 0
    for seed in range(40):
        game, state, random = start(), checkers.new_initial_state(), Random(seed)
        while not game.is_over and not state.is_terminal():
            theirs = moves_in(state)
            assert {move.places for move in game.legal_moves()} == set(theirs)
            game.play(move := random.choice(game.legal_moves()))
            state = theirs[move.places]
        if any(state.returns()):
            assert game.balances == [won > 0 for won in state.returns()]
            ended_alike += 1
        else:
            assert not any(event.ground == "draughts.capture" for event in game.events[-39:])
    assert ended_alike > 30


def test_a_capture_is_compulsory_and_goes_on_to_its_end():
    game = start("10 12", "15 24 32")
    assert legal(game) == ["move 10 to 19 to 28"]
    assert refusal(game, "12-16") == "draughts.must-take"
    assert refusal(game, "10x19", rules.AmbiguousMove)
    assert [square for square, men in play(game, "10x19x28").view(0).places.items() if men] == [
        *("32", "28", "12")
    ]


def test_a_man_is_crowned_and_the_move_ends():
    game = play(start("22", "26 27"), "22x31")
    assert game.view(0).places["31"] == rules.cards("black-king") and game.current_player == 1


def test_by_agreement_a_missed_capture_may_be_huffed_but_only_at_once():
    game = play(start("10 12", "15 32", agreements={"mistakes": "punished"}), "10-14")
    assert legal(play(game.copy(), "call huff")) == ["lift 14"]
    huffed = play(game.copy(), "huff, lift 14")
    assert (huffed.view(0).places["14"], huffed.current_player) == ((), 1)
    assert "call-huff" not in legal(play(game, "32-27, 12-16"))
