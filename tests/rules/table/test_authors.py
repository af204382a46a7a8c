"""Games of other shapes than ours, written against the public interface alone."""

import ast
import json
import pickle
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rules
from ocr_fix.folding import fold
from rules.edition import load_edition
from rules.edition.load import BUNDLED_ROOT, PACKAGE
from rules.table import Action, default_rules, read_move
from tests.playing import legal, play, played_out

EDITIONS = Path(__file__).parents[3] / "docs" / "examples"


@pytest.fixture(autouse=True)
def own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def start(name, hands=None, moves="", **more):
    given = {"hands": hands.split("|")} if hands else {}
    game = rules.new_game(name, edition=EDITIONS / name, seed=1, **given, **more)
    return play(game, moves) if moves else game


@pytest.mark.parametrize(
    ("moves", "points"),
    [
        ("3S, KH, 2S, QH, 4S, JH", [1, 0]),
        ("throw up", [0, 1]),
        ("put, throw up", [1, 0]),
        ("3S, put, see, KH, 2S, QH, 4S, JH", [5, 0]),
    ],
)
def test_put_for_two(moves, points):
    game = start("put", "3S 2S 4S | KH QH JH", moves, deals=1)
    assert game.balances == points
    assert game.events[-1].citation.edition.title == "Put"


@pytest.mark.parametrize(("level", "points"), [("nobody", [0, 0]), ("first-trick", [1, 0])])
def test_a_tie_at_put_follows_its_reading_and_names_it(level, points):
    moves = "3S, 5H, 4S, KH, 9H, 9S"
    game = start("put", "3S 4S 9S | 5H KH 9H", moves, deals=1, readings={"level": level})
    assert game.balances == points
    assert game.accounts[0].events[-1].readings == {"level": level}


def test_partners_at_put_pass_a_card_unseen_and_score_together():
    game = start("put", "4S 5S 6S | 7H 8H 9H | 3C 4C 5C | KD 4D 5D", deals=1)
    assert (game.current_player, legal(game)) == (2, ["give 3C"])
    play(game, "give 3C, lay aside 4S, give 9H, lay aside 4D")
    assert "3C" in str(game.view(0).notes[0].event)
    assert rules.card("3C") in game.view(1).unseen and "3C" not in str(game.events)
    assert game.view(1).sides == ((0, 2), (1, 3))
    play(game, "put, see, 3C, KD, 6S, 5D, 5S, 9H")
    assert (game.balances, game.accounts[0].winners) == ([5, 0, 5, 0], (0, 2))


@pytest.mark.parametrize(
    ("moves", "points"),
    [("offer, accept", [0, 1]), ("offer, refuse, KS, 7S", [2, 0])],
)
def test_triomphe(moves, points):
    assert start("triomphe", "KS | 7S", moves, stock="8H", deals=1).balances == points


def test_triomphe_is_short_and_is_the_manuals_example():
    code = (EDITIONS / "triomphe" / "triomphe_rules" / "game.py").read_text()
    assert len(code.splitlines()) < 100
    assert code in (BUNDLED_ROOT / "docs" / "manual/reference/games.md").read_text("utf-8")


def test_hidden_dice_are_known_to_their_owner_and_saved_without_the_seed():
    game = start("cups", rolls=[6, 5, 1, 2], dealer=1, deals=2)
    assert [game.view(seat).secrets["dice"] for seat in (0, 1)] == [(6, 5), (1, 2)]
    play(game, "bid 14, doubt")
    assert game.accounts[0].gains == (1, -1)
    saved = json.loads(rules.dumps(played_out(game))) | {"seed": 9}
    assert rules.loads(json.dumps(saved), EDITIONS / "cups").events == game.events
    with pytest.raises(rules.SavedGameError, match="Roll 1 is from 1 to 6, not 7"):
        rules.loads(json.dumps(saved | {"rolls": [7]}), EDITIONS / "cups")


def test_a_saved_game_names_its_edition_and_no_code(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("raise SystemExit('imported')")
    monkeypatch.syspath_prepend(tmp_path)
    saved = json.loads(rules.dumps(start("triomphe")))
    assert saved["edition"] == {"title": "Triomphe", "version": "1"}
    with pytest.raises(rules.SavedGameError, match="saved with the edition 'Triomphe'"):
        rules.loads(json.dumps(saved))
    for change in {"edition": str(tmp_path)}, {"game": "planted:Game"}:
        with pytest.raises(rules.SavedGameError, match="There is no game"):
            rules.loads(json.dumps(saved | change))
    ours = rules.dumps(rules.new_game("poque", seed=1))
    assert rules.loads(ours, EDITIONS / "triomphe").root == BUNDLED_ROOT


@pytest.mark.parametrize("is_displaced", [False, True])
def test_a_pickled_game_finds_its_edition_in_another_process(is_displaced):
    load_edition(EDITIONS / "triomphe")
    game = start("triomphe", moves="play on")
    if is_displaced:
        rules.game_names(load_edition(EDITIONS / "triomphe"))
    script = (
        "import pickle, sys; g = pickle.load(sys.stdin.buffer); print(g.play(g.legal_moves()[0]))"
    )
    told = subprocess.check_output([sys.executable, "-c", script], input=pickle.dumps(game))
    assert told.decode().strip() == str(game.play(game.legal_moves()[0]))


def test_an_edition_that_named_our_modules_before_there_was_a_list_keeps_our_games(tmp_path):
    (tmp_path / "corpus").mkdir()
    settings = 'format = 1\ntitle = "Ours"\nversion = "1"\nmodules = ["rules.games"]\n'
    (tmp_path / "corpus" / "edition.toml").write_text(settings)
    assert rules.game_names(load_edition(tmp_path)) == rules.game_names()


def test_a_game_class_starts_games_and_knows_their_settings():
    kind = rules.game_class("nain-jaune")
    game = kind(4, seed=1)
    assert type(game) is rules.Game and game.kind == kind
    assert (kind.title, game.title, game.players) == ("Nain jaune", "Nain jaune", 4)
    assert game.table_sizes() == kind.table_sizes() == range(3, 9)


def test_a_pack_has_any_ranks_in_any_order():
    hombre = rules.Pack("K Q J A 2 3 4 5 6 7")
    assert len(hombre) == 40 and rules.card("8S") not in hombre
    assert hombre.best(rules.cards("7H 2H 3H"), "") is rules.card("2H")
    with pytest.raises(ValueError, match="'x' is not a rank"):
        rules.Pack("K X")


@pytest.mark.parametrize(
    ("takes", "what", "typed"),
    [
        ("number", [3], "Say 3"),
        ("suit", ["H"], "say ♥"),
        ("number and suit", [3, "H"], "say 3 hearts"),
        ("cards", [rules.cards("8H 7S")], "say 8h 7s"),
        ("other cards", [rules.card("KH")], "say roi de coeur"),
        ("capture", [rules.card("9C"), rules.cards("5D 4H")], "9c say 5d 4h"),
    ],
)
def test_every_kind_of_verb_is_typed_as_it_is_written(takes, what, typed):
    verb = rules.Verb("say", takes)
    assert verb(*what) == read_move(typed, [verb]) == read_move(str(verb(*what)), [verb])
    assert verb == Action("say") and pickle.loads(pickle.dumps(verb)).takes == takes


def test_a_wrong_id_cannot_be_cited():
    with pytest.raises(ValueError, match=r"does not rest on 'purse', but on table\.leftovers"):
        rules.citing(default_rules.shares, "purse")


def test_the_first_game_reads_no_source_and_help_still_quotes_it():
    script = (
        "import rules, pydoc; from rules.edition import load; rules.new_game('poque');"
        "assert not load._loaded; from rules.games.poque.book import value;"
        "assert 'la plus haute' in pydoc.render_doc(value) and 'la plus haute' in value.__doc__"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_no_game_uses_a_private_name_of_the_engine():
    for file in [*PACKAGE.glob("games/*/*.py"), *EDITIONS.rglob("*.py")]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            names = [alias.name for alias in node.names] if isinstance(node, ast.ImportFrom) else []
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") != "self":
                names.append(node.attr)
            assert not [name for name in names if re.match("_[a-z]", name)], (file, node.lineno)


def test_the_games_use_only_what_the_manual_shows():
    pages = (f"reference/{name}" for name in ("games", "pieces", "mistakes", "playing", "study"))
    manual = "".join((BUNDLED_ROOT / f"docs/manual/{p}.md").read_text("utf-8") for p in pages)
    shown = {
        word
        for code in re.findall(r"(?s)```.*?```|`.*?`", manual)
        for word in re.findall(r"\w+", code)
    }
    ours = [file for file in PACKAGE.glob("games/*/*.py") if file.parent.name != "betes"]
    for file in [*ours, *EDITIONS.rglob("*.py")]:
        for node in ast.walk(ast.parse(file.read_bytes())):
            used = []
            if isinstance(node, ast.ImportFrom) and re.match(r"rules(?!\.games)\b", node.module):
                assert node.module in ("rules", "rules.table", "rules.table.claims"), file
                used = [alias.name for alias in node.names]
            elif isinstance(node, ast.FunctionDef):
                used = [node.name] * (node.name in {*vars(rules.GameRules), *vars(rules.Look)})
            elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in ("t", "view"):
                used = [node.attr]
            assert set(used) <= shown, (file, set(used) - shown)


@pytest.mark.parametrize("part", ["table", "study", "site", "cli"])
def test_the_machinery_names_no_game(part):
    names = [name.replace("-", "[-_ ]?") for name in rules.game_names()]
    pattern = re.compile("|".join([*names, "corbillon", "renvis"]))
    files = [
        p
        for p in (PACKAGE / part).rglob("*")
        if p.suffix in (".py", ".js", ".css", ".html", ".md", ".toml")
    ]
    naming = [p.name for p in files if pattern.search(fold(p.read_text("utf-8")))]
    assert files and not naming
