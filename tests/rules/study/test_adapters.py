import copy
import json
import pickle
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import numpy as np
import pyspiel
import pytest
from pettingzoo.test import api_test, seed_test

import rules
from rules.study.adapters import openspiel, pettingzoo
from rules.study.adapters.actions import Actions
from rules.study.adapters.episode import Episode

GAMES = rules.game_names()
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


def tables():
    """Each game at its smallest table, and at its largest with every reading changed."""
    for name in GAMES:
        kind = rules.game_class(name)
        rivals = {reading.name: reading.options[-1].name for reading in kind.offered_readings()}
        yield pytest.param(name, kind.table_sizes()[0], {}, id=name)
        yield pytest.param(name, kind.table_sizes()[-1], rivals, id=f"{name}-rival")


TABLES = list(tables())


def load(name, players, readings, **more):
    parameters = {key.replace("-", "_"): value for key, value in readings.items()}
    return pyspiel.load_game(openspiel.short_name(name), {"players": players, **parameters, **more})


def dealt_as(spiel, game):
    state = spiel.new_initial_state()
    turned = game.view(0).seen
    for card in [*(card for hand in game.hands for card in hand), *turned, *game.stock]:
        state.apply_action(card.index)
    return state


@pytest.mark.parametrize(("name", "players", "readings"), TABLES)
def test_openspiel_accepts_the_game(name, players, readings):
    game = load(name, players, readings, payoff="gains" if readings else "balances")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


@pytest.mark.parametrize(("name", "players", "readings"), TABLES)
def test_pettingzoo_accepts_the_game(name, players, readings):
    api_test(pettingzoo.env(name, players, readings=readings), num_cycles=40)
    seed_test(lambda: pettingzoo.env(name, players, readings=readings), num_cycles=20)


@pytest.mark.parametrize(("name", "players", "readings"), TABLES)
def test_both_adapters_end_as_the_engine_does(name, players, readings):
    spiel, zoo = load(name, players, readings), pettingzoo.env(name, players, readings=readings)
    for seed in range(5):
        random = Random(seed)
        game = rules.new_game(
            name, players, seed=seed, deals=1, dealer=players - 1, readings=readings
        )
        state, spell = dealt_as(spiel, game), Actions(game).spell
        zoo.reset(seed=seed)
        while not game.is_over:
            seat, move = game.current_player, random.choice(game.legal_moves())
            assert len({*map(spell, game.legal_moves())}) == len(game.legal_moves())
            for action in spell(move):
                seen = zoo.observe(f"player_{seat}")
                assert (state.current_player(), zoo.agent_selection) == (seat, f"player_{seat}")
                assert state.legal_actions() == list(np.flatnonzero(seen["action_mask"]))
                assert state.observation_tensor(seat) == seen["observation"].tolist()
                state.apply_action(action)
                zoo.step(action)
            game.play(move)
        assert state.is_terminal() and all(zoo.terminations.values())
        assert state.returns() == list(zoo.rewards.values()) == game.balances
        assert state.episode.game.events == zoo.unwrapped.game.events == game.events


RELEASED = json.loads((Path(__file__).parents[2] / "released/c48a6d1/adapters.json").read_bytes())


@pytest.mark.parametrize("then", RELEASED, ids=lambda then: f"{then['game']}-{then['players']}")
def test_actions_and_observations_are_as_released(then):
    """The file was written by commit c48a6d1, from these same steps."""
    zoo = pettingzoo.RulebookEnv(then["game"], then["players"], readings=then["readings"])
    digest = sha256()
    for seed in range(3):
        zoo.reset(seed=seed)
        random = Random(seed)
        while not zoo.game.is_over:
            seen = zoo.observe(zoo.agent_selection)
            digest.update(repr([array.tolist() for array in seen.values()]).encode())
            legal = seen["action_mask"].nonzero()[0]
            zoo.step(legal[int(random.random() * len(legal))])
    assert ", ".join(zoo.action_names[52:]) == then["actions"]
    assert [[name, len(run)] for name, run in zoo._episode.features(0).items()] == then["layout"]
    assert digest.hexdigest()[:16] == then["digest"]


def observed(game, seat, actions=()):
    """All that either adapter tells a seat about this position."""
    episode = Episode(game)
    for action in actions:
        episode.act(action)
    state = load(game.name, game.players, game.readings).new_initial_state()
    zoo = pettingzoo.RulebookEnv(game.name, game.players, readings=game.readings)
    zoo.reset(seed=0)
    state.episode = zoo._episode = episode
    zoo.render_mode = "ansi"
    return (
        state.information_state_string(seat),
        state.observation_string(seat),
        state.observation_tensor(seat),
        {key: array.tolist() for key, array in zoo.observe(f"player_{seat}").items()},
        zoo.infos,
        zoo.render(),
    )


def with_hidden_cards_shuffled(game, seat, random):
    view, twin = game.view(seat), game.copy()
    moved = dict(zip(view.unseen, random.sample(view.unseen, len(view.unseen)), strict=True))
    for lying in twin.table.position.lying.values():
        lying[:] = [moved.get(card, card) for card in lying]
    return twin


@pytest.mark.parametrize(("name", "players", "readings"), TABLES)
def test_observations_do_not_depend_on_hidden_cards(name, players, readings):
    random, changed = Random(name), 0
    game = rules.new_game(name, players, seed=3, deals=1, readings=readings)
    while not game.is_over:
        seat = random.choice([game.current_player, random.randrange(players)])
        twin = with_hidden_cards_shuffled(game, seat, random)
        changed += twin.hands != game.hands
        assert observed(twin, seat) == observed(game.copy(), seat)
        game.play(random.choice(game.legal_moves()))
    assert changed > 3


def test_the_comparison_would_notice_a_card_in_the_wrong_hand():
    game = rules.new_game("poque", seed=3, deals=1)
    twin = with_hidden_cards_shuffled(game, 0, Random(1))
    ours, theirs = observed(game, 1), observed(twin, 1)
    assert all(a != b for a, b in zip(ours[:4], theirs[:4], strict=True))


def test_only_the_player_sees_which_cards_he_is_exchanging():
    game = rules.new_game("mouche", seed=1, deals=1, dealer=2)
    first, second = (card.index for card in game.view(0).hand[:2])
    assert observed(game.copy(), 1, [first]) == observed(game.copy(), 1, [second])
    assert observed(game.copy(), 1, [first]) == observed(game.copy(), 1)
    assert observed(game.copy(), 0, [first])[2] != observed(game.copy(), 0, [second])[2]


def test_an_illegal_action_is_refused_and_changes_nothing():
    zoo = pettingzoo.env("papillon")
    zoo.reset(options={"hands": ["8S", "10H", "KC"], "stock": "8H 8D 4C"})
    with pytest.raises(rules.IllegalMove, match="not among the legal actions"):
        zoo.step(rules.card("KC").index)
    assert list(np.flatnonzero(zoo.last()[0]["action_mask"])) == [rules.card("8S").index]


def test_a_whole_game_can_be_one_episode():
    zoo = pettingzoo.env("imperiale", deals=None, payoff="gains")
    zoo.reset(seed=2)
    rewards = {}
    for agent in zoo.agent_iter():
        seen, rewards[agent], over, _, _ = zoo.last()
        zoo.step(None if over else seen["action_mask"].argmax())
    assert zoo.unwrapped.game.events[-1].ground == "imperiale.game-end"
    assert rewards["player_0"] == -rewards["player_1"] != 0


def test_openspiel_takes_settings_in_a_name_and_survives_copying():
    game = pyspiel.load_game("rulebook_poque(players=4,limit=3,lead_after_stop=last-card)")
    state = dealt_as(game, rules.new_game("poque", 4, seed=1, dealer=3))
    assert state.episode.game.readings["lead-after-stop"] == "last-card"
    assert [state.action_to_string(a) for a in state.legal_actions()] == ["bet 1", "bet 2", "bet 3"]
    before = state.information_state_string(0)
    for twin in state.clone(), copy.deepcopy(state), pickle.loads(pickle.dumps(state)):
        twin.apply_action(twin.legal_actions()[0])
        assert twin.information_state_string(0) != before == state.information_state_string(0)
    assert pickle.loads(pickle.dumps(game)).new_initial_state().chance_outcomes()


def test_bad_settings_are_refused():
    with pytest.raises(rules.SetupError, match="3 or 4 players"):
        pyspiel.load_game("rulebook_papillon(players=7)")
    with pytest.raises(rules.SetupError, match="balances or gains"):
        pettingzoo.env("poque", payoff="money")


@pytest.mark.parametrize(("extra", "module"), [("openspiel", "pyspiel"), ("pettingzoo",) * 2])
def test_a_missing_extra_is_named(extra, module):
    code = f"import sys; sys.modules[{module!r}] = None; import rules.study.adapters.{extra}"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert f"pip install 'historical-rulebook[{extra}]'" in run.stderr
