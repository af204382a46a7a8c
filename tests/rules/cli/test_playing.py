"""`rulebook games`, `play` and `replay`, as a person at a terminal meets them."""

import io
import json
import sys
from pathlib import Path

import pytest

import rules
from rules.cli.app import run
from tests.odd_game import FAULT, create_odd_edition
from tests.playing import position


@pytest.fixture
def rulebook(capsys, monkeypatch, tmp_path):
    """Run a command line with some lines typed, and return what it printed."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def command(line, *typed, status=0):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{text}\n" for text in typed)))
        with pytest.raises(SystemExit) as stopped:
            run(line.split())
        out, err = capsys.readouterr()
        assert stopped.value.code == status, err
        return " ".join((err if status else out).split())

    return command


@pytest.fixture
def eights(tmp_path):
    game = position("papillon", "8S KH | 2S 9H | 3S 9D", "8H 8D KC 2D 3D")
    rules.save_game(game, tmp_path / "eights.json")
    return "play --resume eights.json"


def test_games_lists_what_can_be_chosen(rulebook):
    assert "--reading taking=compulsory|optional" in rulebook("games")
    (poque,) = json.loads(rulebook("games poque --json"))["games"]
    assert poque["players"] == [3, 4, 5, 6]


@pytest.mark.parametrize("name", rules.game_names())
def test_a_person_plays_a_deal_saves_it_and_replays_it(rulebook, name):
    played = rulebook(f"play {name} --seed 1 --deals 1 --save game.json", *["1"] * 40)
    game = rules.load_game("game.json")
    assert game.is_over and "Your hand:" in played and "Balances:" in played
    replayed = rulebook("replay game.json")
    assert all(" ".join(event.citation.quote.split()) in replayed for event in game.events)
    assert json.loads(rulebook("replay game.json --json"))["balances"] == game.balances


def test_bots_play_alike_for_a_seed(rulebook):
    line = "play mouche --auto --seed 4 --seats random,sensible,random,random"
    assert rulebook(line) == rulebook(line)
    record = json.loads(rulebook(f"{line} --reading pack=adpoker --agree stake=10 --json"))
    assert (record["players"], record["is_over"], record["agreements"]["stake"]) == (4, True, 10)
    assert {event["citation"] for event in record["events"]} == set(record["citations"])


def test_why_quotes_the_french_and_the_english(rulebook, eights):
    said = rulebook(eights, "why")
    cited = rules.cite("papillon.first-player")
    assert cited.quote in said and cited.translation in said
    assert rules.cite("papillon.deal").quote in rulebook(eights, "why 2")
    assert "from 1 to 5" in rulebook(eights, "why 99")


def test_refusals_say_of_what_kind_they_are(rulebook, eights):
    said = rulebook(eights, "8S takes 8H 8D", "8S", "dance")
    assert "Forbidden: 8♠ takes one card of its rank" in said and "deux huit" in said
    assert "Ambiguous:" in said and "Unreadable:" in said


def test_a_card_with_one_capture_is_enough(rulebook, eights):
    assert "Seat 0 takes K♣ with K♥" in rulebook(eights, "roi de coeur")


def test_undo_takes_back_the_bots_answers_too(rulebook, eights):
    said = rulebook(eights, "undo", "KH", "undo", "save back.json")
    assert "no move of yours" in said and "Took back K♥ takes K♣" in said
    assert rules.load_game("back.json").moves == ()


def test_a_person_is_not_shown_a_bots_cards(rulebook, eights):
    said = rulebook(eights, "look", "hint", "help")
    assert "8♠" in said and not any(card in said for card in ("2♠", "9♥", "3♠", "9♦"))


def test_several_people_take_turns(rulebook, eights):
    said = rulebook(f"{eights} --seats person,person,random", "KH", "quit")
    assert "Your hand: 2♠ 9♥" in said and "seat 1> quit" in said


def test_another_game_in_the_file_is_kept_once(eights, tmp_path, capsys, monkeypatch):
    old = (tmp_path / "eights.json").read_bytes()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n1\nsave\n1\n"))
    with pytest.raises(SystemExit):
        run(["play", "mouche", "--seed", "1", "--save", "eights.json"])
    told = capsys.readouterr().err
    assert told.count("kept as eights.json~") == told.count("play --resume") == 1
    assert {path.name for path in tmp_path.iterdir()} == {"eights.json", "eights.json~"}
    assert (tmp_path / "eights.json~").read_bytes() == old
    assert rules.load_game("eights.json").name == "mouche"


@pytest.mark.parametrize("options", ["", "--auto --json"])
def test_a_resumed_game_is_saved_in_its_own_file_with_no_backup(
    rulebook, eights, tmp_path, options
):
    rulebook(f"{eights} --save eights.json {options}", "KH")
    assert rules.load_game("eights.json").moves
    assert [path.name for path in tmp_path.iterdir()] == ["eights.json"]


def test_the_prompt_keeps_another_game_too(rulebook, eights):
    rulebook("play mouche", "save eights.json")
    assert rules.load_game("eights.json~").name == "papillon"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("~game.json", "~game.json"),
        ("~/game.json", "game.json"),
        ('"my game.json"', "my game.json"),
        ("'my game.json'", "my game.json"),
        ("“my game.json”", "my game.json"),
        ("l'as de pique.json", "l'as de pique.json"),
    ],
)
def test_a_name_is_read_as_it_was_meant(rulebook, eights, tmp_path, monkeypatch, typed, name):
    monkeypatch.setenv("HOME", str(tmp_path))
    rulebook(eights, f"save {typed}")
    assert rules.load_game(name).name == "papillon"


@pytest.mark.parametrize("typed", ['""', ".", "a\0b", "a" * 300])
def test_a_name_that_cannot_be_used_does_not_end_the_game(rulebook, eights, typed):
    said = rulebook(eights, f"save {typed}", "KH")
    assert "Not saved" in said and "Seat 0 takes" in said


def test_saving_never_destroys_another_file(rulebook, eights, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("mine")
    assert "is not a saved game" in rulebook(eights, "save notes.txt")
    assert "Not saved" in rulebook(eights, "save notes.txt/game.json")
    assert "not a saved game" in rulebook("play poque --save notes.txt", status=2)
    assert notes.read_text() == "mine"
    rulebook("play poque --save notes.txt --overwrite")
    assert (tmp_path / "notes.txt~").read_text() == "mine"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("play", "name a game (imperiale, mouche"),
        ("play bridge", "There is no game 'bridge'"),
        ("play papillon --players 5", "au plus à quatre personnes"),
        ("play papillon --reading taking", "NAME=VALUE"),
        ("play papillon --agree tours=many", "whole number"),
        ("play papillon --seats person,wizard,random", "'wizard' is not one of person"),
        ("play papillon --players 4 --seats person,random,random", "names 3 seats"),
        ("play papillon --json", "--json needs --auto"),
        ("play poque --resume eights.json", "a game of papillon"),
        ("play --resume eights.json --seed 1", "its own settings"),
        ("replay missing.json", "missing.json: No such file"),
        ("replay .", "Is a directory"),
    ],
)
def test_bad_input_gets_a_message(rulebook, eights, line, message):
    assert message in rulebook(line, status=2)


def test_a_newer_file_is_refused(rulebook, eights, tmp_path):
    file = tmp_path / "eights.json"
    file.write_text(file.read_text().replace('"format": 1', '"format": 7'))
    assert "eights.json: it has format 7" in rulebook("replay eights.json", status=2)


def test_the_game_opens_with_its_aim_and_teaches_on_request(rulebook, eights):
    said = rulebook(eights, "rules", "why turn", "hint")
    assert said.index("Win the deal by taking") < said.index("Seat 2 deals")
    assert "You can take, so you must. [papillon.must-take, conjecture; reading taking=" in said
    assert "a counter for each card, to the corbillon. [papillon.spread-payment, text]" in said
    assert rules.cite("papillon.capture-number").translation in said


def test_a_deal_ends_with_its_account_and_a_forced_pass_is_explained(rulebook):
    game = rules.new_game("poque", hands=["7S 8H", "9S", "10H"], stock="7C", dealer=0, deals=1)
    rules.save_game(game, "game.json")
    said = rulebook("play --resume game.json")
    assert "To seat 0 alone: You hold no poque" in said and "seat 1 alone" not in said
    account = said.partition("Seat 1 won deal 1.")[2]
    assert "-6 -6 -6" in account and "Still on the table, poque: 3 counters." in account


@pytest.mark.parametrize(
    ("name", "options", "shown"),
    [
        ("put", "--players 4", "partners"),
        ("triomphe", "", "say “offer” or “play on”"),
        ("cups", "--players 5", "Your dice:"),
    ],
)
def test_another_editions_game_is_played_undone_and_replayed(rulebook, name, options, shown):
    folder = Path(__file__).parents[3] / "docs" / "examples" / name
    assert rulebook(f"games --edition {folder}").startswith(f"{name}: ")
    line = f"play {name} --edition {folder} --seed 1 --deals 4 --save game.json {options}"
    said = rulebook(line, "rules", "hint", "1", "undo", "why", *["1"] * 40)
    assert shown in said and "Took back" in said and "won deal 1." in said
    game = rules.load_game("game.json", folder)
    assert game.is_over
    assert game.events[-1].citation.quote in rulebook(f"replay game.json --edition {folder}")
    assert json.loads(rulebook(f"replay game.json --json --edition {folder}"))["citations"]
    assert "open it with that one" in rulebook("replay game.json", status=2)


def test_the_edition_around_us_is_used_and_ours_stands_in(rulebook, eights, tmp_path):
    create_odd_edition(tmp_path)
    assert "for 1 or 12 players" in rulebook("games")
    assert "Your word:" in (said := rulebook("play odd --seed 1", "look"))
    assert "Seat 0 scores for look" in said and "chalks in all" in said
    assert "Balances:" in rulebook("play odd --players 12 --auto --deals 1")
    assert "Balances:" in rulebook("play poque --auto --deals 1")
    (tmp_path / "functions" / "odd.py").write_text("(")
    assert "Papillon" in rulebook("replay eights.json")


def test_a_fault_in_an_authors_code_is_placed_and_the_game_is_kept(rulebook, tmp_path):
    create_odd_edition(tmp_path)
    said = rulebook("play faulty --seed 1 --deals 3", "name hearts", "look", status=2)
    assert FAULT in said and "play --resume faulty-1.json" in said
    moves = list(map(str, rules.load_game("faulty-1.json", tmp_path).moves))
    assert "name hearts" in moves and moves[-1] != "look"

    saved = json.loads((tmp_path / "faulty-1.json").read_text())
    (tmp_path / "bad.json").write_text(json.dumps(saved | {"moves": [*moves, "look"]}))
    assert FAULT in rulebook("replay bad.json", status=2)
