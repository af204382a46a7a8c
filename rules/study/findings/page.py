"""Write the page of findings, and its plots, from the stored figures."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import fill

from ocr_fix.file_kinds import Kind
from ocr_fix.files import write_atomically
from ocr_fix.saving import Write
from rules.study.estimates import Estimate
from rules.study.findings.blocks import LABEL_WIDTH, Page, markdown_table
from rules.study.findings.claim_section import write_claim
from rules.study.findings.figures import FILE, Part, Run
from rules.study.findings.overviews import bots_answer, readings_answer
from rules.study.findings.phrases import option_in_words
from rules.study.findings.plan import BOTS, READINGS
from rules.study.findings.readings import changes_the_pack, grouped, percent, strongest
from rules.study.findings.verdicts import dependence
from rules.study.plots import Panel, draw
from rules.table.catalog import EditionLike, games_of

PAGE = "findings.md"
KIND = Kind("a page of findings", "<!-- Written by `rulebook findings`", (".md",))
_MANUAL = "manual/reference/study.md"
_WHICH_READINGS, _HOW_GOOD = "Which readings matter?", "How good are the bots?"

_INTRODUCTION = """\
<!-- Written by `rulebook findings`. To change it, edit the games' claims. -->

# Findings

Here bots play the games, to see whether what the text claims is so, and which doubtful readings
matter. Each answer begins with a sentence that can be quoted on its own. Unless it says otherwise,
that sentence gives the averages of our *sensible* bots, which follow the book's advice and our own
rules of thumb, under the conjectures and the readings that this edition adopts. The results are not
a record of how people played."""

_METHOD = """\
## Method

A *gain* is a seat's balance less the table's average, so stakes that nobody has won count as shared
equally. Brackets and bars are 95% intervals. A claim is *borne out* or *contradicted* when the
whole interval lies on one side; about one interval in twenty misses the truth, and none is widened
to allow for there being many. A figure *depends on the bots* when two kinds of bot give intervals
that do not meet. Except for the readings, each deal starts from an empty table.

`rulebook findings` makes every figure on this page again."""

_SEE_MANUAL = f""" [The manual]({_MANUAL}) describes
the bots, the statistics, and how to ask questions of your own."""


def compose(
    parts: Mapping[str, Part], edition: EditionLike = None, has_plots: bool = True
) -> tuple[str, dict[str, tuple[str, Panel]]]:
    """The page's text and its plots. What has not been run, or is no longer there, is left out."""
    page = Page(games_of(edition), has_plots)

    def runs_of(part: str) -> list[Run]:
        runs = parts[part].runs if part in parts else ()
        return [run for game in page.games for run in runs if run.game == game]

    for game, kind in page.games.items():
        for claim in kind.rules.claims:
            write_claim(page, claim, [run for run in runs_of(claim.part) if run.game == game])
    if readings := [run for run in runs_of(READINGS) if _target(page, run)]:
        _readings(page, readings)
    if bots := runs_of(BOTS):
        _bots(page, bots)
    summary = [markdown_table(["Question", "Answer"], page.summary)] if page.summary else []
    has_manual = any((kind.root / "docs" / _MANUAL).is_file() for kind in page.games.values())
    method = _METHOD + _SEE_MANUAL * has_manual
    return "\n\n".join([_INTRODUCTION, *summary, *page.blocks, method]) + "\n", page.plots


def write_page(
    docs: Path,
    parts: Mapping[str, Part],
    write: Write = write_atomically,
    edition: EditionLike = None,
    has_plots: bool = True,
) -> None:
    text, plots = compose(parts, edition, has_plots)
    for name, (title, panel) in plots.items():
        draw(docs / FILE.parent / f"{name}.svg", title, [panel], write)
    write(docs / PAGE, text)


def _readings(page: Page, runs: Sequence[Run]) -> None:
    groups = grouped(runs).values()
    ranked = sorted(
        (strongest(group) for group in groups if not changes_the_pack(group)),
        key=lambda pair: [-run.measures[m].value for run in pair for m in ("differs", "moved")],
    )
    packs = [strongest(group) for group in groups if changes_the_pack(group)]
    answer = readings_answer(page, [run for run, _ in ranked], [run for run, _ in packs])
    page.paragraph(f"## {_WHICH_READINGS}")
    page.answer(_WHICH_READINGS, answer)
    page.blocks += [
        "The same deals are played under each option and under the default, at the smallest table"
        f" and at the largest, in sittings of {runs[0].length} deals so that stakes and marks carry"
        " over. A reading is ranked by the share of deals in which some seat's gain changes with"
        " sensible bots, at the option and table where that is greatest. *By how much* is what goes"
        " to another seat in such a deal. A reading that only allows what sensible bots never do,"
        " such as bluffing, has no effect on them. Random bots use every freedom, and one more"
        " choice changes all their later ones in that deal.",
    ]
    if any(run is at_random for run, at_random in ranked):
        page.blocks.append("A game that has no sensible bot is ranked by its random bots.")
    head = ["Reading", "Players", "Sensible bots", "By how much", "Random bots", "Deals", "Seed"]
    if ranked:
        series: dict[str, dict[str, Estimate]] = {}
        for run in (run for pair in ranked for run in pair):
            rows = series.setdefault(f"{run.bots} bots", {})
            label = fill(f"{page.title_of(run)}: {_question(page, run)}", LABEL_WIDTH)
            rows[label] = run.measures["differs"]
        panel = Panel("Deals that end differently, %", series, percent=True)
        page.plot("readings", "How often a rival reading changes the result", panel)
        page.table(head, [_ranked_row(page, *pair) for pair in ranked])
    if packs:
        page.blocks.append(
            "A reading that changes the pack changes the cards dealt, so it cannot be ranked deal"
            " by deal. This is the change in what is won in a deal, where it is greatest."
        )
        page.table([*head[:3], *head[4:]], [_pack_row(page, *pair) for pair in packs])


def _ranked_row(page: Page, run: Run, at_random: Run) -> list[object]:
    size, units = run.measures.get("moved when it differs"), page.units_of(run)
    return [
        _reading(page, run),
        run.players,
        "none" if run is at_random else percent(run, "differs"),
        size.written(".1f").replace(" ", f" {units} ", 1) if size else "no effect found",
        percent(at_random, "differs") + _depends(run, at_random, "differs"),
        f"{run.deals:,}",
        run.seed,
    ]


def _pack_row(page: Page, run: Run, at_random: Run) -> list[object]:
    ours, theirs = (
        change.written("+.2f").replace(" ", f" {page.units_of(run)} ", 1)
        + ("" if change.sign else "; no effect found")
        for change in (run.measures["turnover change"], at_random.measures["turnover change"])
    )
    ours = "none" if run is at_random else ours
    theirs += _depends(run, at_random, "turnover change")
    return [_reading(page, run), run.players, ours, theirs, f"{run.deals:,}", run.seed]


def _bots(page: Page, runs: Sequence[Run]) -> None:
    page.paragraph(f"## {_HOW_GOOD}")
    page.answer(_HOW_GOOD, bots_answer(page, runs))
    page.blocks += [
        "One bot plays among random ones, from every seat on the same deals. Random play would gain"
        " nothing. The searcher is slow, so it has few deals.",
    ]
    words = {1: "better", -1: "worse", 0: "no effect found"}
    rows = []
    for run in runs:
        gain = run.measures["gain"]
        written = gain.written("+.2f").replace(" ", f" {page.units_of(run)} ", 1)
        found = written, words[gain.sign], f"{run.deals:,}", run.seed
        rows.append([page.title_of(run), run.players, run.bots, *found])
    page.table(["Game", "Players", "Bot", "Gain a deal", "Against random", "Deals", "Seed"], rows)


def _target(page: Page, run: Run) -> str:
    """The id of a run's reading, if its game still has it."""
    return next((r.id for r in page.games[run.game].offered_readings() if r.name == run.topic), "")


def _question(page: Page, run: Run) -> str:
    """That of a run's reading; or its name, if the game no longer has it."""
    offered = page.games[run.game].offered_readings()
    return next((" ".join(r.question.split()) for r in offered if r.name == run.topic), run.topic)


def _reading(page: Page, run: Run) -> str:
    question = _question(page, run).replace("`", "").replace("<", "‹")  # these would end the link
    link = f"{{rulebook:reading}}`{question} <{_target(page, run)}>`"
    meaning = option_in_words(page.games[run.game], run.topic, run.option)
    return f"{page.title_of(run)}: {link} {meaning}"


def _depends(run: Run, at_random: Run, measure: str) -> str:
    return "; depends on the bots" if dependence([run, at_random], measure) else ""
