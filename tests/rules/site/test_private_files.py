"""A site holds what a reader needs, and nothing else that lies in the edition's folder."""

import gzip
import io
import sys
import zipfile

import pytest

from rules.editing import new_edition
from rules.edition import load_edition
from rules.site.browser import assets
from rules.site.browser.bundle import archive

SECRET = "zzsecret"
LAZY = '''\
"""
>>> from functions.tables import shown
"""
import importlib

importlib.import_module("by_name")


def later():
    from .tables.odds import ODDS
    import helper
'''


@pytest.fixture
def write(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.chdir(tmp_path)
    new_edition.create(tmp_path)

    def append(name, text):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(text)

    return append


def published(folder):
    with zipfile.ZipFile(io.BytesIO(archive(load_edition(folder)))) as packed:
        own = (name for name in packed.namelist() if name.startswith("edition/"))
        return {name.removeprefix("edition/"): packed.read(name).decode() for name in own}


def test_nothing_private_is_in_the_site_and_what_is_left_out_is_named(write, rulebook, tmp_path):
    private = ["functions/notes.txt", "functions/old/a.py", "functions/sample.py.bak"]
    for name in [*private, "local.py", "docs/notes.txt", "corpus/sample/redraft.toml"]:
        write(name, f"# {SECRET}\n")
    write("corpus/edition.toml", 'data = ["functions/odds.toml"]\n')
    write("functions/odds.toml", 'ace = "No. #1"\n')
    for path in tmp_path.rglob("*.toml"):
        write(path, f"# Doubt: l'as, {SECRET}\n")
    write("docs/conf.py", "import local\nrulebook_pyodide = 'pyodide/'\n")
    write("docs/about.md", f"# About\n\n<!-- {SECRET}\n\n-->\n\nA <!-- {SECRET} --> word.\n")
    write("docs/about.md", f"\n% {SECRET}\n")
    status, out, _ = rulebook("build")
    assert status == 0
    assert out.partition("in edition.toml:\n")[2].split()[:4] == [*private, "Wrote"]

    files = [path for path in (tmp_path / "site").rglob("*") if path.is_file()]
    assert [path for path in files if SECRET.encode() in path.read_bytes()] == []
    searched = b"".join(
        gzip.decompress(p.read_bytes()) for p in files if p.suffix == ".pf_fragment"
    )
    assert (b"word" in searched, SECRET.encode() in searched) == (True, False)
    with zipfile.ZipFile(tmp_path / "site" / assets.STATIC / "python.zip") as packed:
        assert [name for name in packed.namelist() if SECRET.encode() in packed.read(name)] == []
        packed.extractall(tmp_path / "browser")
    assert (tmp_path / "browser/edition/functions/odds.toml").read_text() == 'ace = "No. #1"\n\n'
    ours, theirs = load_edition(tmp_path), load_edition(tmp_path / "browser/edition")
    assert theirs.faults == ()
    assert [(c.text, c.place.line) for c in theirs.clauses] == [
        (c.text, c.place.line) for c in ours.clauses
    ]


def test_modules_that_are_imported_late_or_by_name_are_published(write, tmp_path):
    wanted = {"helper.py", "by_name.py", "functions/tables/odds.py", "functions/tables/shown.py"}
    for name in (*wanted, "unused.py", "functions/tables/unused.py", "functions/__main__.py"):
        write(name, "")
    write("functions/lazy.py", LAZY)
    wanted |= {f"functions/{name}.py" for name in ("__init__", "sample", "lazy")}
    assert {name for name in published(tmp_path) if name.endswith(".py")} == wanted


def test_broken_toml_is_not_published_since_its_comments_cannot_be_found(write, tmp_path):
    write("corpus/works.toml", f'note = "open\n# {SECRET} "\n')
    assert "corpus/works.toml" not in published(tmp_path)


@pytest.mark.parametrize("name", ["functions", "functions/*.py", "../x", "/etc/hostname", ""])
def test_data_names_files_of_the_edition_one_by_one(write, tmp_path, name):
    write("corpus/edition.toml", f'data = ["{name}"]\n')
    edition = load_edition(tmp_path)
    assert ([fault.kind for fault in edition.faults], edition.data) == (["bad-value"], ())


def test_the_cache_may_not_lie_in_the_site(write, rulebook, tmp_path):
    status, _, err = rulebook("build", "--cache", "site/cache")
    assert (status, "would be published" in err, (tmp_path / "site").exists()) == (2, True, False)
