"""Take the manual's screenshots again: `python -m tests.manual_pictures`."""

import io
import re
import shutil
import subprocess
import threading
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from rules.site.builder.server import server_for
from tests.desk import Editor, Running

MANUAL = Path(__file__).parents[1] / "docs" / "manual"


def rulebook(*arguments):
    subprocess.run(["rulebook", *map(str, arguments)], check=True)


def save(page, name, height=None):
    page.wait_for_timeout(1500)  # for the cards to land
    image = Image.open(io.BytesIO(page.screenshot()))
    image = image.crop((0, 0, image.width, height or image.height))
    image.save(MANUAL / "pictures" / f"{name}.webp", quality=75, method=6)


@contextmanager
def site_of(edition, out):
    rulebook("build", "--preview", "--edition", edition, "--out", out, "--cache", f"{out}-cache")
    with server_for(out) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def table(page, address, name):
    page.goto(address)
    page.get_by_role("button", name="Deal", exact=True).click()
    page.get_by_role("button", name="To the table").click(timeout=120_000)
    save(page, name)


def desk(page, dice):
    rulebook("new", dice, "--empty")
    rulebook("import", MANUAL / "cornet.png", "--edition", dice)
    with Running(dice) as running:
        editor = Editor(page, running.address)
        editor.wait_for_doubts()
        editor.press("Enter", "Enter", "Enter")
        editor.enter("i", "winning-throw")
        editor.enter("t", "2. A player who throws more than twelve points wins the basket.")
        save(page, "desk")
        editor.press("C")
        page.get_by_label("What you suppose").fill("The page gives no order of play.")
        page.locator("dialog").get_by_label("Id", exact=True).fill("cornet.in-turn")
        save(page, "conjecture")
        page.get_by_role("button", name="Save").click()
        page.locator("#grounds-near", has_text="cornet.in-turn").wait_for()
        guide = (MANUAL / "writing-a-game.md").read_text("utf-8")
        for code, name in re.findall(r"(?s)```\w+\n(# (\S+)\n.*?)```", guide):
            (dice / name).write_text(code, "utf-8")
        page.close()
    for name, old, new in [
        ("edition.toml", r"games = \[\]", 'games = ["functions.cornet_game:Cornet"]'),
        ("cornet/clauses.toml", r'(?s)(\.(?:law-1|winning-throw)".*?)pending = true', r"\1"),
    ]:
        path = dice / "corpus" / name
        path.write_text(re.sub(old, new, path.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        dice = Path(folder, "dice")
        desk(browser.new_page(viewport={"width": 1280, "height": 760}), dice)
        page = browser.new_page(viewport={"width": 1100, "height": 720})
        with site_of(dice, Path(folder, "dice-site")) as address:
            table(page, f"{address}/play/cornet.html", "cornet-table")
        with site_of(MANUAL.parents[1], Path(folder, "site")) as address:
            page.goto(f"{address}/games/papillon.html#papillon.capture-sum")
            save(page, "clause", height=535)
            table(page, f"{address}/play/papillon.html", "table")
