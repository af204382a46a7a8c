"""A small made-up edition, which each test may damage as it likes, and its fixtures."""

import hashlib
import sys
from collections import namedtuple

import pytest

from rules.cli.app import run
from rules.editing.confirmation import check_and_record
from rules.editing.writer import Writer
from rules.edition import load_edition

RAW = """\
LE TOTON.

Chacun met deux jelons au jeu ; celui qui avoit la main fait tour-

TOT 41

ner le toton.

S'il amene le T, il prend tout & le coup est fini.
"""
FILES = {
    "corpus/edition.toml": """\
format = 1
title = "Teetotum"
version = "2.1"
editor = "A made-up project"
provenance = "Made up for tests."
modules = ["toton"]
""",
    "corpus/works.toml": """\
format = 1

[[work]]
id = "livre"
title = "Jeux & récréations"
short = "Jeux"
authors = ["Untel, Émile"]
publisher = "Nul"
city = "Nulle part"
year = 1750

[[work]]
id = "autre"
type = "entry-encyclopedia"
title = "Toton"
container = "Un dictionnaire"
volume = 3
url = "https://example.org/é_{1}"
""",
    "corpus/glossary.toml": """\
format = 1

[[term]]
term = "toton"
meaning = "A die with a spindle."
grounds = ["toton.spin"]
""",
    "corpus/sections/toton.toml": """\
format = 1
title = "Toton"

[[witness]]
id = "toton.faces"
near = "toton.take-all"
works = ["autre"]
fact = "It has four faces."

[[conjecture]]
id = "toton.fall"
near = "toton.lost"
reason = "A spin that leaves the table is made again."

[[reading]]
name = "all"
near = "toton.take-all"
question = "What is all?"

[[reading.option]]
name = "pool"
meaning = "The pool."
argument = "Nothing else is at stake."

[[reading.option]]
name = "purses"
meaning = "Every purse."
argument = "The word is not qualified."
ground = "toton.faces"
""",
    "corpus/scan/raw.txt": RAW,
    "corpus/scan/source.toml": f"""\
format = 1
title = "A scan"
work = "livre"
sha256 = "{hashlib.sha256(RAW.encode()).hexdigest()}"
""",
    "corpus/scan/clauses.toml": """\
format = 1

[[furniture]]
label = "running head"
raw = "TOT 41"
page = 41

[[gap]]
id = "toton.lost"
after = "toton.take-all"
note = "The other faces are lost."

[[clause]]
id = "toton.heading"
kind = "heading"
starts = "LE TOTON."
ends = "TOTON."
text = "LE TOTON."

[[clause]]
id = "toton.stake"
kind = "rule"
page = 40
page_inferred = true
starts = "Chacun met"
ends = "au jeu ;"
text = "Chacun met deux jetons au jeu ;"
translation = "Each player stakes two counters;"

[[clause]]
id = "toton.spin"
kind = "advice"
page = "40-41"
starts = "celui qui"
ends = "le toton."
text = "celui qui avoit la main fait tourner le toton."
translation = "the player who had the lead spins the teetotum."
notes = ["The tense is odd."]

[[clause]]
id = "toton.take-all"
kind = "rule"
page = 41
starts = "S'il amene"
ends = "est fini."
text = "S'il amene le T, il prend tout & le coup est fini."
translation = "If he brings up the T, he takes everything and the round is over."
""",
    "toton.py": '''\
from rules.edition import rule


@rule("toton.stake")
def opening_pool(players):
    """Two from each.

    >>> opening_pool(3)
    6
    """
    return 2 * players


@rule("toton.take-all", "toton.faces")
def takes_all(face):
    """Only the T.

    >>> takes_all("T"), takes_all("R")
    (True, False)
    """
    return face == "T"
''',
}

Run = namedtuple("Run", "status out err")


class Folder:
    def __init__(self, root):
        self.root = root

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def change(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new, 1))

    def set_raw(self, raw):
        """Replace the raw text, and its checksum with it."""
        old = hashlib.sha256((self.root / "corpus/scan/raw.txt").read_bytes()).hexdigest()
        self.change("corpus/scan/source.toml", old, hashlib.sha256(raw.encode()).hexdigest())
        self.write("corpus/scan/raw.txt", raw)

    def load(self):
        return load_edition(self.root)

    def check(self):
        return check_and_record(self.load(), Writer(self.root, "a test"))

    def faults(self):
        """Each fault as its kind, its file's name, and the line that it points to."""
        return [(fault.kind, fault.place.path.name, _line(fault)) for fault in self.check()]

    def messages(self):
        return "\n".join(map(str, self.check()))


def _line(fault):
    path = fault.place.path
    lines = path.read_bytes().split(b"\n") if path.is_file() else [b""]
    return lines[fault.place.line - 1].decode(errors="replace").strip()


@pytest.fixture(autouse=True)
def isolated(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("RULEBOOK_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.setattr(sys, "path", list(sys.path))


@pytest.fixture
def toton(tmp_path, monkeypatch):
    folder = Folder(tmp_path / "toton")
    for name, text in FILES.items():
        folder.write(name, text)
    monkeypatch.chdir(folder.root)
    return folder


@pytest.fixture
def fresh(tmp_path, monkeypatch, rulebook):
    """An edition with nothing in it."""
    assert rulebook("new", tmp_path / "fresh", "--empty").status == 0
    monkeypatch.chdir(tmp_path / "fresh")
    return Folder(tmp_path / "fresh")


@pytest.fixture
def rulebook(capsys):
    def command(*arguments):
        with pytest.raises(SystemExit) as end:
            run([str(argument) for argument in arguments])
        return Run(end.value.code, *capsys.readouterr())

    return command
