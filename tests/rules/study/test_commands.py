import csv
import json
import sys

import pytest
from lxml import etree

from rules.cli import studying
from rules.study.estimates import Estimate
from rules.study.findings import experiments, plan
from rules.study.findings.figures import FILE, read_figures
from rules.study.plots import Panel, draw


@pytest.mark.parametrize("command", ["simulate poque", "compare poque lead-after-stop"])
def test_text_json_csv_and_plot_give_the_same_figures(rulebook, tmp_path, command):
    line = f"{command} --deals 40 --seed 3 --players 4 --agree limit=5"
    data = json.loads(rulebook(line, "--json")[1])
    rows = list(csv.DictReader(rulebook(line, "--csv")[1].splitlines()))
    code, text, _ = rulebook(line, "--plot", tmp_path / "plot.svg")
    assert (code, data["version"], data["deals"], data["agreements"]["limit"]) == (0, 1, 40, 5)
    assert [float(row["value"]) for row in rows] == [figure["value"] for figure in data["figures"]]
    assert "4 players; bots: all sensible; 40 deals" in text and "seed 3; limit=5" in text
    assert f"{data['figures'][1]['value']:.2f} (" in text
    assert "95% intervals" in "".join(etree.parse(tmp_path / "plot.svg").getroot().itertext())


def test_compare_shows_a_deal_or_says_why_not(rulebook):
    assert "Then, with last-card:" in rulebook("compare poque lead-after-stop --deals 8")[1]
    assert "No effect was found" in rulebook("compare poque bluffing --deals 8")[1]
    assert "The packs differ" in rulebook("compare mouche pack --deals 8")[1]


def test_progress_goes_to_standard_error(rulebook, monkeypatch):
    monkeypatch.setattr(studying, "SECONDS_BETWEEN_LINES", 0)
    _, out, err = rulebook("simulate poque --deals 400 --bots random --json")
    assert err == "poque: 50%\npoque: 100%\n" and json.loads(out)
    monkeypatch.setenv("FORCE_COLOR", "1")
    _, out, err = rulebook("simulate poque --deals 10 --json")
    assert "100%" in err and "\x1b[" in err and json.loads(out)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulate poker", "no game 'poker'"),
        ("simulate poque --deals 0", "deals must be a whole number from 1"),
        ("simulate poque --jobs 0", "jobs must be"),
        ("simulate poque --length 0", "length must be"),
        ("simulate poque --players 9", "not 9"),
        ("simulate poque --bots clever", "no bot 'clever'"),
        ("simulate poque --bots without:luck", "'luck' is not advice"),
        ("simulate poque --bots random,random,random,random", "Name 1 to 3 bots"),
        ("simulate poque --json --csv", "not both"),
        ("simulate poque --plot gains.doc", "gains.doc: a plot's name must end in"),
        ("compare poque blufing", "did you mean 'bluffing'"),
        ("findings --only luck", "no part 'luck'"),
        ("findings --scale nan", "--scale must be"),
    ],
)
def test_bad_input_gets_a_message(rulebook, line, message):
    code, out, err = rulebook(line)
    assert (code, out) == (2, "") and message in err


@pytest.mark.parametrize("command", ["simulate poque", "compare poque bluffing"])
def test_a_plot_does_not_replace_a_scan(rulebook, tmp_path, command):
    (scan := tmp_path / "page.pdf").write_bytes(b"%PDF-1.4 a scan")
    code, out, err = rulebook(f"{command} --deals 100000000 --plot", scan)
    assert (code, out) == (2, "") and "is not a plot, but a PDF" in err


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.pdf"])
def test_an_earlier_plot_is_replaced_and_kept(rulebook, tmp_path, name):
    draw(plot := tmp_path / name, "Earlier", [Panel("", {"": {"gain": Estimate(1, 0, 2)}})])
    earlier = plot.read_bytes()
    code, _, err = rulebook("simulate poque --deals 2 --plot", plot)
    assert code == 0 and f"kept as {plot}~" in err
    assert (tmp_path / f"{name}~").read_bytes() == earlier


def test_a_plot_without_its_extra_is_refused_before_the_work(rulebook, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    code, out, err = rulebook("simulate poque --deals 100000000 --plot", tmp_path / "a.svg")
    assert (code, out) == (2, "") and "historical-rulebook[plot]" in err


def test_findings_are_written_part_by_part_and_know_when_they_are_stale(
    rulebook, monkeypatch, tmp_path
):
    monkeypatch.setattr(plan, "fingerprint", lambda kind: "now")
    monkeypatch.setattr(experiments, "_FEWEST_DEALS", 1)
    monkeypatch.setattr("rules.study.findings.page.draw", lambda path, *_: path.touch())
    (tmp_path / "findings.md").write_text("My own findings")
    assert "no figures to draw" in rulebook("findings --redraw --out", tmp_path)[2]
    assert rulebook("findings --scale 0.0001 --only opera --seed 9 --out", tmp_path)[0] == 0
    assert rulebook("findings --check --out", tmp_path)[:2] == (
        1,
        "To be run again: advice, seats, bots and readings.\n",
    )
    assert (tmp_path / "findings.md~").read_text() == "My own findings"
    rest = "--only seats --only advice --only bots --only readings"
    assert rulebook(f"findings --scale 0.0001 {rest} --out", tmp_path)[0] == 0
    assert rulebook("findings --check --out", tmp_path)[0] == 0
    page = (tmp_path / "findings.md").read_text(encoding="utf-8")
    assert "| 1 | 9 |" in page and "| 1 | 1 |" in page and "Which readings matter?" in page

    monkeypatch.setattr(plan, "fingerprint", lambda kind: "new" if kind.name == "mouche" else "now")
    assert (
        rulebook("findings --check --out", tmp_path)[1] == "To be run again: bots and readings.\n"
    )
    assert rulebook("findings --scale 0.0001 --stale --seed 5 --out", tmp_path)[0] == 0
    assert rulebook("findings --check --out", tmp_path)[0] == 0
    parts = read_figures(tmp_path / FILE).values()
    assert {run.game for part in parts for run in part.runs if run.seed == 5} == {"mouche"}


def test_findings_without_matplotlib_have_no_plots_until_they_are_redrawn(
    rulebook, monkeypatch, tmp_path
):
    monkeypatch.setattr(plan, "fingerprint", lambda kind: "now")
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "matplotlib", None)
        code, out, err = rulebook("findings --scale 0.002 --only opera --out", tmp_path)
    page = (tmp_path / "findings.md").read_text(encoding="utf-8")
    assert code == 0 and "| 8 | sensible |" in page and "![" not in page and "plots" not in out
    assert (out + err + page).count("historical-rulebook[plot]") == 1
    assert not list(tmp_path.rglob("*.svg"))
    assert "[plot]" not in rulebook("findings --redraw --out", tmp_path)[2]
    assert "(findings/nain-jaune-opera.svg)" in (tmp_path / "findings.md").read_text("utf-8")
    assert (tmp_path / "findings" / "nain-jaune-opera.svg").is_file()
