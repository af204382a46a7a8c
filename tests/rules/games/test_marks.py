"""No event passes for the book's word alone if its function rests on anything else."""

import pytest

import rules
from rules.edition import bundled_edition, links_of
from rules.table.wording import provisos_of
from tests.playing import played_out


def test_papillons_twenty_counters_are_a_witnesss():
    (stake,) = (
        e for e in rules.new_game("papillon", seed=1).events if "in the corbillon" in str(e)
    )
    assert stake.citation.basis == "text"
    assert [ground.id for ground in stake.citation.beside] == ["papillon.fiche"]
    assert provisos_of(stake.citation) == "with a witness"


def test_a_conjecture_that_the_readings_leave_out_is_not_named():
    game = rules.new_game("poque", hands=["7S 7H", "AS AH", "9C 8D"], stock="7D", deals=1)
    events = [*game.play("poque 1"), *game.play("hold")]
    (won,) = (event for event in events if event.ground == "poque.more-cards-win")
    assert provisos_of(won.citation) == ""


@pytest.mark.parametrize("name", rules.game_names())
def test_a_clause_whose_every_function_has_a_witness_is_never_cited_alone(name):
    edition = bundled_edition()

    def is_helped(rule):
        grounds = map(edition.grounds.get, rule.grounds)
        return any(g.basis != "text" and not edition.choices_for(g) for g in grounds)

    for seed in range(3):
        game = rules.new_game(name, seed=seed, deals=2)
        played_out(game, seed)
        for cited in (event.citation for event in game.events):
            if cited.basis == "text" and all(map(is_helped, links_of(edition).by_ground[cited.id])):
                assert "with a" in provisos_of(cited), cited.id
