from fractions import Fraction

import pytest

from rules.study.odds import Odds


@pytest.mark.parametrize(
    ("printed", "chance", "agrees"),
    [
        ("7 to 2 against", Fraction(8, 36), True),
        ("10 to 3 against", Fraction(8, 36), False),
        ("7 to 2 on", Fraction(8, 36), False),
        ("5 to 4 on", Fraction(5, 9), True),
        ("even", Fraction(1, 2), True),
        ("even", Fraction(4, 9), False),
        ("508 to 1 against", Fraction(5108, 2598960), True),
        ("509 to 1 against", Fraction(5108, 2598960), False),
        ("2½ to 1 against", Fraction(10, 36), True),
        ("42%", Fraction(1098240, 2598960), True),
        ("42.0%", Fraction(1098240, 2598960), False),
    ],
)
def test_odds_are_judged_to_the_precision_printed(printed, chance, agrees):
    assert Odds.read(printed).allows(chance) is agrees


@pytest.mark.parametrize("printed", ["", "long", "0 to 1", "3 in 2", "150%", "7 to", "-1 to 2"])
def test_what_is_not_odds_is_refused(printed):
    with pytest.raises(ValueError, match="are not odds"):
        Odds.read(printed)
