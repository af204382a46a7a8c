import gc
import os
import shutil
import socket
import subprocess
import zipfile
from pathlib import Path

import pytest

gc.set_threshold(100_000)  # as the command does
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the workers already fill the cores


def _missing(what):
    """A contributor may lack a program, but CI must not pass by skipping."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed", pytrace=False)
    pytest.skip(f"{what} is not installed")


@pytest.fixture(scope="session", autouse=True)
def _builds_make_no_books():
    """They would double the time of each build. `test_rebuilding` puts the limit back."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("rules.cli.building.MOST_CLAUSES_FOR_BOOKS", 0)
        yield


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, driven by Playwright. Its headless shell opens a page much faster."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or _missing("Chromium")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        no_gpu = ["--disable-gpu", "--disable-software-rasterizer"]  # emulating one is slow
        chromium = playwright.chromium.launch(executable_path=program, args=no_gpu)
        yield chromium
        chromium.close()


@pytest.fixture
def firefox(tmp_path):
    """The system's Firefox, driven by Marionette. Playwright needs a newer one than Debian's."""
    names = ("firefox-esr", "firefox")
    program = next(filter(None, map(shutil.which, names)), None) or _missing("Firefox")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    log, prefs = str(tmp_path / "firefox.log"), {"network.dns.disabled": True}  # loopback only
    driver = Marionette(bin=program, port=port, headless=True, gecko_log=log, prefs=prefs)
    try:
        driver.start_session({"strictFileInteractability": False})
        driver.timeout.implicit = 120
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture(scope="session")
def program():
    """Gives the path of a program that checks our output."""
    return lambda name: shutil.which(name) or _missing(name)


@pytest.fixture(scope="session")
def tei_schema():
    """None unless TEI_SCHEMA names it. It takes seconds to load, so its tests share a group."""
    from lxml import etree

    return etree.RelaxNG(file=path) if (path := os.environ.get("TEI_SCHEMA")) else None


@pytest.fixture(scope="session")
def epubcheck(program, tmp_path_factory):
    """Fails on any error or warning in an EPUB."""
    checker = program("epubcheck")
    # Debian's is the jar itself, which not every kernel can start.
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar"] * zipfile.is_zipfile(checker)

    def check(book):
        path = tmp_path_factory.mktemp("epub") / "book.epub"
        path.write_bytes(book)
        done = subprocess.run([*command, checker, "--failonwarnings", path], capture_output=True)
        assert done.returncode == 0, done.stderr.decode()

    return check


@pytest.fixture(scope="session")
def cases():
    """A folder of small made-up inputs, each of a kind that tools like this one get wrong."""
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def tesseract():
    """The path of a Tesseract that reads French."""
    program = shutil.which("tesseract") or _missing("Tesseract")
    languages = subprocess.run([program, "--list-langs"], capture_output=True, text=True)
    if "fra" not in languages.stdout.split():
        _missing("Tesseract's French data")
    return program
