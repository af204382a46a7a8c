"""What a book says will happen in play. A game lists these as its `claims`, for bots to test."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Trial:
    """A table of bots at which a claim is tried. For advice, `bots` are the opponents."""

    bots: str = "sensible"
    _: KW_ONLY
    deals: int = 4000
    readings: Mapping[str, str] = field(default_factory=dict)
    players: Sequence[int] = ()
    """By default every size of table; or, for advice, the smallest and the largest."""
    aside: bool = False
    """Whether it is shown only for comparison, and has no say in the verdict."""


@dataclass(frozen=True)
class Claim:
    """`clause` is the id of the words that make it. `title` and `note` are Markdown."""

    clause: str
    title: str
    _: KW_ONLY
    note: str = ""
    trials: Sequence[Trial] = ()
    """By default, one with the game's sensible bots, if it has any, and one with random bots."""
    part: str = ""
    """Its name for `rulebook findings --only`. Claims of one part share the deals of a trial."""


@dataclass(frozen=True, kw_only=True)
class SeatClaim(Claim):
    """That the eldest hand, or the dealer, has an advantage or a disadvantage."""

    seat: Literal["eldest", "dealer"]
    gains: bool = True
    other_sense: str = ""
    """If the words may mean the other of those seats, the title under which that is judged."""
    part: str = "seats"


@dataclass(frozen=True, kw_only=True)
class FrequencyClaim(Claim):
    """That what the clause describes happens in more than some share of deals, or at some odds.

    It happens whenever an event cites the clause. Without `more_than` or `odds`, there is no
    verdict.
    """

    label: str = "It happens"
    """The heading of its column."""
    more_than: float | None = None
    part: str = "frequencies"
    odds: str = ""
    """As the book prints them, such as "7 to 2 against". They are judged to that precision."""
    happening: str = ""
    """What happens, in words that "in 3% of deals" can follow, such as "there is an opéra"."""


@dataclass(frozen=True, kw_only=True)
class AdviceClaim(Claim):
    """That a piece of advice pays. The clause must be among the game's `advice`."""

    part: str = "advice"
