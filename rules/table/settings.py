"""Readings and agreements: what may be chosen before a game starts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rules.edition import Reading
from rules.edition.faults import suggestion
from rules.edition.load import BUNDLED_ROOT
from rules.table import default_rules
from rules.table.errors import SetupError
from rules.table.grounds import Cited, citing
from rules.table.wording import listed

COUNTS = range(1, 1_000_001)


@dataclass(frozen=True, kw_only=True)
class Agreement:
    """A setting that is left to the players.

    `ground` is given as the rule function that leaves it to them, and is kept as that rule's id.
    """

    name: str
    ground: Any
    meaning: str
    default: int | str | None
    allowed: Sequence[int] | Sequence[str] = COUNTS

    def __post_init__(self) -> None:
        ground = citing(self.ground) if callable(self.ground) else self.ground
        object.__setattr__(self, "ground", getattr(ground, "id", ground))

    @property
    def choices(self) -> str:
        """What is allowed, in words."""
        if isinstance(self.allowed, range):
            return f"a whole number from {self.allowed[0]} to {self.allowed[-1]:,}"
        return listed(self.allowed)


TOURS = Agreement(
    name="tours",
    ground=default_rules.deals_in,
    meaning="How many times each player deals.",
    default=1,
)
PURSE = Agreement(
    name="purse",
    ground=default_rules.able_to_pay,
    meaning="The counters that each player starts with. Without a purse, players have credit.",
    default=None,
)
FORCED_PASSES = Agreement(
    name="forced-passes",
    ground=default_rules.passes_unasked,
    meaning="Whether a player who can only pass does so at once, or is asked like any other.",
    default="automatic",
    allowed=("automatic", "asked"),
)
MISTAKES = Agreement(
    name="mistakes",
    ground=default_rules.allows_mistakes,
    meaning="Whether mistakes are prevented, or may happen and be punished by the book's laws.",
    default="prevented",
    allowed=("prevented", "punished"),
)


def choose_readings(
    title: str,
    offered: Sequence[Reading],
    asked: object,
    defaults: Mapping[str, str] | None = None,
    root: Path = BUNDLED_ROOT,
) -> dict[str, str]:
    """The option in force for every reading."""
    chosen = dict(defaults or {reading.name: reading.default.name for reading in offered})
    for name, option in _named(title, "reading", list(chosen), asked):
        reading = next(reading for reading in offered if reading.name == name)
        options = [option.name for option in reading.options]
        if option not in options:
            message = f"The reading {name} is {listed(options)}, not {option!r}."
            raise SetupError(message, Cited.at(root, reading.near))
        chosen[name] = option
    return chosen


def choose_agreements(
    title: str, offered: Sequence[Agreement], asked: object, root: Path
) -> dict[str, Any]:
    """The value in force for every agreement."""
    chosen: dict[str, Any] = {agreement.name: agreement.default for agreement in offered}
    for name, value in _named(title, "agreement", list(chosen), asked):
        agreement = next(agreement for agreement in offered if agreement.name == name)
        fits = type(value) is type(agreement.allowed[0]) and value in agreement.allowed
        if not fits and not (value is None and agreement.default is None):
            message = f"The agreement {name} is {agreement.choices}, not {value!r}."
            raise SetupError(message, Cited.at(root, agreement.ground))
        chosen[name] = value
    return chosen


def _named(title: str, kind: str, known: list[str], asked: object) -> list[tuple[str, Any]]:
    """What was asked, by plain names: `put.tied_trick` is `tied-trick`."""
    if not isinstance(asked, Mapping):
        raise SetupError(f"The {kind}s are a mapping from a name to a value, not {asked!r}.")
    pairs = [(str(key).rpartition(".")[2].replace("_", "-"), v) for key, v in asked.items()]
    for name, _ in pairs:
        if name not in known:
            hint = suggestion(name, known) or "."
            others = listed(known, "and") or "none"
            raise SetupError(f"{title} has no {kind} {name!r}. It has {others}{hint}")
    return pairs


def whole_number(name: str, value: object, allowed: range | None = None) -> None:
    """Refuse anything but None or a whole number that is allowed."""
    if value is not None and (type(value) is not int or (allowed and value not in allowed)):
        bounds = f" from {allowed[0]} to {allowed[-1]:,}" if allowed else ""
        raise SetupError(f"{name} must be a whole number{bounds}, not {value!r}.")
