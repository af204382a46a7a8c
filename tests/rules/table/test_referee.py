"""`rulebook check` on small editions: sound ones, and the same with one fault planted."""
# ruff: noqa: E501  (a planted fault to a line)

import re
import shutil
import sys
from pathlib import Path

import pytest

from rules.editing.new_edition import create
from rules.edition import load_edition
from rules.edition.check import check
from rules.table.referee import game_faults, measure

EDITIONS = Path(__file__).parents[3] / "docs" / "examples"


@pytest.fixture(autouse=True)
def own_path(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))


def copied(name, tmp_path):
    if name == "sample":
        create(tmp_path)
        return tmp_path, tmp_path / "functions" / "sample.py"
    root = Path(shutil.copytree(EDITIONS / name, tmp_path / name))
    return root, root / f"{name}_rules" / "game.py"


@pytest.mark.parametrize("name", ["sample", *sorted(path.name for path in EDITIONS.iterdir())])
def test_a_sound_edition_has_no_fault(name, tmp_path):
    edition = load_edition(copied(name, tmp_path)[0])
    assert edition.games
    assert check(edition) + game_faults(edition) + measure(edition).faults == []


DEALS = 't.log(book.deal, "{0:seat} deals, and turns up {1}.", t.dealer, card)'
FACTS = "    def opened(self, t: Table, seat: int, move: Move) -> None:"


def then(line):
    return DEALS, f"{DEALS}\n        {line}"


def method(body, name="facts"):
    return FACTS, f"    def {name}(self, t):\n        return {body}\n\n{FACTS}"


# The game, what is changed in it, the kind of fault, its words, and words on the line blamed.
PLANTED = [
    ("triomphe", ("if book.has_won(t.counters(seat))", "if False"), "endless", "not ended", "def|t\\."),
    ("triomphe", then("t.hands[0].pop()"), "cards-not-conserved", "lost", "t\\."),
    ("triomphe", then("t.hands[0].append(card)"), "cards-not-conserved", "two places", "t\\."),
    ("triomphe", then("t.score(book.deal, 'A gift.', 0, -1)"), "counters-not-conserved", "below 0", "A gift"),
    ("cups", ('t.take(is_made, "{1:seat} takes the pot, {2:#counter}.", "pot", winner)', 't.pay(is_made, "All.", "pot", winner, 9)'), "counters-not-conserved", "more than it held", "t\\."),
    ("triomphe", then("t.log(book.deal, 'Psst: {0}.', t.hands[0][0])"), "leak", "which is hidden", "Psst"),
    ("triomphe", then("t.log(book.deal, f'Psst: {t.stock[-1]}.')"), "leak", "which is hidden", "Psst"),
    ("triomphe", then("t.tell(0, book.deal, 'Psst: {0}.', t.stock)"), "leak", "call t.peek", "Psst"),
    ("triomphe", method("{'next': t.stock[0].rank}"), "leak", "facts depend", "def facts"),
    ("triomphe", method("{'next': t.stock[:1]}", "piles"), "leak", "face up", "def piles"),
    ("triomphe", method("{f'deal {t.deal}': 1}"), "bad-view", "may not change", "def facts"),
    ("sample", ('hides some counters.", seat', 'hides {1}.", seat, move.number'), "leak", "is hiding", "hides"),
    ("cups", ("t.state.bid = 0", "t.state.bid = sum(t.hidden(0, 'dice'))"), "leak", "facts depend", "def facts"),
    ("triomphe", then("t.log(book.deal, '{3} what?')"), "bad-event", "does not fit", "what"),
    ("triomphe", then("t.log(book.deal, '{0}.', self.tricks.of(t).won)"), "bad-event", "give a tuple", "won"),
    ("triomphe", then("t.log('triomphe.deal', 'By its id.')"), "game-fails", "cannot be cited", "By its id"),
    ("triomphe", then("self.trump = card.suit"), "game-fails", "use t.state.trump", "self.trump"),
    ("triomphe", then("t.log(book.deal, '{0}.', __import__('os').urandom(4))"), "replay", "t.roll", "t\\."),
    ("triomphe", ("then=self.opened", "then=lambda _, *a: self.opened(t, *a)"), "replay", "closure", "lambda"),
    ("triomphe", ("        t.end_deal(seat)\n", ""), "game-fails", "play has stopped", "t\\.|award"),
    ("triomphe", ("(OFFER, PLAY_ON, ACCEPT, REFUSE), ", "(OFFER, PLAY_ON), "), "bad-move", "not among", "class"),
    ("triomphe", ("book.PACK, book.deal", "book.PACK, staticmethod(lambda pack, n: [pack[:5]] * n)"), "cards-not-conserved", "more often than the pack has it", "lambda"),
    ("triomphe", ("    def start(self, t: Table) -> None:\n", "    def first_dealer(self, t, cut):\n        t.state.cut = cut\n        return 0\n\n    def start(self, t):\n        t.state.cut\n"), "game-fails", "--dealer 1", "t.state.cut"),
    ("triomphe", ("won.index(max(won))", "won.index(9)"), "game-fails", "ValueError", r"index\(9"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "change", "kind", "words", "line"), PLANTED)
def test_a_fault_names_the_game_a_seed_and_the_authors_line(
    tmp_path, monkeypatch, name, change, kind, words, line
):
    monkeypatch.setattr("rules.table.referee.judging.MOST_MOVES", 300)
    root, file = copied(name, tmp_path)
    assert change[0] in file.read_text()
    file.write_text(file.read_text().replace(*change))
    fault = {fault.kind: fault for fault in game_faults(load_edition(root))}[kind]
    assert re.match(rf"{name} --seed \d+.*{words}", fault.message), fault
    assert fault.place.path == file
    assert re.search(line, file.read_text().splitlines()[fault.place.line - 1]), fault


def test_a_plain_error_is_not_blamed_on_hidden_cards(tmp_path):
    root, file = copied("triomphe", tmp_path)
    file.write_text(file.read_text().replace("t.state.refused = True", "t.state.refsued.x = 1"))
    (fault,) = game_faults(load_edition(root))
    assert "AttributeError" in fault.message and "hidden" not in fault.message


def test_a_function_that_play_never_reaches_is_a_fault_only_in_a_games_section(tmp_path):
    root, file = copied("sample", tmp_path)
    file.write_text(file.read_text().replace("forfeit(hidden))", "hidden)"))
    (root / "corpus/sections/other.toml").write_text(
        'format = 1\ntitle = "Other"\n[[conjecture]]\nid = "other.x"\nreason = "None."\n'
    )
    file.with_name("other.py").write_text("from rules import rule\n@rule('other.x')\ndef x(): ...")
    (fault,) = measure(load_edition(root)).faults
    assert (fault.kind, fault.place.path) == ("never-called", file)
    assert "sample.forfeit" in fault.message


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("class Sample(", "class Other(", "has no class Sample"),
        ('= "sample", (2,)', '= "Sample", (2,)', "needs a name"),
        ('= "sample", (2,)', '= "sample", 2', "numbers of players"),
        ('= "sample", (2,)', '= "simple", (2,)', "no section or clause called 'simple'"),
    ],
)
def test_a_game_that_is_badly_declared_is_told_so(tmp_path, old, new, cause):
    root, file = copied("sample", tmp_path)
    file.write_text(file.read_text().replace(old, new))
    (fault,) = game_faults(load_edition(root))
    assert cause in fault.message


def test_a_fault_in_a_look_is_found_before_anybody_plays(tmp_path):
    root = copied("pope-joan", tmp_path)[0]
    file = root / "pope_joan_rules" / "look.py"
    file.write_text(file.read_text().replace("return book.for_cards_left, ", "return book.typo, "))
    (fault,) = game_faults(load_edition(root))
    assert fault.place.path == file and "typo" in fault.message
