"""A simulation or a comparison, as text and as a plot."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ocr_fix.files import write_atomically
from ocr_fix.saving import Write
from rules.edition import cite
from rules.edition.load import edition_at
from rules.study.comparison import Comparison
from rules.study.plots import Panel, draw
from rules.study.results import Result

_CHANGES = {
    "differs": ("Deals that end differently", ".2%"),
    "moved": ("{units} that go elsewhere, a deal", ".2f"),
    "moved when it differs": ("  in a deal that ends differently", ".2f"),
    "turnover change": ("Change in {lower} won, a deal", "+.2f"),
    "dealer's gain change": ("Change in the dealer's gain", "+.2f"),
}


def simulation_text(result: Result) -> str:
    balances, times = result.of("balance"), result.of("times")
    seats = [
        (_seat(result, seat), gain.written("+.2f"), balances[seat].written("+.2f"))
        for seat, gain in result.of("gain").items()
    ]
    bots = [(f"{bot} bot", gain.written("+.2f"), "") for bot, gain in result.of("bot gain").items()]
    edition = edition_at(result.sitting.root)
    clauses = [
        (ground, cite(ground, edition=edition).basis, share.written(".1%"), times[ground].written())
        for ground, share in result.of("fires").items()
    ]
    wins = [(_seat(result, seat), won.written(".1%")) for seat, won in result.of("wins").items()]
    units = result.sitting.units.capitalize()
    blocks = [
        f"{_heading(result)}\nIntervals are 95%. A gain is a balance less the table's average."
        + _proviso(result),
        _columns([(f"{units} a deal", "Gain", "Balance"), *seats, *bots]),
        *([_columns([("Nothing was scored", "Deals won"), *wins])] if wins else []),
        f"Moves in a deal: {result.of('moves')['deal'].written('.1f')}",
        _columns([("Clause", "Basis", "Deals in which it fires", "Times a deal"), *clauses]),
    ]
    return "\n\n".join(blocks)


def comparison_text(result: Comparison) -> str:
    reading, units = result.reading, result.sitting.units
    options = [(f"  {option.name}", option.meaning) for option in reading.options]
    blocks = [
        f"{_heading(result)}\nIntervals are 95%.{_proviso(result)}",
        f"{reading.question} [{reading.near}]\n{_columns(options)}",
    ]
    for option in result.of("turnover change"):
        rows = [
            (f"  {label.format(units=units.capitalize(), lower=units)}", found.written(style))
            for measure, (label, style) in _CHANGES.items()
            if (found := result.of(measure).get(option))
        ]
        blocks.append(f"With {option} in place of {result.baseline}:\n{_columns(rows)}")
        if example := result.example(option):
            blocks.append(_example_text(example))
        elif option not in result.of("differs"):
            blocks.append("The packs differ, so the deals do too, and only averages are compared.")
        elif not result.of("differs")[option].value:
            blocks.append(
                "No effect was found. Other bots (--bots), another table (--players), longer\n"
                "sittings (--length) or more deals (--deals) may show one."
            )
    return "\n\n".join(blocks)


def plot_simulation(result: Result, path: Path, write: Write = write_atomically) -> None:
    gains = {_seat(result, seat): gain for seat, gain in result.of("gain").items()}
    gains |= {f"{bot} bot": gain for bot, gain in result.of("bot gain").items()}
    panels = [
        Panel(f"Gain, in {result.sitting.units} a deal", {"": gains}),
        Panel("Moves in a deal", {"": {"length": result.of("moves")["deal"]}}),
        Panel("Deals in which the clause fires, %", {"": result.of("fires")}, percent=True),
    ]
    draw(path, _plot_title(result, ""), panels, write)


def plot_comparison(result: Comparison, path: Path, write: Write = write_atomically) -> None:
    units = result.sitting.units
    panels = [
        Panel(label.format(units=units.capitalize(), lower=units) + ", %" * share, {"": of}, share)
        for measure, (label, style) in _CHANGES.items()
        if (of := result.of(measure)) and measure != "moved when it differs"
        for share in [style.endswith("%")]
    ]
    against = f"; {result.reading.name}, against {result.baseline}"
    draw(path, _plot_title(result, against), panels, write)


def _plot_title(result: Result, subject: str) -> str:
    table, bots, rest = _heading(result).split("; ", 2)
    return f"{table}{subject}\n{bots}\n{rest}; 95% intervals"


def _heading(result: Result) -> str:
    table = result.sitting
    kind = table.kind
    usual: dict[str, Any] = {r.name: r.default.name for r in kind.offered_readings()}
    usual |= {a.name: a.default for a in kind.offered_agreements(table.players)}
    chosen = {**table.readings, **table.agreements}
    unusual = "".join(f"; {name}={value}" for name, value in chosen.items() if value != usual[name])
    return f"{kind.title}: {result.conditions}{unusual}"


def _proviso(result: Result) -> str:
    table = result.sitting
    if table.kind.rules.bot is None and "sensible" in table.bots:
        return "\nThis game has no bot of its own, so the sensible bots play at random."
    return ""


def _seat(result: Result, seat: str) -> str:
    table = result.sitting
    places = {"seat 0": " (eldest)", f"seat {table.players - 1}": " (dealer)"}
    return seat + places.get(seat, "") if table.length == 1 else seat


def _example_text(example: dict[str, Any]) -> str:
    def told(events: Iterable[dict[str, Any]]) -> list[str]:
        return [f"    {event['text']} [{event['citation']}]" for event in events]

    lines = [f"A deal that shows it: deal {example['deal']} of the game seeded {example['seed']}."]
    lines += [f"    Seat {s} holds {hand}." for s, hand in enumerate(example["hands"]) if hand]
    lines += told(example["start"])
    for option, end in example["ends"].items():
        balances = " ".join(f"{balance:+}" for balance in end["balances"])
        lines += [f"  Then, with {option}:", *told(end["events"]), f"    Balances: {balances}"]
    return "\n".join(lines)


def _columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
