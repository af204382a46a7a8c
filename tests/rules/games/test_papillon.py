"""Papillon, with every expected value worked out from the text."""

import pytest

import rules
from rules.games.papillon import book
from tests.playing import grounds, legal, paid, play, played_out, position, refusal

SEVEN = "8H 8D 4C 4D AS 5H KD"


def papillon(hands, stock=SEVEN, moves="", **more):
    return position("papillon", hands, stock, moves, **more)


@pytest.mark.parametrize(("players", "on_table", "rounds"), [(3, 7, 5), (4, 4, 4)])
def test_the_whole_pack_comes_out_even(players, on_table, rounds):
    game = rules.new_game("papillon", players, seed=1, deals=1)
    assert len(game.view(0).piles["table"]) == on_table
    assert game.view(0).hand_sizes == (3,) * players
    assert game.current_player == (game.dealer + 1) % players
    assert grounds(played_out(game)).count("papillon.deal-again") == rounds - 1
    assert game.stock == ()


def test_the_lowest_card_deals_and_a_tie_is_cut_again():
    game = rules.game_class("papillon")(3, cuts=["2S 2H KD", "9S 2H 3D"])
    assert game.dealer == 1
    assert grounds(game)[1:3] == ["papillon.cut-again", "papillon.cut-for-deal"]
    # The book does not say that the ace is low.
    with_an_ace = rules.game_class("papillon")(3, cuts=["9S AH 2D"])
    assert (with_an_ace.dealer, with_an_ace.events[1].citation.basis) == (1, "conjecture")


def test_an_eight_takes_one_eight_or_cards_that_make_eight():
    game = papillon("8S | 2S | 3S", "8H 8D 4C 4D 5H 3H KD")
    assert legal(game) == ["8S takes 3H 5H", "8S takes 4D 4C", "8S takes 8D", "8S takes 8H"]
    with pytest.raises(rules.ForbiddenMove) as refused:
        game.play("8S takes 8H 8D")
    assert "vous ne sauriez lever deux huit" in refused.value.citation.quote


def test_a_ten_takes_an_ace_a_four_and_a_five():
    event = papillon("10C | 2S | 3S").play("10C takes AS 4C 5H")[0]
    assert event.citation.id == "papillon.capture-sum"


@pytest.mark.parametrize(
    ("move", "ground"),
    [
        ("8S takes 8H 4C 4D", "papillon.capture-eight-example"),
        ("8S takes 4C 5H", "papillon.capture-number"),
        ("8S takes 4C 4C", "papillon.capture-number"),
        ("8S takes 8C", "papillon.capture-number"),
        ("8C takes 8H", "papillon.capture-number"),
        ("10C takes KD", "papillon.capture-like"),
        ("QS takes KD", "papillon.capture-like"),
        ("QS takes AS 4C 5H", "papillon.court-takes-like"),
        ("8S 10C takes 8H", "papillon.one-card-a-turn"),
        ("QS", "papillon.court-takes-like"),
        ("spread", "papillon.must-take"),
        ("pass", "papillon.must-take"),
    ],
)
def test_a_refusal_cites_the_clause_that_forbids(move, ground):
    assert refusal(papillon("8S 10C QS | 2S | 3S"), move) == ground


def test_a_whole_deal_in_which_nobody_goes_out():
    game = papillon("8S 10C KS | AH AD 2C | 8C JS 9D")
    play(game, "8S takes 8H, AH takes AS, 8C takes 8D, KS takes KD, spread, 9D takes 4C 5H")
    # Seat 0 cannot make ten from 4D AD 2C, and seat 2 has no jack to take.
    play(game, "spread, spread")
    assert paid(game, "papillon.spread-payment") == [
        (1, "corbillon", 2),
        (0, "corbillon", 1),
        (2, "corbillon", 1),
    ]
    # Seat 2 spread last: a counter each for the consolation, and for its 5 + 5 cards.
    assert game.balances == [-20 - 1 - 2, -20 - 2 - 2, -20 - 1 + 4]
    assert game.pools == {"corbillon": 64}
    assert game.view(0).facts["cards taken"] == (4, 2, 10)


def test_going_out_takes_the_corbillon_and_the_table():
    game = papillon("8S | AH AD QC | JS", "8H 8D 4C 4D 9S 5H KD", "8S takes 8H, spread, spread")
    # Seat 1 pays three and has two from each for its aces; seat 0 has 64 and the cards.
    assert game.balances == [-20 - 2 + 64 + 2, -20 - 3 + 4 - 1, -20 - 2 - 1 - 1]
    assert "papillon.consolation" not in grounds(game)


@pytest.mark.parametrize(
    ("hands", "moves", "winner"),
    [
        ("8S | 8C | KS", "8S takes 8H, 8C takes 8D, KS takes KD", 2),
        ("8S | 8C | QS", "8S takes 8H, 8C takes 8D, spread", 1),
    ],
)
def test_of_several_out_the_dealer_wins_and_then_his_left(hands, moves, winner):
    game = papillon(hands, SEVEN, moves)
    assert [payee for _, payee, _ in paid(game, "papillon.takes-corbillon")] == [winner]
    assert "papillon.going-out-tie" in grounds(game)


def test_going_out_before_the_last_round_wins_nothing():
    game = papillon("8S | QC | JS", f"{SEVEN} 2S 2H 2D 3S 3H 3D 6S 6H 6D", "8S takes 8H")
    play(game, "spread, spread")
    assert "papillon.going-out" not in grounds(game)
    assert game.view(0).hand == rules.cards("2S 3S 6S")


def test_the_agreed_stake_and_price_of_the_cards_are_paid():
    agreed = {"stake": 7, "cards": 3}
    game = papillon("8S | QC | JS", moves="8S takes 8H, spread, spread", agreements=agreed)
    assert game.balances == [-7 + 23 + 6, -7 - 1 - 3, -7 - 1 - 3]


def test_a_tie_for_most_cards_pays_nobody():
    game = papillon("8S | 8C | KS", "8H 8D KD", "8S takes 8H, 8C takes 8D, KS takes KD")
    assert game.balances == [-20, -20, 40]


@pytest.mark.parametrize(("players", "tours"), [(3, 1), (4, 2)])
def test_tours_are_rounds_of_the_table(players, tours):
    game = played_out(rules.new_game("papillon", players, seed=1, agreements={"tours": tours}))
    assert game.deal == players * tours


@pytest.mark.parametrize(("unwon", "is_over"), [("share", True), ("play-on", False)])
def test_an_unwon_corbillon_stays_and_at_the_end_is_shared_or_played_for(unwon, is_over):
    stuck = ("QS | JS | 10S", "KD")
    game = papillon(*stuck, later=[stuck, stuck], deals=None, agreements={"unwon": unwon})
    assert play(game, "spread, spread, spread").pools == {"corbillon": 63 + 60}
    play(game, ",".join(["spread"] * 6))
    assert game.is_over == is_over
    assert game.pools == {"corbillon": 0 if is_over else 3 * 63 + 60}


def test_reading_taking():
    assert "spread" not in legal(papillon("KS | 2S | 3S"))
    game = papillon("KS | 2S | 3S", taking="optional")
    assert game.play("spread")[0].citation.basis == "conjecture"


def test_reading_court_card():
    assert legal(papillon("JS | 2S | 3S", "4C 6D 10H QH")) == ["spread"]
    game = papillon("JS | 2S | 3S", "4C 6D 10H QH", court_card="sum-of-ten")
    assert legal(game) == ["JS takes 4C 6D"]
    assert game.play("JS takes 4C 6D")[0].citation.basis == "conjecture"


def test_reading_single_ace():
    assert papillon("AH QS | 2S | 3S", "KD", "spread").balances == [-22, -20, -20]
    assert papillon("AH QS | 2S | 3S", "KD", "spread", single_ace="paid").balances == [
        -20,
        -21,
        -21,
    ]


@pytest.mark.parametrize(
    ("hand", "table", "move", "ground", "each"),
    [
        ("6S QS", "AH 5D KD", "6S takes AH 5D", "aces-taken", 1),
        ("3S QS", "AH AD AC KD", "3S takes AH AD AC", "aces-taken", 6),
        ("8S QS", "8H 8D 8C KD", "8S takes 8H 8D 8C", "hanneton", 1),
        ("8S 8H 8D", "8C KD", "8S 8H 8D takes 8C", "three-in-hand", 1),
        ("8S QS", "8C", "8S takes 8C", "sauterelle", 1),
        ("8S", f"{SEVEN} 2S 2H 2D 3S 3H 3D 6S 6H 6D", "8S takes 8H", "petit-papillon", 1),
    ],
)
def test_reading_lost_payments(hand, table, move, ground, each):
    game = papillon(f"{hand} | JS | JH", table, move, lost_payments="conjectured")
    assert game.balances == [-20 + 2 * each, -20 - each, -20 - each]
    assert paid(game, f"papillon.{ground}") == [(1, 0, each), (2, 0, each)]
    plain = papillon(f"{hand} | JS | JH", table)
    assert move not in legal(plain) or play(plain, move).balances == [-20] * 3


def test_under_the_lost_payments_tied_cards_are_doubled_next_deal():
    later = [("QS | JS | 10S", "KD")]
    game = papillon("8S | 8C | KS", "8H 8D KD", deals=2, later=later, lost_payments="conjectured")
    play(game, "8S takes 8H, 8C takes 8D, KS takes KD, spread, spread, spread")
    assert paid(game, "papillon.cards-doubled") == [(1, 0, 2), (2, 0, 2)]


def test_the_engine_decides_by_calling_its_rule_functions(monkeypatch):
    monkeypatch.setattr(book, "consolation", lambda: 7)
    game = papillon("QS | JS | 10S", "KD", "spread, spread, spread")
    assert paid(game, "papillon.consolation") == [(0, 2, 7), (1, 2, 7)]
