"""Cards, notation, set-up, purses and saved games."""

import json
import pickle
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules
from rules.table import PACK
from rules.table.dealing import shuffled
from rules.table.pieces.cards import SUIT_SIGNS
from tests.playing import grounds, paid, play, played_out, position, refusal


@pytest.mark.parametrize(
    "text",
    ["7D", "7d", " 7♦ ", "7♦\ufe0f", "7 ♦", "sept de carreau", "Seven of Diamonds", "7 de carreau"],
)
def test_a_card_may_be_written_in_many_ways(text):
    assert rules.card(text) is rules.card("7D")


def test_french_cards_are_told_from_the_notation():
    text = "as de trèfle AS as de coeur roi de CŒUR valet de tre\u0300fle"
    assert str(rules.cards(text)) == "(AC, AS, AH, KH, JC)"


def test_every_card_reads_back_and_survives_pickling():
    for card in PACK:
        forms = str(card), card.name, str(card)[:-1] + SUIT_SIGNS[card.suit]
        assert all(rules.card(form) is card for form in forms)
        assert pickle.loads(pickle.dumps(card)) is card


@pytest.mark.parametrize("text", ["", "11S", "7", "7X", "7D 8D", "7D8D", "sept de"])
def test_what_is_not_one_card_is_refused(text):
    with pytest.raises(ValueError, match=r"not (a|one) card"):
        rules.card(text)


def test_a_shuffle_favours_no_order():
    orders = Counter(shuffled(PACK[:4], seed, "deal 1") for seed in range(12_000))
    chi_squared = sum((count - 500) ** 2 / 500 for count in orders.values())
    assert len(orders) == 24
    assert chi_squared < 49.7  # one chance in a thousand, at 23 degrees of freedom


def test_refusals_tell_apart_unreadable_ambiguous_and_forbidden():
    game = position("papillon", "8S KH | 2S | 3S", "8H 8D 4C")
    for move in ["8Z takes 8H", "dance", "8S takes", "raise two", None, 3.5, ["8S"]]:
        assert refusal(game, move, rules.UnreadableMove)
    for move in ["8S", "huit", rules.card("8S")]:
        with pytest.raises(rules.AmbiguousMove, match="8S takes 8H or 8S takes 8D") as caught:
            game.play(move)
        assert len(pickle.loads(pickle.dumps(caught.value)).candidates) == 2
    assert refusal(game, "8S takes 4C") == refusal(game, "hold") == "papillon.capture-number"
    assert game.play("Huit de pique prend 8♥")


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | st.from_regex(r"(poque|raise|trumps|exchange|8S takes) \w*", fullmatch=True))
def test_any_text_is_played_or_refused_cleanly(text):
    game = position("poque", "8S 8H | 9S | 10S", "7D")
    try:
        game.play(text)
    except rules.IllegalMove:
        assert game.moves == ()
    else:
        assert len(game.moves) == 1


@pytest.mark.parametrize(
    ("name", "given", "message"),
    [
        ("papilon", {}, "imperiale, mouche, .* and poque; did you mean 'papillon'"),
        ("papillon", {"players": 5}, "for 3 or 4 players, not 5.*au plus à quatre"),
        ("papillon", {"players": "3"}, "for 3 or 4 players, not '3'"),
        ("imperiale", {"players": 4}, "2 or 3 players.*witness"),
        ("imperiale", {"players": 3, "agreements": {"pack": 32}}, "pack is 36, not 32"),
        ("papillon", {"readings": {"takng": "x"}}, "It has taking, court-card.*mean 'taking'"),
        ("papillon", {"readings": {"taking": "x"}}, "compulsory or optional.*papillon.spread"),
        ("papillon", {"readings": ["taking"]}, "mapping"),
        ("papillon", {"agreements": {"tour": 1}}, "It has tours, stake"),
        ("papillon", {"agreements": {"tours": 0}}, "whole number from 1"),
        ("papillon", {"agreements": {"tours": True}}, "not True"),
        ("papillon", {"deals": 0}, "deals must be a whole number from 1"),
        ("papillon", {"seed": 1.5}, "seed must be a whole number"),
        ("papillon", {"dealer": 3}, "from 0 to 2"),
        ("papillon", {"stock": "AS"}, "need hands"),
        ("papillon", {"hands": "AS 2S 3S"}, "one hand for each seat"),
        ("papillon", {"hands": ["AS", "2S", "XS"]}, "seat 2: 'xs' is not a card"),
        ("papillon", {"hands": ["AS", "2S", 3]}, "seat 2 must be cards"),
        ("papillon", {"hands": ["AS", "2S", ""]}, "1 to 3 cards.*papillon.deal"),
        ("papillon", {"hands": ["AS", "2S", "3S"], "players": 4}, "need 4 hands"),
        ("papillon", {"hands": ["AS", "2S", "AS"]}, "AS is dealt twice.*seat 0.*seat 2.*entier"),
        ("papillon", {"hands": ["AS", "2S", "3S"], "stock": "2S"}, "twice.*in the stock"),
        ("poque", {"hands": ["AS", "6S", "7S"]}, "not in this pack of 32, which has AS 7S 8S"),
        ("poque", {"hands": ["AS", "8S", "7S"], "stock": ""}, "a card to turn up"),
        ("mouche", {"hands": ["AS", "8S", "9S KS"]}, "same number of cards"),
    ],
)
def test_a_wrong_setting_is_told_what_is_allowed(name, given, message):
    with pytest.raises(rules.SetupError, match=message):
        rules.new_game(name, **given)


def test_hands_and_stock_may_be_iterators():
    hands = [iter(rules.cards(hand)) for hand in ("8S", "2S", "3S")]
    view = rules.new_game("papillon", hands=hands, stock=iter(["8H", "8D"])).view(0)
    assert (view.hand, view.piles["table"]) == (rules.cards("8S"), rules.cards("8H 8D"))


def test_without_a_stock_the_rest_of_the_pack_is_shuffled():
    game = rules.new_game("Poque", hands=["AS", [rules.card("8S")], ["7S"]])
    assert len(game.stock) == 32 - 3 - 1


@pytest.mark.parametrize("seat", [-1, 3, None, "0"])
def test_there_is_no_view_for_a_seat_that_does_not_exist(seat):
    with pytest.raises(ValueError, match="from 0 to 2"):
        rules.new_game("papillon").view(seat)


def test_a_player_who_cannot_pay_gives_what_he_has_and_the_game_ends():
    hands = "6S 8H | 7D KH 2C | 10D AS QH"
    game = position("nain-jaune", hands, "", "6S, 7D, 8H", deals=None, agreements={"purse": 30})
    # Seat 2 has 15 left for 21 points, and nothing for its bête. The 42 on the board are shared.
    assert paid(game, "table.purse") == [(2, 0, 15)]
    assert game.is_over and grounds(game)[-1] == "table.purse"
    assert game.balances == [-15 + 12 + 15 + 14, -24 + 14, -30 + 14]


def test_one_short_purse_does_not_spare_the_others():
    game = position("papillon", "QS JS | AH AD | 9S", "KD", agreements={"purse": 23})
    play(game, "spread, spread")
    assert paid(game, "papillon.aces-spread") == [(2, 1, 2)]
    assert paid(game, "table.purse") == [(0, 1, 1)]


def test_events_can_be_told_with_names():
    event = position("papillon", "8S | 2S | 3S", "8H").play("8S takes 8H")[0]
    assert event.describe(["{Anne}", "b", "c"]) == "{Anne} takes 8H with 8S."


@pytest.fixture
def saved():
    return json.loads(rules.dumps(played_out(rules.new_game("poque", seed=1, deals=2))))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_saved_game_opens_however_an_editor_kept_it(saved, tmp_path, encoding):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(saved, indent=2), encoding=encoding, newline="\r\n")
    assert json.loads(rules.dumps(rules.load_game(file))) == saved


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2}, "format 2, and this release reads up to format 1"),
        ({"format": "1"}, '"format" must be'),
        ({"kind": None}, "not a saved game"),
        ({"game": "bridge"}, "no game 'bridge'"),
        ({"players": 4}, "need 4 hands|one card of the pack for each seat"),
        ({"moves": ["poque 99"]}, "move 1, 'poque 99', is refused"),
        ({"moves": [{}]}, "move 1"),
        ({"moves": "AS"}, '"moves" must be a list'),
        ({"dealt": []}, "at least one deal"),
        ({"dealt": [{"hands": ["AS", "AS", "KS"], "stock": ""}]}, "dealt twice"),
        ({"dealt": [3]}, "deal 1 must have"),
        ({"dealt": [{"hands": None, "stock": "AS"}]}, "cannot be set up"),
        ({"cuts": ["AS"]}, "A cut is"),
        ({"readings": {"boxes": []}}, "all-five or three"),
    ],
)
def test_a_damaged_or_newer_file_is_refused_with_its_name(saved, tmp_path, change, message):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(saved | change))
    with pytest.raises(rules.SavedGameError, match=rf"game\.json: .*({message})"):
        rules.load_game(file)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b'{"kind":\n "hist', "line 2, column 2"),
        (b"\x89PNG\r\n", "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"[]", "not a saved game"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_json_is_refused(data, message):
    with pytest.raises(rules.SavedGameError, match=message):
        rules.loads(data)
