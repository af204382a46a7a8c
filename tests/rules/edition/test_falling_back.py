"""No command takes the bundled edition unasked without saying so."""

import pytest

import rules
from rules.edition.load import BUNDLED_ROOT

SAID = "so the bundled one is used"


@pytest.mark.parametrize(
    "command",
    [
        "export --format csl",
        "cite poque.ace-high",
        "examples betes",
        "confirm nothing",
        "games",
        "play poque --players 99",
        "simulate poque --players 99",
        "findings --scale 0",
        "collate academie-ch60 nothing",
        "build --out a-file",
    ],
)
def test_outside_an_edition(tmp_path, monkeypatch, rulebook, command):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a-file").touch()
    assert rulebook(*command.split()).err.count(f"there is no edition here, {SAID}") == 1
    assert SAID not in rulebook(*command.split(), "--edition", BUNDLED_ROOT).err


@pytest.mark.parametrize("command", ["games poque", "replay game.json"])
@pytest.mark.parametrize("options", [[], ["--empty"]])
def test_in_an_edition_that_lacks_the_game(tmp_path, monkeypatch, rulebook, command, options):
    monkeypatch.chdir(tmp_path)
    assert rulebook("new", ".", *options).status == 0
    rules.save_game(rules.new_game("poque", 3), "game.json")
    status, _, err = rulebook(*command.split())
    assert (status, err.count(SAID)) == (0, 1)
