"""The file of figures: what was measured, and under what conditions."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ocr_fix.files import write_atomically
from ocr_fix.saving import Write
from rules.study.estimates import Estimate

VERSION = 1
FILE = Path("findings", "figures.json")
"""Within the folder of the docs."""


class FiguresError(ValueError):
    """The file of figures is damaged, or newer than this release."""


@dataclass(frozen=True, kw_only=True)
class Run:
    """The figures from one table of bots. `topic` is a clause's id, or a reading's name."""

    topic: str
    game: str
    players: int
    bots: str
    deals: int
    length: int
    seed: int
    option: str = ""
    """Of the reading that is the topic; or `NAME=OPTION`, where another reading was changed."""
    measures: Mapping[str, Estimate]
    conjectures: Sequence[str] = field(default_factory=list)
    """Those that fired."""
    aside: bool = False
    """Whether it is shown only for comparison."""


@dataclass(frozen=True)
class Part:
    """`fingerprint` tells which rules and bots made the runs, as `GAME=DIGEST` for each game."""

    fingerprint: str = ""
    runs: Sequence[Run] = ()

    @property
    def digests(self) -> dict[str, str]:
        return dict(pair.partition("=")[::2] for pair in self.fingerprint.split())

    def updated(self, game: str, digest: str, runs: Sequence[Run]) -> "Part":
        """With new runs in place of a game's old ones."""
        pairs = sorted((self.digests | {game: digest}).items())
        every = sorted([*(r for r in self.runs if r.game != game), *runs], key=lambda r: r.game)
        return Part(" ".join(f"{name}={its}" for name, its in pairs if its), every)


def read_figures(path: Path) -> dict[str, Part]:
    """The parts by name. There are none if the file is absent."""
    try:
        data = json.loads(path.read_bytes())
        if data["version"] != VERSION:
            raise ValueError(
                f"its version is {data['version']!r}, and this release reads {VERSION}"
            )
        return {
            name: Part(str(part["fingerprint"]), [_run(**run) for run in part["runs"]])
            for name, part in data["parts"].items()
        }
    except FileNotFoundError:
        return {}
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        cause = f"it lacks {error}" if isinstance(error, KeyError) else error
        raise FiguresError(f"{path}: cannot read the figures: {cause}") from None


def write_figures(path: Path, parts: Mapping[str, Part], write: Write = write_atomically) -> None:
    """One run to a line, so that a change can be read."""
    blocks = []
    for name, part in sorted(parts.items()):
        runs = ",\n".join(json.dumps(_plain(run), ensure_ascii=False) for run in part.runs)
        head = f'{json.dumps(name)}: {{"fingerprint": {json.dumps(part.fingerprint)}'
        blocks.append(f'{head}, "runs": [\n{runs}\n]}}')
    body = ",\n".join(blocks)
    write(path, f'{{"version": {VERSION}, "confidence": 0.95, "parts": {{\n{body}\n}}}}\n')


def _run(measures: Mapping[str, Sequence[float | None]], **fields: Any) -> Run:
    for key in "topic", "game", "bots", "players", "deals", "length", "seed":
        if type(fields[key]) is not (str if key in ("topic", "game", "bots") else int):
            raise ValueError(f"a run has {fields[key]!r} for its {key}")
    estimates = {}
    for name, (value, *bounds) in measures.items():
        if value is None:
            raise ValueError(f"a run has no value for {name}")
        estimates[name] = Estimate(float(value), *(b if b is None else float(b) for b in bounds))
    return Run(measures=estimates, **fields)


def _plain(run: Run) -> dict[str, object]:
    measures = {
        name: [None if number is None else float(f"{number:.6g}") for number in estimate]
        for name, estimate in run.measures.items()
    }
    said = {key: value for key, value in asdict(run).items() if value or key == "seed"}
    return said | {"measures": measures}
