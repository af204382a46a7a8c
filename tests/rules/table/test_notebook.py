"""What a notebook shows."""

import sys

import pytest
from lxml import html

import rules
from ocr_fix.edits import Doubt, Edit
from ocr_fix.result import Result
from rules.edition import Citation, bundled_edition
from rules.study.simulation import simulate
from rules.study.sittings import sitting
from tests.odd_game import MARKUP, create_odd_edition


def shown(thing):
    cell = html.fromstring(thing._repr_html_())
    assert not cell.xpath("//*[@id='planted']")
    return cell.text_content()


@pytest.fixture
def game():
    hands, readings = ["8S 9D", "KC", "2D"], {"taking": "optional"}
    game = rules.new_game("papillon", hands=hands, stock="8H", readings=readings)
    game.play("spread")
    return game


def test_a_game_shows_no_hand_and_a_view_only_its_own(game):
    assert "K♣" not in shown(game) and "seat 1 to move" in shown(game)
    assert "K♣" in shown(game.view(1)) and "2♦" not in shown(game.view(1))


def test_an_event_names_its_reading(game):
    assert "reading taking=optional, not the one adopted" in shown(game)
    assert "taking=optional, not the one adopted" in shown(game.events[-2].citation)


def test_only_the_books_words_are_set_as_a_quotation():
    edition = bundled_edition()
    for ground in edition.grounds.values():
        cell = html.fromstring(Citation(edition, ground)._repr_html_())
        assert bool(cell.xpath("//blockquote")) == (ground.basis == "text")
        assert ground.text in cell.text_content()


def test_an_authors_words_stay_text(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    game = rules.new_game("odd", edition=create_odd_edition(tmp_path))
    game.play("look")
    assert MARKUP in shown(game) and f"Word: {MARKUP}" in shown(game.view(0))


def test_a_correction_marks_its_changes_and_lists_its_doubts():
    edits = Edit(0, 3, "Ies", "Les", 0.9), Edit(4, 11, "car-\nies", "cartes", 0.8)
    result = Result(f"Les cartes {MARKUP}", edits, doubts=(Doubt(11, 13, 0.5, (MARKUP,)),))
    assert html.fromstring(result._repr_html_()).xpath("//mark/text()") == ["Les", "cartes"]
    assert shown(result).count(MARKUP) == 2


def test_a_simulation_shows_its_conditions_and_figures():
    result = simulate(sitting("mouche"), deals=10, seed=1)
    assert result.conditions in shown(result)
    assert f"{result.of('gain')['seat 0'].value:.3f}" in shown(result)
