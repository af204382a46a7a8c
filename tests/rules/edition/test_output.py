"""What the commands write to files and to the terminal."""

import io
import json
import re

import pytest

from rules.cli.app import run
from rules.cli.streams import console, guarded_streams
from rules.edition.export import FORMATS

CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@pytest.fixture
def sample(tmp_path, monkeypatch, rulebook):
    monkeypatch.chdir(tmp_path)
    assert rulebook("new", ".").status == 0
    return tmp_path


def translate(sample, words):
    path = sample / "corpus/sample/clauses.toml"
    path.write_text(path.read_text("utf-8").replace("A player who", words), "utf-8")


@pytest.mark.parametrize("name", ["functions/sample.py", "notes.txt", "page.xml", "game.json"])
def test_an_export_replaces_another_kind_of_file_only_when_asked(sample, rulebook, name):
    for other, text in {
        "notes.txt": "Mine",
        "page.xml": "<alto/>",
        "game.json": '{"a": 1}',
    }.items():
        (sample / other).write_text(text)
    before = (sample / name).read_bytes()
    status, _, err = rulebook("export", "--out", name)
    assert (status, "is not an export" in err, (sample / name).read_bytes()) == (2, True, before)
    assert rulebook("export", "--out", name, "--overwrite").status == 0
    assert (sample / f"{name}~").read_bytes() == before


def test_an_export_replaces_any_earlier_one_and_keeps_it(sample, rulebook):
    rulebook("export", "--format", "csl", "--out", "out")
    for form in ("tei", "json", "bibtex", "csl"):
        before = (sample / "out").read_bytes()
        assert "kept as out~" in rulebook("export", "--format", form, "--out", "out").err
        assert (sample / "out~").read_bytes() == before


@pytest.mark.parametrize(
    "command",
    [
        "cite winnings",
        "cite winnings --json",
        "cite winnings --format bibtex",
        "examples",
        *(f"export --format {form}" for form in ("tei", "json")),
        "cite \x1b[2J",
    ],
)
def test_control_codes_do_not_reach_the_terminal(sample, rulebook, command):
    translate(sample, r"\u001b[2J\u009b2J\u0007\rA player who")
    _, out, err = rulebook(*command.split())
    assert out + err and not CONTROL.search(out + err)


@pytest.mark.parametrize("form", FORMATS[:2])
def test_a_printed_export_is_the_same_as_a_saved_one(sample, rulebook, form):
    translate(sample, r"\u001b\u009b")
    rulebook("export", "--format", form, "--out", "out")
    read = json.loads if form == "json" else str
    assert read(rulebook("export", "--format", form).out) == read(
        (sample / "out").read_text("utf-8")
    )


def test_a_console_sends_its_own_colours_and_not_the_texts(capsys, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    with guarded_streams():
        console().print("as\x1b[2J", style="bold")
    assert capsys.readouterr().out == "\x1b[1mas\\u001b[2J\x1b[0m\n"


@pytest.mark.parametrize("encoding", ["cp1252", "ascii", "cp437", "utf-8"])
def test_json_is_json_in_any_encoding(sample, monkeypatch, encoding):
    translate(sample, "Œ ♦ 🂡 é")
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO(), encoding))
    with pytest.raises(SystemExit):
        run(["cite", "winnings", "--json"])
    out.flush()
    for printed in (out.buffer.getvalue(), out.buffer.getvalue().decode(encoding)):
        assert json.loads(printed)["citations"][0]["translation"].startswith("Œ ♦ 🂡 é")
