"""The rules of Patience. A pile is its cards, with the top one last."""

from rules import Grid, Pack, Place, card, cards, rule
from rules.table import ACE, Card, Cards

WASTE = Place("waste")
FOUNDATIONS = Grid("foundations", "f1 f2 f3 f4 f5 f6 f7 f8")
COLUMNS = Grid("columns", "c1 c2 c3 c4 c5 c6 c7 c8", "column")


@rule("patience.packs")
def pack() -> Pack:
    """
    >>> len(pack())
    104
    """
    return Pack("K Q J 10 9 8 7 6 5 4 3 2 A", copies=2)


@rule("patience.layout")
def first_column() -> tuple[int, int]:
    """How many cards of each column are dealt face down, and how many face up.

    >>> first_column()
    (3, 1)
    """
    return 3, 1


@rule("patience.foundations")
def builds_on(one: Card, foundation: Cards) -> bool:
    """
    >>> [builds_on(one, cards("AS")) for one in cards("2S 2C 3S")]
    [True, False, False]
    >>> builds_on(card("AH"), ()), builds_on(card("2H"), ())
    (True, False)
    """
    if not foundation:
        return one.rank == ACE
    return one.suit == foundation[-1].suit and one.rank == foundation[-1].rank + 1


def is_red(one: Card) -> bool:
    return one.suit in "HD"


@rule("patience.columns")
def goes_on(one: Card, column: Cards) -> bool:
    """
    >>> [goes_on(one, cards("9S")) for one in cards("8H 8C 7H")], goes_on(card("4D"), ())
    ([True, False, False], True)
    """
    if not column:
        return True
    return is_red(one) != is_red(column[-1]) and one.rank == column[-1].rank - 1


@rule("patience.runs")
def run(source: str, face_up: Cards) -> Cards:
    """The cards that go together from the waste or a column to another column.

    >>> run("c1", cards("9S 8H")), run("waste", cards("9S 8H"))
    ((9S, 8H), (8H,))
    """
    return face_up[-1:] if source == WASTE else face_up


@rule("patience.idle-move")
def is_idle(source: str, beneath: int, column: Cards) -> bool:
    """Whether a run, with so many cards beneath it, would only change one space for another.

    >>> is_idle("c1", 0, ()), is_idle("c1", 1, ()), is_idle("waste", 0, ())
    (True, False, False)
    """
    return source != WASTE and not beneath and not column


@rule("patience.uncovering")
def is_uncovered(face_down: int, face_up: int) -> bool:
    """Whether a column of so many cards has one to be turned up.

    >>> is_uncovered(3, 0), is_uncovered(3, 1), is_uncovered(0, 0)
    (True, False, False)
    """
    return face_down > 0 and face_up == 0


@rule("patience.stock")
def may_turn(stock: Cards) -> bool:
    """
    >>> may_turn(cards("7D")), may_turn(())
    (True, False)
    """
    return bool(stock)


@rule("patience.second-pass")
def may_renew(stock: Cards, waste: Cards, renewed: bool) -> bool:
    """
    >>> may_renew((), cards("7D"), renewed=False), may_renew((), cards("7D"), renewed=True)
    (True, False)
    """
    return bool(waste) and not stock and not renewed


@rule("patience.score")
def for_building() -> int:
    """
    >>> for_building()
    1
    """
    return 1


@rule("patience.end")
def is_won(built: int) -> bool:
    """
    >>> is_won(built=103), is_won(built=104)
    (False, True)
    """
    return built == 104
