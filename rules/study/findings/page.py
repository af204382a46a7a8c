"""Write the page of findings, and its plots, from the stored figures."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ocr_fix.file_kinds import Kind
from ocr_fix.files import write_atomically
from ocr_fix.saving import Write
from rules.games import game_class
from rules.study.estimates import Estimate
from rules.study.findings.figures import FILE, Part, Run
from rules.study.findings.readings import changes_the_pack, grouped, percent, strongest
from rules.study.findings.verdicts import (
    OFTEN,
    dependence,
    dependence_on_readings,
    saying,
    side,
    verdict,
)
from rules.study.plots import Panel, draw
from rules.study.wording import units_of
from rules.table.events import listed

PAGE = "findings.md"
KIND = Kind("a page of findings", "<!-- Written by `rulebook findings`", (".md",))

_INTRODUCTION = """\
<!-- Written by `rulebook findings`. To change it, edit rules/study/findings/page.py. -->

# Findings

The books give advice, and say who has the advantage. Here bots play the games to see whether it is
so. The results are of these bots, under the edition's conjectures and its default readings unless a
row names another. They are not a record of how people played."""

_METHOD = """\
## Method

A *gain* is a seat's balance less the table's average, so stakes that nobody has won count as shared
equally. Brackets and bars are 95% intervals. A claim is *borne out* or *contradicted* when the
whole interval lies on one side; about one interval in twenty misses the truth, and none is widened
to allow for there being many. A figure *depends on the bots* when two kinds of bot give intervals
that do not meet. Except for the readings, each deal starts from an empty table.

`rulebook findings` makes every figure on this page again. [The manual](manual/study.md) describes
the bots, the statistics, and how to ask questions of your own."""

_ONE_LEADER = """\
Under the default reading of {rulebook:reading}`who leads after a stop <poque.lead-after-stop>`, the
lead never leaves the player who has the hand, and nobody else has a choice of card. So the advice
on leading is also tried under the rival reading, where the lead changes hands."""

_ADVICE = {
    "poque.shed-low-cards": (
        "Poque: shed low cards first",
        "Without the advice, the bot leads its aces and then its longest sequence, which the book"
        " also advises; so this weighs one piece of its advice against another. The book's"
        " reason is that cards left in hand are paid by their points, so that is tried too.",
    ),
    "poque.shed-aces": (
        "Poque: shed aces before any other card",
        "Without the advice, the bot leads from its lowest card up, and so its aces last.",
    ),
    "nain-jaune.shed-board-cards": (
        "Nain jaune: be rid of the board cards quickly",
        "With the advice, the bot leads the run that reaches its richest board cards, and plays a"
        " board card before another of that rank. Without it, it pays them no heed.",
    ),
    "papillon.take-many": (
        "Papillon: take many cards at once",
        "Without the advice, the bot looks only to who will be able to take next.",
    ),
}


@dataclass
class Page:
    """The text so far, the summary of its claims, and the plots that it names."""

    runs: Sequence[Run]
    blocks: list[str] = field(default_factory=list)
    summary: list[tuple[str, str]] = field(default_factory=list)
    plots: dict[str, tuple[str, Panel]] = field(default_factory=dict)

    def on(self, topic: str) -> list[Run]:
        return [run for run in self.runs if run.topic == topic]

    def claim(self, title: str, runs: Sequence[Run], found: str, measure: str, note: str) -> None:
        provisos = dependence(runs, measure), dependence_on_readings(runs, measure)
        clause, found = runs[0].topic, " ".join(filter(None, [found, *provisos]))
        self.summary.append((title, found))
        quoted = f"> {{rulebook:quote}}`{clause}` ({{rulebook:clause}}`{clause}`)"
        self.blocks += [f"## {title}", quoted, f"**{found}** {note}".strip()]

    def plot(self, name: str, title: str, panel: Panel) -> None:
        self.plots[name] = title, panel
        figures = [(e.value, row, s) for s, of in panel.series.items() for row, e in of.items()]
        least, most = (
            f"{value:{'.1%' if panel.percent else '+.2f'}} ({row}; {series})"
            for value, row, series in (min(figures), max(figures))
        )
        alt = f"{title}. Dots with intervals, from {least} to {most}. The table gives each figure."
        self.blocks.append(f"![{alt}]({FILE.parent}/{name}.svg)")

    def table(self, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.blocks.append(_table(head, rows))

    def table_of(self, runs: Sequence[Run], bots: str, **columns: Callable[[Run], str]) -> None:
        head = ["Players", bots, *columns, "Deals", "Seed"]
        rows = [
            [
                _size(run),
                run.bots,
                *(of(run) for of in columns.values()),
                f"{run.deals:,}",
                run.seed,
            ]
            for run in runs
        ]
        self.table(head, rows)


def compose(parts: Mapping[str, Part]) -> tuple[str, dict[str, tuple[str, Panel]]]:
    """The page's text and its plots. A part that has not been run is left out."""
    page = Page([run for part in parts.values() for run in part.runs])
    if "seats" in parts:
        _place(page, "papillon.cut-for-deal", "Papillon: dealing is a disadvantage", "dealer", -1)
        _nobody_out(page)
        _place(page, "poque.having-the-hand", "Poque: having the hand is an advantage", "eldest", 1)
        page.blocks.append(_ONE_LEADER)
    if "advice" in parts:
        for clause, (title, note) in _ADVICE.items():
            _advice(page, clause, title, note)
    if "opera" in parts:
        _opera(page)
    if "readings" in parts:
        _readings(page, parts["readings"].runs)
    if "bots" in parts:
        _bots(page)
    summary = [_table(["The book says", "We find"], page.summary)] if page.summary else []
    return "\n\n".join([_INTRODUCTION, *summary, *page.blocks, _METHOD]) + "\n", page.plots


def write_page(docs: Path, parts: Mapping[str, Part], write: Write = write_atomically) -> None:
    text, plots = compose(parts)
    for name, (title, panel) in plots.items():
        draw(docs / FILE.parent / f"{name}.svg", title, [panel], write)
    write(docs / PAGE, text)


def _place(page: Page, clause: str, title: str, seat: str, expected: int) -> None:
    runs = page.on(clause)
    ours = sorted({ground for run in runs for ground in run.conjectures})
    cited = listed([f"{{rulebook:why}}`{ground}`" for ground in ours], "and")
    note = f"The deals called on these conjectures of ours: {cited}." if ours else ""
    page.claim(title, runs, verdict(runs, seat, expected), seat, note)
    who = "the dealer" if seat == "dealer" else "the player who has the hand"
    name = runs[0].game + ("-dealer" if seat == "dealer" else "-hand")
    panel = Panel("Gain, in counters a deal", _series(runs, seat))
    page.plot(name, f"{_title(runs[0])}: the gain of {who}", panel)
    columns: dict[str, Callable[[Run], str]] = {
        "Eldest's gain": lambda run: run.measures["eldest"].written("+.2f"),
        "Dealer's gain": lambda run: run.measures["dealer"].written("+.2f"),
        "The claim": lambda run: saying(side(run, seat, expected)),
    }
    page.table_of(runs, "Bots", **columns)


def _nobody_out(page: Page) -> None:
    runs = sorted(page.on("papillon.nobody-out"), key=lambda run: run.players)
    note = f"The book gives no number. We take “often” to mean more than {OFTEN:.0%} of deals."
    found = verdict(runs, "share", above=OFTEN)
    page.claim("Papillon: often nobody goes out", runs, found, "share", note)
    panel = Panel("Deals, %", _series(runs, "share"), percent=True)
    page.plot("papillon-nobody-out", "Papillon: deals in which nobody goes out", panel)
    page.table_of(runs, "Bots", **{"Nobody goes out": lambda run: percent(run, "share")})


def _advice(page: Page, clause: str, title: str, note: str) -> None:
    runs = page.on(clause)
    method = "One sensible bot plays the same cards with the advice and without, from every seat."
    page.claim(title, runs, verdict(runs, "worth"), "worth", f"{method} {note}")
    panel = Panel(
        "Gain from the advice, in counters a deal", _series(runs, "worth", "against {} bots")
    )
    page.plot(clause.replace(".", "-"), title, panel)
    columns: dict[str, Callable[[Run], str]] = {
        "Gain from the advice": lambda run: run.measures["worth"].written("+.2f"),
        "The claim": lambda run: saying(side(run, "worth")),
    }
    page.table_of(runs, "Opponents", **columns)


def _opera(page: Page) -> None:
    runs = page.on("nain-jaune.opera")
    note = f"The book does not say how rare an opéra is. {dependence(runs, 'share')}"
    page.blocks += [
        "## Nain jaune: how often is there an opéra?",
        "> {rulebook:quote}`nain-jaune.opera` ({rulebook:clause}`nain-jaune.opera`)",
        f"{note.strip()} No bot looks ahead to make one.",
    ]
    panel = Panel("Deals, %", _series(runs, "share"), percent=True)
    page.plot("nain-jaune-opera", "Nain jaune: deals that end in an opéra", panel)
    page.table_of(runs, "Bots", **{"Opéra": lambda run: percent(run, "share")})


def _readings(page: Page, runs: Sequence[Run]) -> None:
    groups = grouped(runs).values()
    ranked = sorted(
        (strongest(group) for group in groups if not changes_the_pack(group)),
        key=lambda pair: [-run.measures[m].value for run in pair for m in ("differs", "moved")],
    )
    page.blocks += [
        "## Which readings matter?",
        "The same deals are played under each option and under the default, at the smallest table"
        f" and at the largest, in sittings of {runs[0].length} deals so that stakes and marks carry"
        " over. A reading is ranked by the share of deals in which some seat's gain changes with"
        " sensible bots, at the option and table where that is greatest. *By how much* is what goes"
        " to another seat in such a deal. Sensible bots never bluff or hold back, so a reading"
        " that only allows such things has no effect on them. Random bots use every freedom, and"
        " one more choice changes all their later ones in that deal.",
    ]
    series = {
        f"{pair[0].bots} bots": {f"{_title(r)}: {r.topic}": r.measures["differs"] for r in pair}
        for pair in zip(*ranked, strict=True)
    }
    panel = Panel("Deals that end differently, %", series, percent=True)
    page.plot("readings", "How often a rival reading changes the result", panel)
    head = ["Reading", "Players", "Sensible bots", "By how much", "Random bots", "Deals", "Seed"]
    page.table(head, [_ranked_row(*pair) for pair in ranked])
    page.blocks.append(
        "A reading that changes the pack changes the cards dealt, so it cannot be ranked deal by"
        " deal. This is the change in the counters won in a deal, where it is greatest."
    )
    packs = [strongest(group) for group in groups if changes_the_pack(group)]
    page.table([*head[:3], *head[4:]], [_pack_row(*pair) for pair in packs])


def _ranked_row(run: Run, at_random: Run) -> list[object]:
    size = run.measures.get("moved when it differs")
    return [
        _reading(run),
        run.players,
        percent(run, "differs"),
        size.written(".1f").replace(" ", f" {units_of(run.game)} ", 1)
        if size
        else "no effect found",
        percent(at_random, "differs") + _depends(run, at_random, "differs"),
        f"{run.deals:,}",
        run.seed,
    ]


def _pack_row(run: Run, at_random: Run) -> list[object]:
    ours, theirs = (
        change.written("+.2f") + ("" if change.sign else "; no effect found")
        for change in (run.measures["turnover change"], at_random.measures["turnover change"])
    )
    theirs += _depends(run, at_random, "turnover change")
    return [_reading(run), run.players, ours, theirs, f"{run.deals:,}", run.seed]


def _bots(page: Page) -> None:
    page.blocks += [
        "## How good are the bots?",
        "One bot plays among random ones, from every seat on the same cards. Random play would gain"
        " nothing. Gains are in counters a deal, or points at Impériale. The searcher is slow, so"
        " it has few deals.",
    ]
    words = {1: "better", -1: "worse", 0: "no effect found"}
    rows = [
        [
            _title(r),
            r.players,
            r.bots,
            gain.written("+.2f"),
            words[gain.sign],
            f"{r.deals:,}",
            r.seed,
        ]
        for r in page.on("bots")
        for gain in [r.measures["gain"]]
    ]
    page.table(["Game", "Players", "Bot", "Gain", "Against random", "Deals", "Seed"], rows)


def _series(
    runs: Sequence[Run], measure: str, label: str = "{} bots"
) -> dict[str, dict[str, Estimate]]:
    series: dict[str, dict[str, Estimate]] = {}
    for run in runs:
        series.setdefault(label.format(run.bots), {})[_size(run, " players")] = run.measures[
            measure
        ]
    return series


def _size(run: Run, noun: str = "") -> str:
    return f"{run.players}{noun}" + (f", {run.option}" if run.option else "")


def _title(run: Run) -> str:
    return game_class(run.game).title.partition(" (")[0]


def _reading(run: Run) -> str:
    target = next(r.id for r in game_class(run.game).offered_readings() if r.name == run.topic)
    return f"{_title(run)}: {{rulebook:reading}}`{run.topic} <{target}>`, {run.option}"


def _depends(run: Run, at_random: Run, measure: str) -> str:
    return "; depends on the bots" if dependence([run, at_random], measure) else ""


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [head, ["---"] * len(head), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)
