"""No guess wears the book's mark: what rests on a reading names it."""

import json
import re
from random import Random

import pytest

import rules
from rules.edition import bundled_edition
from rules.table.referee.trials import Trial, any_move
from tests.playing import position

RIVALS = [
    (name, reading.name, option.name)
    for name in rules.game_names()
    for reading in rules.game_class(name).offered_readings()
    for option in reading.options[1:]
    if reading.name != "pack"  # it changes the cards dealt, and no event
]
# A rule that is left out leaves no event, so only the side that has it can name the reading.
ONE_SIDED = {"single-ace", "lost-payments", "boxes", "opera", "de-suite", "turn-up", "club-flush"}
ONE_SIDED |= {
    "capot",
    "gathered",
    "erasure",
    "retour",
    "surplus",
    "bluffing",
    "opening",
    "holding-back",
}


def partings(name, reading, option):
    """For some games, what is said under each option from where the two first differ."""
    kind = rules.game_class(name)
    starts = [Trial(kind, seed, {"deals": 2}) for seed in range(12)]
    starts += [Trial(kind, 0, {"deals": 1, **given}) for given in kind.rules.positions.values()]
    for trial in starts:
        games = [trial.start(), None]
        saved = json.loads(rules.dumps(games[0]))
        saved["readings"][reading] = option
        games[1], random = rules.loads(json.dumps(saved)), Random(trial.seed)
        while not games[0].is_over and games[0].events == games[1].events:
            if games[0].current_player != games[1].current_player:
                break
            move = any_move(random.choice(games), random)
            try:
                for game in sorted(games, key=lambda game: move in game.legal_moves()):
                    game.play(move)
            except rules.IllegalMove as refusal:
                if reading != "lost-payments":  # what it allows, the book itself forbids
                    yield [[refusal.citation]]
                break
        else:
            pairs = list(zip(games[0].events, games[1].events, strict=False))
            if fork := next((at for at, (a, b) in enumerate(pairs) if a != b), 0):
                yield [[event.citation for event in game.events[fork:]] for game in games]


@pytest.mark.parametrize(("name", "reading", "option"), RIVALS)
def test_where_two_options_part_the_reading_is_named(name, reading, option):
    for sides in partings(name, reading, option):
        named = [
            any(c.reading.name == reading for one in side for c in one.readings) for side in sides
        ]
        assert any(named) if reading in ONE_SIDED else all(named), sides


@pytest.mark.parametrize(
    ("move", "reading"),
    [("KS takes 4H 6D", "court-card"), ("KS", "court-card"), ("spread", "taking")],
)
def test_a_refusal_on_our_reading_is_a_conjecture_that_names_it(move, reading):
    with pytest.raises(rules.ForbiddenMove, match=f"reading {reading}=") as refused:
        position("papillon", "KS 4S | 2S | 3S", "4H 6D").play(move)
    citation = refused.value.citation
    assert citation.basis == "conjecture"
    assert reading in str(citation) and reading in citation.reference
    assert citation.as_dict()["readings"][0].startswith(reading)


def test_an_honour_that_is_shown_and_not_turned_scores_by_conjecture():
    shown = position("imperiale", "8H | 9H | KS").events
    turned = position("imperiale", "8H | 9H", "KS").events
    bases = [next(e for e in events if e.transfers).citation.basis for events in (shown, turned)]
    assert bases == ["conjecture", "text"]


@pytest.mark.parametrize(("agreed", "basis"), [({}, "conjecture"), ({"cards": 3}, "text")])
def test_the_price_of_most_cards_is_ours_until_another_is_agreed(agreed, basis):
    game = position(
        "papillon", "8S | 2S | 3S", "8H KD", "8S takes 8H, spread, spread", agreements=agreed
    )
    (paid,) = [event for event in game.events if "for most cards" in str(event)]
    assert paid.citation.basis == basis


def test_a_rule_that_is_left_out_is_known_to_be():
    left_out = {id for id in bundled_edition().grounds if rules.cite(id).is_left_out}
    assert {"papillon.hanneton", "papillon.sauterelle", "imperiale.capot"} <= left_out
    assert "not the one adopted" in str(rules.cite("imperiale.capot"))
    for name in rules.game_names():
        for players in rules.game_class(name).table_sizes():
            game, random = rules.new_game(name, players, seed=1), Random(1)
            while not game.is_over:
                game.play(any_move(game, random))
            assert left_out.isdisjoint(event.ground for event in game.events)


@pytest.mark.parametrize("name", rules.game_names())
def test_how_to_play_names_every_reading_and_states_no_rule_that_is_left_out(name):
    page = (bundled_edition().root / "docs" / "games" / f"{name}.md").read_text("utf-8")
    named = set()
    for ground, *readings in map(str.split, re.findall(r"\{rulebook:why\}`(.*?)`", page)):
        assert not rules.cite(ground).is_left_out
        named.update(readings, (choice.reading.id for choice in rules.cite(ground).readings))
    assert named == {reading.id for reading in rules.game_class(name).offered_readings()}
