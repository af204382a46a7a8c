"""Bots, simulation, findings and adapters, on games whose authors wrote nothing for them."""

import json
import pickle
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts
from pettingzoo.test import api_test, seed_test

import rules
from rules.edition import load_edition
from rules.study import make_bot
from rules.study.adapters import openspiel, pettingzoo
from rules.study.adapters.actions import Actions
from rules.study.adapters.episode import Episode
from rules.study.adapters.shapes import shape_of
from rules.study.bots import SensibleBot
from rules.study.comparison import compare
from rules.study.findings import reading_figure
from rules.study.simulation import simulate
from rules.study.sittings import sitting
from rules.table import Action, RulesError
from rules.table.claims import AdviceClaim, FrequencyClaim

TABLES = [("put", 2), ("put", 4), ("triomphe", 2), ("cups", 3), ("babel", 2), ("sudden", 2)]
TABLES += [("fists", 3), ("toss", 2)]
every_table = pytest.mark.parametrize(("name", "players"), TABLES)
pytestmark = pytest.mark.filterwarnings(
    "ignore::UserWarning:pettingzoo", "error::UserWarning:rules"
)


def load(editions, name, **parameters):
    openspiel.register(editions[name])
    return pyspiel.load_game(f"rulebook_{name}", parameters)


@every_table
def test_every_bot_plays_and_each_deal_has_its_own_payments(editions, name, players):
    bots = ["searcher", "sensible", "random"][:players]
    table = sitting(name, players, bots=bots, length=2, edition=editions[name])
    result = simulate(table, deals=2)
    assert sum(gain.value for gain in result.of("gain").values()) == pytest.approx(0)
    for deal in sitting(name, players, length=6, edition=editions[name]).play(1):
        transfers = [transfer for event in deal.events for transfer in event.transfers]
        assert deal.balances == tuple(
            sum(amount * ((payee == seat) - (payer == seat)) for payer, payee, amount in transfers)
            for seat in range(players)
        )


def test_deals_that_end_before_any_move_are_counted(editions):
    toss = simulate(sitting("toss", length=4, edition=editions["toss"]), deals=40)
    assert (toss.deals, toss.of("moves")["deal"].value) == (40, 0)
    sudden = simulate(sitting("sudden", length=5, edition=editions["sudden"]), deals=1000)
    assert sudden.of("times")["cups.throw"].value == 1 and sudden.deals < 1000
    assert sudden.of("moves")["deal"].low < 0.33 < sudden.of("moves")["deal"].high


def test_the_searcher_plays_for_its_side_and_for_a_win_where_nothing_is_scored(editions):
    game = rules.new_game("fists", edition=editions["fists"])
    game.play("left")
    assert {str(make_bot("searcher", seed).move_in(game)) for seed in range(6)} == {"right"}
    wins = simulate(sitting("fists", edition=editions["fists"]), deals=40).of("wins")
    assert wins["seat 0"].value == 0 < wins["seat 2"].value == 1 - wins["seat 1"].value


def test_other_processes_load_the_edition(editions, monkeypatch):
    table = sitting("put", 4, bots="random", length=2, edition=editions["put"])
    alone = compare(table, "level", deals=200)
    monkeypatch.setattr("rules.study.batches._DEALS_IN_A_BATCH", 50)
    monkeypatch.setattr("rules.study.batches._SECONDS_TO_START", 0)
    assert compare(table, "level", deals=200, jobs=2) == alone
    assert alone.example("first-trick")["ends"]


def test_advice_is_that_of_the_edition(editions):
    assert SensibleBot(ignores=["cups.bid"], edition=editions["cups"]).ignores == ["cups.bid"]
    with pytest.raises(rules.SetupError, match="There is none"):
        sitting("put", bots="without:poque.shed-aces", edition=editions["put"])


def test_the_commands_find_the_edition(rulebook, editions, monkeypatch):
    code, text, _ = rulebook("simulate babel --deals 10 --edition", editions["babel"])
    assert code == 0 and "Shillings a deal" in text and "bots play at random" in text
    monkeypatch.chdir(editions["put"] / "corpus")
    assert "Change in points won" in rulebook("compare put level --deals 20")[1]
    theirs, ours = (
        json.loads(rulebook(f"simulate {g} --deals 2 --json")[1]) for g in ("put", "poque")
    )
    keys = "version game players readings agreements bots length rotated deals seed confidence"
    assert list(theirs) == list(ours) == [*keys.split(), "figures"]
    assert "no game 'poque'" in rulebook("simulate poque --edition", editions["put"])[2]


def test_findings_go_into_the_editions_own_docs(rulebook, editions, monkeypatch):
    monkeypatch.chdir(root := editions["put"])
    assert reading_figure("put", "level", edition=root) is None
    assert rulebook("findings --scale 0.03")[0] == rulebook("findings --check")[0] == 0
    page = (root / "docs" / "findings.md").read_text("utf-8")
    assert "ranked by its random bots" in page and "manual/" not in page
    assert "random bots" in reading_figure("put", "level", edition=root)
    assert (root / "docs" / "findings" / "readings.svg").is_file()


def test_an_authors_claims_are_judged(rulebook, editions, monkeypatch):
    monkeypatch.setattr("rules.study.findings.page.draw", lambda *_: None)
    monkeypatch.chdir(root := editions["sudden"])
    assert rulebook("findings --scale 0.1 --only seats --only frequencies --only advice")[0] == 0
    page = (root / "docs" / "findings.md").read_text("utf-8")
    rows = dict(line[2:-2].split(" | ") for line in page.splitlines() if line[:9] == "| Sudden:")
    assert all(row.startswith("In our simulated play of Sudden") for row in rows.values())
    assert "has an advantage is borne out: the eldest hand wins" in rows["Sudden: the eldest gains"]
    assert "an advantage, is contradicted: the dealer wins" in rows["Sudden: the dealer gains"]
    assert "is borne out: it happens in 6" in rows["Sudden: most deals end at once"]
    assert "random bots, the book's advice (always knock) is borne" in rows["Sudden: always knock"]


@pytest.mark.parametrize(
    ("claims", "message"),
    [
        ([FrequencyClaim("cups.dout", "")], "no clause 'cups.dout'; did you mean 'cups.doubt'"),
        ([AdviceClaim("cups.throw", "")], "cups.throw is not among the game's advice"),
        (["cups.throw"], "Sudden.claims must be a list of SeatClaim"),
        ([FrequencyClaim("cups.doubt", "", odds="long")], "cups.doubt: 'long' are not odds: write"),
        ([FrequencyClaim("cups.doubt", "", odds=3.5)], "odds are words"),
        ([FrequencyClaim("cups.doubt", "", odds="even", more_than=0.1)], "not both"),
    ],
)
def test_a_bad_claim_is_refused_before_the_work(rulebook, editions, monkeypatch, claims, message):
    edition = load_edition(editions["sudden"])
    monkeypatch.setattr(rules.game_class("sudden", edition).rules, "claims", claims)
    monkeypatch.setattr("rules.cli.studying.edition_for", lambda *_: edition)
    code, _, err = rulebook("findings")
    assert code == 2 and message in err


@every_table
def test_openspiel_accepts_the_game(editions, name, players):
    game = load(editions, name, players=players)
    pyspiel.random_sim_test(game, num_sims=8, serialize=True, verbose=False)
    assert pickle.loads(pickle.dumps(game)).num_players() == players


@pytest.mark.parametrize(("name", "players"), TABLES[:-1])
def test_pettingzoo_accepts_the_game(editions, name, players):
    def made():
        return pettingzoo.env(name, players, deals=20 if name == "sudden" else 1, **where)

    where = {"edition": editions[name]}
    if name != "sudden":  # that test requires a move in every episode
        api_test(made(), num_cycles=20)
    seed_test(made, num_cycles=20)


def test_an_episode_may_be_over_before_it_begins(editions):
    zoo = pettingzoo.env("toss", edition=editions["toss"])
    zoo.reset(options={"rolls": [2]})
    rewards = {}
    for agent in zoo.agent_iter():
        _, rewards[agent], over, _, _ = zoo.last()
        assert over
        zoo.step(None)
    assert rewards == {"player_0": -1, "player_1": 1}


def test_each_die_is_a_chance_node(editions):
    state = load(editions, "sudden").new_initial_state()
    faces = []
    for action in 0, 0, "knock", 5, 3:
        if state.is_chance_node():
            faces.append(len(state.chance_outcomes()))
        state.apply_action(state.string_to_action(action) if action == "knock" else action)
    assert faces == [100, 3, 6, 6]
    assert state.returns() == [1 + 6 + 4, -11] and "knock, roll 6, roll 4" in str(state)


def test_every_kind_of_move_has_a_spelling_that_begins_no_other(editions):
    game = rules.new_game("babel", seed=1, edition=editions["babel"])
    actions = Actions(game)
    for move in game.legal_moves():
        episode = Episode(game.copy())
        for action in actions.spell(move):
            assert not episode.game.moves
            episode.act(action)
        assert episode.game.moves == (move,)
    with pytest.raises(RulesError, match="'wager 200' has no action"):
        actions.spell(Action("wager", number=200))


def test_facts_of_any_kind_are_observed(editions):
    episode = Episode(rules.new_game("babel", seed=1, edition=editions["babel"]))
    episode.game.play("knock")
    seen = episode.features(0)
    assert (seen["weather"], seen["mood"], seen["moods"]) == ([0, 1, 0], [0, 1], [1, 0, 0, 1])
    assert seen["card"] == seen["turn-up"] and seen["balances"] == [0, 0, 1]
    with pytest.warns(UserWarning, match="'mood' has a value that the observation has no place"):
        assert shape_of("mood", ["calm"], faces=())("wild") == [0]


def test_an_agreement_can_be_zero_or_a_word(editions):
    assert load(editions, "babel").sample.agreements == {"odds": 2, "house": None}
    assert load(editions, "babel", odds=0, house="b").sample.agreements == {"odds": 0, "house": "b"}


def test_only_their_owner_observes_secrets_and_notes(editions):
    def observed(episode):
        return [(episode.features(s), episode.recalled_text(s)) for s in range(3)]

    throws = [1, 2, 3, 4, 5, 6], [1, 2, 6, 6, 5, 6]
    games = [rules.new_game("cups", 3, dealer=2, rolls=r, edition=editions["cups"]) for r in throws]
    ours, theirs = map(observed, map(Episode, games))
    assert (ours[0], ours[2]) == (theirs[0], theirs[2])
    assert (ours[1][0]["own dice"], theirs[1][0]["own dice"]) == ([3, 4], [6, 6])

    episodes = [Episode(rules.new_game("fists", dealer=2, edition=editions["fists"])) for _ in "lr"]
    for episode, action in zip(episodes, episodes[0].legal_actions(), strict=True):
        episode.act(action)
    left, right = map(observed, episodes)
    assert left[0] == right[0] and left[0][0]["partners"] == [1, 0, 1]
    assert left[1][0]["own fist"] != right[1][0]["own fist"]
    assert "the left fist" in left[2][1] and "the right fist" in right[2][1]


@pytest.mark.parametrize("name", ["put", "cups", "sudden", "mouche", "papillon", "poque"])
def test_openspiels_ismcts_bot_plays(editions, name):
    game = load(editions, name) if name in editions else pyspiel.load_game(f"rulebook_{name}")
    generator, random = np.random.RandomState(1), Random(1)
    rollouts = mcts.RandomRolloutEvaluator(1, generator)
    bot = ismcts.ISMCTSBot(game, rollouts, uct_c=2, max_simulations=4, random_state=generator)
    state, searched = game.new_initial_state(), 0
    while searched < 3:
        if state.is_terminal():
            state = game.new_initial_state()
        elif state.is_chance_node() or len(state.legal_actions()) == 1:
            state.apply_action(random.choice(state.legal_actions()))
        else:
            action, searched = bot.step(state), searched + 1
            assert action in state.legal_actions()
            state.apply_action(action)


@pytest.mark.parametrize("name", ["cups", "triomphe", "mouche"])
def test_a_resampled_state_keeps_what_is_known_and_nothing_else(editions, name):
    game = load(editions, name) if name in editions else pyspiel.load_game(f"rulebook_{name}")
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    state.apply_action(state.legal_actions()[0])
    seat, random = state.current_player(), Random(1)
    twins = [state.resample_from_infostate(seat, random.random) for _ in range(6)]
    assert {t.information_state_string(seat) for t in twins} == {state.information_state_string()}
    assert len({twin.information_state_string(1 - seat) for twin in twins}) > 2
    assert not twins[0].history() and twins[0].legal_actions() == state.legal_actions()
    with pytest.raises(ValueError, match="only on its own turn"):
        state.resample_from_infostate(1 - seat, random.random)
