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
