"""Files that commit c48a6d1 wrote or accepted still open, whole.

`outcomes.json` has what that commit made of each saved game. Its shared link needs a browser, and
is opened in tests/rules/site/test_running.py.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import rules
from rules.edition import cite, load_edition

STORED = Path(__file__).parent / "c48a6d1"
OUTCOMES = json.loads((STORED / "outcomes.json").read_bytes())


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(STORED, tmp_path / STORED.name)


def command(name, *arguments, cwd):
    program = Path(sys.executable).with_name(name)
    done = subprocess.run([program, *arguments], cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.parametrize("name", OUTCOMES)
def test_a_saved_game_replays_as_it_was_played_and_can_be_saved_again(name):
    path = STORED / "games" / f"{name}.json"
    saved, opened = json.loads(path.read_bytes()), rules.load_game(path)
    for game in (opened, rules.loads(rules.dumps(opened))):
        assert (game.name, game.players) == (saved["game"], saved["players"])
        assert saved["readings"].items() <= game.readings.items()
        assert saved["agreements"].items() <= game.agreements.items()
        assert [str(move) for move in game.moves] == saved["moves"]
        assert {"balances": list(game.balances), "is_over": game.is_over} == OUTCOMES[name]
        assert bool(game.legal_moves()) != game.is_over


def test_an_edition_keeps_its_texts_and_what_its_editor_added(stored):
    edition = load_edition(stored / "edition")
    assert not edition.faults
    law = cite("volant.law-1", edition=edition)
    assert law.quote.endswith("paye deux jetons à chacun des autres joueurs.")
    assert law.translation.startswith("1. Whoever drops the shuttlecock")
    assert (law.page, law.version) == ("7", "0.1")
    assert list(law.clause.notes) == ["The game and its text are made up."]
    assert "deux jelons à cbacun" in edition.sources["volant"].raw
    assert [clause.id for clause in edition.clauses if clause.pending] == ["volant.law-2"]
    assert [gap.id for gap in edition.sources["volant"].gaps] == ["volant.lost-end"]
    assert cite("volant.counters", edition=edition).basis == "witness"
    [reading] = edition.sections["volant"].readings
    assert [option.name for option in reading.options] == ["each", "pool"]
    assert [(term.term, term.meaning) for term in edition.glossary] == [("jeton", "A counter.")]


def test_an_editions_functions_are_still_linked_and_reviewed(stored):
    report = json.loads(command("rulebook", "check", "--json", cwd=stored / "edition"))
    assert (report["clauses"], report["functions"], report["faults"]) == (5, 2, [])
    assert "volant.law-1" in command("rulebook", "cite", "forfeit", cwd=stored / "edition")


def test_decisions_on_one_edit_and_on_a_group_are_honoured(stored):
    corrected = command("ocr-fix", "scan.txt", "--decisions", "decisions.json", cwd=stored)
    assert corrected == (
        "Le prcmier donne trois cartes à chaque joueur, et met un jeton dans cbaque corbillon.\n"
    )
