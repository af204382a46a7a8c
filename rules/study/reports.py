"""A simulation or a comparison, as text and as a plot."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ocr_fix.files import write_atomically
from ocr_fix.saving import Write
from rules.edition import cite
from rules.edition.load import edition_at
from rules.study.comparison import Comparison
from rules.study.estimates import Estimate
from rules.study.plots import Panel, draw
from rules.study.results import Result
from rules.study.whole_games import BOT_WON, CHANGE, DEALS, DIFFERS, UNWON, WON, seat_under

_CHANGES = {
    "differs": ("Deals that end differently", ".2%"),
    "moved": ("{units} that go elsewhere, a deal", ".2f"),
    "moved when it differs": ("  in a deal that ends differently", ".2f"),
    "turnover change": ("Change in {lower} won, a deal", "+.2f"),
    "dealer's gain change": ("Change in the dealer's gain", "+.2f"),
}


def simulation_text(result: Result) -> str:
    if result.games:
        return _games_text(result)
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
        f"{_heading(result)}\nIntervals are 95%.{_seating(result)}{_proviso(result)}",
        f"{reading.question} [{reading.near}]\n{_columns(options)}",
    ]
    if result.games:
        blocks += [_option_text(result, option) for option in _rivals(result)]
    for option in result.of("turnover change"):
        rows = [
            (f"  {label.format(units=units.capitalize(), lower=units)}", found.written(style))
            for measure, (label, style) in _CHANGES.items()
            if (found := result.of(measure).get(option))
        ]
        blocks.append(f"With {option} in place of {result.baseline}:\n{_columns(rows)}")
        if example := result.example(option):
            blocks.append(_example_text(example, has_dealer=result.sitting.has_dealer))
        elif option not in result.of("differs"):
            blocks.append("The packs differ, so the deals do too, and only averages are compared.")
        elif not result.of("differs")[option].value:
            blocks.append(
                "No effect was found. Other bots (--bots), another table (--players), longer\n"
                "sittings (--length) or more deals (--deals) may show one."
            )
    return "\n\n".join(blocks)


def plot_simulation(result: Result, path: Path, write: Write = write_atomically) -> None:
    if result.games:
        panel = Panel("Games won, %", {"": _shares_won(result)}, percent=True)
        draw(path, _plot_title(result, ""), [panel], write)
        return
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
    if result.games:
        panels = _option_panels(result)
    against = f"; {result.reading.name}, against {result.baseline}"
    draw(path, _plot_title(result, against), panels, write)


def _games_text(result: Result) -> str:
    rows = [(who, won.written(".1%")) for who, won in _shares_won(result).items()]
    notes = []
    if result.of(BOT_WON):
        notes.append("A bot's figure is the share that one player of its kind wins.")
    if sum(share.value for m in (WON, UNWON) for share in result.of(m).values()) > 1 + 1e-9:
        notes.append("A game that several seats win counts for each of them.")
    if _is_always_the_same(result):
        notes.append("These bots play the same game every time, so the intervals mean nothing.")
    shares = _columns([("Winner", "Games won"), *rows])
    if result.sitting.players == 1:
        shares = f"Games won: {rows[0][1]}"
    blocks = [
        f"{_heading(result)}\nIntervals are 95%.{_seating(result)}{_proviso(result)}",
        "\n".join([shares, *notes]),
    ]
    word, deals = result.sitting.deal_word, result.of(DEALS)["game"]
    if word != "game":
        blocks.append(f"{word.capitalize()}s in a game: {deals.written('.1f')}")
    elif deals.value > 1:
        blocks.append(f"Each whole game is a match of {deals.written('.1f')} single games.")
    return "\n\n".join(blocks)


def _shares_won(result: Result) -> dict[str, Estimate]:
    shares = {_seat(result, seat): won for seat, won in result.of(WON).items()}
    shares |= {f"{bot} bot": won for bot, won in result.of(BOT_WON).items()}
    if result.of(UNWON) and result.sitting.players > 1:
        shares["nobody"] = result.of(UNWON)["game"]
    return shares


def _is_always_the_same(result: Result) -> bool:
    """A game without chance, between bots that draw no lots, is one game played over and over."""
    if result.games == 1 or any(0 < share.value < 1 for share in result.of(WON).values()):
        return False
    first, *others = (result.sitting.play_game(seed).events for seed in range(3))
    return all(events == first for events in others)


def _rivals(result: Comparison) -> list[str]:
    return [option.name for option in result.reading.options if option.name != result.baseline]


def _by_seat(result: Comparison, measure: str, option: str) -> dict[str, Estimate]:
    figures, seats = result.of(measure), range(result.sitting.players)
    return {_seat(result, f"seat {seat}"): figures[seat_under(option, seat)] for seat in seats}


def _option_text(result: Comparison, option: str) -> str:
    before, after = (_by_seat(result, WON, name) for name in (result.baseline, option))
    rows = [
        (f"  {seat}", before[seat].written(".1%"), after[seat].written(".1%"), by.written("+.1%"))
        for seat, by in _by_seat(result, CHANGE, option).items()
    ]
    head = "  Games won", result.baseline, option, "Change"
    differs = result.of(DIFFERS).get(option)
    last = (
        f"Games whose winner differs: {differs.written('.1%')}"
        if differs
        else "The packs differ, so the games do too, and only the shares are compared."
    )
    return f"With {option} in place of {result.baseline}:\n{_columns([head, *rows])}\n  {last}"


def _option_panels(result: Comparison) -> list[Panel]:
    def rows(measure: str, options: list[str]) -> dict[str, Estimate]:
        figures = result.of(measure)
        return {
            f"{_seat(result, f'seat {seat}')}, {option}": figures[seat_under(option, seat)]
            for seat in range(result.sitting.players)
            for option in options
        }

    rivals = _rivals(result)
    panels = [
        Panel("Games won, %", {"": rows(WON, [result.baseline, *rivals])}, percent=True),
        Panel("Change in games won, %", {"": rows(CHANGE, rivals)}, percent=True),
        Panel("Games whose winner differs, %", {"": result.of(DIFFERS)}, percent=True),
    ]
    return [panel for panel in panels if panel.rows]


def _seating(result: Result) -> str:
    table = result.sitting
    if not result.games or table.players == 1:
        return ""
    if table.has_dealer:
        return f" The last seat, seat {table.players - 1}, is the first dealer."
    return " Seat 0 goes first."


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
    if not table.has_dealer or table.length > 1:
        return seat
    dealer = f"seat {table.players - 1}"
    if result.games:
        return f"{seat} (first dealer)" if seat == dealer else seat
    return seat + {"seat 0": " (eldest)", dealer: " (dealer)"}.get(seat, "")


def _example_text(example: dict[str, Any], *, has_dealer: bool) -> str:
    def told(events: Iterable[dict[str, Any]]) -> list[str]:
        return [f"    {event['text']} [{event['citation']}]" for event in events]

    lines = [f"A deal that shows it: deal {example['deal']} of the game seeded {example['seed']}."]
    lines += ["    The last seat deals first, as in every simulation."] * has_dealer
    lines += [f"    Seat {s} holds {hand}." for s, hand in enumerate(example["hands"]) if hand]
    lines += told(example["start"])
    for option, end in example["ends"].items():
        balances = " ".join(f"{balance:+}" for balance in end["balances"])
        lines += [f"  Then, with {option}:", *told(end["events"]), f"    Balances: {balances}"]
    return "\n".join(lines)


def _columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
