"""The page of findings as it is being written: its blocks of Markdown, its tables and its plots."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.study.findings.answers import Answer
from rules.study.findings.figures import FILE, Run
from rules.study.findings.phrases import option_in_words, short_title
from rules.study.plots import Panel
from rules.table import GameKind

LABEL_WIDTH = 48
"""How many characters fit on a line beside a plot."""


@dataclass
class Page:
    """The text so far, the summary of its claims, and the plots that it names."""

    games: Mapping[str, GameKind]
    has_plots: bool = True
    blocks: list[str] = field(default_factory=list)
    summary: list[tuple[str, str]] = field(default_factory=list)
    plots: dict[str, tuple[str, Panel]] = field(default_factory=dict)

    def title_of(self, run: Run) -> str:
        return short_title(self.games[run.game])

    def units_of(self, run: Run) -> str:
        return f"{self.games[run.game].rules.unit}s"

    def size_of(self, run: Run, noun: str = "") -> str:
        """The number of players, and any rival readings."""
        kind = self.games[run.game]
        rivals = (option_in_words(kind, *one.split("=", 1)) for one in run.option.split())
        return ", ".join([f"{run.players}{noun}", *rivals])

    def answer(self, question: str, answer: Answer, *provisos: str) -> None:
        """Write an answer here, and in the summary. The provisos are left out of the summary."""
        self.summary.append((question, " ".join([answer.opening, *answer.rest])))
        self.paragraph(f"**{answer.opening}**", *answer.rest, *provisos)

    def paragraph(self, *sentences: str) -> None:
        if text := " ".join(filter(None, sentences)):
            self.blocks.append(text)

    def plot(self, name: str, title: str, panel: Panel) -> None:
        if not self.has_plots:
            return
        self.plots[name] = title, panel
        figures = [(e.value, row, s) for s, of in panel.series.items() for row, e in of.items()]
        least, most = (
            f"{value:{'.1%' if panel.percent else '+.2f'}} ({row}; {series})"
            for value, row, series in (min(figures), max(figures))
        )
        named = title if title.endswith(("?", "!", ".")) else f"{title}."
        alt = f"{named} Dots with intervals, from {least} to {most}. The table gives each figure."
        self.blocks.append(f"![{' '.join(alt.split())}]({FILE.parent}/{name}.svg)")

    def table(self, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.blocks.append(markdown_table(head, rows))

    def table_of(
        self, runs: Sequence[Run], bots: str, columns: Mapping[str, Callable[[Run], str]]
    ) -> None:
        rows = [
            [self.size_of(r), r.bots, *(of(r) for of in columns.values()), f"{r.deals:,}", r.seed]
            for r in runs
        ]
        self.table(["Players", bots, *columns, "Deals", "Seed"], rows)


def markdown_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = [[str(cell).replace("|", r"\|") for cell in line] for line in (head, *rows)]
    lines.insert(1, ["---"] * len(head))
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
