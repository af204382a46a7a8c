"""What the bundled games say to a player."""

import pytest

import rules
from rules.table import narration
from tests.playing import every_setting, moments

SETTINGS = dict(every_setting())


@pytest.mark.parametrize("setting", SETTINGS)
def test_every_turn_is_worded_and_no_line_rests_on_a_reading_that_is_not_in_force(setting):
    game = rules.new_game(**SETTINGS[setting], seed=1, deals=2)
    lines = [narration.aim(game, 0), *narration.outline(game, 0)]
    for _ in moments(game):
        if not game.is_over:
            lines += narration.question(game, game.current_player)
    assert all(said.text.endswith(".") and "Your turn" not in said.text for said in lines)

    options = [(r.name, option) for r in game.offered_readings() for option in r.options]
    in_force = {option.ground for name, option in options if game.readings[name] == option.name}
    rejected = {option.ground for _, option in options} - in_force
    cited = {said.citation.id for said in lines if said.citation.basis != "text"}
    # Three players count their tricks so under either reading.
    assert cited & rejected <= {"imperiale.above-six"}


@pytest.mark.parametrize("name", rules.game_names())
def test_each_pool_that_keeps_counters_says_by_what_rule(name):
    for seed in range(10):
        *_, game = moments(rules.new_game(name, seed=seed, deals=2))
        for account in game.accounts:
            assert all(said.citation for said in narration.left_on_table(game, account.pools))


def test_no_rank_is_called_after_the_end():
    game = rules.new_game("nain-jaune", hands=["4S", "2H", "3H"], deals=1)
    game.play("4S")
    assert game.is_over and game.rules.look().table_facts(game.view(0)) == []


def asked(game):
    return " ".join(said.text for said in narration.question(game, game.current_player))


def test_papillon_promises_the_corbillon_only_to_one_who_has_the_preference():
    game = rules.new_game("papillon", hands=["8S", "9S", "2D"], stock="8H 9H 2H")
    assert "and win" not in asked(game) and "2 players with the preference" in asked(game)
    game.play("8S takes 8H")
    game.play("9S takes 9H")
    assert "go out and win 60 counters" in asked(game)


def test_papillon_says_when_going_out_can_no_longer_win():
    game = rules.new_game("papillon", hands=["8S 3S", "9S", "2D"], stock="8H 9H 2H 3H")
    for move in "8S takes 8H", "9S takes 9H", "2D takes 2H":
        game.play(move)
    assert "you cannot win" in asked(game)


def test_the_cost_of_a_hand_at_nain_jaune_is_what_is_then_paid():
    game = rules.new_game("nain-jaune", hands=["2S KH 7D", "3S", "9D"], deals=1)
    assert "costs you 46 counters. That includes a bête of 15 for 7D and 12 for KH." in asked(game)
    game.play("2S")
    before = game.balances[0]
    game.play("3S")
    assert before - game.balances[0] == 46 - 2


def test_pamphile_heads_the_order_of_the_cards():
    game = rules.new_game("pamphile", seed=1)
    assert "high to low: JC, then K Q J A 10" in game.rules.look().table_facts(game.view(0))


def test_a_whole_game_ends_with_its_own_winner():
    later = [(["2S 5S", "KH", "3H"], None)]
    game = rules.new_game("nain-jaune", hands=["KS", "KD QD", "KC QC"], later_deals=later, deals=2)
    game.play("KS")
    game.play("KH")
    first, last = (narration.verdict(game, account, "ABC") for account in game.accounts)
    assert (first, last) == ("A won deal 1.", "B won deal 2. A won the game.")


def test_a_stake_that_everyone_paid_is_not_held_against_a_win():
    blamed = []
    for seed in range(60):
        *_, game = moments(rules.new_game("nain-jaune", seed=seed, deals=1))
        blamed += [said.text for said in narration.after_all(game.accounts[0], "ABC")]
    assert blamed and not any("Each player" in text for text in blamed)


@pytest.mark.parametrize(
    ("name", "moves", "reason"),
    [
        ("poque", "hold", "Nobody has bet yet."),
        ("poque", "poque 2,poque 3", "The betting is open, at 2."),
        ("poque", "poque 2,fold,hold", "not the time to say “hold”: you are asked to play a card."),
        ("imperiale", "pass", "not the time to say “pass”: you are asked to play a card."),
    ],
)
def test_a_move_out_of_place_is_refused_with_a_reason(name, moves, reason):
    hands = ["7S 7H", "8S 8H", "KS 9D"][: rules.game_class(name).table_sizes()[0]]
    game = rules.new_game(name, hands=hands, stock="AC")
    *before, last = moves.split(",")
    for move in before:
        game.play(move)
    with pytest.raises(rules.ForbiddenMove, match=reason):
        game.play(last)
