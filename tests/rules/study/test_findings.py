import json
import re
from dataclasses import replace

import pytest

import rules
from rules.edition.load import BUNDLED_ROOT
from rules.study.estimates import Estimate
from rules.study.findings import measuring, reading_figure
from rules.study.findings.figures import FILE, FiguresError, Part, Run, read_figures, write_figures
from rules.study.findings.page import PAGE, compose
from rules.study.findings.verdicts import dependence, dependence_on_readings, verdict

DOCS = BUNDLED_ROOT / "docs"


def run(bots, players=3, **measures):
    measures = {name.replace("_", " "): Estimate(*figure) for name, figure in measures.items()}
    where = {"topic": "bluffing", "game": "poque", "option": "allowed", "players": players}
    return Run(**where, bots=bots, deals=2000, length=4, seed=7, measures=measures)


def test_the_page_is_what_the_stored_figures_give():
    parts = read_figures(DOCS / FILE)
    text, plots = compose(parts)
    assert set(parts) == set(measuring.PARTS)
    assert (DOCS / PAGE).read_text(encoding="utf-8") == text, "run `rulebook findings --redraw`"
    assert set(plots) == {path.stem for path in (DOCS / FILE).parent.glob("*.svg")}


@pytest.mark.parametrize("name", rules.game_names())
def test_every_reading_has_its_figure(name):
    for reading in rules.game_class(name).offered_readings():
        sentence = reading_figure(name, reading.name)
        assert re.search(r"sensible bots.*\(\S+ to \S+\).*[\d,]+ deals, seed \d+\)\.$", sentence)
        assert sentence == reading_figure(name, reading.id)
    assert reading_figure(name, "unheard-of") is None


def test_a_figure_says_when_it_finds_nothing_and_when_the_bots_matter(tmp_path):
    assert reading_figure("poque", "bluffing", tmp_path) is None
    runs = [run("sensible", differs=(0, 0, 0.0076)), run("random", differs=(0.6, 0.58, 0.62))]
    write_figures(tmp_path / FILE, {"readings": Part("", runs)})
    assert reading_figure("poque", "bluffing", tmp_path) == (
        "With 3 sensible bots no effect was found: “allowed” changes the result of"
        " 0.00% (0.00% to 0.76%) of deals; this depends on the bots, for random ones give"
        " 60.0% (58.0% to 62.0%) (95% intervals; 2,000 deals, seed 7)."
    )


def test_verdicts_follow_the_intervals():
    above, across, below = (run("sensible", x=(v, v - 1, v + 1)) for v in (2, 0.5, -3))
    assert verdict([above, above], "x") == "Borne out in all 2 runs."
    assert verdict([above, above], "x", expected=-1) == "Contradicted in all 2 runs."
    assert verdict([across, below], "x") == "Of 2 runs: contradicted in 1, no effect found in 1."
    assert "depends on the bots" in dependence([above, replace(below, bots="random")], "x")
    assert not dependence([above, replace(across, bots="random")], "x")
    assert not dependence([above, replace(below, players=4)], "x")
    usual, rival = replace(above, option=""), replace(below, option="retour=below-three")
    assert dependence_on_readings([usual, rival], "x").endswith("the reading of `retour`.")
    assert not dependence_on_readings([usual, replace(rival, bots="random")], "x")


def test_word_for_word_only_the_eldest_ever_leads_at_poque():
    for seed in range(200):
        game = rules.new_game(
            "poque", 6, seed=seed, deals=1, readings={"lead-after-stop": "opener"}
        )
        while not game.is_over:
            view = game.view(game.current_player)
            assert view.facts["phase"] == "betting" or view.piles["run"] or view.seat == game.eldest
            game.play(view.legal_moves[-1])


def test_the_fingerprint_changes_when_a_bot_does(monkeypatch):
    monkeypatch.setattr(measuring, "game_names", lambda: ["mouche"])
    before = measuring.fingerprint()
    assert measuring.fingerprint() == before
    monkeypatch.setattr(rules.game_class("mouche").rules, "bot", lambda view, shortlist: None)
    assert measuring.fingerprint() != before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "line 1"),
        ("[]", "cannot read"),
        ('{"version": 2}', "version is 2"),
        (json.dumps({"version": 1, "parts": {"seats": {"runs": []}}}), "lacks 'fingerprint'"),
    ],
)
def test_damaged_figures_are_refused_by_name(tmp_path, content, cause):
    (tmp_path / "figures.json").write_text(content)
    with pytest.raises(FiguresError, match=f"figures.json.*{cause}"):
        read_figures(tmp_path / "figures.json")
