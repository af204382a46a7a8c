"""Draw figures as dots with their intervals. Needs the `plot` extra."""

import io
from collections.abc import Mapping, Sequence
from pathlib import Path
from textwrap import fill
from typing import Any, NamedTuple

from ocr_fix.file_kinds import Kind
from ocr_fix.files import write_atomically
from ocr_fix.saving import Write
from rules.study.estimates import Estimate
from rules.study.extras import require
from rules.table import SetupError

PLOT = Kind("a plot", r"(?:<[?!][^>]*>\s*)*<svg\b|(?:\x89PNG|%PDF-).*Matplotlib", (".svg",))

# A plot brings its own paper, so that it reads the same on a light page and on a dark one.
_PAPER, _INK, _RULE = "#fbf9f4", "#26231f", "#ddd8cc"
_MARKS = [("#1f5f99", "o"), ("#b4500f", "s"), ("#2c7350", "D")]
_STYLE = {
    "svg.fonttype": "none",
    "svg.hashsalt": "rulebook",
    "text.parse_math": False,
    "font.size": 10,
    "figure.facecolor": _PAPER,
    "axes.facecolor": _PAPER,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], _INK),
}
_UNDATED: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None},
    "png": {},
}


class Panel(NamedTuple):
    """`series` gives, for each name in the legend, the figure in each row."""

    axis: str
    series: Mapping[str, Mapping[str, Estimate]]
    percent: bool = False

    @property
    def rows(self) -> list[str]:
        return list(dict.fromkeys(row for figures in self.series.values() for row in figures))


def check_plot(path: Path) -> str:
    """The format that a file's name asks for. Call it before the work, so that none is lost."""
    kind = path.suffix.lower().removeprefix(".")
    if kind not in _UNDATED:
        raise SetupError(f"{path}: a plot's name must end in .svg, .png or .pdf.")
    require("matplotlib", "plot")
    return kind


def draw(path: Path, title: str, panels: Sequence[Panel], write: Write = write_atomically) -> None:
    """Write the panels, one above another."""
    kind, out = check_plot(path), io.BytesIO()
    heights = [0.7 + len(p.rows) * (0.14 + 0.09 * len(p.series)) for p in panels]
    with require("matplotlib", "plot").rc_context(_STYLE):
        canvas = require("matplotlib.figure", "plot").Figure
        figure = canvas(figsize=(7, 0.7 + sum(heights)), layout="constrained")
        figure.suptitle("\n".join(fill(line, 76) for line in title.splitlines()), fontsize=11)
        grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights)
        for (axes,), panel in zip(grid, panels, strict=True):
            _draw_panel(axes, panel)
        if len(panels[0].series) > 1:
            legend = grid[0][0].get_legend_handles_labels()
            figure.legend(*legend, loc="outside lower center", ncols=3, frameon=False)
        figure.savefig(out, format=kind, dpi=130, metadata=_UNDATED[kind])
    write(path, out.getvalue())


def _draw_panel(axes: Any, panel: Panel) -> None:
    rows, scale = panel.rows, 100 if panel.percent else 1
    for number, (name, figures) in enumerate(panel.series.items()):
        colour, marker = _MARKS[number % len(_MARKS)]
        shift = 0.26 * (number - (len(panel.series) - 1) / 2)
        places = [rows.index(row) + shift for row in figures]
        for place, (_, low, high) in zip(places, figures.values(), strict=True):
            if low is not None and high is not None:
                axes.plot([low * scale, high * scale], [place, place], color=colour)
        values = [estimate.value * scale for estimate in figures.values()]
        axes.plot(values, places, marker, color=colour, markersize=4.5, label=name)
    axes.set_axisbelow(True)
    axes.axvline(0, color=_INK, linewidth=0.8, zorder=1)
    axes.set_yticks(range(len(rows)), rows)
    axes.set_yticks([row + 0.5 for row in range(len(rows))], minor=True)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    axes.set_xlabel(panel.axis)
    axes.grid(axis="x", color=_RULE, linewidth=0.6)
    axes.grid(axis="y", which="minor", color=_RULE, linewidth=0.6)
    axes.tick_params(which="both", length=0)
    axes.spines[:].set_visible(False)
