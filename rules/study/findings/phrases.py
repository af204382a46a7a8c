"""The turns of phrase that the answers share: games, sizes of table, amounts and shares."""

from collections.abc import Iterable, Sequence

from rules.edition import Choice
from rules.edition.description import quoted
from rules.edition.plurals import plural
from rules.study.findings.figures import Run
from rules.table import GameKind, listed
from rules.table.narration import deal_word


def short_title(kind: GameKind) -> str:
    return kind.title.partition(" (")[0]


def option_in_words(kind: GameKind, reading: str, option: str) -> str:
    """Its meaning, in quotation marks; or its name, if the game no longer has it."""
    offered = (Choice(r, o) for r in kind.offered_readings() for o in r.options)
    return next(
        (quoted(one) for one in offered if str(one) == f"{reading}={option}"), f"“{option}”"
    )


def in_play(kinds: Iterable[GameKind]) -> str:
    return f"In our simulated play of {listed([*dict.fromkeys(map(short_title, kinds))], 'and')}"


def players(kind: GameKind, runs: Sequence[Run]) -> str:
    """Such as " with 3 to 6 players"; or nothing, for a game that has one size of table."""
    if len(kind.table_sizes()) == 1:
        return ""
    sizes = sorted({run.players for run in runs})
    is_unbroken = len(sizes) > 2 and sizes[-1] - sizes[0] == len(sizes) - 1
    numbers = f"{sizes[0]} to {sizes[-1]}" if is_unbroken else listed(sizes)
    return f" with {numbers} {plural(sizes[-1], 'player')}"


def amount(value: float) -> str:
    """Its size, without a sign.

    >>> amount(-2.98), amount(0.857), amount(0.0031), amount(1234.5)
    ('3.0', '0.86', '0.003', '1,234')
    """
    size = abs(value)
    return f"{size:,.{0 if size >= 20 else 1 if size >= 0.995 else 2 if size >= 0.01 else 3}f}"


def share(value: float) -> str:
    """
    >>> share(0.407), share(0.0261), share(0.003), share(0.00002), share(0.998), share(1)
    ('41%', '2.6%', '0.3%', '0.002%', '99.8%', '100%')
    """
    if 0.995 <= value < 1:  # not to be rounded to a certainty
        return f"{min(value, 0.999):.1%}"
    return f"{value:.0%}" if value >= 0.1 else f"{float(f'{value * 100:.2g}'):g}%"


def span(least: str, most: str) -> str:
    return least if least == most else f"{least} to {most}"


def each_deal(kind: GameKind, values: Iterable[float]) -> str:
    """Such as "6.6 to 9.1 counters a deal". The values are all of one sign."""
    sizes = sorted(map(abs, values))
    amounts = span(amount(sizes[0]), amount(sizes[-1]))
    return f"{amounts} {kind.rules.unit}s a {deal_word(kind.rules)}"
