"""The section of the findings on one of a book's claims."""

from collections.abc import Callable, Sequence

from rules.study.estimates import Estimate
from rules.study.findings.blocks import Page, size_of
from rules.study.findings.figures import Run
from rules.study.findings.readings import percent
from rules.study.findings.verdicts import dependence, dependence_on_readings, saying, side, verdict
from rules.study.plots import Panel
from rules.table import listed
from rules.table.claims import AdviceClaim, Claim, FrequencyClaim, SeatClaim

Column = Callable[[Run], str]

_SEATS = {"eldest": "the eldest hand", "dealer": "the dealer"}


def write_claim(page: Page, claim: Claim, runs: Sequence[Run]) -> None:
    """`runs` are those of the claim's game. A claim that has none is left out."""

    def having(measure: str) -> list[Run]:
        return [run for run in runs if run.topic == claim.clause and measure in run.measures]

    if isinstance(claim, SeatClaim) and (own := having("dealer")):
        _seat(page, claim, own)
    elif isinstance(claim, FrequencyClaim) and (own := having("share")):
        _frequency(page, claim, own)
    elif isinstance(claim, AdviceClaim) and (own := having("worth")):
        _advice(page, claim, own)


def _seat(page: Page, claim: SeatClaim, runs: Sequence[Run]) -> None:
    expected, game = 1 if claim.gains else -1, page.title_of(runs[0])
    ours = sorted({ground for run in runs for ground in run.conjectures})
    cited = listed([f"{{rulebook:why}}`{ground}`" for ground in ours], "and")
    note = f"The deals called on these conjectures of ours: {cited}." if ours else ""
    senses: dict[str, str] = {claim.seat: claim.title}
    if claim.other_sense:
        senses["dealer" if claim.seat == "eldest" else "eldest"] = claim.other_sense
    columns = {f"{seat.capitalize()}'s gain": _signed(seat) for seat in _SEATS}
    _heading(page, claim, runs)
    for seat, title in senses.items():
        found = _judge(page, title, runs, seat, expected)
        if seat == claim.seat:
            _paragraph(page, found, claim.note, note)
        else:
            _paragraph(page, f"{title[:1].upper()}{title[1:]}:", found)
        panel = Panel(f"Gain, in {page.units_of(runs[0])} a deal", _series(runs, seat))
        page.plot(f"{_name(claim)}-{seat}", f"{game}: the gain of {_SEATS[seat]}", panel)
        heading = f"The claim, of {_SEATS[seat]}" if claim.other_sense else "The claim"
        columns[heading] = _saying(seat, expected)
    page.table_of(runs, "Bots", columns)


def _frequency(page: Page, claim: FrequencyClaim, runs: Sequence[Run]) -> None:
    title = _heading(page, claim, runs)
    if claim.more_than is None:
        _paragraph(page, claim.note, *_provisos(runs, "share"))
    else:
        found = _judge(page, claim.title, runs, "share", above=claim.more_than)
        test = f"The claim is taken to hold above {claim.more_than:.0%} of deals."
        _paragraph(page, found, claim.note, test)
    page.plot(_name(claim), title, Panel("Deals, %", _series(runs, "share"), percent=True))
    page.table_of(runs, "Bots", {claim.label: lambda run: percent(run, "share")})


def _advice(page: Page, claim: AdviceClaim, runs: Sequence[Run]) -> None:
    title = _heading(page, claim, runs)
    method = "One sensible bot plays the same deals with the advice and without, from every seat."
    _paragraph(page, _judge(page, claim.title, runs, "worth"), method, claim.note)
    axis = f"Gain from the advice, in {page.units_of(runs[0])} a deal"
    page.plot(_name(claim), title, Panel(axis, _series(runs, "worth", "against {} bots")))
    columns: dict[str, Column] = {
        "Deals that it changes": lambda run: percent(run, "used") if "used" in run.measures else "",
        "Gain from the advice": _signed("worth"),
        "The claim": _saying("worth"),
    }
    page.table_of(runs, "Opponents", columns)


def _heading(page: Page, claim: Claim, runs: Sequence[Run]) -> str:
    title = f"{page.title_of(runs[0])}: {claim.title}"
    quoted = f"> {{rulebook:quote}}`{claim.clause}` ({{rulebook:clause}}`{claim.clause}`)"
    page.blocks += [f"## {title}", quoted]
    return title


def _judge(
    page: Page, title: str, runs: Sequence[Run], measure: str, expected: int = 1, above: float = 0
) -> str:
    """The verdict in bold, which also goes into the summary."""
    counted = [run for run in runs if not _why_not_counted(run)]
    found = " ".join([verdict(counted, measure, expected, above), *_provisos(runs, measure)])
    page.summary.append((f"{page.title_of(runs[0])}: {title}", found))
    return f"**{found}**"


def _why_not_counted(run: Run) -> str:
    if "used" in run.measures and not run.measures["used"].value:
        return "not tested: the advice never changed a move"
    return "not counted" if run.aside else ""


def _provisos(runs: Sequence[Run], measure: str) -> list[str]:
    return [*filter(None, [dependence(runs, measure), dependence_on_readings(runs, measure)])]


def _paragraph(page: Page, *sentences: str) -> None:
    if text := " ".join(filter(None, sentences)):
        page.blocks.append(text)


def _signed(measure: str) -> Column:
    return lambda run: run.measures[measure].written("+.2f")


def _saying(measure: str, expected: int = 1) -> Column:
    return lambda run: _why_not_counted(run) or saying(side(run, measure, expected))


def _name(claim: Claim) -> str:
    return claim.clause.replace(".", "-")


def _series(
    runs: Sequence[Run], measure: str, label: str = "{} bots"
) -> dict[str, dict[str, Estimate]]:
    series: dict[str, dict[str, Estimate]] = {}
    for run in runs:
        rows = series.setdefault(label.format(run.bots), {})
        rows[size_of(run, " players")] = run.measures[measure]
    return series
