"""The bundled site, built once; a small edition full of markup; and a browser that reports."""

import hashlib
import os
import shutil
import sys
import threading
from collections import namedtuple
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from filelock import FileLock

from rules.cli.app import run
from rules.edition import load_edition
from rules.edition.load import BUNDLED_ROOT
from rules.site.builder.server import server_for
from rules.site.builder.sphinx_run import build_site
from rules.site.content.site_data import SiteData

# It would be an element in HTML, a role in MyST, and an expression in Jinja.
MARKUP = "<b id=planted>&amp; `x` *y* {{ 7 }} \"'</b>"
RAW = f"LE TOTON.\n\nChacun met deux jelons au jeu ; celui qui avoit la main fait tour-\n\nTOT 41\n\nner le toton.\n\nS'il amene {MARKUP} il prend tout.\n"  # noqa: E501
FILES = {
    "corpus/edition.toml": """
title = '''Teetotum @ '''
version = '''2 @ '''
editor = '''@ '''
provenance = '''@ '''
modules = ["toton"]""",
    "corpus/works.toml": """
[[work]]
id = "livre"
title = '''Jeux @ '''
authors = ['''@ ''']
note = '''@ '''""",
    "corpus/glossary.toml": """
[[term]]
term = "jeton"
forms = ["jetons"]
meaning = '''A counter @ '''""",
    "corpus/sections/toton.toml": """
title = '''Toton @ '''
summary = '''@ '''

[[witness]]
id = "toton.faces"
near = "toton.lost"
works = ["livre"]
fact = '''Four faces @ '''

[[reading]]
name = "all"
near = "toton.take-all"
question = '''What is all? @ '''
option = [
  { name = "pool", meaning = '''@ ''', argument = '''@ ''' },
  { name = "purses", meaning = "Every purse.", argument = "It is not qualified." },
]""",
    "corpus/Le scan/source.toml": f"""
title = '''A scan @ '''
work = "livre"
credit = '''@ '''
sha256 = "{hashlib.sha256(RAW.encode()).hexdigest()}" """,
    "corpus/Le scan/clauses.toml": """
furniture = [{ label = "running head", raw = "TOT 41", page = 41 }]
gap = [{ id = "toton.lost", after = "toton.take-all", note = '''Lost @ ''' }]

[[clause]]
id = "index.heading"
kind = "heading"
starts = "LE TOTON."
ends = "TOTON."
text = "LE TOTON."

[[clause]]
id = "toton.stake"
kind = "rule"
starts = "Chacun met"
ends = "au jeu ;"
text = "Chacun met deux jetons au jeu ;"
translation = "Each player stakes two counters;"

[[clause]]
id = "toton.spin"
kind = "advice"
starts = "celui qui"
ends = "le toton."
text = "celui qui avoit la main fait tourner le toton."

[[clause]]
id = "toton.take-all"
kind = "rule"
pending = true
starts = "S'il amene"
ends = "prend tout."
text = '''S'il amene @ il prend tout.'''
translation = '''@ '''
notes = ['''@ ''']""",
}
CODE = {
    "stakes.py": "EACH = 2\n",
    "private.py": "SECRET = 'imported by nothing'\n",
    "toton.py": f'''\
from stakes import EACH

from rules.edition import rule


@rule("toton.stake")
def opening_pool(players):
    """Two from each. {MARKUP}

    >>> opening_pool(3), "<b id=planted>"
    (6, '<b id=planted>')
    """
    return EACH * players
''',
}

_RULES_OF_COLOUR = ["color-contrast", "link-in-text-block"]  # all that the dark can change

Run = namedtuple("Run", "status out err")


class Folder:
    """The small edition."""

    markup = MARKUP

    def __init__(self, root):
        self.root = root
        for name, text in FILES.items():
            self.write(name, f"format = 1{text}\n".replace("@", MARKUP))
        for name, text in {**CODE, "corpus/Le scan/raw.txt": RAW}.items():
            self.write(name, text)

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text.encode())

    def change(self, name, old, new):
        text = (self.root / name).read_text("utf-8")
        assert old in text
        self.write(name, text.replace(old, new))

    def site_data(self):
        return SiteData(load_edition(self.root))

    def build(self, out, **options):
        build_site(self.site_data(), out, **options)
        return out


@pytest.fixture
def toton(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.delitem(sys.modules, "stakes", raising=False)
    folder = Folder(tmp_path / "toton")
    monkeypatch.chdir(folder.root)
    return folder


@pytest.fixture
def rulebook(capsys):
    def command(*arguments):
        with pytest.raises(SystemExit) as end:
            run([str(argument) for argument in arguments])
        return Run(end.value.code, *capsys.readouterr())

    return command


@pytest.fixture(scope="session")
def site(tmp_path_factory, worker_id):
    """The bundled edition's site, in a sub-folder as it might be on a host. Workers share it."""
    own = tmp_path_factory.getbasetemp()
    shared = own if worker_id == "master" else own.parent
    out = shared / "host" / "some" / "path"
    with FileLock(shared / "site.lock"):
        if not (out / "index.html").exists():
            with pytest.raises(SystemExit) as end:
                run(["build", "--edition", str(BUNDLED_ROOT), "--out", str(out)])
            assert end.value.code == 0
    return out


@contextmanager
def _served(folder):
    with server_for(folder) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.fixture
def serve():
    return _served


@pytest.fixture(scope="session")
def address(site):
    with _served(site.parents[1]) as root:
        yield f"{root}some/path/"


@pytest.fixture(scope="session")
def npm():
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not installed")


@pytest.fixture
def visit(browser):
    """Open a page. The test fails on any error in it, and on any request that leaves loopback."""
    contexts, troubles = [], []

    def watch(request):
        if urlsplit(request.url).hostname not in ("127.0.0.1", None):
            troubles.append(request.url)

    def open_page(url, **options):
        context = browser.new_context(permissions=["clipboard-read", "clipboard-write"], **options)
        contexts.append(context)
        context.set_default_timeout(120_000)
        context.on("request", watch)
        context.on("weberror", lambda error: troubles.append(error.error))
        context.on("console", lambda said: said.type == "error" and troubles.append(said.text))
        page = context.new_page()
        page.goto(url)
        return page

    open_page.troubles = troubles
    yield open_page
    for context in contexts:
        context.close()
    assert troubles == []


@pytest.fixture(scope="session")
def audit(npm):
    """What axe-core finds serious or critical in a page, in light and in dark."""
    from rules.site.browser.npm import package_files

    script = package_files("axe-core", "4.14.1", ["axe.min.js"])[0].read_text("utf-8")
    listing = """async (options) => (await axe.run(options)).violations
        .filter((found) => ["serious", "critical"].includes(found.impact))
        .map((found) => `${location.pathname} ${found.id}: ${found.nodes[0].html}`)"""

    def faults(page):
        page.evaluate(script)
        page.emulate_media(color_scheme="light")
        found = page.evaluate(listing, {"resultTypes": ["violations"]})
        page.emulate_media(color_scheme="dark")
        colours = {"resultTypes": ["violations"], "runOnly": _RULES_OF_COLOUR}
        return found + page.evaluate(listing, colours)

    return faults
