"""Coverage both ways, and the promise that playing needs only the standard library."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

import rules
from rules.edition import bundled_edition, links_of
from rules.games.papillon import book
from rules.table.referee import coverage

HERE = Path(__file__).parent
PACKAGE = Path(rules.__file__).parent


@pytest.fixture(scope="module")
def measured():
    return coverage.measure()


def test_the_engine_calls_every_function_that_gives_no_reason(measured):
    assert measured.faults == []
    assert {rule.grounds[0] for rule in measured.never_called} == {
        *("betes.largest-first", "betes.two-at-once", "betes.one-upon-another"),
    }
    assert not any(clause.pending for clause in bundled_edition().clauses)


def test_the_shares_of_the_three_bases_make_a_whole(measured):
    assert all(sum(measured.shares(game).values()) == pytest.approx(1) for game in measured.events)
    assert measured.shares("mouche")["text"] == 0
    assert measured.shares("papillon")["text"] > 0.5


def test_a_function_that_is_only_shown_is_a_fault(monkeypatch):
    links_of(bundled_edition())
    monkeypatch.setattr(book, "consolation", lambda: 1)
    (fault,) = coverage.measure().faults
    assert (fault.kind, fault.place.path.name) == ("never-called", "book.py")
    assert "papillon.consolation" in fault.message


def test_every_id_that_the_engine_could_cite_is_known():
    edition = bundled_edition()
    looks_like_an_id = re.compile(rf"({'|'.join(edition.sections)})\.[a-z-]+")
    named = {
        node.value
        for file in [*PACKAGE.glob("games/**/*.py"), *PACKAGE.glob("table/*.py")]
        for node in ast.walk(ast.parse(file.read_bytes()))
        if isinstance(node, ast.Constant) and looks_like_an_id.fullmatch(str(node.value))
    }
    assert len(named) > 150
    assert named <= set(edition.grounds)


def test_every_reading_has_a_test_of_its_own():
    for section in bundled_edition().sections.values():
        name = "mouche" if section.id == "pamphile" else section.id.replace("-", "_")
        for reading in section.readings:
            tests = (HERE / f"test_{name}.py").read_text(encoding="utf-8")
            assert f"def test_reading_{reading.name.replace('-', '_')}(" in tests


WITHOUT_THIRD_PARTIES = """
import sys

class Block:
    def find_spec(self, name, path=None, target=None):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "rules", "ocr_fix"}:
            raise ImportError(name)

sys.meta_path.insert(0, Block())
import rules
from rules.study.bots import make_bot

for name in rules.game_names():
    game, bot = rules.new_game(name, seed=1, deals=1), make_bot("sensible", 1)
    while not game.is_over:
        game.play(bot.choose(game.view(game.current_player)))
    assert rules.loads(rules.dumps(game)).events[-1].citation.quote
print(ascii(rules.cite("poque.pack").normalized))
"""


def test_playing_and_citing_need_only_the_standard_library():
    command = [sys.executable, "-S", "-c", WITHOUT_THIRD_PARTIES]
    assert "\\xe9tait" in subprocess.check_output(command, cwd=PACKAGE.parent, text=True)
