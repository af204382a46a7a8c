"""Follow the editor's guide and then the game writer's to the letter, in an empty folder."""

import doctest
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from urllib.request import urlopen

import pypdfium2
import pytest
from lxml import html

from tests.desk import Running, tabs
from tests.typing_in import type_over

MANUAL = Path(__file__).parents[3] / "docs" / "manual"
STEP = re.compile(r"^```(\w+)\n(.*?)^```|^((?:\|[^\n]*\n)+)", re.DOTALL | re.MULTILINE)


def apply(diff):
    name, *lines = diff.splitlines(keepends=True)
    path = Path(name.removeprefix("---").strip())
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, text
    path.write_text(text.replace(old, new), encoding="utf-8")


def serve():
    """What `rulebook serve` says, as if on its usual port, once its search page has answered."""
    command, said = [sys.executable, "-m", "rules", "serve", "--port", "0"], ""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            for line in server.stdout:
                said += line
                if address := re.search(r"http://127\.0\.0\.1:\d+/", line):
                    urlopen(f"{address[0]}search.html").close()
                    return said.replace(address[0], "http://127.0.0.1:8000/")
        finally:
            server.kill()
    return said


def follow(table, editor):
    """Do at the desk what a table says: press its keys, or fill in its fields."""
    head, _, *rows = ([cell.strip() for cell in row.split("|")[1:]] for row in table.splitlines())
    if head[0] == "In the form":
        for label, text, _ in rows:
            type_over(editor.page.locator("dialog").get_by_label(label, exact=True), text)
        editor.page.get_by_role("button", name="Save").click()
        editor.page.locator("#grounds-near", has_text=text).wait_for()
        return
    editor.page.get_by_role("link", name="Book" if head[0] == "Field" else "Text").click()
    editor.page.locator(".record.work" if head[0] == "Field" else "#text:focus").wait_for()
    for first, text, *_ in rows:
        if head[0] == "Field":
            type_over(editor.page.locator(".record.work").get_by_label(first, exact=True), text)
        else:
            editor.press(*re.findall("`(.+?)`", first))
            editor.type(text)
        editor.press(*["Enter"] * bool(text))


def add_the_scan(editor):
    editor.page.set_input_files("#intake-files", MANUAL / "cornet.png")
    editor.page.get_by_role("button", name="Import").click()
    editor.page.wait_for_selector(".clause.current", timeout=180_000)


@pytest.fixture
def open_desk(browser):
    with ExitStack() as stack:
        open_tab = stack.enter_context(tabs(browser))
        yield lambda: open_tab(stack.enter_context(Running(Path.cwd())).address)


def test_from_a_page_image_to_a_site(epubcheck, rulebook, open_desk, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = "".join(
        (MANUAL / name).read_text("utf-8") for name in ("editing.md", "writing-a-game.md")
    )
    assert page.partition("## Make it playable")[0].count("\n$ ") < 10
    editor = None
    for language, block, table in re.findall(STEP, page):
        if table:
            follow(table, editor)
        elif language == "diff":
            apply(block)
        elif language == "python":
            Path(block.split()[1]).parent.mkdir(exist_ok=True)
            Path(block.split()[1]).write_text(block, encoding="utf-8")
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
            program, *arguments = shlex.split(command)
            if program == "cd":
                monkeypatch.chdir(*arguments)
                continue
            assert program == "rulebook"
            if arguments == ["edit"]:
                add_the_scan(editor := open_desk())
                continue
            status, out, err = (0, serve(), "") if arguments == ["serve"] else rulebook(*arguments)
            assert status == 0, out + err
            assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out

    assert command == "rulebook serve"  # from the disk, a page can neither run nor search
    pages = [html.parse(path).getroot().text_content() for path in Path("site").rglob("*.html")]
    beside = ("plus de douze points", "wins the basket", "def wins", "wins([6, 4, 3])")
    assert any(all(words in text for words in beside) for text in pages)
    assert 'data-game="cornet"' in Path("site/play/cornet.html").read_text("utf-8")

    printed = [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument("dice.pdf")]
    assert any(all(words in text for words in beside) for text in printed)
    assert rulebook("export", "--format", "epub", "--out", "dice.epub").status == 0
    epubcheck(Path("dice.epub").read_bytes())
