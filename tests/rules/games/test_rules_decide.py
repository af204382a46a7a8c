"""The engine plays by its rule functions. `tests.bench.altered_answers` tries every one."""

from itertools import combinations
from random import Random

import pytest

from rules.edition import rule_of
from rules.games.pamphile import book as pamphile
from rules.games.papillon import book
from rules.games.papillon.captures import Laid, captures
from rules.table import PACK, TAKES
from tests.altering import answering
from tests.playing import legal, paid, position


def always(answer):
    return lambda original, *arguments: answer


@pytest.mark.parametrize(
    ("function", "loose", "move"),
    [
        (book.takes, True, "8S takes 4H KD"),
        (book.sums_to, True, "8S takes 4H 6D"),
        (book.may_take_a_sum, True, "QS takes 4H 6D"),
        (book.is_one_turn, True, "8S 10C takes 4H 6D 8H"),
        (book.needs_its_like, False, "10C takes KD"),
    ],
)
def test_a_capture_is_allowed_when_its_rule_is_loosened(function, loose, move):
    start = ("papillon", "8S QS 10C | 2S | 3S", "4H 6D 8H KD")
    usual = legal(position(*start))
    with answering(function, always(loose)):
        game = position(*start)
        assert move not in usual and {move, *usual} <= set(legal(game)), rule_of(function).name
        assert game.play(move)[0].citation.quote
    with answering(function, always(not loose)):
        assert "10C takes 4H 6D" in set(usual) - set(legal(position(*start)))


@pytest.mark.parametrize("courts_count_ten", [False, True])
def test_the_captures_found_are_all_that_the_rule_allows(courts_count_ten):
    random = Random(1)
    for _ in range(40):
        card, *table = random.sample(PACK[:20], 6) + random.sample(PACK[20:], 4)
        card, table[-1] = random.sample([card, table[-1]], 2)
        groups = (group for size in range(1, 10) for group in combinations(table, size))
        allowed = {TAKES(card, g) for g in groups if book.takes(card, g, courts_count_ten)}
        assert set(captures([card], Laid(table), courts_count_ten)) == allowed


def test_pamphile_is_not_paid_when_its_rule_says_no():
    start = ("pamphile", "JC | 9S | 10H", "8D", "keep, keep, keep, JC")
    assert paid(position(*start), "pamphile.payment") == [("pamphile", 0, 2)]
    with answering(pamphile.earns_the_payment, always(False)):
        assert paid(position(*start), "pamphile.payment") == []


def test_a_function_put_in_a_rules_place_is_played_by_and_cited(monkeypatch):
    monkeypatch.setattr(book, "consolation", lambda: 7)
    game = position("papillon", "QS | JS | 9S", "KD", "spread, spread, spread")
    assert paid(game, "papillon.consolation") == [(0, 2, 7), (1, 2, 7)]
