"""Averages for a deal, with 95% intervals, from sums that take no more room as the deals go by."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from itertools import islice
from math import sqrt
from operator import mul
from statistics import NormalDist
from typing import NamedTuple

_Z = NormalDist().inv_cdf(0.975)
_FEWEST_TRIALS = 5


class Estimate(NamedTuple):
    """A figure and its 95% interval. The bounds are None when the trials were too few."""

    value: float
    low: float | None = None
    high: float | None = None

    @property
    def sign(self) -> int:
        """1 or -1 if the whole interval lies on that side of zero, and otherwise 0."""
        if self.low is None or self.high is None:
            return 0
        return (self.low > 0) - (self.high < 0)

    def is_apart_from(self, other: "Estimate") -> bool:
        """Whether the two intervals have nothing in common."""
        if self.low is None or self.high is None or other.low is None or other.high is None:
            return False
        return self.high < other.low or other.high < self.low

    def written(self, style: str = ".2f") -> str:
        """
        >>> Estimate(0.25, 0.2, 0.31).written(".0%")
        '25% (20% to 31%)'
        """
        if self.low is None or self.high is None:
            return f"{self.value:{style}} (too few deals for an interval)"
        return f"{self.value:{style}} ({self.low:{style}} to {self.high:{style}})"


class Tally:
    """Counts over independent trials, each of one deal or several.

    The deals of one trial may depend on one another, so intervals go by the spread between trials.
    All the sums are whole numbers, so the order in which tallies are merged changes nothing.

    >>> tally = Tally()
    >>> for heads in [1, 0, 0, 0] * 25:
    ...     tally.add(deals=1, counts={"heads": heads})
    >>> tally.share("heads").written(".1%")
    '25.0% (17.5% to 34.3%)'
    """

    def __init__(self) -> None:
        self.trials = self.deals = self._deals_squared = 0
        self.totals: Counter[Hashable] = Counter()
        self._squares: Counter[Hashable] = Counter()
        self._products: Counter[Hashable] = Counter()

    def add(self, deals: int, counts: Mapping[Hashable, int]) -> None:
        """Record a trial. What it does not count is taken as zero."""
        self.trials += 1
        self.deals += deals
        self._deals_squared += deals * deals
        for key, count in counts.items():
            self.totals[key] += count
            self._squares[key] += count * count
            self._products[key] += count * deals

    def add_all(self, sizes: Sequence[int], columns: Mapping[Hashable, Sequence[int]]) -> None:
        """Record trials of so many deals each, far quicker. A column has a count for each deal."""
        self.trials += len(sizes)
        self.deals += sum(sizes)
        self._deals_squared += sum(map(mul, sizes, sizes))
        for key, counts in columns.items():
            if len(counts) > len(sizes):
                by_deal = iter(counts)
                counts = [sum(islice(by_deal, size)) for size in sizes]
            self.totals[key] += sum(counts)
            self._squares[key] += sum(map(mul, counts, counts))
            self._products[key] += sum(map(mul, counts, sizes))

    def merge(self, other: "Tally") -> None:
        self.trials += other.trials
        self.deals += other.deals
        self._deals_squared += other._deals_squared
        self.totals.update(other.totals)
        self._squares.update(other._squares)
        self._products.update(other._products)

    def mean(self, key: Hashable, *, divisor: int = 1, signed: bool = True) -> Estimate:
        """The average for a deal, with Student's interval."""
        value = self.totals[key] / self.deals
        if self.trials < _FEWEST_TRIALS:
            return Estimate(value / divisor)
        margin = _student(self.trials - 1) * sqrt(self._variance(key))
        low = value - margin if signed else max(0.0, value - margin)
        return Estimate(value / divisor, low / divisor, (value + margin) / divisor)

    def share(self, key: Hashable) -> Estimate:
        """The share of deals in which something happened, with Wilson's interval.

        Deals that go together are counted as the fewer independent deals that they are worth.
        """
        share, size = self.totals[key] / self.deals, float(self.trials)
        if self.deals > self.trials > 1 and (variance := self._variance(key)):
            size = min(self.deals, max(size, share * (1 - share) / variance))
        pull = _Z * _Z / size
        middle = (share + pull / 2) / (1 + pull)
        margin = sqrt(pull * share * (1 - share) + pull * pull / 4) / (1 + pull)
        low = middle - margin if share > 0 else 0.0
        return Estimate(share, low, middle + margin if share < 1 else 1.0)

    def _variance(self, key: Hashable) -> float:
        """Of the ratio of a total to the number of deals, by the delta method."""
        total, deals = self.totals[key], self.deals
        residuals = (
            self._squares[key] * deals * deals
            - 2 * self._products[key] * total * deals
            + self._deals_squared * total * total
        )
        return residuals * self.trials / ((self.trials - 1) * deals**4)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's distribution, by the Cornish-Fisher expansion.

    >>> round(_student(4), 2), round(_student(30), 3)
    (2.77, 2.042)
    """
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return sum(term / float(freedom) ** power for power, term in enumerate(terms))
