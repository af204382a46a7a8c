"""Odds as a book prints them, and whether a chance agrees with them to the precision printed."""

import re
import unicodedata
from dataclasses import dataclass
from fractions import Fraction

_NUMBER = r"((?:[0-9][0-9,]{0,20})?(?:\.[0-9]{1,9}|[¼-¾⅐-⅞])?)"
_FORMS = {
    "to": re.compile(rf"{_NUMBER} to {_NUMBER}(?: (against|on|for|in favou?r))?"),
    "in": re.compile(rf"{_NUMBER} ?(?:in|/) ?{_NUMBER}"),
    "%": re.compile(rf"{_NUMBER} ?(?:%|per cent\.?)"),
}
_EVEN = "10 to 10"  # as 1 to 1, it would take in 5 to 4
_PLAINEST = 999  # the largest term of a ratio that is still given exactly


@dataclass(frozen=True)
class Odds:
    """`least` and `most` bound the chances that would be printed so. Neither is itself one.

    >>> odds = Odds.read("7 to 2 against")
    >>> odds.chance, odds.allows(Fraction(8, 36)), odds.allows(Fraction(1, 4))
    (Fraction(2, 9), True, False)
    >>> odds.like(Fraction(5, 36)), Odds.read("1 in 500").like(Fraction(5108, 2598960))
    ('31 to 5 against', '1 in 508.8')
    """

    printed: str
    form: str
    chance: Fraction
    least: Fraction
    most: Fraction

    @classmethod
    def read(cls, printed: str) -> "Odds":
        """Raises ValueError. The larger number of a pair is taken to be rounded, and not both."""
        words = " ".join(printed.lower().split())
        words = _EVEN if words in ("even", "evens") else words
        for form, pattern in _FORMS.items():
            if (found := pattern.fullmatch(words)) and all(found.groups()[:2]):
                numbers = [_number(text) for text in found.groups()[:2]]
                if all(number for number, _ in numbers):
                    is_on = form == "to" and found[3] not in (None, "against")
                    form = "on" if is_on else form
                    chance, *ends = (_chance(form, numbers, way) for way in (0, -1, 1))
                    if chance < 1:
                        return cls(printed, form, chance, min(ends), max(ends))
        raise ValueError(
            f"{printed!r} are not odds: write them as in '7 to 2 against', '5 to 4 on', 'even', "
            "'1 in 649' or '25%'"
        )

    def allows(self, low: Fraction | float, high: Fraction | float | None = None) -> bool:
        """Whether a chance, or some chance in an interval, would be printed so."""
        return low < self.most and (low if high is None else high) > self.least

    def like(self, chance: Fraction | float) -> str:
        """A chance, written in the same way. A float is an estimate, and is never a plain ratio."""
        if not 0 < chance < 1:
            return "certainty" if chance else "no chance"
        if self.form == "%":
            return f"{float(chance) * 100:.3g}%"
        is_plain = isinstance(chance, Fraction) and chance.denominator <= _PLAINEST
        if self.form == "in":
            exact = Fraction(chance)
            return (
                f"{exact.numerator} in {exact.denominator}"
                if is_plain
                else f"1 in {_decimal(1 / chance)}"
            )
        if chance == Fraction(1, 2):
            return "even"
        ratio, way = (
            max(chance, 1 - chance) / min(chance, 1 - chance),
            "on" if chance > 0.5 else "against",
        )
        exact = Fraction(ratio)
        return (
            f"{exact.numerator} to {exact.denominator} {way}"
            if is_plain
            else f"{_decimal(ratio)} to 1 {way}"
        )


def _number(text: str) -> tuple[Fraction, Fraction]:
    """Its value, and the unit of its last figure. A round number keeps two figures."""
    digits = text.replace(",", "")
    if not digits[-1].isdecimal():
        part = Fraction(unicodedata.numeric(digits[-1])).limit_denominator(10)
        return int(digits[:-1] or 0) + part, Fraction(1, part.denominator)
    whole, _, decimals = digits.partition(".")
    zeros = 0 if decimals else min(len(whole) - len(whole.rstrip("0")), max(len(whole) - 2, 0))
    return Fraction(digits), Fraction(10) ** (zeros - len(decimals))


def _chance(form: str, numbers: list[tuple[Fraction, Fraction]], way: int) -> Fraction:
    """With the rounded number moved by half its unit, one way or the other."""
    values = [value for value, _ in numbers]
    rounded = values.index(max(values))
    values[rounded] += way * numbers[rounded][1] / 2
    if form == "%":
        return values[0] / 100
    first, second = values
    return {"in": first / second, "to": second / (first + second), "on": first / (first + second)}[
        form
    ]


def _decimal(number: Fraction | float) -> str:
    return f"{float(number):,.{2 if number < 10 else 1 if number < 1000 else 0}f}"
