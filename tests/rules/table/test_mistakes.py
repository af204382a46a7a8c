"""Forbidden moves are let through only by agreement, and can then be called."""

from random import Random

import pytest

import rules
from rules import Mistake, Pack, Tricks, card, cards, in_packets
from rules.study.bots import make_bot
from rules.table import MISTAKES, PASS
from rules.table.referee.trials import any_move
from tests.playing import check_moment, check_record, grounds, legal, play
from tests.rules.table.scratch import RULE, scratch

PACK, PUNISHED = Pack("K Q J 10"), {"mistakes": "punished"}
REVOKE = Mistake("revoke", RULE, hidden=True, lapses=False)
EARLY = Mistake("early-lead", RULE)


@rules.rule("table.leftovers")
def playable(hand, trick, trump):
    return [one for one in hand if one.suit == trick[0].suit] or hand


@rules.rule("table.leftovers")
def winner(trick, trump):
    return PACK.best(trick, trump)


def whist(hands, moves="", agreements=PUNISHED, **laws):
    def start(self, t):
        self.tricks.play(t, t.eldest, "", self.played_out)

    def punish(self, t, irregularity, caller):
        t.pay(RULE, "For {3}.", irregularity.seat, caller, 3, irregularity.move)

    members = {
        "pack": PACK,
        "deal": lambda pack, players: in_packets(pack, players, (3,)),
        "verbs": (REVOKE, EARLY),
        "agreements": (MISTAKES,),
        "tricks": Tricks(playable=playable, winner=winner, **laws or {"revoke": REVOKE}),
        "played_out": lambda self, t: t.hear_calls(self.close),
        "close": lambda self, t: t.end_deal(),
        "false_call": lambda self, t, mistake, caller: t.pay(RULE, "No.", caller, 1 - caller, 1),
    }
    given = {"hands": hands.split("|"), "deals": 1, "agreements": agreements}
    game = scratch(2, given, start=start, punish=punish, **members)
    return play(game, moves) if moves else game


def test_by_default_there_are_no_mistakes():
    game = whist("KS KH KD | QS QH JH", "KS", agreements={})
    assert legal(game) == ["QS"]
    with pytest.raises(rules.ForbiddenMove, match="have not agreed to allow mistakes"):
        game.play("call revoke")


def test_a_revoke_is_punished_when_it_is_called_however_late():
    game = whist("KS KH KD | QS QH JH", "KS")
    assert game.view(1).irregular_moves == cards("QH JH") and not game.view(0).irregular_moves
    play(game, "JH, KH, QH, call revoke")
    assert (game.balances, str(game.events[-1]), legal(game)) == ([3, -3], "For JH.", ["KD"])


def test_a_call_gives_nothing_away_and_may_be_wrong():
    revoked, void = (whist(f"KS KH KD | {hand} QH JH", "KS, JH") for hand in ("QS", "QD"))
    assert revoked.view(0) == void.view(0) and REVOKE in void.legal_moves()
    assert revoked.view(0).sample(Random(1)).play(REVOKE) == void.copy().play(REVOKE)
    assert str(void.play("revoke")[0]) == "Seat 0 calls “revoke”, but there has been none."
    assert void.balances == [-1, 1]


def test_calls_are_heard_after_the_last_trick():
    game = whist("KS KH | QS QH", "KS, QH, KH, QS")
    assert legal(game) == ["call-revoke", "pass"]
    assert play(game.copy(), "pass").balances == [0, 0]
    assert play(game, "call revoke").is_over and game.balances == [3, -3]


def test_a_lead_out_of_turn_lapses_unless_it_is_called_at_once():
    game = whist("KS KH | QS QH", early_lead=EARLY)
    assert (game.current_player, game.view(1).irregular_moves) == (1, cards("QS QH"))
    assert play(game.copy(), "pass, KS").view(0).trick == ((0, card("KS")),)
    assert play(game, "QH").view(0).trick == ((1, card("QH")),)
    assert play(game.copy(), "call early lead").balances == [3, -3]
    assert EARLY not in play(game, "KH, pass").legal_moves()


@pytest.mark.parametrize("kind", ["sensible", "searcher"])
def test_bots_make_no_mistake_and_call_only_what_they_see(kind):
    def chosen(game):
        return make_bot(kind, 1).choose(game.view(game.current_player))

    assert chosen(whist("KS KH KD | QS QH JH", "KS")) == card("QS")
    assert chosen(whist("KS KH | QS QH", "KS, QH")) == card("KH")
    assert chosen(whist("KS KH | QS QH", early_lead=EARLY)) == PASS
    assert chosen(whist("KS KH | QS QH", "QH", early_lead=EARLY)) == EARLY


def test_a_faced_card_at_imperiale_calls_for_a_new_deal():
    game = rules.new_game("imperiale", seed=1, dealer=1, agreements=PUNISHED, rolls=[1, 1])
    assert grounds(game)[1:3] == ["imperiale.faced-card"] * 2
    assert (game.deal, game.dealer) == (1, 1) and game.hands[0] != [*game.dealt[0].hands[0]]
    assert "faced" not in str(grounds(rules.new_game("imperiale", seed=1, rolls=[1, 1])))


def test_a_false_pack_at_imperiale_voids_its_deal_and_no_earlier_one():
    given = {"hands": ["KS 7H", "8S 9H"], "stock": "KD", "balances": [24, 8], "rolls": [2, 1]}
    game = rules.new_game("imperiale", seed=1, agreements=PUNISHED, **given)
    assert game.balances == [28, 12]  # the point, and an honour turned
    said = play(game, "KS, 8S").events
    given_back = [e.transfers for e in said if e.ground == "imperiale.false-pack" and e.transfers]
    assert sorted(given_back) == [((0, "bank", 4),), ((1, "bank", 4),)]
    assert (game.deal, game.dealer, len(game.hands[0])) == (1, 1, 12)


def test_imperiale_with_its_laws_keeps_its_cards_and_replays_without_its_seed():
    met = set()
    for seed in range(12):
        game, random = rules.new_game("imperiale", seed=seed, agreements=PUNISHED), Random(seed)
        while not game.is_over:
            game.play(any_move(game, random))
        check_moment(game)
        check_record(game)
        met.update(grounds(game))
        assert rules.loads(rules.dumps(game).replace('"seed": ', '"seed": 7')).events == game.events
    assert {"imperiale.faced-card", "imperiale.false-pack"} <= met
