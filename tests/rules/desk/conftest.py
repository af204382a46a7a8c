"""A small made-up edition, and a client that is let in to its desk."""

import hashlib

import pytest

from rules.desk.app import Desk, create_app
from rules.edition import load_edition

RAW = """\
LE TOTON.

Chacun met deux jelons au jeu ; celui qui avoit la main fait tour-

\fTOT 41

ner le toton. A ij

S'il amene le T, il prend les jelons, & le coup est fini ; sinon il remet
deux jelons au jeu ; sinon il remet deux jelons au jeu.
"""
CLAUSES = """\
# My own remark.
format = 1

[[furniture]]
label = "running head"
raw = "TOT 41"
page = 41

[[clause]]
id = "toton.heading"
kind = "heading"
starts = "LE TOTON."
ends = "TOTON."
text = "LE TOTON."

# Compare the other printing.
[[clause]]
id   = "toton.stake"   # cited in the article
kind = 'rule'
page = 40
starts = "Chacun met"
ends = "au jeu ;"
text = "Chacun met deux jetons au jeu ;"
notes = ["A 2*3*4 board, [sic](here)."]

# Unsure of this one.
# Warning: the laws jump
#   from 1 to 3
[[clause]]
id = "toton.spin"
kind = "advice"
page = "40-41"
starts = "celui qui"
ends = "toton. A ij"
text = "celui qui avoit la main fait tourner le toton. A ij"
draft = true

[[clause]]
id = "toton.take-all"
kind = "rule"
page = "41"
starts = "S'il amene"
ends = "au jeu."
text = '''S'il amene le T, il prend les jelons, & le coup est fini ; sinon il remet deux jelons \
au jeu ; sinon il remet deux jelons au jeu.'''
draft = true
pending = true
"""
FILES = {
    "corpus/edition.toml": 'format = 1\ntitle = "Toton"\nversion = "1"\nmodules = ["functions"]\n',
    "corpus/works.toml": 'format = 1\n\n[[work]]\nid = "livre"\ntitle = "Jeux"\n',
    "corpus/glossary.toml": (
        'format = 1\n\n[[term]]\nterm = "jeton"\nmeaning = "A counter."\n'
        'grounds = ["toton.stake"]\n'
    ),
    "corpus/scan/raw.txt": RAW,
    "corpus/scan/source.toml": (
        'format = 1\ntitle = "A scan"\nwork = "livre"\n'
        f'sha256 = "{hashlib.sha256(RAW.encode()).hexdigest()}"\n'
    ),
    "corpus/scan/clauses.toml": CLAUSES,
    "functions/__init__.py": "",
    "functions/toton.py": '''\
from rules.edition import rule


@rule("toton.stake")
def stake():
    """
    >>> stake()
    2
    """
    return 2
''',
}


@pytest.fixture(autouse=True)
def _own_cache(monkeypatch, tmp_path_factory):
    monkeypatch.setenv("RULEBOOK_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))


@pytest.fixture
def root(tmp_path):
    for name, text in FILES.items():
        path = tmp_path / "toton" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
    return tmp_path / "toton"


class Client:
    """Asks as the desk's own page does. No corrector runs behind it."""

    def __init__(self, root):
        self.root, self.desk = root, Desk(root)
        self.desk.corrector.keep_up = lambda source: ""
        self.http = create_app(self.desk, "secret").test_client()
        self.http.environ_base["HTTP_X_DESK_TOKEN"] = "secret"

    def get(self, name, **values):
        return self.http.get(f"/api/{name}", query_string=values).json

    def send(self, action, clause="", **values):
        """`was` is the clause's text unless it is given."""
        if self.desk.workspace.has_clause(clause):
            values.setdefault("was", self.desk.workspace.clause(clause).text)
        return self.http.post("/api/change", json={"action": action, "clause": clause, **values})

    def do(self, action, clause="", **values):
        response = self.send(action, clause, **values)
        assert response.status_code == 200, response.json
        return response.json

    def stored(self, clause=None):
        """The edition, or one clause, as any other command would now read it."""
        edition = load_edition(self.root)
        assert edition.faults == ()
        return edition.grounds[clause] if clause else edition

    def files(self):
        found = (path for path in self.root.rglob("*") if path.is_file())
        found = (path for path in found if path.parent.name != ".rulebook")  # the lock
        return {path: path.read_bytes() for path in found if path.name != "reviewed.toml"}


@pytest.fixture
def open_desk():
    return Client


@pytest.fixture
def desk(root):
    return Client(root)
