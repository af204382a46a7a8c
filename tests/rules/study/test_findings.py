import json
import re
from dataclasses import replace

import pytest

import rules
from rules.edition.load import BUNDLED_ROOT
from rules.study.estimates import Estimate
from rules.study.findings import plan, reading_figure
from rules.study.findings.figures import FILE, FiguresError, Part, Run, read_figures, write_figures
from rules.study.findings.page import PAGE, compose
from rules.study.findings.verdicts import dependence, dependence_on_readings, side
from rules.table.catalog import games_of

DOCS = BUNDLED_ROOT / "docs"


def run(bots, players=3, **measures):
    measures = {name.replace("_", " "): Estimate(*figure) for name, figure in measures.items()}
    where = {"topic": "bluffing", "game": "poque", "option": "allowed", "players": players}
    return Run(**where, bots=bots, deals=2000, length=4, seed=7, measures=measures)


def test_the_page_is_what_the_stored_figures_give():
    parts = read_figures(DOCS / FILE)
    text, plots = compose(parts)
    assert (DOCS / PAGE).read_text(encoding="utf-8") == text, "run `rulebook findings --redraw`"
    assert set(plots) == {path.stem for path in (DOCS / FILE).parent.glob("*.svg")}


def test_the_findings_are_not_stale():
    planned, parts = plan.plan_for(games_of(None).values()), read_figures(DOCS / FILE)
    assert plan.stale_in(parts, planned) == {}, "run `rulebook findings --stale`"
    assert set(parts) == set(planned)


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
        "With 3 sensible bots no effect was found: the reading “Yes” changes the result of"
        " 0.00% (0.00% to 0.76%) of deals; this depends on the bots, for random ones give"
        " 60.0% (58.0% to 62.0%) (95% intervals; 2,000 deals, seed 7)."
    )


def test_verdicts_follow_the_intervals():
    above, across, below = (run("sensible", x=(v, v - 1, v + 1)) for v in (2, 0.5, -3))
    assert [side(one, "x") for one in (above, across, below)] == [1, 0, -1]
    assert [side(one, "x", expected=-1) for one in (above, across, below)] == [-1, 0, 1]
    assert "depends on the bots" in dependence([above, replace(below, bots="random")], "x")
    assert not dependence([above, replace(across, bots="random")], "x")
    assert not dependence([above, replace(below, players=4)], "x")
    usual, rival = replace(above, option=""), replace(below, option="retour=below-three")
    assert dependence_on_readings([usual, rival], "x").endswith("depends on the reading.")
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


def test_findings_go_stale_when_a_bot_a_default_or_a_trial_changes(monkeypatch):
    kind = rules.game_class("poque")
    stored = {
        name: Part().updated("poque", its["poque"], [])
        for name, its in plan.plan_for([kind]).items()
    }

    def stale_with(owner, name, value):
        with monkeypatch.context() as patch:
            patch.setattr(owner, name, value)
            return set(plan.stale_in(stored, plan.plan_for([kind])))

    seat, *others = kind.rules.claims
    assert stale_with(kind.rules, "claims", [replace(seat, title="reworded"), *others]) == set()
    assert stale_with(kind.rules, "claims", [replace(seat, trials=()), *others]) == {"seats"}
    assert stale_with(kind.rules, "bot", lambda view, shortlist: None) == set(stored)
    turned = [replace(r, options=r.options[::-1]) for r in kind.offered_readings()]
    assert stale_with(type(kind), "offered_readings", lambda _: turned) == set(stored)


def test_runs_set_aside_and_advice_that_changed_nothing_have_no_say():
    def advised(worth, used, **more):
        made = run("random", worth=(worth, worth - 1, worth + 1), used=(used, 0, 1))
        return replace(made, topic="poque.shed-low-cards", option="", **more)

    runs = [advised(2, 0.5), advised(-2, 0.5, aside=True, players=4), advised(0, 0, players=5)]
    text, _ = compose({"advice": Part("", runs)})
    assert "(shed low cards first) is borne out with 3 players: a player" in text
    assert "contradicted with" not in text and "neither borne out" not in text
    assert "| not counted |" in text and "| not tested: the advice never changed a move |" in text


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
