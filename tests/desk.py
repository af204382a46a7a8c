"""Sit at the desk as an editor does: the real command, and real keys."""

import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urlsplit

from rules.edition.load import PACKAGE


class Running:
    """`rulebook edit`, in a process of its own."""

    def __init__(self, root, port=0):
        command = [sys.executable, "-m", "rules", "edit", "--no-browser", "--port", str(port)]
        self.process = subprocess.Popen(
            [*command, "--edition", root], cwd=PACKAGE.parent, stdout=subprocess.PIPE, text=True
        )
        self.address = self.process.stdout.readline().strip()
        self.port = urlsplit(self.address).port

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.process.terminate()
        self.process.communicate(timeout=30)


class Editor:
    """One tab. It counts its `actions`: every key or click that is not the typing of text."""

    def __init__(self, page, address):
        self.page, self.actions = page, 0
        page.goto(address)
        self.settle()

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.actions += 1
            self.settle()

    def type(self, text):
        self.page.keyboard.type(text)

    def enter(self, key, text):
        """Open a field with a key, type in it, and send it."""
        self.press(key)
        self.type(text)
        self.press("Enter")

    def drag(self, start, end, width):
        """Between two spots of the page's image, which is `width` pixels wide."""
        sheet, mouse = self.page.locator("svg.leaf").first.bounding_box(), self.page.mouse
        scale = sheet["width"] / width
        for (x, y), then in (start, mouse.down), (end, mouse.up):
            mouse.move(sheet["x"] + x * scale, sheet["y"] + y * scale, steps=2)
            then()
        self.actions += 1
        self.settle()

    def preview(self, key):
        """The page of the site that a key leads to. Playwright loses a frame that is loading."""
        self.page.evaluate("document.querySelector('#preview iframe')?.classList.add('old')")
        self.press(key)
        self.page.wait_for_selector("#preview[aria-busy=false] iframe:not(.old)", timeout=60_000)
        return self.page.frame_locator("#preview iframe")

    def wait_for_doubts(self):
        self.page.locator("#left", has_text="on this page").wait_for(timeout=180_000)
        self.settle()

    @property
    def word(self):
        return " ".join(self.page.locator(".proof-cursor").all_text_contents())

    @property
    def clause(self):
        return self.page.inner_text(".current .label code")

    @property
    def is_on_doubt(self):
        return self.page.locator(".proof-in-doubt").count() > 0


@contextmanager
def tabs(browser, **options):
    """Opens tabs of one browser, and fails if a script of theirs does."""
    context, errors = browser.new_context(**options), []
    context.on("weberror", lambda error: errors.append(error.error))
    try:
        yield lambda address: Editor(context.new_page(), address)
    finally:
        context.close()
    assert errors == []
