"""Each example can be copied, checked, played in the terminal and used from other programs."""

import io
import sys
from pathlib import Path
from random import Random

import pytest

import rules
from rules.cli.app import run
from rules.editing.new_edition import example_names
from rules.study.adapters.episode import Episode

EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"
each_example = pytest.mark.parametrize("name", example_names())


@pytest.fixture(autouse=True)
def own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def rulebook(*arguments):
    with pytest.raises(SystemExit) as end:
        run([*map(str, arguments)])
    return end.value.code


@each_example
def test_a_copy_is_marked_as_made_up_and_plays_in_the_terminal(name, tmp_path, capsys, monkeypatch):
    assert rulebook("new", tmp_path, "--example", name, "--title", 'My "own"') == 0
    assert rulebook("examples", "--edition", tmp_path) == 0
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\nhint\nwhy\nundo\n" + "1\n" * 999))
    assert rulebook("play", name, "--edition", tmp_path, "--seed", 1, "--deals", 1) == 0
    assert "Game over" in capsys.readouterr().out
    edition = rules.new_game(name, edition=tmp_path).edition
    assert edition.title == 'My "own"' and "made-up" in edition.provenance.lower()
    (turn_taking,) = tmp_path.glob("*/game.py")
    assert len(turn_taking.read_text("utf-8").splitlines()) < 120


def test_an_unknown_example_or_a_folder_in_use_is_refused(tmp_path, capsys):
    assert rulebook("new", tmp_path, "--example", "draught") != 0
    assert "did you mean 'draughts'" in " ".join(capsys.readouterr().err.split())
    (own := tmp_path / "draughts_rules" / "game.py").parent.mkdir()
    own.write_text("mine")
    assert rulebook("new", tmp_path, "--example", "draughts") != 0
    assert own.read_text() == "mine"


@each_example
def test_every_legal_move_can_be_spelled_and_observations_keep_their_size(name):
    kind, random = rules.game_class(name, EXAMPLES / name), Random(1)
    punished = {a.name: "punished" for a in kind.offered_agreements(2) if a.name == "mistakes"}
    episode, sizes = Episode(kind(seed=1, deals=1, agreements=punished)), set()
    while not episode.game.is_over:
        sizes.add(tuple(map(len, episode.features(0).values())))
        episode.act(random.choice(episode.legal_actions()))
    assert len(sizes) == 1


@each_example
def test_openspiel_finds_nothing_wrong(name):
    pyspiel = pytest.importorskip("pyspiel")
    from rules.study.adapters.openspiel import register

    (short_name,) = register(EXAMPLES / name)
    game, random = pyspiel.load_game(short_name), Random(1)
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            assert sum(chance for _, chance in state.chance_outcomes()) == pytest.approx(1)
        assert max(state.legal_actions()) < max(
            game.num_distinct_actions(), game.max_chance_outcomes()
        )
        state.apply_action(random.choice(state.legal_actions()))
    assert len(state.observation_tensor(0)) == game.observation_tensor_size()
    assert state.returns() == state.episode.game.balances
