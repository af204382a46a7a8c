"""The ledger of bêtes, from article 49."""

import pytest

import rules
from rules.games.betes import Betes, book


def test_the_largest_are_played_first():
    ledger = Betes()
    for seat, counters in enumerate([14, 42, 28]):
        ledger.make(seat, counters)
    assert [ledger.play_next() for _ in range(4)] == [42, 28, 14, None]
    assert {event.citation.id for event in ledger.events} == {"betes.largest-first"}


@pytest.mark.parametrize(("together", "waiting"), [(True, [42]), (False, [28, 14])])
def test_two_made_at_once_go_together_if_their_maker_wishes(together, waiting):
    ledger = Betes()
    ledger.make_two(1, 14, 28, together=together)
    assert ledger.waiting == waiting
    assert ledger.events[-1].citation.id == "betes.two-at-once"


def test_a_bete_joins_only_one_that_is_being_played_for():
    with pytest.raises(rules.ForbiddenMove, match="No bête"):
        Betes().make_upon(0, 14, consenting=[1, 2])


def test_reading_deux_tiers():
    strict, lenient = Betes(), Betes(readings={"deux-tiers": "two-thirds"})
    for ledger in strict, lenient:
        ledger.make(0, 14)
        ledger.play_next()
    lenient.make_upon(1, 28, consenting=[2])
    with pytest.raises(rules.ForbiddenMove):
        strict.make_upon(1, 28, consenting=[1, 2])
    assert (strict.in_play, lenient.in_play) == (14, 42)


@pytest.mark.parametrize(
    ("players", "consenting", "joins"), [(3, [], False), (4, [1], False), (6, [1, 2, 3], True)]
)
def test_two_thirds_of_the_table(players, consenting, joins):
    assert book.may_join(0, consenting, players, two_thirds=True) == joins


@pytest.mark.parametrize(("seat", "counters"), [(3, 14), (0, 0), (0, "14"), (None, 14)])
def test_a_wrong_entry_is_refused(seat, counters):
    with pytest.raises(rules.SetupError, match="whole number"):
        Betes().make(seat, counters)
