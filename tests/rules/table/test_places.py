"""Pieces move from place to place, and each seat knows what it has seen and no more."""

import json
from collections import Counter
from random import Random

import pytest

import rules
from rules import Grid, Item, Place, Track, card, cards
from rules.cli.display import Display
from rules.table import FACE_UP, HAND, SPENT, STOCK, RulesError, narration, saving
from rules.table.referee import invariants
from tests.playing import played_out
from tests.rules.table.scratch import RULE, WAIT, scratch

CRIB, COLUMN = Place("crib", seen_by="nobody"), Place("column", "column")
RACK = Place("rack", "row", seen_by="owner", each_seat=True)
PLACES = CRIB, COLUMN, RACK


def dealt(*hands, stock="", **members):
    given = {"hands": hands, "stock": stock}
    return scratch(len(hands), given, places=PLACES, **members)


def test_two_copies_move_apart_and_are_offered_once():
    game = dealt("QS QS KH", "JD")
    game.table.move(HAND.of(0), COLUMN, card("QS"))
    assert (game.view(0).hand, game.view(1).places["column"]) == (cards("QS KH"), cards("QS"))
    assert game.view(1).unseen.count(card("QS")) == 1

    def start(self, t):
        t.ask(0, t.hands[0], RULE, self.waited)

    assert dealt("QS QS KH", "JD", start=start).legal_moves() == cards("QS KH")


def test_a_card_put_in_the_crib_is_known_only_to_its_giver():
    game = dealt("QS KH", "JD 10C")
    game.table.move(HAND.of(0), CRIB, card("KH"))
    game.table.move(HAND.of(1), CRIB, card("JD"))
    assert [game.view(seat).peeked for seat in (0, 1)] == [cards("KH"), cards("JD")]
    assert game.view(0).places["crib"] == (None, None)
    guesses = {game.view(0).sample(Random(n)).table.at(CRIB) for n in range(30)}
    assert {first for first, _ in guesses} == {card("KH")} and len(guesses) > 5
    assert game.table.turn_over(CRIB) == game.view(1).places["crib"] == cards("KH JD")


def test_a_column_is_partly_seen():
    game = dealt("", "", stock="KS QH JD 10C")
    t = game.table
    t.move(STOCK, COLUMN, 2, face="down")
    t.move(STOCK, COLUMN)
    assert game.view(0).places["column"] == (None, None, card("JD"))
    assert (t.at(COLUMN), t.face_up(COLUMN)) == (cards("KS QH JD"), cards("JD"))
    t.move(COLUMN, RACK.of(1))
    assert t.turn_over(COLUMN, 1) == cards("QH")
    assert game.view(0).places == {
        "crib": (),
        "column": (None, card("QH")),
        "rack-0": (),
        "rack-1": (None,),
    }
    assert game.view(0).peeked == game.view(1).places["rack-1"] == cards("JD")


def test_a_shown_card_is_lost_sight_of_when_its_holder_discards():
    game = dealt("QS QS KH", "JD")
    game.table.show(0, cards("QS"))
    assert game.view(1).shown[0] == cards("QS")
    twin = game.copy()
    twin.table.lay(0, card("QS"))
    game.table.discard(0, cards("KH"))
    # Had the other queen been the one to go, the table would have learnt that he holds two.
    assert twin.view(1).shown[0] == game.view(1).shown[0] == ()


def test_whatever_is_moved_a_sample_agrees_with_the_view_and_keeps_every_piece():
    random = Random(1)
    names = ["hand-0", "hand-1", "hand-2", "stock", "crib", "column", "rack-0", "rack-1"]
    for _ in range(25):
        game = scratch(3, {"seed": random.randrange(999)}, places=PLACES)
        t = game.table
        for _ in range(25):
            source, target = random.choice([STOCK, *names]), random.choice(names)
            some = random.sample(t.at(source), min(2, len(t.at(source))))
            face, under = random.choice(["", "", "up", "down"]), random.random() < 0.2
            face = "" if target.startswith("hand") else face
            t.move(source, target, random.choice([2, some]), face=face, under=under)
            t.peek(random.randrange(3), t.stock[:1], STOCK)
            t.show(1, t.hands[1][:1]) if random.random() < 0.2 else None
            view = game.view(0)
            world = view.sample(random)
            assert world.view(0) == view
            lying = Counter(p for pile in world.table.position.lying.values() for p in pile)
            assert lying == Counter(game.pack)
            invariants.check_moment(game)


def test_a_lasting_place_is_left_out_of_the_next_shuffle():
    def set_out(self, t):
        t.move(STOCK, COLUMN, 3)

    game = played_out(scratch(2, {"deals": 3}, places=PLACES, lasting=[COLUMN], set_out=set_out))
    assert [len(deal.stock) for deal in game.dealt] == [32, 29, 26]
    assert Counter([*game.table.at(COLUMN), *game.stock]) == Counter(game.pack)
    saved = saving.from_json(rules.dumps(game))
    assert game.kind.replay(saved | {"seed": 5}).table.at(COLUMN) == game.table.at(COLUMN)
    saved["dealt"][1]["stock"] = saved["dealt"][0]["stock"]
    with pytest.raises(rules.SavedGameError, match="is dealt 3 times, in the place column"):
        game.kind.replay(saved)


def test_a_lasting_stock_is_dealt_out_in_succession():
    def set_out(self, t):
        if not t.stock:
            t.move(SPENT, STOCK, len(t.at(SPENT)))
            t.shuffle(STOCK)
        t.draw(0, 16)

    game = scratch(2, {"deals": 3}, lasting=[STOCK], set_out=set_out)
    stock = game.stock
    game.play(WAIT)
    assert (tuple(game.hands[0]), game.stock, len(game.table.at(SPENT))) == (stock, (), 16)
    game.play(WAIT)
    saved = saving.from_json(rules.dumps(game))
    assert (len(saved["dealt"]), len(saved["rolls"])) == (1, 31)
    assert game.kind.replay(saved | {"seed": 5}).hands == game.hands


def test_a_game_starts_at_a_given_position_and_score_and_saves_them():
    given = {"places": {"column": "(KS QH) JD"}, "balances": [5, 11]}
    game = scratch(2, given | {"deals": 1}, places=PLACES, unit="point")
    assert game.view(1).places["column"] == (None, None, card("JD"))
    assert (len(game.stock), game.balances, game.pools) == (29, [5, 11], {"bank": -16})
    saved = json.loads(rules.dumps(played_out(game)))
    assert (saved["places"], saved["balances"]) == ({"column": "(KS) (QH) JD"}, [5, 11])
    assert game.kind.replay(saved).view(1) == game.view(1)
    assert game.accounts[0].gains == (0, 0)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"places": {"colum": "KS"}}, "no place 'colum'; did you mean 'column'"),
        ({"places": {"column": "KS KS KS"}}, "KS is dealt 3 times"),
        ({"places": {"column": "2S"}}, "2S, in the place column, is not in this pack"),
        ({"places": {"column": "(KS"}}, "The place column: .* is not a card"),
        ({"places": ["KS"]}, "places must map"),
        ({"balances": [1]}, "a list of 2 whole numbers"),
        ({"balances": [1, "2"]}, "A balance must be a whole number"),
        ({"pools": {"pot": 1}}, "pools must give amounts"),
    ],
)
def test_a_wrong_position_is_refused(given, message):
    with pytest.raises(rules.SetupError, match=message):
        scratch(2, given, places=PLACES)


@pytest.mark.parametrize(
    ("use", "message"),
    [
        (lambda t: t.move(STOCK, "cribb"), "no place 'cribb'; did you mean 'crib'"),
        (lambda t: t.move(STOCK, RACK), r"\.of\(seat\)"),
        (lambda t: t.move(CRIB, STOCK, card("KS")), "the place 'crib' does not hold KS"),
        (lambda t: t.move(STOCK, FACE_UP, face="down"), "nothing lies face down"),
    ],
)
def test_a_wrong_use_of_a_place_says_why(use, message):
    with pytest.raises(RulesError, match=message):
        use(scratch(places=PLACES).table)


def test_grids_and_tracks_are_checked():
    with pytest.raises(ValueError, match="equally long"):
        Grid("board", "a b\nc")
    with pytest.raises(ValueError, match="the numbers from 1 to 2"):
        Track("road", "1 3")
    with pytest.raises(RulesError, match="two places are called '1'"):
        scratch(places=[Track("road", 3), Track("lane", 3)])


def test_a_score_is_counted_item_by_item_until_the_game_is_won():
    def waited(self, t, seat, move):
        items = [(2, "fifteen"), (0, "nothing"), (2, "a pair"), (3, "a run")]
        t.score_items(seat, [Item(RULE, *item) for item in items])
        raise AssertionError("the game is over")

    def after_score(self, t, seat):
        if t.counters(seat) >= 4:
            t.finish(RULE, "Game.", winners=[seat])

    game = scratch(unit="point", waited=waited, after_score=after_score)
    assert [*map(str, game.play(WAIT))] == [
        "Seat 0 scores 2 for fifteen.",
        "Seat 0 scores 2 for a pair, making 4.",
        "Game.",
    ]
    assert (game.is_over, game.accounts[0].winners) == (True, (0,))


def test_a_deal_without_a_winner_says_who_gained():
    def waited(self, t, seat, move):
        t.score_items(0, [Item(RULE, 5, "this")])
        t.score_items(1, [Item(RULE, 11, "that")])
        t.end_deal()

    game = played_out(scratch(2, {"deals": 1}, unit="point", waited=waited))
    said = narration.verdict(game, game.accounts[0], ["South", "North"])
    assert said == "Deal 1 is over, and North gained most."


def test_a_game_changes_only_by_play():
    game = rules.new_game("poque", seed=1)
    for name in "dealer", "hands", "is_over", "kind", "no_such_thing":
        with pytest.raises(AttributeError):
            setattr(game, name, 99)
    game.hands[0].clear()
    game.readings.clear()
    assert game.hands[0] and game.readings


@pytest.mark.parametrize(
    ("numbers", "listed"),
    [(range(3, 10), 7), (range(1, 21), 1), ([*range(1, 20), 50], 20)],
)
def test_the_terminal_sums_up_only_a_long_and_unbroken_range(numbers, listed, capsys):
    def start(self, t):
        t.ask(0, self.verbs[0].each(numbers), RULE, self.waited)

    game = scratch(verbs=[rules.Verb("bid", "number")], start=start)
    assert len(Display(2).menu(game.view(0))) == listed
    assert ("or type bid and up to 20" in capsys.readouterr().out) == (listed == 1)


def test_a_seat_may_leave_its_number_off_its_own_place():
    move = rules.Verb("move", "places")

    def start(self, t):
        t.show_dice([5, 2])
        t.ask(1, [move(RACK.of(1), "7")], RULE, self.waited)

    men, given = [rules.Man("red")] * 3, {"places": {"bar": "3 red-man"}}
    road = Track("road", "8 7 bar 6 5\n1 2 . 3 4")
    game = scratch(2, given, pack=(), men=men, places=[RACK, road], verbs=[move], start=start)
    view = game.view(1)
    assert (view.places["bar"], view.dice, road.after("8", 1)) == (tuple(men), (5, 2), None)
    assert view.as_typed(view.legal_moves[0]) == "move rack to 7"
    for typed in "rack/7", "rack-1-7", "move rack to 7":
        assert game.copy().play(typed)
    with pytest.raises(rules.UnreadableMove, match=r"^Cannot read that move\. You may say"):
        game.play("jump")
