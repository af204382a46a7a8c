import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

import rules
from rules.study import BOT_KINDS, make_bot
from rules.study.bots import Searcher, SensibleBot
from rules.study.bots.sensible import advice_in
from rules.study.simulation import simulate
from rules.study.sittings import sitting

GAMES = rules.game_names()


def choice(game, bot=None):
    bot = bot or make_bot("sensible", 0)
    return str(bot.choose(game.view(game.current_player))), bot.advice


def poque_lead(hand):
    """Nobody has a pair, so seat 0 leads at once."""
    return rules.new_game("poque", hands=[hand, "JD", "QD"], stock="7D", deals=1)


@pytest.mark.parametrize("name", GAMES)
def test_the_sensible_bot_beats_random_play_with_seats_rotated(name):
    result = simulate(sitting(name, bots=["sensible", "random"]), deals=600, rotate=True)
    assert result.of("bot gain")["sensible"].low > 0


@pytest.mark.parametrize("name", GAMES)
def test_every_bot_plays_legally_under_any_settings(name):
    kind, random = rules.game_class(name), Random(name)
    for seed in range(12):
        players = random.choice(kind.table_sizes())
        readings = {r.name: random.choice(r.options).name for r in kind.offered_readings()}
        agreed = {a.name: random.choice(a.allowed[:4]) for a in kind.offered_agreements(players)}
        game = rules.new_game(
            name, players, seed=seed, deals=2, readings=readings, agreements=agreed
        )
        bots = [make_bot("sensible", seed), make_bot("random", seed), Searcher(seed, playouts=1)]
        while not game.is_over:
            (bot,) = random.choices(bots, [10, 3, 1])
            move = bot.choose(game.view(game.current_player))
            assert move in game.legal_moves() and bot.advice in (None, *advice_in())
            game.play(move)


@pytest.mark.parametrize("kind", BOT_KINDS)
def test_a_choice_depends_on_the_view_and_the_seed_alone(kind):
    hands = ["7S 9H KD 10C 8S", "8H JD QS AC 9C", "7H 10D KS JC 9D"]
    games = [
        rules.new_game("poque", hands=dealt, stock="7D", deals=1, seed=seed)
        for seed, dealt in enumerate([hands, [hands[0], hands[2], hands[1]]])
    ]
    for seed in range(3):
        moves = {str(make_bot(kind, seed).move_in(game)) for game in games}
        assert moves == {choice(games[0], make_bot(kind, seed))[0]}


def test_the_advice_is_the_books():
    assert {rules.cite(clause).clause.kind for clause in advice_in()} == {"advice"}


def test_poque_aces_go_before_any_other_card_and_then_the_lowest():
    assert choice(poque_lead("KS 7H AC")) == ("AC", "poque.shed-aces")
    assert choice(poque_lead("KS 8H 10C")) == ("8H", "poque.shed-low-cards")
    heedless = SensibleBot(ignores=["poque.shed-aces"])
    assert choice(poque_lead("KS 7H AC"), heedless)[0] == "7H"


def test_poque_cards_go_in_sequence():
    game = poque_lead("8S 8H 9H")
    game.play("poque 1")
    assert choice(game) == ("8H", "poque.play-in-sequence")


def test_nain_jaune_leads_the_run_that_reaches_a_board_card():
    game = rules.new_game("nain-jaune", hands=["2S 3S 4S 9H 10D", "KS", "KC"], deals=1)
    assert choice(game) == ("9H", "nain-jaune.shed-board-cards")
    assert choice(game, SensibleBot(ignores=["nain-jaune.shed-board-cards"])) == ("2S", None)


def test_papillon_takes_as_many_cards_as_it_can():
    stock = "8H 5D 3C JS JH JD QS  2S 2H 2D 4S 4H 4D 6S 6H 6D"
    game = rules.new_game("papillon", hands=["8S", "10H", "KC"], stock=stock, deals=1)
    assert choice(game) == ("8S takes 3C 5D", "papillon.take-many")


def test_a_forced_move_is_not_credited_to_advice():
    bot = make_bot("sensible", 0)
    assert choice(poque_lead("KS AC"), bot)[1]
    assert choice(poque_lead("AC"), bot) == ("AC", None)


def test_the_searcher_finds_a_win_that_it_can_be_sure_of():
    # The king keeps the lead and the two goes out; the two first lets another player out.
    game = rules.new_game("nain-jaune", hands=["2S KS", "3H", "3D"], deals=1)
    assert {choice(game, make_bot("searcher", seed))[0] for seed in range(5)} == {"KS"}


def test_misuse_is_explained():
    with pytest.raises(rules.SetupError, match="sensible, random and searcher"):
        make_bot("clever", 1)
    with pytest.raises(rules.SetupError, match=r"'luck' is not advice. There is .*poque.shed-aces"):
        SensibleBot(ignores=["luck"])
    with pytest.raises(ValueError, match="Seat 0 has no move"):
        make_bot("random", 1).choose(replace(poque_lead("AC").view(0), legal_moves=()))


def test_bots_and_stored_figures_need_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import rules.study, rules.study.findings;"
        "loaded = {name.partition('.')[0] for name in set(sys.modules) - before};"
        "print(sorted(loaded - set(sys.stdlib_module_names)))"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert run.stdout.strip() == "['ocr_fix', 'rules']"
