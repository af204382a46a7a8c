"""The book's own examples, on a copy of the cribbage example."""

import json
import sys

import pytest

from rules.editing.new_edition import create
from rules.edition import bundled_edition
from rules.edition.verdicts import verdicts_on

READING = """
[[reading]]
name = "crib-flush"
near = "cribbage.flush"
question = "Does a hand count as a crib does?"

[[reading.option]]
name = "no"
meaning = "Four of a suit count in a hand."
argument = "The text says so."
ground = "cribbage.flush"

[[reading.option]]
name = "yes"
meaning = "Only five of a suit count."
argument = "It is simpler."
ground = "cribbage.flush"
"""
BEST_HAND = 'function = "count"\ngiven = { hand = "5S 5H 5D JC", starter = "5C" }\n'


class Cribbage:
    def __init__(self, root):
        self.section = root / "corpus/sections/cribbage.toml"
        self.book = root / "cribbage_rules/book.py"

    def add(self, example, before=""):
        added = f'{before}\n[[example]]\nclause = "cribbage.best-hand"\n{example}\n'
        self.section.write_text(self.section.read_text() + added)

    def recode(self, old, new):
        assert old in self.book.read_text()
        self.book.write_text(self.book.read_text().replace(old, new, 1))


@pytest.fixture
def cribbage(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    create(tmp_path, example="cribbage")
    monkeypatch.chdir(tmp_path)
    return Cribbage(tmp_path)


def said(run):
    return " ".join(" ".join(run[1:]).split())


def test_every_example_of_the_bundled_texts_is_run_and_agrees():
    edition = bundled_edition()
    tested = {verdict.example.clause for verdict in verdicts_on(edition) if verdict.agrees}
    assert {c.id for c in edition.clauses if c.kind == "example" or "exemple" in c.text} <= tested


def test_a_disagreement_is_a_fault_until_it_is_recorded_as_a_slip(cribbage, rulebook):
    cribbage.add(f"{BEST_HAND}prints = 28")
    checked = rulebook("check")
    assert checked[0] == 1
    assert "The book prints 28; its rules give 29." in said(checked)
    assert rulebook("examples")[0] == 1

    cribbage.section.write_text(cribbage.section.read_text() + 'slip = "He forgets his nob."\n')
    assert rulebook("check")[0] == 0
    for command in ("cite cribbage.best-hand", "export --format json", "export --format tei"):
        shown = said(rulebook(command))
        assert "The book prints 28; its rules give 29." in shown
        assert "He forgets his nob." in shown


@pytest.mark.parametrize(
    ("example", "cause"),
    [
        (f'{BEST_HAND}prints = 29\nslip = "None."', "take out its slip"),
        (f'{BEST_HAND}prints = 29\nwords = "count thirty"', "are not the book's words"),
        (BEST_HAND, "give either the value"),
        (f'{BEST_HAND}odds = "even"', "odds need some 'dice' or one 'draw'"),
        ('function = "cont"\nprints = 1', "no rule function is called 'cont'"),
        ('function = "count"\ngiven = { cards = "5S" }\nprints = 1', "takes hand, starter"),
        ('function = "for_heels"\ngiven = { starter = { draw = 53 } }\nodds = "even"', "1 to 52"),
        ('function = "for_heels"\ngiven = { starter = { draw = 1 } }\nodds = "x"', "are not odds"),
        ('moves = ["castle"]', "move 1, 'castle'"),
        ("moves = [1]", "'moves' must be a list"),
        ("outcome = { pays = [1] }", "[payer, payee, amount]"),
        ('outcome = { to_move = "East" }', "'to_move' must be a seat"),
        ("outcome = { to_move = 0 }\nstart = { readings = 1 }", "write the readings as"),
        ("outcome = { to_move = 0 }\nstart = { hand = [] }", "unknown key 'hand'"),
        ('outcome = { to_move = 0 }\nbears_on = ["x"]', "there is no reading 'x'"),
    ],
)
def test_a_wrongly_written_example_is_told_with_its_place(cribbage, rulebook, example, cause):
    cribbage.add(example)
    checked = rulebook("check")
    assert checked[0] == 1
    assert "cribbage.toml:" in said(checked)
    assert cause in said(checked)


def test_an_example_rules_out_an_option_of_a_reading(cribbage, rulebook):
    crib = '{ reading = "crib-flush", is = "yes" }'
    given = f'given = {{ hand = "2S 4S 6S 8S", starter = "KH", is_crib = {crib} }}'
    cribbage.add(f'function = "for_flush"\n{given}\nprints = 4', before=READING)
    evidence = "cribbage.best-hand: It rules out “Only five of a suit count”."
    assert evidence in said(rulebook("cite cribbage.crib-flush"))


def test_odds_are_counted_if_they_can_be_and_else_sampled(cribbage, rulebook):
    # Three ranks in a row, in any suits: 11 * 4**3 of the 22,100 sets of three cards.
    runs = 'function = "for_run"\nat_least = 3\nodds = "30 to 1 against"\n'
    cribbage.add(runs + "given = { series = { draw = 3 } }")
    # One card is a jack 1 time in 13, whatever else is drawn.
    cribbage.recode("def for_heels(starter: Card)", "def for_heels(starter: Card, dice=())")
    heels = 'function = "for_heels"\nat_least = 1\nodds = "12 to 1 against"\n'
    cribbage.add(heels + "given = { starter = { draw = 1 }, dice = { dice = 9 } }")
    *_, counted, sampled = json.loads(rulebook("export --format json")[1])["examples"]
    assert counted["cases"][0]["method"] == "704 of 22,100 cases, all counted"
    assert "in 200,000 random cases; the 95% interval" in sampled["cases"][0]["method"]
    assert counted["agrees"]
    assert sampled["agrees"]


@pytest.mark.parametrize(
    ("old", "new", "contrast"),
    [
        ('"10-15",\n', '"10-15", "24-20",\n', "The book’s move 6 is 24-20; its rules forbid it."),
        ("to_move = 1", "to_move = 0", "The book prints 0 for the seat to move; its rules give 1."),
        ('forbidden = ["24-20"]', 'forbidden = ["18-11"]', "forbids 18-11; its rules allow it."),
    ],
)
def test_a_specimen_game_is_held_to_the_rules(tmp_path, monkeypatch, rulebook, old, new, contrast):
    monkeypatch.setattr(sys, "path", list(sys.path))
    create(tmp_path, example="draughts")
    section = tmp_path / "corpus/sections/draughts.toml"
    section.write_text(section.read_text().replace(old, new))
    assert contrast in said(rulebook("cite draughts.specimen --edition", tmp_path))


def test_a_change_to_a_helper_needs_review_but_not_one_to_its_comment(cribbage, rulebook):
    helpers = "GOAL = 121\n\n\ndef _goal():\n    return GOAL\n"
    cribbage.recode("score >= 121\n", f"score >= _goal()\n\n\n{helpers}")
    assert "0 faults" in said(rulebook("check"))
    cribbage.recode("return GOAL", "return GOAL  # twice round the board")
    assert rulebook("check")[0] == 0
    cribbage.recode("GOAL = 121", "GOAL = 60 + 61")
    checked = rulebook("check")
    assert checked[0] == 1
    assert "GOAL" in said(checked)
    assert "cribbage.game" in said(checked)
    assert rulebook("confirm --all")[0] == rulebook("check")[0] == 0
