"""What a study found, with all that is needed to find it again."""

import csv
import io
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from ocr_fix.safe_html import notebook_cell, notebook_table, tag
from rules.edition.plurals import counted
from rules.study.estimates import Estimate
from rules.study.sittings import Sitting

VERSION = 1


class Figure(NamedTuple):
    measure: str
    subject: str
    estimate: Estimate


@dataclass(frozen=True, kw_only=True)
class Result:
    sitting: Sitting
    deals: int
    """How many were played, which whole sittings may make more than were asked for."""
    seed: int
    rotated: bool = False
    figures: Sequence[Figure]
    games: int | None = None
    """How many whole games were played, if whole games were asked for."""

    def of(self, measure: str) -> dict[str, Estimate]:
        """The figures for a measure, by subject."""
        return {f.subject: f.estimate for f in self.figures if f.measure == measure}

    @property
    def conditions(self) -> str:
        """The table, the bots, the deals and the seed, in words."""
        table = self.sitting
        bots = ", ".join(table.bots) if len(set(table.bots)) > 1 else f"all {table.bots[0]}"
        rotated = ", seats rotated" if self.rotated else ""
        in_a_row = f" in sittings of {table.length}" if table.length > 1 else ""
        deals = f"{counted(self.deals, 'deal')}{in_a_row}"
        deals = counted(self.games, "whole game") if self.games else deals
        return (
            f"{counted(table.players, 'player')}; bots: {bots}{rotated}; {deals}; seed {self.seed}"
        )

    def as_dict(self) -> dict[str, Any]:
        """Plain data, for JSON."""
        return {
            "version": VERSION,
            **{key: value for key, value in asdict(self.sitting).items() if key != "root"},
            **({"length": None, "games": self.games} if self.games else {}),
            "rotated": self.rotated,
            "deals": self.deals,
            "seed": self.seed,
            "confidence": 0.95,
            "figures": [
                {"measure": measure, "subject": subject, **estimate._asdict()}
                for measure, subject, estimate in self.figures
            ],
        }

    def _repr_html_(self) -> str:
        def row(figure: Figure) -> list[str]:
            numbers = ["" if number is None else f"{number:.3f}" for number in figure.estimate]
            return [figure.measure, figure.subject, *numbers]

        chosen = {**self.sitting.readings, **self.sitting.agreements}
        settings = ", ".join(f"{k}={v}" for k, v in chosen.items() if v is not None)
        head = "Measure", "Of", "Value", "95% interval, from", "to"
        return notebook_cell(
            tag("p", tag("b", self.sitting.game), f": {self.conditions}"),
            tag("p", tag("small", settings)),
            notebook_table(head, map(row, self.figures)),
        )

    def as_csv(self) -> str:
        """A row for each figure. Each repeats the conditions, so that files can be joined."""
        data, out = self.as_dict(), io.StringIO()
        figures = data["figures"]
        shared = {key: data[key] for key in ("game", "players", "deals", "length", "seed")}
        shared |= {"bots": " ".join(data["bots"]), "rotated": self.rotated}
        for key in "readings", "agreements":
            shared[key] = " ".join(f"{k}={v}" for k, v in data[key].items() if v is not None)
        shared["version"] = VERSION
        if self.games:
            shared["games"] = self.games
        writer = csv.DictWriter(out, [*figures[0], *shared], lineterminator="\n")
        writer.writeheader()
        writer.writerows(figure | shared for figure in figures)
        return out.getvalue()
