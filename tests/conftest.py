import os
import shutil
import subprocess
from pathlib import Path

import pytest


def _missing(what):
    """A contributor may lack a program, but CI must not pass by skipping."""
    if os.environ.get("CI"):
        pytest.fail(f"{what} is not installed", pytrace=False)
    pytest.skip(f"{what} is not installed")


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def browser(playwright):
    """The system's Chromium, driven by Playwright."""
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None) or _missing("Chromium")
    chromium = playwright.chromium.launch(executable_path=program)
    yield chromium
    chromium.close()


@pytest.fixture(scope="session")
def firefox(playwright):
    """The system's Firefox, which Playwright drives by WebDriver BiDi."""
    names = ("firefox-esr", "firefox")
    program = next(filter(None, map(shutil.which, names)), None) or _missing("Firefox")
    launched = playwright.firefox.launch(channel="moz-firefox", executable_path=program)
    yield launched
    launched.close()


@pytest.fixture(scope="session")
def program():
    """Gives the path of a program that checks our output."""
    return lambda name: shutil.which(name) or _missing(name)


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
