"""Who has won a whole game, and the shares of games won."""

import csv
import json

import pytest
from lxml import etree

import rules
from rules.edition import load_edition
from rules.study import make_bot
from rules.study.comparison import compare
from rules.study.simulation import simulate
from rules.study.sittings import sitting
from rules.table.state.turn import Turn


def deal(*winners, pays=(), finish=None):
    """One deal of the scripted game. `pays` has pairs of a payer and a payee."""

    def play(t, rule):
        for payer, payee in pays:
            t.pay(rule, "{0:seat} pays {1:seat}.", payer, payee, 1)
        if winners or finish is None:
            t.end_deal(*winners)
        if finish is not None:
            t.finish(rule, "It is over.", winners=finish)

    return play


def values(result, measure):
    return {subject: figure.value for subject, figure in result.of(measure).items()}


def played_by_hand(seed, **readings):
    game = rules.new_game("imperiale", 2, seed=seed, dealer=1, readings=readings)
    bot = make_bot("sensible")
    while not game.is_over:
        game.play(bot.choose(game.view(game.current_player)))
    return game


@pytest.mark.parametrize(
    ("players", "script", "winners"),
    [
        (3, [deal(pays=[(0, 1)], finish=[2, 0])], (0, 2)),
        (3, [deal(1, pays=[(0, 1)], finish=[2])], (2,)),
        (3, [deal(0), deal(0, pays=[(0, 1)], finish=[])], (1,)),
        (3, [deal(0, pays=[(0, 1), (0, 2)])], (1, 2)),
        (2, [deal(0, pays=[(0, 1)]), deal(0, pays=[(1, 0)])], ()),
        (3, [deal(2), deal(2), deal(0)], (2,)),
        (2, [deal(0), deal(1)], ()),
        (1, [deal(finish=[0])], (0,)),
        (1, [deal(), deal(0)], (0,)),
        (1, [deal(0), deal()], ()),
        (1, [deal(finish=[])], ()),
    ],
)
def test_the_winners_of_a_game(editions, monkeypatch, players, script, winners):
    kind = rules.game_class("scripted", editions["scripted"])
    monkeypatch.setattr(kind.rules, "script", script)
    game = kind(players)
    while not game.is_over:
        assert game.winners == ()
        game.play("knock")
    assert game.winners == game.copy().winners == winners
    with pytest.raises(AttributeError):
        game.winners = (0,)


def test_the_winner_of_the_game_does_not_take_the_last_deal_from_its_winner(editions, monkeypatch):
    kind = rules.game_class("scripted", editions["scripted"])
    monkeypatch.setattr(kind.rules, "script", [deal(1, finish=[0])])
    (game := kind(2)).play("knock")
    assert (game.winners, game.accounts[-1].winners) == ((0,), (1,))


def test_a_copy_of_a_turn_has_every_field():
    turn = Turn()
    for name in Turn.__slots__:
        setattr(turn, name, name)
    assert [getattr(turn.copy(), name) for name in Turn.__slots__] == list(Turn.__slots__)


def test_the_shares_agree_with_games_played_by_hand():
    usual, rival = (
        [played_by_hand(seed, tricks=option) for seed in range(25)]
        for option in ("difference", "above-six")
    )
    before, after = (sum(game.winners == (1,) for game in games) / 25 for games in (usual, rival))
    result = simulate(sitting("imperiale", 2), games=25, seed=0)
    assert values(result, "games won") == pytest.approx({"seat 0": 1 - before, "seat 1": before})
    assert (result.games, result.deals) == (25, sum(game.deal for game in usual))
    assert values(result, "deals") == {"game": result.deals / 25}
    assert not result.of("games nobody won") and not result.of("bot games won")
    found = compare(sitting("imperiale", 2), "tricks", games=25, seed=0)
    assert found.of("games won")["difference, seat 1"] == result.of("games won")["seat 1"]
    assert values(found, "games won")["above-six, seat 1"] == after
    assert values(found, "games won change")["above-six, seat 1"] == pytest.approx(after - before)
    differing = sum(a.winners != b.winners for a, b in zip(usual, rival, strict=True))
    assert differing and values(found, "winner differs") == {"above-six": differing / 25}


def test_rotation_gives_the_share_of_one_player_of_each_kind():
    table = sitting("imperiale", 3, bots=["sensible", "random"], agreements={"imperiales": 2})
    result = simulate(table, games=89, rotate=True)
    won = result.of("bot games won")
    assert result.games == 90 and won["sensible"].value > won["random"].value
    assert won["sensible"].value + 2 * won["random"].value == pytest.approx(1)


def test_jobs_change_nothing(monkeypatch):
    table = sitting("poque", bots=["random", "sensible"])
    alone = simulate(table, games=30, rotate=True), compare(table, "boxes", games=30)
    monkeypatch.setattr("rules.study.batches._GAMES_IN_A_BATCH", 4)
    monkeypatch.setattr("rules.study.batches._SECONDS_TO_START", 0)
    assert simulate(table, games=30, rotate=True, jobs=2) == alone[0]
    assert compare(table, "boxes", games=30, jobs=2) == alone[1]


def test_another_pack_has_no_share_of_other_winners():
    result = compare(sitting("mouche", 6), "pack", games=5)
    assert values(result, "winner differs") == {"adpoker": 0}
    assert "jeux-de-cartes, seat 5" in result.of("games won change")


@pytest.mark.parametrize("command", ["simulate imperiale", "compare imperiale tricks"])
def test_text_json_csv_and_plot_give_the_same_shares(rulebook, tmp_path, command):
    line = f"{command} --games 12"
    data = json.loads(rulebook(line, "--json")[1])
    rows = list(csv.DictReader(rulebook(line, "--csv")[1].splitlines()))
    code, text, _ = rulebook(line, "--plot", tmp_path / "plot.svg")
    assert (code, data["version"], data["games"], data["length"]) == (0, 1, 12, None)
    assert [float(row["value"]) for row in rows] == [figure["value"] for figure in data["figures"]]
    assert (rows[0]["measure"], rows[0]["games"]) == ("games won", "12")
    assert "{value:.1%} ({low:.1%} to {high:.1%})".format(**data["figures"][0]) in text
    assert "12 whole games" in text and "The last seat, seat 1, is the first dealer." in text
    drawn = "".join(etree.parse(tmp_path / "plot.svg").getroot().itertext())
    assert "Games won, %" in drawn and "seat 1 (first dealer)" in drawn


def test_a_game_of_men_has_no_dealer_and_may_be_the_same_every_time(rulebook, editions):
    line = "simulate draughts --games 2 --edition", editions["draughts"]
    text = rulebook(*line)[1]
    assert "deal" not in text.lower() and "Seat 0 goes first." in text
    assert "the same game every time" in text
    assert "the same game every time" not in rulebook(*line, "--bots", "random")[1]


def test_a_lone_player_wins_or_does_not(rulebook, editions):
    result = simulate(sitting("patience", edition=editions["patience"]), games=12)
    won = result.of("games won")["seat 0"]
    assert 0 < won.value == pytest.approx(1 - result.of("games nobody won")["game"].value)
    text = rulebook("simulate patience --games 12 --edition", editions["patience"])[1]
    assert f"Games won: {won.written('.1%')}" in text and "dealer" not in text


def test_drawn_games_are_counted(rulebook, editions):
    shares = simulate(sitting("toss", edition=editions["toss"]), games=400)
    assert (
        shares.of("games nobody won")["game"].low < 0.5 < shares.of("games nobody won")["game"].high
    )
    assert "\nnobody " in rulebook("simulate toss --games 20 --edition", editions["toss"])[1]


@pytest.mark.parametrize(("is_stuck", "limit"), [(False, "1,000 deals"), (True, "100,000 moves")])
def test_a_game_that_never_ends_is_an_error(rulebook, editions, monkeypatch, is_stuck, limit):
    edition = load_edition(editions["endless"])
    monkeypatch.setattr(rules.game_class("endless", edition).rules, "is_stuck", is_stuck)
    monkeypatch.setattr("rules.cli.studying.edition_for", lambda *_: edition)
    code, out, err = rulebook("simulate endless --games 5")
    assert (code, out) == (2, "") and f"Endless had not ended after {limit}" in err


@pytest.mark.parametrize("command", ["simulate poque", "compare poque bluffing"])
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--games 5 --deals 2000", "cannot go with --deals"),
        ("--games 5 --length 1", "cannot go with --length"),
        ("--games 0", "games must be a whole number from 1"),
    ],
)
def test_bad_options_are_refused(rulebook, command, options, message):
    code, out, err = rulebook(f"{command} {options}")
    assert (code, out) == (2, "") and message in err


def test_python_refuses_what_would_cut_a_game_short():
    with pytest.raises(rules.SetupError, match="cannot go with deals"):
        simulate(sitting("poque"), games=5, deals=5)
    with pytest.raises(rules.SetupError, match="cannot go with a sitting's length"):
        compare(sitting("poque", length=4), "bluffing", games=5)
