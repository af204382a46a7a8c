"""Packs of every kind, dominoes and men, and what games count in a hand."""

import pickle
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from rules import Man, Pack, Verb, card, cards, dominoes, in_packets
from rules.table import (
    LATIN_SUITS,
    PACK,
    TAROT_TRUMPS,
    captures,
    end_to_end,
    is_sequence,
    read_move,
    sequences,
    sums_to,
    total_pips,
)
from rules.table.pieces.cards import EVERY_CARD

TAROT = Pack("K Q N J 10 9 8 7 6 5 4 3 2 A", plus=[*TAROT_TRUMPS, card("Fool")])


@pytest.mark.parametrize(
    ("pack", "size", "faces"),
    [
        (Pack("A 10 K Q J 9 8 7", copies=2), 64, 32),
        (Pack("A K Q J 10 9 8 7 6 5 4 3 2", plus="Joker Joker"), 54, 53),
        (Pack("A 3 K N J 7 6 5 4 2", suits=LATIN_SUITS), 40, 40),
        (TAROT, 78, 78),
        (dominoes(), 28, 28),
        (dominoes(9), 55, 55),
    ],
)
def test_each_set_has_its_usual_size(pack, size, faces):
    assert (len(pack), len(set(pack))) == (size, faces)
    assert pickle.loads(pickle.dumps(pack)) == pack


def test_every_piece_reads_back_and_survives_pickling():
    pieces = [*EVERY_CARD, *dominoes(12), Man("white"), Man("black", "king")]
    assert len({piece.index for piece in pieces}) == len(pieces)
    for piece in pieces:
        assert (
            card(str(piece))
            is card(str(piece).upper())
            is pickle.loads(pickle.dumps(piece))
            is piece
        )


def test_tricks_are_judged_in_any_pack():
    assert TAROT.best(cards("JS NS QH"), "tarots") is card("NS")
    assert TAROT.answers(cards("T3 T20 2H"), cards("KS T9"), "tarots") == cards("T20")
    hombre = Pack("K Q J 7 2", orders={"H": "K Q J 2 7"})
    assert [hombre.best(cards(trick), "") for trick in ("2S 7S", "2H 7H")] == [*cards("7S 2H")]
    assert Pack("A K", plus="Joker").best(cards("KS Joker"), "") is card("KS")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Pack("K K"), "copies=2"),
        (lambda: Pack("K", suits=["acorns"]), "'acorns' is not a suit"),
        (lambda: dominoes(13), "0 to 12"),
        (lambda: Man("Dark Red"), "a colour and a kind"),
        (lambda: Man("a", "cups"), "a colour and a kind"),
        (lambda: Verb("go", "places and cards"), "in that order"),
        (lambda: Verb("meld", "word"), "words="),
    ],
)
def test_what_cannot_be_made_says_why(make, message):
    with pytest.raises(ValueError, match=message):
        make()


def test_a_line_of_dominoes_matches_from_end_to_end():
    assert end_to_end(cards("6-4 4-1 1-1 3-1")) == [(6, 4), (4, 1), (1, 1), (1, 3)]
    assert end_to_end(cards("6-4 6-1")) == [(4, 6), (6, 1)]


def test_a_deal_may_give_nothing():
    assert in_packets(PACK, 1, (0,)) == [()] and in_packets(PACK, 2, ()) == [(), ()]


@pytest.mark.parametrize(
    ("takes", "what", "typed"),
    [
        ("place", ["b2"], "say B2"),
        ("places", ["a1", "b2", "left-end"], "say a1 b2 to left-end"),
        ("places", ["a1", "b2"], "a1-b2"),
        ("places", ["left-end", "b2", "a1"], "left-end-b2/a1"),
        ("cards and place", [card("6-4"), "left-end"], "say 4-6 left-end"),
        ("other cards and places", [card("7H"), "a1", "b2"], "say sept de coeur from a1 to b2"),
        ("number and places", [3, "a1", "b2"], "say 3 a1-b2"),
        ("word and cards", ["a-pair", cards("7H 7H")], "say a pair 7h 7h"),
        ("suit", ["cups"], "say cups"),
    ],
)
def test_a_move_with_places_or_a_word_is_typed_as_it_is_written(takes, what, typed):
    verb = Verb("say", takes, words=["a-pair"] * ("word" in takes))
    for text in typed, str(verb(*what)):
        assert read_move(text, [verb], {n: n for n in ("a1", "b2", "left-end")}) == verb(*what)


def test_sums_and_sequences_are_all_that_trying_every_group_finds():
    random = Random(1)
    for _ in range(60):
        hand = random.sample(PACK[:28] + PACK[-4:], 6)
        groups = [group for size in range(1, 7) for group in combinations(hand, size)]
        assert set(sums_to(hand, 15)) == {group for group in groups if total_pips(group) == 15}
        runs = [set(group) for group in groups if len(group) > 2 and is_sequence(group)]
        longest = [frozenset(run) for run in runs if not any(run < other for other in runs)]
        assert Counter(map(frozenset, sequences(hand))) == Counter(longest)


def test_captures():
    table = cards("10H 9D AC KS")
    assert captures(card("10S"), table, several=True) == [
        *map(cards, ["10H", "9D AC", "10H 9D AC"])
    ]
    assert captures(card("KH"), cards("KS 6D 7D")) == [cards("KS")]
    assert captures(card("4S"), cards("2H 2H 2H"), several=True) == [cards("2H 2H")]
