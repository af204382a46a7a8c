"""Work out odds: by counting every case if there are few enough, and otherwise by sampling."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, product
from math import comb, prod
from random import Random
from typing import Any

from rules.edition import Edition, Rule
from rules.edition.book_examples import Case
from rules.edition.verdicts import Finding
from rules.study.book_examples.data import BadExample, comparable, is_same, pieces_in
from rules.study.estimates import Tally
from rules.study.odds import Odds
from rules.table import PACK, Hand, without
from rules.table.catalog import games_of

MOST_COUNTED, SAMPLES = 3_000_000, 200_000
_MOST_DICE = 100

Counts = dict[str, Counter[Any]]
"""How often a function gave each value, by its arguments. The rows of a table share these."""


@dataclass(frozen=True)
class Lottery:
    """So many dice, each with these `faces`; or so many cards drawn from them at once.

    Several are given as a tuple, and one as itself.
    """

    number: int
    faces: tuple[Any, ...]
    are_dice: bool

    @property
    def size(self) -> int:
        faces = len(self.faces)
        return int(faces**self.number) if self.are_dice else comb(faces, self.number)

    def every(self) -> Iterable[Any]:
        if self.number == 1:
            return self.faces
        if self.are_dice:
            return product(self.faces, repeat=self.number)
        return combinations(self.faces, self.number)

    def one(self, random: Random) -> Any:
        if self.number == 1:
            return random.choice(self.faces)
        pick = random.choices if self.are_dice else random.sample
        return tuple(pick(self.faces, k=self.number))


def lottery_in(value: Any, edition: Edition, section: str) -> Lottery | None:
    """``{ dice = 2 }`` or ``{ draw = 5 }``."""
    if not isinstance(value, dict) or not value.keys() & {"dice", "draw"}:
        return None
    if "dice" in value:
        number, faces = value["dice"], value.get("faces", 6)
        is_sound = all(type(n) is int and 0 < n <= _MOST_DICE for n in (number, faces))
        if not is_sound or value.keys() - {"dice", "faces"}:
            raise BadExample(
                f"'dice' and 'faces' are numbers from 1 to {_MOST_DICE}, and stand alone"
            )
        return Lottery(number, tuple(range(1, faces + 1)), are_dice=True)
    pack = _cards(value, "from") if "from" in value else _pack_of(edition, section)
    pack, number = without(pack, _cards(value, "without")), value["draw"]
    if (
        type(number) is not int
        or not 0 < number <= len(pack)
        or value.keys() - {"draw", "from", "without"}
    ):
        raise BadExample(
            f"'draw' is a number from 1 to {len(pack)}, and may have 'from' and 'without'"
        )
    return Lottery(number, pack, are_dice=False)


def finding(rule: Rule, case: Case, arguments: dict[str, Any], counts: Counts) -> Finding:
    """A case for which the function gives None is not counted, as a throw that is made again."""
    try:
        odds = Odds.read(case.odds)
    except ValueError as error:
        raise BadExample(str(error)) from None
    lotteries = {name: one for name, one in arguments.items() if isinstance(one, Lottery)}
    if not lotteries or sum(not one.are_dice for one in lotteries.values()) > 1:
        raise BadExample("odds need some 'dice' or one 'draw' among what is 'given'")
    is_exact = prod(one.size for one in lotteries.values()) <= MOST_COUNTED
    if (key := repr(arguments)) not in counts:
        counts[key] = _count(rule, arguments, lotteries, is_exact)
    cases = sum(times for value, times in counts[key].items() if value is not None)
    if not cases:
        raise BadExample(f"{rule.name} gives None in every case")
    hits = sum(times for value, times in counts[key].items() if _happens(case, value))
    if is_exact:
        chance, method = Fraction(hits, cases), f"{hits:,} of {cases:,} cases, all counted"
        return Finding(case, case.odds, odds.like(chance), odds.allows(chance), method)
    tally = Tally()
    tally.add_all([1] * cases, {"hit": [1] * hits + [0] * (cases - hits)})
    share, low, high = (bound or 0.0 for bound in tally.share("hit"))
    method = f"in {cases:,} random cases; the 95% interval is {odds.like(low)} to {odds.like(high)}"
    return Finding(case, case.odds, f"about {odds.like(share)}", odds.allows(low, high), method)


def _happens(case: Case, value: Any) -> bool:
    if value is None:
        return False
    return bool(value >= case.at_least) if case.at_least is not None else is_same(case.when, value)


def _count(
    rule: Rule, arguments: dict[str, Any], lotteries: dict[str, Lottery], is_exact: bool
) -> Counter[Any]:
    function, random, counted = rule.function, Random(0), Counter[Any]()
    samples = (tuple([one.one(random) for one in lotteries.values()]) for _ in range(SAMPLES))
    arguments = dict(arguments)
    for drawn in _every([*lotteries.values()]) if is_exact else samples:
        arguments.update(zip(lotteries, drawn, strict=False))
        value = function(**arguments)
        # A list cannot be counted as it is, and an empty list of items is no points.
        counted[(comparable(value) or 0) if type(value) is list else value] += 1
    return counted


def _every(lotteries: list[Lottery]) -> Iterator[tuple[Any, ...]]:
    """As `product`, which would first make a list of each."""
    first, *rest = lotteries
    if not rest:
        return zip(first.every())
    return ((one, *others) for one in first.every() for others in _every(rest))


def _cards(value: dict[str, Any], key: str) -> Hand:
    pieces = tuple(named.piece for named in pieces_in(value.get(key, "")))
    if value.get(key) and not pieces:
        raise BadExample(f"{key!r} must be cards, as in 'AS 10H'")
    return pieces


def _pack_of(edition: Edition, section: str) -> Hand:
    kind = games_of(edition).get(section)
    return tuple(kind(seed=0).pack or PACK) if kind else PACK
