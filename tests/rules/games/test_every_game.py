"""One seeded suite for every game, table size and reading."""

import copy
import json
import os
import pickle
import subprocess
import sys
from itertools import combinations
from pathlib import Path
from random import Random

import pytest

import rules
from rules.table import PACK, SUIT_NAMES, Action, read_move
from tests.playing import (
    any_setting,
    check_moment,
    check_record,
    every_setting,
    moments,
    played_out,
)

SETTINGS = dict(every_setting())
each_setting = pytest.mark.parametrize("settings", SETTINGS.values(), ids=SETTINGS)
each_game = pytest.mark.parametrize("name", rules.game_names())


def state(game):
    views = [game.view(seat) for seat in range(game.players)]
    return views, game.events, game.current_player, game.stock, rules.dumps(game)


@each_setting
def test_a_game_ends_with_its_cards_and_counters_and_every_event_cited(settings):
    for game in moments(rules.new_game(**settings, seed=1)):
        check_moment(game)
    assert game.deal > 1
    check_record(game)


@each_game
def test_so_it_does_under_any_mix_of_readings_and_agreements(name):
    for seed in range(12):
        game = played_out(rules.new_game(**any_setting(name, Random(seed)), seed=seed), seed)
        check_moment(game)
        check_record(game)


def tempting_moves(game, random):
    hand = game.hands[game.current_player]
    table = game.view(0).piles.get("table", ())
    moves = [*hand, *random.sample(PACK, 2), "pass", "spread", "hold", "fold", "keep"]
    moves += [f"{verb} {n}" for verb in ("poque", "raise") for n in (0, 1, 10, 20, 21)]
    moves += [f"trumps {suit}" for suit in SUIT_NAMES.values()]
    moves += [Action("exchange", tuple(sorted(hand[:size]))) for size in (1, 3, 5)]
    groups = [group for size in (1, 2, 3) for group in combinations(table[:6], size)]
    moves += [Action("takes", (random.choice(hand),), group) for group in groups]
    return [*map(str, moves), *map(str, game.legal_moves()), "poque", "8", "", "no such move"]


@each_setting
def test_a_move_is_accepted_exactly_when_listed_and_a_refusal_changes_nothing(settings):
    random = Random(2)
    for game in moments(rules.new_game(**settings, seed=2, deals=1)):
        if game.is_over or (game.moves and random.random() < 0.6):
            continue
        before, listed = state(game), [str(move) for move in game.legal_moves()]
        for move in tempting_moves(game, random):
            if move in listed:
                assert (
                    game.copy().play(move)
                    == game.copy().play(read_move(move, game.rules.verbs))
                    != []
                )
            else:
                with pytest.raises(rules.IllegalMove) as refused:
                    game.play(move)
                assert refused.value.citation.quote
        assert state(game) == before
    with pytest.raises(rules.ForbiddenMove, match="The game is over"):
        game.play("pass")


# What the rules themselves make known about a hidden hand.
ANNOUNCED = {
    *("imperiale.point", "imperiale.point-tie", "imperiale.imperiales", "imperiale.four-sixes"),
    *("imperiale.with-turn-up", "imperiale.cartes-blanches-value", "mouche.flush"),
    *("nain-jaune.call-missing", "nain-jaune.passing", "nain-jaune.holding-back"),
    *("poque.opening", "poque.may-pass", "poque.answering", "poque.showdown", "poque.retour"),
    *("poque.honours", "poque.six-boxes", "poque.run-example", "poque.stop", "poque.bluff"),
    *("poque.last-card-leads", "pamphile.no-flush", "imperiale.point-count"),
}


def replayed_with_swap(game, first, second):
    """The same game with two cards changed over from the start, as far as its moves are legal."""
    text = rules.dumps(game)
    saved, swap = json.loads(text), {str(first): str(second), str(second): str(first)}

    def swapped(words):
        return " ".join(swap.get(word, word) for word in words.split())

    for deal in saved["dealt"]:
        deal.update(hands=[*map(swapped, deal["hands"])], stock=swapped(deal["stock"]))
    twin = rules.loads(json.dumps(saved | {"moves": []}))
    for move in saved["moves"]:
        try:
            twin.play(swapped(move))
        except rules.IllegalMove:
            break
    return twin


def explanations(game, moves):
    said = []
    for move in moves:
        if move not in map(str, game.legal_moves()):
            with pytest.raises(rules.IllegalMove) as refused:
                game.play(move)
            said.append((refused.type, str(refused.value)))
    return said


@each_setting
def test_swapping_hidden_cards_changes_nothing_that_a_seat_is_shown(settings):
    random, alike = Random(3), 0
    for game in moments(rules.new_game(**settings, seed=3, deals=1)):
        seat = game.current_player if random.random() < 0.5 else random.randrange(game.players)
        if game.is_over or len(game.view(seat).unseen) < 2:
            continue
        view = game.view(seat)
        twin = replayed_with_swap(game, *random.sample(view.unseen, 2))
        parting = next(((a, b) for a, b in zip(game.events, twin.events) if a != b), None)  # noqa: B905
        if parting:
            assert ANNOUNCED & {event.ground for event in parting}, parting
        elif (twin.events, twin.current_player) == (game.events, game.current_player):
            alike += 1
            assert twin.view(seat) == view
            if seat == game.current_player:
                sent = [pickle.loads(pickle.dumps(v))._source for v in (view, twin.view(seat))]
                sampled = [v.sample(Random(1)) for v in (view, twin.view(seat))]
                for one, other in sent, sampled:
                    assert (one.hands, state(one)) == (other.hands, state(other))
                tried = tempting_moves(game, random)[::4]
                assert explanations(twin, tried) == explanations(game, tried)
    assert alike >= 2


@each_setting
def test_no_event_names_a_card_that_has_not_been_shown(settings):
    known, told = set(), 0
    for game in moments(rules.new_game(**settings, seed=4, deals=1)):
        known.update(game.view(0).seen, *game.view(0).shown)
        for event in game.events[told:]:
            values = [
                v for value in event for v in (value if isinstance(value, tuple) else [value])
            ]
            named = {value for value in values if isinstance(value, rules.Card)}
            # A stop names the card that nobody holds.
            assert named <= known or "Nobody has" in str(event), event
        told = len(game.events)


@each_setting
def test_a_sampled_game_agrees_with_the_view_and_plays_to_the_end_of_the_deal(settings):
    for number, game in enumerate(moments(rules.new_game(**settings, seed=5, deals=2))):
        if number % 5 == 0 and not game.is_over:
            view = game.view(game.current_player)
            sampled = view.sample(Random(number))
            assert sampled.view(view.seat) == view
            check_moment(sampled)
            assert played_out(sampled).deal == game.deal


@each_setting
def test_a_game_saved_copied_pickled_or_rewound_goes_on_alike(settings):
    game = rules.new_game(**settings, seed=6, deals=3)
    for _ in zip(range(9), moments(game), strict=False):
        pass
    before = state(game)
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    twins.append(rules.loads(rules.dumps(game)))
    ends = [state(played_out(twin)) for twin in twins]
    assert state(game) == before
    assert ends == [state(played_out(game))] * len(twins)
    assert state(rules.loads(rules.dumps(game))) == state(game)
    assert game.rewound(len(json.loads(before[-1])["moves"])).events == before[1]


@each_game
def test_a_saved_game_replays_without_its_seed(name):
    game = played_out(rules.new_game(name, seed=7))
    saved = json.loads(rules.dumps(game)) | {"seed": 8}
    assert rules.loads(json.dumps(saved)).events == game.events


ELSEWHERE = """
import json, sys, rules
from tests.playing import played_out
told = []
for settings, saved in json.load(sys.stdin):
    games = rules.loads(saved), played_out(rules.new_game(**settings, seed=9, deals=2))
    told.append([[repr(event) for event in game.events] for game in games])
print(json.dumps(told))
"""


@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_games_are_played_and_replayed_alike_under_another_hash_seed(hash_seed):
    games = [played_out(rules.new_game(**s, seed=9, deals=2)) for s in SETTINGS.values()]
    output = subprocess.check_output(
        [sys.executable, "-c", ELSEWHERE],
        input=json.dumps(list(zip(SETTINGS.values(), map(rules.dumps, games), strict=True))),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        cwd=Path(__file__).parents[3],
        text=True,
    )
    assert json.loads(output) == [[[repr(event) for event in game.events]] * 2 for game in games]


@each_game
def test_a_seed_gives_the_same_deals_however_they_are_played(name):
    one, other = (played_out(rules.new_game(name, seed=10, deals=2), seed) for seed in (1, 2))
    assert one.moves != other.moves
    assert json.loads(rules.dumps(one))["dealt"] == json.loads(rules.dumps(other))["dealt"]


@each_game
def test_the_deal_passes_to_the_right(name):
    game = rules.new_game(name, 3, seed=11, dealer=1, deals=3)
    dealers = {game.deal: game.dealer for game in moments(game)}
    assert dealers == {1: 1, 2: 2, 3: 0}


@pytest.mark.parametrize("name", ["poque", "nain-jaune"])
def test_by_agreement_a_seat_with_no_choice_is_asked_like_any_other(name):
    forced = 0
    for seed in range(10):
        usual = played_out(rules.new_game(name, seed=seed, deals=1))
        asked = rules.new_game(name, seed=seed, deals=1, agreements={"forced-passes": "asked"})
        moves = iter(usual.moves)
        while not asked.is_over:
            only = [str(move) for move in asked.legal_moves()]
            forced += only in (["pass"], ["fold"])
            asked.play(only[0] if only in (["pass"], ["fold"]) else next(moves))
        assert asked.events == usual.events
    assert forced


@each_game
def test_a_view_stays_as_it_was_when_the_game_goes_on(name):
    game = rules.new_game(name, seed=12, deals=1)
    seat = game.current_player
    unread, read = game.view(seat), pickle.loads(pickle.dumps(game.view(seat)))
    played_out(game)
    assert unread == read != game.view(seat)
    assert unread.sample(Random(1)).view(seat) == read
