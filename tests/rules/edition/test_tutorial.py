"""Follow docs/manual/tutorial.md to the letter, in an empty folder."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

from lxml import html

MANUAL = Path(__file__).parents[3] / "docs" / "manual"


def apply(diff):
    name, *lines = diff.splitlines(keepends=True)
    path = Path(name.removeprefix("---").strip())
    old, new = ("".join(line[1:] for line in lines if line[0] != other) for other in "+-")
    text = path.read_text(encoding="utf-8")
    assert text.count(old) == 1, text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_from_a_page_image_to_a_site(tesseract, rulebook, tmp_path, monkeypatch):
    shutil.copy(MANUAL / "cornet.png", tmp_path)
    monkeypatch.chdir(tmp_path)
    page = (MANUAL / "tutorial.md").read_text(encoding="utf-8")
    assert page.count("\n$ ") < 10
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if language == "diff":
            apply(block)
        elif language == "python":
            Path(block.split()[1]).write_text(block, encoding="utf-8")
        for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
            program, *arguments = shlex.split(command)
            if program == "cd":
                monkeypatch.chdir(*arguments)
                continue
            assert program == "rulebook"
            status, out, err = rulebook(*arguments)
            assert status == 0, out + err
            assert doctest.OutputChecker().check_output(shown, out, doctest.ELLIPSIS), out

    assert Path("site/index.html").is_file()
    pages = [html.parse(path).getroot().text_content() for path in Path("site").rglob("*.html")]
    beside = ("plus de douze points", "wins the basket", "def wins", "wins([6, 4, 3])")
    assert any(all(words in text for words in beside) for text in pages)
